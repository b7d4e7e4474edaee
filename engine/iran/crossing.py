"""The Qeshm crossing (GSR 2.6.1, BR 2.1)."""

from collections.abc import Iterator

from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.ruleset import Rules
from engine.core.view import Unit, View, unchanging
from engine.series.ground.attack import MAY_ATTACK, Contact
from engine.series.ground.column import ATTACK_FACTORS, HALF, Factor, Fighter
from engine.series.ground.movement import NO_ROUTE, March
from engine.series.ground.paths import LEAPS
from engine.series.ground.retreat import ESCAPES
from engine.series.ground.zones import enemy_zones
from engine.series.limits import LIMITS, Journey, Limit
from engine.series.segments import Departure

RULES = Rules(rank=40)

CROSSING_CAPACITY = Constant("crossing-capacity")


def far_side(view: View, place: str) -> list[str]:
    return list(_crossings(view).get(place, ()))


@unchanging
def _crossings(view: View) -> dict[str, list[str]]:
    board = view.board
    ends = (a for (a, _), features in board.hexsides.items() if "crossing" in features)
    return {end: [other for other in board.neighbours(end) if "crossing" in board.between(end, other)] for end in ends}


def crossing_limit(view: View, side: str) -> Limit:
    return Limit(side, "The Qeshm crossing", view.const(CROSSING_CAPACITY), "segment", "BR 2.1")


@RULES.on(LEAPS)
def by_ferry(view: View, departure: Departure) -> list[str]:
    return [] if departure.segment == "elite" else far_side(view, departure.unit.at)


@RULES.on(LIMITS)
def ferry_capacity(view: View, journey: Journey) -> Iterator[Limit]:
    if journey.manner in ("march", "advance") and journey.to in far_side(view, journey.unit.at):
        yield crossing_limit(view, journey.unit.side)


@RULES.on(NO_ROUTE)
def over_the_water(view: View, march: March) -> None:
    unit, hexes = march.unit, view.board.hexes
    start, end = hexes.get(unit.at), hexes.get(march.to)
    if not (start and end and end.land and start.landmass != end.landmass):
        return
    if march.segment == "elite":
        raise Illegal("The Qeshm crossing is closed in elite reaction", "BR 2.1")
    if end.id in far_side(view, start.id) and {start.id, end.id} <= enemy_zones(view, unit.side):
        raise Illegal(f"{unit.name} can't cross from one enemy zone of control to another", "BR 2.3")
    ends = " and ".join(id for id in hexes if far_side(view, id))
    raise Illegal(
        f"The only way over is the Qeshm crossing between {ends}, which takes a unit's whole move", "GSR 2.6.1"
    )


@RULES.on(MAY_ATTACK)
def infantry_only(view: View, contact: Contact) -> None:
    unit = contact.unit
    if contact.target in far_side(view, unit.at) and not unit.counter.on_foot and "marine" not in unit.counter.traits:
        raise Illegal(f"{unit.name} can't attack across the Qeshm crossing: only leg and marine units can", "GSR 2.6.1")


@RULES.on(ATTACK_FACTORS)
def from_small_boats(view: View, fighter: Fighter) -> Iterator[Factor]:
    if fighter.battle.target in far_side(view, fighter.unit.at):
        yield Factor(HALF, "across the Qeshm crossing", "GSR 2.6.1")


@RULES.on(ESCAPES)
def light_infantry_slips_across(view: View, unit: Unit) -> list[str]:
    return far_side(view, unit.at) if unit.counter.mobility == "light" else []
