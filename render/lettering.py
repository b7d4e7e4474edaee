"""Set text as sprites."""

from functools import cache, lru_cache
from importlib import resources
from itertools import repeat
from math import ceil
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from render.cache import PIECES, cached_in, sprite
from render.colours import INK, Colour

Weight = Literal["Semibold", "Bold", "Black", "SemiboldIt"]


@lru_cache(maxsize=32)
def _font(size: int, weight: Weight) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so text is set the same on every host.
    return ImageFont.truetype(_file(weight), max(size, 1), layout_engine=ImageFont.Layout.BASIC)


@cache
def _file(weight: Weight) -> str:
    return str(resources.files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf")


@lru_cache(maxsize=4096)
def _advance(letter: str, size: int, weight: Weight) -> float:
    return _font(size, weight).getlength(letter)


def measure(words: str, size: int, weight: Weight = "Bold") -> float:
    """Return the words' width in pixels."""
    return sum(map(_advance, words, repeat(size), repeat(weight)))


@cached_in(PIECES)
def _glyph(letter: str, size: int, weight: Weight, rim: int) -> Image.Image:
    """Draw a letter's mask with a quarter of its size to spare on each side, and its baseline `size` down."""
    spare = size // 4 + rim
    mask = Image.new("L", (ceil(_advance(letter, size, weight)) + 2 * spare, ceil(size * 1.3) + 2 * rim))
    ImageDraw.Draw(mask).text((spare, size + rim), letter, 255, _font(size, weight), "ls", stroke_width=rim)
    return mask


def line_of(words: str, size: int, weight: Weight, margin: int, height: int, rim: int = 0) -> Image.Image:
    """Piece a mask together from letters that are each set only once. `rim` thickens them."""
    mask = Image.new("L", (ceil(measure(words, size, weight)) + 2 * margin + 1, height))
    draw = ImageDraw.Draw(mask)
    x = float(margin - size // 4 - rim)
    top = round(height / 2 + size * 0.33) - size - rim
    for letter in words:
        draw.bitmap((round(x), top), _glyph(letter, size, weight, rim), 255)
        x += _advance(letter, size, weight)
    return mask


@sprite
def text(words: str, size: int, ink: Colour = INK, weight: Weight = "Bold", halo: Colour | None = None) -> Image.Image:
    """Set one line, with its capitals centred on the sprite's height."""
    rim = max(2, round(size / 9)) if halo else 0
    height = ceil(size * 1.16) + 2 * rim
    mask = line_of(words, size, weight, rim, height)
    image = Image.new("RGBA", mask.size, halo or ink)
    if halo:
        image.paste(ink, mask=mask)
    image.putalpha(line_of(words, size, weight, rim, height, rim) if halo else mask)
    return image


def shortened(words: str, size: int, width: int, weight: Weight = "Bold") -> str:
    """Put words on one line, and cut it to a width in pixels."""
    words = " ".join(words[:400].split())
    if (whole := measure(words, size, weight)) <= width:
        return words
    words = words[: ceil(1.2 * len(words) * width / whole)]
    while words and measure(f"{words}…", size, weight) > width:
        words = words[:-1]
    return f"{words.rstrip()}…"
