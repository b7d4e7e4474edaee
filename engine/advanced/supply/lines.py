"""Lines of communication: what each source reaches, and whom it serves (SR 19.0, GSR 11.1, 11.3 to 11.5)."""

from collections.abc import Iterable
from heapq import heappop, heappush

from engine.advanced.headquarters import subordinate
from engine.advanced.state import Nuclear
from engine.advanced.targets import level
from engine.components.charts import SIXTHS
from engine.components.vocabulary import Constant, Constants
from engine.core.ruleset import Gather, Value
from engine.core.view import Unit, View, remembered, unchanging
from engine.iran.state import PERSIAN_GULF
from engine.series.air.points import air_level
from engine.series.beachheads import beachheads
from engine.series.ground.costs import chart_costs, going_at
from engine.series.ground.zones import enemy_zones
from engine.series.naval.control import sea_control
from engine.series.naval.voyages import sea_box
from engine.series.state import NON_ALLIED
from engine.series.territory import DESTROYED, controller, enemy_held, ground_units, held_by, working
from engine.series.weather import weather

MARINES = "USMC"
# Whether a unit may draw supply through an HQ.
DRAWS_ON: Value[tuple[Unit, Unit], bool] = Value()
# A side's sources besides the usual ones.
SOURCES: Gather[str, str] = Gather()
# Whether a unit is in supply wherever it stands.
SELF_SUFFICIENT: Value[Unit, bool] = Value()

SUPPLY_RANGE = Constants("supply-{}", ("source", "depot", "msu", "hq", "beachhead", "airhead"))
SUPPLY_OUTER_PORTS_COLUMN = Constant("supply-outer-ports-column")


@remembered
def blocked(view: View, side: str) -> frozenset[str]:
    """A friendly unit keeps a hex in an enemy zone of control open. Nothing passes a nuclear marker (GSR 14.3.5.3)."""
    zones = (hex for hex in enemy_zones(view, side) if not ground_units(view, hex, side))
    return frozenset((*enemy_held(view, side), *zones, *view.get(Nuclear).markers))


def reach(view: View, side: str, source: str, points: int) -> frozenset[str]:
    """Return the hexes from which a motorized unit could get to a place for so many movement points."""
    return _reach(view, side, frozenset([source]), points)


@remembered
def _reach(view: View, side: str, sources: frozenset[str], points: int) -> frozenset[str]:
    roads, closed = going_at(view, "motorized", chart_costs(view, "motorized")), blocked(view, side)
    cheapest = dict.fromkeys(sources, 0)
    frontier = sorted((0, source) for source in sources)
    most = points * SIXTHS
    while frontier:
        cost, here = heappop(frontier)
        for there, stride in () if here in closed or cost > cheapest[here] else roads.approaches(here):
            if cost + stride < cheapest.get(there, most + 1):
                cheapest[there] = cost + stride
                heappush(frontier, (cost + stride, there))
    return frozenset(cheapest)


def _from(view: View, side: str, places: Iterable[str], kind: str) -> frozenset[str]:
    return _reach(view, side, frozenset(places), view.const(SUPPLY_RANGE[kind]))


def sea_lane_open(view: View, side: str, place: str) -> bool:
    """Return whether a place's Inshore Box is friendly or contested."""
    return sea_control(view, sea_box(view.board, place)) != (NON_ALLIED if side == view.allied else view.allied)


@remembered
def supply_ports(view: View) -> list[str]:
    """Return the Allies' supply ports (GSR 11.1.2). Mines make no difference."""
    ports = []
    for id in held_by(view, view.board.ports, view.allied):
        hex = view.board.hexes[id]
        if id not in enemy_zones(view, view.allied) and level(view, f"{id}-port") < DESTROYED:
            controlled = sea_control(view, sea_box(view.board, id)) == view.allied
            if hex.zone == PERSIAN_GULF:
                usable = controlled and air_level(view, view.allied) == "supremacy"
            else:
                outer = hex.column >= view.const(SUPPLY_OUTER_PORTS_COLUMN)
                usable = controlled or (outer and sea_lane_open(view, view.allied, id))
            if usable:
                ports.append(id)
    return ports


@unchanging
def road_exits(view: View) -> list[str]:
    """Return the hexes where a primary road or a highway leaves the map."""
    hexsides = view.board.hexsides.items()
    return [a for (a, b), features in hexsides if b in view.board.boxes and features & {"primary", "highway"}]


def cities(view: View, side: str) -> list[str]:
    return held_by(view, view.board.cities, side)


def supplied_beachheads(view: View, side: str) -> list[str]:
    """Return the side's beachheads that are sources: not in a storm, and only while it controls the Inshore Box."""
    own = (place for place, beachhead in beachheads(view).items() if beachhead.side == side)
    served = (place for place in own if sea_control(view, sea_box(view.board, place)) == side)
    return [place for place in served if weather(view) != "storm" and working(view, place, "beachhead")]


