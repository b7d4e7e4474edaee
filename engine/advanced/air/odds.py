"""The odds of a mission's way through the air defenses, and of support arriving.

They suppose that nobody intercepts, that what is hit goes on, and that what is aborted turns back.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from engine.advanced.air import forces
from engine.advanced.air.defenses import Fire, a_real_choice, cover, fire, sighting
from engine.advanced.air.gauntlet import PRESS_LOSS, PRESS_MODIFIER, SOUGHT_SINGLY, interceptable
from engine.advanced.air.interception import could_intercept
from engine.advanced.air.mission_events import Press, Pressing
from engine.advanced.air.missions import SETTING_OUT, airborne, mission, without
from engine.advanced.air.package import MINE, MISSILE, InFlight, Package
from engine.advanced.air.results import Volley, effect_of, goes_along, is_cargo, targets_in_turn, volleys
from engine.advanced.air.support import rating_left, support_packages
from engine.advanced.air.transports import drop_marker, legs, move_package
from engine.advanced.targets import level
from engine.core.choices import owed
from engine.core.dice import FACES, Modifier, net
from engine.core.errors import listed
from engine.core.ruleset import Gather
from engine.core.view import View
from engine.forecasts.forecast import Forecast, at_most, one_roll, rolls_of
from engine.forecasts.trials import Trial, Ways, every_way, merged, totals
from engine.series.air.defense import Mission
from engine.series.air.lift import Lift, mission_of
from engine.series.air.paradrop import DROP_MODIFIERS
from engine.series.ground.chart import capped_support
from engine.series.ground.support import support_modifiers
from engine.series.state import Battle, Fighting, Force, Spent

SIGHTINGS = {"ED": "detected early", "D": "detected", "": "not detected"}
GUNFIRE = {"X": "loses a step", "A": "aborted", "2": "+2 to its roll", "1": "+1 to its roll", "": "no effect"}

ALWAYS = Fraction(1)


class Fate(NamedTuple):
    """A fate is what becomes of one flyer: whether it attacks, the steps that it loses, and what hinders its attack."""

    attacks: bool = True
    lost_before: int = 0
    lost_after: int = 0
    hindrance: int = 0
    aborted: bool = False


UNHARMED = Fate()
# The fire that a mission meets as it sets out.
OTHER_FIRE: Gather[Package, Forecast] = Gather()


def _name(view: View, package: Package, ids: Sequence[str]) -> str:
    if MISSILE in ids:
        return {"drone": "the drone", "salvo": "the salvo"}.get(package.task, "the missile")
    return listed(("the minelayers" if id == MINE else view.name(id) for id in ids), "and")


def _named(view: View, package: Package, flyer: str) -> str:
    return _name(view, package, package.strikers if is_cargo(view, package, flyer) else (flyer,))


def _column(view: View, package: Package, guns: Fire) -> str:
    if guns.naval:
        return f"ships' {guns.column}"
    return "local" if cover(view, package) == "local" else guns.column


def _detection(view: View, package: Package, flyer: str = "") -> Iterator[Forecast]:
    if not (radar := fire(view, package, "detection", flyer)):
        return
    where = f" leaving {view.name(package.place)}" if package.leaving else ""
    whom = _name(view, package, (flyer,) if flyer else package.strikers)
    title = f"Detection of {whom}{where} ({_column(view, package, radar)})"
    roll = one_roll(title, radar.modifiers, lambda total: SIGHTINGS[sighting(view, package, radar, total)])
    notes = []
    early = not flyer and SIGHTINGS["ED"] in roll.results and interceptable(view, package, "ED")
    if early and (hunters := len(could_intercept(view, package))):
        notes.append(
            f"If it is detected early, the enemy has {hunters} that could intercept. What follows supposes none do."
        )
    if a_real_choice(view, package, "detection") or a_real_choice(view, package, "sam"):
        notes.append("The enemy may use its tracks instead of its ships' values (SR 17.1.5.1.3).")
    yield replace(roll, notes=tuple(notes))


def _words(view: View, package: Package, flyer: str, volley: Volley, total: int) -> str:
    result = view.charts.result(volley.guns.chart, volley.guns.column, total)
    match effect_of(view, package, flyer, volley, result):
        case "hindered" if package.task == "support":
            return f"{result} less support"
        case "hindered" if package.task == "patrol":
            return f"+{result} in air combat"
        case "hindered" | "hit":
            return GUNFIRE[result]
        case "aborted":
            return "turned back" if is_cargo(view, package, flyer) else GUNFIRE["A"]
        case "spoilt":
            return "shot down" if flyer in (MISSILE, MINE) else "the strike misses"
    return GUNFIRE[""]


def _gunfire(view: View, package: Package, flyer: str) -> Iterator[Forecast]:
    seen = volleys(view, replace(package, detected=True), flyer) if fire(view, package, "detection") else []
    unseen = volleys(view, replace(package, detected=False), flyer)
    for volley in dict.fromkeys((*seen, *unseen)):
        guns = "SAMs" if volley.stage == "sam" else "Close-in guns" if volley.guns.naval else "AAA"
        when = ", afterwards if undetected" if volley.afterwards else "" if volley in unseen else ", if detected"
        title = f"{guns} against {_named(view, package, flyer)}{when} ({_column(view, package, volley.guns)})"
        roll = one_roll(title, volley.guns.modifiers, partial(_words, view, package, flyer, volley))
        if not volley.afterwards or set(roll.results) != {GUNFIRE[""]}:
            yield roll


def air_defenses(view: View, package: Package) -> list[Forecast]:
    """Return every roll that a mission may face."""
    rolls = [*OTHER_FIRE(view, package), *_detection(view, package)]
    for flyer in targets_in_turn(view, package):
        if SOUGHT_SINGLY(view, package, False):
            rolls += _detection(view, package, flyer)
        rolls += _gunfire(view, package, flyer)
    return rolls


def _chance_seen(view: View, package: Package, flyer: str = "") -> Fraction:
    if not (radar := fire(view, package, "detection", flyer)):
        return Fraction(0)
    return Fraction(
        sum(bool(sighting(view, package, radar, die + net(radar.modifiers))) for die in range(FACES)), FACES
    )


def _either_way(package: Package, seen: Fraction) -> list[tuple[Package, Fraction]]:
    ways = ((replace(package, detected=True), seen), (replace(package, detected=False), 1 - seen))
    return [way for way in ways if way[1]]


def _steps(view: View, package: Package, flyer: str) -> int:
    if is_cargo(view, package, flyer):
        return sum(unit.steps for unit in view.pick(package.strikers))
    if unit := view.units.get(flyer):
        return unit.steps
    return forces.planes(view)[flyer].steps if flyer in forces.planes(view) else 1


def _goes_on(view: View, package: Package, flyer: str, lost: int) -> bool:
    """Return whether a flyer that has lost so many steps can still carry out its mission."""
    if lost >= _steps(view, package, flyer):
        return False
    plane = forces.planes(view).get(flyer)
    return not plane or goes_along(package, flyer) or forces.fit_for(replace(plane, reduced=True), package.task)


def _suffered(view: View, package: Package, flyer: str, fate: Fate, volley: Volley, die: int) -> Fate:
    result = view.charts.result(volley.guns.chart, volley.guns.column, die + net(volley.guns.modifiers))
    match effect_of(view, package, flyer, volley, result):
        case "hindered":
            return fate._replace(hindrance=fate.hindrance + int(result))
        case "hit" if volley.afterwards:
            return fate._replace(lost_after=1)
        case "hit":
            lost = fate.lost_before + 1
            return fate._replace(lost_before=lost, attacks=_goes_on(view, package, flyer, lost))
        case "aborted":
            return fate._replace(aborted=True, attacks=volley.afterwards)
        case "spoilt":
            return fate._replace(attacks=False)
    return fate


def _fates(view: View, package: Package, flyer: str, start: Fate = UNHARMED) -> list[tuple[Fate, Fraction]]:
    """Return what may become of a flyer, once it is known whether its mission was detected."""
    singly = SOUGHT_SINGLY(view, package, False)
    found: list[tuple[Fate, Fraction]] = []
    for sought, chance in _either_way(package, _chance_seen(view, package, flyer)) if singly else [(package, ALWAYS)]:
        fates = [(start, chance)]
        for volley in volleys(view, sought, flyer):
            onward = (
                (_suffered(view, sought, flyer, fate, volley, die) if fate.attacks else fate, share / FACES)
                for fate, share in fates
                for die in range(FACES)
            )
            fates = list(totals(onward))
        found += fates
    return list(totals(found))


def fates(view: View, package: Package, flyer: str, start: Fate = UNHARMED) -> list[tuple[Fate, Fraction]]:
    """Return what may become of a flyer, detected or not."""
    ways = _either_way(package, _chance_seen(view, package))
    return list(totals((fate, p * q) for sought, p in ways for fate, q in _fates(view, sought, flyer, start)))


def gets_through(view: View, package: Package) -> float:
    """Return the chance that a mission's first striker gets to attack."""
    return float(sum(chance for fate, chance in fates(view, package, package.strikers[0]) if fate.attacks))


