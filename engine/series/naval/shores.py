"""The land that an AMPH lies off."""

from engine.core.view import Unit, View
from engine.series.naval.hazards import approaches
from engine.series.naval.voyages import sea_box


def amphs(view: View, side: str) -> list[Unit]:
    return [unit for unit in view.forces(side) if unit.counter.kind == "amph"]


def troops_aboard(view: View, ship: Unit) -> list[Unit]:
    return [unit for unit in view.at(ship.id) if unit.counter.ground]


def is_beach(view: View, place: str) -> bool:
    """Return whether marines can land in a place: a hex with a beach (GSR 2.3), or an island (GSR 6.1.1)."""
    hex = view.board.hexes.get(place)
    return hex.beach if hex else view.board.kind(place) == "island"


def shores(view: View, ship: Unit) -> list[str]:
    """Return the land that a ship lies off: the hexes next to its sea hex, or the islands of its Inshore Box."""
    board = view.board
    if board.kind(ship.at) == "sea":
        return [id for id in board.neighbours(ship.at) if board.hexes[id].land]
    return [box.id for box in board.boxes_of("island") if sea_box(board, box.id) == ship.at]


def amphs_off(view: View, side: str, beach: str) -> list[Unit]:
    """Return the side's AMPHs in the sea hexes next to a hex."""
    offshore = (unit for hex in approaches(view.board, beach) for unit in view.at(hex))
    return [unit for unit in offshore if unit.side == side and unit.counter.kind == "amph"]
