"""Draw each side's tracks as a table."""

from collections.abc import Sequence
from itertools import zip_longest

from PIL import Image, ImageDraw

from engine.advanced.state import AWACS, BALLISTIC_MISSILES, CRUISE_MISSILES, SOF_MARKERS, SUPPLY_POINTS
from engine.core.state import Tracks
from engine.core.view import View
from engine.iran.state import DETECTION_ATTEMPTS, STRIKE_POINTS
from engine.series.air.points import has_air_units
from engine.series.state import (
    AIR_POINTS_LEFT,
    EXTRA_AIR_POINTS,
    LOST_AIR_POINTS,
    VICTORY_POINTS,
    Conditions,
    side_name,
)
from render.canvas import blank, put, stamp
from render.colours import CARD, INK, NIGHT, PAPER, WHITE, mix, of_side
from render.lettering import measure, shortened, text
from render.markers import flag
from render.page import PAD, WIDTH
from render.palette import index

_ROW = 44
_NAMES = 420
_STANDARD = (VICTORY_POINTS, AIR_POINTS_LEFT)
_ADVANCED = (VICTORY_POINTS, SUPPLY_POINTS, SOF_MARKERS, BALLISTIC_MISSILES, CRUISE_MISSILES, AWACS)
# Air units take the place of these.
_POINTS = (AIR_POINTS_LEFT, EXTRA_AIR_POINTS, LOST_AIR_POINTS, STRIKE_POINTS)

# A track's name, and what it reads for each side.
Reading = tuple[str, list[str]]


def track_rows(view: View) -> list[Reading]:
    """Return each track that is in use, with what it reads for each side."""
    sides = view.scenario.belligerents
    conditions = view.get(Conditions)
    rows = []
    always = set(_ADVANCED if view.scenario.advanced else _STANDARD)
    if not has_air_units(view):
        always.add(AIR_POINTS_LEFT)
    if conditions.initiative:
        rows.append(("Initiative", ["yes" if side == conditions.initiative else "" for side in sides]))
    if conditions.air_holder:
        rows.append(("In the air", [conditions.air_level if side == conditions.air_holder else "" for side in sides]))
    for track in view.components.tracks.values():
        if has_air_units(view) and track.id in _POINTS:
            continue
        # Attempts that were left over from electronic detection are of no more use.
        if view.scenario.advanced and track.id == DETECTION_ATTEMPTS:
            continue
        owners = sorted(view.get(Tracks).values.get(track.id, {}).items())
        cells = [
            ", ".join(
                str(value) if owner == side else f"{owner} {value}"
                for owner, value in owners
                if value and side in (owner, view.scenario.side_of.get(owner))
            )
            for side in sides
        ]
        if any(cells) or track.id in always:
            rows.append((track.name, [cell or ("0" if track.id in always else "") for cell in cells]))
    return rows


def _wrapped(cell: str, width: int) -> list[str]:
    """Break a cell into lines, since a side with many nations needs more than one."""
    first, *rest = cell.split(", ")
    lines = [first]
    for part in rest:
        longer = f"{lines[-1]}, {part}"
        lines[-1:] = [longer] if measure(longer, 32) <= width else [lines[-1], part]
    return lines


def track_table(view: View, readings: Sequence[Reading]) -> Image.Image:
    sides = view.scenario.belligerents
    column = (WIDTH - _NAMES) // len(sides)
    rows = [
        (name if n == 0 else "", cells)
        for name, whole in readings
        for n, cells in enumerate(zip_longest(*(_wrapped(cell, column - 8) for cell in whole), fillvalue=""))
    ]
    image = blank(WIDTH, _ROW * (len(rows) + 1) + 8, PAPER)
    draw = ImageDraw.Draw(image)
    banded = True
    draw.rectangle((0, 0, WIDTH, _ROW), index(NIGHT))
    put(image, text("Tracks", 32, WHITE), PAD, 4)
    for n, side in enumerate(sides):
        name = text("Iran" if side in view.scenario.unseated else side_name(side), 32, WHITE)
        middle = _NAMES + column * (n + 0.5)
        stamp(image, name, (middle, _ROW / 2))
        stamp(image, flag(side, 34), (middle - name.width / 2 - 24, _ROW / 2))
    for line, (name_of_track, cells) in enumerate(rows, 1):
        top = line * _ROW + 2
        banded ^= bool(name_of_track)
        if banded:
            draw.rectangle((0, top, WIDTH, top + _ROW - 1), index(CARD))
        put(image, text(shortened(name_of_track, 30, _NAMES), 30, INK, "Semibold"), PAD, top + 4)
        for n, (side, cell) in enumerate(zip(sides, cells, strict=True)):
            value = text(shortened(cell, 32, column - 8), 32, mix(of_side(side), INK, 0.3))
            stamp(image, value, (_NAMES + column * (n + 0.5), top + _ROW / 2))
    return image
