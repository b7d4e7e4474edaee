"""Advice on strikes: what is worth attacking, and with what. Worth is in rough victory points."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from engine.advanced.air.advice import escorts_wanted
from engine.advanced.air.company import free_escorts
from engine.advanced.air.defenses import fire
from engine.advanced.air.forces import Plane, planes, ready, worth_of_plane
from engine.advanced.air.missions import missions
from engine.advanced.air.odds import gets_through
from engine.advanced.air.package import Package, Stage
from engine.advanced.damage.hits import LEVELS
from engine.advanced.detection import strike_targets
from engine.advanced.nuclear.orders import NuclearStrikes
from engine.advanced.state import BALLISTIC_MISSILES
from engine.advanced.strikes.air import (
    HELICOPTER_TARGETS,
    MISSION_STRIKERS,
    TRACK_HUNTERS,
    aims_of_strikers,
    armed,
    blow_of,
    free_helicopters,
    helicopter_package,
    open_targets,
    strike_package,
    uncommitted,
)
from engine.advanced.strikes.declared import Missile, Weapon
from engine.advanced.strikes.launchers import ballistic_shots, missile_bombers, missile_targets
from engine.advanced.strikes.mining import mining_package
from engine.advanced.strikes.missiles import declared_missiles, missile_blow
from engine.advanced.strikes.orders import (
    AerialMining,
    Airmine,
    Airstrike,
    AirStrikes,
    Ballistic,
    Bombard,
    Cruise,
    MissileStrikes,
)
from engine.advanced.strikes.table import Aim, Blow, aim
from engine.advanced.targets import AIR_DEFENSES, GROUND, RUNWAYS, TRACKS, Target, known, level
from engine.core.choices import check
from engine.core.dice import FACES, Modifier, net
from engine.core.errors import Refusal
from engine.core.orders import Done, Order
from engine.core.ruleset import Proposals, Value, allowed
from engine.core.view import Unit, View
from engine.iran.advice.petroleum import guarding
from engine.iran.advice.strait import launchers
from engine.iran.orders import Fire
from engine.iran.patrol_boats import boxes_up
from engine.iran.state import STRAIT, Diplomacy, Missiles
from engine.iran.victory import VP_PETROLEUM_ALLIED, facilities
from engine.players.advice import advises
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
# The chance that a mission's first striker loses a step.
LOSS_CHANCE: Value[Package, float] = Value()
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
        return view.const(VP_INSTALLATION) + view.const(VP_PETROLEUM_ALLIED) * (view.last_turn - view.turn + 1)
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
    """Return roughly the chance that SAMs or AAA take a step from the mission's first striker."""
    flyer = package.strikers[0]

    def chance(stage: Stage, *outcomes: str) -> float:
        guns = fire(view, package, stage, "" if stage == "detection" else flyer)
        rolled = results(view, guns.chart, guns.column, guns.modifiers) if guns else []
        return sum(result in outcomes for result in rolled) / FACES

    return LOSS_CHANCE(view, package, chance("detection", "D", "ED") * chance("sam", "X") + chance("aaa", "X"))


def unclaimed(view: View, side: str, targets: dict[Target, float]) -> dict[Target, float]:
    """Return the targets' worth less what the strikes already declared against them should take of it."""
    blows = [missile_blow(view, missile) for missile in declared_missiles(view, side)]
    for package in missions(view, side):
        blows += (blow_of(view, package, flyer, target) for flyer, target in aims_of_strikers(package).items())
    left = dict(targets)
    for blow in blows:
        if blow.target in left:
            left[blow.target] *= 1 - effect(view, blow) * _share_of_an_x(view, blow.target)
    return left


def _share_of_an_x(view: View, target: Target) -> float:
    """An X finishes anything but a track."""
    return min(1, DESTROYED / max(1, view.track(target.track, target.side))) if target.kind in TRACKS else 1


# The least that a mission or a missile should bring. A missile is used up, and the next turn may bring a better target.
MISSION, MISSILE = 0.2, 0.3
# What a bomber's own strike would have brought.
BOMBER = 1.0
# An air unit's later missions, which are lost with it.
SERVICE = 3
# The least chance of getting through at which a Mine marker is risked.
SAFE_TO_MINE = 0.6
# Ballistic Missiles kept for each petroleum facility.
WRECKERS = 3

Rated = tuple[float, Order]


def _best_first(rated: Iterable[Rated], least: float) -> Iterator[Order]:
    yield from (order for value, order in sorted(rated, key=lambda each: -each[0]) if value >= least)


@advises(AirStrikes)
def air_strikes(view: View, decision: AirStrikes, rng: Random) -> Iterator[Order]:
    """Wild Weasels fly singly, since each can then be sent at the track that most needs it."""
    side = decision.side
    free = _strikers(view, side)
    if weasels := [plane for plane in free if plane.has("weasel")]:
        tracks = unclaimed(view, side, shortlist(view, side, strike_targets(view, side), AIR_DEFENSES))
        yield from _best_first(_missions(view, weasels, tracks, 1), MISSION)
    yield from _best_first(_track_hunts(view, side), MISSION)
    yield from MORE_WEASEL_STRIKES(view, side)
    targets = unclaimed(view, side, shortlist(view, side, open_targets(view, side)))
    size = view.const(MISSION_STRIKERS)
    yield from _best_first(_missions(view, [p for p in free if not p.has("weasel")], targets, size), MISSION)
    # A second sortie often costs the next turn's first.
    spare = [plane for plane in armed(view, side) if plane.box != "ready" and not plane.has("weasel")]
    yield from _best_first(_missions(view, spare, targets, size), BOMBER)
    yield from _best_first(_helicopter_strikes(view, side), MISSION)


