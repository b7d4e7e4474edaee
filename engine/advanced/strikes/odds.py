"""The odds of strikes of every kind: the air defenses, each roll, and what becomes of the target."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache

from engine.advanced.air.forces import ready
from engine.advanced.air.missions import Approach, airborne
from engine.advanced.air.odds import SEPARATE_TARGETS, air_defenses, arrivals, losses
from engine.advanced.air.package import Package
from engine.advanced.naval.combat import boat_salvo, boats_reply, salvo, torpedo
from engine.advanced.naval.orders import Engage
from engine.advanced.state import CRUISE_MISSILES
from engine.advanced.strikes import missiles
from engine.advanced.strikes.air import blows, helicopter_package, strike_package
from engine.advanced.strikes.damage import LEVELS, harm
from engine.advanced.strikes.orders import Airstrike, AirStrikes, Ballistic, Bombard, Cruise, MissileStrikes
from engine.advanced.strikes.state import Damage
from engine.advanced.strikes.table import BALLISTIC, CRUISE, Aim, Blow, aim, by_unit
from engine.advanced.targets import TRACKS, Target, known, level, stands
from engine.core.choices import next_choices, owed
from engine.core.dice import FACES, net
from engine.core.orders import Draft
from engine.core.ruleset import allowed
from engine.core.view import View
from engine.forecasts.forecast import Forecast, one_roll, rolls_of
from engine.forecasts.trials import Trial, totals
from engine.forecasts.unused import in_hand
from engine.iran.decisions import BoatSortie
from engine.iran.orders import Fire, Sortie
from engine.iran.patrol_boats import boxes_up
from engine.iran.state import MISSILE_POINTS
from engine.series.territory import DESTROYED

RESULTS = {"": "no effect", "1": "Strike 1", "2": "Strike 2", "X": "X"}


def fate(before: View, now: View, target: Target) -> str:
    """Describe what has become of a target."""
    id = target.id
    if target.kind in TRACKS or target.kind == "boats":
        fall = _height(before, target) - _height(now, target)
        return f"falls by {fall}" if fall else "no change"
    if target.kind == "helicopter":
        hit = now.get(Damage).collateral.get(id)
        unchanged = not hit or hit == before.get(Damage).collateral.get(id)
        return "no change" if unchanged or not hit else f"a collateral damage roll for {'12X'[hit.level - 1]}"
    if not stands(now, target):
        return "destroyed"
    changes = []
    if level(now, id) > level(before, id):
        changes.append(f"{'Interdiction' if target.kind == 'roads' else 'Strike'} {level(now, id)}")
    if id in now.units and now.units[id].reduced != before.units[id].reduced:
        changes.append("loses a step")
    return " and ".join(changes) or "no change"


def _height(view: View, target: Target) -> int:
    if target.kind == "boats":
        return boxes_up(view, view.board.zone(target.id))
    return view.track(target.track, target.side)


def _results(view: View, sight: Aim) -> list[str]:
    return [sight.result(view, die + net(sight.modifiers)) for die in range(FACES)]


def all_told(view: View, side: str, target: Target, *waves: Sequence[tuple[Sequence[Aim], Fraction]]) -> Forecast:
    """Each wave is one of some volleys: rolls in turn, with the chance that it is those that are made."""
    states, order = {"no change": Trial.of(view)}, {"no change": 0}

    @cache
    def hit(state: str, amount: int) -> str:
        trial = states[state].fork()
        if stands(trial, target):
            harm(trial, side, target, amount, "", "")
        states.setdefault(words := fate(view, trial, target), trial)
        order[words] = min(order.get(words, 2 * DESTROYED), order[state] + amount)
        return words

    @cache
    def spread(start: str, sights: tuple[Aim, ...]) -> list[tuple[str, Fraction]]:
        if not sights:
            return [(start, Fraction(1))]
        faces = list(totals((LEVELS[result], Fraction(1, FACES)) for result in _results(view, sights[-1])))
        return list(totals((hit(state, n), p * q) for state, p in spread(start, sights[:-1]) for n, q in faces))

    ends = [("no change", Fraction(1))]
    for volleys in waves:
        onward = ((start, tuple(sights), chance * p) for start, chance in ends for sights, p in volleys)
        ends = list(totals((end, p * q) for start, sights, p in onward for end, q in spread(start, sights)))
    ends.sort(key=lambda end: (end[0] == "destroyed", order[end[0]]), reverse=True)
    return Forecast(f"{target.name[0].upper()}{target.name[1:]}, all told", spread=tuple(ends))


def _sights(view: View, struck: Sequence[Blow]) -> list[Aim]:
    return [aim(view, blow) for blow in struck if allowed(aim, view, blow)]


def _roll(view: View, blow: Blow, hindered: bool = False) -> Forecast:
    sight, name = aim(view, blow), view.name(blow.striker)
    caveat = ", if unhindered" if hindered else ""
    title = f"{name[0].upper()}{name[1:]} on {blow.target.name}{caveat} (column {sight.column})"
    return one_roll(title, sight.modifiers, lambda total: RESULTS[sight.result(view, total)])


def unopposed(view: View, blow: Blow) -> Iterator[Forecast]:
    yield _roll(view, blow)
    yield all_told(view, blow.side, blow.target, [([aim(view, blow)], Fraction(1))])


def mission(view: View, package: Package, impact: missiles.Impact | None = None) -> Iterator[Forecast]:
    def struck(there: View, left: Package) -> list[Blow]:
        return [impact.blow(there, left) for _ in left.flyers] if impact else blows(there, left)

    yield from (fired := air_defenses(view, package))
    yield from (_roll(view, blow, bool(fired)) for blow in struck(view, package) if allowed(aim, view, blow))
    target, waves = known(view, package.target), []
    for part in SEPARATE_TARGETS(view, package) or [package]:
        yield from losses(view, part, ways := arrivals(view, part))
        waves.append([(_sights(trial, struck(trial, airborne(trial))), chance) for trial, chance in ways])
    if target.kind != "minefield":
        yield all_told(view, package.side, target, *waves)


def _salvo(view: View, steps: tuple[Approach, missiles.Impact]) -> Iterator[Forecast]:
    return mission(view, steps[0].package, steps[1])


@rolls_of.register
def _airstrike(order: Airstrike, view: View) -> Iterator[Forecast]:
    return mission(view, strike_package(view, owed(view).side, order))


@rolls_of.register
def _bombard(order: Bombard, view: View) -> Iterator[Forecast]:
    if (unit := view.units[order.unit]).counter.ground:
        return unopposed(view, by_unit(unit, known(view, order.target)))
    return mission(view, helicopter_package(view, unit.side, order))


@rolls_of.register
def _ballistic(order: Ballistic, view: View) -> Iterator[Forecast]:
    if package := missiles.ballistic_package(view, owed(view).side, order):
        return mission(view, package, missiles.Impact(BALLISTIC, BALLISTIC))
    return unopposed(view, missiles.ballistic_blow(view, owed(view).side, order))


@rolls_of.register
def _cruise(order: Cruise, view: View) -> Iterator[Forecast]:
    side = owed(view).side
    return mission(
        view,
        missiles.missile_package(view, side, order.target),
        missiles.Impact(CRUISE, CRUISE, missiles.launcher(view, side, order)[1]),
    )


@rolls_of.register
def _engage(order: Engage, view: View) -> Iterator[Forecast]:
    ship, target = view.units[order.ship], known(view, order.target)
    blow = by_unit(ship, target)
    if target.kind == "ship":
        yield from _salvo(view, salvo(view, ship.side, ship.id, blow.row, target.id))
        return
    yield from unopposed(view, blow)
    if boats_reply(view, ship):
        first, *rest = _salvo(view, boat_salvo(view, ship.id))
        yield from (replace(first, title=f"The patrol boats fire back. {first.title}"), *rest)


def naval_ssm(view: View, order: Fire) -> Iterator[Forecast]:
    return mission(view, missiles.missile_package(view, owed(view).side, order.box), missiles.ssm_impact(view))


def sortie(view: View, order: Sortie) -> Iterator[Forecast]:
    if isinstance(view.decision, BoatSortie):
        return _salvo(view, boat_salvo(view, order.ship))
    return unopposed(view, torpedo(view, owed(view).side, order.ship))


@in_hand.register
def _air_units_left(decision: AirStrikes, view: View) -> Iterator[tuple[str, list[str]]]:
    if any(next_choices(view, Draft(Airstrike))):
        armed = (plane for plane in ready(view, decision.side) if plane.ratings.strike or plane.has("weasel"))
        types = Counter(plane.counter.type for plane in armed)
        yield "Air units that are ready to strike", [f"{number} {name}" for name, number in types.items()]


@in_hand.register
def _missiles_left(decision: MissileStrikes, view: View) -> Iterator[tuple[str, list[str]]]:
    own = [nation for nation, whose in view.scenario.side_of.items() if whose == decision.side]
    stocks = (
        (Ballistic, "ballistic", missiles.ballistic_shots(view, decision.side)),
        (Cruise, "cruise", sum(view.track(CRUISE_MISSILES, nation) for nation in own)),
        (Fire, "Naval SSM", view.track(MISSILE_POINTS, decision.side)),
    )
    left = [f"{points} {name}" for kind, name, points in stocks if points and any(next_choices(view, Draft(kind)))]
    yield "Missile points in hand, with something to fire at", left
