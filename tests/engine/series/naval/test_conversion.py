"""An AMPH that is turned over to its SAG side."""

from random import Random

import pytest

from engine.core.orders import Done
from engine.players.doctrine import Doctrine, consult
from engine.series.casualties import eliminate
from tests.engine.series.naval.waters import modifiers, sailing
from tests.engine.situations import IRAN
from tests.positions import position

pytestmark = pytest.mark.rule("SR 7.3.1.1", "SR 7.3.1")


def test_an_empty_amph_becomes_a_sag_and_may_still_sail():
    game = sailing({"AMPH-UK": "oman-sea"}, {"gulf-sea": IRAN}, rolls=[0])
    game.play("allied", "repurpose AMPH-UK", "sail AMPH-UK to gulf-sea")
    # One is for the Inshore Box, and the other for a SAG that is moving.
    assert modifiers(game) == [[-1, -1]]


def test_it_carries_nobody_and_never_turns_back():
    game = sailing({"AMPH-UK": "diego-garcia", "40/3Cdo": "diego-garcia"})
    game.play("allied", "repurpose AMPH-UK")
    assert "only an AMPH" in game.refuse("allied", "embark 40/3Cdo on AMPH-UK").reason
    assert "turned back" in game.refuse("allied", "repurpose AMPH-UK").reason
    game.act(lambda: eliminate(game.game, "AMPH-UK"))
    assert game.units["AMPH-UK"].counter.kind == "sag"


def test_it_must_be_empty_and_have_that_side():
    game = sailing({"AMPH-UK": "oman-sea", "40/3Cdo": "AMPH-UK", "AMPH1": "oman-sea"})
    assert "must be empty" in game.refuse("allied", "repurpose AMPH-UK").reason
    assert game.refuse("allied", "repurpose AMPH1").rule == "SR 7.3.1.1"


def test_it_can_be_done_in_elite_reaction_but_doctrine_does_not_wait_for_that():
    game = position(place={"AMPH-UK": "oman-sea"}, at="elite-movement")
    assert consult(game.view("allied"), Doctrine(), Random(0)).order == Done()
    game.play("allied", "repurpose AMPH-UK")
    assert game.units["AMPH-UK"].counter.kind == "sag"
