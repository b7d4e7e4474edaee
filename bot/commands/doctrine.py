"""`doctrine`: showing and changing a side's standing orders."""

from collections.abc import Iterator

from bot.games.delegation import delegation, doctrine_of, reconsider
from bot.games.match import Match
from bot.lines import Action
from bot.messages import MOST_MENU_CHOICES, Code, Menu, Message, Parameter, Span, fitting, paragraphs
from bot.notify.doctrine import doctrine_button, doctrine_words, side_view
from bot.referee.call import Call, which_side
from bot.referee.register import Command
from bot.refusals import Refused
from bot.storage.letters import Letter
from engine.core.errors import listed
from engine.core.view import View
from engine.iran.state import coast_side
from engine.iran.victory import objectives
from engine.notation import clean
from engine.players.doctrine import EXAMPLES, PRESETS, amend, describe, examples, save_doctrine
from engine.series.air.points import has_air_units

_COMMON = {
    "pass elite": "Pass elite reaction",
    "pass exploitation": "Pass exploitation",
    "ask me about defense": "Ask me when attacked",
    "ask me about retreats": "Ask me about retreats",
    "keep 1 air": "Keep 1 Air Point",
    "answer placement": "Place reinforcements for me",
}
_IRANIAN = {"no sorties": "No sorties", "no missiles": "No missiles"}
_AIR_UNITS = {"keep 1 air": "Keep 1 air unit", "intercept always": "Always intercept"}
_ADVANCED = {"special forces auto": "Send special forces for me"}
_STANCES = ("hold", "yield")


def doctrine(call: Call, text: str) -> None:
    match = call.match
    side = _side(call)
    words = clean(text)
    if not match.saved.active:
        raise Refused("illegal", f"Game {match.code} is over. ", Code("new"), " opens another.")
    view = side_view(match, side)
    if words in ("help", "examples"):
        rows: list[list[Span]] = [[Code(f"doctrine {name}"), f": {each.summary}"] for name, each in PRESETS.items()]
        rows += ([Code(f"doctrine {example}"), f": {meaning}"] for example, meaning in examples(view).items())
        call.say(*paragraphs(*rows, ["Join several with ;"]), buttons=[doctrine_button(match, side, "My doctrine", "")])
    elif words.removeprefix("choose ") in _STANCES:
        call.add(Letter(_places(match, view, words.removeprefix("choose "))))
    elif words in ("", "show", "list"):
        call.add(Letter(_shown(match, side)))
    else:
        delegation(match, side).doctrine = save_doctrine(amend(view, doctrine_of(match, side), text))
        call.add(Letter(_shown(match, side, "Saved. ")))
        take_effect(call, side)


def take_effect(call: Call, side: str) -> None:
    """A changed doctrine or plan answers the decision that is open, if it can."""
    match = call.match
    told = len(match.entries)
    reconsider(match, side, match.saved.sides_of(call.request.user))
    if len(match.entries) > told:
        match.asked.discard(side)
        call.prompt_due = True


def _shown(match: Match, side: str, news: str = "") -> Message:
    current = doctrine_of(match, side)
    view = side_view(match, side)
    own = describe(view, current)[1]
    buttons = [doctrine_button(match, side, f"Preset: {name}", name) for name in PRESETS if name != current.preset]
    common = _COMMON | (_IRANIAN if side == coast_side(view) else {})
    if view.scenario.advanced:
        common |= {**(_AIR_UNITS if has_air_units(view) else {}), **_ADVANCED}
    buttons += (doctrine_button(match, side, label, words) for words, label in common.items() if words not in own)
    buttons += (doctrine_button(match, side, f"{verb.title()} a place…", f"choose {verb}") for verb in _STANCES)
    buttons.append(doctrine_button(match, side, "More instructions", "help"))
    # By its words and not its number, so that a second tap forgets nothing else.
    forgettable = (doctrine_button(match, side, f"Forget: {words}", f"forget {words}") for words in own)
    choices = fitting(forgettable)[:MOST_MENU_CHOICES]
    return Message(
        doctrine_words(match, side, news), tuple(buttons), Menu("Forget an instruction", choices) if choices else None
    )


def _places(match: Match, view: View, verb: str) -> Message:
    assert view.side
    held = (unit.at for unit in view.forces(view.side) if unit.counter.ground and unit.at in view.board.hexes)
    places = list(dict.fromkeys([*objectives(view), *sorted(held)]))[: MOST_MENU_CHOICES - 1]
    choices = [doctrine_button(match, view.side, view.name(place), f"{verb} {place}") for place in places]
    choices.append(doctrine_button(match, view.side, "Everywhere", f"{verb} everywhere"))
    meaning = next(meaning for example, meaning in EXAMPLES.items() if example.startswith(verb)).partition(" (")[0]
    back = doctrine_button(match, view.side, "Back", "")
    return Message((f"To {verb} a place is to {meaning}.",), (back,), Menu(f"{verb.title()} where?", tuple(choices)))


def _side(call: Call) -> str:
    sides = call.player_sides()
    match = call.match
    if len(sides) > 1:
        raise which_side(dict.fromkeys(sides, Action.DOCTRINE.line(call.line.rest, game=match.code)))
    return sides[0]


def _suggest(_: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    if not words:
        yield from ((f"{name}: {preset.summary}", name) for name, preset in PRESETS.items())
        yield from ((example, example) for example in dict.fromkeys([*_COMMON, *EXAMPLES]))


COMMANDS = (
    Command(
        "doctrine",
        "doctrine [PRESET | INSTRUCTION; ...]",
        "Show or change the secret standing orders that answer for you",
        doctrine,
        (Parameter("text", "A preset, or instructions joined by ;", required=False),),
        details=f"The presets are {listed(PRESETS, 'and')}. Instructions, joined by ; look like these:"
        + "".join(f"\n'doctrine {example}': {meaning}" for example, meaning in EXAMPLES.items())
        + "\nIn an Advanced Game, 'doctrine help' lists more.",
        suggest=_suggest,
        rank=220,
    ),
)
