"""The odds of air combat, until air/interception.py brings its own."""

from collections.abc import Container, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from engine.advanced.air.combat import ROUNDS, SHOT_MODIFIERS, Shot, fight, shot_at
from engine.advanced.air.forces import Plane, best_fighters, planes
from engine.advanced.air.missions import airborne
from engine.advanced.air.old_interception import interception_order
from engine.advanced.air.orders import Intercept, Pair
from engine.advanced.air.package import MISSILE
from engine.advanced.air.state import AirForces
from engine.core.ruleset import Gather, Value
from engine.core.view import View
from engine.forecasts.forecast import Forecast, one_roll, rolls_of
from engine.forecasts.trials import Trial, every_way, totals

SHOTS = {
    "X": "destroyed",
    "DA": "damaged, and turns back",
    "D": "damaged",
    "A": "turns back",
    "Ad": "the firer gains the advantage",
    "": "a miss",
}
# The rolls of a fighter that meets the missile in the air.
AGAINST_A_MISSILE: Value[Plane, list[Forecast]] = Value()
# The rolls that interceptors face before they fight.
BEFORE_INTERCEPTING: Gather[list[Plane], Forecast] = Gather()


def _among(view: View, ids: Container[str]) -> Trial:
    """Make a trial without the other air units, which would only slow it down."""
    trial, forces = Trial.of(view), view.get(AirForces)
    trial.put(replace(forces, units={id: squadron for id, squadron in forces.units.items() if id in ids}))
    return trial


def _steps(view: View, id: str) -> int:
    if unit := view.units.get(id):
        return unit.steps if unit.in_play else 0
    return planes(view)[id].steps if id in planes(view) else 1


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