def _set_out(view: View, package: Package) -> Ways:
    """Return the ways in which the options' rolls may leave a mission before it is looked for."""
    trial = Trial.of(view)
    trial.put(InFlight((package,)))
    ways = every_way(trial, lambda each: each.put(InFlight((SETTING_OUT(each, None, package),))))
    return merged(ways, lambda each: (airborne(each), repr(each.get(Spent))))


def _at_the_target(start: Trial, outcome: Sequence[Fate]) -> Trial:
    trial = start.fork()
    package = airborne(start)
    for flyer, fate in zip(package.strikers, outcome, strict=True):
        if not fate.attacks:
            package = without(package, [flyer])
        elif fate.lost_before and flyer in trial.units:
            trial.change(flyer, reduced=True)
        elif fate.lost_before:
            forces.change_planes(trial, [flyer], reduced=True)
        package = package.burdened(flyer, Modifier(fate.hindrance, "SAMs and AAA", "SR 24.5"))
    trial.put(InFlight((package,)))
    return trial


def _as_it_attacks(fate: Fate) -> Fate:
    return Fate(True, fate.lost_before, hindrance=fate.hindrance) if fate.attacks else Fate(attacks=False)


def arrivals(view: View, package: Package) -> Ways:
    """Return each state that a strike or support mission can be in as it attacks. `airborne` gives it in a trial."""
    ways: Ways = []
    for start, share in _set_out(view, package):
        flown = airborne(start)
        outcomes = []
        for sought, chance in _either_way(flown, _chance_seen(start, flown)):
            each = (totals((_as_it_attacks(f), p) for f, p in _fates(start, sought, id)) for id in flown.strikers)
            for together in product(*each):
                outcomes.append((tuple(f for f, _ in together), prod((p for _, p in together), start=share * chance)))
        ways += ((_at_the_target(start, outcome), chance) for outcome, chance in totals(outcomes))
    return ways


