"""Lines of communication: who can trace to what (SR 19.2, GSR 11.4, 11.5)."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from engine.advanced.headquarters import subordinate
from engine.advanced.state import UNSUPPLIED, Nuclear
from engine.advanced.supply.sources import (
    SUPPLY_RANGE,
    Source,
    airhead_for,
    airheads,
    fed_by_sea,
    of_kind,
    sources,
    supply_ports,
)
from engine.advanced.supply.state import EMERGENCY
from engine.advanced.supply.status import in_the_field, just_landed
from engine.advanced.targets import Target
from engine.components.charts import SIXTHS
from engine.components.counters import Counter, Mobility
from engine.core.ruleset import Value
from engine.core.view import Unit, View, remembered
from engine.series.ground.costs import HEIGHTS, Costs, Going, chart_costs, going_at
from engine.series.ground.stacking import MARINE_CORPS
from engine.series.ground.zones import enemy_zones
from engine.series.territory import enemies_at, enemy_held, enemy_occupied, friends_at, uncleared

# Whether a unit may draw supply through an HQ.
DRAWS_ON: Value[tuple[Unit, Unit], bool] = Value()
# Whether a unit is in supply wherever it stands.
SELF_SUFFICIENT: Value[Unit, bool] = Value()
# The movement points over which an HQ passes supply on.
HQ_SUPPLY_RANGE: Value[Unit, int] = Value()
# The column of the terrain chart by which a side's lines are traced.
LINE_COSTS: Value[str, Costs] = Value()


class Tracer(NamedTuple):
    """A tracer is all that matters of a unit when it traces a line."""

    side: str
    mobility: Mobility = "motorized"
    mountain: bool = False


class Means(NamedTuple):
    """These say what counts besides the sources on the ground: airheads, emergency resupply and a landing's stores."""

    airheads: bool = True
    emergency: bool = True
    landings: bool = True


ALL_MEANS = Means()


def tracer_of(unit: Unit) -> Tracer:
    return Tracer(unit.side, unit.counter.movement_class or "motorized", "mountain" in unit.counter.traits)


@remembered
def enemies_in_the_way(view: View, side: str) -> frozenset[str]:
    """Return the places with any enemy unit, but for a helicopter or a ship in a hex that friends have entered."""
    return enemy_held(view, side).union(at for at in enemy_occupied(view, side) if not friends_at(view, at, side))


@remembered
def blocked(view: View, side: str) -> frozenset[str]:
    """Return the hexes that no line enters (SR 19.2, GSR 14.3.5.3). A friendly combat unit keeps a zone open."""
    hexes = view.board.hexes
    guarded = {unit.at for unit in view.forces(side) if unit.counter.combatant}
    urban = (hex for hex in uncleared(view, side) if hex in hexes and hexes[hex].terrain == "urban")
    zones = enemy_zones(view, side) - guarded
    return frozenset((*enemies_in_the_way(view, side), *zones, *urban, *view.get(Nuclear).markers))


def _roads(view: View, side: str, mountain: bool) -> Going:
    """Lines use motorized costs, but mountain troops may go on foot over the heights (SR 19.2.4)."""
    column = chart_costs(view, "motorized")
    if mountain:
        on_foot = chart_costs(view, "leg", mountain_troops=True)
        column = column | {terrain: on_foot[terrain] for terrain in HEIGHTS}
    return going_at(view, "motorized", LINE_COSTS(view, side, column))


