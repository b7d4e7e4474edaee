"""Draw what runs along and across the hexsides: the grid, beaches, rivers, roads and the Strait."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from PIL import Image

from engine.components.board import ROADS, Board, Feature, Terrain
from render.cache import sprite
from render.canvas import lay, tracing
from render.colours import (
    GROUND,
    HIGHWAY,
    HIGHWAY_KERB,
    INK,
    KERB,
    MATTE,
    PAPER,
    RIVER,
    SAND,
    SHALLOWS,
    SHINGLE,
    TRACK,
    VIOLET,
    Colour,
    mix,
)
from render.grid import Frame, centre, hexagon, hexside, ring, winding
from render.pen import Pen, Point, between, rounded, straightened

# The casing and its width, then the surface and its width.
_ROADS: dict[Feature, tuple[Colour, float, Colour, float]] = {
    "secondary": (mix(MATTE, TRACK, 0.5), 0, TRACK, 0.04),
    "primary": (KERB, 0.1, PAPER, 0.052),
    "highway": (HIGHWAY_KERB, 0.14, HIGHWAY, 0.09),
}
_STREAM = mix(RIVER, SHALLOWS, 0.55)
# The sides that a hex has with later ones.
_LATER = (1, 2, 3)
_MIDDLES = {side: between(hexagon((0, 0))[side], hexagon((0, 0))[side + 1], 0.5) for side in _LATER}

Line = Sequence[Point]


def linework(image: Image.Image, board: Board, frame: Frame, hexes: Sequence[str], wet: bool) -> None:
    def trace(lines: Sequence[Line], paint: Callable[[Pen, Line], None], inks: tuple[Colour, Colour]) -> None:
        if lines:
            with tracing(image, frame.radius, frame.origin, chain(*lines), 0.3, inks) as pen:
                for line in lines:
                    paint(pen, line)

    sides: defaultdict[Feature, list[tuple[str, int]]] = defaultdict(list)
    for id in hexes:
        for side in _LATER:
            if (other := ring(id)[side]) in board.hexes:
                terrain = board.hexes[id].terrain if board.joined_by_land(id, other) else "sea"
                lay(image, _grid_line(side, terrain, frame.radius), frame.at(id, *_MIDDLES[side]), GROUND[terrain])
                for feature in board.between(id, other):
                    sides[feature].append((id, side))
    trace([line for id in hexes if board.hexes[id].beach for line in _beaches(board, id)], beach, (SAND, SHINGLE))
    trace([winding(*side) for side in sides["river"] if wet], river, (RIVER, _STREAM))
    trace([hexside(*side) for side in sides["strait"]], strait, _plain(VIOLET))
    stretches = [stretch for id in hexes if id in board.roads for stretch in _stretches(board, id)]
    for kind, (casing, _, surface, _) in _ROADS.items():
        if lines := [line for of, line in stretches if of == kind]:
            with tracing(image, frame.radius, frame.origin, chain(*lines), 0.2, (casing, surface)) as pen:
                road(pen, kind, lines, frame.radius)
    trace([(centre(id), centre(ring(id)[side])) for id, side in sides["bridge"] if wet], bridge, _plain(INK))
    trace([(centre(id), centre(ring(id)[side])) for id, side in sides["city_link"]], _city_link, _plain(INK))


def _plain(ink: Colour) -> tuple[Colour, Colour]:
    """Return the inks for a line that has no casing."""
    return mix(MATTE, ink, 0.5), ink


@sprite
def _grid_line(side: int, terrain: Terrain, radius: int) -> Image.Image:
    x, y = _MIDDLES[side]
    ends = hexagon((0, 0))[side : side + 2]
    (left, top), (right, bottom) = ends
    pen = Pen.sprite(round(abs(right - left) * radius) + 4, round(abs(bottom - top) * radius) + 4, radius)
    ink = mix(GROUND[terrain], INK, 0.17 if terrain == "sea" else 0.3)
    pen.line([(a - x, b - y) for a, b in ends], ink, max(0.014, 0.6 / radius))
    return pen.finish()


def _beaches(board: Board, hex: str) -> Iterator[Line]:
    for side, other in enumerate(ring(hex)):
        if other in board.hexes and not board.hexes[other].land:
            yield [between(point, centre(hex), 0.17) for point in winding(hex, side)]


def beach(pen: Pen, line: Line) -> None:
    line = straightened(rounded(line)[3:-3])
    pen.line(line, SAND, 0.13)
    pen.dashes(line, SHINGLE, 0.045, 0.005, 0.11)


def river(pen: Pen, line: Line) -> None:
    line = straightened(rounded(line))
    pen.line(line, RIVER, 0.1)
    pen.line(line, _STREAM, 0.04)


def strait(pen: Pen, line: Line) -> None:
    pen.dashes(line, VIOLET, 0.07, 0.18, 0.153)


def road(pen: Pen, kind: Feature, lines: Sequence[Line], radius: int) -> None:
    """Every casing goes down before any surface, so that junctions are open."""
    casing, outer, surface, inner = _ROADS[kind]
    bolder = max(1, (44 / radius) ** 0.6)
    for ink, width in ((casing, outer), (surface, inner)):
        for line in lines if width else ():
            pen.line(line, ink, width * bolder)


def bridge(pen: Pen, centres: Line) -> None:
    for bank in (-1, 1):
        rail = [(-0.2, 0.18 * bank), (-0.13, 0.1 * bank), (0.13, 0.1 * bank), (0.2, 0.18 * bank)]
        pen.line(_across(centres[0], centres[1], rail), INK, 0.04)


def _city_link(pen: Pen, centres: Line) -> None:
    pen.dashes([between(centres[0], centres[1], share) for share in (0.3, 0.7)], INK, 0.11, 0.01, 0.16)


def _across(a: Point, b: Point, shape: Sequence[Point]) -> list[Point]:
    """Lay a shape on the hexside between two centres, with its first axis running from one to the other."""
    x, y = between(a, b, 0.5)
    dx, dy = ((b[0] - a[0]) / 3**0.5, (b[1] - a[1]) / 3**0.5)
    return [(x + along * dx - aside * dy, y + along * dy + aside * dx) for along, aside in shape]


def _stretches(board: Board, hex: str) -> Iterator[tuple[Feature, list[Point]]]:
    """A road that only passes through bends gently; others meet at the centre."""
    middle = centre(hex)
    ends = [
        (kind, between(*hexside(hex, side), 0.5))
        for side, other in enumerate(ring(hex))
        if (kind := board.road_between(hex, other))
    ]
    if kind := board.road_between(hex, board.hexes[hex].off_map):
        ends.append((kind, between(*hexside(hex, exit_side(board, hex)), 0.5)))
    if len(ends) == 2 and not board.hexes[hex].size:
        (first, a), (second, b) = ends
        yield max(first, second, key=ROADS.index), straightened(rounded([a, middle, b], 3))
    else:
        yield from ((kind, [middle, end]) for kind, end in ends)


def exit_side(board: Board, hex: str) -> int:
    """Return the side by which one leaves the map from a hex on its edge."""
    return next((side for side in (0, 5, 2, 1, 4, 3) if ring(hex)[side] not in board.hexes), 0)
