"""The odds of combat, retreat and clearing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from engine.advanced.air.forces import ready
from engine.advanced.air.odds import air_defenses, move_defenses, support_lost
from engine.advanced.air.support import support_packages
from engine.core.choices import owed
from engine.core.dice import FACES, net
from engine.core.errors import Illegal, Refusal
from engine.core.orders import Done
from engine.core.ruleset import Gather, Value
from engine.core.view import Unit, View, with_corner, with_units
from engine.forecasts.forecast import Forecast, at_most, forecast, one_roll, rolls_of
from engine.forecasts.trials import totals
from engine.series.air.odds import under_fire
from engine.series.air.points import has_air_units
from engine.series.clearing import (
    CLEARING_MODIFIERS,
    ClearingLead,
    Lead,
    Operation,
    marker_values,
    shortfall,
)
from engine.series.decisions import Combat, Movement, Withdrawal
from engine.series.ground import bridges, retreat
from engine.series.ground.attack import battle, declared, defended, supported
from engine.series.ground.battle import result_of
from engine.series.ground.column import battle_efficiency, work_out
from engine.series.ground.evacuation import missions_out
from engine.series.ground.retreat_paths import exposed, retreats
from engine.series.ground.stacking import together
from engine.series.ground.support import AIR_POINTS_MOST, missions
from engine.series.orders import Assault, Attack, Defend, Move, Retreat, Stand, Support
from engine.series.state import AIR_POINTS_LEFT, Assaults, Battle, Force, Territory
from engine.series.territory import enemies_at, must_clear, takes_control

# Rolls that come between the support's arrival and the combat roll.
ROLLS_BEFORE_COMBAT: Gather[Battle, Forecast] = Gather()
# Where there are such rolls, the whole attack's chances. It is given what air defense may add to the combat roll.
COMBAT_ALL_TOLD: Gather[tuple[Battle, list[tuple[int, Fraction]]], Forecast] = Gather()
# What air defense may add to the combat roll, with the chances.
SUPPORT_LOST: Value[Battle, Iterable[tuple[int, Fraction]]] = Value()


def _support_lost(view: View, fought: Battle) -> list[tuple[int, Fraction]]:
    return list(SUPPORT_LOST(view, fought, support_lost(view, fought) if has_air_units(view) else ()))


def _support_fire(view: View, force: Force, target: str) -> Iterator[Forecast]:
    if has_air_units(view):
        packages = support_packages(view, force, target)
        return (shot for package in packages for shot in air_defenses(view, package))
    return (shot for mission in missions(view, force, target).values() for shot in under_fire(view, mission))


def combat_forecast(view: View, fought: Battle, *notes: str) -> Iterator[Forecast]:
    odds = work_out(view, fought)

    def result(total: int) -> str:
        return str(result_of(view, fought, odds.column, total))

    fire = [shot for force in (fought.attacker, fought.defender) for shot in _support_fire(view, force, fought.target)]
    if fire:
        notes = ("This is if all support gets through.", *notes)
    rolled = one_roll(f"Attack on {view.name(fought.target)}", odds.modifiers, result, *notes)
    checks = ROLLS_BEFORE_COMBAT(view, fought)
    yield from (*fire, *checks, replace(rolled, odds=odds))
    if checks:
        yield from COMBAT_ALL_TOLD(view, (fought, _support_lost(view, fought) if fire else [(0, Fraction(1))]))
    elif fire and view.scenario.advanced:
        rolls = (
            (die + net(odds.modifiers) + lost, p) for lost, p in _support_lost(view, fought) for die in range(FACES)
        )
        spread = totals((result(total), chance / FACES) for total, chance in sorted(rolls))
        yield Forecast("The attack, all told", spread=tuple(spread))


@rolls_of.register
def _attack(order: Attack, view: View) -> Iterator[Forecast]:
    assert isinstance(view.decision, Combat)
    fought = declared(view, view.decision, order)
    air = min(view.const(AIR_POINTS_MOST["defending"]), view.track(AIR_POINTS_LEFT, fought.defender.side))
    more = f"up to {air} Air Point{'s' * (air != 1)} and " if air else ""
    if has_air_units(view) and any(plane.ratings.support for plane in ready(view, fought.defender.side)):
        more = "air support and "
    note = f"The defender may name another lead unit, and add {more}any support in range."
    if fought.amphibious:
        note = f"If the marines do not take the beach, the attack costs one more step (SR 8.5.8.1). {note}"
    return combat_forecast(view, fought, note)


@rolls_of.register
def _assault(order: Assault, view: View) -> list[Forecast]:
    """Nothing is rolled until the combat segment, but marines who are sent against a held beach have to attack it."""
    decision = owed(view)
    if not isinstance(decision, Movement | Combat) or not enemies_at(view, order.target, decision.side):
        return []
    landing = with_corner(view, Assaults({**view.get(Assaults).targets, **dict.fromkeys(order.units, order.target)}))
    landing.decisions = (Combat(decision.side, "exploitation" if decision.kind == "exploitation" else "basic"),)
    try:
        *_, fight = forecast(landing, Attack(order.target, order.units))
    except Refusal as refusal:
        return [Forecast(f"By themselves they could not attack {view.name(order.target)}", notes=(str(refusal),))]
    later = "This is rolled when you give 'attack' in the combat segment, where other units and support may join."
    return [replace(fight, notes=(later, *fight.notes))]


@rolls_of.register
def _defend(order: Defend, view: View) -> Iterator[Forecast]:
    return combat_forecast(view, defended(view, order))


@rolls_of.register
def _support(order: Support, view: View) -> Iterator[Forecast]:
    return combat_forecast(view, supported(view, order), "The defender may still add support.")


@rolls_of.register
def _stand(order: Stand, view: View) -> list[Forecast]:
    _, rating = retreat.least_efficient(view)
    return [at_most("Standing fast", rating, retreat.STANDING)]


@rolls_of.register
def _stay(order: Done, view: View) -> list[Forecast]:
    if not isinstance(view.decision, Withdrawal):
        return []
    least, rating = retreat.least_efficient(view)
    return [at_most(retreat.trapped_title(least), rating, retreat.HOLDING_TOGETHER)]


@rolls_of.register
def _retreat(order: Retreat, view: View) -> Iterator[Forecast]:
    units = retreat.going_back(view, order)
    carried = retreat.flown_or_shipped(view, units, order)
    for unit in retreat.left_uncovered(view, units):
        rating = battle_efficiency(view, battle(view), unit.id)
        yield at_most(f"{unit.name} caught while retreating", rating, retreat.HOLDING_TOGETHER)
    for unit in (unit for unit in units if unit not in carried):
        for hex in retreats(view, unit, order.via)[order.to][1:]:
            if exposed(view, unit.side, hex):
                rating = retreat.rating_at(view, unit, hex)
                yield at_most(f"{unit.name} passing the enemy zone at {hex}", rating, retreat.HOLDING_TOGETHER)
    for mission in missions_out(view, carried, order) if carried else ():
        yield from (
            move_defenses(view, mission) if has_air_units(view) else under_fire(view, mission, ignoring_aborts=True)
        )


@rolls_of.register
def _move(order: Move, view: View) -> list[Forecast]:
    if not isinstance(view.decision, Movement):
        return []
    units = view.pick(order.units)
    clears = must_clear(view, units[0].side, order.to) and any(takes_control(view, unit) for unit in units)
    return clearing_forecast(view, order.to, units) if clears else []


@rolls_of.register
def _lead(order: Lead, view: View) -> list[Forecast]:
    decision = owed(view)
    assert isinstance(decision, ClearingLead)
    return [_clearing(view, decision.operation(view, order.unit))]


@rolls_of.register
def _bridge(order: bridges.BridgeOrder, view: View) -> list[Forecast]:
    attempt = bridges.attempt_of(owed(view).side, order)
    most, modifiers = bridges.chance(view, attempt)
    title, results = bridges.wording(attempt)
    at_once = order.now or isinstance(view.decision, bridges.BridgeWork)
    return [at_most(title if at_once else f"{title} when the segment ends", most, results, modifiers)]


def clearing_forecast(view: View, place: str, joining: Sequence[Unit] = ()) -> list[Forecast]:
    """Forecast clearing for each marker that it could be, with the units there and any that would join them."""
    if not must_clear(view, view.side or "", place):
        raise Illegal(f"You have nothing to clear at {view.name(place)}", "SR 8.4.1")
    there = together(view, place, joining) if joining else view.at(place)
    ids = [unit.id for unit in there if takes_control(view, unit) and unit.side == view.side]
    if not ids:
        raise Illegal(f"You have no combat unit at {view.name(place)}", "SR 8.4.1", "Name the units that would go.")
    view = with_units(view, (replace(unit, at=place) for unit in view.pick(ids)))
    marker = view.get(Territory).clearing.get(place)
    values = [marker.value] if marker and marker.value is not None else list(marker_values(view))
    forecasts = [_clearing(view, Operation(place, tuple(view.pick(ids)), value)) for value in values]
    if len(forecasts) > 1:
        results = [result for each in forecasts for result in each.results]
        spread = tuple((result, Fraction(results.count(result), len(results))) for result in dict.fromkeys(results))
        forecasts.append(Forecast(f"Clearing {view.name(place)}, all told", spread=spread))
    return forecasts


def _clearing(view: View, operation: Operation) -> Forecast:
    failure = "fails, and loses a step" if shortfall(view, operation) else "fails"
    modifiers = CLEARING_MODIFIERS(view, operation)
    results = tuple("cleared" if die + net(modifiers) >= operation.marker else failure for die in range(FACES))
    return Forecast(f"Clearing {view.name(operation.place)} against a marker of {operation.marker}", modifiers, results)
