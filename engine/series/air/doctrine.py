"""Doctrine for helicopters that have to leave a base."""

from engine.core.orders import Done
from engine.core.view import Unit, View
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine
from engine.series.air.advice import best_refuges
from engine.series.air.lost_bases import Rebasing
from engine.series.orders import Fly


@answers(Rebasing, "rebasing")
def rebase(view: View, decision: Rebasing, doctrine: Doctrine) -> Reply:
    """Those that flee go one at a time, and then the rest stay."""
    for unit in view.pick(decision.units):
        if decision.cause != "overrun" or not _stays(doctrine, unit):
            return Fly((unit.id,), best_refuges(view, decision, unit)[0]), "it is the nearest of the safest bases"
    return Done(), "you said to stay"


def _stays(doctrine: Doctrine, unit: Unit) -> bool:
    told = doctrine.first("base", place=unit.at, units=[unit.id])
    return told is not None and told.word == "stay"
