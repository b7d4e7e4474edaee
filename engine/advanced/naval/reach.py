"""Which ships are within each other's reach (SR 17.3, 17.5)."""

from engine.advanced.air.umbrella import straight_line
from engine.components.vocabulary import Constant
from engine.core.view import View

SURFACE_RANGE = Constant("surface-range")


def clear_shot(view: View, start: str, end: str) -> bool:
    """Return whether two hexes are in range of each other, by a straight line that crosses no land hexside."""
    board = view.board
    if not {start, end} <= board.hexes.keys() or board.distance(start, end) > view.const(SURFACE_RANGE):
        return False

    def over_land(here: str, there: str) -> bool:
        return there in board.neighbours(here) and board.joined_by_land(here, there)

    reached = [start]
    for hexes in (*straight_line(board, start, end), [end]):
        reached = [there for there in hexes if not all(over_land(here, there) for here in reached)]
    return bool(reached)
