"""Doctrine on land: defense, losses, retreat, clearing and replacements."""

from collections.abc import Iterable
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
from engine.players.doctrine.instructions import Doctrine, Instruction, Misfit
from engine.series.clearing import ClearingLead, Lead
from engine.series.decisions import Defense, Foothold, Losses, Replacements, Withdrawal
from engine.series.ground.advice.battles import escorted
from engine.series.ground.attack import battle, could_defend, defending_leaders
from engine.series.ground.column import best_in_battle
from engine.series.ground.efficiency import best, efficiency
from engine.series.ground.evacuation import evacuations
from engine.series.ground.retreat import stack_under_attack
from engine.series.ground.retreat_paths import exposed, retreats
from engine.series.ground.stacking import has_room, points
from engine.series.ground.support import air_limit
from engine.series.naval.beachhead_placement import threatened
from engine.series.orders import Beachhead, Defend, Lose, Rebuild, Restore, Retreat, Stand
from engine.series.replacements import bills, pool, price
from engine.series.state import REPLACEMENT_POINTS, Fighting
from engine.series.territory import ground_units


def _lead(view: View, decision: Defense, doctrine: Doctrine) -> str:
    """A lead unit named for a place must be there. One named for anywhere leads when it is."""
    if battle(view).leads_named:
        return ""
    units = defending_leaders(view.pick(battle(view).defender.units))
    for told in doctrine.said("lead", place=decision.target):
        if any(unit.id == told.unit for unit in defending_leaders(could_defend(view))):
            return told.unit
        if told.place:
            raise Misfit(told, f"{view.name(told.unit)} is not among the defenders")
    protected = {told.unit for told in doctrine.said("protect")}
    return best_in_battle(view, battle(view), [unit for unit in units if unit.id not in protected] or units).id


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


def _loss_order(view: View, doctrine: Doctrine, units: Iterable[Unit]) -> list[Unit]:
    """Return the units in the order in which they should lose steps."""
    ranks = {told.unit: 1 if told.verb == "protect" else -1 for told in doctrine.said("protect", "sacrifice")}

    def worth(unit: Unit) -> tuple[int, int, bool, int, int]:
        strength = unit.face.attack + unit.face.defense
        scarce = unit.counter.helicopter or unit.counter.kind == "hq"
        return ranks.get(unit.id, 0), -unit.steps, scarce, strength, efficiency(view, unit)

    return sorted(units, key=worth)


@answers(Losses, "losses")
def take_losses(view: View, decision: Losses, doctrine: Doctrine) -> Reply:
    losers = _loss_order(view, doctrine, view.pick(decision.units))[: decision.steps]
    ranked = any(told.unit in decision.units for told in doctrine.said("protect", "sacrifice"))
    return Lose(tuple(unit.id for unit in losers)), "as you ranked them" if ranked else "the weakest lose first"


@answers(Withdrawal, "retreats")
def withdraw(view: View, decision: Withdrawal, doctrine: Doctrine) -> Reply:
    """A step is paid to stay only in a place that is to be held, and never the last one there."""
    stack = stack_under_attack(view)
    stance = doctrine.first("hold", "yield", place=decision.target, units=(unit.id for unit in stack))
    stands = stance.verb == "hold" if stance else doctrine.habits.stands
    mobile = view.pick(view.get(Fighting).retreating)
    yielding = stance is not None and not stands
    leaving = [unit for unit in mobile if yielding or retreats(view, unit) or _told_where(decision, doctrine, unit)]
    if decision.may_stand and (stands or not leaving):
        return Stand(), "there is a chance of holding"
    vital = stands and (stance is not None or decision.target in objectives(view))
    if decision.may_pay and vital and leaving and sum(unit.steps for unit in stack) > 1:
        return Lose((_loss_order(view, doctrine, stack)[0].id,)), "the place is worth a step"
    if not leaving:
        return Done(), "there is no way out by land"
    order, why = _fall_back(view, decision, doctrine, leaving[0])
    return order, f"the result allows no stand; {why}" if stance and stands else why


def _told_where(decision: Withdrawal, doctrine: Doctrine, unit: Unit) -> Instruction | None:
    return doctrine.first("retreat", place=decision.target, units=[unit.id])


def _fall_back(view: View, decision: Withdrawal, doctrine: Doctrine, unit: Unit) -> Reply:
    told = doctrine.first("retreat", "toward", place=decision.target, units=[unit.id])
    if told and told.verb == "retreat":
        follow(view, told, Retreat(told.word, (unit.id,)))
        return Retreat(told.word, (unit.id,)), "as you said"
    paths = retreats(view, unit)
    if not paths:
        return Retreat(next(evacuations(view, unit)), (unit.id,)), "there is no way out by land"
    goals = objectives(view)

    def danger(hex: str) -> tuple[float, ...]:
        astray = view.board.distance(hex, told.word) if told else inf
        exposure = sum(exposed(view, unit.side, step) for step in paths[hex][1:])
        crowded = not has_room(view, hex, [unit])
        return astray, exposure, crowded, hex not in goals, -points(ground_units(view, hex, unit.side))

    why = f"toward {view.name(told.word)}" if told else "away from enemy zones, and onto an objective or friends"
    return Retreat(min(paths, key=danger), (unit.id,)), why


@answers(ClearingLead, "clearing")
def lead_clearing(view: View, decision: ClearingLead, doctrine: Doctrine) -> Reply:
    for told in doctrine.said("lead", place=decision.target):
        if told.unit in decision.units:
            return Lead(told.unit), "you named it to lead"
    protected = {told.unit for told in doctrine.said("protect")}
    willing = [id for id in decision.units if id not in protected]
    return Lead(best(view, view.pick(willing or decision.units)).id), "the most efficient unit has the best chance"


@answers(Foothold, "beachhead")
def place_the_beachhead(view: View, decision: Foothold, doctrine: Doctrine) -> Reply:
    if decision.landed:
        return Beachhead(), "it helps to defend the landing"
    if threatened(view, decision.side, decision.target):
        return Beachhead(), "the enemy is next to that beach"
    return Done(), "no enemy is next to that beach"


def _affordable(view: View, unit: Unit, what: str) -> bool:
    try:
        return price(view, unit, what) <= view.track(REPLACEMENT_POINTS, pool(view, unit))
    except Refusal:
        return False


def _within_means(view: View, order: Order | None, doctrine: Doctrine) -> bool:
    if not isinstance(order, Rebuild):
        return False
    return can_pay(view, bills(view, replace(view.units[order.unit], at=order.to), "rebuild"), doctrine)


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
    if reduced := [unit for unit in offered if can_pay(view, bills(view, unit, "restore"), doctrine)]:
        return Restore((max(reduced, key=lambda unit: unit.counter.full.defense).id,)), "the strongest comes first"
    dead_units = view.pick(str(choice.word) for choice in next_choices(view, Draft(Rebuild)))
    orders = (completion(view, Draft(Rebuild, (("unit", unit.id),))) for unit in dead_units)
    rebuilt = next((order for order in orders if _within_means(view, order, doctrine)), None)
    return (rebuilt, "there are points to spare") if rebuilt else (Done(), "there is nothing more to buy")
