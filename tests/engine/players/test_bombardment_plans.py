"""Helicopters, ships and HQs each `bombard` in a step of their own, in plans and in `odds`."""

import pytest

from engine.advanced.strikes.orders import Bombard
from engine.forecasts import forecast
from engine.forecasts.what_if import when_it_bombards
from engine.players.plans import Plan, extend
from tests.engine.players.test_advanced_plans import played
from tests.positions import advanced

FRONT = {"173": "2409", "44QBH": "2410", "AH-64/82": "2310", "HQ-82": "2409", "SAG1": "2411"}
PHASE = ("missile-strikes", "air-strikes", "naval-bombardment", "hq-strikes")


def front(at=PHASE):
    return advanced(place=FRONT, control={"2310": "allied"}, air=["F-16/1"], at=at, rolls=[9] * 9)


@pytest.mark.parametrize(
    ("text", "stages"),
    [
        ("bombard 44QBH with AH-64/82", ["air-strikes"]),
        ("bombard 44QBH with SAG1", ["naval-bombardment"]),
        ("strikes: bombard 44QBH with HQ-82", ["missile-strikes", "air-strikes", "hq-strikes"]),
    ],
)
def test_a_line_goes_to_the_step_of_its_unit(text, stages):
    assert [line.stage for line in extend(front().view("allied"), Plan(), text).lines] == stages


def test_a_whole_strike_phase_is_played_in_order():
    game = front()
    text = "strikes: bombard 44QBH with AH-64/82; bombard 44QBH with SAG1; bombard 44QBH with HQ-82"
    given, advice, _ = played(game, extend(game.view("allied"), Plan(), text))
    assert [order.split()[-1] for order in given if order != "done"] == ["AH-64/82", "SAG1", "HQ-82"]
    assert not advice.stopped


@pytest.mark.parametrize("at", ["air-strikes", "basic-movement"])
@pytest.mark.parametrize("unit", ["AH-64/82", "SAG1", "HQ-82"])
def test_odds_can_be_had_before_the_units_turn(at, unit):
    order = Bombard("44QBH", unit)
    assert forecast(when_it_bombards(front(at).view("allied"), order), order)[-1].title.endswith("all told")
