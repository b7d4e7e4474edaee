"""Commands that show a game and change nothing in it."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial

from bot import text
from bot.games.match import Match
from bot.lines import Action
from bot.messages import (
    MOST_BUTTONS,
    MOST_MENU_CHOICES,
    Bold,
    Code,
    File,
    Menu,
    Message,
    Parameter,
    Span,
    User,
    paragraphs,
)
from bot.notify.announcements import narrated
from bot.notify.briefings import STRETCH
from bot.notify.lobby import dice_promise, lobby_buttons, next_step, options_in_force, seating
from bot.notify.prompts import prompt, suggestions, waiting_for
from bot.record.export import export_stored
from bot.record.limits import MOST_EVENTS_A_TURN
from bot.referee.call import Call, Services
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage import history, outbox, records
from bot.storage.entries import ROLLED_BACK, Entry, standing
from bot.storage.games import SavedGame
from bot.storage.letters import Letter
from engine.notation import clean, find_place, quoted, write

# What may follow `map` to ask for the past.
PAST = re.compile(
    r"(?:past|earlier|history)|(?:(?:turn ?|t)(?P<turn>[0-9]{1,4})|(?P<setup>set-?up))(?: (?P<phase>.+))?"
)

# What a side (None is the public) sees, given the words after the command.
Look = Callable[[Call, str | None, str], Awaitable[Letter]]

_DISPLAY = ("display", "strategic", "strategic display")
# The Advanced Game's own pictures, by what may be typed for them.
_ADVANCED = {"air": "air", "air display": "air", "aircraft": "air", "supply": "supply", "supplies": "supply"}
_SUBJECTS = {"": "The map", "display": "The Strategic Display", "air": "The air display", "supply": "The supply map"}
_SHARED = re.compile(r"(?:^|\s)share\s*$", re.IGNORECASE)


async def _status(call: Call, side: str | None, _: str) -> Letter:
    return Letter(await asyncio.to_thread(_standing, call.match, side))


def _standing(match: Match, side: str | None) -> Message:
    heading: list[Span] = [Bold(f"Game {match.code}: {match.scenario.name}"), "\n", *seating(match)]
    if match.saved.stage == "cancelled":
        return Message(paragraphs(heading, ["It was cancelled before it began."]))
    if match.saved.stage == "lobby":
        about = ([match.scenario.summary], options_in_force(match), dice_promise(match), next_step(match))
        return Message(paragraphs(heading, *about), tuple(lobby_buttons(match)))
    view = match.game.view(side)
    words = paragraphs(heading, text.status(view), waiting_for(match))
    if side is None or view.decision is None:
        more = (Action.PLAN, Action.DOCTRINE) if side else (Action.REPLAY,) if view.outcome else ()
        actions = (Action.MAP, Action.UNITS, Action.LOG, *more)
        return Message(words, tuple(action.named_button(match.code, side) for action in actions))
    asking = prompt(match, side)
    example: list[Span] = ["This would work: ", Code(write(suggestions(match, view)[0]))]
    return Message((*words, "\n\n", *paragraphs(asking.text, example)), asking.buttons, asking.menu)


async def _units(call: Call, side: str | None, where: str) -> Letter:
    view = call.started.game.view(side)
    return Letter(Message(paragraphs(await asyncio.to_thread(text.unit_list, view, where)) or ("No units.",)))


async def _map(call: Call, side: str | None, where: str) -> Letter:
    match = call.started
    view, where = match.game.view(side), clean(where)
    if past := PAST.fullmatch(where):
        return await past_map(call, side, past)
    if where in _ADVANCED and not (view.scenario.advanced or (view.scenario.variant and _ADVANCED[where] == "supply")):
        only = f"{_SUBJECTS[_ADVANCED[where]]} belongs to the Advanced Game, and this is a Standard one. "
        raise Refused("illegal", only, Code("map display"), " shows the Air Points and other tracks.")
    place = "display" if where in _DISPLAY else _ADVANCED.get(where) or (where and find_place(view, where))
    subject = _SUBJECTS.get(place) or view.name(place)
    when = f"turn {view.turn}, {view.phase}" if view.turn else view.phase
    seen = f", as {text.side_title(side)} sees it" if side else ""
    # DEL
    others = (name for name in ("air", "supply") if view.scenario.advanced and name != place)
    buttons = [Action.MAP.button(name.title(), name, game=match.code, side=side) for name in others]
    buttons += [Action.MAP.button("Earlier maps", "past", game=match.code, side=side)] * bool(view.turn)
    message = Message((f"{subject} in game {match.code} ({when}){seen}.",), tuple(buttons))
    return Letter(message, match.scene(side, where=place))


async def _log(call: Call, side: str | None, typed: str) -> Letter:
    match, words = call.started, clean(typed).removeprefix("turn").strip()
    database, over = call.services.database, match.saved.stage == "over"
    if stretch := STRETCH.fullmatch(words):
        first = int(stretch[1])
        last = min(int(stretch[2]), first + MOST_EVENTS_A_TURN)
        async with database.reading() as db:
            kept = standing([*await records.between(db, match.code, first, last), *match.entries])
        shown = [entry for entry in kept if entry.public and first <= entry.number <= last]
        rolls = await asyncio.to_thread(narrated, match.components, shown, brief=False)
        return Letter(Message(paragraphs([Bold(f"Game {match.code}, roll by roll")], rolls or ["Nothing is there."])))
    words = "0" if words in ("setup", "set-up") else words or str(match.details.turn)
    turn = int(words) if re.fullmatch(r"[0-9]{1,4}", words) else -1
    async with database.reading() as db:
        kept = standing([*await records.of_turn(db, match.code, turn), *match.entries])
    # After a rollback, the log still has the turns that it voided.
    now = max([match.details.turn, *(entry.event["from_turn"] for entry in kept if entry.tag == ROLLED_BACK)])
    if not 0 <= turn <= now:
        raise Refused("malformed", f"There is no turn {quoted(words)}. The log runs from 0, the set-up, to {now}.")
    entries = [entry for entry in kept if turn in _turns_of(entry) and (over or entry.seen_by(side))]
    told = await asyncio.to_thread(narrated, match.components, entries, brief=False)
    # DEL
    buttons = (
        Action.LOG.button(_turn_name(other), other, game=match.code, side=side)
        for other in (turn - 1, turn + 1)
        if 0 <= other <= now
    )
    heading = [Bold(f"Log of game {match.code}: {_turn_name(turn).lower()}")]
    return Letter(Message(paragraphs(heading, told or ["Nothing has happened yet."]), tuple(buttons)))


def _turns_of(entry: Entry) -> range:
    """A rollback is told in each turn that it voids a part of."""
    first, last = (entry.event["turn"], entry.event["from_turn"]) if entry.tag == ROLLED_BACK else (entry.turn,) * 2
    return range(first, last + 1)


def _turn_name(turn: int) -> str:
    return f"Turn {turn}" if turn else "Set-up"


_LOOKS: dict[str, Look] = {"status": _status, "units": _units, "map": _map, "log": _log}


def _privately(name: str) -> Callable[[Call, str], Awaitable[None]]:
    async def run(call: Call, words: str) -> None:
        if _SHARED.search(words):
            await share(call, f"{name} {_SHARED.sub('', words)}")
        else:
            call.add(await _LOOKS[name](call, call.viewer(), words))

    return run


async def status(call: Call, words: str) -> None:
    async with call.services.database.reading() as db:
        advice = await outbox.advice_for(db, call.request.user)
    if advice:
        call.say(advice)
    await _privately("status")(call, words)
    call.prompt_due = False


async def share(call: Call, words: str) -> None:
    name, rest = first_word(words)
    if name and name not in _LOOKS:
        raise Refused("malformed", "I can share the status, units, map or log, like this: ", Code("share map qeshm"))
    match = call.match
    if not match.saved.channels:
        raise Refused("illegal", f"The channel of game {match.code} has gone on to another game.")
    if call.request.channel not in match.saved.channels and not match.saved.sides_of(call.request.user):
        raise Refused("forbidden", f"Only its players can post in the channel of game {match.code} from elsewhere.")
    names = [name] if name else ["status", "map"] if match.saved.state else ["status"]
    match.news += [await _LOOKS[each](call, None, rest) for each in names]
    call.say("I have posted the public view in the channel.")


def export(call: Call, _: str) -> None:
    match, side = call.match, call.viewer()
    if match.saved.stage == "over":
        about = "everything, with the seed. 'nextwar verify FILE --commitment HASH' checks its rolls and sealed choices"
        about += ", and 'review' loads it again"
    else:
        about = f"what {text.side_title(side) if side else 'everyone'} may see. The seed is added when the game ends"
    file = partial(_exported, call.services, call.request.user, deepcopy(match.saved), side)
    call.add(Letter(Message((f"The record of game {match.code}: {about}.",)), file=file))


async def _exported(services: Services, user: User, game: SavedGame, side: str | None) -> File:
    bundle = await services.editions.packed(game.bundle)
    past = await records.read(services.database, game.code, with_phases=game.stage == "over")
    data = await services.workers.slow(user, export_stored, game, side, bundle, past)
    return File(f"nextwar-{game.code}.json", data, f"The record of game {game.code}, as JSON")


def _suggest_place(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    if not words:
        view = call.view()
        if call.line.word == "map":
            yield "The Strategic Display", "display"
            yield from ((_SUBJECTS[name], name) for name in ("air", "supply") if view.scenario.advanced)
            yield "An earlier phase", "past"
        if call.line.word in ("units", "unit") and view.scenario.advanced:
            yield "Air units", "air"
            yield "Targets", "targets"
            yield "Damaged installations", "damage"
        occupied = [place for place in view.stacks() if view.board.kind(place) != "nowhere"]
        named = [hex.id for hex in view.board.hexes.values() if hex.name]
        yield from ((view.name(place), place) for place in dict.fromkeys([*occupied, *view.board.boxes, *named]))


def _suggest_turn(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    return ((_turn_name(turn), str(turn)) for turn in range(call.started.details.turn, -1, -1) if not words)


def _suggest_look(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    return ((name, name) for name in _LOOKS if not words)


_WHERE = Parameter("where", "A hex number, or the name of a place", required=False)

COMMANDS = (
    Command("status", "status", "Whose turn it is, what you can do, and who holds the objectives", status, (), rank=60),
    Command(
        "map",
        "map [WHERE]",
        "The map as your side sees it",
        _privately("map"),
        (_WHERE,),
        details="WHERE gives a close-up of a place; 'display' gives the sea boxes, holding boxes and tracks."
        " In the Advanced Game, 'air' gives the air display and 'supply' what your side can supply."
        " 'map turn 2 basic' gives the end of a past phase.",
        suggest=_suggest_place,
        rank=70,
    ),
    Command(
        "units",
        "units [WHERE]",
        "The units in play, or those in one place",
        _privately("units"),
        (_WHERE,),
        details="WHERE is a place, a unit or a side. In the Advanced Game 'units air' lists the air units by base and"
        " box, 'units targets' what you can strike, and 'units damage' the damaged installations.",
        synonyms=("unit",),
        suggest=_suggest_place,
        rank=80,
    ),
    Command(
        "log",
        "log [TURN]",
        "What happened this turn, or in another",
        _privately("log"),
        (Parameter("turn", "The turn; 0 is the set-up", required=False, number=True),),
        suggest=_suggest_turn,
        rank=90,
    ),
    Command(
        "share",
        "share [status|units|map|log]",
        "Post the public view in the channel",
        share,
        (Parameter("what", "status, units, map or log", required=False),),
        details="It never shows a secret, whoever asks. Alone, it posts the status and the map.",
        suggest=_suggest_look,
        rank=100,
    ),
    Command(
        "export",
        "export",
        "The game's record as a JSON file",
        export,
        (),
        details="It holds what you may see. Once the game is over it holds everything, with the seed.",
        rank=110,
    ),
)


async def past_map(call: Call, side: str | None, asked: re.Match[str]) -> Letter:
    """Without a phase, the last of that turn to have ended; without a turn, the last of all."""
    match = call.started
    async with call.services.database.reading() as db:
        ended = await history.phases(db, match.code)
    if not ended:
        raise Refused("illegal", "No phase has ended yet. ", Code("map"), " shows the present.")
    turn = int(asked["turn"]) if asked["turn"] else 0 if asked["setup"] else ended[-1][1]
    # DEL
    phases = {name: number for number, each, name in ended if each == turn}
    choices = tuple(Action.MAP.button(name, "turn", turn, name.lower(), game=match.code, side=side) for name in phases)[
        :MOST_MENU_CHOICES
    ]
    if not phases:
        last = f"No phase of turn {turn} has ended. The last to end was in turn {ended[-1][1]}."
        raise Refused("illegal", last, buttons=[Action.MAP.button("Show that", "past", game=match.code, side=side)])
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
    buttons = tuple(
        Action.MAP.button(f"Turn {each}" if each else "Set-up", "turn", each, game=match.code, side=side)
        for each in sorted(turns)
    )
    text = f"Game {match.code} at the end of {f'turn {turn}: ' if turn else ''}{name}."
    return Letter(
        Message((text,), buttons, Menu("Another phase", choices)), replace(match.scene(side, happened), state=state)
    )


def replay(call: Call, _: str) -> None:
    match = call.started
    extent = "from start to finish" if match.saved.stage == "over" else "so far"
    call.add(Letter(Message((f"Game {match.code} {extent}.",)), replace(match.scene(None), replay=match.code)))
