"""The ways to a defender's aims: the hexes beside them, the roads that lead there, and the Off Map Zones behind."""

from collections.abc import Container, Iterator
from heapq import heappop, heappush

from engine.components.board import Board, kept_with_board
from engine.core.orders import Order
from engine.core.view import View
from engine.iran.crossing import far_side
from engine.iran.display import road_heads
from engine.series.ground.advice.aims import FAR, Aims, strides
from engine.series.orders import Move
from engine.series.territory import enemy_held, ground_units, in_play, uncleared

# A hex of it takes twice as long as one of a better road.
SLOW_ROAD = "secondary"


def posts(view: View, aims: Aims, place: str) -> list[str]:
    """Return the open hexes that a place is attacked from: aims first, then those with cover."""
    board = view.board
    barred = enemy_held(view, aims.side) | uncleared(view, aims.side)
    beside = (hex for hex in board.neighbours(place) if board.joined_by_land(place, hex))
    found = (hex for hex in (*beside, *far_side(view, place)) if hex not in barred and in_play(view, hex))
    return sorted(found, key=lambda hex: (hex not in aims.ground, board.hexes[hex].terrain == "flat"))


def march(view: View, aims: Aims, place: str, blocked: Container[str] = ()) -> int:
    """Return the distance to the nearest aim, in hexes of good road.

    An Off Map Zone is left by its best road that is not `blocked`.
    """
    marches = _marches(view.board, aims.ground)
    if view.board.kind(place) != "off-map":
        return marches.get(place, FAR)
    heads = (head for head in road_heads(view, place) if in_play(view, head) and head not in blocked)
    return min((marches.get(head, FAR) + 1 for head in heads), default=FAR)


def shifts(view: View, aims: Aims) -> Iterator[Order]:
    """Reinforcements change to the Off Map Zone whose road comes out nearest the fighting (GSR 6.2.2.1)."""
    for zone in view.board.boxes_of("off-map"):
        if ids := tuple(unit.id for unit in ground_units(view, zone.id, aims.side)):
            best = min((zone.id, *zone.adjacent), key=lambda place: march(view, aims, place))
            if best != zone.id:
                yield Move(ids, best)


@kept_with_board(most=32)
def _marches(board: Board, goals: tuple[str, ...]) -> dict[str, int]:
    found: dict[str, int] = {}
    frontier = [(0, goal) for goal in sorted(goals)]
    while frontier:
        cost, here = heappop(frontier)
        if here not in found:
            found[here] = cost
            for there, stride in strides(board).get(here, ()):
                heappush(frontier, (cost + stride + (board.road_between(here, there) == SLOW_ROAD), there))
    return found
