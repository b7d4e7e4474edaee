"""Draw arrows for moves and attacks. Each manner has its own line as well as its own colour."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import cos, dist, pi, sin

from PIL import Image

from engine.components.board import Board, around
from render.cache import sprite
from render.colours import FLAME, GREEN, INK, VIOLET, WHITE, Colour, of_side
from render.grid import centre
from render.linework import exit_side
from render.notes import Arrow
from render.pen import Pen, Point, between, length, rounded, straightened, stretch

_FLIGHTS = ("paradrop", "airmobile", "airlift", "rebase")
_VOYAGES = ("sealift", "sail", "assault", "embark", "disembark")
# How far an arrow runs out towards a box, which has no place on the map.
_STUB = 2.3


@dataclass(frozen=True, slots=True)
class Stroke:
    """`dash` and `gap` are in line widths; a solid line has no gap. Without an ink, it takes its side's."""

    ink: Colour | None = None
    width: float = 1
    dash: float = 0
    gap: float = 0


_STROKES = {
    "attack": Stroke(FLAME, 1.5),
    "assault": Stroke(None, 1.5, 1.6, 1.4),
    "advance": Stroke(GREEN),
    "retreat": Stroke(INK, 0.8, 1.2, 2),
    "displace": Stroke(INK, 0.8, 0.05, 1.8),
    "paradrop": Stroke(VIOLET, 1.15, 0.05, 1.6),
    "airmobile": Stroke(VIOLET, 1, 1.4, 1.9),
    "airlift": Stroke(VIOLET, 1, 4, 2),
    "rebase": Stroke(VIOLET, 0.6, 2, 2.4),
    "sealift": Stroke(None, 1, 4, 2),
    "sail": Stroke(None, 1, 4, 2),
    "embark": Stroke(None, 1, 1.4, 1.9),
    "disembark": Stroke(None, 1, 1.4, 1.9),
}


@dataclass(frozen=True, slots=True)
class Route:
    """A route is an arrow as it lies on the map. `box` is the one that it leaves or enters, named at `box_at`."""

    arrow: Arrow
    line: list[Point]
    box: str = ""
    box_at: Point = (0, 0)


def routes(board: Board, arrows: Sequence[Arrow], occupied: Collection[str]) -> list[Route]:
    """Lay out the arrows that touch the map."""
    return [_route(board, arrow, occupied) for arrow in arrows if not board.hexes.keys().isdisjoint(arrow.path)]


def _route(board: Board, arrow: Arrow, occupied: Collection[str]) -> Route:
    hexes = [place for place in arrow.path if place in board.hexes]
    if arrow.manner in _FLIGHTS and len(hexes) > 2:
        hexes = [hexes[0], hexes[-1]]
    points = [centre(hex) for hex in hexes]
    first, last = arrow.path[0], arrow.path[-1]
    box = ""
    box_at = points[0]
    if first in board.boxes:
        box = first
        box_at = _towards(board, hexes[0], first, arrow.manner, occupied)
        points.insert(0, box_at)
    if last in board.boxes:
        box = last
        box_at = _towards(board, hexes[-1], last, arrow.manner, occupied)
        points.append(box_at)
    if len(points) == 2 and not box and arrow.manner in _FLIGHTS + _VOYAGES:
        a, b = points
        x, y = between(a, b, 0.5)
        bow = min(0.2, 1.6 / max(dist(a, b), 1))
        points = [a, (x + (b[1] - a[1]) * bow, y - (b[0] - a[0]) * bow), b]
    short = 0.6 if last in occupied else 0.3
    # Straight up or down a column, the head would land on a hex number. Attacks keep to the other side from moves.
    if abs(points[-1][0] - points[-2][0]) < 0.5:
        aside = (0.72 if last in occupied else 0.52) * (-1 if arrow.manner == "attack" else 1)
        short = 0.06
        points[-1:] = [(x + aside, y) for x, y in (between(points[-2], points[-1], 0.2), points[-1])]
    line = straightened(rounded(points, 3))
    return Route(arrow, stretch(line, 0, length(line) - short), box, box_at)


def _towards(board: Board, hex: str, box: str, manner: str, occupied: Collection[str]) -> Point:
    """Find a point a little way from a hex, roughly towards a box, by a way that is clear of counters."""
    here = centre(hex)
    afloat = manner in (*_VOYAGES, "attack")
    if board.hexes[hex].off_map == box:
        aim = centre(around(hex)[exit_side(board, hex)])
    else:
        gates = (centre(id) for id in board.gates.get(box, ()) if id != hex)
        aim = min(gates, key=lambda gate: dist(here, gate), default=(here[0], here[1] + 9))
    ids = board.within(hex, 2)[1:]
    near = [(centre(id), (9 if id in occupied else 0) + (4 if afloat and board.hexes[id].land else 0)) for id in ids]

    def cost(end: Point) -> float:
        crossed = (weight for at, weight in near for share in (0.55, 1) if dist(at, between(here, end, share)) < 0.95)
        return sum(crossed) + dist(end, between(here, aim, _STUB / dist(here, aim)))

    # Never straight up or down, where the hex's number and name are.
    ways = (pi * n / 6 for n in range(12) if n % 6)
    return min(((here[0] + _STUB * sin(way), here[1] + _STUB * cos(way)) for way in ways), key=cost)


def shaft(pen: Pen, route: Route, width: float) -> None:
    stroke, ink = _style(route.arrow)
    width *= stroke.width
    line = stretch(route.line, 0, max(0.01, length(route.line) - 2 * width))
    pen.line(line, _casing(ink), width * 1.45)
    if stroke.gap:
        pen.dashes(line, ink, width, stroke.dash * width, stroke.gap * width)
    else:
        pen.line(line, ink, width)


def head(pen: Pen, route: Route, width: float) -> None:
    stroke, ink = _style(route.arrow)
    size = width * (2.1 + 0.7 * stroke.width)
    total = length(route.line)
    tip, base = route.line[-1], stretch(route.line, max(0, total - size), total)[0]
    across = (tip[1] - base[1]) * 0.6, (base[0] - tip[0]) * 0.6
    barbs = [(base[0] + across[0] * way, base[1] + across[1] * way) for way in (1, -1)]
    pen.shape([tip, barbs[0], between(base, tip, 0.14), barbs[1]], ink, _casing(ink), width * 0.2)


def inks(arrow: Arrow) -> tuple[Colour, Colour]:
    """Return the colours of an arrow's casing and of its line."""
    _, ink = _style(arrow)
    return _casing(ink), ink


def _casing(ink: Colour) -> Colour:
    return INK if ink == FLAME else WHITE


def _style(arrow: Arrow) -> tuple[Stroke, Colour]:
    stroke = _STROKES.get(arrow.manner, Stroke())
    return stroke, stroke.ink or of_side(arrow.side)


@sprite
def sample(manner: str, side: str) -> Image.Image:
    """Draw a short arrow for the key under a map."""
    pen = Pen.sprite(112, 40, 1)
    route = Route(Arrow((), manner, side), [(-46, 0), (52, 0)])
    shaft(pen, route, 9)
    head(pen, route, 9)
    return pen.finish()
