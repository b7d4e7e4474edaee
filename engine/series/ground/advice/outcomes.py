"""What each roll of a combat comes to, once standing fast and blocked retreats are counted in."""

from typing import NamedTuple

from engine.core.dice import FACES
from engine.core.view import View, remembered
from engine.iran.victory import objectives
from engine.series.ground.attack import defending_leaders
from engine.series.ground.battle import result_of, steps_of
from engine.series.ground.column import battle_efficiency
from engine.series.ground.retreat import may_stand
from engine.series.ground.retreat_paths import retreats
from engine.series.state import Battle
from engine.series.territory import enemies_at, ground_units


class Outcome(NamedTuple):
    """The steps that each side can expect to lose, and the chance that the hex is left empty."""

    attacker: float
    defender: float
    emptied: float


@remembered
def _ways_out(view: View, place: str, side: str) -> list[frozenset[str]]:
    """Return, for each unit there, the hexes that a retreat could begin with."""
    return [frozenset(path[1] for path in retreats(view, unit).values()) for unit in ground_units(view, place, side)]


def outcomes(view: View, fought: Battle, column: int, modifier: int) -> list[Outcome]:
    """Return an outcome for each face of the die. The defender is expected to stand, and to pay for an objective."""
    target = fought.target
    stack = enemies_at(view, target, fought.attacker.side)
    on_the_map = target in view.board.hexes
    posts = {unit.at for unit in view.pick(fought.attacker.units)}
    blocked = on_the_map and any(ways <= posts for ways in _ways_out(view, target, fought.defender.side))
    trapped = blocked or any(unit.counter.beachhead for unit in stack)
    stands = on_the_map and may_stand(view, fought)
    rating = min(battle_efficiency(view, fought, unit.id) for unit in defending_leaders(stack))
    failing = max(0, FACES - 1 - rating) / FACES
    pays = stands and target in objectives(view)
    found = []
    for die in range(FACES):
        result = result_of(view, fought, column, die + modifier)
        ours = min(result.attacker, steps_of(view, fought.attacker))
        theirs = min(result.defender, steps_of(view, fought.defender))
        left = sum(unit.steps for unit in stack) - theirs
        driven = (failing if stands else 1) if result.retreat and on_the_map else 0
        if not left:
            found.append(Outcome(ours, theirs, 1))
        elif trapped:
            found.append(Outcome(ours, theirs + driven * failing, driven * failing if left == 1 else 0))
        elif pays and left > 1:
            found.append(Outcome(ours, theirs + driven, 0))
        else:
            found.append(Outcome(ours, theirs, driven))
    return found
