"""Advice on strikes: what is worth attacking, and with what. Worth is in rough victory points."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from engine.advanced.air.advice import escorts_wanted
from engine.advanced.air.defenses import Stage, fire
from engine.advanced.air.forces import SPARE, Plane, planes, ready, worth_of_plane
from engine.advanced.air.package import Package
from engine.advanced.air.support import free_escorts
from engine.advanced.detection import strike_targets
from engine.advanced.naval.orders import Engage, SurfaceAction
from engine.advanced.nuclear.orders import NuclearStrikes
from engine.advanced.state import BALLISTIC_MISSILES, HQ_CALLED
from engine.advanced.strikes.air import TRACK_HUNTERS, helicopter_package, stands_off, strike_package
from engine.advanced.strikes.damage import LEVELS
from engine.advanced.strikes.missiles import ballistic_shots
from engine.advanced.strikes.orders import Airstrike, AirStrikes, Ballistic, Bombard, Cruise, MissileStrikes
from engine.advanced.strikes.table import BALLISTIC, CRUISE, Aim, Blow, aim, by_plane, by_unit
from engine.advanced.targets import AIR_DEFENSES, GROUND, RUNWAYS, TRACKS, Target, known, level, target_id
from engine.core.dice import FACES, Modifier, net
from engine.core.errors import Refusal
from engine.core.orders import Done, Order
from engine.core.ruleset import Proposals, Value
from engine.core.state import Decision
from engine.core.view import View
from engine.iran.advice.petroleum import guarding
from engine.iran.advice.strait import launchers
from engine.iran.orders import Fire
from engine.iran.patrol_boats import boxes_up
from engine.iran.state import STRAIT, Diplomacy, Missiles
from engine.iran.victory import VP_PETROLEUM_ALLIED, facilities
from engine.players.advice import advises
from engine.series import limits
from engine.series.air.points import air_level
from engine.series.ground.advice.aims import THREAT, Aims, aims_of, danger, playbook, trek
from engine.series.ground.support import air_limit
from engine.series.naval.advice import worth_mining
from engine.series.naval.control import ships
from engine.series.naval.shores import troops_aboard
from engine.series.scoring import VP_HELICOPTER, VP_INSTALLATION
from engine.series.state import FLOWN, Coalition
from engine.series.territory import DESTROYED, owner

# Destroying one.
WORTH = {"ssm": 14.0, "petroleum": 7.0, "airbase": 6.0, "beachhead": 6.0, "nuclear": 2.0, "airfield": 2.0, "port": 2.0}
SHIP, CARRIER, UNIT, HQ, REAR_UNIT = 10.0, 18.0, 4.0, 5.0, 1.0
# A point off a track. An air defense's is by its present value, and counts for little to the side that seldom flies.
AIR_DEFENSE = {"detection": 0.8, "sams": 0.7, "aaa": 0.8}
GROUNDED = 0.15
BOATS = 3.0
MISSILES = 0.5
# A marker that falls again by itself is worth this much of its share of a destruction.
PASSING = 0.7
# Only so many targets are weighed against each weapon.
SHORTLIST = 12


class Wanted(NamedTuple):
    """A side wants missile strikes, on targets of these `kinds` or else on any."""

    side: str
    kinds: Container[str] | None


# A target's worth in a game that does not score the usual way, or None.
SPECIAL_WORTH: Value[Target, float | None] = Value()
# By side, after the Wild Weasels' own strikes.
MORE_WEASEL_STRIKES: Proposals[str] = Proposals()
# Before and after the ballistic and cruise missiles.
FIRST_MISSILES: Proposals[Wanted] = Proposals()
LAST_MISSILES: Proposals[Wanted] = Proposals()


def worth(view: View, aims: Aims, target: Target) -> float:
    """Return the worth of a result of X. Nothing that the side means to take, or has built, is worth wrecking."""
    kind, place = target.kind, target.place
    if kind in AIR_DEFENSES:
        return (
            DESTROYED
            * AIR_DEFENSE[kind]
            * view.track(target.track, target.side)
            * (1 if aims.side == view.allied else GROUNDED)
        )
    if (special := SPECIAL_WORTH(view, target, None)) is not None:
        return special
    if kind == "missiles":
        return DESTROYED * MISSILES
    if kind == "boats":
        return DESTROYED * BOATS / (1 if view.board.zone(place) == view.board.zone(aims.focus(view)) else 2)
    if kind == "ship":
        ship = view.units[target.id]
        return (CARRIER if ship.counter.kind in ("cvn", "cv") else SHIP) + UNIT * len(troops_aboard(view, ship))
    if kind in GROUND:
        near = danger(view, target.side, place) <= THREAT or trek(view, place, aims.focus(view)) <= THREAT
        return (HQ if kind == "hq" else UNIT) + (place in aims.places) if near else REAR_UNIT
    if kind == "ssm":
        return WORTH[kind] * (view.get(Missiles).sites[place].real is not False)
    # Wrecking one that the invader has taken ends its income.
    if kind == "petroleum" and guarding(view, aims.side):
        return view.const(VP_INSTALLATION) + view.const(VP_PETROLEUM_ALLIED) * (view.scenario.turns - view.turn + 1)
    coveted = (*aims.places, *playbook(view, aims.side, "take")) if aims.invading else ()
    if kind != "beachhead" and (place in coveted or (owner(view, place) == aims.side and kind != "petroleum")):
        return 0
    # A strike on its runways would bring a Gulf Ally that only lends them into the war (GSR 17.4.2).
    provokes = kind in RUNWAYS and place in view.get(Diplomacy).basing and place not in view.get(Coalition).boxes
    return WORTH.get(kind, 0) / (2 if provokes else 1)


def shortlist(view: View, side: str, ids: Iterable[str], kinds: Container[str] | None = None) -> dict[Target, float]:
    """Return the best targets first, no more than three of a kind, so that every weapon finds one that it can hit."""
    aims = aims_of(view, side)
    targets = (known(view, id) for id in ids)
    rated = [(target, worth(view, aims, target)) for target in targets if kinds is None or target.kind in kinds]
    found: dict[Target, float] = {}
    for target, value in sorted(rated, key=lambda pair: (-pair[1], -level(view, pair[0].id))):
        if value and len(found) < SHORTLIST and sum(other.kind == target.kind for other in found) < 3:
            found[target] = value
    return found


def results(view: View, chart: str, column: str, modifiers: tuple[Modifier, ...]) -> list[str]:
    """Return the chart's result for each face of the die."""
    return [view.charts.result(chart, column, die + net(modifiers)) for die in range(FACES)]


