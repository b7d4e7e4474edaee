"""SR 13.1: supply in the Standard Game. Its lines are traced in `engine.series.supply_lines`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import ceil

from engine.advanced.state import UNSUPPLIED
from engine.advanced.supply import status
from engine.advanced.supply.effects import cut_off_by
from engine.advanced.supply.sources import fed_by_sea
from engine.advanced.supply.status import just_landed, set_marks
from engine.components.vocabulary import Constant
from engine.core.choices import CAUTIONS, Caution
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Order
from engine.core.state import ELIMINATED, Corner, Run
from engine.core.view import Unit, View
from engine.options.common import inserted, standard_game
from engine.series import limits
from engine.series.air.airmobile_points import OWN_HELICOPTERS
from engine.series.beachheads import BEACHHEAD_SUPPLIED
from engine.series.corrections.units import present
from engine.series.ground.artillery import GUN_FIRED
from engine.series.ground.column import ATTACK_FACTORS, HALF, Factor, Fighter
from engine.series.ground.costs import ALLOWANCE
from engine.series.ground.efficiency import EFFICIENCY
from engine.series.replacements import MAY_REPLACE
from engine.series.segments import COMBAT_ENDED, MAY_MOVE, MOVEMENT_ENDED, PINNING, Departure
from engine.series.sequence import RECOVERED, STEPS
from engine.series.shown import SUPPLY_AREA, SupplyArea
from engine.series.supply_lines import SUPPLY_LINE, has_supply_line, reached_by_road
from engine.umpire.correction import Correction, form

OPTION = Option(
    "sr-13.1",
    "Supply",
    "Units trace supply along roads. Those that can't are halved in attack and movement, and take no replacements.",
    standard_game,
)
EFFECTS = "SR 13.1.5"

NO_SUPPLY_EFFICIENCY = Constant("no-supply-efficiency")


@dataclass(frozen=True, slots=True)
class EmptyGuns(Corner):
    """This holds the uses that artillery which was out of supply did not get back, by unit."""

    tag = "empty-guns"
    uses: dict[str, float] = field(default_factory=dict)


@OPTION.rules.on(SUPPLY_LINE)
def on_the_islands(view: View, unit: Unit, traced: bool) -> bool:
    return traced or fed_by_sea(view, unit.side, unit.at)


def in_supply(view: View, unit: Unit) -> bool:
    """Return whether a unit could trace supply now. In a box or aboard ship it always can (SR 13.1.4, GSR 11.3)."""
    return view.board.kind(unit.at) not in ("land", "island") or has_supply_line(view, unit)


@OPTION.rules.on(SUPPLY_AREA)
def on_the_map(view: View, side: str, _: SupplyArea | None) -> SupplyArea:
    cut_off = (unit.id for unit in view.forces(side) if unit.counter.ground and not in_supply(view, unit))
    return SupplyArea(supplied_hexes(view, side), frozenset(cut_off))


def supplied_hexes(view: View, side: str) -> frozenset[str]:
    land = (hex.id for hex in view.board.hexes.values() if hex.land)
    return frozenset(hex for hex in land if fed_by_sea(view, side, hex) or reached_by_road(view, side, hex))


def out_of_supply(view: View, unit: Unit) -> bool:
    """Return whether a unit's marker counts. It does not for the rest of a turn in which it has landed (SR 13.1.4)."""
    return status.out_of_supply(view, unit) and not just_landed(unit)


@OPTION.rules.on(STEPS)
def after_the_weather(view: View, phase: str, steps: list[Run]) -> list[Run]:
    return inserted(steps, "trace-supply", ("weather",), after=True)


@OPTION.rules.step("trace-supply")
def trace_supply(game: Game, _: str) -> None:
    """Play the Supply Phase (SR 13.1.1). A turn that opens after the converting of Air Points is past it."""
    if game.fixed("no-conversion"):
        return
    for side in game.scenario.sides:
        ground = [unit for unit in game.forces(side) if unit.counter.holds_ground]
        cut_off = [unit for unit in ground if not in_supply(game, unit)]
        set_marks(game, [unit for unit in ground if UNSUPPLIED in unit.marks and unit not in cut_off], "supplied")
        set_marks(game, [unit for unit in cut_off if UNSUPPLIED not in unit.marks], "unsupplied", EFFECTS)
    for id, uses in game.get(EmptyGuns).uses.items():
        limits.spend(game, GUN_FIRED[id], uses)
    game.put(EmptyGuns())


