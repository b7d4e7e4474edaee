"""Where a unit can retreat to over land (SR 9.8.1, 9.8.2)."""

from collections import deque

from engine.components.board import Board, kept_with_board
from engine.components.vocabulary import Constant
from engine.core.ruleset import Gather
from engine.core.view import Unit, View
from engine.series.ground.column import OPEN_GROUND, has_city, terrain_of
from engine.series.ground.costs import going, unbridged_water
from engine.series.ground.zones import enemy_zones
from engine.series.territory import enemy_held, friends_at, in_play, is_clearing, must_clear, withdrew_from

RETREAT_IN_THE_OPEN = Constant("retreat-in-the-open")

# A side's friendly map edge, as hexes.
FRIENDLY_EDGES: Gather[str, str] = Gather()

# It begins with the hex that was defended.
Path = tuple[str, ...]


def retreat_distance(view: View, place: str) -> int:
    in_the_open = terrain_of(view, place) in (*OPEN_GROUND, "marsh") and not has_city(view, place)
    return view.const(RETREAT_IN_THE_OPEN) if in_the_open else 1


def exposed(view: View, side: str, hex: str) -> bool:
    """Return whether an enemy zone of control there affects a retreat: friends in the hex cancel it (SR 9.8.5)."""
    return hex in enemy_zones(view, side) and not friends_at(view, hex, side)


def retreats(view: View, unit: Unit, via: str = "") -> dict[str, Path]:
    """Return each hex that the unit may end in, and a way there, which passes through `via` if that is given."""
    found: dict[str, Path] = {}
    for path in retreat_paths(view, unit):
        if not via or via in path[1:-1]:
            found.setdefault(path[-1], path)
    return found


def retreat_paths(view: View, unit: Unit) -> list[Path]:
    """Return every way that the unit may retreat.

    Of the retreats that can be completed, those stand whose every hex has the best priority that is open at that step.
    """
    paths = _complete_paths(view, unit)
    home = _steps_to(view.board, frozenset(FRIENDLY_EDGES(view, unit.side)) - {unit.at})

    def priority(path: Path, step: int) -> tuple[bool, bool]:
        homeward = home.get(path[step], 0) < home.get(path[step - 1], 0)
        return exposed(view, unit.side, path[step]), not homeward

    for step in range(1, retreat_distance(view, unit.at) + 1):
        best: dict[Path, tuple[bool, bool]] = {}
        for path in paths:
            best[path[:step]] = min(priority(path, step), best.get(path[:step], (True, True)))
        paths = [path for path in paths if priority(path, step) == best[path[:step]]]
    return paths


def hemmed_in_by_zones(view: View, unit: Unit) -> bool:
    """Return whether a unit has no retreat but one that would end in an enemy zone of control."""
    ends = [path[-1] for path in _full_length_paths(view, unit) if not _to_be_cleared(view, unit.side, path[-1])]
    return bool(ends) and all(exposed(view, unit.side, hex) for hex in ends)


def _complete_paths(view: View, unit: Unit) -> list[Path]:
    return [path for path in _full_length_paths(view, unit) if _may_end(view, unit.side, path[-1])]


def _full_length_paths(view: View, unit: Unit) -> list[Path]:
    paths: list[Path] = [(unit.at,)]
    for distance in range(1, retreat_distance(view, unit.at) + 1):
        longer = ((*path, hex) for path in paths for hex in _next_hexes(view, unit, path[-1]))
        paths = [path for path in longer if view.board.distance(unit.at, path[-1]) == distance]
    return paths


def _next_hexes(view: View, unit: Unit, start: str) -> list[str]:
    """Only light infantry gets over an unbridged river, or the Qeshm crossing (GSR 2.6.1)."""
    ends = (end for end in going(view, unit).strides(start) if _may_enter(view, unit, start, end))
    return [end for end in ends if unit.counter.light or not unbridged_water(view, start, end)]


def _to_be_cleared(view: View, side: str, hex: str) -> bool:
    """Friends who have come back to a marker that their side gave up stand there without one (SR 8.4.1.3)."""
    if not must_clear(view, side, hex) or is_clearing(view, side, hex):
        return False
    return not (withdrew_from(view, side, hex) and friends_at(view, hex, side))


def _may_enter(view: View, unit: Unit, start: str, end: str) -> bool:
    """An empty enemy city or installation can be bypassed off the road, but not an urban hex (SR 8.5.1.1)."""
    if end in enemy_held(view, unit.side) or not in_play(view, end):
        return False
    if _to_be_cleared(view, unit.side, end):
        return terrain_of(view, end) != "urban" and end in going(view, unit).off_road(start)
    return True


def _may_end(view: View, side: str, hex: str) -> bool:
    return not exposed(view, side, hex) and not _to_be_cleared(view, side, hex)


@kept_with_board(most=64)
def _steps_to(board: Board, edges: frozenset[str]) -> dict[str, int]:
    """Return each hex's distance over land from the nearest of the edges, if it has one."""
    steps = dict.fromkeys(edges, 0)
    queue = deque(edges)
    while queue:
        here = queue.popleft()
        for there in board.neighbours(here):
            if there not in steps and (board.joined_by_land(here, there) or "crossing" in board.between(here, there)):
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps
