"""Advice on spending Supply Points."""

from collections.abc import Iterator
from random import Random

from engine.advanced.air.forces import planes
from engine.advanced.nations import POWERS, leading_nation, supply_pool
from engine.advanced.naval.orders import Reserve
from engine.advanced.state import SUPPLY_POINTS
from engine.advanced.strikes.state import Damage
from engine.advanced.supply.lines import SUPPLY_RANGE, reach
from engine.advanced.supply.orders import Build, Donate, Logistics, Refit, Repair, Resupply
from engine.advanced.supply.phase import EMERGENCY_COST, building_sites, wanting
from engine.advanced.supply.repair import REPAIR_COST, refit_bill
from engine.advanced.targets import RUNWAYS, known, track_target
from engine.core.orders import Order
from engine.core.state import Decision
from engine.core.view import Unit, View
from engine.iran.advice.petroleum import guarding
from engine.iran.patrol_boats import boxes_up, tracks
from engine.players.advice import advises
from engine.series.ground.advice.aims import THREAT, danger, trek
from engine.series.territory import DESTROYED

# The places for a depot that are tried for each stack, since tracing supply is slow.
SITES = 2

# Supply Points that repairs leave for emergencies.
RESERVE = 6
# What can be mended, in the order that it is.
REPAIRS = ("aircraft", "detection", "sams", "airbases", "ports", "aaa", "airmobile")


def cut_off(view: View, side: str) -> list[Unit]:
    """Return the side's units that are out of supply, the strongest first."""
    units = (unit for unit in view.forces(side) if wanting(view, unit) and unit.counter.kind not in ("depot", "msu"))
    return sorted(units, key=lambda unit: -unit.face.defense)


def supply_points(view: View, side: str) -> int:
    return view.track(SUPPLY_POINTS, leading_nation(view, side))


def depots(view: View, decision: Logistics) -> Iterator[Order]:
    """Build a depot where it would feed the most units that are out of supply."""
    side = decision.side
    hungry = [unit.at for unit in cut_off(view, decision.side)]
    roads = building_sites(view, decision, "depot") if hungry else []
    nearest = (sorted(roads, key=lambda site: trek(view, site, at))[:SITES] for at in dict.fromkeys(hungry))
    sites = dict.fromkeys(site for some in nearest for site in some)
    fed = {
        site: sum(at in reach(view, side, site, view.const(SUPPLY_RANGE["depot"])) for at in hungry) for site in sites
    }
    yield from (Build("depot", site) for site in sorted(fed, key=lambda site: -fed[site]) if fed[site])


def emergencies(view: View, side: str, kept: int = 0, *, threatened: bool = False) -> Iterator[Order]:
    """Propose emergency resupply. With `threatened`, it is only for units that have an enemy near."""
    for unit in cut_off(view, side):
        if threatened and danger(view, side, unit.at) > THREAT:
            continue
        if view.track(SUPPLY_POINTS, supply_pool(view, unit.counter.nation)) - view.const(EMERGENCY_COST) >= kept:
            yield Resupply((unit.id,))


@advises(Logistics)
def supplies(view: View, decision: Logistics, rng: Random) -> Iterator[Order]:
    yield from depots(view, decision)
    yield from emergencies(view, decision.side, threatened=guarding(view, decision.side))
    # An MSU is for the turns to come: it has to drive out to those that need it.
    mobile = any(unit.counter.kind == "msu" and unit.at in view.board.hexes for unit in view.forces(decision.side))
    if not mobile and supply_points(view, decision.side) > RESERVE:
        shores = {view.board.hexes[u.at].landmass for u in cut_off(view, decision.side) if u.at in view.board.hexes}
        sites = (site for site in building_sites(view, decision, "msu") if site in view.board.hexes)
        yield from (Build("msu", site) for site in sites if view.board.hexes[site].landmass in shores)


def marine_supply(view: View, decision: Decision) -> Iterator[Order]:
    """Build the Marines' MSU, which comes ashore for nothing."""
    yield from (Build("usmc-msu", site) for site in building_sites(view, decision, "usmc-msu"))


def repairs(view: View, side: str, what: str, kept: int = RESERVE) -> Iterator[Order]:
    """Propose one kind of `REPAIRS`, as far as that leaves `kept` Supply Points."""
    if what == "aircraft":
        worn = (plane for plane in planes(view).values() if plane.side == side and (plane.reduced or not plane.steps))
        for plane in sorted(worn, key=lambda plane: -plane.counter.full.air_combat - plane.counter.full.strike):
            bill = refit_bill(view, plane)
            if not bill.cost or view.track(bill.track, bill.nation) - bill.cost >= kept:
                yield Refit((plane.id,))
    elif what in ("airbases", "ports"):
        ruins = (known(view, id) for id, marker in view.get(Damage).levels.items() if marker == DESTROYED)
        kinds = RUNWAYS[:1] if what == "airbases" else ("port",)
        if supply_points(view, side) - view.const(REPAIR_COST["installation"]) >= kept:
            yield from (Repair(ruin.id) for ruin in ruins if ruin.side == side and ruin.kind in kinds)
    elif supply_points(view, side) - view.const(REPAIR_COST["aircraft" if what == "airmobile" else what]) >= kept:
        yield Repair(track_target(side, what))


def reserves(view: View, side: str) -> Iterator[Order]:
    """Send boats to the weaker track first. Friends hand over Supply Points once Iran runs short."""
    yield from (Reserve(track) for track in sorted(tracks(view), key=lambda at: boxes_up(view, view.board.zone(at))))
    spare = max(view.track(SUPPLY_POINTS, nation) for nation in POWERS) - RESERVE
    if side != view.allied and supply_points(view, side) <= RESERVE and spare > 0:
        yield Donate(spare)
