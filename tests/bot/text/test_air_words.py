"""What a player is told of air defense fire."""

import pytest

from bot.text import narrate
from engine.series.events import AirDefenseFired
from tests.engine.situations import IRAN
from tests.positions import advanced

AIR_POINTS = {("air-points", IRAN): 2}


def plain(spans):
    return "".join(getattr(span, "text", span) for span in spans)


@pytest.mark.rule("GSR 17.1.1")
def test_an_asterisk_tells_of_no_loss_where_the_scenario_fixes_the_air_points(position):
    game = position("qeshm", place={"8Najaf": "2310", "173": "2410"}, at="basic-combat", side=IRAN, tracks=AIR_POINTS)
    game.rolls(0, 5).play(IRAN, "attack 2410 with 8Najaf air 1")
    assert game.last(AirDefenseFired).result.loss
    told = plain(narrate(game.components, game.events(AirDefenseFired)))
    assert "turned back." in told
    assert "with a loss" not in told


@pytest.mark.rule("SR 23.2", "SR 23.3")
def test_both_tracks_of_a_wild_weasel_mission_are_announced():
    game = advanced(air=["F-16CJ/1", "F-16CJ/2", "F-16/1"], at="air-strikes")
    declared = game.play("allied", "airstrike on iran-sams with F-16CJ/1 F-16CJ/2 also iran-aaa")
    assert "strike on Iranian SAMs and Iranian AAA" in plain(narrate(game.components, declared))
