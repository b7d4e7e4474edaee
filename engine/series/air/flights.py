"""How far a helicopter has to fly (SR 6.5, 8.5.4.3, GSR 6.2.3), and the runways that flights begin at."""

from heapq import heappop, heappush
from typing import NamedTuple

from engine.components.board import Board, around, kept_with_board
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.ruleset import Value
from engine.core.view import Unit, View, remembered, unchanging
from engine.series.territory import Visit, controller, enemy_held, enemy_occupied, held_by, holding_boxes, working


class Leg(NamedTuple):
    start: str
    end: str


# Of a flight to or from a box. It must depend on nothing that changes in play.
FLIGHT_LENGTH: Value[Leg, int | None] = Value()
# The hexes of an airmobile move, to that place or ship: what the helicopters have, and what markers leave of that.
TRANSPORT_RANGE: Value[Visit, int] = Value()
AIRMOBILE_RANGE: Value[Visit, int] = Value()

AIRMOBILE_HEXES = Constant("airmobile-range")
REBASING_RANGES = Constant("rebasing-ranges")


@remembered
def runways(view: View, side: str) -> list[str]:
    """Return a side's airfields, airbases and Holding Boxes. One that it has captured is its own (SR 8.4.2)."""
    return [*held_by(view, view.board.runways, side), *holding_boxes(view, side)]


def is_airbase(view: View, side: str, place: str) -> bool:
    """Return whether a place is a friendly airbase. Every Holding Box has one (GSR 6.2.1)."""
    if hex := view.board.hexes.get(place):
        return hex.air == "airbase" and controller(view, place) == side
    return place in holding_boxes(view, side)


def pickup_runways(view: View, side: str, place: str) -> dict[str, int]:
    """Return the friendly runways that helicopters can come from, each with the length of its flight to a place."""
    usable = (at for at in runways(view, side) if working(view, at, "air") and at not in enemy_held(view, side))
    return {runway: length for runway in usable if (length := flight_length(view, runway, place)) is not None}


@remembered
def pickup_length(view: View, side: str, place: str) -> int | None:
    """Return the shortest flight to a place from a friendly runway, or None if there is none (SR 8.5.4.3)."""
    return min(pickup_runways(view, side, place).values(), default=None)


def rebasing_range(view: View, unit: Unit) -> int:
    return view.const(REBASING_RANGES) * unit.face.range


def flight_length(view: View, start: str, end: str) -> int | None:
    """Return a flight's length in hexes, or None if there is no way.

    An arrow between two boxes is the whole flight, and costs nothing.
    """
    board = view.board
    if start in board.hexes and end in board.hexes:
        return board.distance(start, end)
    if start in board.hexes or end in board.hexes:
        length = _through_gate(board, *((end, start) if start in board.hexes else (start, end)))
    else:
        length = 0 if start in board.boxes and end in (start, *board.boxes[start].arrows) else None
    return FLIGHT_LENGTH(view, Leg(start, end), length)


@unchanging
def within_flight(view: View, start: str, most: int) -> tuple[str, ...]:
    """Return the land hexes and boxes that are at most so many hexes' flight away."""
    lengths = ((place, flight_length(view, start, place)) for place in (*view.board.land, *view.board.boxes))
    return tuple(place for place, length in lengths if length is not None and length <= most)


@kept_with_board(most=16384)
def _through_gate(board: Board, box: str, hex: str) -> int | None:
    return min((cost + board.distance(gate, hex) for gate, cost in board.gates.get(box, {}).items()), default=None)


def require_flight_deck(view: View, ship: Unit) -> None:
    if ship.counter.kind == "transport":
        raise Illegal(f"{ship.name} has no flight deck", "SS4 4.10")
    if view.board.kind(ship.at) not in ("inshore", "sea", "land"):
        where = "an Inshore Box, a sea hex or a port on the map"
        raise Illegal(f"{ship.name} is too far out for helicopters: it must be in {where}", "SR 6.5.5")


def require_reach(view: View, unit: Unit, to: str, most: int, rule: str) -> None:
    """Refuse a flight that is too long. Either end may be a ship."""
    for end in (unit.at, to):
        if end in view.units:
            require_flight_deck(view, view.units[end])
    start = view.place_of(unit)
    length = flight_length(view, start, view.units[to].at if to in view.units else to)
    if length is None:
        raise Illegal(f"Helicopters have no route from {view.name(start)} to {view.name(to)}", "GSR 6.2.3")
    if length > most:
        raise Illegal(f"{view.name(to)} is {length} hexes' flight for {unit.name}, which can fly {most}", rule)


def must_overfly(view: View, side: str, start: str, end: str, most: int) -> bool:
    """Return whether every way there within range passes over an enemy unit, be it a ship or a helicopter."""
    return must_cross(view, enemy_occupied(view, side), start, end, most)


def ringed_in(board: Board, hexes: frozenset[str], place: str, other_end: str) -> bool:
    """Return whether these hexes shut a place off from both the other end of a flight and the edge of the map."""
    if place not in board.hexes:
        return False
    seen = {place, *hexes}
    frontier = [place]
    while frontier:
        hex = frontier.pop()
        if len(board.neighbours(hex)) < len(around(hex)) or hex == other_end != place:
            return False
        onward = [other for other in board.neighbours(hex) if other not in seen]
        seen.update(onward)
        frontier += onward
    return True


def must_cross(view: View, hexes: frozenset[str], start: str, end: str, most: int) -> bool:
    """Return whether every way there within range passes over one of these hexes, its two ends apart."""
    board = view.board
    if end not in board.hexes:
        start, end = end, start
    gates = {start: 0} if start in board.hexes else board.gates.get(start)
    if not gates or end not in board.hexes:
        return False

    def rest(hex: str) -> int:
        return board.distance(start, hex) if start in board.hexes else _through_gate(board, start, hex) or 0

    # From the end, by the most promising hex first: the least that the whole flight can be, and then what is left.
    closed = set(hexes - {start, end})
    frontier = [(rest(end), rest(end), end)]
    while frontier and frontier[0][0] <= most:
        whole, left, hex = heappop(frontier)
        if hex in gates and whole - left + gates[hex] <= most:
            return False
        if hex not in closed:
            closed.add(hex)
            for other in board.neighbours(hex):
                if other not in closed:
                    heappush(frontier, (whole - left + 1 + (onward := rest(other)), onward, other))
    # A flight that is out of range in any case is not forced over anything.
    length = flight_length(view, start, end)
    return length is not None and length <= most
