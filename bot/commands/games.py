"""`games`: a player's games, and which of them await them."""

from bot.lines import Action
from bot.messages import MOST_BUTTONS, Bold, Span, paragraphs
from bot.referee.call import Call
from bot.referee.register import Command
from bot.storage import games
from bot.storage.games import SavedGame
from bot.text import side_title
from engine.core.errors import listed


async def my_games(call: Call, _: str) -> None:
    user = call.request.user
    async with call.services.database.reading() as db:
        loaded = {code: await games.load_if_sound(db, code) for code in await games.of_user(db, user)}
    found = [game for game in loaded.values() if game]
    if not loaded:
        call.say("You are not in a game.", buttons=[Action.SCENARIOS.button("Choose a scenario")])
        return
    awaiting = [game for game in found if set(game.sides_of(user)) & set(game.details.waiting)]
    known = (await call.services.editions.current()).scenarios
    lines: list[list[Span]] = []
    buttons = []
    for game in sorted(found, key=lambda game: game not in awaiting):
        name = known[game.details.scenario].name if game.details.scenario in known else game.details.scenario
        sides = listed(map(side_title, game.sides_of(user)), "and")
        lines.append([Bold(game.code), f": {name}, as {sides}. ", *_stands(game, game in awaiting)])
        buttons.append(Action.STATUS.button(f"{'Play' if game in awaiting else 'See'} {game.code}", game=game.code))
    lines += ([Bold(code), ": damaged. Ask whoever runs the bot to restore it."] for code in loaded if not loaded[code])
    heading = {0: "No game awaits you.", 1: "One game awaits you."}.get(
        len(awaiting), f"{len(awaiting)} games await you."
    )
    call.say(*paragraphs([heading], *lines), buttons=buttons[:MOST_BUTTONS])


def _stands(game: SavedGame, awaited: bool) -> list[Span]:
    details = game.details
    if game.stage == "lobby":
        return ["Not started."]
    if game.stage != "playing":
        return [f"Over: {side_title(details.winner)} won." if details.winner else "Over, with no winner."]
    when = f"Turn {details.turn}" if details.turn else "Set-up"
    if details.campaign and not details.waiting:
        return [f"{when}."]
    names = (
        listed((seat.name for side in details.waiting for seat in game.seats_of(side) if not seat.vacant), "and")
        or "a substitute"
    )
    return [f"{when}: ", Bold("your turn"), "."] if awaited else [f"{when}: waiting for {names}."]


COMMANDS = (Command("games", "games", "List your games, and which of them await you", my_games, (), rank=240),)
