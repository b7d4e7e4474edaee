"""HQs and helicopters at the runways and installations of the boxes."""

import pytest

from engine.advanced.air.posts import post_of
from engine.advanced.strikes.events import StrikeRolled
from engine.players.advice import computer_order
from tests.engine.advanced.air.gunfire import MISSES, amounts, raid
from tests.engine.advanced.flying import IRAN
from tests.positions import advanced

STRIKE = "bombard 44QBH with AH-64/82"
APACHE = {"place": {"AH-64/82": "uae", "173": "uae", "44QBH": "2410"}, "detected": ["44QBH"], "air": ["F-16/5"]}


@pytest.mark.rule("GSR 6.2.1", "SR 27.7.1")
def test_a_helicopter_flies_only_while_its_own_runway_works():
    game = advanced(at="air-strikes", strikes={"dhafra-airbase": 2}, **APACHE)
    assert game.refuse("allied", STRIKE).rule == "GSR 6.2.1"
    assert raid(STRIKE, strikes={"minhad-airbase": 2}, **APACHE).events(StrikeRolled)


def bombed(before):
    """Iran's strike adds one level of damage to the helicopter's runway, and the collateral rolls do nothing."""
    setting = {"air": ["Su-24/1"], "place": {"AH-64/82": "uae"}, "strikes": {"dhafra-airbase": before}}
    game = raid("airstrike on dhafra-airbase with Su-24/1", 9, 3, side=IRAN, **setting)
    game.rolls(*MISSES).run("collateral-damage")
    return game


@pytest.mark.rule("GSR 6.2.1", "SR 27.7.1")
def test_at_strike_2_it_may_move_to_the_boxs_other_runway():
    game = bombed(1)
    game.refuse("allied", "post AH-64/82 at dhafra-airbase")
    assert computer_order(game.view("allied"), None).runway == "minhad-airbase"
    game.play("allied", "post AH-64/82 at minhad-airbase")
    assert (post_of(game, game.units["AH-64/82"]), game.decisions) == ("minhad-airbase", ())


@pytest.mark.rule("GSR 6.2.1", "SR 6.5.1.2")
def test_changing_runway_is_a_rebasing_and_uses_up_its_missions():
    game = advanced(**APACHE)
    game.play("allied", "post AH-64/82 at minhad-airbase", "done")
    game.run("air-strikes")
    assert "no missions left" in game.refuse("allied", STRIKE).reason


@pytest.mark.rule("GSR 6.2.1", "GSR 6.2.3.9")
def test_only_a_holding_box_has_a_nominal_airbase_to_rebase_to():
    game = advanced(side=IRAN, place={"AH-1/1": "2706"}, strikes={"zahedan-airbase": 2})
    assert game.refuse(IRAN, "fly AH-1/1 to omz5").rule == "SR 6.5.1"
    game = advanced(place={"AH-64/82": "uae"}, boxes=["uae", "qatar"], strikes={"udeid-airbase": 3})
    game.play("allied", "fly AH-64/82 to qatar")
    assert game.where("AH-64/82") == "qatar"


@pytest.mark.rule("SR 18.2.3.1", "GSR 6.2.1")
@pytest.mark.parametrize(("target", "amount"), [("isfahan-nuclear", 1), ("isfahan-airbase", 0)])
def test_an_hq_defends_the_installation_that_it_stands_on_in_an_off_map_zone(target, amount):
    game = advanced(side=IRAN, place={"HQ-76Gds": "omz2", "SAG1": "oman-sea"}, intervention={"RU": 4})
    game.play(IRAN, "post HQ-76Gds at isfahan-nuclear", "done")
    game.rolls(*MISSES).run("missile-strikes")
    game.strike("allied", f"cruise on {target} with SAG1")
    assert sum(m.amount for m in game.last(StrikeRolled).roll.modifiers if m.rule == "SR 18.2.3.1") == amount


@pytest.mark.rule("GSR 6.2.6", "SR 24.3")
@pytest.mark.parametrize(("target", "amount"), [("natanz-nuclear", -1), ("fordow-nuclear", 0)])
def test_an_installations_own_mountains_hide_a_mission_against_it(target, amount):
    assert amounts(raid(f"airstrike on {target} with F-15E/4", air=["F-15E/4"])) == [amount]
