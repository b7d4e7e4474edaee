"""Stacking (SR 8.1). A hex's limit can be exceeded at a price, but an island's or a ship's capacity can't."""

from collections.abc import Iterable, Sequence
from math import ceil, inf

from engine.components.vocabulary import Constant, Constants
from engine.core.errors import Illegal
from engine.core.view import Unit, View, remembered
from engine.series.beachheads import beachheads
from engine.series.state import Assaults

STACKING_LIMIT = Constant("stacking")
STACKING_MOUNTAIN = Constant("stacking-mountain")
STACKING_BEACHHEAD = Constant("stacking-beachhead")
STACKING_ISLAND = Constant("stacking-island")
AMPH_CAPACITY = Constants("amph-capacity-{}", ("us", "other"))
TRANSPORT_CAPACITY = Constant("transport-capacity")

MARINE_CORPS = "USMC"


def points(units: Iterable[Unit]) -> float:
    total: float = 0
    for unit in units:
        total += unit.face.stacking
    return total


def capacity(view: View, place: str) -> tuple[float, str]:
    """Return the most stacking points of one side that a place or ship can hold at all, and the rule for it."""
    if place in view.units and view.units[place].counter.kind == "transport":
        return view.const(TRANSPORT_CAPACITY), "SS4 4.10"
    if place in view.units:
        ship = view.units[place].counter
        most = view.const(AMPH_CAPACITY["us" if ship.nation == "US" else "other"])
        return most if ship.kind == "amph" else 0, "SR 2.4.4"
    if view.board.kind(place) == "island":
        return view.const(STACKING_ISLAND), "GSR 6.1.1.1"
    return inf, ""


def stacking_limit(view: View, place: str, stack: Sequence[Unit]) -> float:
    """Return the most stacking points of these ground units that can stand and fight in a place without penalty."""
    hex = view.board.hexes.get(place)
    if hex is None:
        return capacity(view, place)[0]
    if hex.terrain == "mountain":
        return view.const(STACKING_MOUNTAIN)
    if _one_division(stack):
        return inf
    return view.const(STACKING_BEACHHEAD if place in beachheads(view) else STACKING_LIMIT)  # SR 8.5.8.2


def _one_division(stack: Sequence[Unit]) -> bool:
    """Return whether they are all of one division (SR 8.1.1.2). By the errata, the Marine Corps counts as one."""
    divisions = {MARINE_CORPS if unit.counter.branch == MARINE_CORPS else unit.counter.division for unit in stack}
    return len(divisions) == 1 and "" not in divisions


def excess(view: View, place: str, side: str) -> int:
    """Return the stacking points by which a side's stack is over the limit, a half counting as one (SR 1.2)."""
    if len(there := view.at(place)) < 2 or place not in view.board.hexes:
        return 0
    stack = [unit for unit in there if unit.side == side and unit.counter.ground]
    return ceil(max(0, points(stack) - stacking_limit(view, place, stack)))


@remembered
def overstacked(view: View, side: str) -> tuple[str, ...]:
    """Return the hexes where a side is over the limit."""
    least = min(map(view.const, (STACKING_LIMIT, STACKING_MOUNTAIN, STACKING_BEACHHEAD)))
    return tuple(place for place, total in _totals(view, side).items() if total > least and excess(view, place, side))


def beyond_capacity(view: View, side: str) -> list[str]:
    """Return the islands and ships that hold more than they can, which no legal order brings about."""
    return [place for place, total in _totals(view, side).items() if total > capacity(view, place)[0]]


def _totals(view: View, side: str) -> dict[str, float]:
    totals: dict[str, float] = {}
    for unit in view.forces(side):
        if unit.counter.ground:
            totals[unit.at] = totals.get(unit.at, 0) + unit.face.stacking
    return totals


def together(view: View, place: str, arriving: Sequence[Unit]) -> list[Unit]:
    """Return the stack that the arriving units would make."""
    ids = {unit.id for unit in arriving}
    return [*arriving, *(unit for unit in view.at(place) if unit.side == arriving[0].side and unit.id not in ids)]


def fit(view: View, place: str, units: Iterable[Unit]) -> bool:
    """Return whether these units could be in a place without overstacking."""
    ground = [unit for unit in units if unit.counter.ground]
    return points(ground) <= stacking_limit(view, place, ground)


def has_room(view: View, place: str, arriving: Sequence[Unit]) -> bool:
    """Return whether the arriving units could join a place without overstacking."""
    return fit(view, place, together(view, place, arriving))


def require_fit(view: View, place: str, units: Iterable[Unit]) -> None:
    """Refuse more than an island or a ship can hold. A hex takes any number (SR 8.1.1.1)."""
    most, rule = capacity(view, place)
    if most < inf and (total := points(unit for unit in units if unit.counter.ground)) > most:
        raise Illegal(f"{view.name(place)} holds {most:g} stacking points, and this would make {total:g}", rule)


def require_room(view: View, place: str, arriving: Sequence[Unit]) -> None:
    """Marines who are assaulting an island have their room there kept for them."""
    ids = {unit.id for unit in arriving}
    bound = view.pick(id for id, beach in view.get(Assaults).targets.items() if beach == place and id not in ids)
    require_fit(view, place, [*together(view, place, arriving), *bound])


def require_room_to_deploy(view: View, place: str, arriving: Sequence[Unit]) -> None:
    """Refuse to overstack with units that are being put on the map, since it is movement that may (SR 8.1.1.1)."""
    stack = [unit for unit in together(view, place, arriving) if unit.counter.ground]
    require_fit(view, place, stack)
    if any(unit.counter.ground for unit in arriving) and not fit(view, place, stack):
        most = stacking_limit(view, place, stack)
        reason = f"{view.name(place)} holds {most:g} stacking points, and this would make {points(stack):g}"
        raise Illegal(reason, "SR 8.1.1.1", "Units can overstack once they are on the map, but can't be placed so.")