def damage(view: View, target: Target, sight: Aim) -> float:
    """Return the part of the target's worth that one roll can be expected to take."""
    amounts = [LEVELS[sight.result(view, die + net(sight.modifiers))] for die in range(FACES)]
    if target.kind in TRACKS or target.kind == "boats":
        on_track = target.kind in TRACKS
        left = view.track(target.track, target.side) if on_track else boxes_up(view, view.board.zone(target.id))
        return sum(min(amount, left) for amount in amounts) / DESTROYED / FACES
    if not (left := DESTROYED - level(view, target.id)):
        return 0
    return sum(1 if amount >= left else PASSING * amount / DESTROYED for amount in amounts) / FACES


def effect(view: View, blow: Blow) -> float:
    """Return a blow's expected `damage`, which is 0 where the chart has no column."""
    try:
        return damage(view, blow.target, aim(view, blow))
    except Refusal:
        return 0


def chance_of_loss(view: View, package: Package) -> float:
    """Return the chance that SAMs or AAA take a step from the mission."""

    def chance(stage: Stage, *outcomes: str) -> float:
        guns = fire(view, package, stage)
        rolled = results(view, guns.chart, guns.column, guns.modifiers) if guns else []
        return sum(result in outcomes for result in rolled) / FACES

    return chance("detection", "D", "ED") * chance("sam", "X") + chance("aaa", "X")