@remembered
def _reach(view: View, side: str, mountain: bool, ends: frozenset[Source]) -> frozenset[str]:
    """Search outward from the ends. A cost counts up to nothing from minus the range."""
    roads = _roads(view, side, mountain)
    closed = blocked(view, side)
    bypassed = uncleared(view, side) - {end.place for end in ends}
    cheapest = {place: -points * SIXTHS for place, points in sorted(ends)}
    frontier = [(cost, place) for place, cost in cheapest.items() if place in view.board.hexes]
    heapify(frontier)
    while frontier:
        cost, here = heappop(frontier)
        if here in closed or cost > cheapest[here]:
            continue
        for there, stride in _bypasses(roads, here) if here in bypassed else roads.approaches(here):
            if cost + stride < cheapest.get(there, 1):
                cheapest[there] = cost + stride
                heappush(frontier, (cost + stride, there))
    # A line pays to leave an interdicted hex that it starts in, as a move does (SR 23.4.4).
    traced = (place for place, cost in cheapest.items() if cost + roads.interdicted.get(place, 0) <= 0)
    return frozenset((*traced, *(end.place for end in ends)))


def _bypasses(roads: Going, hex: str) -> list[tuple[str, int]]:
    """A line passes an enemy city or installation off the road, and never from over water (SR 8.5.1.1)."""
    starts = (start for start in roads.board.neighbours(hex) if roads.board.joined_by_land(start, hex))
    return [(start, roads.off_road(start)[hex]) for start in starts if hex in roads.off_road(start)]


def reach(view: View, side: str, place: str, points: int) -> frozenset[str]:
    """Return the hexes that have a line of at most so many motorized movement points to a place."""
    return _reach(view, side, False, frozenset([Source(place, points)]))


@remembered
def served(view: View, tracer: Tracer, ends: frozenset[Source]) -> frozenset[str]:
    """Return the places from which a unit can trace to any of the ends, at any cost if it is adjacent (SR 19.2.3)."""
    if not ends:
        return frozenset()
    open_ends = {end.place for end in ends} - blocked(view, tracer.side)
    if tracer.mobility in ("leg", "light"):
        beside = [hex for end in open_ends for hex in view.board.neighbours(end)]
    else:
        ground = going_at(view, tracer.mobility, chart_costs(view, tracer.mobility))
        beside = [hex for end in open_ends for hex, _ in ground.approaches(end)]
    return _reach(view, tracer.side, tracer.mountain, ends).union(beside)


def near_a_source(view: View, side: str) -> frozenset[str]:
    """Return the places that have a line to a source without an MSU or an HQ."""
    return served(view, Tracer(side), sources(view, side))


def supplied_from_a_source(view: View, side: str, place: str) -> bool:
    """Boats count as a source for the islands (GSR 11.4)."""
    return fed_by_sea(view, side, place) or place in near_a_source(view, side)


def _relays(view: View, side: str, msus: list[Unit], ends: frozenset[Source], by_sea: bool) -> frozenset[Source]:
    """Add the MSUs that are themselves in supply (SR 19.2.2). Only US MSUs feed one another (GSR 11.5.3)."""
    points = view.const(SUPPLY_RANGE["msu"])
    while msus:
        near = served(view, Tracer(side), ends)
        fed = [msu for msu in msus if msu.at in near or (by_sea and fed_by_sea(view, side, msu.at))]
        ends = ends.union(Source(msu.at, points) for msu in fed)
        msus = [msu for msu in msus if msu not in fed] if fed and side == view.allied else []
    return ends


@remembered
def _network(view: View, side: str, marines: bool) -> frozenset[Source]:
    """Return the sources and the MSUs that they feed. The Marines' own has to draw on a port (GSR 11.5.2)."""
    msus = of_kind(view, side, "msu")
    common = [msu for msu in msus if msu.counter.branch != MARINE_CORPS]
    ends = _relays(view, side, common, sources(view, side), by_sea=True)
    if marines and common != msus:
        ports = frozenset(Source(port, view.const(SUPPLY_RANGE["source"])) for port in supply_ports(view))
        ends |= _relays(view, side, msus, ports, by_sea=False)
    return ends


def coverage(view: View, side: str) -> frozenset[str]:
    """Return the places where any unit of the side has a line to a source, through an MSU or not."""
    return served(view, Tracer(side), _network(view, side, False))


def hq_source(view: View, hq: Unit) -> Source:
    return Source(hq.at, HQ_SUPPLY_RANGE(view, hq, view.const(SUPPLY_RANGE["hq"])))


