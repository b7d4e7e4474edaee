"""Doctrine for missile strikes and aerial mining."""

from itertools import chain
from random import Random

from engine.advanced.strikes.advice import Wanted, missile_strikes
from engine.advanced.strikes.orders import AerialMining, MissileStrikes
from engine.advanced.targets import AIR_DEFENSES, GROUND, RUNWAYS
from engine.core.orders import Done
from engine.core.ruleset import Proposals
from engine.core.state import Seals
from engine.core.view import View
from engine.iran.orders import Fire
from engine.iran.state import MISSILE_POINTS
from engine.players.advice import computer_order
from engine.players.doctrine.consulting import Reply, answers, first_legal
from engine.players.doctrine.instructions import Doctrine

# Shots that cost nothing, and so come before the rest.
FREE_MISSILES: Proposals[Wanted] = Proposals()

# What missiles can be told to go at.
MISSILE_TARGETS = {
    "bases": (*RUNWAYS, "port"),
    "ships": ("ship",),
    "defenses": AIR_DEFENSES,
    "troops": (*GROUND, "beachhead"),
    "anything": None,
}


@answers(MissileStrikes, "missile-strikes", only_if="launch")
def launch(view: View, decision: MissileStrikes, doctrine: Doctrine) -> Reply:
    """Iran's secret salt draws the launcher: in any order that others knew, those passed over would be dummies."""
    kinds = MISSILE_TARGETS[told.word] if (told := doctrine.first("launch")) else None
    lots = Random("".join(seal.salt for seal in view.get(Seals).seals))
    fire, reserve = doctrine.first("fire"), doctrine.first("reserve")
    spent = reserve and view.track(MISSILE_POINTS, decision.side) <= reserve.number
    silent = spent or (fire and fire.word == "none")
    shots = chain(FREE_MISSILES(view, Wanted(decision.side, kinds)), missile_strikes(view, decision, lots, kinds))
    order = first_legal(view, (shot for shot in shots if not (silent and isinstance(shot, Fire))))
    return (order, "it is the best target") if order else (Done(), "no other such shot is worth a missile")


def _worth_a_marker(view: View, decision: AerialMining) -> bool:
    return computer_order(view, Random(0)) != Done()


@answers(AerialMining, "aerial-mining", weighty=_worth_a_marker)
def lay_mines(view: View, decision: AerialMining, doctrine: Doctrine) -> Reply:
    order = computer_order(view, Random(0))
    return order, "a marker would probably be shot down" if order == Done() else "the marker should get through"
