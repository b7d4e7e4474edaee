"""The odds of a mission's way through the air defenses, of air combat, and of support arriving."""

from collections.abc import Container, Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod
from typing import get_args

from engine.advanced.air.combat import ROUNDS, SHOT_MODIFIERS, Shot, fight, shot_at
from engine.advanced.air.defenses import SIGHTING, Fire, Stage, fire
from engine.advanced.air.forces import Plane, best_fighters, planes
from engine.advanced.air.missions import (
    Approach,
    airborne,
    could_intercept,
    drop_marker,
    interceptable,
    interception_order,
)
from engine.advanced.air.orders import Intercept, Pair
from engine.advanced.air.package import MISSILE, Package
from engine.advanced.air.state import AirForces
from engine.advanced.air.support import lift_package, reinforced, support_packages
from engine.advanced.targets import level
from engine.core.dice import FACES, net
from engine.core.errors import listed
from engine.core.ruleset import Gather, Value
from engine.core.view import View
from engine.forecasts.forecast import Forecast, one_roll, rolls_of
from engine.forecasts.trials import Trial, Ways, after, every_way, totals
from engine.series.air.lift import Lift
from engine.series.air.paradrop import DROP_MODIFIERS
from engine.series.ground.chart import capped_support
from engine.series.ground.support import AIR, support_modifiers
from engine.series.state import Battle, Fighting, Force

SIGHTINGS = {"ED": "detected early", "D": "detected", "": "not detected"}
GUNFIRE = {"X": "one is hit", "A": "one turns back", "2": "+2 to its rolls", "1": "+1 to its rolls", "": "no effect"}
SHOTS = {
    "X": "destroyed",
    "DA": "damaged, and turns back",
    "D": "damaged",
    "A": "turns back",
    "Ad": "the firer gains the advantage",
    "": "a miss",
}
_STAGES = {"detection": "Detection of {}", "sam": "SAMs against {}, if detected", "aaa": "AAA against {}"}
# The parts of a mission that the air defenses fire at one by one, if they do not fire at it as a whole.
SEPARATE_TARGETS: Gather[Package, Package] = Gather()
# The rolls of a fighter that meets the missile in the air.
AGAINST_A_MISSILE: Value[Plane, list[Forecast]] = Value()
# The rolls that interceptors face before they fight.
BEFORE_INTERCEPTING: Gather[list[Plane], Forecast] = Gather()


def _name(view: View, package: Package) -> str:
    if package.flyers == (MISSILE,):
        return "the drone" if package.task == "drone" else "the missile"
    return listed(map(view.name, package.flyers), "and")


def _gunfire(package: Package) -> dict[str, str]:
    if package.flyers == (MISSILE,):
        return GUNFIRE | dict.fromkeys("XA", "shot down")
    if package.task == "patrol":
        return GUNFIRE | {points: f"+{points} to one in air combat" for points in "12"}
    if package.task == "support":
        return GUNFIRE | {points: f"{points} less support" for points in "12"}
    return GUNFIRE


def _stage(view: View, package: Package, stage: Stage, guns: Fire) -> Forecast:
    words = SIGHTINGS if stage == "detection" else _gunfire(package)
    title = f"{_STAGES[stage].format(_name(view, package))} ({guns.column})"

    def result(total: int) -> str:
        printed = view.charts.result(guns.chart, guns.column, total)
        return words[SIGHTING(view, package, printed) if stage == "detection" else printed]

    roll, hunters = one_roll(title, guns.modifiers, result), len(could_intercept(view, package))
    if hunters and package.task != "patrol" and interceptable(view, package, "ED") and SIGHTINGS["ED"] in roll.results:
        note = f"If it is detected early, the enemy has {hunters} that could intercept. What follows supposes none do."
        return replace(roll, notes=(note,))
    return roll


def air_defenses(view: View, package: Package) -> list[Forecast]:
    singly = SEPARATE_TARGETS(view, package)
    stages = [(part, stage) for part in singly or [package] for stage in get_args(Stage)]
    if len(singly) > 1:
        stages.insert(0, (package, "detection"))
    return [_stage(view, part, stage, guns) for part, stage in stages if (guns := fire(view, part, stage))]


def _among(view: View, ids: Container[str]) -> Trial:
    """Make a trial without the other air units, which would only slow it down."""
    trial, forces = Trial.of(view), view.get(AirForces)
    trial.put(replace(forces, units={id: squadron for id, squadron in forces.units.items() if id in ids}))
    return trial


def _steps(view: View, id: str) -> int:
    if unit := view.units.get(id):
        return unit.steps if unit.in_play else 0
    return planes(view)[id].steps if id in planes(view) else 1


def arrivals(view: View, package: Package) -> Ways:
    """Return each state that the mission can be in when it reaches its target, if it is not intercepted."""

    def key(trial: Trial) -> Hashable:
        return airborne(trial), tuple(_steps(trial, id) for id in package.flyers)

    return after(_among(view, (*package.flyers, *package.escorts)), Approach(package), key)


def losses(view: View, package: Package, ways: Ways) -> list[Forecast]:
    """Forecast the mission's losses. A missile has none, since it is spent in any case."""

    def fate(trial: Trial) -> str:
        if lost := sum(_steps(view, id) - _steps(trial, id) for id in package.flyers):
            return f"loses {'a step' if lost == 1 else f'{lost} steps'}"
        return "no loss" if airborne(trial).flyers == package.flyers else "no loss, but not all get through"

    spread = tuple(sorted(totals((fate(trial), chance) for trial, chance in ways), key=lambda each: -each[1]))
    at_risk = len(spread) > 1 and package.flyers != (MISSILE,)
    return [Forecast(f"The risk to {_name(view, package)}, all told", spread=spread)] if at_risk else []