def _outranks(hq: Counter, other: Counter) -> bool:
    """A division's HQ is below a corps', and one of a single step is below both."""
    return bool(hq.reduced) and (not other.reduced or (bool(other.division) and not hq.division))


def draws_on(view: View, unit: Unit, hq: Unit) -> bool:
    if unit.counter.kind == "hq" and not _outranks(hq.counter, unit.counter):
        return False
    return DRAWS_ON(view, (unit, hq), subordinate(view, unit.counter, hq.counter))


def _without_an_hq(view: View, unit: Unit, means: Means) -> bool:
    if not in_the_field(view, unit.at) or SELF_SUFFICIENT(view, unit, False) or fed_by_sea(view, unit.side, unit.at):
        return True
    if means.emergency and EMERGENCY in unit.marks:
        return True  # SR 19.6
    if means.landings and just_landed(unit) and UNSUPPLIED not in unit.marks:
        return True  # SR 19.2.1
    ends = _network(view, unit.side, unit.counter.branch == MARINE_CORPS)
    if unit.at in served(view, tracer_of(unit), ends):
        return True
    airhead = airhead_for(view, unit) if means.airheads else ""
    return bool(airhead) and within_line(view, unit, [Source(airhead, view.const(SUPPLY_RANGE["airhead"]))])


def within_line(view: View, unit: Unit, ends: Iterable[Source]) -> bool:
    return unit.at in served(view, tracer_of(unit), frozenset(ends))


@remembered
def _supplied_hqs(view: View, side: str, means: Means) -> list[Unit]:
    return [hq for hq in of_kind(view, side, "hq") if _traces(view, hq, means)]


def _traces(view: View, unit: Unit, means: Means) -> bool:
    if _without_an_hq(view, unit, means):
        return True
    if not (unit.counter.airborne or unit.counter.light):
        means = means._replace(airheads=False)  # SR 19.1.2
    if unit.counter.kind == "hq":
        above = (hq for hq in of_kind(view, unit.side, "hq") if draws_on(view, unit, hq))
        hqs = [hq for hq in above if _traces(view, hq, means)]
    else:
        hqs = [hq for hq in _supplied_hqs(view, unit.side, means) if draws_on(view, unit, hq)]
    return within_line(view, unit, (hq_source(view, hq) for hq in hqs))


def in_supply(view: View, unit: Unit, means: Means = ALL_MEANS) -> bool:
    """Return whether a supply phase would find a unit in supply, which may not be what its marker says.

    Depots and MSUs always are (SR 19.4.6).
    """
    return unit.counter.supply_unit or _traces(view, unit, means)


def traces_to_a_source(view: View, unit: Unit, airheads: bool = True) -> bool:
    """Return whether a unit has a line to a source, without emergency resupply or the stores that it landed with."""
    return _traces(view, unit, Means(airheads, emergency=False, landings=False))


def can_be_mended(view: View, target: Target) -> bool:
    """Return whether an installation has the line to a source that its repair needs (SR 27.9.1)."""
    side = target.side
    place = target.place
    if not in_the_field(view, place):
        return True
    return not enemies_at(view, place, side) and (fed_by_sea(view, side, place) or place in coverage(view, side))


def supplied_hexes(view: View, side: str) -> tuple[frozenset[str], frozenset[str]]:
    """Return the land hexes where any unit is in supply, and those where only an HQ's, Marines or air troops are."""
    land = frozenset(view.board.land)
    everyone = land & coverage(view, side) | {hex for hex in land if fed_by_sea(view, side, hex)}
    hqs = (hq_source(view, hq) for hq in _supplied_hqs(view, side, ALL_MEANS))
    by_air = (Source(hex, view.const(SUPPLY_RANGE["airhead"])) for hex in airheads(view, side).values())
    some = served(view, Tracer(side), _network(view, side, True).union(hqs, by_air))
    return everyone, (land & some) - everyone
