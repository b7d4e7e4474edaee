"""Doctrine at sea: where ships retreat, and which mines are cleared."""

from random import Random

from engine.core.view import View
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine
from engine.series.naval.advice import retreats, sweeps
from engine.series.naval.mines import MineClearance
from engine.series.naval.retreat import NavalRetreat


@answers(NavalRetreat, "retreats")
def retreat_ships(view: View, decision: NavalRetreat, doctrine: Doctrine) -> Reply:
    return next(retreats(view, decision, Random(0))), "a sea box comes before a port or a sea hex"


@answers(MineClearance, "mines")
def clear_mines(view: View, decision: MineClearance, doctrine: Doctrine) -> Reply:
    return next(sweeps(view, decision, Random(0))), "the Strait comes first, then the markers that a ship is near"
