"""What it does to a unit to be out of supply or isolated, and the warning before a move (SR 19.5, 19.7.2)."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import ceil

from engine.advanced.state import ISOLATED, UNSUPPLIED
from engine.advanced.supply.lines import traces_to_a_source
from engine.advanced.supply.sources import airheads, sources
from engine.advanced.supply.status import in_the_field, isolated, out_of_supply
from engine.components.vocabulary import Constant
from engine.core.choices import CAUTIONS, Caution
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Order
from engine.core.ruleset import Rules
from engine.core.view import Unit, View, with_units
from engine.series.air.airmobile_points import OWN_HELICOPTERS
from engine.series.air.flights import AIRMOBILE_RANGE
from engine.series.beachheads import BEACHHEAD_SUPPLIED
from engine.series.ground.column import ATTACK_FACTORS, DEFENSE_FACTORS, HALF, Factor, Fighter
from engine.series.ground.costs import HALVED_ALLOWANCE
from engine.series.ground.efficiency import EFFICIENCY
from engine.series.ground.retreat_paths import FRIENDLY_EDGES
from engine.series.naval.control import sea_control
from engine.series.naval.voyages import sea_box
from engine.series.orders import Airlift, Drop, Fly, Move, Ship
from engine.series.segments import MAY_MOVE, PINNING, Departure
from engine.series.supply_lines import SUPPLY_LINE
from engine.series.territory import RELOCATED, Presence, Visit
from engine.series.weather import weather

RULES = Rules(rank=230)

UNSUPPLIED_EFFICIENCY = Constant("unsupplied-efficiency")


@RULES.on(DEFENSE_FACTORS)
def surrounded(view: View, fighter: Fighter) -> Iterator[Factor]:
    if isolated(view, fighter.unit):
        yield Factor(HALF, "isolated", "SR 19.7.2", rounds_down=True)


@RULES.on(ATTACK_FACTORS)
def short_of_shells(view: View, fighter: Fighter) -> Iterator[Factor]:
    yield from surrounded(view, fighter)
    if out_of_supply(view, fighter.unit):
        yield Factor(HALF, "out of supply", "SR 19.5")


@RULES.on(HALVED_ALLOWANCE)
def short_of_fuel(view: View, unit: Unit, points: int) -> int:
    """A unit that is isolated as well as out of supply is halved only once."""
    if isolated(view, unit):
        return max(min(1, points), points // 2)
    return ceil(points / 2) if out_of_supply(view, unit) else points


@RULES.on(AIRMOBILE_RANGE)
def short_of_aviation_fuel(view: View, visit: Visit, hexes: int) -> int:
    """The movement rating of air assault troops is the range of their own helicopters."""
    unit = visit.unit
    flies_itself = OWN_HELICOPTERS(view, unit, unit.counter.kind == "air-assault")
    return hexes // 2 if flies_itself and isolated(view, unit) else hexes


@RULES.on(EFFICIENCY)
def short_of_everything(view: View, unit: Unit, rating: int) -> int:
    return rating + view.const(UNSUPPLIED_EFFICIENCY) if out_of_supply(view, unit) else rating


@RULES.on(MAY_MOVE)
def no_second_move(view: View, departure: Departure) -> None:
    if departure.segment in PINNING and out_of_supply(view, departure.unit):
        raise Illegal(f"{departure.unit.name} is out of supply, and can't {PINNING[departure.segment]}", "SR 19.5")


@RULES.on(OWN_HELICOPTERS)
def grounded(view: View, unit: Unit, has_them: bool) -> bool:
    return has_them and not out_of_supply(view, unit)


@RULES.on(RELOCATED)
def out_of_the_field(game: Game, presence: Presence) -> None:
    """Units in a box or aboard ship are in supply and not isolated, so they come back without markers."""
    if not in_the_field(game, presence.place):
        for unit in game.pick(presence.units):
            if UNSUPPLIED in unit.marks or ISOLATED in unit.marks:
                game.unmark(unit.id, UNSUPPLIED, ISOLATED)


@RULES.on(BEACHHEAD_SUPPLIED)
def while_the_sea_is_held(view: View, beachhead: Unit, supplied: bool) -> bool:
    """A beachhead supplies only while its side controls the Inshore Box, and never in a storm (SR 19.1)."""
    held = sea_control(view, sea_box(view.board, beachhead.at)) == beachhead.side
    return supplied and held and weather(view) != "storm"


@RULES.on(FRIENDLY_EDGES)
def toward_a_source(view: View, side: str) -> list[str]:
    """Any Allied Supply Source counts as a friendly map edge (GSR 2.2)."""
    if side != view.allied:
        return []
    on_the_map = sorted(source.place for source in sources(view, side) if source.place in view.board.hexes)
    return [*on_the_map, *airheads(view, side).values()]


@RULES.on(SUPPLY_LINE)
def by_the_advanced_rules(view: View, unit: Unit, _: bool) -> bool:
    return traces_to_a_source(view, unit, airheads=False)


def cut_off_by(view: View, order: Order, has_line: Callable[[View, Unit], bool] = traces_to_a_source) -> list[Unit]:
    """Return the units that a move cuts off, whether they go or are left behind. Nothing is supposed captured."""
    if not (view.side and isinstance(order, Move | Airlift | Drop | Fly | Ship)):
        return []
    after = with_units(view, (replace(unit, at=order.to) for unit in view.pick(order.units)))
    consumers = (unit for unit in after.forces(view.side) if unit.counter.ground and not unit.counter.supply_unit)
    return [unit for unit in consumers if not has_line(after, unit) and has_line(view, view.units[unit.id])]


@RULES.on(CAUTIONS)
def cutting_the_line(view: View, order: Order) -> Iterator[Caution]:
    if view.scenario.advanced and (names := [unit.name for unit in cut_off_by(view, order)]):
        when = "next turn's first supply phase" if isinstance(order, Drop | Fly) else "the next supply phase"
        text = (
            f"That leaves {listed(names, 'and', most=24)} out of supply. Unless a line is opened by {when}, "
            "attack and movement are halved (SR 19.5)."
        )
        yield Caution(text, f"It leaves {listed(names, 'and')} out of supply (SR 19.5).", "Out of supply")
