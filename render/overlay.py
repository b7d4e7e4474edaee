"""Lay the position on the map: rings, arrows, stacks and markers, and then the words."""

from collections.abc import Sequence

from PIL import Image

from engine.components.board import Board, kept_with_board
from render import counters
from render.arrows import head, inks, shaft
from render.badges import among, badge
from render.basemap import basemap, hex_mask
from render.cache import sprite
from render.canvas import lay, tracing, wash
from render.colours import FLAME, GOLD, GREEN, INK, NIGHT, RED, SHADES, VIOLET, WHITE, Colour, mix, of_side
from render.framing import CLOSE
from render.grid import HEIGHT, Frame, centre, hexagon
from render.icons import crossing, facilities, icon, tag
from render.labels import Labels
from render.markers import contested_flag, flag, marker
from render.pen import Pen, star
from render.scene import Scene

# Where things sit when a stack has the middle of their hex, in radii from the centre.
_MARKERS = ((-0.72, 0.44), (0.72, 0.44), (0.76, 0), (-0.76, 0))
_FACILITIES = ((-0.75, -0.16), (0.77, -0.16), (0.72, 0.44))


def draw_map(scene: Scene, frame: Frame) -> Image.Image:
    image = basemap(scene.sheet, frame)
    hexes = frame.hexes(scene.board)
    labels = Labels(image, scene, frame)
    _ground_marks(image, scene, frame, hexes)
    shown = set(hexes)
    for hex in sorted(shown & _signed(scene.board)):
        _signs(image, scene, frame, hex, labels)
    # A flight that only passes over is left out.
    routes = [route for route in scene.routes if not shown.isdisjoint(route.arrow.path)]
    width = (2.6 + frame.radius * 0.125) / frame.radius
    for route in routes:
        with tracing(image, frame.radius, frame.origin, route.line, 1.2 * width, inks(route.arrow)) as pen:
            shaft(pen, route, width)
    for hex in scene.occupied:
        if hex in shown:
            _pieces(image, scene, frame, hex)
            labels.avoid(frame.at(hex), _piece_size(frame.radius), _piece_size(frame.radius))
    for route in routes:
        with tracing(image, frame.radius, frame.origin, route.line[-1:], 4 * width, inks(route.arrow)) as pen:
            head(pen, route, width)
    for hex in sorted(shown & {*scene.held, *scene.entered, *scene.occupied}):
        _badges(scene, frame, hex, labels)
    labels.write(routes)
    return image


@kept_with_board(most=1)
def _signed(board: Board) -> frozenset[str]:
    """Return the hexes that have a facility or a crossing."""
    crossings = (hex for (hex, _), features in board.hexsides.items() if "crossing" in features)
    return frozenset((*(id for id, hex in board.hexes.items() if facilities(hex)), *crossings))


def _badges(scene: Scene, frame: Frame, hex: str, labels: Labels) -> None:
    """Show beside a hex's number who holds it and, where there is room, how many units it has."""
    aside, down = (0.16 + 38 / frame.radius, -0.72) if frame.radius > 50 else (0.56, 0.4)
    size = round(10 + frame.radius * 0.29)
    if hex in scene.entered:
        sign = contested_flag(scene.held.get(hex, ""), scene.entered[hex], size)
        overhang = (sign.width - size) / 2 / frame.radius
        labels.pin(sign, frame.at(hex, -aside - overhang, down))
    elif hex in scene.held:
        labels.pin(flag(scene.held[hex], size), frame.at(hex, -aside, down))
    if frame.radius >= 40 and hex in scene.occupied and (depth := len(scene.stack(hex))) > 1:
        count = tag(str(depth), min(28, round(13 + frame.radius * 0.2)), NIGHT, WHITE, WHITE)
        labels.pin(count, frame.at(hex, aside, down))


