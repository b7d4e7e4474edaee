"""Restoring and rebuilding ground units and helicopters in a game with supply (SR 27.9.3, GSR 8.6, 8.8)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.advanced.headquarters import subordinate
from engine.advanced.nations import POWERS, require_committed
from engine.advanced.supply.isolation import cut_off
from engine.advanced.supply.lines import in_supply
from engine.advanced.supply.points import supply_bill
from engine.advanced.supply.repair import REPAIR_COST
from engine.advanced.supply.state import EMERGENCY, SURRENDERED, Supplies
from engine.advanced.supply.status import in_the_field, isolated, out_of_supply
from engine.components.counters import Counter
from engine.components.vocabulary import Constant, Constants
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules, allowed
from engine.core.state import ARRIVING, ELIMINATED
from engine.core.view import Unit, View
from engine.series.air.helicopters import require_berths
from engine.series.beachheads import beachheads
from engine.series.ground.costs import passable
from engine.series.ground.stacking import has_room
from engine.series.ground.zones import enemy_zones
from engine.series.replacements import (
    BILLS,
    MAY_REPLACE,
    MUSTER,
    REBUILD_COST,
    REPLACED,
    RESTORE_COST,
    RETURNS_WHOLE,
    Bill,
    Muster,
    pool,
    price,
)
from engine.series.state import FLOWN, REPLACEMENT_POINTS
from engine.series.territory import MAY_ENTER, Visit, held_by, holding_boxes, must_clear, working

RULES = Rules(rank=251)
RULE = "SR 27.9.3.2"

REBUILD_HQ_POINTS = Constant("rebuild-hq-points")
AIR_ASSAULT_SUPPLY = Constant("air-assault-supply")
REBUILD_WITHIN = Constants("rebuild-{}-within", ("unit", "hq"))


def _replaceable_helicopter(counter: Counter) -> bool:
    """The US Army's Apaches are replaced, and Russia's and China's helicopters (GSR 8.6)."""
    return counter.helicopter and (counter.nation in POWERS or (counter.nation, counter.branch) == ("US", "USA"))


@RULES.on(BILLS)
def hqs_and_helicopters(view: View, wanted: tuple[Unit, str]) -> Iterator[Bill]:
    unit, what = wanted
    counter = unit.counter
    if counter.kind == "hq":
        cost = view.const(RESTORE_COST["hq"] if what == "restore" else REBUILD_COST["hq"])
    elif _replaceable_helicopter(counter):
        cost = view.const(REPAIR_COST["aircraft"])
    else:
        return
    at_home = unit.at == ARRIVING  # GSR 8.8.1
    yield supply_bill(view, counter.nation, 0 if at_home else cost)
    if counter.kind == "hq" and what == "rebuild":
        yield Bill(REPLACEMENT_POINTS, pool(view, unit), view.const(REBUILD_HQ_POINTS))


@RULES.on(BILLS)
def intrinsic_airmobile(view: View, wanted: tuple[Unit, str]) -> Iterator[Bill]:
    """Supply Points take the place of some of its Replacement Points."""
    unit, what = wanted
    if unit.counter.kind == "air-assault":
        supply = view.const(AIR_ASSAULT_SUPPLY)
        yield Bill(REPLACEMENT_POINTS, pool(view, unit), max(0, price(view, unit, what) - supply))
        yield supply_bill(view, unit.counter.nation, supply)


@RULES.on(MAY_REPLACE)
def with_a_line_of_supply(view: View, unit: Unit) -> None:
    require_committed(view, unit.counter.nation, unit.name, "GSR 14.3.9.5")
    if SURRENDERED in unit.marks:
        raise Illegal(f"{unit.name} surrendered, and can never be rebuilt", "SR 19.7.4")
    if out_of_supply(view, unit):
        raise Illegal(f"{unit.name} is out of supply, and can't take replacements", "SR 27.9.3.1")
    if isolated(view, unit):
        raise Illegal(f"{unit.name} is isolated, and can't take replacements", "SR 19.7.2")
    rationed = EMERGENCY in unit.marks or unit.id in view.get(Supplies).on_rations
    if rationed and view.units[unit.id].at != ELIMINATED and in_the_field(view, unit.at):
        raise Illegal(f"{unit.name} lives on emergency supply, and can't take replacements", "SR 27.9.3.1")


