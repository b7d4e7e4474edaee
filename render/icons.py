"""Draw the signs printed on the map, and the tags that carry its words."""

from typing import Literal

from PIL import Image

from engine.components.board import Hex
from render.cache import sprite
from render.canvas import stamp
from render.colours import BLUE, CITY, GOLD, INK, PAPER, ROOFS, WHITE, Colour
from render.lettering import text
from render.pen import Pen, Point, rounded, star

Icon = Literal["town", "city", "port", "airfield", "airbase", "petroleum", "nuclear", "gate"]

_WING = [(0, -0.74), (0.12, -0.55), (0.12, -0.2), (0.7, 0.14), (0.7, 0.3), (0.12, 0.14), (0.1, 0.44), (0.3, 0.66)]
_PLANE = [*_WING, (0, 0.6), *((-x, y) for x, y in reversed(_WING))]
_BLOCKS = [(-0.86, -0.3, -0.34, 0.2), (-0.24, -0.78, 0.3, -0.1), (0.4, -0.42, 0.88, 0.14), (-0.24, 0, 0.3, 0.62)]
_SUBURBS = [(-0.82, 0.3, -0.34, 0.74), (0.4, 0.24, 0.8, 0.72), (-0.72, -0.8, -0.34, -0.4), (0.4, -0.86, 0.72, -0.52)]


def facilities(hex: Hex) -> list[Icon]:
    found: list[Icon | Literal[""]] = ["port" if hex.port else "", hex.air, hex.installation]
    return [kind for kind in found if kind]


@sprite
def icon(kind: Icon, size: int) -> Image.Image:
    pen = Pen.sprite(size + 2, size + 2, size / 2)
    if kind in ("town", "city"):
        if kind == "city":
            pen.box((-1, -1, 1, 1), CITY, INK, 0.06, corner=0.3)
        for block in _BLOCKS + _SUBURBS if kind == "city" else _BLOCKS:
            pen.box(block, ROOFS, PAPER if kind == "town" else None, 0.06)
    elif kind == "port":
        pen.disc((0, 0), 1, BLUE, WHITE, 0.1)
        pen.disc((0, -0.52), 0.18, None, WHITE, 0.1)
        for line in ([(0, -0.36), (0, 0.6)], [(-0.3, -0.18), (0.3, -0.18)]):
            pen.line(line, WHITE, 0.15)
        pen.line(rounded([(-0.56, 0.14), (-0.4, 0.62), (0.4, 0.62), (0.56, 0.14)]), WHITE, 0.15)
    elif kind in ("airfield", "airbase"):
        ground, ink = (WHITE, INK) if kind == "airfield" else (INK, WHITE)
        pen.box((-1, -1, 1, 1), ground, ink, 0.1, corner=1 if kind == "airfield" else 0.25)
        pen.shape(_PLANE, ink)
    elif kind == "petroleum":
        pen.disc((0, 0), 1, INK, WHITE, 0.1)
        pen.disc((0, 0.2), 0.42, GOLD)
        pen.shape([(0, -0.7), (0.37, 0), (-0.37, 0)], GOLD)
    elif kind == "nuclear":
        pen.disc((0, 0), 1, GOLD, INK, 0.1)
        rim = star((0, 0), 0.78, 0.78, 6)
        for n in (1, 5, 9):
            pen.shape([(0, 0), *rim[n : n + 3]], INK)
    else:
        pen.disc((0, 0), 1, WHITE, BLUE, 0.14)
        pen.write((0, 0), "H", 1.5, BLUE, weight="Black")
    return pen.finish()


@sprite
def crossing(along: Point, size: int) -> Image.Image:
    """Draw a double arrow that lies along a unit vector."""
    half = [(-0.95, 0), (-0.3, 0.52), (-0.3, 0.18), (0.3, 0.18), (0.3, 0.52), (0.95, 0)]
    outline = [*half, *((x, -y) for x, y in reversed(half))]
    dx, dy = along
    pen = Pen.sprite(size + 2, size + 2, size / 2)
    pen.shape([(x * dx - y * dy, x * dy + y * dx) for x, y in outline], INK, WHITE, 0.08)
    return pen.finish()


@sprite
def tag(words: str, size: int, ground: Colour, ink: Colour, rim: Colour | None = None) -> Image.Image:
    """Draw words on a plate."""
    label = text(words, size, ink)
    width, height = max(label.width + round(size * 0.36), round(size * 1.1)), round(size * 1.1)
    plate = _plate(width, height, ground, rim).image().copy()
    stamp(plate, label, (plate.width // 2, plate.height // 2))
    return plate


@sprite
def _plate(width: int, height: int, ground: Colour, rim: Colour | None) -> Image.Image:
    pen = Pen.sprite(width + 2, height + 2, 1)
    pen.box((-width / 2, -height / 2, width / 2, height / 2), ground, rim, max(1, height / 16), corner=height * 0.28)
    return pen.finish()
