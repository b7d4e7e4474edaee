"""Doctrine for electronic detection, special forces and sailing on under fire."""

from random import Random

from engine.advanced.advice import FREE_LOOKS, gauntlets, operations, overheard, worst_marker
from engine.advanced.decisions import Gauntlet, Listening, SpecialOperations
from engine.advanced.orders import Continue, Listen
from engine.core.orders import Done
from engine.core.view import View
from engine.players.doctrine.consulting import Reply, answers, first_legal
from engine.players.doctrine.instructions import Doctrine, Misfit
from engine.series.territory import DESTROYED


@answers(Listening, "listening")
def listen(view: View, decision: Listening, doctrine: Doctrine) -> Reply:
    first = told.word if (told := doctrine.first("listen")) else "ssm"
    if first != "none" and (order := first_legal(view, FREE_LOOKS(view, decision.side))):
        return order, "the first flight of a turn costs nothing"
    if first != "none" and (targets := overheard(view, decision.side, first)):
        return Listen(targets), "listening costs nothing"
    return Done(), "you said not to listen" if first == "none" else "there is nothing more to listen for"


@answers(SpecialOperations, "special-forces", only_if="send")
def send(view: View, decision: SpecialOperations, doctrine: Doctrine) -> Reply:
    errand = told.word if (told := doctrine.first("send")) and told.word != "auto" else ""
    order = first_legal(view, operations(view, decision, Random(0), errand))
    return (order, "it is the best target") if order else (Done(), "no other such mission is worth sending")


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