def _loss(view: View, package: Package, flyer: str, fate: Fate) -> str:
    if lost := fate.lost_before + fate.lost_after:
        return "is eliminated" if lost >= _steps(view, package, flyer) else "loses a step"
    return "no loss, but aborted" if fate.aborted else "no loss"


def losses(view: View, package: Package) -> list[Forecast]:
    """Forecast each flyer's losses. A missile has none, since it is spent in any case."""
    found = []
    for flyer in targets_in_turn(view, package):
        ends = totals((_loss(view, package, flyer, fate), chance) for fate, chance in fates(view, package, flyer))
        if len(spread := tuple(sorted(ends, key=lambda each: -each[1]))) > 1:
            found.append(Forecast(f"The risk to {_named(view, package, flyer)}, all told", spread=spread))
    return found


@rolls_of.register
def _press(order: Press, view: View) -> Iterator[Forecast]:
    decision = owed(view)
    if isinstance(decision, Pressing) and not decision.hit:
        screening = decision.flyer in mission(view, decision.mission).weasels  # SR 24.8
        results = ("loses a step", "goes on" if screening else f"goes on at +{view.const(PRESS_MODIFIER)}")
        yield at_most(f"{view.name(decision.flyer)} pressing on", view.const(PRESS_LOSS), results)