@OPTION.rules.on(MOVEMENT_ENDED)
@OPTION.rules.on(COMBAT_ENDED)
def landed_with_supplies(game: Game, side: str) -> None:
    marked = (unit for unit in game.forces(side) if UNSUPPLIED in unit.marks)
    set_marks(game, [unit for unit in marked if not out_of_supply(game, unit)], "supplied")


@OPTION.rules.on(ATTACK_FACTORS)
def half_attack(view: View, fighter: Fighter) -> Iterator[Factor]:
    if out_of_supply(view, fighter.unit):
        yield Factor(HALF, "out of supply", EFFECTS)


@OPTION.rules.on(ALLOWANCE)
def half_movement(view: View, unit: Unit, points: int) -> int:
    return ceil(points / 2) if out_of_supply(view, unit) else points


@OPTION.rules.on(EFFICIENCY)
def less_efficient(view: View, unit: Unit, rating: int) -> int:
    return rating + view.const(NO_SUPPLY_EFFICIENCY) if out_of_supply(view, unit) else rating


@OPTION.rules.on(MAY_MOVE)
def no_second_move(view: View, departure: Departure) -> None:
    if departure.segment in PINNING and out_of_supply(view, departure.unit):
        raise Illegal(f"{departure.unit.name} is out of supply, and can't {PINNING[departure.segment]}", EFFECTS)


@OPTION.rules.on(OWN_HELICOPTERS)
def grounded(view: View, unit: Unit, has_them: bool) -> bool:
    return has_them and not out_of_supply(view, unit)


@OPTION.rules.on(RECOVERED)
def guns_stay_empty(game: Game, _: None) -> None:
    guns = (unit for unit in game.units.values() if unit.counter.kind == "artillery" and out_of_supply(game, unit))
    game.put(EmptyGuns({gun.id: uses for gun in guns if (uses := limits.used(game, GUN_FIRED[gun.id]))}))


@OPTION.rules.on(MAY_REPLACE)
def no_replacements(view: View, unit: Unit) -> None:
    if view.units[unit.id].at != ELIMINATED:
        if out_of_supply(view, unit):
            raise Illegal(f"{unit.name} is out of supply, and can't take replacements", EFFECTS)
    elif not in_supply(view, replace(unit, marks=())):
        raise Illegal(f"{unit.name} could trace no supply from {view.name(unit.at)}", EFFECTS)


@OPTION.rules.on(BEACHHEAD_SUPPLIED)
def unless_marked(view: View, beachhead: Unit, supplied: bool) -> bool:
    return supplied and not out_of_supply(view, beachhead)


@OPTION.rules.on(CAUTIONS)
def cutting_the_line(view: View, order: Order) -> Iterator[Caution]:
    if names := [unit.name for unit in cut_off_by(view, order, in_supply)]:
        text = (
            f"That leaves {listed(names, 'and', most=24)} out of supply. Unless a line is opened by the next supply "
            f"phase, attack and movement are halved ({EFFECTS})."
        )
        yield Caution(text, f"It leaves {listed(names, 'and')} out of supply ({EFFECTS}).", "Out of supply")


@form(
    r"(mark|unmark) (.+?) (?:as )?(?:out of supply|unsupplied)",
    "mark 173 unsupplied",
    "put an Out of Supply marker on a unit; 'unmark' takes it off",
    needs=OPTION.id,
)
def mark(view: View, found: re.Match[str]) -> Correction:
    OPTION.require(view)
    unit = present(view, found[2])
    placed = found[1] == "mark"
    if not unit.counter.holds_ground:
        raise Illegal(f"{unit.name} can't have that marker")
    if placed == (UNSUPPLIED in unit.marks):
        raise Illegal(f"{unit.name} has {'that marker already' if placed else 'no such marker'}")
    if placed:
        return Correction(f"Put the Out of Supply marker on {unit.name}", lambda game: game.mark([unit.id], UNSUPPLIED))
    return Correction(f"Take the Out of Supply marker off {unit.name}", lambda game: game.unmark(unit.id, UNSUPPLIED))
