"""The Standard Game's line of communication (SR 13.1.2, 13.1.3). The Advanced Game traces its own."""

from collections.abc import Iterator

from engine.core.ruleset import Value
from engine.core.view import Unit, View, remembered
from engine.series.beachheads import beachheads, has_beachhead
from engine.series.ground.costs import chart_costs, going_at, joined_by_road
from engine.series.ground.zones import enemy_zones
from engine.series.naval.control import enemy_waters
from engine.series.naval.voyages import sea_box
from engine.series.territory import enemy_occupied, friends_at, held_by, holding_boxes, owner, uncleared

# Whether a unit has a line to a source that is not fed from the air.
SUPPLY_LINE: Value[Unit, bool] = Value()


def supply_sources(view: View, side: str) -> Iterator[str]:
    """Yield a side's cities and ports at home, its roads off the map, and its beachheads (SR 13.1.2)."""
    board = view.board
    yield from (hex for hex in held_by(view, board.cities, side) if owner(view, hex) == side)
    ports = (hex for hex in held_by(view, board.ports, side) if owner(view, hex) == side)
    landings = (hex for hex, beachhead in beachheads(view).items() if beachhead.side == side)
    yield from (hex for hex in (*ports, *landings) if not enemy_waters(view, side, sea_box(board, hex)))
    for (hex, box), features in board.hexsides.items():
        if box in board.boxes and features & {"primary", "highway"} and owner(view, box) == side:
            yield hex


@remembered
def _cut(view: View, side: str) -> frozenset[str]:
    """A beachhead is a source even in a city or port that has yet to be cleared (SR 8.5.8.2)."""
    zones = enemy_zones(view, side).difference(unit.at for unit in view.forces(side))
    enemies = (hex for hex in enemy_occupied(view, side) if not friends_at(view, hex, side))
    garrisons = (hex for hex in uncleared(view, side) if not has_beachhead(view, side, hex))
    return frozenset((*enemies, *garrisons, *zones))


def _joined(view: View, here: str, there: str) -> bool:
    """A beachhead joins the roads beside it."""
    board = view.board
    if board.road_between(here, there):
        return joined_by_road(view, here, there)
    landings = beachheads(view)
    return (here in landings and there in board.roads) or (there in landings and here in board.roads)


@remembered
def supplied_roads(view: View, side: str) -> frozenset[str]:
    """Return the sources, and the hexes that an open road joins to one."""
    board = view.board
    cut = _cut(view, side)
    found = {hex for hex in supply_sources(view, side) if hex not in cut}
    frontier = list(found)
    while frontier:
        here = frontier.pop()
        for there in board.neighbours(here):
            if there not in found and there not in cut and _joined(view, here, there):
                found.add(there)
                frontier.append(there)
    return frozenset(found)


def reached_by_road(view: View, side: str, place: str) -> bool:
    """A unit may begin at any road beside it, or go two hexes across ground that trucks can cross (SR 13.1.3)."""
    board = view.board
    roads = supplied_roads(view, side)
    if not roads.isdisjoint(board.within(place, 1)):
        return True
    trucks = going_at(view, "motorized", chart_costs(view, "motorized"))
    first = (hex for hex in trucks.strides(place) if hex not in _cut(view, side))
    return any(not roads.isdisjoint(trucks.strides(hex)) for hex in first)


def has_supply_line(view: View, unit: Unit) -> bool:
    boxed = unit.at in holding_boxes(view, unit.side)
    return SUPPLY_LINE(view, unit, boxed or (unit.at in view.board.hexes and reached_by_road(view, unit.side, unit.at)))
