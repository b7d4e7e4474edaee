"""Draw cadres, dark while they lie face down and bright on their Active side."""

from dataclasses import replace

from PIL import Image

from engine.components.vocabulary import NumberedMark
from engine.core.view import Unit, View
from engine.insurgency.state import DAC, is_cadre, shown, strength
from render.cache import Sprite, sprite
from render.colours import GOLD, INK, RED, WHITE, Colour
from render.lettering import measure
from render.pen import Pen

# For drawing only: the strength of a face-down cadre, as its owner knows it.
_KNOWN = NumberedMark("known")


def as_seen(view: View, unit: Unit) -> Unit:
    known = is_cadre(unit.counter) and unit.counter.branch == DAC and not shown(unit) and strength(view, unit)
    return replace(unit, marks=(*unit.marks, _KNOWN[known])) if known else unit


def _figure(unit: Unit) -> str:
    if unit.counter.branch != DAC:
        return "P"
    known = _KNOWN.among(unit.marks) or "?"
    return str(shown(unit) or known)


def in_words(unit: Unit) -> str:
    if not is_cadre(unit.counter):
        return ""
    face = "Active" if shown(unit) else "face down"
    return f"{face}, strength {_figure(unit)}" if _figure(unit).isdigit() else face


def _inks(active: bool) -> tuple[Colour, Colour]:
    return (GOLD, INK) if active else (INK, WHITE)


def tile(unit: Unit, size: int) -> Sprite:
    return _tile(unit.id, _figure(unit), bool(shown(unit)), size)


def tab(unit: Unit, height: int) -> Sprite:
    return _tab(f"{unit.id} ({_figure(unit)})" if unit.counter.branch == DAC else unit.id, bool(shown(unit)), height)


@sprite
def _tile(id: str, figure: str, active: bool, size: int) -> Image.Image:
    pen = Pen.sprite(size, size, size)
    ground, ink = _inks(active)
    named = size >= 52
    pen.box((-0.49, -0.49, 0.49, 0.49), ground, RED, 0.09)
    pen.write((0, -0.12 if named else 0), figure, 0.6 if named else 0.9, ink, weight="Black")
    if named:
        pen.write((0, 0.26), id, 0.28, ink, room=0.78)
    return pen.finish()


@sprite
def _tab(words: str, active: bool, height: int) -> Image.Image:
    width = round(measure(words, 28)) + 18
    ground, ink = _inks(active)
    pen = Pen.sprite(width, height, 1)
    pen.box((1 - width / 2, 1 - height / 2, width / 2 - 1, height / 2 - 1), ground, RED, 3)
    pen.write((0, 0), words, 28, ink, room=width)
    return pen.finish()
