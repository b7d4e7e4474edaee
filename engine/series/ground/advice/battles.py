"""Advice in a combat: whom to attack and with what, and how to defend."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import TypeVar

from engine.advanced.air.advice import air_at_hand, escorts_wanted
from engine.advanced.supply.advice import marine_supply
from engine.core.choices import check
from engine.core.orders import Done, Order
from engine.core.ruleset import allowed
from engine.core.view import Unit, View
from engine.players.advice import advises
from engine.series.air.points import has_air_units
from engine.series.decisions import AttackSupport, Combat, Defense
from engine.series.ground.advice.aims import FAR, Aims, aims_of
from engine.series.ground.advice.attack_value import WORTHWHILE, attack_value
from engine.series.ground.advice.landings import open_a_beachhead
from engine.series.ground.attack import assaulting, attack_in_force, targets
from engine.series.ground.chart import SUPPORT_MOST
from engine.series.ground.support import air_limit
from engine.series.orders import Attack, Defend, Support

# What each is worth keeping for another combat, in the enemy's steps.
AIR_POINT, ATTACKER = 0.1, 0.05

Supported = TypeVar("Supported", Attack, Support, Defend)


@advises(Combat)
def attacks(view: View, decision: Combat, rng: Random) -> Iterator[Order]:
    if view.scenario.advanced:
        yield from marine_supply(view, decision)
    yield from open_a_beachhead(view, decision.side)
    aims, plans = aims_of(view, decision.side), list[tuple[float, Attack]]()
    for target in targets(view, decision.side):
        if plan := _best_attack(view, aims, decision, target):
            worth, order = plan
            if worth >= WORTHWHILE or assaulting(view, target):
                plans.append((worth + (target in aims.keys), order))
    yield from (order for _, order in sorted(plans, key=lambda plan: -plan[0]))


def _best_attack(view: View, aims: Aims, decision: Combat, target: str) -> tuple[float, Attack] | None:
    """Start from every unit and all the support, then give up whatever adds too little."""
    everyone = attack_in_force(view, decision.side, target)
    if not everyone.units or not allowed(check, view, everyone):
        return None

    def rated(order: Attack) -> tuple[float, Attack]:
        outlook = attack_value(view, aims, decision, order)
        return outlook.worth - AIR_POINT * order.air - ATTACKER * len(order.units) if outlook else -FAR, order

    air = air_support(view, everyone, min(air_limit(view, "attacking"), air_at_hand(view, decision.side)))
    best = rated(replace(everyone, air=air, support=_support(view, decision.side, everyone)))
    for id in reversed(everyone.units):
        fewer = replace(best[1], units=tuple(other for other in best[1].units if other != id))
        # HQs and artillery support only their own units.
        if fewer.units and (not fewer.support or allowed(check, view, fewer)):
            best = max(best, rated(fewer), key=lambda plan: plan[0])
    best = max((best, *(rated(replace(best[1], air=less)) for less in range(air))), key=lambda plan: plan[0])
    return best[0], escorted(view, decision.side, best[1])


def air_support(view: View, order: Attack | Support | Defend, most: int) -> int:
    """Return as much of that air support as can fly. Units of different nations can't always fly together."""
    return next((air for air in range(most, 0, -1) if allowed(check, view, replace(order, air=air))), 0)


def escorted(view: View, side: str, order: Supported) -> Supported:
    wanted = escorts_wanted(view, side) if has_air_units(view) and order.air else 0
    guarded = (replace(order, escort=escort) for escort in range(wanted, 0, -1))
    return next((each for each in guarded if allowed(check, view, each)), order)


def _support(view: View, side: str, order: Attack | Support | Defend) -> tuple[str, ...]:
    """Choose support, ships before helicopters, which have few missions and draw fire."""
    chosen: list[Unit] = []
    able = (unit for unit in view.forces(side) if not unit.counter.ground)
    for unit in sorted(able, key=lambda unit: (unit.counter.helicopter, -unit.face.support)):
        if sum(other.face.support for other in chosen) >= view.const(SUPPORT_MOST):
            break
        if allowed(check, view, replace(order, support=tuple(other.id for other in (*chosen, unit)))):
            chosen.append(unit)
    ids = tuple(unit.id for unit in chosen)
    for gun in sorted((unit for unit in view.forces(side) if unit.counter.guns), key=lambda gun: -gun.face.support):
        if allowed(check, view, replace(order, support=(*ids, gun.id))):
            ids = (*ids, gun.id)
    return ids


@advises(AttackSupport)
def late_support(view: View, decision: AttackSupport, rng: Random) -> Iterator[Order]:
    air = air_support(view, Support(), min(air_limit(view, "attacking"), air_at_hand(view, decision.side)))
    yield escorted(view, decision.side, Support(air, _support(view, decision.side, Support())))
    yield Done()


@advises(Defense)
def defenses(view: View, decision: Defense, rng: Random) -> Iterator[Order]:
    """A side that is denying keeps its few Air Points for the ground that matters."""
    support = _support(view, decision.side, Defend())
    air = min(air_limit(view, "defending"), air_at_hand(view, decision.side))
    aims = aims_of(view, decision.side)
    if aims.denying and decision.target not in aims.ground:
        air = 0
    yield from (escorted(view, decision.side, Defend(air=air, support=support)), Defend(support=support), Defend())
