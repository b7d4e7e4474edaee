"""The umpire takes back what has been declared."""

import pytest

from engine.core.errors import Refusal
from engine.umpire import correct
from tests.engine.advanced.flying import IRAN, blows, strike_phase

AIR = {"F-15E/1": "", "F-16CJ/1": "", "F-16CJ/2": "", "F-15C/1": "superiority"}
MISSES = (9,) * 12


@pytest.mark.parametrize("options", [[], ["sr-29.2.1"]])
def test_a_recalled_strike_frees_its_air_units_and_its_target(options):
    game = strike_phase(*MISSES, air=AIR, options=options)
    order = "airstrike on 2706-airbase with F-15E/1 escort F-15C/1 screen F-16CJ/1"
    game.play("allied", order)
    correct(game.game, "recall strike on 2706-airbase")
    assert [game.plane(id).box for id in AIR] == ["ready", "ready", "ready", "superiority"]
    game.strike("allied", order)
    assert len(blows(game)) == 1


def test_a_recalled_wild_weasel_forgets_its_second_track():
    game = strike_phase(*MISSES, air=AIR)
    game.play("allied", "airstrike on iran-sams with F-16CJ/1 F-16CJ/2 also iran-aaa")
    correct(game.game, "recall strike on sams")
    game.strike("allied", "airstrike on iran-sams with F-16CJ/2")
    assert blows(game) == [("D", -2, "")]


def test_a_recalled_helicopter_has_its_mission_back_and_the_air_strike_stays():
    game = strike_phase(*MISSES, air=AIR, place={"AH-64/82": "uae", "8Najaf": "2409"})
    game.play("allied", "bombard 8Najaf with AH-64/82", "airstrike on 8Najaf with F-15E/1")
    correct(game.game, "recall helicopter on 8Najaf")
    assert (game.units["AH-64/82"].marks, game.plane("F-15E/1").box) == ((), "mission")
    game.strike("allied", "bombard 8Najaf with AH-64/82")
    assert len(blows(game)) == 2


def test_one_missile_is_recalled_and_the_rest_fly():
    game = strike_phase(*MISSES, at="missile-strikes", side=IRAN)
    game.play(IRAN, *["ballistic on dhafra-airbase"] * 2)
    correct(game.game, "recall missile at dhafra-airbase")
    game.play(IRAN, "done")
    assert len(blows(game)) == 1


@pytest.mark.parametrize(
    ("text", "at", "words"),
    [
        ("recall strike on 2507-port", "air-strikes", "No air strike"),
        ("recall missile at 2507-port", "air-strikes", "No missile"),
        ("recall strike on 2507-port", "basic-movement", "only while"),
    ],
)
def test_only_what_is_being_declared_can_be_recalled(text, at, words):
    with pytest.raises(Refusal, match=words):
        correct(strike_phase(air=AIR, at=at).game, text)
