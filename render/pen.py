"""Pillow draws jagged shapes, so a pen draws large and shrinks the result."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import cos, dist, pi, sin

from PIL import Image, ImageDraw

from render.cache import DRAFTS, cached_in
from render.colours import Colour
from render.lettering import Weight, line_of

Point = tuple[float, float]


class Pen:
    """Lengths are in units of `unit` pixels. `origin` is the pixel where the point (0, 0) falls.

    On a grey image, `greys` says which stands for each ink.
    """

    def __init__(
        self, large: Image.Image, unit: float, origin: Point, zoom: int, greys: Mapping[Colour, int] | None = None
    ) -> None:
        self._large = large
        self._zoom = zoom
        self._greys = greys or {}
        self._draw = ImageDraw.Draw(large)
        self._unit = unit * zoom
        self._origin = int(origin[0] * zoom), int(origin[1] * zoom)

    @classmethod
    def sprite(cls, width: int, height: int, unit: float) -> "Pen":
        """Make a pen on a clear ground, with (0, 0) in the middle."""
        # Inks are opaque, so the alpha is as good as multiplied in already, which is most of the work of shrinking.
        return cls(Image.new("RGBa", (width * 3, height * 3)), unit, (width / 2, height / 2), 3)

    def finish(self) -> Image.Image:
        return self._large.reduce(self._zoom).convert("RGBA")

    def _at(self, x: float, y: float) -> tuple[int, int]:
        # Rounded before the origin is added, so that a shape is the same on every tile that it crosses.
        return round(x * self._unit) + self._origin[0], round(y * self._unit) + self._origin[1]

    def _pixels(self, length: float) -> int:
        return max(1, round(length * self._unit))

    def line(self, points: Sequence[Point], ink: Colour, width: float) -> None:
        pixels = self._pixels(width)
        fill = self._greys.get(ink, ink)
        spots = [self._at(x, y) for x, y in points]
        self._draw.line(spots, fill, pixels)
        if pixels > 4:
            nib = _nib(pixels)
            for x, y in spots:
                self._draw.bitmap((x - pixels // 2, y - pixels // 2), nib, fill)

    def dashes(self, points: Sequence[Point], ink: Colour, width: float, dash: float, gap: float) -> None:
        marks = list(accumulate(map(dist, points, points[1:]), initial=0.0))
        start = 0.0
        while start < marks[-1]:
            first, last = bisect_right(marks, start) - 1, bisect_right(marks, start + dash)
            self.line(stretch(points[first : last + 1], start - marks[first], start + dash - marks[first]), ink, width)
            start += dash + gap

    def shape(self, points: Sequence[Point], fill: Colour | None, rim: Colour | None = None, width: float = 0) -> None:
        if fill:
            self._draw.polygon([self._at(*point) for point in points], self._greys.get(fill, fill))
        if rim:
            self.line([*points, points[0]], rim, width)

    def disc(self, at: Point, radius: float, fill: Colour | None, rim: Colour | None = None, width: float = 0) -> None:
        x, y = at
        self.box((x - radius, y - radius, x + radius, y + radius), fill, rim, width, corner=radius)

    def box(
        self,
        bounds: tuple[float, float, float, float],
        fill: Colour | None,
        rim: Colour | None = None,
        width: float = 0,
        corner: float = 0,
    ) -> None:
        corners = self._at(*bounds[:2]), self._at(*bounds[2:])
        self._draw.rounded_rectangle(corners, round(corner * self._unit), fill, rim, self._pixels(width))

    def write(self, at: Point, words: str, size: float, ink: Colour, room: float = 99, weight: Weight = "Bold") -> None:
        """Centre words on a point. Any that are too long are condensed, which reads better than smaller type."""
        mask = _written(words, self._pixels(size), weight, self._pixels(room))
        x, y = self._at(*at)
        self._draw.bitmap((x - mask.width // 2, y - mask.height // 2), mask, ink)


@lru_cache(maxsize=128)
def _nib(pixels: int) -> Image.Image:
    """Draw the disc that rounds a line's ends and joints."""
    nib = Image.new("1", (pixels, pixels))
    ImageDraw.Draw(nib).ellipse((0, 0, pixels - 1, pixels - 1), 1)
    return nib


@cached_in(DRAFTS)
def _written(words: str, pixels: int, weight: Weight, room: int) -> Image.Image:
    mask = line_of(words, pixels, weight, 1, round(pixels * 1.3))
    return mask.resize((room, mask.height), Image.Resampling.BILINEAR) if mask.width > room else mask


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def length(points: Sequence[Point]) -> float:
    return sum(map(dist, points, points[1:]))


def stretch(points: Sequence[Point], start: float, end: float) -> list[Point]:
    """Return the part of a line between two distances along it."""
    part: list[Point] = []
    gone = 0.0
    for a, b in pairwise(points):
        step = dist(a, b)
        if step and gone + step >= start and gone <= end:
            if not part:
                part.append(between(a, b, max(0, start - gone) / step))
            part.append(between(a, b, min(1, (end - gone) / step)))
        gone += step
        if gone > end:
            break
    return part or [points[-1], points[-1]]


def rounded(points: Sequence[Point], passes: int = 2) -> list[Point]:
    """Cut a line's corners, and leave its ends where they were."""
    line = list(points)
    for _ in range(passes):
        line = [line[0], *(between(a, b, share) for a, b in pairwise(line) for share in (0.25, 0.75)), line[-1]]
    return line


def straightened(points: Sequence[Point], slack: float = 0.004) -> list[Point]:
    """Drop the points that are within `slack` of a straight line from the last one kept to the next."""
    line = [points[0]]
    for (x, y), after in pairwise(points[1:]):
        a, b = line[-1]
        turn = (x - a) * (after[1] - b) - (y - b) * (after[0] - a)
        onward = dist((a, b), after)
        if abs(turn) > slack * onward or dist((a, b), (x, y)) > onward:
            line.append((x, y))
    return [*line, points[-1]]


def star(at: Point, outer: float, inner: float, rays: int = 5) -> list[Point]:
    turns = ((outer if n % 2 == 0 else inner, pi * n / rays) for n in range(2 * rays))
    return [(at[0] + reach * sin(angle), at[1] - reach * cos(angle)) for reach, angle in turns]
