"""Badges are the Advanced Game's small markers, which lie on a unit, an installation or another marker."""

from collections.abc import Iterable

from PIL import Image

from engine.advanced.damage.state import Damage
from engine.advanced.state import AREA_DETECTED, DETECTED, ISOLATED, STRIKE_MARKS, UNSUPPLIED
from engine.components.vocabulary import Mark
from engine.core.view import Unit, View
from engine.series.shown import BADGES, Badge
from render.cache import sprite
from render.colours import BLUE, FLAME, GOLD, INK, RED, VIOLET, WHITE
from render.pen import Pen, rounded, star

# The gravest first.
WORDS: dict[str, str] = {
    "ruined": "destroyed for good",
    "destroyed": "destroyed",
    "strike-2": "Strike 2",
    "strike-1": "Strike 1",
    ISOLATED: "isolated",
    UNSUPPLIED: "out of supply",
    **{str(mark): it.words for mark, it in sorted(BADGES.items(), key=lambda pair: pair[1].rank)},
    "targeted-2": "targeted -2",
    "targeted-1": "targeted",
    DETECTED: "detected",
    "point-detected": "point detected",
    AREA_DETECTED: "area detected",
    "suppressed": "suppressed",
    "revealed": "revealed",
}
_GRAVITY = {kind: n for n, kind in enumerate(WORDS)}
_BY_LEVEL = dict(enumerate((*STRIKE_MARKS, "destroyed"), 1))


def among(marks: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(WORDS.keys() & marks, key=_GRAVITY.__getitem__))


def on_target(view: View, id: str) -> tuple[str, ...]:
    """Return the badges that the state keeps by target. A unit carries the rest itself."""
    damage = view.get(Damage)
    struck = "ruined" if id in damage.ruined else _BY_LEVEL.get(damage.levels.get(id, 0), "")
    return among((struck, f"targeted-{damage.targeted.get(id, 0)}"))


def on_unit(view: View, unit: Unit) -> tuple[str, ...]:
    marks = {*unit.marks, *on_target(view, unit.id)}
    if unit.counter.ship and DETECTED in marks:
        marks = marks - {DETECTED, AREA_DETECTED} | {"point-detected"}
    return among(marks)


def worded(kinds: Iterable[str]) -> str:
    return ", ".join(WORDS[kind] for kind in kinds)


@sprite
def badge(kind: str, size: int) -> Image.Image:
    """Draw a badge, which differs from the others in shape as well as in colour."""
    pen = Pen.sprite(size, size, size)
    if kind in STRIKE_MARKS:
        first = kind == STRIKE_MARKS[0]
        pen.shape(star((0, 0), 0.49, 0.36, 9), FLAME if first else RED, INK, 0.035)
        pen.write((0, 0), kind[-1], 0.72, INK if first else WHITE, weight="Black")
    elif kind in ("destroyed", "ruined"):
        pen.disc((0, 0), 0.49, INK, WHITE, 0.05)
        for way in (-0.21, 0.21):
            pen.line([(-0.21, way), (0.21, -way)], GOLD if kind == "ruined" else WHITE, 0.14)
    elif kind in BADGES:
        _of_a_feature(pen, BADGES[Mark.stored(kind)])
    elif kind == UNSUPPLIED:
        pen.disc((0, 0), 0.49, WHITE, RED, 0.1)
        pen.write((0, 0), "S", 0.78, INK, weight="Black")
        pen.line([(-0.29, 0.29), (0.29, -0.29)], RED, 0.09)
    elif kind == "suppressed":
        pen.disc((0, 0), 0.49, VIOLET, WHITE, 0.05)
        pen.line([(-0.3, 0), (-0.15, -0.22), (0, 0.22), (0.15, -0.22), (0.3, 0)], WHITE, 0.1)
    elif kind == ISOLATED:
        pen.box((-0.47, -0.47, 0.47, 0.47), RED, WHITE, 0.06, corner=0.12)
        pen.box((-0.27, -0.27, 0.27, 0.27), None, WHITE, 0.09)
        pen.disc((0, 0), 0.09, WHITE)
    elif kind.startswith("targeted"):
        pen.shape(star((0, 0), 0.48, 0.48, 2), VIOLET, WHITE, 0.04)
        pen.write((0, 0.02), "T" if kind.endswith("1") else "T2", 0.58, WHITE, room=0.52, weight="Black")
    elif kind in ("point-detected", AREA_DETECTED):
        point = kind != AREA_DETECTED
        pen.disc((0, 0), 0.49, GOLD if point else WHITE, INK if point else BLUE, 0.07)
        pen.write((0, 0), "P" if point else "A", 0.76, INK if point else BLUE, weight="Black")
    else:
        pen.disc((0, 0), 0.49, GOLD if kind == DETECTED else WHITE, INK, 0.04)
        lids = (rounded([(-0.38, 0), (0, way), (0.38, 0)], 3) for way in (-0.34, 0.34))
        pen.shape([point for lid in lids for point in lid], WHITE, INK, 0.055)
        pen.disc((0, 0), 0.14, INK)
    return pen.finish()


def _of_a_feature(pen: Pen, it: Badge) -> None:
    if it.shape == "triangle":
        pen.shape([(-0.47, 0.44), (0, -0.48), (0.47, 0.44)], BLUE, WHITE, 0.05)
        pen.write((0, 0.14), it.letter, 0.56, WHITE, weight="Black")
    else:
        done = it.shape == "trench"
        pen.box((-0.47, -0.47, 0.47, 0.47), INK if done else WHITE, WHITE if done else INK, 0.05, corner=0.12)
        trench = [(-0.36, 0.15), (-0.15, 0.15), (-0.15, -0.17), (0.15, -0.17), (0.15, 0.15), (0.36, 0.15)]
        pen.line(trench if done else trench[:4], GOLD if done else INK, 0.11)
