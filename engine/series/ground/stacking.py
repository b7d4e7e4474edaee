"""Stacking (BR 2.2), and room aboard ship (BR 4.6)."""

from collections.abc import Iterable, Sequence
from math import inf

from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.view import Unit, View

STACKING_LIMIT = Constant("stacking")
STACKING_MOUNTAIN = Constant("stacking-mountain")
STACKING_DIVISION = Constant("stacking-division")
STACKING_ISLAND = Constant("stacking-island")
AMPH_CAPACITY = Constant("amph-capacity")
TRANSPORT_CAPACITY = Constant("transport-capacity")


def points(units: Iterable[Unit]) -> float:
    total: float = 0
    for unit in units:
        total += unit.face.stacking
    return total


def capacity(view: View, place: str, units: Sequence[Unit]) -> tuple[float, str]:
    """Return the most stacking points of these ground units that a place or ship holds, and the rule for it."""
    if place in view.units and view.units[place].counter.kind == "transport":
        return view.const(TRANSPORT_CAPACITY), "SS4 4.10"
    if place in view.units:
        return view.const(AMPH_CAPACITY) if view.units[place].counter.kind == "amph" else 0, "BR 4.6"
    if view.board.kind(place) == "island":
        return view.const(STACKING_ISLAND), "GSR 6.1.1.1"
    if place not in view.board.hexes:
        return inf, ""
    division = units[0].counter.division if units else ""
    if division and all(unit.counter.division == division for unit in units):
        return view.const(STACKING_DIVISION), "BR 2.2"
    return view.const(STACKING_MOUNTAIN if view.board.hexes[place].terrain == "mountain" else STACKING_LIMIT), "BR 2.2"


def fit(view: View, place: str, units: Iterable[Unit]) -> bool:
    ground = [unit for unit in units if unit.counter.ground]
    return points(ground) <= capacity(view, place, ground)[0]


def require_fit(view: View, place: str, units: Iterable[Unit]) -> None:
    ground = [unit for unit in units if unit.counter.ground]
    most, rule = capacity(view, place, ground)
    if points(ground) > most:
        raise Illegal(
            f"{view.name(place)} holds {most:g} stacking points, and this would make {points(ground):g}", rule
        )


def together(view: View, place: str, arriving: Sequence[Unit]) -> list[Unit]:
    """Return the stack that the arriving units would make."""
    ids = {unit.id for unit in arriving}
    return [*arriving, *(unit for unit in view.at(place) if unit.side == arriving[0].side and unit.id not in ids)]


def has_room(view: View, place: str, arriving: Sequence[Unit]) -> bool:
    return fit(view, place, together(view, place, arriving))


def require_room(view: View, place: str, arriving: Sequence[Unit]) -> None:
    require_fit(view, place, together(view, place, arriving))


def overstacked(view: View, side: str) -> list[str]:
    stacks: dict[str, list[Unit]] = {}
    for unit in view.forces(side):
        if unit.counter.ground:
            stacks.setdefault(unit.at, []).append(unit)
    return [place for place, stack in stacks.items() if points(stack) > capacity(view, place, stack)[0]]