def flight(view: View, lifts: Sequence[Lift]) -> Iterator[Forecast]:
    package = lift_package(view, lifts)
    yield from (fired := air_defenses(view, package))
    ways = arrivals(view, package) if fired else []
    for lift in lifts:
        if lift.manner == "paradrop":
            title = f"{view.name(lift.unit)} dropping on {view.name(lift.to)}"
            unhindered = ("This is if the air defenses have no effect.",) if fired else ()
            yield one_roll(title, DROP_MODIFIERS(view, lift), partial(_scatter, view, lift), *unhindered)
        if ways:
            ends = (
                (end, chance / FACES)
                for trial, chance in ways
                for end in _landings(trial, lift, _steps(view, lift.unit))
            )
            yield Forecast(f"{view.name(lift.unit)}, all told", spread=tuple(sorted(totals(ends))))


def _scatter(view: View, lift: Lift, total: int) -> str:
    return f"Strike {marker}" if (marker := drop_marker(view, lift.to, total)) else "lands whole"


def _landings(trial: Trial, lift: Lift, steps: int) -> Iterator[str]:
    """Yield the result of the landing for each face of the paradrop die."""
    arrives = lift.unit in airborne(trial).flyers
    modifier = net(DROP_MODIFIERS(trial, lift))
    for die in range(FACES):
        marker = drop_marker(trial, lift.to, die + modifier) if arrives and lift.manner == "paradrop" else 0
        lost = steps - _steps(trial, lift.unit) + (level(trial, lift.unit) + marker > 2)
        way = "lands" if arrives else "turns back"
        state = f"{way}, a step weaker" if lost else way if marker else f"{way} whole"
        yield "is eliminated" if lost >= steps else state + (", with a Strike marker" if marker else "")


def duel(view: View, first: str, second: str, laden: Container[str] = ()) -> Iterator[Forecast]:
    for round in ROUNDS:
        for firer, target in ((first, second), (second, first)):
            if shot := shot_at(view, firer, target, round, firer in laden):
                title = f"{round.capitalize()}: {firer} at {view.name(target)} ({shot.column})"
                yield one_roll(title, SHOT_MODIFIERS(view, shot), partial(_shot, view, shot))
    turned: dict[Trial, set[str]] = {}

    def work(trial: Trial) -> None:
        turned[trial] = fight(trial, first, second, laden)

    ways = every_way(_among(view, (first, second)), work)
    for id in (second, first):
        fates = totals((_fate(view, trial, id, id in turned[trial]), chance) for trial, chance in ways)
        yield Forecast(f"{view.name(id)}, all told", spread=tuple(sorted(fates, key=_worst_first)))


def _shot(view: View, shot: Shot, total: int) -> str:
    return SHOTS[view.charts.result(shot.chart, shot.column, total)]


def _fate(view: View, trial: Trial, id: str, out: bool) -> str:
    if not _steps(trial, id):
        return SHOTS["X"]
    result = ("D" if _steps(trial, id) < _steps(view, id) else "") + ("A" if out else "")
    return SHOTS[result] if result else "unharmed"


def _worst_first(fate: tuple[str, Fraction]) -> int:
    return [*SHOTS.values(), "unharmed"].index(fate[0])


@rolls_of.register
def _pair(order: Pair, view: View) -> Iterator[Forecast]:
    return duel(view, order.own, order.enemy)


@rolls_of.register
def _intercept(order: Intercept, view: View) -> Iterator[Forecast]:
    package = airborne(view)
    hunters = best_fighters(planes(view)[id] for id in order.aircraft)
    if package.flyers == (MISSILE,):
        yield from AGAINST_A_MISSILE(view, hunters[0], [])
        return
    yield from BEFORE_INTERCEPTING(view, hunters)
    for hunter, id in zip(hunters, interception_order(view, package), strict=False):
        yield from duel(view, hunter.id, id, package.flyers)


def _points(view: View, force: Force, key: str) -> int:
    """Return one mission's support points, before the limit on net support."""
    alone = replace(force, support=()) if key == AIR else replace(force, air=0, aircraft=(), support=(key,))
    return net(tuple(support_modifiers(view, alone, attacking=False)))


def _shortfalls(view: View, force: Force, target: str, attacking: bool) -> Iterator[tuple[int, Fraction]]:
    lost = {
        key: list(
            totals(
                (
                    _points(view, force, key) - _points(trial, reinforced(trial, force, key, airborne(trial)), key),
                    chance,
                )
                for trial, chance in arrivals(view, package)
            )
        )
        for key, package in support_packages(view, force, target).items()
    }
    whole = net(tuple(support_modifiers(view, force, attacking)))
    for fates in product(*lost.values()):
        thinned = replace(force, turned_back={key: points for key, (points, _) in zip(lost, fates, strict=True)})
        chance = prod((chance for _, chance in fates), start=Fraction(1))
        yield net(tuple(support_modifiers(view, thinned, attacking))) - whole, chance


def support_lost(view: View, fought: Battle) -> Iterator[tuple[int, Fraction]]:
    """Yield what the air defenses may add to the combat roll, if nobody intercepts."""
    view = Trial.of(view)
    view.put(Fighting(fought))
    attack = totals(_shortfalls(view, fought.attacker, fought.target, attacking=True))
    defense = totals(_shortfalls(view, fought.defender, fought.target, attacking=False))
    ours = support_modifiers(view, fought.attacker, attacking=True)
    theirs = support_modifiers(view, fought.defender, attacking=False)
    whole = net((*ours, *theirs))
    return totals(
        (capped_support(view, whole + a + d) - capped_support(view, whole), p * q)
        for (a, p), (d, q) in product(attack, defense)
    )
