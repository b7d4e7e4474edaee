"""Advice in and after a combat: whom to attack and with what, and how to defend, retreat and advance."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import TypeVar

from engine.advanced.air.advice import air_at_hand, escorts_wanted
from engine.core.choices import check
from engine.core.orders import Done, Order
from engine.core.ruleset import allowed
from engine.core.view import Unit, View
from engine.players.advice import advises
from engine.series.decisions import Combat, Defense, Losses, Pursuit, Withdrawal
from engine.series.ground.advice.aims import FAR, Aims, aims_of, trek
from engine.series.ground.advice.attack_value import WORTHWHILE, attack_value
from engine.series.ground.advice.maneuvers import garrison
from engine.series.ground.attack import assaulting, attackers, targets
from engine.series.ground.retreat import retreats
from engine.series.ground.stacking import has_room, points
from engine.series.ground.support import SUPPORT_MOST, air_limit
from engine.series.ground.zones import enemy_zones
from engine.series.orders import Advance, Attack, Defend, Lose, Retreat, Stand
from engine.series.state import Fighting
from engine.series.territory import ground_units

# What each is worth keeping for another combat, in the enemy's steps.
AIR_POINT, ATTACKER = 0.1, 0.05

Supported = TypeVar("Supported", Attack, Defend)


@advises(Combat)
def attacks(view: View, decision: Combat, rng: Random) -> Iterator[Order]:
    aims, plans = aims_of(view, decision.side), list[tuple[float, Attack]]()
    for target in targets(view, decision.side):
        if plan := _best_attack(view, aims, decision, target):
            worth, order = plan
            if worth >= WORTHWHILE or assaulting(view, target):
                plans.append((worth + (target in aims.keys), order))
    yield from (order for _, order in sorted(plans, key=lambda plan: -plan[0]))


def _best_attack(view: View, aims: Aims, decision: Combat, target: str) -> tuple[float, Attack] | None:
    """Start from every unit and all the support, then give up whatever adds too little."""
    everyone = Attack(
        target, tuple(unit.id for unit in attackers(view, decision.side, target) if unit.counter.combatant)
    )
    if not everyone.units or not allowed(check, view, everyone):
        return None

    def rated(order: Attack) -> tuple[float, Attack]:
        outlook = attack_value(view, aims, decision, order)
        return outlook.worth - AIR_POINT * order.air - ATTACKER * len(order.units) if outlook else -FAR, order

    air = air_support(view, everyone, min(air_limit(view, "attacking"), air_at_hand(view, decision.side)))
    best = rated(replace(everyone, air=air, support=_support(view, decision.side, everyone)))
    for id in reversed(everyone.units):
        fewer = replace(best[1], units=tuple(other for other in best[1].units if other != id))
        # An HQ supports only its own units.
        if fewer.units and (not view.scenario.advanced or allowed(check, view, fewer)):
            best = max(best, rated(fewer), key=lambda plan: plan[0])
    best = max((best, *(rated(replace(best[1], air=less)) for less in range(air))), key=lambda plan: plan[0])
    return best[0], escorted(view, decision.side, best[1])


def air_support(view: View, order: Attack | Defend, most: int) -> int:
    """Return as much of that air support as can fly. Units of different nations can't always fly together."""
    return next((air for air in range(most, 0, -1) if allowed(check, view, replace(order, air=air))), 0)


def escorted(view: View, side: str, order: Supported) -> Supported:
    wanted = escorts_wanted(view, side) if view.scenario.advanced and order.air else 0
    guarded = (replace(order, escort=escort) for escort in range(wanted, 0, -1))
    return next((each for each in guarded if allowed(check, view, each)), order)


def _support(view: View, side: str, order: Attack | Defend) -> tuple[str, ...]:
    """Choose support, ships before helicopters, which have few missions and draw fire."""
    chosen: list[Unit] = []
    able = (unit for unit in view.forces(side) if not unit.counter.ground)
    for unit in sorted(able, key=lambda unit: (unit.counter.helicopter, -unit.face.support)):
        if sum(other.face.support for other in chosen) >= view.const(SUPPORT_MOST):
            break
        if allowed(check, view, replace(order, support=tuple(other.id for other in (*chosen, unit)))):
            chosen.append(unit)
    ids = tuple(unit.id for unit in chosen)
    hqs = sorted((unit for unit in view.forces(side) if unit.counter.guns), key=lambda hq: -hq.face.support)
    for kind in ("hq", "artillery"):
        backed = ((*ids, hq.id) for hq in hqs if hq.counter.kind == kind)
        ids = next((more for more in backed if allowed(check, view, replace(order, support=more))), ids)
    return ids


