"""Supply Sources, and how far each reaches (SR 19.1, GSR 11.1, 11.4)."""

from functools import partial
from typing import NamedTuple

from engine.advanced.supply.state import Supplies
from engine.advanced.supply.status import in_the_field
from engine.advanced.targets import level
from engine.components.counters import Counter
from engine.components.vocabulary import Constant, Constants
from engine.core.errors import Illegal
from engine.core.ruleset import Gather, allowed
from engine.core.view import Unit, View, remembered, unchanging
from engine.iran.state import PERSIAN_GULF
from engine.series.air.points import air_level
from engine.series.beachheads import BEACHHEAD_SUPPLIED, beachheads
from engine.series.ground.zones import enemy_zones
from engine.series.naval.control import enemy_waters, sea_control
from engine.series.naval.voyages import sea_box
from engine.series.territory import DESTROYED, controller, held_by, owner, working
from engine.series.weather import weather

# The hexes that are sources for a side besides the usual ones.
SOURCES: Gather[str, str] = Gather()

SUPPLY_RANGE = Constants("supply-{}", ("source", "depot", "struck-depot", "msu", "hq", "beachhead", "airhead"))
SUPPLY_OUTER_PORTS_COLUMN = Constant("supply-outer-ports-column")


class Source(NamedTuple):
    """A source, an MSU or an HQ supplies from its place over so many movement points."""

    place: str
    points: int


def of_kind(view: View, side: str, kind: str) -> list[Unit]:
    """Return the side's units of a kind that are on the map or an island."""
    return [unit for unit in view.forces(side) if unit.counter.kind == kind and in_the_field(view, unit.at)]


def sea_lane_open(view: View, side: str, place: str) -> bool:
    """Return whether a place's Inshore Box is friendly or contested."""
    return not enemy_waters(view, side, sea_box(view.board, place))


def island_lane_open(view: View, side: str) -> bool:
    return sea_lane_open(view, side, view.board.box_in(PERSIAN_GULF, "inshore"))


def offshore(view: View, place: str) -> bool:
    """Return whether a place is an Island Land Area or on Qeshm."""
    hex = view.board.hexes.get(place)
    return hex.landmass != "mainland" if hex else view.board.kind(place) == "island"


def fed_by_sea(view: View, side: str, place: str) -> bool:
    """Return whether boats supply a place on an island (GSR 11.4)."""
    return offshore(view, place) and weather(view) != "storm" and island_lane_open(view, side)


@remembered
def supply_ports(view: View) -> list[str]:
    """Return the Allies' supply ports (SR 19.1.1, GSR 11.1.2). Mines make no difference."""
    held = held_by(view, view.board.ports, view.allied)
    whole = (id for id in held if id not in enemy_zones(view, view.allied) and level(view, f"{id}-port") < DESTROYED)
    return [id for id in whole if _ships_get_through(view, id)]


def _ships_get_through(view: View, port: str) -> bool:
    hex = view.board.hexes[port]
    controlled = sea_control(view, sea_box(view.board, port)) == view.allied
    if hex.zone == PERSIAN_GULF:
        return controlled and air_level(view, view.allied) == "supremacy"
    if hex.column >= view.const(SUPPLY_OUTER_PORTS_COLUMN):
        return sea_lane_open(view, view.allied, port)
    return controlled


@unchanging
def road_exits(view: View) -> list[str]:
    """Return the hexes where a primary road or a highway leaves the map."""
    hexsides = view.board.hexsides.items()
    return [a for (a, b), features in hexsides if b in view.board.boxes and features & {"primary", "highway"}]


def fixed_sources(view: View, side: str) -> list[str]:
    """Return the side's ports, or its cities and roads off the map. Russia and China use Iran's (GSR 11.1, 11.2)."""
    if side == view.allied:
        return [*supply_ports(view), *SOURCES(view, side)]
    edges = (hex for hex in road_exits(view) if side in (owner(view, hex), controller(view, hex)))
    return [*edges, *held_by(view, view.board.cities, side), *SOURCES(view, side)]


def supplied_beachheads(view: View, side: str) -> list[str]:
    """Return the side's beachheads that show their supplied side."""
    own = (beachhead for beachhead in beachheads(view).values() if beachhead.side == side)
    return [beachhead.at for beachhead in own if BEACHHEAD_SUPPLIED(view, beachhead, True)]


def depot_range(view: View, depot: Unit) -> int:
    """Strike 2 shortens a depot's reach (SR 27.3.2)."""
    return view.const(SUPPLY_RANGE["struck-depot" if level(view, depot.id) > 1 else "depot"])


@remembered
def sources(view: View, side: str) -> frozenset[Source]:
    """Return the sources that any of the side's units may use."""
    fixed = (Source(hex, view.const(SUPPLY_RANGE["source"])) for hex in fixed_sources(view, side))
    landed = (Source(hex, view.const(SUPPLY_RANGE["beachhead"])) for hex in supplied_beachheads(view, side))
    depots = (Source(depot.at, depot_range(view, depot)) for depot in of_kind(view, side, "depot"))
    return frozenset((*fixed, *landed, *depots))


def require_airhead_site(view: View, side: str, place: str) -> None:
    """Refuse a place that can't be an airhead as things stand (SR 19.1.2)."""
    hex = view.board.hexes.get(place)
    if air_level(view, side) not in ("advantage", "superiority", "supremacy"):
        raise Illegal("Supply by air takes air advantage or better", "SR 19.1.2")
    if not hex or not hex.air or controller(view, place) != side:
        raise Illegal(f"You control no airbase or airfield on the map at {view.name(place)}", "SR 19.1.2")
    if place in enemy_zones(view, side):
        raise Illegal(f"{view.name(place)} is in an enemy zone of control", "SR 19.1.2")
    if not working(view, place, "air"):
        raise Illegal(f"The runway at {view.name(place)} has Strike 2 or is destroyed", "SR 19.1.2")


@remembered
def airheads(view: View, side: str) -> dict[str, str]:
    """Return the hexes of the side's Airborne Supply markers that are working, by nation."""
    usable = partial(allowed, require_airhead_site, view, side)
    marked = view.get(Supplies).airheads.items()
    return {nation: hex for nation, hex in marked if view.scenario.side_of[nation] == side and usable(hex)}


def air_troops(view: View, counter: Counter) -> bool:
    """Return whether a unit is airborne or air assault, or is the HQ of air assault troops."""
    if counter.kind == "hq" and counter.formation in _air_assault_formations(view):
        return True
    return counter.airborne or counter.kind == "air-assault"


@unchanging
def _air_assault_formations(view: View) -> frozenset[str]:
    counters = view.components.counters.values()
    return frozenset(each.formation for each in counters if each.kind == "air-assault" and each.formation)


def marker_nation(view: View, counter: Counter) -> str:
    """Return the nation whose Airborne Supply marker a unit would use. The Commonwealth is one."""
    return view.components.nations[counter.nation].pool


def airhead_for(view: View, unit: Unit) -> str:
    """Return the working airhead that a unit may use, or nothing."""
    hex = airheads(view, unit.side).get(marker_nation(view, unit.counter), "")
    return hex if hex and air_troops(view, unit.counter) else ""
