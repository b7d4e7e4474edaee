"""Positions in which a side must still be offered a way on."""

import pytest

from engine.core.choices import next_choices
from engine.players.simple import passive_order
from tests.engine.series.ground.battlefield import HEX, facing, strike
from tests.engine.situations import IRAN, stack


@pytest.mark.rule("SR 9.8.1")
def test_a_stack_whose_units_share_no_way_out_is_offered_a_retreat_in_parts():
    # The infantry has to take the mountain, which is toward home, and the vehicles can't.
    wall = {"1/30": "4809", "2/30": "4810", "3/30": "4609", "3/92": "4709"}
    features = "4710:highland 4711:mountain"
    game = facing({**stack(HEX, "3/25 3-LAR"), **wall}, features, side=IRAN, beachheads=["4714"])
    strike(game, "attack 4710 with 3/92", "-/1R", 9, side=IRAN).play("allied", "stand")
    assert [choice.word for choice in next_choices(game.view("allied"))] == ["retreat", "lose"]
    assert passive_order(game.view("allied")).units
    game.skip_until(lambda game: game.decisions[0].side == IRAN)
    assert (game.where("3/25"), game.where("3-LAR")) == ("4711", "4610")
