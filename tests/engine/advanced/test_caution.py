"""The computer does not feed its troops to the Naval SSMs, or strand them on the mainland."""

from random import Random

import pytest

from engine.advanced.caution import stranded
from engine.players.advice import computer_order
from engine.series.orders import Sail
from tests.positions import advanced

MARKERS = ("3611", "3713", "3812", "4113")


@pytest.mark.parametrize(("markers", "turn", "sails"), [(4, 2, False), (3, 2, True), (4, 7, True)])
def test_a_troop_ship_waits_for_the_naval_ssms_to_be_worn_down(markers, turn, sails):
    missiles = dict.fromkeys(MARKERS[:markers], True)
    game = advanced(place={"AMPH1": "indian-ocean", "1/7": "AMPH1"}, missiles=missiles, turn=turn)
    assert isinstance(computer_order(game.view("allied"), Random(0)), Sail) == sails


def test_troops_fly_to_the_mainland_only_where_they_have_a_line():
    game = advanced(place={"173": "uae", "Depot-US/1": "3917"})
    view, unit = game.view("allied"), game.units["173"]
    assert [stranded(view, unit, place) for place in ("2208", "3917", "2409")] == [True, False, False]
