"""A player's games, the map at the end of any past phase, and the replay."""

import re
from dataclasses import replace

from bot.commands.announcing import paragraphs
from bot.commands.call import Call, Command
from bot.commands.refusals import Refused
from bot.messages import MOST_BUTTONS, MOST_MENU_CHOICES, Bold, Button, Code, Menu, Message, Span
from bot.record.entries import standing
from bot.storage import games, history, records
from bot.storage.games import SavedGame
from bot.storage.letters import Letter
from bot.text import side_title
from engine.core.errors import listed
from engine.notation import quoted

# What may follow `map` to ask for the past.
PAST = re.compile(
    r"(?:past|earlier|history)|(?:(?:turn ?|t)(?P<turn>[0-9]{1,4})|(?P<setup>set-?up))(?: (?P<phase>.+))?"
)


async def past_map(call: Call, side: str | None, asked: re.Match[str]) -> Letter:
    """Without a phase, the last of that turn to have ended; without a turn, the last of all."""
    match = call.started
    async with call.services.database.reading() as db:
        ended = await history.phases(db, match.code)
    if not ended:
        raise Refused("illegal", "No phase has ended yet. ", Code("map"), " shows the present.")
    turn = int(asked["turn"]) if asked["turn"] else 0 if asked["setup"] else ended[-1][1]
    prefix = f"game {match.code} as {side} map" if side else f"game {match.code} map"
    phases = {name: number for number, each, name in ended if each == turn}
    choices = tuple(Button(name, f"{prefix} turn {turn} {name.lower()}") for name in phases)[:MOST_MENU_CHOICES]
    if not phases:
        last = f"No phase of turn {turn} has ended. The last to end was in turn {ended[-1][1]}."
        raise Refused("illegal", last, buttons=[Button("Show that", f"{prefix} past")])
    typed = asked["phase"] or ""
    fitting = [name for name in phases if name.lower().startswith(typed)] or [n for n in phases if typed in n.lower()]
    if not fitting:
        raise Refused("malformed", f"No phase called {quoted(typed)} has ended in turn {turn}.", buttons=choices)
    name = next((name for name in fitting if name.lower() == typed), fitting[-1])
    number = phases[name]
    since = max((earlier for earlier, _, _ in ended if earlier < number), default=0)
    async with call.services.database.reading() as db:
        state = await history.saved_phase(db, match.code, number)
        entries = await records.between(db, match.code, since + 1, number)
    happened = [entry for entry in standing(entries) if entry.public and since < entry.number <= number]
    turns = sorted({each for _, each, _ in ended} - {turn}, key=lambda each: abs(each - turn))[: MOST_BUTTONS // 2]
    buttons = tuple(Button(f"Turn {each}" if each else "Set-up", f"{prefix} turn {each}") for each in sorted(turns))
    text = f"Game {match.code} at the end of {f'turn {turn}: ' if turn else ''}{name}."
    return Letter(
        Message((text,), buttons, Menu("Another phase", choices)), replace(match.scene(side, happened), state=state)
    )


def replay(call: Call, _: str) -> None:
    match = call.started
    extent = "from start to finish" if match.saved.stage == "over" else "so far"
    call.add(Letter(Message((f"Game {match.code} {extent}.",)), replace(match.scene(None), replay=match.code)))


async def my_games(call: Call, _: str) -> None:
    user = call.request.user
    async with call.services.database.reading() as db:
        loaded = {code: await games.load_if_sound(db, code) for code in await games.of_user(db, user)}
    found = [game for game in loaded.values() if game]
    if not loaded:
        call.say("You are not in a game.", buttons=[Button("Choose a scenario", "scenarios")])
        return
    awaiting = [game for game in found if set(game.sides_of(user)) & set(game.details.waiting)]
    known = (await call.services.editions.current()).scenarios
    lines: list[list[Span]] = []
    buttons = []
    for game in sorted(found, key=lambda game: game not in awaiting):
        name = known[game.details.scenario].name if game.details.scenario in known else game.details.scenario
        sides = listed(map(side_title, game.sides_of(user)), "and")
        lines.append([Bold(game.code), f": {name}, as {sides}. ", *_stands(game, game in awaiting)])
        buttons.append(Button(f"{'Play' if game in awaiting else 'See'} {game.code}", f"game {game.code} status"))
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
    return [f"{when}: ", Bold("your turn"), "."] if awaited else [f"{when}: waiting for {names or 'a player'}."]


COMMANDS = (
    Command("games", "games", "List your games, and which of them await you", my_games, ()),
    Command(
        "replay",
        "replay",
        "The game so far as an animated map",
        replay,
        details="It shows the public view. The channel gets one when the game ends.",
    ),
)