def move_defenses(view: View, move: Mission) -> list[Forecast]:
    """Return the rolls that a move by air faces."""
    return [roll for leg in legs(view, move_package(view, move)) for roll in air_defenses(view, leg)]


def flight(view: View, lifts: Sequence[Lift]) -> Iterator[Forecast]:
    """Forecast one stack's move by air."""
    move = mission_of(view, lifts)
    yield from (fired := move_defenses(view, move))
    yield from (scatter_odds(view, lift) for lift in lifts if lift.manner == "paradrop")
    if not fired:
        return
    package = move_package(view, move)
    first = package.strikers[0]
    ways = [(UNHARMED, ALWAYS)]
    for leg in legs(view, package):
        onward = ((p, fates(view, leg, first, fate) if fate.attacks else [(fate, ALWAYS)]) for fate, p in ways)
        ways = list(totals((fate, p * q) for p, after in onward for fate, q in after))
    ends = ((end, chance / FACES) for fate, chance in ways for end in _landings(view, package, lifts, fate))
    yield Forecast(f"{_named(view, package, first)}, all told", spread=tuple(sorted(totals(ends))))


def scatter_odds(view: View, lift: Lift) -> Forecast:
    title = f"{view.name(lift.unit)} dropping on {view.name(lift.to)}"
    return one_roll(title, DROP_MODIFIERS(view, lift), partial(_scatter, view, lift))


def _scatter(view: View, lift: Lift, total: int) -> str:
    return f"Strike {marker}" if (marker := drop_marker(view, lift.to, total)) else "lands whole"


def _landings(view: View, package: Package, lifts: Sequence[Lift], fate: Fate) -> Iterator[str]:
    """Yield the move's result for each face of the paradrop die, which is counted in for a unit that drops alone."""
    lift = lifts[0]
    drops = fate.attacks and lift.manner == "paradrop" and len(lifts) == 1
    for die in range(FACES):
        marker = drop_marker(view, lift.to, die + net(DROP_MODIFIERS(view, lift))) if drops else 0
        lost = fate.lost_before + fate.lost_after + (level(view, lift.unit) + marker > 2)
        way = "lands" if fate.attacks else "turns back"
        weaker = f"{way}, {'a step' if lost == 1 else f'{lost} steps'} weaker"
        state = weaker if lost else way if marker else f"{way} whole"
        eliminated = lost >= _steps(view, package, lift.unit)
        yield "is eliminated" if eliminated else state + (", with a Strike marker" if marker else "")


def _support_given(view: View, force: Force, target: str, attacking: bool) -> list[tuple[int, Fraction]]:
    """Return what a side's support may add to the combat roll. Each mission's part is independent of the others'."""

    def points(there: View, arrived: dict[str, int]) -> int:
        return net(tuple(support_modifiers(there, replace(force, arrived=arrived), attacking)))

    def brought(trial: Trial) -> dict[str, int]:
        return {id: rating_left(trial, airborne(trial), id) for id in airborne(trial).strikers}

    grounded = points(view, {})
    sums = [(grounded, ALWAYS)]
    for package in support_packages(view, force, target):
        parts = list(totals((points(trial, brought(trial)) - grounded, p) for trial, p in arrivals(view, package)))
        sums = list(totals((total + part, p * q) for total, p in sums for part, q in parts))
    return sums


def support_lost(view: View, fought: Battle) -> Iterator[tuple[int, Fraction]]:
    """Yield what the air defenses may add to the combat roll, if nobody intercepts."""
    view = Trial.of(view)
    view.put(Fighting(fought))
    attack = _support_given(view, fought.attacker, fought.target, attacking=True)
    defense = _support_given(view, fought.defender, fought.target, attacking=False)
    ours = support_modifiers(view, fought.attacker, attacking=True)
    theirs = support_modifiers(view, fought.defender, attacking=False)
    whole = capped_support(view, net((*ours, *theirs)))
    return totals((capped_support(view, a + d) - whole, p * q) for (a, p), (d, q) in product(attack, defense))
