"""Draw land and water. The coast is the hexes' own outline, weathered, so it follows any edit to the board."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, cos, pi, sin
from random import Random
from zlib import crc32

from PIL import Image, ImageDraw, ImageFilter

from engine.components.board import Board, Terrain, around
from render import palette
from render.cache import sprite
from render.canvas import blank, lay
from render.colours import GROUND, INK, ISLET, REEDS, SEA, SHALLOWS, SHOAL, SHORE, Colour, mix, relief
from render.grid import Frame, centre, ring, winding
from render.palette import Table
from render.pen import Pen, Point, between, rounded

_VARIANTS = 5


def draw_terrain(board: Board, frame: Frame) -> Image.Image:
    # The coast is blurred, so it is drawn with a border for the blur, in steps that keep tiles in register.
    border = 4 * ceil(frame.radius * 0.16)
    radius = frame.radius
    wider = Frame(radius, frame.left - border, frame.top - border, frame.width + 2 * border, frame.height + 2 * border)
    hexes = frame.hexes(board, -1.2)
    near = wider.hexes(board, -1.2)
    channels = [(id, side) for id in near for side in _channels(board, id)]
    if not channels and all(board.hexes[id].land for id in near):
        return _land(board, frame, hexes)
    image = blank(frame.width, frame.height, SEA)
    _add_texture(image, board, frame, [id for id in hexes if not board.hexes[id].land])
    solid, islets = _masks(board, wider, near, channels)
    shoreline, inland = _heights(radius)
    if solid.getbbox():
        soft = _blurred(solid, radius * 0.1, border)
        image.paste(palette.index(SHOAL), mask=_blurred(solid, radius * 0.22, border).point(_above(13)))
        image.paste(_in_inks(soft, _coast(radius, GROUND["rough"])), mask=soft.point(_above(10)))
        image.paste(_land(board, frame, hexes), mask=soft.point(_above(inland)))
    if islets:
        soft = _blurred(islets, radius * 0.1, border)
        image.paste(_in_inks(soft, _coast(radius, ISLET)), mask=soft.point(_above(shoreline - 400 // radius)))
    return image


def _heights(radius: int) -> tuple[int, int]:
    """Return the values of a blurred mask at which the shoreline is wholly dark, and at which it has given way."""
    inland = 128 + round(500 / radius)
    return inland - round(min(2.6, 0.7 + radius / 48) * 1000 / radius), inland


@lru_cache(maxsize=32)
def _coast(radius: int, land: Colour) -> Table:
    """A blurred mask, coloured by its height, gives the shallows and a shoreline with smooth edges."""
    shoreline, inland = _heights(radius)
    pixel = 1000 / radius

    def share(height: int, whole: int) -> float:
        return max(0, min(1, 1 + (height - whole) / pixel))

    return palette.table([mix(mix(SHALLOWS, SHORE, share(n, shoreline)), land, share(n, inland)) for n in range(256)])


def _in_inks(greys: Image.Image, table: Table) -> Image.Image:
    return greys.point(table).convert("P")


def _above(height: int) -> Table:
    return [0] * height + [255] * (256 - height)


def _blurred(mask: Image.Image, reach: float, border: int) -> Image.Image:
    """Blur a mask and cut off its border. A wide blur loses nothing by being done small."""
    shrink = 4 if reach > 6 else 2 if reach > 2 else 1
    small = mask.reduce(shrink).filter(ImageFilter.GaussianBlur(reach / shrink))
    inset = border // shrink
    size = mask.width - 2 * border, mask.height - 2 * border
    return small.resize(size, Image.Resampling.BILINEAR, (inset, inset, small.width - inset, small.height - inset))


def _land(board: Board, frame: Frame, hexes: Sequence[str]) -> Image.Image:
    image = blank(frame.width, frame.height, GROUND["flat"])
    draw = ImageDraw.Draw(image)
    raised = [id for id in hexes if board.hexes[id].terrain not in ("sea", "flat")]
    for id in raised:
        draw.polygon(_outline(frame, id), palette.index(GROUND[board.hexes[id].terrain]))
    _add_texture(image, board, frame, raised)
    return image


def _add_texture(image: Image.Image, board: Board, frame: Frame, hexes: Sequence[str]) -> None:
    for id in hexes:
        terrain = board.hexes[id].terrain
        lay(image, texture(terrain, frame.radius, crc32(id.encode()) % _VARIANTS), frame.at(id), GROUND[terrain])


def _outline(frame: Frame, hex: str) -> list[Point]:
    return [frame.pixel(point) for side in range(6) for point in winding(hex, side)[1:]]


def _channels(board: Board, hex: str) -> list[int]:
    """Return the all-sea sides that a hex shares with later ones."""
    return [side for side in (1, 2, 3) if "all_sea" in board.between(hex, ring(hex)[side])]


def _masks(
    board: Board, frame: Frame, hexes: Sequence[str], channels: Sequence[tuple[str, int]]
) -> tuple[Image.Image, Image.Image | None]:
    """Return masks of the playable land, with a channel along every all-sea hexside, and of any islets."""
    solid = Image.new("L", (frame.width, frame.height))
    islets = None
    draw = ImageDraw.Draw(solid)
    for id in hexes:
        hex = board.hexes[id]
        if hex.land:
            draw.polygon(_outline(frame, id), 255)
            for side, other in enumerate(ring(id)):
                # The land runs on past the map's edge, or there would be a coast there.
                if other not in board.hexes:
                    draw.line([frame.pixel(point) for point in winding(id, side)], 255, frame.radius)
        elif hex.landmass:
            islets = islets or Image.new("L", solid.size)
            ImageDraw.Draw(islets).polygon([frame.pixel(point) for point in _islet(board, id)], 255)
    width = round(frame.radius * 0.36)
    for id, side in channels:
        points = [frame.pixel(point) for point in winding(id, side)]
        draw.line(points, 0, width)
        for point in points:
            draw.circle(point, width / 2, 0)
    return solid, islets


def _islet(board: Board, hex: str) -> list[Point]:
    """Outline a blob that reaches out to the neighbours that share its island."""
    x, y = centre(hex)
    chance = Random(hex)
    points = []
    others = (board.hexes.get(other) for other in around(hex))
    joined = [bool(other and not other.land and other.landmass == board.hexes[hex].landmass) for other in others]
    for n in range(12):
        sides = joined[n // 2], joined[(n + 1) // 2 % 6]
        reach = 1.2 if all(sides) else chance.uniform(0.45, 0.6) if any(sides) else chance.uniform(0.26, 0.5)
        points.append((x + reach * sin(n * pi / 6), y - reach * cos(n * pi / 6)))
    return points


@sprite
def texture(terrain: Terrain, radius: int, variant: int) -> Image.Image:
    """Draw a terrain's pattern, clear of the top of the hex, where the number goes."""
    pen = Pen.sprite(2 * radius, 2 * radius, radius)
    chance = Random(f"{terrain}{variant}")
    base = GROUND[terrain]
    dark, light = relief(base)
    thin = max(0.024, 0.9 / radius)

    def scatter(*spots: Point) -> list[Point]:
        return [(x + chance.uniform(-0.08, 0.08), y + chance.uniform(-0.06, 0.06)) for x, y in spots]

    if terrain == "mountain":
        for x, y in scatter((0.3, 0.06), (-0.34, 0.16), (0.04, 0.6)):
            half, tall = chance.uniform(0.3, 0.4), chance.uniform(0.42, 0.54)
            peak = (x + chance.uniform(-0.05, 0.05), y - tall)
            foot = (x + 0.08, y + 0.04)
            ridge = x - 0.05, y - tall / 2
            pen.shape([(x - half, y), peak, ridge, foot], light)
            pen.shape([peak, (x + half, y), foot, ridge], dark)
            pen.line([(x - half, y), peak, (x + half, y)], mix(dark, INK, 0.2), thin)
    elif terrain == "highland":
        for x, y in scatter((-0.4, -0.06), (0.34, -0.1), (-0.2, 0.5), (0.36, 0.34)):
            hill = rounded([(x - 0.26, y), (x - 0.08, y - 0.24), (x + 0.08, y - 0.24), (x + 0.26, y)])
            pen.shape([*hill[len(hill) // 2 :], between(hill[0], hill[-1], 0.62)], mix(base, dark, 0.5))
            pen.line(hill, dark, thin)
    elif terrain == "rough":
        stones = (-0.55, -0.1), (0, -0.25), (0.52, -0.15), (-0.25, 0.2), (0.3, 0.2), (-0.3, 0.58), (0.2, 0.6)
        for x, y in scatter(*stones):
            for right, down, size in ((0, 0, 0.034), (0.1, 0.04, 0.022), (-0.07, 0.07, 0.02)):
                pen.disc((x + right, y + down), max(size, 0.6 / radius), mix(base, dark, 0.8))
    elif terrain == "marsh":
        for x, y in scatter((-0.42, -0.08), (0.36, -0.14), (0, 0.2), (-0.3, 0.52), (0.36, 0.46)):
            pen.line([(x - 0.16, y), (x + 0.16, y)], SHORE, thin)
            for lean in (-0.09, 0, 0.09):
                pen.line([(x + lean / 2, y), (x + lean, y - 0.15)], REEDS, thin)
    elif terrain == "urban":
        for x, y in scatter(*((x, y) for x in (-0.42, -0.14, 0.14, 0.42) for y in (-0.25, 0.1, 0.45))):
            pen.box((x - 0.09, y - 0.1, x + 0.09, y + 0.1), mix(base, INK, 0.3))
    elif terrain == "sea" and variant < 2:
        for x, y in scatter((-0.2, 0.05), (0.16, 0.3)):
            pen.line([(x + n / 40, y + 0.022 * sin(n * pi / 4)) for n in range(-8, 9)], light, thin)
    return pen.finish()