# The least that a mission or a missile should bring. A missile is used up, and the next turn may bring a better target.
MISSION, MISSILE = 0.2, 0.3
# What a bomber's own strike would have brought.
BOMBER = 1.0
# An air unit's later missions, which are lost with it.
SERVICE = 3
# More in one mission would often strike what is already gone.
FLIGHT = 2
# Ballistic Missiles kept for each petroleum facility.
WRECKERS = 3

Rated = tuple[float, Order]


def _best_first(rated: Iterable[Rated], least: float) -> Iterator[Order]:
    yield from (order for value, order in sorted(rated, key=lambda each: -each[0]) if value >= least)


@advises(AirStrikes)
def air_strikes(view: View, decision: AirStrikes, rng: Random) -> Iterator[Order]:
    """Propose strikes in the order that the phase requires, since a later stage closes the earlier ones."""
    side, ids = decision.side, strike_targets(view, decision.side)
    free = _strikers(view, side)
    weasels = [plane for plane in free if plane.has("weasel")]
    yield from _best_first(_missions(view, weasels, shortlist(view, side, ids, AIR_DEFENSES), 1), MISSION)
    yield from _best_first(_track_hunts(view, side), MISSION)
    yield from MORE_WEASEL_STRIKES(view, side)
    bombers = [plane for plane in free if not plane.has("weasel")]
    yield from _best_first(_missions(view, bombers, shortlist(view, side, ids), FLIGHT), MISSION)
    yield from _mining(view, side, bombers)
    # A second sortie often costs the next turn's first.
    spare = [plane for plane in SPARE(view, side) if plane.ratings.strike and not plane.has("weasel")]
    yield from _best_first(_missions(view, spare, shortlist(view, side, ids), FLIGHT) if spare else (), BOMBER)
    for kind in ("helicopter", "hq", "artillery"):
        yield from _best_first(_bombardments(view, side, kind), MISSION)
    yield from engagements(view, decision, rng)


def _strikers(view: View, side: str) -> list[Plane]:
    """While the armies are close, one combat's worth of the air units best at support is kept for it."""
    flight = ready(view, side)
    ashore = (unit for unit in view.forces(side) if unit.counter.combatant and unit.at in view.board.hexes)
    close = any(danger(view, side, place) <= THREAT for place in {unit.at for unit in ashore})
    apt = sorted((p for p in flight if p.ratings.support), key=lambda p: p.ratings.strike - p.ratings.support)
    kept = apt[: air_limit(view, "attacking" if side == view.allied else "defending") * close]
    return [plane for plane in flight if plane not in kept and (plane.ratings.strike or plane.has("weasel"))]


def _missions(view: View, free: list[Plane], targets: dict[Target, float], size: int) -> Iterator[Rated]:
    """Rate missions by what each air unit brings, less what it risks."""
    squadrons: dict[tuple[object, ...], list[Plane]] = {}
    for plane in free:
        squadrons.setdefault((plane.counter.nation, plane.counter.type, plane.ratings), []).append(plane)
    for squadron in squadrons.values():
        plane, flight = squadron[0], squadron[:size]
        wanted = 0 if plane.has("stealth") else escorts_wanted(view, plane.side)
        stake = (worth_of_plane(view, plane) + SERVICE) / plane.steps / len(flight)
        for target, value in targets.items():
            escorts = free_escorts(view, plane.side, flight, target.place)[:wanted] if wanted else []
            order = Airstrike(target.id, tuple(each.id for each in flight), tuple(each.id for each in escorts))
            if gain := value * effect(view, by_plane(plane, target, stands_off(view, order))):
                yield gain - stake * chance_of_loss(view, strike_package(view, plane.side, order)), order


def _mining(view: View, side: str, free: list[Plane]) -> Iterator[Order]:
    """Lay mines with air units that had nothing better to do, unless the enemy has the air to itself."""
    if side != view.allied and free and air_level(view, view.allied) != "supremacy":
        places = (STRAIT, *worth_mining(view, side))
        yield from (Airstrike(target_id(place, "minefield"), (plane.id,)) for place in places for plane in free)


