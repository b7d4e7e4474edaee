"""The odds of air combat. They suppose that nobody breaks off, and that nobody takes on a new opponent."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from engine.advanced.air.combat import LOAD, ROUNDS, SHOT_MODIFIERS, Shot, shot_at
from engine.advanced.air.fights.engaging import heaviest_first, quarry
from engine.advanced.air.fights.rounds import FightRound
from engine.advanced.air.fights.state import Fight, Pairs, intercepted, laden, opponents_of, pairs
from engine.advanced.air.forces import Plane, best_fighters, planes
from engine.advanced.air.interception import asked_about
from engine.advanced.air.orders import Aim, Chase, Intercept, Pair
from engine.advanced.air.package import MINE, MISSILES, Package
from engine.advanced.air.state import AirForces
from engine.core.choices import owed
from engine.core.game import Game
from engine.core.ruleset import Gather
from engine.core.state import Step
from engine.core.view import View, with_corner
from engine.forecasts.forecast import Forecast, one_roll, rolls_of
from engine.forecasts.trials import Trial, after, totals

SHOTS = {
    "X": "destroyed",
    "DA": "damaged, and turns back",
    "D": "damaged",
    "A": "turns back",
    "Ad": "the firer gains the advantage",
    "": "a miss",
}
# By the mission: the rolls of a fighter that meets it, if it is a missile; and those that interceptors face first.
AGAINST_A_MISSILE: Gather[tuple[Package, Plane], Forecast] = Gather()
BEFORE_INTERCEPTING: Gather[tuple[Package, list[Plane]], Forecast] = Gather()


@dataclass(frozen=True, slots=True)
class _RestOfTheFight(Step):
    def run(self, game: Game) -> None:
        now = game.get(Fight).round
        game.push(*(FightRound(round) for round in ROUNDS[ROUNDS.index(now) :]))


def _name(view: View, id: str) -> str:
    return {LOAD: "the transports", MINE: "the minelayers"}.get(id) or view.name(id)


def _words(view: View, shot: Shot, target: str, total: int) -> str:
    result = view.charts.result(shot.chart, shot.column, total)
    if result and target == MINE:
        return SHOTS["X"]
    return "damaged or turned back, as their owner chooses" if (result, target) == ("Ad", LOAD) else SHOTS[result]


def _roll(view: View, shot: Shot, target: str) -> Forecast:
    title = f"{shot.round.capitalize()}: {shot.firer.id} at {_name(view, target)} ({shot.column})"
    return one_roll(title, SHOT_MODIFIERS(view, shot), partial(_words, view, shot, target))


def _steps(view: View, there: View, id: str) -> int:
    """Return the steps that a flyer of the `view` has `there`."""
    if plane := planes(there).get(id):
        return plane.steps
    package = intercepted(view)
    if id == MINE:
        return bool((now := intercepted(there)) and MINE in now.flyers)
    return sum(unit.steps for unit in there.pick(package.strikers if package and id == LOAD else [id]))


def _fate(view: View, trial: Trial, id: str) -> str:
    if not _steps(view, trial, id):
        return SHOTS["X"]
    package = intercepted(trial)
    plane = planes(trial).get(id)
    gone = plane.box != planes(view)[id].box if plane else not (package and package.strikers)
    result = ("D" if _steps(view, trial, id) < _steps(view, view, id) else "") + ("A" if gone else "")
    return SHOTS[result] if result else "unharmed"


def _worst_first(fate: tuple[str, Fraction]) -> int:
    return [*SHOTS.values(), "unharmed"].index(fate[0])


def engagement(view: View, engaged: Pairs) -> Iterator[Forecast]:
    """Forecast one engagement from the present round on: each shot, and then what becomes of each flyer."""
    ids = list(dict.fromkeys(id for pair in engaged for id in reversed(pair)))
    fight = view.get(Fight)
    for round in ROUNDS[ROUNDS.index(fight.round) :]:
        for firer, target in (each for pair in engaged for each in (pair, pair[::-1])):
            if shot := shot_at(view, firer, target, round, laden(view, firer)):
                yield _roll(view, shot, target)
    start = Trial.of(view)
    air = view.get(AirForces)
    # The other air units would only slow the trials down.
    kept = {*ids, *(package.flyers if (package := intercepted(view)) else ())}
    start.put(replace(air, units={id: each for id, each in air.units.items() if id in kept}, pairs=engaged))
    start.put(replace(fight, interceptors=tuple(id for id in fight.interceptors if id in ids), gained=fight.advantages))

    def key(trial: Trial) -> Hashable:
        return repr(list(trial.corners.values())), tuple(_steps(view, trial, id) for id in ids)

    ways = after(start, _RestOfTheFight(), key)
    for id in ids:
        fates = totals((_fate(view, trial, id), chance) for trial, chance in ways)
        name = _name(view, id)
        yield Forecast(f"{name[0].upper()}{name[1:]}, all told", spread=tuple(sorted(fates, key=_worst_first)))


def _joining(view: View, own: str, enemy: str) -> Iterator[Forecast]:
    return engagement(view, (*(pair for pair in pairs(view) if enemy in pair), (own, enemy)))


@rolls_of.register
def _pair(order: Pair, view: View) -> Iterator[Forecast]:
    return _joining(view, order.own, order.enemy)


@rolls_of.register
def _chase(order: Chase, view: View) -> Iterator[Forecast]:
    return _joining(view, order.own, quarry(view, owed(view).side, order.own))


@rolls_of.register
def _aim(order: Aim, view: View) -> list[Forecast]:
    shot = shot_at(view, order.own, order.enemy, view.get(Fight).round, laden(view, order.own))
    return [_roll(view, shot, order.enemy)] if shot and order.enemy in opponents_of(view, order.own) else []


def likely_opponents(view: View, package: Package) -> Sequence[str]:
    """Return a mission's flyers as interceptors would meet them: the escorts, best first, and then the rest."""
    escorts = best_fighters(planes(view)[id] for id in package.escorts)
    return [*(plane.id for plane in escorts), *heaviest_first(view, package)]


@rolls_of.register
def _intercept(order: Intercept, view: View) -> Iterator[Forecast]:
    package = asked_about(view, order)
    hunters = best_fighters(planes(view)[id] for id in order.aircraft)
    if package.task in MISSILES:
        yield from (roll for hunter in hunters for roll in AGAINST_A_MISSILE(view, (package, hunter)))
        return
    yield from BEFORE_INTERCEPTING(view, (package, hunters))
    if not (enemies := likely_opponents(view, package)):
        yield Forecast("Air combat", notes=("What flies in that mission is not known yet (SR 29.2.1).",))
        return
    view = with_corner(view, Fight(package.number, order.aircraft))
    engaged = [(hunter.id, enemies[min(index, len(enemies) - 1)]) for index, hunter in enumerate(hunters)]
    if len(package.escorts) > len(hunters):
        engaged.append((hunters[0].id, enemies[1]))
    together = len({id for pair in engaged for id in pair}) <= 3
    for group in [tuple(engaged)] if together else [(pair,) for pair in engaged]:
        yield from engagement(view, group)
