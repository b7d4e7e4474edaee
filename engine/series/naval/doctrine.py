"""Doctrine at sea: where ships retreat, and which mines are cleared."""

from random import Random

from engine.core.view import View
from engine.players.doctrine.consulting import MINOR_REACTIONS, Reply, answers, follow
from engine.players.doctrine.instructions import Doctrine, Instruction
from engine.series.naval.advice import best_sweeps, retreats, sailing_to
from engine.series.naval.conversion import Repurpose
from engine.series.naval.mines import MineClearance
from engine.series.naval.retreat import NavalRetreat

MINOR_REACTIONS[Repurpose] = ""


@answers(NavalRetreat, "retreats")
def retreat_ships(view: View, decision: NavalRetreat, doctrine: Doctrine) -> Reply:
    """Ships that have been told where to go leave first, so that no other takes their hex."""
    ships = view.pick(decision.units)
    wishes: dict[str, Instruction] = {}
    for ship in ships:
        if told := doctrine.first("refuge", place=ship.at, units=[ship.id]):
            wishes[ship.id] = told
    for first in (ship for ship in ships if ship.id in wishes):
        told = wishes[first.id]
        fleet = [ship.id for ship in ships if ship.at == first.at and wishes.get(ship.id) == told]
        order = sailing_to(view, fleet, told.word)
        follow(view, told, order)
        return order, "as you said"
    return next(retreats(view, decision, Random(0))), "a sea box comes first, then a port, then a sea hex with no mines"


@answers(MineClearance, "mines")
def clear_mines(view: View, decision: MineClearance, doctrine: Doctrine) -> Reply:
    """A place that is named but has no roll to make is passed over, since its mines may have been cleared."""
    named = [told.place for told in reversed(doctrine.instructions) if told.verb == "sweep"]
    order = best_sweeps(view, decision.side, named)
    if order.places[0] in named:
        return order, "what you named comes first"
    return order, "the Strait comes first, then the markers that a ship is near"
