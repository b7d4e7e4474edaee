"""Advice on spending Replacement Points, and on what else is done in that phase."""

from collections.abc import Iterator
from random import Random

from engine.core.orders import Order
from engine.core.state import ELIMINATED
from engine.core.view import View
from engine.iran.orders import Transfer
from engine.iran.patrol_boats import boxes_up, tracks
from engine.players.advice import air_options
from engine.players.advice.aims import FAR, aims_of, trek
from engine.players.advice.approaches import shifts
from engine.players.advice.logistics import REPAIRS, repairs, reserves
from engine.players.advice.skies import stations
from engine.players.advice.strait import minelaying
from engine.series.decisions import Replacements
from engine.series.orders import Rebuild, Restore
from engine.series.replacements import depots


def replacements(view: View, decision: Replacements, rng: Random) -> Iterator[Order]:
    aims = aims_of(view, decision.side)

    def from_the_front(place: str) -> int:
        return min((trek(view, place, aim) for aim in aims.places), default=FAR)

    reduced = [unit for unit in view.forces(decision.side) if unit.reduced and unit.counter.ground]
    # A garrison needs steps, and a step of armor costs three of infantry (BR 2.11).
    reduced.sort(key=lambda it: (from_the_front(it.at), aims.denying and it.counter.armored, -it.counter.full.defense))
    yield from (Restore((unit.id,)) for unit in reduced)
    dead = (unit for unit in view.at(ELIMINATED) if unit.side == decision.side and unit.counter.ground)
    strongest = sorted(dead, key=lambda unit: -unit.counter.full.defense)
    for depot in sorted(depots(view, decision.side), key=from_the_front):
        yield from (Rebuild(unit.id, depot) for unit in strongest)
    if view.scenario.advanced:
        yield from reserves(view, decision.side)
        yield from stations(view, decision, rng)
        yield from (order for what in REPAIRS for order in repairs(view, decision.side, what))
        yield from air_options.upkeep(view, decision.side)
    if aims.denying:
        yield from shifts(view, aims)
    # Patrol boats are of no use in a gulf that has nothing to land for.
    gulfs = {view.board.zone(place) for place in aims.places}
    idle = sum(boxes_up(view, view.board.zone(track)) for track in tracks(view) if view.board.zone(track) not in gulfs)
    for track in tracks(view):
        if view.board.zone(track) in gulfs:
            yield from (Transfer(boxes, track) for boxes in range(idle, 0, -1))
    yield from minelaying(view, decision.side, gulfs)
