"""SS4 4.4.1: the SR-72 makes one more detection roll a turn, and can risk itself on a second look."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from engine.advanced.advice import FREE_LOOKS
from engine.advanced.alternation import note_a_turn
from engine.advanced.decisions import Listening
from engine.advanced.detection import LISTENING_FINDS, hear, listening_modifiers, listening_targets, require_audible
from engine.advanced.naval.events import ShipsSought
from engine.advanced.naval.search import SEARCH_MODIFIERS, in_port, search_result
from engine.advanced.slots import PLAIN_TARGET
from engine.advanced.state import AREA_DETECTED, DETECTED
from engine.advanced.targets import Target, enemy_target, known
from engine.components.vocabulary import Limit, Mark
from engine.core.choices import owed
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Order
from engine.core.ruleset import Answer
from engine.core.state import Corner, Run
from engine.core.view import View
from engine.forecasts.forecast import Forecast, at_most, one_roll, rolls_of
from engine.options.common import air_option, inserted
from engine.series import limits
from engine.series.events import Tested
from engine.series.naval.control import ships
from engine.series.rolls import roll_at_most
from engine.series.sequence import STEPS
from engine.series.state import ALLIED
from engine.series.territory import Presence
from engine.umpire.correction import Correction, form

OPTION = air_option(
    "4.4.1",
    "SR-72 Darkstar",
    "The Allies get an extra detection roll each turn, and a second look that may cost them the aircraft.",
    "aircraft",
    chosen_by=ALLIED,
    rank=480,
)
RULE = "SS4 4.4.1"
SECOND_LOOK = ("it is found", "the SR-72 is lost")

OVERFLOWN = Limit("phase", "overflights")


@dataclass(frozen=True, slots=True)
class Overfly(Order):
    tag = "overfly"
    summary = "Send the SR-72 to look for an HQ, artillery, a Naval SSM or a ship (SS4 4.4.1)"
    example = "overfly 2105-ssm"
    grammar = (PLAIN_TARGET,)
    target: str


@dataclass(frozen=True, slots=True)
class Darkstar(Corner):
    """`ships` has the mark that Darkstar gave to each in this turn."""

    tag = "darkstar"
    lost: bool = False
    ships: dict[str, str] = field(default_factory=dict)


def overflights(view: View) -> int:
    return int(limits.used(view, OVERFLOWN))


@OPTION.rules.answer(Listening, Overfly)
class Overflight(Answer[Listening, Overfly]):
    def check(self, view: View, decision: Listening, order: Overfly) -> None:
        if decision.side != view.allied:
            raise Illegal("Only the Allies have the SR-72", RULE)
        if view.get(Darkstar).lost:
            raise Illegal("The SR-72 has been lost", RULE)
        if overflights(view) >= 2:
            raise Illegal("The SR-72 flies twice a turn at most", RULE)
        if (target := enemy_target(view, view.allied, order.target, RULE)).kind != "ship":
            require_audible(view, view.allied, order.target)
        elif in_port(view, view.units[target.id]):
            raise Illegal(f"{target.name} is in port, where it is always detected", "SR 17.1.2")

    def apply(self, game: Game, decision: Listening, order: Overfly) -> None:
        target, again = known(game, order.target), overflights(game)
        limits.spend(game, OVERFLOWN)
        note_a_turn(game, decision.side)
        (_second_look if again else _first_look)(game, target)

    def offer(self, view: View, decision: Listening, draft: Draft, slot: str) -> Iterable[str]:
        return [
            *listening_targets(view, decision.side),
            *(ship.id for ship in ships(view) if ship.side != decision.side),
        ]


def _first_look(game: Game, target: Target) -> None:
    if target.kind == "ship":
        roll = game.roll(SEARCH_MODIFIERS(game, Presence(game.allied, target.place)))
        result = search_result(game, roll.total)
        game.tell(ShipsSought(game.allied, target.place, (target.id,), roll, result))
        if result:
            _sight(game, target.id, DETECTED if result == "point" else AREA_DETECTED)
        return
    most, modifiers = game.const(LISTENING_FINDS["allied"]), listening_modifiers(game, game.allied, target.place)
    if roll_at_most(game, most, f"The SR-72 over {target.name}", ("it is found", "nothing is seen"), RULE, modifiers):
        hear(game, target)


def _second_look(game: Game, target: Target) -> None:
    roll = game.roll()
    game.tell(Tested(f"The SR-72's second flight, over {target.name}", roll, -1, SECOND_LOOK[roll.value % 2], RULE))
    if roll.value % 2:
        game.put(replace(game.get(Darkstar), lost=True))
    elif target.kind == "ship":
        _sight(game, target.id, DETECTED)
    else:
        hear(game, target)


def _sight(game: Game, ship: str, mark: Mark) -> None:
    """A sighting never lowers a ship's level of detection."""
    darkstar, marks = game.get(Darkstar), game.units[ship].marks
    game.put(replace(darkstar, ships={**darkstar.ships, ship: mark}))
    if DETECTED not in marks:
        game.change(ship, marks=tuple(sorted({*marks, mark} - ({AREA_DETECTED} if mark == DETECTED else set()))))


@OPTION.rules.on(STEPS)
def after_the_search_at_sea(view: View, phase: str, steps: list[Run]) -> list[Run]:
    return inserted(steps, "darkstar-sightings", ["naval-detection"], after=True)


@OPTION.rules.step("darkstar-sightings")
def darkstar_sightings(game: Game, _: str) -> None:
    """The turn's own search starts afresh, which must not undo what Darkstar found."""
    for ship, mark in game.get(Darkstar).ships.items():
        if ship in game.units and game.units[ship].in_play and not in_port(game, game.units[ship]):
            _sight(game, ship, Mark.stored(mark))
    game.put(replace(game.get(Darkstar), ships={}))


@rolls_of.register
def odds(order: Overfly, view: View) -> Iterator[Forecast]:
    side, target = owed(view).side, known(view, order.target)
    title = f"The SR-72 over {target.name}"
    if overflights(view):
        yield one_roll(title, (), lambda total: SECOND_LOOK[total % 2])
    elif target.kind == "ship":
        words = {"point": "point detected", "area": "area detected", "": "not found"}
        modifiers = SEARCH_MODIFIERS(view, Presence(side, target.place))
        yield one_roll(title, modifiers, lambda total: words[search_result(view, total)])
    else:
        most, modifiers = view.const(LISTENING_FINDS["allied"]), listening_modifiers(view, side, target.place)
        yield at_most(title, most, ("it is found", "nothing is seen"), modifiers)


@OPTION.rules.on(FREE_LOOKS)
def advice(view: View, side: str) -> Iterator[Order]:
    """The first overflight in a turn is free. The second is never advised."""
    if not overflights(view):
        yield from map(Overfly, listening_targets(view, side)[:1])


@form(r"sr-?72 (lost|back)", "sr-72 back", "or lost", advanced=True, needs=OPTION.id)
def correct(view: View, found: re.Match[str]) -> Correction:
    OPTION.require(view)
    lost = found[1] == "lost"
    what = "Remove the SR-72" if lost else "Give the SR-72 back"
    return Correction(what, lambda game: game.put(replace(game.get(Darkstar), lost=lost)))
