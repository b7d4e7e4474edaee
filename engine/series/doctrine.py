"""Doctrine on land: defense, losses, retreat and replacements."""

from dataclasses import replace
from math import inf

from engine.advanced.air.advice import air_at_hand
from engine.advanced.supply.doctrine import can_pay, mend
from engine.core.choices import check, completion, next_choices
from engine.core.errors import Refusal
from engine.core.orders import Done, Draft, Order
from engine.core.ruleset import allowed
from engine.core.state import ELIMINATED
from engine.core.view import Unit, View
from engine.iran.victory import objectives
from engine.players.doctrine.consulting import Reply, answers, follow
from engine.players.doctrine.instructions import Doctrine, Misfit
from engine.series.decisions import Defense, Losses, Replacements, Withdrawal
from engine.series.ground.advice.battles import escorted
from engine.series.ground.attack import battle
from engine.series.ground.efficiency import best, efficiency
from engine.series.ground.retreat import retreats
from engine.series.ground.stacking import points
from engine.series.ground.support import air_limit
from engine.series.ground.zones import enemy_zones
from engine.series.orders import Defend, Lose, Rebuild, Restore, Retreat, Stand
from engine.series.replacements import bill, pool, price
from engine.series.state import REPLACEMENT_POINTS, Fighting
from engine.series.territory import ground_units


def _lead(view: View, decision: Defense, doctrine: Doctrine) -> str:
    """A lead unit named for a place must be there. One named for anywhere leads when it is."""
    units = view.pick(battle(view).defender.units)
    for told in doctrine.said("lead", place=decision.target):
        if any(unit.id == told.unit for unit in units):
            return told.unit
        if told.place:
            raise Misfit(told, f"{view.name(told.unit)} is not among the defenders")
    protected = {told.unit for told in doctrine.said("protect")}
    return best(view, [unit for unit in units if unit.id not in protected] or units).id


@answers(Defense, "defense")
def defend(view: View, decision: Defense, doctrine: Doctrine) -> Reply:
    habits, place = doctrine.habits, decision.target
    stance = doctrine.first("hold", "yield", place=place, units=battle(view).defender.units)
    vital = stance.verb == "hold" if stance else place in objectives(view)
    yielding = stance is not None and not vital
    kept = doctrine.first("keep")
    spare = max(0, air_at_hand(view, decision.side) - (kept.number if kept else 0))
    air = 0 if yielding else habits.air_at_objectives if vital else habits.air_elsewhere
    if told := doctrine.first("spend", place=place):
        air = told.number if told.place or not yielding else 0
        if told.place and air > spare:
            raise Misfit(told, f"only {spare} can be spent")
    order = Defend(_lead(view, decision, doctrine), min(air, spare, air_limit(view, "defending")))
    order = escorted(view, decision.side, order) if allowed(check, view, order) else replace(order, air=0)
    wanted = doctrine.first("support", place=place)
    supports = wanted.word != "none" if wanted else not yielding and (vital or habits.support_elsewhere)
    guns = hq.word != "none" if (hq := doctrine.first("hq", place=place)) else supports
    for unit in sorted(view.forces(decision.side), key=lambda unit: -unit.face.support):
        if guns if unit.counter.guns else supports and not unit.counter.ground:
            more = replace(order, support=(*order.support, unit.id))
            order = more if allowed(check, view, more) else order
    why = f"you said to {stance.verb} it" if stance else "it is an objective" if vital else "it is not an objective"
    return order, why


@answers(Losses, "losses")
def take_losses(view: View, decision: Losses, doctrine: Doctrine) -> Reply:
    ranks = {told.unit: 1 if told.verb == "protect" else -1 for told in doctrine.said("protect", "sacrifice")}

    def worth(unit: Unit) -> tuple[int, int, int]:
        return ranks.get(unit.id, 0), unit.face.attack + unit.face.defense, efficiency(view, unit)

    losers = sorted(view.pick(decision.units), key=worth)[: decision.steps]
    told = any(id in ranks for id in decision.units)
    return Lose(tuple(unit.id for unit in losers)), "as you ranked them" if told else "the weakest lose first"


@answers(Withdrawal, "retreats")
def withdraw(view: View, decision: Withdrawal, doctrine: Doctrine) -> Reply:
    units = view.pick(view.get(Fighting).retreating)
    stance = doctrine.first("hold", "yield", place=decision.target, units=(unit.id for unit in units))
    mobile = [unit for unit in units if retreats(view, unit)]
    if decision.may_stand and (not mobile or (stance.verb == "hold" if stance else doctrine.habits.stands)):
        return Stand(), "there is a chance of holding"
    unit = mobile[0]
    told = doctrine.first("retreat", "toward", place=decision.target, units=[unit.id])
    if told and told.verb == "retreat":
        follow(view, told, Retreat(told.word, (unit.id,)))
        return Retreat(told.word, (unit.id,)), "as you said"
    forced = "the result allows no stand; " if stance and stance.verb == "hold" else ""
    zones, goals, paths = enemy_zones(view, unit.side), objectives(view), retreats(view, unit)

    def danger(hex: str) -> tuple[float, ...]:
        astray = view.board.distance(hex, told.word) if told else inf
        exposure = sum(step in zones for step in paths[hex][1:])
        return astray, exposure, hex not in goals, -points(ground_units(view, hex, unit.side))

    why = f"toward {view.name(told.word)}" if told else "away from enemy zones, and onto an objective or friends"
    return Retreat(min(paths, key=danger), (unit.id,)), forced + why


def _affordable(view: View, unit: Unit, what: str) -> bool:
    try:
        return price(view, unit, what) <= view.track(REPLACEMENT_POINTS, pool(view, unit))
    except Refusal:
        return False


def _within_means(view: View, order: Order | None, doctrine: Doctrine) -> bool:
    if not isinstance(order, Rebuild):
        return False
    return can_pay(view, bill(view, replace(view.units[order.unit], at=order.to), "rebuild"), doctrine)


@answers(Replacements, "replacements")
def replace_losses(view: View, decision: Replacements, doctrine: Doctrine) -> Reply:
    wishes = doctrine.said("restore")
    for told in (told for told in reversed(wishes) if told.unit in view.units):
        dead = view.units[told.unit].at == ELIMINATED
        draft = Draft(Rebuild, (("unit", told.unit),)) if dead else Draft(Restore, (("units", told.unit),))
        if order := completion(view, draft):
            return order, "you put it first"
        unit = view.units[told.unit]
        if (dead or unit.reduced) and _affordable(view, unit, "rebuild" if dead else "restore"):
            if not dead:
                follow(view, told, Restore((unit.id,)))
            raise Misfit(told, f"there is nowhere to rebuild {unit.name}")
    if view.scenario.advanced and (mended := mend(view, decision.side, doctrine)):
        return mended
    if any(told.word == "none" for told in wishes):
        return Done(), "you said to spend no more"
    offered = view.pick(str(choice.word) for choice in next_choices(view, Draft(Restore)))
    if reduced := [unit for unit in offered if can_pay(view, bill(view, unit, "restore"), doctrine)]:
        return Restore((max(reduced, key=lambda unit: unit.counter.full.defense).id,)), "the strongest comes first"
    dead_units = view.pick(str(choice.word) for choice in next_choices(view, Draft(Rebuild)))
    orders = (completion(view, Draft(Rebuild, (("unit", unit.id),))) for unit in dead_units)
    rebuilt = next((order for order in orders if _within_means(view, order, doctrine)), None)
    return (rebuilt, "unspent points are lost") if rebuilt else (Done(), "there is nothing more to buy")