def armies_close(view: View, side: str) -> bool:
    ashore = (unit for unit in view.forces(side) if unit.counter.combatant and unit.at in view.board.hexes)
    return any(danger(view, side, place) <= THREAT for place in {unit.at for unit in ashore})


def _strikers(view: View, side: str) -> list[Plane]:
    """While the armies are close, one combat's worth of the air units best at support is kept for it."""
    flight = uncommitted(view, side, ready(view, side))
    close = armies_close(view, side)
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
            aloft = free_escorts(view, plane.side, flight, target.place) if wanted else []
            escorts = uncommitted(view, plane.side, aloft)[:wanted]
            order = Airstrike(target.id, tuple(each.id for each in flight), tuple(each.id for each in escorts))
            package = strike_package(view, plane.side, order)
            if gain := value * effect(view, blow_of(view, package, plane.id)):
                yield gain - stake * chance_of_loss(view, package), order


@advises(AerialMining)
def mining(view: View, decision: AerialMining, rng: Random) -> Iterator[Order]:
    """A marker that is shot down is gone for good, so it flies only where it will probably get through."""
    side = decision.side
    for place in (STRAIT, *worth_mining(view, side)):
        order = Airmine(place)
        if allowed(check, view, order) and gets_through(view, mining_package(view, side, order)) >= SAFE_TO_MINE:
            yield order


def _rated_helicopter(view: View, unit: Unit, target: Target, value: float) -> Rated:
    order = Bombard(target.id, unit.id)
    package = helicopter_package(view, unit.side, order)
    risk = chance_of_loss(view, package) * (view.const(VP_HELICOPTER) + SERVICE)
    return value * effect(view, blow_of(view, package, unit.id)) - risk, order


def _track_hunts(view: View, side: str) -> Iterator[Rated]:
    for unit in TRACK_HUNTERS(view, side):
        tracks = unclaimed(view, side, shortlist(view, side, strike_targets(view, side), AIR_DEFENSES))
        yield from (_rated_helicopter(view, unit, target, value) for target, value in tracks.items())


def _helicopter_strikes(view: View, side: str) -> Iterator[Rated]:
    """Each helicopter keeps its second mission for a combat."""
    for unit in free_helicopters(view, side):
        if FLOWN in unit.marks or view.place_of(unit) not in view.board.hexes:
            continue
        reach = set(view.board.within(view.place_of(unit), unit.face.range))
        ids = (id for id in strike_targets(view, side) if known(view, id).place in reach)
        targets = unclaimed(view, side, shortlist(view, side, ids, HELICOPTER_TARGETS))
        yield from (_rated_helicopter(view, unit, target, value) for target, value in targets.items())


@advises(MissileStrikes)
def missile_strikes(
    view: View, decision: MissileStrikes, rng: Random, kinds: Container[str] | None = None
) -> Iterator[Order]:
    """Cruise missiles go from ships, since a bomber that launches one misses its own strike."""
    side = decision.side
    yield from FIRST_MISSILES(view, Wanted(side, kinds))
    rated: list[Rated] = []
    if ballistic_shots(view, side):
        keeping = _keeping_missiles(view, side)
        for target, value in missile_shortlist(view, side, "ballistic", kinds).items():
            if target.kind == "petroleum" or not keeping:
                missile = Missile(side, "ballistic", "", target.id)
                rated.append((value * effect(view, missile_blow(view, missile)), Ballistic(target.id)))
    targets = missile_shortlist(view, side, "cruise", kinds)
    for target, value in targets.items():
        blow = missile_blow(view, Missile(side, "cruise", "", target.id))
        for ship in (ship for ship in ships(view) if ship.side == side):
            gain = value * effect(view, replace(blow, nation=ship.counter.nation))
            rated.append((gain, Cruise(target.id, ship.id)))
        # While the SAMs are strong, or the air is the enemy's, a bomber does better to stay out of their reach.
        for id in missile_bombers(view, side) if side != view.allied or target.kind in AIR_DEFENSES else ():
            gain = value * effect(view, replace(blow, nation=planes(view)[id].counter.nation))
            rated.append((gain - BOMBER, Cruise(target.id, bomber=id)))
    afloat = sorted((target for target in targets if target.kind == "ship"), key=lambda ship: -targets[ship])
    if side != view.allied and afloat:
        yield from (Fire(site, ship.id) for site in launchers(view, rng) for ship in afloat)
    yield from _best_first(rated, MISSILE)
    yield from LAST_MISSILES(view, Wanted(side, kinds))


def missile_shortlist(view: View, side: str, weapon: Weapon, kinds: Container[str] | None) -> dict[Target, float]:
    """Return the best targets for a weapon, at what they are still worth."""
    return unclaimed(view, side, shortlist(view, side, missile_targets(view, side, weapon), kinds))


def _keeping_missiles(view: View, side: str) -> bool:
    """Some Ballistic Missiles are kept to wreck each facility that may yet be lost, until it is too late to pay."""
    if not guarding(view, side) or view.turn >= view.last_turn - 1:
        return False
    return view.track(BALLISTIC_MISSILES, side) <= WRECKERS * len(facilities(view))


@advises(NuclearStrikes)
def restraint(view: View, decision: NuclearStrikes, rng: Random) -> Iterator[Order]:
    """A nuclear attack is never advised."""
    yield Done()
