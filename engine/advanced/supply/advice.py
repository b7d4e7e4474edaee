"""Advice on spending Supply Points."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from random import Random

from engine.advanced.air.forces import planes
from engine.advanced.damage.state import Damage
from engine.advanced.nations import POWERS, leading_nation, supply_pool
from engine.advanced.naval.orders import Reserve
from engine.advanced.state import SUPPLY_POINTS
from engine.advanced.supply.aircraft import REFITTABLE, mergeable, refit_bill
from engine.advanced.supply.depots import building_sites, spares
from engine.advanced.supply.lines import in_supply, reach, traces_to_a_source
from engine.advanced.supply.orders import (
    Airhead,
    Build,
    Consolidate,
    Donate,
    Logistics,
    Refit,
    Repair,
    Repairs,
    Resupply,
)
from engine.advanced.supply.phase import airhead_users, emergency_cost
from engine.advanced.supply.repair import REPAIR_COST
from engine.advanced.supply.sources import SUPPLY_RANGE, air_troops
from engine.advanced.supply.state import Supplies
from engine.advanced.supply.status import out_of_supply
from engine.advanced.targets import RUNWAYS, known, track_target
from engine.core.orders import Order
from engine.core.state import Decision
from engine.core.view import Unit, View, with_corner
from engine.iran.advice.petroleum import guarding
from engine.iran.patrol_boats import boxes_up, tracks
from engine.players.advice import advises
from engine.series.ground.advice.aims import THREAT, danger, trek
from engine.series.ground.stacking import has_room
from engine.series.reinforcements import in_effect
from engine.series.territory import DESTROYED, held_by

# The places for a depot or an airhead that are tried for each stack, since tracing supply is slow.
SITES = 2

# Supply Points that repairs leave for emergencies.
RESERVE = 6
# What Supply Points mend in the Reorganization Phase, and what they buy with the replacements, each in its order.
MENDED = ("airbases", "detection", "sams", "ports", "aaa")
BOUGHT = ("aircraft", "airmobile")
REPAIRS = (*MENDED, *BOUGHT)


def cut_off(view: View, side: str) -> list[Unit]:
    """Return the side's units that are marked out of supply, the strongest first."""
    return sorted((unit for unit in view.forces(side) if out_of_supply(view, unit)), key=lambda u: -u.face.defense)


def supply_points(view: View, side: str) -> int:
    return view.track(SUPPLY_POINTS, leading_nation(view, side))


def _nearest(view: View, sites: list[str], places: list[str]) -> list[str]:
    nearest = (sorted(sites, key=lambda site: trek(view, site, at))[:SITES] for at in dict.fromkeys(places))
    return list(dict.fromkeys(site for some in nearest for site in some))


def airheads(view: View, side: str) -> Iterator[Order]:
    """Move an Airborne Supply marker to where it leaves fewer units out of supply."""
    hungry = [unit.at for unit in cut_off(view, side) if air_troops(view, unit.counter)]
    supplies = view.get(Supplies)
    ground = [unit for unit in view.forces(side) if unit.counter.ground]
    for nation, user in airhead_users(view, side).items() if hungry else ():
        for site in _nearest(view, held_by(view, view.board.runways, side), hungry):
            after = with_corner(view, replace(supplies, airheads={**supplies.airheads, nation: site}))
            if sum(not in_supply(after, unit) for unit in ground) < sum(not in_supply(view, unit) for unit in ground):
                yield Airhead(site, user.id)


def _roomy_sites(view: View, decision: Decision, what: str) -> list[str]:
    """Return the places where one can be built without overstacking."""
    spare = spares(view, decision.side, what)[:1]
    return [site for site in building_sites(view, decision, what) if has_room(view, site, spare)] if spare else []


def depots(view: View, decision: Logistics) -> Iterator[Order]:
    """Build a depot where it would give a line to the most units that have none."""
    side = decision.side
    troops = (unit for unit in view.forces(side) if unit.counter.ground and not unit.counter.supply_unit)
    hungry = [unit.at for unit in troops if not traces_to_a_source(view, unit)]
    sites = _roomy_sites(view, decision, "depot") if hungry else []
    points = view.const(SUPPLY_RANGE["depot"])
    roads = [site for site in sites if site in view.board.roads]
    fed = {site: sum(at in reach(view, side, site, points) for at in hungry) for site in _nearest(view, roads, hungry)}
    yield from (Build("depot", site) for site in sorted(fed, key=lambda site: -fed[site]) if fed[site])