def _signs(image: Image.Image, scene: Scene, frame: Frame, id: str, labels: Labels) -> None:
    """Draw a hex's crossing arrow and its facilities, which step aside for its town or its counters."""
    board = scene.board
    radius = frame.radius
    hex = board.hexes[id]
    if id in scene.sheet.dimmed:
        return
    struck = {it.thing for it in scene.markers.get(id, ())}
    kinds = [kind for kind in facilities(hex) if kind not in struck]
    covered = id in scene.occupied
    if len(kinds) == 1 and not covered and not hex.size:
        lay(image, icon(kinds[0], round(6 + radius * 0.54)), frame.at(id))
        labels.avoid(frame.at(id), radius // 2, radius // 2)
    else:
        for kind, (x, y) in zip(kinds, _FACILITIES, strict=False):
            lay(image, icon(kind, round(6 + radius * 0.37)), frame.at(id, x if covered else x * 0.86, y))
    for other in board.neighbours(id) if hex.coastal else ():
        if other < id and "crossing" in board.between(id, other):
            x, y = centre(id)
            to_x, to_y = centre(other)
            dx, dy = (to_x - x) / HEIGHT, (to_y - y) / HEIGHT
            # To one side of the hexside's middle, where a hex number may be.
            spot = frame.at(id, dx * HEIGHT / 2 - dy * 0.46, dy * HEIGHT / 2 + dx * 0.46 - 0.12)
            lay(image, crossing((dx, dy), round(6 + radius * 0.66)), spot)
            labels.avoid(spot, radius // 5, radius // 3)


def _piece_size(radius: int) -> int:
    return counters.SIZE if radius == CLOSE else round(8 + radius * 0.96)


def _ground_marks(image: Image.Image, scene: Scene, frame: Frame, hexes: Sequence[str]) -> None:
    notes = scene.notes
    radius = frame.radius
    for shade in SHADES.values() if notes.lit or notes.supply else ():
        if shaded := [hex for hex in hexes if scene.shade(hex) == shade]:
            wash(image, *shade, hex_mask(frame, shaded))
    for hex in sorted(notes.lit.intersection(hexes)):
        lay(image, _ring(radius, mix(GREEN, WHITE, 0.25), 0.95), frame.at(hex))
    battles = {mark.place for mark in notes.marks if mark.kind == "battle"}
    for mark in notes.marks:
        if mark.place in hexes and (mark.kind == "battle" or mark.place not in battles):
            lay(image, sign(mark.kind, mark.side, radius), frame.at(mark.place))


@sprite
def _ring(radius: int, ink: Colour, reach: float) -> Image.Image:
    pen = Pen.sprite(2 * radius + 8, 2 * radius + 8, radius)
    width = max(0.075, 3 / radius)
    pen.shape(hexagon((0, 0), reach), None, mix(ink, INK, 0.6), width + 2 / radius)
    pen.shape(hexagon((0, 0), reach), None, ink, width)
    return pen.finish()


@sprite
def sign(kind: str, side: str, radius: int) -> Image.Image:
    """Draw what shows around a hex's counters where something happened."""
    if kind in ("capture", "change"):
        return _ring(radius, of_side(side) if side else WHITE, 0.8).image()
    if kind in ("source", "cut-off"):
        return _ring(radius, GREEN if kind == "source" else RED, 0.92).image()
    unit = max(radius, 32)
    pen = Pen.sprite(round(2.3 * unit), round(2.3 * unit), unit)
    if kind == "battle":
        pen.shape(star((0, 0), 1.06, 0.68, 12), RED, WHITE, 0.025)
        pen.shape(star((0, 0), 0.86, 0.56, 12), GOLD)
    elif kind == "nuclear":
        pen.shape(star((0, 0), 1.12, 0.74, 18), INK, WHITE, 0.025)
        pen.disc((0, 0), 0.76, WHITE, GOLD, 0.14)
    elif kind == "raid":
        for colour, width in ((WHITE, 0.14), (VIOLET, 0.08)):
            pen.shape(star((0, 0), 0.98, 0.98, 2), None, colour, width)
    else:
        ink = RED if kind == "target" else FLAME
        for colour, width in ((WHITE, 0.14), (ink, 0.08)):
            pen.disc((0, 0), 0.8 + width / 2, None, colour, width)
            for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
                pen.line([(x * 0.4, y * 0.4), (x * 0.72, y * 0.72)], colour, width)
    return pen.finish()


def _pieces(image: Image.Image, scene: Scene, frame: Frame, hex: str) -> None:
    stack = scene.stack(hex)
    others = scene.markers.get(hex, [])
    size = _piece_size(frame.radius)
    x, y = map(float, frame.at(hex))
    if not stack:
        lay(image, marker(others[0], round(size * 0.92)), (x, y))
        others = others[1:]
    else:
        under = stack[1:3]
        step = max(3, round(size * 0.055))
        x, y = x - step * len(under) / 2, y - step * len(under) / 2
        for depth, unit in reversed(list(enumerate(under, 1))):
            lay(image, counters.underneath(unit, size), (x + step * depth, y + step * depth))
        top = counters.counter(stack[0]) if frame.radius == CLOSE else counters.token(stack[0], size)
        lay(image, top, (x, y))
    small = round(12 + frame.radius * 0.36)
    # The gravest of the stack's badges. The panel under the map says whose each is.
    worn = among(kind for unit in stack for kind in scene.badges(unit))[: 4 if frame.radius > 50 else 2]
    sprites = [
        *(marker(other, small + 8 if other.badges else small) for other in others),
        *(badge(it, small - 4) for it in worn),
    ]
    for each, spot in zip(sprites, _MARKERS, strict=False):
        lay(image, each, frame.at(hex, *spot))
