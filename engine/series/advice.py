"""Advice on setting up, on the order of a movement segment, on clearing and on replacements."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from engine.advanced.caution import missiles_bar_the_way
from engine.advanced.supply.advice import purchases, reserves
from engine.core.orders import Order
from engine.core.ruleset import Proposals
from engine.core.state import Decision
from engine.core.view import View
from engine.iran.advice.strait import minelaying
from engine.iran.crossing import far_side
from engine.iran.orders import Transfer
from engine.iran.patrol_boats import boxes_up, tracks
from engine.iran.state import INDIAN_OCEAN
from engine.players.advice import advises
from engine.series.clearing import ClearingLead, Lead
from engine.series.decisions import Movement, Placement, Replacements
from engine.series.ground.advice.aims import FAR, Aims, aims_of, trek
from engine.series.ground.advice.air_assault import mountings
from engine.series.ground.advice.approaches import posts, shifts
from engine.series.ground.advice.bridges import bridge_work
from engine.series.ground.advice.landings import follow_up
from engine.series.ground.advice.maneuvers import maneuvers
from engine.series.ground.efficiency import best
from engine.series.naval.advice import rebasings, sailings
from engine.series.orders import Auto, Place, Rebuild, Restore
from engine.series.reinforcements import unplaced
from engine.series.replacements import places_to_rebuild, rebuildable
from engine.series.territory import ground_units

# By side: voyages that come before the fleet's own.
FIRST_SAILINGS: Proposals[str] = Proposals()
# By side, after the repairs: further things to buy.
MORE_PURCHASES: Proposals[str] = Proposals()


def segment(view: View, decision: Movement, marches: Callable[[View, Movement], Iterable[Order]]) -> Iterator[Order]:
    """Ships go first, since where they get to decides what the marines can do."""
    yield from mountings(view, decision.side)
    yield from FIRST_SAILINGS(view, decision.side)
    yield from sailings(view, decision)
    yield from marches(view, decision)
    yield from bridge_work(view, decision.side)
    yield from follow_up(view, decision)
    yield from rebasings(view, decision)


@advises(Movement)
def movement(view: View, decision: Movement, rng: Random) -> Iterator[Order]:
    return segment(view, decision, maneuvers)


@advises(Placement)
def by_default(view: View, decision: Decision, rng: Random) -> Iterator[Order]:
    """The schedules hold a sound set-up, and missiles that are hidden at random cannot be outguessed."""
    if isinstance(decision, Placement) and not view.turn and (aims := aims_of(view, decision.side)).denying:
        yield from _deployments(view, aims, decision)
    if isinstance(decision, Placement) and missiles_bar_the_way(view, decision.side):
        waiting = view.pick(unplaced(view, decision))
        yield from (Place((unit.id,), INDIAN_OCEAN) for unit in waiting if unit.counter.kind == "amph")
    yield Auto()


def _deployments(view: View, aims: Aims, decision: Placement) -> Iterator[Order]:
    """Set up around one key, a city for choice.

    The strongest go on the aims around it and at the ferry that feeds it. The invader moves first, and so has to fight
    through them before it can attack the key.
    """
    hexes = view.board.hexes
    key = max((key for key in aims.keys if key in hexes), key=lambda key: hexes[key].city_or_urban, default="")
    around = posts(view, aims, key) if key else []
    line = [*(aim for aim in aims.places if aim in around), key, *far_side(view, key)] if key else []
    line.sort(key=lambda place: len(ground_units(view, place, aims.side)))
    troops = (unit for unit in view.pick(unplaced(view, decision)) if unit.counter.ground)
    for unit in sorted(troops, key=lambda unit: (-unit.face.attack, -unit.face.efficiency, unit.face.stacking)):
        yield from (Place((unit.id,), place) for place in line)


@advises(ClearingLead)
def lead_clearing(view: View, decision: ClearingLead, rng: Random) -> Iterator[Order]:
    yield Lead(best(view, view.pick(decision.units)).id)


@advises(Replacements)
def replacements(view: View, decision: Replacements, rng: Random) -> Iterator[Order]:
    aims = aims_of(view, decision.side)

    def from_the_front(place: str) -> int:
        return min((trek(view, place, aim) for aim in aims.places), default=FAR)

    reduced = [unit for unit in view.forces(decision.side) if unit.reduced and unit.counter.ground]
    # A garrison needs steps, and a step of armor costs more than one of infantry (SR 11.0).
    reduced.sort(key=lambda it: (from_the_front(it.at), aims.denying and it.counter.armored, -it.counter.full.defense))
    yield from (Restore((unit.id,)) for unit in reduced)
    dead = (unit for unit in rebuildable(view, decision.side) if unit.counter.ground)
    strongest = sorted(dead, key=lambda unit: -unit.counter.full.defense)
    musters = [Rebuild(unit.id, place) for unit in strongest for place in places_to_rebuild(view, unit)]
    yield from sorted(musters, key=lambda order: from_the_front(order.to))
    if view.scenario.advanced:
        yield from reserves(view, decision.side)
        yield from purchases(view, decision.side)
        yield from MORE_PURCHASES(view, decision.side)
    if aims.denying:
        yield from shifts(view, aims)
    # Patrol boats are of no use in a gulf that has nothing to land for.
    gulfs = {view.board.zone(place) for place in aims.places}
    idle = sum(boxes_up(view, view.board.zone(track)) for track in tracks(view) if view.board.zone(track) not in gulfs)
    for track in tracks(view):
        if view.board.zone(track) in gulfs:
            yield from (Transfer(boxes, track) for boxes in range(idle, 0, -1))
    yield from minelaying(view, decision.side, gulfs)
