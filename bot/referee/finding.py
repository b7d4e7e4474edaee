"""Which game a request is about."""

from dataclasses import replace

from bot.games.holidays import Period
from bot.games.match import Match
from bot.games.rights import SILENCE, presides
from bot.lines import Action, Line
from bot.messages import Button, Code, Request
from bot.referee.call import Services
from bot.refusals import Refused
from bot.storage import StorageError, Transaction, alarms, campaigns, games, history, servers
from bot.storage.games import SavedGame
from engine.core.saving import load_ledger
from engine.notation import order_kind, quoted


async def find_game(services: Services, request: Request, lines: list[Line]) -> str | Refused:
    """Return the game that the request names, else that of the channel or of its team, else the caller's only one."""
    async with services.database.reading() as db:
        if code := lines[0].game:
            if await games.open_to(db, code, request.user, request.channel):
                return code
            if game := await games.load(db, code):
                if game.stage == "moved":
                    return Refused("illegal", f"Game {code} has moved to another host, so I no longer have it.")
                watching = any(each.user == request.user for each in game.details.seating.spectators)
                managing = all(line.word == "manage" for line in lines) and presides(request, game)
                umpire = game.details.umpiring.neutral
                if watching or managing or (umpire and umpire.user == request.user):
                    return code
                return Refused("forbidden", f"You are not playing in game {code}, and this is not its channel.")
            return Refused("malformed", f"There is no game {quoted(code).upper()}.")
        if request.channel and (present := await games.in_channel(db, request.channel)):
            return present
        codes = await campaigns.narrowed(db, await games.of_user(db, request.user), lines[0].word == "campaign")
        if request.channel and not (codes := [each for each in codes if await _meets_here(db, each, request)]):
            return Refused(
                "illegal",
                "There is no game in this channel. Open one with ",
                Code("new qeshm"),
                ".",
                buttons=[Action.SCENARIOS.button("Choose a scenario")],
            )
        if len(codes) > 1:
            return await _which_game(db, request, lines, codes)
    if codes:
        return codes[0]
    return Refused("illegal", "You are not in a game. Open one in a channel with ", Code("new qeshm"), ".")


async def _meets_here(db: Transaction, code: str, request: Request) -> bool:
    """Return whether the request comes from the private channel of a side that the caller plays in that game."""
    game = await games.load_if_sound(db, code)
    own = [game.details.seating.team_channels.get(side) for side in game.sides_of(request.user)] if game else []
    return request.channel in own


async def open_match(services: Services, code: str) -> Match:
    async with services.database.reading() as db:
        if (saved := await games.load(db, code)) is None:
            raise StorageError(f"Game {code} has gone from the database.")
        undo = await history.undo_stack(db, code)
        outages = await _outages(db, saved, services.clock())
    match = Match(saved, await services.editions.pinned(saved.bundle), undo)
    match.outages = outages
    return match


async def _outages(db: Transaction, game: SavedGame, now: float) -> list[Period]:
    """Return when the bot was away, if that could matter to somebody's seat. Most orders are spared the query."""
    opened = (each.opened for each in game.details.seating.vacancies if each.opened is not None)
    waited = (wait.since for wait in game.details.pace.waits.values() if wait.since + SILENCE <= now)
    since = min((*opened, *waited), default=None)
    return [] if since is None else await alarms.outages(db, {seat.user.platform for seat in game.seats}, since)


async def _which_game(db: Transaction, request: Request, lines: list[Line], codes: list[str]) -> Refused:
    buttons = []
    listing = []
    for code in codes:
        if game := await games.load_if_sound(db, code):
            yours = ", your turn" if set(game.sides_of(request.user)) & set(game.details.waiting) else ""
            listing.append(f"\n{code}: {game.details.scenario}, turn {game.details.turn}{yours}")
            buttons.append(Button(f"{code} ({game.details.scenario})", _for_game(game, request, lines)))
    return Refused(
        "ambiguous", "Which game? Begin with ", Code(f"game {codes[0]}"), ", for example.", *listing, buttons=buttons
    )


def _for_game(game: SavedGame, request: Request, lines: list[Line]) -> str:
    """An order is tied to the present decision, so that pressing the button twice does not give it twice."""
    first, *later = lines
    moving = [side for side in game.sides_of(request.user) if side in game.details.waiting]
    if (
        first.serial is None
        and not first.side
        and len(moving) == 1
        and (order_kind(first.word) or first.word == "undo")
    ):
        first = Line(first.word, first.rest, serial=load_ledger(game.ledger).serials.get(moving[0], 0))
    return "; ".join(map(str, (replace(first, game=game.code), *(replace(line, game="") for line in later))))


async def note_sighting(services: Services, request: Request) -> None:
    async with services.database.reading() as db:
        if request.channel is None or await servers.was_sighted(db, request.user, request.channel):
            return
    async with services.database.writing() as db:
        await servers.note_sighting(db, request.user, request.channel)
