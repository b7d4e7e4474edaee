"""SS4 4.18.1: vehicles go by air transport too, and take further lifts to arrive in full."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.advanced.damage.hits import WORST_MARKER
from engine.advanced.supply.lines import reach
from engine.advanced.targets import level
from engine.components.charts import SIXTHS
from engine.components.vocabulary import Limits, Mark
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Draft, Order
from engine.core.ruleset import Answer
from engine.core.state import Decision
from engine.core.view import Unit, View
from engine.options.common import any_game
from engine.options.ground import airborne_limits
from engine.options.ground.common import UnitsChanged
from engine.players.advice import ADVISED_FIRST
from engine.series import limits
from engine.series.air.lift import LANDING, Lift
from engine.series.air.transport import AIR_CARGO
from engine.series.corrections.units import LASTING_MARKS, present
from engine.series.decisions import Movement
from engine.series.ground.column import STRENGTH, Fighter
from engine.series.ground.costs import ALLOWANCE, allowance
from engine.series.ground.efficiency import EFFICIENCY
from engine.series.limits import require_within_limits, use_limits
from engine.series.orders import UNITS
from engine.series.shown import BADGES, Badge
from engine.series.territory import controller, holding_boxes, working
from engine.series.weather import forbid_in_storm
from engine.umpire.correction import Correction, form

LIFT_MARKS = (Mark("lift-1"), Mark("lift-2"))
BADGES[LIFT_MARKS[1]] = Badge("two lifts short", "triangle", rank=10, letter="2")
BADGES[LIFT_MARKS[0]] = Badge("one lift short", "triangle", rank=20, letter="1")
# On a unit whose second step is still to be flown in.
PARTED = Mark("parted")
LIFTED = Limits[str]("segment", "lifted {}")
RULE = "SS4 4.18.1"


def lifts_owed(unit: Unit) -> int:
    return next((number for number, mark in enumerate(LIFT_MARKS, 1) if mark in unit.marks), 0)


OPTION = Option(
    "ss4-4.18.1",
    "Heavy lift",
    "Motorized and mechanized units can go by air transport, and need two more lifts to come up to strength.",
    any_game,
    group="sea",
    paid_to="",
    rank=730,
)


@dataclass(frozen=True, slots=True)
class Ferry(Order):
    tag = "ferry"
    summary = "Fly in more of a heavy unit that came by air transport"
    example = "ferry 1/25"
    grammar = (UNITS,)
    units: tuple[str, ...]


@OPTION.rules.on(AIR_CARGO)
def vehicles_too(view: View, unit: Unit, fits: bool) -> bool:
    return unit.counter.ground


def _heavy(unit: Unit) -> bool:
    return not (unit.counter.on_foot or unit.counter.airborne)


@OPTION.rules.on(LANDING)
def first_lift(game: Game, lift: Lift) -> None:
    unit = game.units[lift.unit]
    if lift.manner == "airlift" and _heavy(unit):
        game.unmark(unit.id, *LIFT_MARKS)
        game.mark([unit.id], LIFT_MARKS[1], *([PARTED] if unit.steps > 1 else []))
        game.change(unit.id, reduced=bool(unit.counter.reduced))
        limits.spend(game, LIFTED[unit.id])
        game.tell(UnitsChanged((unit.id,), "two lifts short", RULE))


def _weakened(view: View, unit: Unit, rating: int) -> int:
    """Each lift that is owed counts as a level of Strike marker, up to Strike 2 with any real one."""
    if not (owed := lifts_owed(unit)):
        return rating
    return max(min(1, rating), rating - min(owed, WORST_MARKER - level(view, unit.id)))


OPTION.rules.on(ALLOWANCE)(_weakened)
OPTION.rules.on(EFFICIENCY)(_weakened)


@OPTION.rules.on(STRENGTH)
def short_of_vehicles(view: View, fighter: Fighter, strength: int) -> int:
    return _weakened(view, fighter.unit, strength)


def _near_an_airbase(view: View, unit: Unit) -> bool:
    if unit.at in holding_boxes(view, unit.side):
        return working(view, unit.at, "air")
    held = (id for id, hex in view.board.hexes.items() if hex.air == "airbase" and controller(view, id) == unit.side)
    points = allowance(view, unit) // SIXTHS
    return any(unit.at in reach(view, unit.side, id, points) for id in held if working(view, id, "air"))


@OPTION.rules.answer(Movement, Ferry)
class FurtherLift(Answer[Movement, Ferry]):
    def check(self, view: View, decision: Movement, order: Ferry) -> None:
        units = view.own(decision.side, order.units)
        if decision.kind == "elite":
            raise Illegal("There is no air or sea movement in elite reaction", "SR 8.5")
        for unit in units:
            if not lifts_owed(unit):
                raise Illegal(f"{unit.name} is not waiting for a lift", RULE)
            if limits.used(view, LIFTED[unit.id]):
                raise Illegal(f"{unit.name} has had its lift in this segment", RULE)
            if not _near_an_airbase(view, unit):
                raise Illegal(f"{unit.name} has no open way to a friendly airbase within its movement allowance", RULE)
        forbid_in_storm(view, "air transport")
        require_within_limits(view, units, "airlift", "")

    def apply(self, game: Game, decision: Movement, order: Ferry) -> None:
        use_limits(game, game.pick(order.units), "airlift", "")
        for unit in game.pick(order.units):
            limits.spend(game, LIFTED[unit.id])
            game.unmark(unit.id, *LIFT_MARKS)
            if lifts_owed(unit) > 1:
                game.mark([unit.id], LIFT_MARKS[0])
            else:
                game.unmark(unit.id, PARTED)
                game.change(unit.id, reduced=unit.reduced and PARTED not in unit.marks)
            game.tell(UnitsChanged((unit.id,), "one lift short" if lifts_owed(unit) > 1 else "all there", RULE))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        return [unit.id for unit in view.forces(decision.side) if lifts_owed(unit)]


@form(r"lifts (.+?) ([012])", "lifts 1/25 0", "how many it is short, by air transport or after a jump (ss4-4.18)")
def correct(view: View, found: re.Match[str]) -> Correction:
    unit = present(view, found[1])
    short = int(found[2])
    heavy = _heavy(unit)
    marks = LIFT_MARKS if heavy else (airborne_limits.JUMPED,)
    (OPTION if heavy else airborne_limits.OPTION).require(view)
    if not unit.counter.ground or short > len(marks):
        raise Illegal(f"{unit.name} can't have that marker")

    def change(game: Game) -> None:
        game.unmark(unit.id, *marks, *([] if short else [PARTED]))
        game.mark([unit.id], *marks[short - 1 : short] if short else ())

    return Correction(f"Set the lifts that {unit.name} is short to {short}", change)


@OPTION.rules.on(ADVISED_FIRST)
def advice(view: View, decision: Decision) -> Iterator[Order]:
    if isinstance(decision, Movement):
        yield from (Ferry((unit.id,)) for unit in view.forces(decision.side) if lifts_owed(unit))


@OPTION.rules.on(LASTING_MARKS)
def still_short(view: View, _: None) -> tuple[str, ...]:
    return PARTED, *LIFT_MARKS
