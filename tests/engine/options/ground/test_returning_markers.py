"""Special forces that come back under SS4 4.15.5."""

import pytest

from engine.advanced.state import Nuclear
from tests.positions import advanced

pytestmark = pytest.mark.rule("SS4 4.15.5")


def after_losing_one_of_three():
    setting = {"intervention": {"UK": 1}, "tracks": {("sof", "UK"): 3}, "turn": 2}
    game = advanced(options=["ss4-4.15"], at="special-operations", rolls=[9, 9], **setting)
    game.play("allied", "raid iran-sams by uk", "done")
    return game


@pytest.mark.rule("SR 20.4")
def test_a_counter_on_the_turn_track_is_not_there_for_a_reinforcement():
    game = after_losing_one_of_three()
    game.run("allocations", "sof-return")
    assert game.track("sof", "UK") == 2
    game.game.turn = 3
    game.run("sof-return")
    assert game.track("sof", "UK") == 3


@pytest.mark.rule("GSR 14.3.9")
def test_no_marker_comes_back_to_a_nation_that_has_withdrawn():
    game = after_losing_one_of_three()
    game.put(Nuclear(withdrawing=("UK",)))
    game.run("leave-the-war")
    game.game.turn = 3
    game.run("sof-return")
    assert game.track("sof", "UK") == 0