def emergencies(view: View, side: str, kept: int = 0, *, threatened: bool = False) -> Iterator[Order]:
    """Propose emergency resupply. With `threatened`, it is only for units that have an enemy near."""
    for unit in cut_off(view, side):
        if threatened and danger(view, side, unit.at) > THREAT:
            continue
        if view.track(SUPPLY_POINTS, supply_pool(view, unit.counter.nation)) - emergency_cost(view, unit) >= kept:
            yield Resupply((unit.id,))


def _convoys(view: View, decision: Logistics) -> Iterator[Order]:
    """An MSU is for the turns to come: it has to drive out to those that need it."""
    side = decision.side
    hexes = view.board.hexes
    mobile = any(unit.counter.kind == "msu" and unit.at in hexes for unit in view.forces(side))
    if not mobile and supply_points(view, side) > RESERVE:
        shores = {hexes[unit.at].landmass for unit in cut_off(view, side) if unit.at in hexes}
        sites = (site for site in _roomy_sites(view, decision, "msu") if site in hexes)
        yield from (Build("msu", site) for site in sites if hexes[site].landmass in shores)


@advises(Logistics)
def supplies(view: View, decision: Logistics, rng: Random) -> Iterator[Order]:
    """The advice keeps to the order of the phase's steps."""
    yield from airheads(view, decision.side)
    yield from _convoys(view, decision)
    yield from emergencies(view, decision.side, threatened=guarding(view, decision.side))
    yield from depots(view, decision)


def marine_supply(view: View, decision: Decision) -> Iterator[Order]:
    """Build the Marines' MSU, which comes ashore for nothing."""
    yield from (Build("usmc-msu", site) for site in _roomy_sites(view, decision, "usmc-msu"))


def _refits(view: View, side: str, kept: int) -> Iterator[Order]:
    """Types that can't be replaced are consolidated instead."""
    worn = (plane for plane in planes(view).values() if plane.side == side and (plane.reduced or not plane.steps))
    for plane in sorted(worn, key=lambda plane: -plane.counter.full.air_combat - plane.counter.full.strike):
        bill = refit_bill(view, plane)
        if not bill.cost or view.track(bill.track, bill.nation) - bill.cost >= kept:
            yield Refit((plane.id,))
    scarce = [plane for plane in mergeable(view, side) if not REFITTABLE(view, plane, plane.has("replaceable"))]
    for better, worse in permutations(sorted(scarce, key=lambda plane: plane.counter.pilot), 2):
        yield Consolidate(worse.id, better.id)


def repairs(view: View, side: str, what: str, kept: int = RESERVE) -> Iterator[Order]:
    """Propose one kind of `REPAIRS`, as far as that leaves `kept` Supply Points.

    A track is mended only to the level that it began with.
    """
    spare = supply_points(view, side) - kept
    if what == "aircraft":
        yield from _refits(view, side, kept)
    elif what in ("airbases", "ports"):
        ruins = (known(view, id) for id, marker in view.get(Damage).levels.items() if marker == DESTROYED)
        kinds = RUNWAYS[:1] if what == "airbases" else ("port",)
        if spare >= view.const(REPAIR_COST["installation"]):
            yield from (Repair(ruin.id) for ruin in ruins if ruin.side == side and ruin.kind in kinds)
    elif what == "airmobile":
        if spare >= view.const(REPAIR_COST["aircraft"]):
            yield Repair(track_target(side, what))
    elif spare >= view.const(REPAIR_COST[what]) and _worn_down(view, side, what):
        yield Repair(track_target(side, what))


def _worn_down(view: View, side: str, what: str) -> bool:
    track = known(view, track_target(side, what)).track
    given = (row for row in view.scenario.allocations if (row.track, row.owner) == (track, side))
    opening = sum(row.amount for row in given if 0 in row.turns and in_effect(view, row.needs))
    return view.track(track, side) < opening


@advises(Repairs)
def mending(view: View, decision: Repairs, rng: Random) -> Iterator[Order]:
    for what in MENDED:
        yield from repairs(view, decision.side, what)


def purchases(view: View, side: str) -> Iterator[Order]:
    for what in BOUGHT:
        yield from repairs(view, side, what)


def reserves(view: View, side: str) -> Iterator[Order]:
    """Send boats to the weaker track first. Friends hand over Supply Points once Iran runs short."""
    yield from (Reserve(track) for track in sorted(tracks(view), key=lambda at: boxes_up(view, view.board.zone(at))))
    spare = max(view.track(SUPPLY_POINTS, nation) for nation in POWERS) - RESERVE
    if side != view.allied and supply_points(view, side) <= RESERVE and spare > 0:
        yield Donate(spare)
