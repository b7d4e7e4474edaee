"""The attacks of a side that guards the petroleum, weighed in victory points."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from engine.core.choices import check
from engine.core.dice import FACES, net
from engine.core.errors import Refusal
from engine.core.orders import Done, Order
from engine.core.ruleset import allowed
from engine.core.view import Unit, View
from engine.players.advice.oilfields import Post, posts
from engine.players.advice.skies import air_at_hand, air_limit
from engine.series.decisions import Combat, Pursuit
from engine.series.ground.attack import attackers, declared, targets
from engine.series.ground.odds import work_out
from engine.series.ground.stacking import has_room, points
from engine.series.orders import Advance, Attack
from engine.series.scoring import worth_of_unit
from engine.series.territory import ground_units

# What a step is worth beyond its share of the unit's points: an invader's, one's own, and one that guards petroleum.
INVADER, SOLDIER, GUARD = 1.0, 0.2, 1.2
# Emptying a facility, and another post.
FACILITY, FERRY = 6.0, 2.0
WORTHWHILE = 0.2


def yield_of(view: View, guarded: Sequence[Post], decision: Combat, order: Attack) -> float | None:
    """None if the odds are off the chart. The attackers need not be in contact yet."""
    fought = declared(view, decision, order)
    try:
        odds = work_out(view, fought)
    except Refusal:
        return None
    theirs, ours = view.pick(fought.defender.units), view.pick(order.units)
    steps, enemy = sum(unit.steps for unit in theirs), fought.defender.side
    modifier = net(odds.modifiers) + min(air_limit(view, "defending"), air_at_hand(view, enemy))
    prizes = {post.place: FACILITY if post.scores else FERRY for post in guarded}
    guards = any(prizes.get(unit.at) == FACILITY for unit in ours)
    gain, cost = _a_step(view, theirs) + INVADER, _a_step(view, ours) + (GUARD if guards else SOLDIER)
    total = 0.0
    for result in (view.charts.combat_result(odds.column, die + modifier) for die in range(FACES)):
        emptied = result.defender >= steps or (result.retreat and order.target in view.board.hexes)
        total += gain * min(result.defender, steps) - cost * result.attacker + emptied * prizes.get(order.target, 0)
    return total / FACES


def _a_step(view: View, units: Sequence[Unit]) -> float:
    return sum(worth_of_unit(view, unit) for unit in units) / sum(unit.steps for unit in units)


def attacks(view: View, decision: Combat, rng: Random) -> Iterator[Order]:
    guarded = posts(view, decision.side)
    plans = filter(None, (_best_attack(view, guarded, decision, target) for target in targets(view, decision.side)))
    yield from (order for worth, order in sorted(plans, key=lambda plan: -plan[0]) if worth >= WORTHWHILE)


def _best_attack(view: View, guarded: list[Post], decision: Combat, target: str) -> tuple[float, Attack] | None:
    """Starts from everyone, and leaves out whoever adds more to the muddle than to the odds (GSR 7.2)."""
    everyone = tuple(unit.id for unit in attackers(view, decision.side, target) if unit.counter.combatant)

    def rated(order: Attack) -> tuple[float, Attack] | None:
        worth = yield_of(view, guarded, decision, order) if order.units and allowed(check, view, order) else None
        return None if worth is None else (worth, order)

    if (best := rated(Attack(target, everyone))) is None:
        return None
    for id in reversed(everyone):
        fewer = rated(replace(best[1], units=tuple(other for other in best[1].units if other != id)))
        best = fewer if fewer and fewer[0] >= best[0] else best
    for hq in (unit for unit in view.forces(decision.side) if unit.counter.guns):
        backed = rated(replace(best[1], support=(hq.id,)))
        best = backed if backed and backed[0] > best[0] else best
    return best


def pursuits(view: View, decision: Pursuit, rng: Random) -> Iterator[Order]:
    """Only into a post, and a facility keeps half of its guard."""
    guarded, going = {post.place: post for post in posts(view, decision.side)}, list[Unit]()
    for unit in view.pick(decision.units) if decision.target in guarded else ():
        left = points(other for other in ground_units(view, unit.at, unit.side) if other not in (unit, *going))
        home = guarded.get(unit.at)
        if not (home and home.scores and left < home.least / 2) and has_room(view, decision.target, [*going, unit]):
            going.append(unit)
    if going:
        yield Advance(tuple(unit.id for unit in going))
    yield from (Done(), Advance())
