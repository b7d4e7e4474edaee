"""Doctrine for counter-air markers."""

from random import Random

from engine.core.orders import Done
from engine.core.view import View
from engine.options.air.counter_air.orders import Covering, Patrolling, Returning, Sweeping
from engine.players.advice import computer_order
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine
from engine.series.orders import Auto


@answers(Patrolling, "counter-air")
def patrol(view: View, decision: Patrolling, doctrine: Doctrine) -> Reply:
    return Auto(), "the best fighters go where there is most to fight over"


@answers(Sweeping, "sweeps")
def sweep(view: View, decision: Sweeping, doctrine: Doctrine) -> Reply:
    return Auto(), "a marker attacks where its best fighter is a match for theirs"


@answers(Covering, "interception")
def cover(view: View, decision: Covering, doctrine: Doctrine) -> Reply:
    return computer_order(view, Random(0)), "it sends an escort for each interceptor, while it has any"


@answers(Returning, "counter-air")
def go_back(view: View, decision: Returning, doctrine: Doctrine) -> Reply:
    return Done(), "a fighter in its marker can fly again"
