"""Doctrine for ships under fire."""

from random import Random

from engine.advanced.naval.advice import disengagements, gauntlets, worst_marker
from engine.advanced.naval.orders import Continue, Disengage, Gauntlet
from engine.advanced.naval.retreat import destinations
from engine.core.orders import Done
from engine.core.view import View
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine, Misfit
from engine.series.orders import Sail
from engine.series.territory import DESTROYED


@answers(Gauntlet, "sailing")
def run_the_gauntlet(view: View, decision: Gauntlet, doctrine: Doctrine) -> Reply:
    if (told := doctrine.first("sail")) is None:
        order = next(gauntlets(view, decision, Random(0)))
        return order, "only troops are worth a Strike marker, and only a first one"
    if told.word == "back":
        return Done(), "you said to turn back"
    if worst_marker(view, decision) >= DESTROYED:
        raise Misfit(told, "a unit would be lost")
    return Continue(), "you said to sail on"


@answers(Disengage, "retreats")
def fall_back(view: View, decision: Disengage, doctrine: Doctrine) -> Reply:
    """A ship goes where it has been told to retreat, if that is open to it."""
    for ship in view.pick(decision.units):
        told = doctrine.first("refuge", place=ship.at, units=[ship.id])
        if told and told.word in destinations(view, decision, ship):
            return Sail((ship.id,), told.word), "as you said"
    if order := next(disengagements(view, decision, Random(0)), None):
        return order, "its port is destroyed" if decision.must else "one more hit would sink it"
    return Done(), "only a ship at Strike 2, with no beachhead to keep, falls back"
