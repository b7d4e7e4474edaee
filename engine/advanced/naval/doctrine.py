"""Doctrine for ships: their fire, and what they do under fire."""

from random import Random

from engine.advanced.naval.advice import (
    better_wings,
    bombardments,
    broadsides,
    disengagements,
    gauntlets,
    replies,
    worst_marker,
)
from engine.advanced.naval.orders import (
    BoatsReply,
    Continue,
    Disengage,
    Gauntlet,
    NavalBombardment,
    SurfaceAction,
    WingChoice,
)
from engine.advanced.naval.retreat import destinations
from engine.core.orders import Done
from engine.core.view import View
from engine.players.doctrine.consulting import Reply, answers, first_legal
from engine.players.doctrine.instructions import Doctrine, Misfit
from engine.series.orders import Sail
from engine.series.territory import DESTROYED


@answers(SurfaceAction, "surface-action")
def open_fire(view: View, decision: SurfaceAction, doctrine: Doctrine) -> Reply:
    order = first_legal(view, broadsides(view, decision, Random(0)))
    return (order, "it is the best target in reach") if order else (Done(), "no other strike is worth its risk")


@answers(BoatsReply, "sorties")
def fire_back(view: View, decision: BoatsReply, doctrine: Doctrine) -> Reply:
    order = first_legal(view, replies(view, decision, Random(0)))
    assert order is not None
    return order, "firing back costs nothing"


@answers(NavalBombardment, "naval-bombardment")
def bombard(view: View, decision: NavalBombardment, doctrine: Doctrine) -> Reply:
    order = first_legal(view, bombardments(view, decision, Random(0)))
    return (order, "it is the best target in range") if order else (Done(), "nothing else in range is worth it")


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


@answers(WingChoice, "losses")
def keep_the_best(view: View, decision: WingChoice, doctrine: Doctrine) -> Reply:
    order = next(better_wings(view, decision, Random(0)), None)
    return (order, "it is the better of the two") if order else (Done(), "the best are in play")
