"""`map` and `replay`: the game in pictures, now or at the end of any past phase."""

import re
from collections.abc import Iterator
from dataclasses import replace

import render
from bot import text
from bot.commands.share import shareable
from bot.commands.status import WHERE, place_suggestions
from bot.lines import Action
from bot.messages import MOST_BUTTONS, MOST_MENU_CHOICES, Code, Menu, Message
from bot.referee.call import Call
from bot.referee.register import Command
from bot.refusals import Refused
from bot.storage import history, records
from bot.storage.entries import standing
from bot.storage.letters import Letter
from engine.core.view import View
from engine.notation import clean, find_place, quoted
from engine.series.air.points import has_air_units

# What may follow `map` to ask for the past.
_PAST = re.compile(
    r"(?:past|earlier|history)|(?:(?:turn ?|t)(?P<turn>[0-9]{1,4})|(?P<setup>set-?up))(?: (?P<phase>.+))?"
)
_DISPLAY = ("display", "strategic", "strategic display")
# The Advanced Game's own pictures, by what may be typed for them.
_ADVANCED = {"air": "air", "air display": "air", "aircraft": "air", "supply": "supply", "supplies": "supply"}
_SUBJECTS = {"": "The map", "display": "The Strategic Display", "air": "The air display", "supply": "The supply map"}


def _more_pictures(view: View) -> list[str]:
    return [name for name, has in (("air", has_air_units(view)), ("supply", render.has_supply(view))) if has]


async def _map(call: Call, side: str | None, where: str) -> Letter:
    match = call.started
    view = match.game.view(side)
    where = clean(where)
    if past := _PAST.fullmatch(where):
        return await _past_map(call, side, past)
    if where in _ADVANCED and _ADVANCED[where] not in _more_pictures(view):
        option = " without the option sr-13.1" if _ADVANCED[where] == "supply" else ""
        only = f"{_SUBJECTS[_ADVANCED[where]]} belongs to the Advanced Game, and this is a Standard one{option}. "
        if view.scenario.advanced:
            only = "This game has no air units, and so no air display. "
        raise Refused("illegal", only, Code("map display"), " shows the Air Points and other tracks.")
    place = "display" if where in _DISPLAY else _ADVANCED.get(where) or (where and find_place(view, where))
    subject = _SUBJECTS.get(place) or view.name(place)
    when = f"turn {view.turn}, {view.phase}" if view.turn else view.phase
    seen = f", as {text.side_title(side)} sees it" if side else ""
    # DEL
    others = (name for name in _more_pictures(view) if name != place)
    buttons = [Action.MAP.button(name.title(), name, game=match.code, side=side) for name in others]
    if view.turn:
        buttons.append(Action.MAP.button("Earlier maps", "past", game=match.code, side=side))
    message = Message((f"{subject} in game {match.code} ({when}){seen}.",), tuple(buttons))
    return Letter(message, match.scene(side, where=place))


def _suggest_map(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    if not words:
        view = call.view()
        yield "The Strategic Display", "display"
        yield from ((_SUBJECTS[name], name) for name in _more_pictures(view))
        yield "An earlier phase", "past"
        yield from place_suggestions(view)


async def _past_map(call: Call, side: str | None, asked: re.Match[str]) -> Letter:
    """Show the end of a past phase. With none named it is the last to have ended, in that turn if one is named."""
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
    heading = f"Game {match.code} at the end of {f'turn {turn}: ' if turn else ''}{name}."
    return Letter(
        Message((heading,), buttons, Menu("Another phase", choices)), replace(match.scene(side, happened), state=state)
    )


def replay(call: Call, _: str) -> None:
    match = call.started
    extent = "from start to finish" if match.saved.stage == "over" else "so far"
    call.add(Letter(Message((f"Game {match.code} {extent}.",)), replace(match.scene(None), replay=match.code)))


COMMANDS = (
    Command(
        "map",
        "map [WHERE]",
        "The map as your side sees it",
        shareable("map", _map),
        (WHERE,),
        details="WHERE gives a close-up of a place; 'display' gives the sea boxes, holding boxes and tracks."
        " In the Advanced Game, 'air' gives the air display; there, or with the option sr-13.1, 'supply' gives"
        " what your side can supply."
        " 'map turn 2 basic' gives the end of a past phase.",
        suggest=_suggest_map,
        rank=70,
    ),
    Command(
        "replay",
        "replay",
        "The game so far as an animated map",
        replay,
        details="It shows the public view. The channel gets one when the game ends.",
        rank=250,
    ),
)
