"""SS4 4.1: the options for strikes and air defense."""

import pytest

from engine.core.dice import net
from engine.forecasts import forecast
from engine.notation import parse
from engine.options.air.drones import DronesRolled
from tests.engine.advanced.flying import IRAN, strike_phase
from tests.positions import advanced, opening

EITHER = pytest.mark.parametrize("on", [True, False])
AT_SEA = {"SAG1": "gulf-sea"}


def chosen(number, on=True):
    return [f"ss4-{number}"] * on


def drones(*rolls, side="allied", count=9, **setting):
    tracks = {("drones", side): count}
    return strike_phase(*rolls, side=side, at="missile-strikes", tracks=tracks, options=chosen("4.1.10"), **setting)


@pytest.mark.rule("SS4 4.1.10")
def test_drones_are_allotted_by_the_dice():
    game = advanced(
        at=None, tracks={("missile-points", IRAN): 20, ("cruise-missiles", "RU"): 6}, options=chosen("4.1.10")
    )
    game.rolls(4, 3, 5, 9).run("allocate-drones")
    assert (game.track("drones", IRAN), game.track("drones", "allied")) == (2, 17)


@pytest.mark.rule("SS4 4.1.10")
@EITHER
def test_the_set_up_has_drones_only_with_the_option(on):
    game = opening("tactical-surprise", chosen("4.1.10", on)).skip_until(lambda g: g.decisions[0].tag == "placement")
    assert (bool(game.events(DronesRolled)), game.track("drones", IRAN)) == (on, 0)


@pytest.mark.rule("SS4 4.1.10")
def test_five_drones_a_phase_and_no_more_than_there_are():
    game = drones(*[9] * 15, place=AT_SEA)
    game.play("allied", *["drone on 2706-airbase"] * 5)
    assert "5 Drone Strikes" in str(game.refuse("allied", "drone on 2706-airbase"))
    assert "no Drone Strikes" in str(drones(count=0, place=AT_SEA).refuse("allied", "drone on 2706-airbase"))


@pytest.mark.rule("SS4 4.1.10")
def test_a_supply_point_buys_three_drones():
    game = advanced(at="replacements", side=IRAN, tracks={("supply-points", "IRI"): 3}, options=chosen("4.1.10"))
    assert game.refuse(IRAN, "restock 4").rule == "SS4 4.1.10"
    game.play(IRAN, "restock 2")
    assert (game.track("drones", IRAN), game.track("supply-points", "IRI")) == (6, 1)


def test_the_odds_of_a_drone_include_its_defenses():
    view = drones().view("allied")
    detection, sams, aaa, strike, whole = forecast(view, parse(view, "drone on 2706-airbase"))
    # As a cruise missile it gives +1 to detection, against AWACS's -1, and to SAMs of 8, which stop it on 3 or less.
    assert (net(detection.modifiers), sams.results.count("shot down"), aaa.results.count("shot down")) == (0, 3, 1)
    assert 0 < whole.chances["Strike 1"] < strike.chances["Strike 1"]
