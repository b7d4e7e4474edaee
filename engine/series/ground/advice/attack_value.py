"""What an attack can be expected to bring, from the chart that will resolve it."""

from dataclasses import dataclass

from engine.core.dice import FACES, net
from engine.core.errors import Refusal
from engine.core.ruleset import allowed
from engine.core.view import View
from engine.series.air.helicopters import require_in_range
from engine.series.decisions import Combat
from engine.series.ground.advice.aims import Aims
from engine.series.ground.attack import declared
from engine.series.ground.column import work_out
from engine.series.ground.retreat import retreats
from engine.series.ground.support import AIR_POINTS_MOST, SUPPORT_MOST
from engine.series.orders import Attack
from engine.series.state import AIR_POINTS_LEFT, Battle
from engine.series.territory import controller

# All in steps of the enemy's. An invader's own are dearer, since it has few and they come a long way.
OWN_STEP, INVADERS_STEP = 1.0, 1.5
AIM, OTHER_HEX, LAST_CHANCE = 2.0, 0.3, 20.0
WORTHWHILE = 0.4
# To a side that is denying: a step of the invader's, one out of a key's garrison, an aim, and a key not yet cleared.
LANDED_STEP, GARRISON_STEP, DENIED, RESCUED = 2.0, 1.5, 4.0, 10.0


@dataclass(frozen=True, slots=True)
class AttackValue:
    """The `chance` is that of emptying the hex."""

    worth: float
    chance: float


def attack_value(view: View, aims: Aims, decision: Combat, order: Attack) -> AttackValue | None:
    """Return an attack's value, or None if the odds are off the chart. The attackers need not be in contact yet."""
    fought = declared(view, decision, order)
    try:
        odds = work_out(view, fought)
    except Refusal:
        return None
    steps, modifier = sum(unit.steps for unit in view.pick(fought.defender.units)), net(odds.modifiers)
    results = [view.charts.combat_result(odds.column, die + modifier) for die in range(FACES)]
    on_the_map = order.target in view.board.hexes
    chance = sum(result.defender >= steps or (result.retreat and on_the_map) for result in results) / FACES
    if aims.denying:
        return AttackValue(_spoiling(view, aims, decision, fought, odds.column, modifier), chance)
    dear = INVADERS_STEP if aims.invading else OWN_STEP
    exchange = sum(min(result.defender, steps) - dear * result.attacker for result in results) / FACES
    return AttackValue(exchange + chance * _prize(view, aims, decision, order.target), chance)


def _spoiling(view: View, aims: Aims, decision: Combat, fought: Battle, column: int, modifier: int) -> float:
    """Return the worth of a counterattack.

    It expects the invader's support, and to lose a point of its own air to fire.
    """
    defenders, target = view.pick(fought.defender.units), fought.target
    steps, posts = sum(unit.steps for unit in defenders), {unit.at for unit in view.pick(fought.attacker.units)}
    modifier += _cover(view, fought.defender.side, target) + bool(fought.attacker.air)
    on_the_map = target in view.board.hexes
    trapped = on_the_map and set(retreats(view, defenders[0])) <= posts  # BR 2.9
    last = view.turn == view.scenario.turns and decision.kind == "basic"
    prize = OTHER_HEX if target not in aims.ground else DENIED
    if last and target in aims.places:
        prize = LAST_CHANCE
    elif target in aims.keys and controller(view, target) == aims.side:
        prize = RESCUED
    dear = 0 if last and posts.isdisjoint(aims.places) else OWN_STEP if posts.isdisjoint(aims.keys) else GARRISON_STEP
    worth = 0.0
    for die in range(FACES):
        result = view.charts.combat_result(column, die + modifier)
        lost = steps if trapped and result.retreat else min(result.defender, steps)
        emptied = lost == steps or (result.retreat and on_the_map)
        worth += LANDED_STEP * lost - dear * result.attacker + prize * emptied
    return worth / FACES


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
    last = view.turn == view.scenario.turns and decision.kind == "basic"
    return LAST_CHANCE if last and decided_by_places else AIM
