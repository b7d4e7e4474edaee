"""The Qeshm crossing (GSR 2.6.1). What it costs to cross is a row of the terrain chart."""

from collections.abc import Iterator

from engine.core.errors import Illegal, listed
from engine.core.ruleset import Rules
from engine.core.view import View, unchanging
from engine.series.ground.attack import MAY_ATTACK, Contact
from engine.series.ground.column import ATTACK_FACTORS, HALF, Factor, Fighter
from engine.series.ground.costs import costs
from engine.series.ground.movement import NO_ROUTE, March
from engine.series.ground.paths import routes

RULES = Rules(rank=40)


def far_side(view: View, place: str) -> list[str]:
    return list(_crossings(view).get(place, ()))


@unchanging
def _crossings(view: View) -> dict[str, list[str]]:
    board = view.board
    ends = (a for (a, _), features in board.hexsides.items() if "crossing" in features)
    return {end: [other for other in board.neighbours(end) if "crossing" in board.between(end, other)] for end in ends}


@RULES.on(NO_ROUTE)
def over_the_water(view: View, march: March) -> None:
    unit = march.unit
    start = view.board.hexes.get(unit.at)
    end = view.board.hexes.get(march.to)
    if not (start and end and end.land and start.landmass != end.landmass):
        return
    if costs(view, unit)["crossing"] is None:
        raise Illegal(f"The Qeshm crossing is closed to {unit.name} in this weather", "GSR 2.6.1")
    ends = listed(sorted(_crossings(view)), "and")
    reach = listed(routes(view, unit.id, march.segment))
    reason = f"{unit.name} can't reach {view.name(end.id)} by the Qeshm crossing between {ends}, the only way over"
    raise Illegal(reason, "GSR 2.6.1", f"It can reach {reach}." if reach else "")


@RULES.on(MAY_ATTACK)
def infantry_only(view: View, contact: Contact) -> None:
    unit = contact.unit
    if contact.target in far_side(view, unit.at) and not unit.counter.leg_type and "marine" not in unit.counter.traits:
        raise Illegal(f"{unit.name} can't attack across the Qeshm crossing: only leg and marine units can", "GSR 2.6.1")


@RULES.on(ATTACK_FACTORS)
def from_small_boats(view: View, fighter: Fighter) -> Iterator[Factor]:
    if fighter.battle.target in far_side(view, fighter.unit.at):
        yield Factor(HALF, "across the Qeshm crossing", "GSR 2.6.1")
