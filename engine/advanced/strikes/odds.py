"""The odds of strikes of every kind: the air defenses, each roll, and what becomes of the target."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache

from engine.advanced.air.missions import airborne
from engine.advanced.air.odds import air_defenses, arrivals, losses
from engine.advanced.air.package import Package
from engine.advanced.damage.hits import LEVELS, harm
from engine.advanced.damage.state import Damage
from engine.advanced.state import CRUISE_MISSILES
from engine.advanced.strikes.air import armed, blow_of, helicopter_package, strike_aims, strike_package
from engine.advanced.strikes.declared import Missile
from engine.advanced.strikes.launchers import ballistic_shots, launcher_of
from engine.advanced.strikes.mining import mining_package
from engine.advanced.strikes.missiles import missile_blow, missile_package
from engine.advanced.strikes.orders import Airmine, Airstrike, AirStrikes, Ballistic, Bombard, Cruise, MissileStrikes
from engine.advanced.strikes.table import Aim, Blow, aim, by_unit
from engine.advanced.targets import TRACKS, Target, known, level, stands
from engine.core.choices import next_choices, owed
from engine.core.dice import FACES, net
from engine.core.orders import Draft, Order
from engine.core.ruleset import allowed
from engine.core.view import View
from engine.forecasts.forecast import Forecast, one_roll, rolls_of
from engine.forecasts.trials import Trial, totals
from engine.forecasts.unused import in_hand
from engine.iran.orders import Fire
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


def _sights(view: View, struck: Sequence[Blow], target: Target) -> list[Aim]:
    return [aim(view, blow) for blow in struck if blow.target.id == target.id and allowed(aim, view, blow)]


def _roll(view: View, blow: Blow, hindered: bool = False) -> Forecast:
    sight, name = aim(view, blow), view.name(blow.striker)
    caveat = ", if unhindered" if hindered else ""
    title = f"{name[0].upper()}{name[1:]} on {blow.target.name}{caveat} (column {sight.column})"
    return one_roll(title, sight.modifiers, lambda total: RESULTS[sight.result(view, total)])


def unopposed(view: View, blow: Blow) -> Iterator[Forecast]:
    yield _roll(view, blow)
    yield all_told(view, blow.side, blow.target, [([aim(view, blow)], Fraction(1))])


# The blows that a mission makes, by its state as it attacks.
Blows = Callable[[View, Package], list[Blow]]


def mission(view: View, package: Package, blows: Blows) -> Iterator[Forecast]:
    """Forecast a mission's way through the defenses, each of its rolls, and what becomes of each target."""
    yield from (fired := air_defenses(view, package))
    intended = [blow for blow in blows(view, package) if allowed(aim, view, blow)]
    yield from (_roll(view, blow, bool(fired)) for blow in intended)
    yield from losses(view, package)
    ways = [(blows(trial, airborne(trial)), trial, chance) for trial, chance in arrivals(view, package)]
    for target in dict.fromkeys(blow.target for blow in intended):
        volleys = [(_sights(trial, struck, target), chance) for struck, trial, chance in ways]
        yield all_told(view, package.side, target, volleys)


def strike_odds(view: View, package: Package, aims: dict[str, str] | None = None) -> Iterator[Forecast]:
    def blows(there: View, left: Package) -> list[Blow]:
        return [blow_of(there, left, id, (aims or {}).get(id, "")) for id in left.strikers]

    return mission(view, package, blows)


def missile_odds(view: View, missile: Missile) -> Iterator[Forecast]:
    def blows(there: View, left: Package) -> list[Blow]:
        return [missile_blow(there, missile, left) for _ in left.strikers]

    return mission(view, missile_package(view, missile), blows)


def launch_odds(order: Order, view: View) -> Iterator[Forecast]:
    """Forecast any order that a `Launcher` answers."""
    return missile_odds(view, launcher_of(view, order).missile(view, owed(view).side, order))


rolls_of.register(Ballistic, launch_odds)
rolls_of.register(Cruise, launch_odds)


@rolls_of.register
def _airstrike(order: Airstrike, view: View) -> Iterator[Forecast]:
    package = strike_package(view, owed(view).side, order)
    return strike_odds(view, package, strike_aims(package, order))


@rolls_of.register
def _bombard(order: Bombard, view: View) -> Iterator[Forecast]:
    if (unit := view.units[order.unit]).counter.helicopter:
        return strike_odds(view, helicopter_package(view, unit.side, order))
    return unopposed(view, by_unit(unit, known(view, order.target)))


@rolls_of.register
def _airmine(order: Airmine, view: View) -> Iterator[Forecast]:
    return mining_odds(view, mining_package(view, owed(view).side, order))


def mining_odds(view: View, package: Package) -> Iterator[Forecast]:
    yield from air_defenses(view, package)
    laid = sum((chance for trial, chance in arrivals(view, package) if airborne(trial).strikers), Fraction(0))
    ends = (("the mines are laid", laid), ("the marker is lost", 1 - laid))
    yield Forecast(f"Mining {view.name(package.place)}, all told", spread=tuple(end for end in ends if end[1]))


@in_hand.register
def _air_units_left(decision: AirStrikes, view: View) -> Iterator[tuple[str, list[str]]]:
    if any(next_choices(view, Draft(Airstrike))):
        types = Counter(plane.counter.type for plane in armed(view, decision.side) if plane.box == "ready")
        yield "Air units that are ready to strike", [f"{number} {name}" for name, number in types.items()]


@in_hand.register
def _missiles_left(decision: MissileStrikes, view: View) -> Iterator[tuple[str, list[str]]]:
    own = [nation for nation, whose in view.scenario.side_of.items() if whose == decision.side]
    stocks = (
        (Ballistic, "ballistic", ballistic_shots(view, decision.side)),
        (Cruise, "cruise", sum(view.track(CRUISE_MISSILES, nation) for nation in own)),
        (Fire, "Naval SSM", view.track(MISSILE_POINTS, decision.side)),
    )
    left = [f"{points} {name}" for kind, name, points in stocks if points and any(next_choices(view, Draft(kind)))]
    yield "Missile points in hand, with something to fire at", left