def _track_hunts(view: View, side: str) -> Iterator[Rated]:
    for unit in TRACK_HUNTERS(view, side):
        for target, value in shortlist(view, side, strike_targets(view, side), AIR_DEFENSES).items():
            order = Bombard(target.id, unit.id)
            risk = chance_of_loss(view, helicopter_package(view, side, order)) * (view.const(VP_HELICOPTER) + SERVICE)
            yield value * effect(view, by_unit(unit, target)) - risk, order


def _bombardments(view: View, side: str, kind: str) -> Iterator[Rated]:
    """Rate the bombardments. Each unit keeps its second mission for a combat."""
    own = [unit for unit in view.forces(side) if unit.counter.kind == kind and view.place_of(unit) in view.board.hexes]
    for unit in own:
        if limits.used(view, HQ_CALLED[unit.id]) if unit.counter.guns else FLOWN in unit.marks:
            continue
        reach = set(view.board.within(view.place_of(unit), unit.face.range))
        ids = (id for id in strike_targets(view, side) if id in view.units and view.units[id].at in reach)
        for target, value in shortlist(view, side, ids, GROUND).items():
            order = Bombard(target.id, unit.id)
            risk = 0 if unit.counter.guns else chance_of_loss(view, helicopter_package(view, side, order))
            yield value * effect(view, by_unit(unit, target)) - risk * (view.const(VP_HELICOPTER) + SERVICE), order


@advises(SurfaceAction)
def engagements(view: View, decision: Decision, rng: Random) -> Iterator[Order]:
    targets = shortlist(view, decision.side, strike_targets(view, decision.side), ("ship", "boats"))
    own = [ship for ship in ships(view) if ship.side == decision.side]
    shots = ((ship, target, value) for ship in own for target, value in targets.items())
    rated = ((value * effect(view, by_unit(ship, at)), Engage(at.id, ship.id)) for ship, at, value in shots)
    yield from _best_first(rated, MISSION)


@advises(MissileStrikes)
def missile_strikes(
    view: View, decision: MissileStrikes, rng: Random, kinds: Container[str] | None = None
) -> Iterator[Order]:
    """Cruise missiles go from ships, since a bomber that launches one misses its own strike."""
    side, rated = decision.side, list[Rated]()
    yield from FIRST_MISSILES(view, Wanted(side, kinds))
    targets = shortlist(view, side, strike_targets(view, side), kinds)
    bombers = [plane.id for plane in ready(view, side) if plane.has("cruise")]
    for target, value in targets.items():
        if ballistic_shots(view, side) and (target.kind == "petroleum" or not _keeping_missiles(view, side)):
            rated.append((value * effect(view, Blow(side, BALLISTIC, BALLISTIC, target)), Ballistic(target.id)))
        blow = Blow(side, CRUISE, CRUISE, target, cruise=True)
        for ship in (ship for ship in ships(view) if ship.side == side):
            gain = value * effect(view, replace(blow, nation=ship.counter.nation))
            rated.append((gain, Cruise(target.id, ship.id)))
        # While the SAMs are strong, or the air is the enemy's, a bomber does better to stay out of their reach.
        for id in bombers if side != view.allied or target.kind in AIR_DEFENSES else ():
            gain = value * effect(view, replace(blow, nation=planes(view)[id].counter.nation))
            rated.append((gain - BOMBER, Cruise(target.id, bomber=id)))
    if side != view.allied and (afloat := [target for target in targets if target.kind == "ship"]):
        yield from (Fire(site, ship.id) for site in launchers(view, rng) for ship in afloat)
    yield from _best_first(rated, MISSILE)
    yield from LAST_MISSILES(view, Wanted(side, kinds))


def _keeping_missiles(view: View, side: str) -> bool:
    """Some Ballistic Missiles are kept to wreck each facility that may yet be lost, until it is too late to pay."""
    if not guarding(view, side) or view.turn >= view.scenario.turns - 1:
        return False
    return view.track(BALLISTIC_MISSILES, side) <= WRECKERS * len(facilities(view))


@advises(NuclearStrikes)
def restraint(view: View, decision: NuclearStrikes, rng: Random) -> Iterator[Order]:
    """A nuclear attack is never advised."""
    yield Done()
