"""Which ships are within each other's reach (SR 17.3, 17.5)."""

from engine.advanced.air.umbrella import straight_line
from engine.components.vocabulary import Constant
from engine.core.view import View

SURFACE_RANGE = Constant("surface-range")


def clear_shot(view: View, start: str, end: str) -> bool:
    """Return whether two sea hexes are in range of each other, by a straight line that keeps to the sea."""
    board = view.board
    if not board.kind(start) == board.kind(end) == "sea" or board.distance(start, end) > view.const(SURFACE_RANGE):
        return False
    return all(any(board.kind(hex) == "sea" for hex in hexes) for hexes in straight_line(board, start, end))
