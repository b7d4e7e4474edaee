"""Doctrine for counter-air markers."""

from engine.core.view import View
from engine.options.air.counter_air.orders import Patrolling, Sweeping
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine
from engine.series.orders import Auto


@answers(Patrolling, "counter-air")
def patrol(view: View, decision: Patrolling, doctrine: Doctrine) -> Reply:
    return Auto(), "the best fighters go where there is most to fight over"


@answers(Sweeping, "sweeps")
def sweep(view: View, decision: Sweeping, doctrine: Doctrine) -> Reply:
    return Auto(), "a marker attacks where its best fighter is a match for theirs"