@RULES.on(RETURNS_WHOLE)
def hqs_at_full_strength(view: View, unit: Unit, whole: bool) -> bool:
    return whole or unit.counter.kind == "hq"


def _fit_to_muster(view: View, unit: Unit, place: str) -> bool:
    """A unit is rebuilt outside enemy zones, where it is in supply and not isolated."""
    side = unit.side
    placed = replace(unit, at=place, marks=())
    if place in enemy_zones(view, side) or not passable(view, unit, place) or must_clear(view, side, place):
        return False
    enterable = allowed(MAY_ENTER, view, Visit(unit, place)) and has_room(view, place, [placed])
    return enterable and in_supply(view, placed) and not cut_off(view, placed)


def _around(view: View, units: Iterable[Unit], hexes: int) -> Iterator[str]:
    """Yield the places near some units. A box or an island counts as one hex (GSR 8.8)."""
    for place in dict.fromkeys(unit.at for unit in units if unit.at not in view.units):
        near = view.board.within(place, hexes) if place in view.board.hexes else [place]
        yield from sorted(near, key=lambda hex: hex != place)


def _own_hq(unit: Counter, hq: Counter) -> bool:
    if unit.formation:
        return unit.formation == hq.formation
    return bool(unit.corps) and unit.corps == hq.corps and not hq.formation


def _choices(view: View, unit: Unit) -> Iterator[tuple[str, Iterable[str]]]:
    """Yield the kinds of place where a unit is rebuilt, each with its words. The first that is possible binds."""
    side = unit.side
    forces = view.forces(side)
    if unit.counter.kind == "hq":
        hexes = view.const(REBUILD_WITHIN["hq"])
        under = (other for other in forces if other.counter.troops and subordinate(view, other.counter, unit.counter))
        yield f"within {hexes} hexes of a subordinate unit", _around(view, under, hexes)
    else:
        hexes = view.const(REBUILD_WITHIN["unit"])
        over = [hq for hq in forces if hq.counter.kind == "hq" and subordinate(view, unit.counter, hq.counter)]
        own = (hq for hq in over if _own_hq(unit.counter, hq.counter))
        yield f"within {hexes} hexes of its formation's HQ", _around(view, own, hexes)
        yield f"within {hexes} hexes of an HQ that it is subordinate to", _around(view, over, hexes)
    landings = (hex for hex, beachhead in beachheads(view).items() if beachhead.side == side)
    bases = (*holding_boxes(view, side), *held_by(view, view.board.cities, side), *landings)
    yield "in a friendly city, beachhead or Holding Box", bases


def _ground_muster(view: View, unit: Unit) -> Muster:
    musters = (
        Muster(
            [place for place in dict.fromkeys(places) if _fit_to_muster(view, unit, place)],
            f"it has to be {words}, in supply, not isolated, outside enemy zones of control and not overstacked",
            RULE,
        )
        for words, places in _choices(view, unit)
    )
    nowhere = Muster([], "you have no place for it that is in supply and outside enemy zones of control", RULE)
    return next((muster for muster in musters if muster.places), nowhere)


def _helicopter_muster(view: View, unit: Unit) -> Muster:
    side = unit.side
    places = (*holding_boxes(view, side), *held_by(view, view.board.runways, side))
    fit = [at for at in places if working(view, at, "air") and allowed(require_berths, view, at, [unit])]
    return Muster(fit, "it takes a friendly airbase or airfield that has room", "SR 27.9.3.3")


@RULES.on(MUSTER)
def near_its_own(view: View, unit: Unit, _: Muster | None) -> Muster:
    return _helicopter_muster(view, unit) if unit.counter.helicopter else _ground_muster(view, unit)


@RULES.on(REPLACED)
def not_yet_ready(game: Game, unit: Unit) -> None:
    """A helicopter that gets a step has one mission fewer in the next turn (SR 27.9.3.3)."""
    if unit.counter.helicopter:
        game.mark([unit.id], FLOWN)