def airheads(view: View) -> list[str]:
    """Return the working runways that the Allies hold, while they have air superiority or better."""
    if air_level(view, view.allied) not in ("superiority", "supremacy"):
        return []
    return [id for id in held_by(view, view.board.runways, view.allied) if working(view, id, "air")]


def sources(view: View, side: str) -> list[str]:
    """Return the side's sources other than beachheads and depots. Russia and China use Iran's (GSR 11.2)."""
    if side == view.allied:
        return [*supply_ports(view), *SOURCES(view, side)]
    return [
        *(hex for hex in road_exits(view) if controller(view, hex) == side),
        *cities(view, side),
        *SOURCES(view, side),
    ]


def of_kind(view: View, side: str, kind: str) -> list[Unit]:
    return [unit for unit in view.forces(side) if unit.counter.kind == kind and unit.at in view.board.hexes]


@remembered
def near_a_source(view: View, side: str) -> frozenset[str]:
    return _from(view, side, sources(view, side), "source") | _from(
        view, side, supplied_beachheads(view, side), "beachhead"
    )


def _relayed(view: View, side: str, hexes: frozenset[str]) -> frozenset[str]:
    """Extend the hexes by the reach of the MSUs that stand there. Only US MSUs feed one another (GSR 11.5.3)."""
    msus = [unit.at for unit in of_kind(view, side, "msu") if unit.counter.branch != MARINES]
    for _ in range(len(msus) if side == view.allied else 1):
        hexes = hexes | _from(view, side, [place for place in msus if place in hexes], "msu")
    return hexes


@remembered
def coverage(view: View, side: str) -> frozenset[str]:
    """Return the hexes where any unit of the side is in supply."""
    depots = _from(view, side, (unit.at for unit in of_kind(view, side, "depot")), "depot")
    return _relayed(view, side, near_a_source(view, side) | depots)


@remembered
def _for_marines(view: View) -> frozenset[str]:
    """Return the hexes that the Marines' MSUs supply (GSR 11.5.2)."""
    from_ports = _relayed(view, view.allied, _from(view, view.allied, supply_ports(view), "source"))
    msus = (unit.at for unit in of_kind(view, view.allied, "msu") if unit.counter.branch == MARINES)
    return _from(view, view.allied, [place for place in msus if place in from_ports], "msu")


def flown_in(view: View, unit: Unit) -> bool:
    return unit.side == view.allied and (
        unit.counter.kind in ("airborne", "air-assault") or "parachute" in unit.counter.traits
    )


def offshore(view: View, place: str) -> bool:
    """Return whether a place is an Island Land Area or on Qeshm."""
    hex = view.board.hexes.get(place)
    return hex.landmass != "mainland" if hex else view.board.kind(place) == "island"


def _directly(view: View, unit: Unit) -> bool:
    place = unit.at
    if view.board.kind(place) not in ("land", "island") or SELF_SUFFICIENT(view, unit, False):
        return True  # GSR 11.3
    if offshore(view, place) and weather(view) != "storm" and island_lane_open(view, unit.side):
        return True  # GSR 11.4
    return (
        place in coverage(view, unit.side)
        or (unit.counter.branch == MARINES and place in _for_marines(view))
        or (flown_in(view, unit) and place in _from(view, unit.side, airheads(view), "airhead"))
    )


def island_lane_open(view: View, side: str) -> bool:
    return sea_lane_open(view, side, view.board.box_in(PERSIAN_GULF, "inshore"))


def in_supply(view: View, unit: Unit) -> bool:
    """Return whether a unit is in supply now, which may not be what its marker says.

    An HQ passes supply on to its own combat units.
    """
    if _directly(view, unit):
        return True
    every = of_kind(view, unit.side, "hq")
    hqs = (hq for hq in every if DRAWS_ON(view, (unit, hq), subordinate(view, unit.counter, hq.counter)))
    return unit.counter.troops and unit.at in _from(view, unit.side, (hq.at for hq in hqs if _directly(view, hq)), "hq")


def supplied_hexes(view: View, side: str) -> tuple[frozenset[str], frozenset[str]]:
    """Return the land hexes where any unit is in supply, and those where only an HQ's, Marines or air troops are."""
    land = frozenset(id for id, hex in view.board.hexes.items() if hex.land)
    by_sea = weather(view) != "storm" and island_lane_open(view, side)
    everyone = land & coverage(view, side) | {hex for hex in land if by_sea and offshore(view, hex)}
    some = _from(view, side, (hq.at for hq in of_kind(view, side, "hq") if _directly(view, hq)), "hq")
    if side == view.allied:
        some |= _for_marines(view) | _from(view, side, airheads(view), "airhead")
    return everyone, (land & some) - everyone
