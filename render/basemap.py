"""Draw the printed map in tiles, each when it is first needed."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from engine.components.board import Board
from render import palette
from render.cache import tiles
from render.canvas import blank, lay, wash
from render.colours import DIMMED, GROUND, MARGIN
from render.grid import Frame, centre, hexagon
from render.icons import icon
from render.linework import linework
from render.terrain import draw_terrain

_TILE = 384


@dataclass(frozen=True, slots=True)
class Sheet:
    """A sheet holds all that decides how the printed map looks. `dimmed` are the hexes that are out of play."""

    board: Board
    wet: bool
    dimmed: frozenset[str] = frozenset()


def basemap(sheet: Sheet, frame: Frame) -> Image.Image:
    image = blank(frame.width, frame.height, MARGIN)
    for across in range(frame.left // _TILE, (frame.left + frame.width - 1) // _TILE + 1):
        for down in range(frame.top // _TILE, (frame.top + frame.height - 1) // _TILE + 1):
            tile = _tile(sheet.board, sheet.wet, frame.radius, across, down)
            image.paste(tile, (across * _TILE - frame.left, down * _TILE - frame.top))
    # Not on the tiles, so that scenarios can share them.
    if dimmed := [id for id in frame.hexes(sheet.board) if id in sheet.dimmed]:
        wash(image, *DIMMED, hex_mask(frame, dimmed))
    return image


def hex_mask(frame: Frame, hexes: Sequence[str]) -> Image.Image:
    mask = Image.new("L", (frame.width, frame.height))
    draw = ImageDraw.Draw(mask)
    for id in hexes:
        draw.polygon([frame.pixel(corner) for corner in hexagon(centre(id))], 255)
    return mask


@tiles
def _tile(board: Board, wet: bool, radius: int, across: int, down: int) -> Image.Image:
    frame = Frame(radius, across * _TILE, down * _TILE, _TILE, _TILE)
    if not (hexes := frame.hexes(board, -1.3)):
        return blank(_TILE, _TILE, MARGIN)
    image = draw_terrain(board, frame)
    linework(image, board, frame, hexes, wet)
    for hex in (board.hexes[id] for id in hexes):
        if hex.size:
            town = icon(hex.size, round(radius * (0.8 if hex.size == "city" else 0.52)) + 2)
            lay(image, town, frame.at(hex.id), GROUND[hex.terrain])
    if any(len(board.neighbours(id)) < 6 for id in hexes):
        beyond = hex_mask(frame, hexes).point([255] + [0] * 255)
        image.paste(palette.index(MARGIN), mask=beyond)
    return image