@advises(Defense)
def defenses(view: View, decision: Defense, rng: Random) -> Iterator[Order]:
    """A side that is denying keeps its few Air Points for the ground that matters."""
    support = _support(view, decision.side, Defend())
    air = min(air_limit(view, "defending"), air_at_hand(view, decision.side))
    aims = aims_of(view, decision.side)
    if aims.denying and decision.target not in aims.ground:
        air = 0
    yield from (escorted(view, decision.side, Defend(air=air, support=support)), Defend(support=support), Defend())


@advises(Losses)
def losses(view: View, decision: Losses, rng: Random) -> Iterator[Order]:
    weakest = sorted(view.pick(decision.units), key=lambda unit: (unit.face.defense, unit.face.efficiency))
    for first in range(len(weakest) - decision.steps + 1):
        yield Lose(tuple(unit.id for unit in weakest[first : first + decision.steps]))


@advises(Withdrawal)
def withdrawals(view: View, decision: Withdrawal, rng: Random) -> Iterator[Order]:
    yield Stand()
    aims, zones = aims_of(view, decision.side), enemy_zones(view, decision.side)
    units = view.pick(view.get(Fighting).retreating)

    def best_first(unit: Unit) -> list[str]:
        return sorted(retreats(view, unit), key=lambda to: (to not in aims.ground, to in zones, _off(view, aims, to)))

    yield from (Retreat(to) for to in best_first(units[0]))
    if len(units) > 1:
        yield from (Retreat(to, (unit.id,)) for unit in units for to in best_first(unit))


def _off(view: View, aims: Aims, place: str) -> int:
    return min((trek(view, place, aim) for aim in aims.ground), default=0)


@advises(Pursuit)
def pursuits(view: View, decision: Pursuit, rng: Random) -> Iterator[Order]:
    """An aim is always entered. Nothing else is worth stripping a garrison for."""
    aims, target = aims_of(view, decision.side), decision.target
    if aims.denying:
        yield from _follow_up(view, aims, decision)
        return
    need = garrison(view, aims, target) if target in aims.places else 0
    going: list[Unit] = []
    for unit in sorted(view.pick(decision.units), key=lambda unit: unit.at in aims.places):
        left = points(other for other in ground_units(view, unit.at, unit.side) if other not in (unit, *going))
        spare = unit.at not in aims.places or left >= garrison(view, aims, unit.at)
        needed = points(going) < need and (not going or (target in aims.keys and unit.at not in aims.keys))
        useful = _off(view, aims, target) <= _off(view, aims, unit.at)
        if (needed or (spare and useful)) and has_room(view, target, [*going, unit]):
            going.append(unit)
    if going:
        yield Advance(() if len(going) == len(decision.units) else tuple(unit.id for unit in going))
    yield from (Done(), Advance())


def _follow_up(view: View, aims: Aims, decision: Pursuit) -> Iterator[Order]:
    """A garrison spares at most its weakest unit, and only for another aim, unless it is a lesser one's for a key."""
    target, going = decision.target, list[Unit]()
    for unit in sorted(view.pick(decision.units), key=lambda unit: (unit.at in aims.ground, unit.face.defense)):
        if target in aims.keys:
            wanted = not going or unit.at not in aims.keys
        elif target in aims.ground:
            wanted = unit.at not in aims.ground or (not going and len(ground_units(view, unit.at, unit.side)) > 1)
        else:
            wanted = unit.at not in aims.ground and _off(view, aims, target) <= _off(view, aims, unit.at)
        if wanted and has_room(view, target, [*going, unit]):
            going.append(unit)
    # The ferry may not carry them all.
    yield from (Advance(tuple(unit.id for unit in going[:most])) for most in range(len(going), 0, -1))
    yield from (Done(), Advance())
