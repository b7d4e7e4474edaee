"""Advice for both sides of an insurgency."""

from collections.abc import Iterator
from random import Random

from engine.advanced.orders import Infiltrate, Raid, Recon
from engine.advanced.special_forces import markers
from engine.advanced.state import SpecialForces
from engine.core.orders import Done, Order
from engine.core.state import Decision
from engine.core.view import Unit, View
from engine.insurgency import orders
from engine.insurgency.cadres import cadres
from engine.insurgency.hunting import searchers
from engine.insurgency.operations import centers, centers_in_reach
from engine.insurgency.state import COIN, DAC, INSURGENT, PAC, is_insurgency, shown
from engine.insurgency.turn import held
from engine.players.advice import advises
from engine.series.decisions import Movement
from engine.series.ground.paths import routes
from engine.series.orders import Move
from engine.series.segments import free_to_move
from engine.series.state import Territory
from engine.series.territory import controller, enemy_held, ground_units, needs_clearing

FAR = 99
# A unit on foot can search or take only so much: beyond this many hexes, a goal is left to others.
WITHIN_A_MARCH = 12


def _nearest(view: View, place: str, goals: list[str]) -> int:
    hexes = view.board.hexes
    return min((view.board.distance(place, goal) for goal in goals if place in hexes and goal in hexes), default=FAR)


@advises(orders.Bookkeeping)
@advises(orders.Packets)
def leave_it(view: View, decision: Decision, rng: Random) -> Iterator[Order]:
    """Packets cost more than they earn back, and what is resolved by hand is not for a hint to say."""
    yield Done()


@advises(orders.Alteration)
def alterations(view: View, decision: orders.Alteration, rng: Random) -> Iterator[Order]:
    """Battalions cover more ground."""
    yield from (orders.BreakDown(unit.id) for unit in view.forces(COIN) if unit.counter.on_foot and unit.counter.troops)


@advises(orders.Subversion)
def subversion(view: View, decision: orders.Subversion, rng: Random) -> Iterator[Order]:
    troops, own = sorted(enemy_held(view, INSURGENT)), cadres(view)
    for unit in own:
        if shown(unit) and _nearest(view, unit.at, troops) <= 3 and unit.counter.branch == PAC:
            safest = sorted(centers_in_reach(view, unit.at), key=lambda place: -_nearest(view, place, troops))
            yield from (Infiltrate((unit.id,), place) for place in safest[:1])
    quiet = sorted(own, key=lambda unit: -_nearest(view, unit.at, troops))
    yield from (orders.Agitate(unit.id) for unit in quiet if unit.counter.branch == PAC)
    if len(cadres(view, PAC)) < 4:
        yield from (orders.Rally("pac", unit.at) for unit in quiet if _nearest(view, unit.at, troops) > 3)
    yield from (orders.Rally("dac", box.id) for box in view.board.boxes_of("off-map") if centers_in_reach(view, box.id))
    yield from (orders.Rally("dac", unit.at) for unit in quiet)


@advises(orders.Manhunt)
def manhunt(view: View, decision: orders.Manhunt, rng: Random) -> Iterator[Order]:
    """Hunt Political Action Cadres first, then the cadres that no unit is about to find."""
    taken = {operation.target for operation in view.get(SpecialForces).declared}
    troops = sorted(enemy_held(view, INSURGENT))
    wanted = sorted(cadres(view), key=lambda unit: (unit.counter.branch != PAC, _nearest(view, unit.at, troops)))
    for unit in wanted if markers(view, COIN) else ():
        if unit.id not in taken:
            yield Raid(unit.id) if shown(unit) else Recon(unit.id)


@advises(Movement, when=lambda view, _: is_insurgency(view))
def moves(view: View, decision: Movement, rng: Random) -> Iterator[Order]:
    """Each unit goes where it does the most good, if that is not where it stands."""
    able = (unit for unit in view.forces(decision.side) if unit.counter.troops)
    cost = _for_troops if decision.side == COIN else _for_cadres
    for unit in free_to_move(view, decision, "march", able):
        if costs := cost(view, unit, [unit.at, *routes(view, unit.id, decision.kind)]):
            better = sorted((place for place in costs if costs[place] < costs[unit.at]), key=costs.__getitem__)
            yield from (Move((unit.id,), place) for place in better[:3])


def _for_troops(view: View, unit: Unit, places: list[str]) -> dict[str, float]:
    """Favour places next to a cadre, or else the insurgent's towns.

    The last unit in a city stays, as do those that clear.
    """
    alone = not any(other.id != unit.id for other in ground_units(view, unit.at, COIN))
    if unit.at in view.get(Territory).clearing or (alone and unit.at in view.fixed("objective").split()):
        return {}
    prey = [c.at for c in cadres(view) if len([u for u in searchers(view, c) if u.id != unit.id]) < 2]
    towns = [id for id in held(view) if not view.at(id) and (unit.face.stacking >= 1 or not needs_clearing(view, id))]
    return {
        place: min(WITHIN_A_MARCH, _nearest(view, place, prey) - 1, _nearest(view, place, towns) + 0.5)
        for place in places
    }


def _for_cadres(view: View, unit: Unit, places: list[str]) -> dict[str, float]:
    """A DAC makes for a town that is not yet the insurgent's, and a PAC for any. Both keep clear of the troops."""
    troops = enemy_held(view, INSURGENT)
    empty = [id for id in centers(view) if all(other.id == unit.id for other in view.at(id))]
    goals = [id for id in empty if unit.counter.branch != DAC or controller(view, id) != INSURGENT]
    watched = {place for place in places if not troops.isdisjoint(view.board.neighbours(place))}
    return {place: _nearest(view, place, goals) + 1.5 * (place in watched) for place in places}
