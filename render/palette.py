"""Every picture shares one palette, which has the inks exactly and enough of their blends for smooth edges."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import repeat
from math import dist

from PIL import Image

from render import colours as c
from render.colours import GROUND, INK, PAPER, SEA, SHALLOWS, WHITE, Colour, mix

# The last index has no colour, so that a GIF can use it for pixels that have not changed.
CLEAR = 255

# For each of 256 values, another.
Table = Sequence[int]


def _exact() -> Iterator[Colour]:
    """Yield the colours that fill large areas or tell things apart."""
    yield from (INK, WHITE, PAPER, c.CARD, c.FAINT, c.NIGHT, c.MARGIN, c.GOLD, c.RED, c.FLAME, c.BLUE, c.VIOLET)
    yield from (c.GREEN, c.SHOAL, SHALLOWS, c.SHORE, c.RIVER, c.ISLET, c.SEA_CARD, c.STRAIT_CARD, c.SAND)
    yield from (*GROUND.values(), *c.UNIFORMS.values(), *c.SIDES.values())


def _blends() -> Iterator[tuple[Colour, float]]:
    """Yield each blend with how much it matters to come close to it."""

    def ramp(a: Colour, b: Colour, weight: float, steps: int = 6) -> Iterator[tuple[Colour, float]]:
        return ((mix(a, b, n / steps), weight) for n in range(1, steps))

    for ground in GROUND.values():
        dark, light = c.relief(ground)
        yield from ((each, 3) for each in (dark, light, mix(ground, dark, 0.5)))
        yield from ramp(ground, INK, 1.5)
        for ink, strength in (*c.SHADES.values(), c.DIMMED):
            yield mix(ground, ink, strength / 255), 3
            yield from ((mix(each, ink, strength / 255), 1.2) for each in (dark, light))
    for ink, strength in (c.SHADES["no supply"], c.DIMMED):
        yield from ((mix(each, ink, strength / 255), 2) for each in (c.SHOAL, SHALLOWS, c.SHORE, c.SAND, c.RIVER))
    for uniform in c.UNIFORMS.values():
        light_ground = sum(uniform) > 450
        yield from ramp(uniform, INK if light_ground else WHITE, 0.8, 4)
        yield mix(uniform, INK if light_ground else WHITE, 0.65), 1
    for ink in (c.RED, c.BLUE, c.GREEN, c.VIOLET, c.FLAME, c.GOLD, c.RIVER, *c.SIDES.values()):
        yield from ramp(ink, WHITE, 1)
        yield from ramp(ink, INK, 1, 4)
    for a, b in ((WHITE, INK), (PAPER, INK), (WHITE, c.NIGHT), (SHALLOWS, c.SHORE), (SEA, c.SHORE), (c.GOLD, c.RED)):
        yield from ramp(a, b, 1.5)
    yield from ((each, 2) for each in c.DETAILS)


@cache
def _colours() -> list[Colour]:
    """Choose the exact colours, and then always the blend that is worst served so far."""
    chosen = list(dict.fromkeys(_exact()))
    blends, weights = zip(*_blends(), strict=True)
    needs = [weight * min(map(dist, repeat(blend), chosen)) for blend, weight in zip(blends, weights, strict=True)]
    while len(chosen) < CLEAR:
        chosen.append(worst := blends[needs.index(max(needs))])
        served = map(float.__mul__, map(dist, repeat(worst), blends), weights)
        needs = [need if need < now else now for need, now in zip(needs, served, strict=True)]
    return chosen


@cache
def rgb() -> bytes:
    return bytes(channel for colour in _colours() for channel in colour)


@cache
def _reference() -> Image.Image:
    """Pillow remembers on this image which colour is nearest to each that it has met."""
    image = Image.new("P", (1, 1))
    image.putpalette(rgb())
    image.load()
    return image


def inked(image: Image.Image) -> Image.Image:
    """Convert an RGB image to the palette's nearest colours."""
    return image.quantize(palette=_reference(), dither=Image.Dither.NONE)


def table(colours: Sequence[Colour]) -> Table:
    """Return the index of the palette's nearest colour to each."""
    strip = Image.frombytes("RGB", (len(colours), 1), bytes(channel for colour in colours for channel in colour))
    return list(inked(strip).tobytes())


@lru_cache(maxsize=512)
def index(colour: Colour) -> int:
    return table([colour])[0]


def colour_of(index: int) -> Colour:
    return _colours()[index]


@lru_cache(maxsize=16)
def tint(ink: Colour, strength: int) -> Table:
    """Return what each colour becomes under a wash whose full strength is 255."""
    return [*table([mix(colour, ink, strength / 255) for colour in _colours()]), CLEAR]
