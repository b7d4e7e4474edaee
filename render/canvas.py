"""Pictures are put together in the palette, at a byte a pixel, so that nothing is left to do but compress them.

A palette cannot blend. So a sprite's soft edge is blended beforehand with the ground that it is going to lie on.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

from PIL import Image

from render import palette
from render.cache import PIECES, Sprite, cached_in
from render.colours import MATTE, Colour, mix
from render.palette import Table
from render.pen import Pen, Point

# Fainter than this, an edge is left out: on a ground other than the one expected, it would be a fringe.
_FAINTEST = 40
_SHOWING = [0] * _FAINTEST + [255] * (256 - _FAINTEST)
# The greys that stand for a traced line's two inks.
_OUTER = 128
_INNER = 255


@dataclass(frozen=True, slots=True)
class Picture:
    """`name` is a file name, and `alt` says in words what is where."""

    name: str
    data: bytes = field(repr=False)
    alt: str


class Cutout(NamedTuple):
    """A cutout is a sprite in the palette. It holds Pillow's inner images, which paste without checks."""

    pixels: Any
    mask: Any
    width: int
    height: int


def blank(width: int, height: int, ground: Colour) -> Image.Image:
    return Image.new("P", (width, height), palette.index(ground))


def coloured(image: Image.Image) -> Image.Image:
    """Attach the palette to an image, for saving or converting."""
    image.putpalette(palette.rgb())
    return image


@cached_in(PIECES)
def cutout(sprite: Sprite, ground: Colour) -> Cutout:
    image = sprite.image()
    alpha = image.getchannel("A")
    flat = Image.new("RGB", image.size, ground)
    flat.paste(image, None, alpha)
    return Cutout(palette.inked(flat).im, alpha.im.point(_SHOWING, None), *image.size)


def put(image: Image.Image, sprite: Sprite, left: float, top: float) -> None:
    """Paste a sprite on a plain part of a panel, or on an RGBA image."""
    x, y = round(left), round(top)
    if image.mode == "RGBA":
        image.alpha_composite(sprite.image(), (x, y))
        return
    under = image.im.getpixel((min(max(x, 0), image.width - 1), min(max(y + sprite.height // 2, 0), image.height - 1)))
    pixels, mask, across, down = cutout(sprite, palette.colour_of(under))
    image.im.paste(pixels, (x, y, x + across, y + down), mask)


def stamp(image: Image.Image, sprite: Sprite, at: Point) -> None:
    """Paste a sprite as `put` does, but centred on a pixel."""
    put(image, sprite, round(at[0]) - sprite.width // 2, round(at[1]) - sprite.height // 2)


def lay(image: Image.Image, sprite: Sprite, at: Point, ground: Colour = MATTE) -> None:
    """Paste a sprite centred on a pixel of the map, where the ground is uneven."""
    scatter(image, ((cutout(sprite, ground), round(at[0]), round(at[1])),))


def scatter(image: Image.Image, cutouts: Iterable[tuple[Cutout, int, int]]) -> None:
    """Paste each cutout centred on its pixel."""
    paste = image.im.paste
    for (pixels, mask, width, height), x, y in cutouts:
        left, top = x - width // 2, y - height // 2
        paste(pixels, (left, top, left + width, top + height), mask)


def wash(image: Image.Image, ink: Colour, strength: int, mask: Image.Image) -> None:
    """Tint the part of an image that is under a hard-edged mask."""
    image.paste(image.point(palette.tint(ink, strength)), mask=mask)


@contextmanager
def tracing(
    image: Image.Image, unit: float, origin: Point, near: Iterable[Point], reach: float, inks: tuple[Colour, Colour]
) -> Iterator[Pen]:
    """Lend a pen for smooth lines of an inner ink cased in an outer one, within `reach` of the points in `near`.

    It draws twice as large in two greys. Shrunk, the greys between them stand for the inks' blends.
    """
    xs, ys = zip(*near, strict=True)
    x, y = origin
    left, top = max(0, int((min(xs) - reach) * unit + x) - 2), max(0, int((min(ys) - reach) * unit + y) - 2)
    right = max(left + 1, min(image.width, int((max(xs) + reach) * unit + x) + 3))
    bottom = max(top + 1, min(image.height, int((max(ys) + reach) * unit + y) + 3))
    large = Image.new("L", (2 * (right - left), 2 * (bottom - top)))
    yield Pen(large, unit, (x - left, y - top), 2, dict(zip(inks, (_OUTER, _INNER), strict=True)))
    greys = large.reduce(2).im
    image.im.paste(greys.point(_tones(*inks), None), (left, top, right, bottom), greys.point(_SHOWING, None))


@lru_cache(maxsize=64)
def _tones(outer: Colour, inner: Colour) -> Table:
    casing = [mix(MATTE, outer, grey / _OUTER) for grey in range(_OUTER)]
    return palette.table([*casing, *(mix(outer, inner, n / (_INNER - _OUTER)) for n in range(256 - _OUTER))])


def png(image: Image.Image) -> bytes:
    file = BytesIO()
    # It is a tenth smaller than at level 1 and takes a tenth longer.
    coloured(image).save(file, "PNG", compress_level=3)
    return file.getvalue()
