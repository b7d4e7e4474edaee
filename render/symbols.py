"""Ground units are drawn in NATO's signs, and ships and helicopters as silhouettes."""

from engine.components.counters import Counter
from render.colours import Colour
from render.pen import Pen, Point, rounded

SIZE_MARKS = {"battalion": "II", "brigade": "X", "division": "XX"}

_HULL = [(-1, 0.2), (1, 0.1), (0.82, 0.55), (-0.92, 0.55)]
_CARRIER = [(-1.04, 0), (1.04, 0), (1.04, 0.14), (-1.04, 0.14)]
_ISLAND = [(-0.3, 0.1), (-0.3, -0.3), (-0.2, -0.3), (-0.16, -0.62), (-0.1, -0.3), (0.04, -0.3), (0.04, 0.1)]
_JET = [(0.3, -0.08), (0.3, -0.34), (0.44, -0.2), (0.84, -0.12)]
_BRIDGE = [(-0.6, 0.3), (-0.55, -0.08), (-0.3, -0.08), (-0.28, -0.3), (-0.14, -0.3), (-0.1, -0.08), (0.04, -0.08)]
_MAST = [(0.04, 0.3), (0.06, -0.3), (0.14, -0.74), (0.2, -0.3), (0.36, -0.26), (0.42, 0.3)]
_GUN = [(0.52, 0.2), (0.54, -0.04), (0.86, -0.12), (0.68, 0.02), (0.7, 0.2)]
_SLAB = [(-0.96, -0.08), (0.96, -0.08), (0.9, 0.3), (-0.96, 0.3)]
_TOWER = [(-0.4, 0), (-0.4, -0.36), (-0.14, -0.36), (-0.08, -0.66), (0, -0.36), (0.36, -0.36), (0.36, 0)]
_ROTOR = [(-0.6, -0.56), (1, -0.56), (1, -0.44), (0.26, -0.44), (0.26, 0), (0.14, 0), (0.14, -0.44), (-0.6, -0.44)]
_CABIN = [(-1, -0.44), (-0.8, -0.06), (-0.2, -0.06), (0, -0.26), (0.5, -0.24), (0.92, 0.2), (0.7, 0.38), (0, 0.38)]
_SKID = [(-0.1, 0.48), (0.8, 0.48), (0.8, 0.58), (-0.1, 0.58)]
_SILHOUETTES: dict[str, list[list[Point]]] = {
    "cvn": [_HULL, _CARRIER, _ISLAND, _JET],
    "cv": [_HULL, _CARRIER, _ISLAND],
    "sag": [_HULL, [*_BRIDGE, (0.04, 0.3)], _MAST, _GUN],
    "amph": [_HULL, _SLAB, _TOWER],
    "transport": [_HULL, [(-0.9, 0.3), (-0.9, -0.4), (-0.6, -0.4), (-0.6, -0.1), (0.6, -0.1), (0.6, 0.3)]],
    "helicopter": [_ROTOR, [*_CABIN, (-0.3, 0.16), (-0.94, 0.1)], _SKID],
}
# An HQ's staff, a depot's bar, and for an MSU the spokes of a wheel above the bar.
_BAR: list[Point] = [(-1, 0.3), (1, 0.3)]
_SUPPORT: dict[str, list[list[Point]]] = {
    "hq": [[(-1, 0.62), (-1, 1.02)]],
    "depot": [_BAR],
    "msu": [_BAR, [(0, -0.52), (0, 0.24)], [(-0.38, -0.14), (0.38, -0.14)]],
}


def symbol(pen: Pen, counter: Counter, at: Point, half: float, ink: Colour, stroke: float) -> None:
    """Draw a unit's symbol, which reaches `half` its width to each side of a point."""

    def laid(*points: Point, scale: float = 1) -> list[Point]:
        return [(at[0] + x * half * scale, at[1] + y * half * scale) for x, y in points]

    if parts := _SILHOUETTES.get(counter.kind):
        for part in parts:
            pen.shape(laid(*part, scale=1.24), ink)
        return
    kind = counter.kind
    high = 0.62
    pen.shape(laid((-1, -high), (1, -high), (1, high), (-1, high)), None, ink, stroke)
    strokes = [*_SUPPORT.get(kind, ())]
    if kind == "msu":
        pen.disc(laid((0, -0.14))[0], 0.42 * half, None, ink, stroke * 0.85)
    if kind == "artillery":
        pen.disc(laid((0, 0))[0], 0.26 * half, ink)
    elif kind != "armor" and counter.troops:
        strokes += [[(-1, -high), (1, high)], [(-1, high), (1, -high)]]
    if counter.armored:
        (left, top), (right, bottom) = laid((-0.68, -0.36), (0.68, 0.36))
        pen.box((left, top, right, bottom), None, ink, stroke, corner=0.36 * half)
    if kind == "motorized" or (kind == "airborne" and counter.mobility == "motorized"):
        strokes.append([(0, -high), (0, high)])
    if kind == "airborne":
        strokes += [rounded([(0, 0.54), (0.08 * way, 0.3), (0.3 * way, 0.3), (0.38 * way, 0.54)]) for way in (-1, 1)]
    if kind == "air-assault":
        strokes.append([(-0.3, -0.58), (0, -0.28), (0.3, -0.58)])
    if kind == "commando":
        for way in (-1, 1):
            pen.shape(laid((0, 0), (way, -high), (way, high)), ink)
    if "mountain" in counter.traits:
        pen.shape(laid((-0.3, high), (0, 0.22), (0.3, high)), ink)
    if "marine" in counter.traits and counter.troops:
        wave = [(-1 + n / 4, 0.86 + 0.16 * (-1) ** n) for n in range(9)]
        strokes.append(rounded(wave, 1))
    for line in strokes:
        pen.line(laid(*line), ink, stroke * 0.85)
