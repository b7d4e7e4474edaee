"""Advice in the fight for the sea: strikes and searches on one side, sorties and missiles on the other."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from engine.core.orders import Done, Order
from engine.core.view import Unit, View
from engine.iran.decisions import BoatSortie, Conversion, Detection, Interception, SeaDenial, Strikes, SubmarineSortie
from engine.iran.missiles.firing import boxes_in_range
from engine.iran.missiles.sites import undetected
from engine.iran.orders import Convert, Detect, Fire, Mine, Sortie, Strike
from engine.iran.patrol_boats import boxes_up, tracks
from engine.iran.state import (
    BOAT_BOXES,
    DETECTION_ATTEMPTS,
    MISSILE_POINTS,
    PERSIAN_GULF,
    STRAIT,
    STRIKE_POINTS,
    Missiles,
)
from engine.iran.strikes import STRIKE_MOST, strike_targets
from engine.players.advice import advises
from engine.series.air.points import AIR_LEAD
from engine.series.ground.advice.aims import aims_of
from engine.series.ground.stacking import points
from engine.series.naval.advice import worth_mining
from engine.series.naval.control import ships
from engine.series.naval.mines import mines
from engine.series.naval.shores import troops_aboard
from engine.series.state import AIR_POINTS_LEFT

# Missiles that are not fired at sea control, so that some are left for the landing force.
RESERVE = 2


def _worth_striking(view: View, side: str) -> list[str]:
    """Rank the targets: boats that bar the next landing, missiles, then boats of another gulf with an aim in it."""
    aims, zone = aims_of(view, side), view.board.zone
    gulfs, sites = {zone(place) for place in aims.places}, view.get(Missiles).sites
    found = (target for target in strike_targets(view) if target in sites or zone(target) in gulfs)
    return sorted(found, key=lambda target: 1 if target in sites else 2 * (zone(target) != zone(aims.focus(view))))


@advises(Conversion)
def conversions(view: View, decision: Conversion, rng: Random) -> Iterator[Order]:
    """Buy a full strike on each target, as far as the lead in the air allows. At a poor rate, keep superiority."""
    side, rate = decision.side, decision.rate
    short = view.const(STRIKE_MOST) * len(_worth_striking(view, side)) - view.track(STRIKE_POINTS, side)
    lead = view.track(AIR_POINTS_LEFT, side) - view.track(AIR_POINTS_LEFT, view.enemy(side))
    spare = lead - view.const(AIR_LEAD["advantage"] if rate == 1 else AIR_LEAD["superiority"])
    if (bought := min(short, spare // rate)) > 0:
        yield Convert(bought * rate)


@advises(Strikes)
def strikes(view: View, decision: Strikes, rng: Random) -> Iterator[Order]:
    weight = min(view.const(STRIKE_MOST), view.track(STRIKE_POINTS, decision.side))
    # Strike Points cannot be kept, so what is left over goes at anything.
    yield from (Strike(target, weight) for target in (*_worth_striking(view, decision.side), *strike_targets(view)))


@advises(Detection)
def searches(view: View, decision: Detection, rng: Random) -> Iterator[Order]:
    """A marker that has fired is known to be real, and gets every attempt until it is found."""
    sites, hidden = view.get(Missiles).sites, undetected(view)
    yield from (Detect((hex,)) for hex in hidden if sites[hex].revealed)
    attempts = view.track(DETECTION_ATTEMPTS, decision.side)
    yield Detect(tuple(sorted(rng.sample(hidden, min(attempts, len(hidden))))))


def launchers(view: View, rng: Random) -> list[str]:
    """Return the real markers. Those that have given themselves away fire first."""
    sites = view.get(Missiles).sites
    real = [hex for hex, site in sites.items() if site.real]
    rng.shuffle(real)
    return sorted(real, key=lambda hex: not sites[hex].revealed)


@advises(SeaDenial)
def sea_denial(view: View, decision: SeaDenial, rng: Random) -> Iterator[Order]:
    if view.track(MISSILE_POINTS, decision.side) > RESERVE:
        gulfs = {view.board.zone(ship.at) for ship in _quarry(view, decision.side) if troops_aboard(view, ship)}
        for site in launchers(view, rng):
            yield from (Fire(site, box) for box in boxes_in_range(view, site)[:1] if view.board.zone(box) in gulfs)


@advises(Interception)
def interceptions(view: View, decision: Interception, rng: Random) -> Iterator[Order]:
    """Only troops are worth revealing a launcher for."""
    if not any(unit.counter.ground or troops_aboard(view, unit) for unit in view.pick(decision.units)):
        yield Done()
    yield from (Fire(site) for site in launchers(view, rng))


def minelaying(view: View, side: str, gulfs: set[str]) -> Iterator[Order]:
    """Lay mines where the way to the `gulfs` has none."""
    for track in sorted(tracks(view), key=lambda track: view.board.zone(track) in gulfs):
        zone = view.board.zone(track)
        if zone not in gulfs or _has_boats_to_spare(view, side, zone):
            if PERSIAN_GULF in gulfs and not mines(view, STRAIT):
                yield Mine(STRAIT, track)
            shores = (hex for hex in worth_mining(view, side) if view.board.zone(hex) == zone)
            yield from (Mine(hex) for hex in islice(shores, 1) if not mines(view, hex))


def _has_boats_to_spare(view: View, side: str, zone: str) -> bool:
    """A B box adds nothing to a track's worth. But while marines are afloat, 1B keeps them off for one more hit."""
    box = BOAT_BOXES[boxes_up(view, zone)]
    return box == "2B" or (box == "1B" and not any(troops_aboard(view, ship) for ship in _quarry(view, side)))


def _quarry(view: View, side: str) -> list[Unit]:
    """Rank the enemy's ships, by the troops that they carry and then by their guns."""
    hostile = (ship for ship in ships(view) if view.hostile(side, ship.side))
    return sorted(hostile, key=lambda ship: (-points(troops_aboard(view, ship)), -ship.face.support))


@advises(BoatSortie)
def boat_sorties(view: View, decision: BoatSortie, rng: Random) -> Iterator[Order]:
    yield from (Sortie(ship.id) for ship in _quarry(view, decision.side))


@advises(SubmarineSortie)
def submarine_sorties(view: View, decision: SubmarineSortie, rng: Random) -> Iterator[Order]:
    """A sortie spends a level of the Threat, so until the last turn it waits for a loaded AMPH."""
    quarry = _quarry(view, decision.side)
    yield from (Sortie(ship.id) for ship in quarry if troops_aboard(view, ship) or view.turn == view.last_turn)
    yield Done()
    yield from (Sortie(ship.id) for ship in quarry)
