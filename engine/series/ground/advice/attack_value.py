"""What an attack can be expected to bring, from the chart that will resolve it."""

from dataclasses import dataclass
from statistics import fmean

from engine.core.dice import net
from engine.core.ruleset import allowed
from engine.core.view import View
from engine.series.air.helicopters import require_in_range
from engine.series.decisions import Combat
from engine.series.ground.advice.aims import Aims, same_shore
from engine.series.ground.advice.outcomes import Outcome, outcomes
from engine.series.ground.attack import declared
from engine.series.ground.chart import SUPPORT_MOST
from engine.series.ground.column import work_out
from engine.series.ground.frontage import able_to_defend
from engine.series.ground.support import AIR_POINTS_MOST
from engine.series.orders import Attack
from engine.series.state import AIR_POINTS_LEFT, Battle
from engine.series.territory import controller, ground_units

# All in steps of the enemy's. An invader's own are dearer, since it has few and they come a long way.
OWN_STEP, INVADERS_STEP = 1.0, 1.5
AIM, OTHER_HEX, LAST_CHANCE = 2.0, 0.3, 20.0
WORTHWHILE = 0.4
# A step that the enemy loses on a shore where nothing is at stake.
STEP_ELSEWHERE = 0.3
# To a side that is denying: a step of the invader's, one out of a key's garrison, an aim, and a key not yet cleared.
LANDED_STEP, GARRISON_STEP, DENIED, RESCUED = 2.0, 1.5, 4.0, 10.0


@dataclass(frozen=True, slots=True)
class AttackValue:
    """The `chance` is that of emptying the hex."""

    worth: float
    chance: float


def attack_value(view: View, aims: Aims, decision: Combat, order: Attack) -> AttackValue | None:
    """Return an attack's value, or None if nobody there can be attacked. The attackers need not be in contact yet."""
    if not able_to_defend(view, order.target, decision.side):
        return None
    fought = declared(view, decision, order)
    odds = work_out(view, fought)
    results = outcomes(view, fought, odds.column, net(odds.modifiers))
    chance = fmean(result.emptied for result in results)
    if aims.denying:
        # It expects the invader's support, and to lose a point of its own air to fire.
        modifier = net(odds.modifiers) + _cover(view, fought.defender.side, order.target) + bool(order.air)
        worth = _spoiling(view, aims, decision, fought, outcomes(view, fought, odds.column, modifier))
        return AttackValue(worth, chance)
    dear = INVADERS_STEP if aims.invading else OWN_STEP
    astray = _leads_astray(view, aims, order.target)
    exchange = fmean((STEP_ELSEWHERE if astray else 1) * result.defender - dear * result.attacker for result in results)
    prize = _prize(view, aims, decision, order.target) - (AIM if astray or _leaves_an_aim(view, aims, fought) else 0)
    return AttackValue(exchange + chance * prize, chance)


def _leads_astray(view: View, aims: Aims, target: str) -> bool:
    """Return whether the compulsory advance would take an invader off the shore where the game is decided (SR 9.9)."""
    decided_by_places = aims.invading and view.fixed("victory") != "points"
    return decided_by_places and not any(place == target or same_shore(view, target, place) for place in aims.places)


def _leaves_an_aim(view: View, aims: Aims, fought: Battle) -> bool:
    """Return whether the compulsory advance would take the last unit out of an aim (SR 9.9)."""
    posts = {unit.at for unit in view.pick(fought.attacker.units)}
    alone = all(post in aims.places and len(ground_units(view, post, aims.side)) == 1 for post in posts)
    return alone and fought.target not in (*posts, *aims.places)


def _spoiling(view: View, aims: Aims, decision: Combat, fought: Battle, results: list[Outcome]) -> float:
    """Return the worth of a counterattack."""
    target = fought.target
    posts = {unit.at for unit in view.pick(fought.attacker.units)}
    last = view.turn == view.last_turn and decision.kind == "basic"
    prize = OTHER_HEX if target not in aims.ground else DENIED
    if last and target in aims.places:
        prize = LAST_CHANCE
    elif target in aims.keys and controller(view, target) == aims.side:
        prize = RESCUED
    elif _leaves_an_aim(view, aims, fought):
        prize -= DENIED
    dear = 0 if last and posts.isdisjoint(aims.places) else OWN_STEP if posts.isdisjoint(aims.keys) else GARRISON_STEP
    return fmean(LANDED_STEP * result.defender - dear * result.attacker + prize * result.emptied for result in results)


def _cover(view: View, side: str, place: str) -> int:
    """Return the support that a side could defend a place with."""
    others = [unit for unit in view.forces(side) if not unit.counter.ground]
    guns = sum(unit.face.support for unit in others if unit.counter.warship and unit.at in view.board.neighbours(place))
    flying = (unit for unit in others if unit.counter.helicopter and allowed(require_in_range, view, unit, place))
    air = min(view.const(AIR_POINTS_MOST["defending"]), view.track(AIR_POINTS_LEFT, side))
    return min(view.const(SUPPORT_MOST), guns + air + max((unit.face.support for unit in flying), default=0))


def _prize(view: View, aims: Aims, decision: Combat, target: str) -> float:
    if target not in aims.places:
        return OTHER_HEX
    decided_by_places = view.fixed("victory") != "points"
    last = view.turn == view.last_turn and decision.kind == "basic"
    return LAST_CHANCE if last and decided_by_places else AIM
