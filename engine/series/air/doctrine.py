"""Doctrine for helicopters that have to leave a base."""

from engine.core.view import View
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine
from engine.series.air.advice import best_refuges
from engine.series.air.lost_bases import Rebasing
from engine.series.orders import Fly


@answers(Rebasing, "rebasing")
def rebase(view: View, decision: Rebasing, doctrine: Doctrine) -> Reply:
    unit = view.units[decision.units[0]]
    return Fly((unit.id,), best_refuges(view, decision, unit)[0]), "it is the nearest safe base"
