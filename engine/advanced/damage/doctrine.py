"""Doctrine for deliberate damage, and for helicopters that have lost the use of their base."""

from random import Random

from engine.advanced.damage.advice import demolitions, departures
from engine.advanced.damage.orders import Demolition, Displaced
from engine.core.orders import Done
from engine.core.view import View
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine


def _about_to_lose(view: View, decision: Demolition) -> bool:
    return any(demolitions(view, decision, Random(0)))


@answers(Demolition, "demolition", weighty=_about_to_lose)
def wreck(view: View, decision: Demolition, doctrine: Doctrine) -> Reply:
    """Neither a missed deadline nor 'answer everything' is leave to destroy anything."""
    order = next(demolitions(view, decision, Random(0)), None)
    if order and not any(told.word == "demolition" for told in doctrine.said("answer")):
        return Done(), "it demolishes only if you say 'doctrine answer demolition'"
    return (order, "it is about to be lost") if order else (Done(), "nothing else is about to be lost")


@answers(Displaced, "rebasing")
def move_out(view: View, decision: Displaced, doctrine: Doctrine) -> Reply:
    told = doctrine.first("base", place=decision.start, units=[decision.unit])
    if told and told.word == "stay" and not decision.destroyed:
        return Done(), "you said to stay"
    return next(departures(view, decision, Random(0))), "it is the nearest of the safest bases"
