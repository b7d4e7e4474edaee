"""Draw a unit at three sizes: the whole counter, a token for the overview, and a chip that only names it."""

from dataclasses import replace

from PIL import Image

from engine.advanced.air.forces import Plane
from engine.core.view import Unit
from engine.insurgency.state import is_cadre
from engine.series.state import BY_AIR, BY_ASSAULT, DAMAGED, FLOWN, FLOWN_TWICE, FOUGHT, MOVED, RETREATED
from render import cadres
from render.cache import Sprite, sprite
from render.canvas import stamp
from render.colours import GOLD, INK, RED, WESTERN, WHITE, Colour, mix, uniform
from render.lettering import measure, shortened, text
from render.pen import Pen, Point
from render.symbols import SIZE_MARKS, symbol

SIZE = 104
CHIP = 38

MARKS = {
    MOVED: "M",
    FOUGHT: "F",
    RETREATED: "R",
    FLOWN: "1",
    FLOWN_TWICE: "2",
    BY_AIR: "A",
    BY_ASSAULT: "S",
    DAMAGED: "D",
}

_SERVICES = {"USA": "US", "IRIGF": "Army", "IRIN": "Navy"}


def counter(unit: Unit) -> Sprite:
    if is_cadre(unit.counter):
        return cadres.tile(unit, SIZE)
    return _counter(replace(unit, at=""))


def token(unit: Unit, size: int) -> Sprite:
    if is_cadre(unit.counter):
        return cadres.tile(unit, size)
    return _token(replace(unit, at="", marks=()), size)


def chip(unit: Unit) -> Sprite:
    if is_cadre(unit.counter):
        return cadres.tab(unit, CHIP)
    return _chip(replace(unit, at="", marks=()))


def underneath(unit: Unit, size: int) -> Sprite:
    """Draw the edge that shows from under the top of a stack."""
    return _underneath(unit.side, _inks(unit)[0], size)


def aircraft(name: str, plane: Plane) -> Sprite:
    """Draw an air unit, or several that are alike."""
    printed = plane.counter
    ratings = plane.ratings
    figures = f"{ratings.air_combat}-{ratings.support}-{ratings.strike}  {printed.range[0].upper()}"
    if plane.pilot:
        figures += f" {plane.pilot:+}".replace("-", "\N{MINUS SIGN}")
    return _aircraft(name, figures, plane.side, plane.reduced, *uniform(printed.service, printed.nation, plane.side))


@sprite
def _aircraft(name: str, figures: str, side: str, reduced: bool, ground: Colour, ink: Colour) -> Image.Image:
    width = min(880, round(max(measure(words, 32) for words in (name, figures))) + 24)
    image = _plate(width + -width % 16, side, reduced, ground, ink).image().copy()
    stamp(image, text(shortened(name, 32, width), 32, ink), (image.width / 2, 21))
    stamp(image, text(figures, 32, (RED if ink == WHITE else WHITE) if reduced else ink), (image.width / 2, 56))
    return image


@sprite
def _plate(width: int, side: str, reduced: bool, ground: Colour, ink: Colour) -> Image.Image:
    pen = Pen.sprite(width, 78, 1)
    _blank(pen, side, ground, (width / 2 - 1, 38), 2)
    if reduced:
        pen.box((7 - width / 2, 2, width / 2 - 7, 32), WHITE if ink == WHITE else INK, corner=4)
    return pen.finish()


def _inks(unit: Unit) -> tuple[Colour, Colour]:
    return uniform(unit.counter.branch, unit.counter.nation, unit.side)


def _values(unit: Unit) -> str:
    face = unit.face
    if unit.counter.guns:
        return f"({face.support})-{face.defense}-{face.movement}"
    if unit.counter.ground:
        return f"{face.attack}-{face.defense}-{face.movement}"
    return f"{face.support}-{face.range}" if face.range else str(face.support)


def _blank(pen: Pen, side: str, ground: Colour, half: Point, rim: float) -> None:
    """Allied counters have round corners, and the others' are cut off. As a side of its own, China's are square."""
    x, y = half
    cut = min(half) * 0.26
    if side in WESTERN:
        pen.box((-x, -y, x, y), ground, INK, rim, corner=cut)
        return
    if side == "prc":
        for inset, fill in ((0, INK), (rim * 0.6, GOLD), (rim * 2.2, ground)):
            pen.box((inset - x, inset - y, x - inset, y - inset), fill)
        return
    for inset, fill in ((0, INK), (rim * 0.6, mix(ground, WHITE, 0.6)), (rim * 1.3, ground)):
        a, b = x - inset, y - inset
        right = [(a - cut, -b), (a, cut - b), (a, b - cut), (a - cut, b)]
        pen.shape([*right, *((-across, down) for across, down in reversed(right))], fill)


