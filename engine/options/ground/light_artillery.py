"""SS4 4.25.4.1: airborne artillery has a leg side and a motorized one. Each is a counter; only one is in play."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.advanced.air.missions import Delivery, mission
from engine.advanced.air.odds import air_defenses
from engine.advanced.air.package import Package
from engine.advanced.air.sortie import Approach
from engine.advanced.damage.state import Damage
from engine.advanced.state import SpecialForces
from engine.advanced.supply.lines import traces_to_a_source
from engine.components.vocabulary import Limits, Mark
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer, Rules
from engine.core.state import Run, Step
from engine.core.view import Unit, View
from engine.forecasts.forecast import Forecast, rolls_of
from engine.iran.transport import air_transport
from engine.options.ground.common import UnitsChanged
from engine.series import limits
from engine.series.air.airmobile import AIRMOBILE_CAPABLE
from engine.series.air.lift import LANDING, Lift
from engine.series.decisions import Movement
from engine.series.ground.artillery import GUN_FIRED
from engine.series.ground.costs import passable
from engine.series.sequence import STEPS
from engine.series.state import MOVED, Coalition

RULES = Rules()
RULE = "SS4 4.25.4.1"
MOTORIZED = "M"
# On a unit that has come by air, and left its trucks behind.
NO_TRUCKS = Mark("no-trucks")
FLIPPED = Limits[str]("segment", "flipped {}")


@dataclass(frozen=True, slots=True)
class Flip(Order):
    tag = "flip"
    summary = "Turn airborne artillery to its leg or its motorized side, before it moves"
    example = "flip Arty/82"
    grammar = (Slot("unit", "unit", "the artillery"),)
    unit: str


def other_side(view: View, unit: Unit) -> str:
    id = unit.id + MOTORIZED if unit.counter.on_foot else unit.id.removesuffix(MOTORIZED)
    return id if unit.counter.kind == "artillery" and id != unit.id and id in view.components.counters else ""


@RULES.on(AIRMOBILE_CAPABLE)
def slung_under_helicopters(view: View, unit: Unit, usual: bool) -> bool:
    return usual or (unit.counter.on_foot and bool(other_side(view, unit)))


@RULES.on(LANDING)
def without_its_trucks(game: Game, lift: Lift) -> None:
    """The trucks follow by the supply rules, which only the Advanced Game has."""
    unit = game.units[lift.unit]
    if game.scenario.advanced and lift.manner in ("paradrop", "airmobile") and unit.in_play and other_side(game, unit):
        game.mark([unit.id], NO_TRUCKS)


@RULES.on(STEPS)
def with_the_supply(view: View, phase: str, steps: list[Run]) -> list[Run]:
    return [*steps, Run("trucks-arrive")] if Run("supply") in steps else steps


@RULES.step("trucks-arrive")
def trucks_arrive(game: Game, _: str) -> None:
    for unit in [unit for unit in game.units.values() if NO_TRUCKS in unit.marks]:
        if traces_to_a_source(game, unit, airheads=False):
            game.unmark(unit.id, NO_TRUCKS)
            game.tell(UnitsChanged((unit.id,), "free to flip to the motorized side", RULE))


def trucks_by_air(unit: Unit) -> Package:
    return Package(unit.side, "airlift", unit.at, (unit.id,))


def flip(game: Game, id: str) -> None:
    game.unmark(id, NO_TRUCKS)
    unit, new = game.units[id], other_side(game, game.units[id])
    game.discard(id)
    game.add(new, unit.at)
    game.mark([new], *unit.marks)
    limits.spend(game, GUN_FIRED[new], limits.used(game, GUN_FIRED[id]) - limits.used(game, GUN_FIRED[new]))
    limits.spend(game, FLIPPED[new])
    damage, coalition = game.get(Damage), game.get(Coalition)
    game.put(replace(damage, targeted={new if at == id else at: marker for at, marker in damage.targeted.items()}))
    forces = game.get(SpecialForces)
    game.put(replace(forces, targeted_by={new if at == id else at: side for at, side in forces.targeted_by.items()}))
    game.put(replace(coalition, delayed=tuple(other for other in coalition.delayed if other != id)))
    game.tell(UnitsChanged((id,), f"{new}, on the {game.units[new].counter.mobility} side", RULE))


@RULES.answer(Movement, Flip)
class TurnOver(Answer[Movement, Flip]):
    def check(self, view: View, decision: Movement, order: Flip) -> None:
        (unit,) = view.own(decision.side, [order.unit])
        if not other_side(view, unit):
            raise Illegal(f"{unit.name} has no other side to flip to", RULE)
        if MOVED in unit.marks or limits.used(view, FLIPPED[unit.id]) or unit.at in view.units:
            raise Illegal(f"{unit.name} flips once a segment, on land and before it moves", RULE)
        if not passable(view, replace(unit, counter=view.components.counters[other_side(view, unit)]), unit.at):
            raise Illegal(f"Trucks can't stand in the terrain of {view.name(unit.at)}", "SR 8.3.3")
        if NO_TRUCKS in unit.marks:
            if decision.kind == "elite" or not traces_to_a_source(view, unit):
                raise Illegal(f"{unit.name} needs supply, or airborne supply and air transport, for its trucks", RULE)
            if air_transport(view, unit.side).left(view) < 1:
                raise Illegal("Flying in its trucks takes a point of air transport, and you have none left", RULE)

    def apply(self, game: Game, decision: Movement, order: Flip) -> None:
        unit = game.units[order.unit]
        if NO_TRUCKS in unit.marks:
            limits.spend(game, air_transport(game, unit.side))
            limits.spend(game, FLIPPED[unit.id])
            game.push(Approach(trucks_by_air(unit), TrucksLand()), Mount(unit.id))
        else:
            flip(game, unit.id)

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        return [unit.id for unit in view.forces(decision.side) if other_side(view, unit)]


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class TrucksLand(Delivery):
    tag = "trucks-land"

    def run(self, game: Game) -> None:
        for id in mission(game, self.mission).flyers:
            game.unmark(id, NO_TRUCKS)


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Mount(Step):
    """The unit turns over once the flight is home, if its trucks got through."""

    tag = "mount-trucks"
    unit: str

    def run(self, game: Game) -> None:
        unit = game.units[self.unit]
        if unit.in_play and NO_TRUCKS not in unit.marks:
            flip(game, unit.id)


@rolls_of.register
def odds(order: Flip, view: View) -> list[Forecast]:
    unit = view.units[order.unit]
    flown = NO_TRUCKS in unit.marks
    return list(air_defenses(view, trucks_by_air(unit))) if flown else []
