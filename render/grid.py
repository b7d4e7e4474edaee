"""Work out where hexes lie. Lengths on the map are in hex radii, from a centre to a corner."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2s
from itertools import groupby
from math import cos, pi, sin, sqrt
from sys import intern

from engine.components.board import Board, around, kept_with_board
from render.pen import Point, between

HEIGHT = sqrt(3)

# Side n, which faces `around(hex)[n]`, runs from corner n to corner n + 1.
_CORNERS = tuple((cos(pi / 3 * (n - 2)), sin(pi / 3 * (n - 2))) for n in range(6))


@lru_cache(maxsize=8192)
def centre(hex: str) -> Point:
    column, row = int(hex[:2]), int(hex[2:])
    return 1.5 * column, HEIGHT * (row + (0 if column % 2 else 0.5))


@lru_cache(maxsize=2048)
def ring(hex: str) -> tuple[str, ...]:
    return tuple(map(intern, around(hex)))


def hexagon(at: Point, radius: float = 1) -> list[Point]:
    return [(at[0] + x * radius, at[1] + y * radius) for x, y in _CORNERS]


def hexside(hex: str, side: int) -> tuple[Point, Point]:
    corners = hexagon(centre(hex))
    return corners[side], corners[(side + 1) % 6]


@lru_cache(maxsize=4096)
def winding(hex: str, side: int) -> tuple[Point, ...]:
    """Bend a hexside as nature would. Both of its hexes get the same line."""
    other = ring(hex)[side]
    if other < hex and "00" not in (other[:2], other[2:]):
        return winding(other, (side + 3) % 6)[::-1]
    a, b = hexside(hex, side)
    chance = blake2s(f"{hex}{other}".encode()).digest()
    bends = ((between(a, b, n / 4), 0.26 * chance[n] / 255 - 0.13) for n in (1, 2, 3))
    return (a, *((x + (b[1] - a[1]) * off, y - (b[0] - a[0]) * off) for (x, y), off in bends), b)


def bounds(hexes: Iterable[str]) -> tuple[float, float, float, float]:
    """Return the left, top, right and bottom of the hexes' centres."""
    xs, ys = zip(*map(centre, hexes), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


@dataclass(frozen=True, slots=True)
class Frame:
    """A frame is a window on the map, in pixels, at a scale of `radius` pixels to a hex radius."""

    radius: int
    left: int
    top: int
    width: int
    height: int

    @property
    def origin(self) -> Point:
        return -self.left, -self.top

    def pixel(self, point: Point) -> Point:
        return round(point[0] * self.radius) - self.left, round(point[1] * self.radius) - self.top

    def at(self, hex: str, right: float = 0, down: float = 0) -> tuple[int, int]:
        x, y = centre(hex)
        return round((x + right) * self.radius) - self.left, round((y + down) * self.radius) - self.top

    def holds(self, hex: str, clearance: float = 0.8) -> bool:
        """Tell whether a hex's centre is that far inside. At the default, its number and counter are whole."""
        x, y = self.at(hex)
        edge = clearance * self.radius
        return edge <= x <= self.width - edge and edge <= y <= self.height - edge

    def hexes(self, board: Board, clearance: float = -1) -> list[str]:
        """Return the hexes that the frame holds, in order. At the default, those are all that show at all."""
        edge = clearance * self.radius
        found = []
        top, bottom = self.top + edge, self.top + self.height - edge
        for x, ys, ids in columns(board, self.radius):
            if edge <= x - self.left <= self.width - edge:
                found += ids[bisect_left(ys, top) : bisect_right(ys, bottom)]
        return found


@kept_with_board(most=32)
def columns(board: Board, radius: int) -> list[tuple[int, list[int], list[str]]]:
    """Return each column from west to east as its x in pixels, its hexes' y, and their numbers."""
    grouped = (list(ids) for _, ids in groupby(board.hexes, key=lambda id: id[:2]))
    return [(round(centre(ids[0])[0] * radius), [round(centre(id)[1] * radius) for id in ids], ids) for ids in grouped]