@sprite
def _underneath(side: str, ground: Colour, size: int) -> Image.Image:
    pen = Pen.sprite(size, size, size)
    _blank(pen, side, mix(ground, INK, 0.15), (0.49, 0.49), max(0.02, 1.2 / size))
    return pen.finish()


@sprite
def _counter(unit: Unit) -> Image.Image:
    pen = Pen.sprite(SIZE, SIZE, SIZE)
    printed = unit.counter
    ground, ink = _inks(unit)
    _blank(pen, unit.side, ground, (0.49, 0.49), 0.02)
    pen.write((0, -0.335), unit.id, 0.26, ink, room=0.84)
    symbol(pen, printed, (0, 0.025) if printed.ground else (0.05, 0), 0.19, ink, 0.023)
    if printed.kind == "hq":
        pen.write((0, 0.02), f"r{unit.face.range}", 0.24, ink, room=0.3)
    if printed.size in SIZE_MARKS:
        pen.write((0, -0.155), SIZE_MARKS[printed.size], 0.135, ink, weight="Black")
    if printed.ground:
        pen.disc((0.33, 0.02), 0.115, ink)
        pen.write((0.33, 0.02), str(unit.face.efficiency), 0.235, ground, room=0.2)
    if unit.reduced:
        pen.box((-0.43, 0.215, 0.43, 0.44), WHITE if ink == WHITE else INK, corner=0.03)
    pen.write((0, 0.33), _values(unit), 0.28, (RED if ink == WHITE else WHITE) if unit.reduced else ink, room=0.8)
    if marks := "".join(letter for mark, letter in MARKS.items() if mark in unit.marks):
        marks = marks.replace("12", "2")
        pen.box((-0.48, -0.1, -0.22, 0.15), RED if DAMAGED in unit.marks else GOLD, INK, 0.012, corner=0.05)
        pen.write((-0.35, 0.025), marks, 0.21, WHITE if DAMAGED in unit.marks else INK, room=0.22)
    else:
        service = _SERVICES.get(printed.branch) or printed.branch or printed.nation
        pen.write((-0.335, 0.025) if printed.ground else (-0.32, 0.15), service, 0.135, ink, room=0.225)
    return pen.finish()


@sprite
def _token(unit: Unit, size: int) -> Image.Image:
    pen = Pen.sprite(size, size, size)
    ground, ink = _inks(unit)
    _blank(pen, unit.side, ground, (0.49, 0.49), max(0.025, 1.2 / size))
    # The symbol says what an HQ, a depot or an MSU is, so the rest of its id will do.
    label = (unit.id.partition("-")[2] if unit.counter.size in ("hq", "supply") else "") or unit.id
    named = size >= 52
    if named:
        pen.write((0, 0.27), label, 0.34, ink, room=0.86)
    if unit.reduced and named:
        pen.box((-0.43, 0.12, 0.43, 0.42), WHITE if ink == WHITE else INK)
        pen.write((0, 0.27), label, 0.34, RED if ink == WHITE else WHITE, room=0.82)
    elif unit.reduced:
        pen.box((-0.36, 0.28, 0.36, 0.42), ink)
    symbol(pen, unit.counter, (0, -0.19 if named else -0.02), 0.27 if named else 0.31, ink, max(0.035, 1.5 / size))
    if unit.counter.kind == "hq":
        pen.write((0, -0.19 if named else -0.02), "HQ", 0.32, ink, room=0.46)
    return pen.finish()


@sprite
def _chip(unit: Unit) -> Image.Image:
    width = round(measure(unit.id, 28)) + 18
    pen = Pen.sprite(width, CHIP, 1)
    ground, ink = _inks(unit)
    _blank(pen, unit.side, ground, (width / 2 - 1, CHIP / 2 - 1), 1.6)
    if unit.reduced:
        pen.box((6 - width / 2, -13, width / 2 - 6, 13), WHITE if ink == WHITE else INK)
        ink = RED if ink == WHITE else WHITE
    pen.write((0, 0), unit.id, 28, ink, room=width)
    return pen.finish()
