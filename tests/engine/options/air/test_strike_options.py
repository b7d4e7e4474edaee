"""SS4 4.1: the options for strikes and air defense."""

import pytest

from engine.advanced.air.orders import Scramble
from engine.core.dice import net
from engine.forecasts import forecast
from engine.notation import parse
from engine.options.air.missile_hunting import MissileEngaged
from tests.engine.advanced.flying import IRAN, UNSEEN, blows, defenses, strike_phase
from tests.positions import advanced, opening

EITHER = pytest.mark.parametrize("on", [True, False])
AT_SEA = {"SAG1": "gulf-sea"}


def chosen(number, on=True):
    return [f"ss4-{number}"] * on


@pytest.mark.rule("SS4 4.1.1")
@pytest.mark.parametrize(
    ("on", "hq", "approach", "jamming"),
    [
        (True, "2704", "standoff", 1),
        (False, "2704", "standoff", 0),
        (True, "2703", "standoff", 0),
        (True, "2704", "close", 0),
    ],
)
def test_a_stand_off_strike_within_two_hexes_of_an_hq_is_jammed(on, hq, approach, jamming):
    game = strike_phase(9, 9, 9, air=["F-15E/4"], place={"HQ-MoM": hq}, options=chosen("4.1.1", on))
    game.play("allied", f"airstrike on 2706-airbase with F-15E/4 {approach}")
    assert blows(game) == [("D", jamming, "")]


@pytest.mark.rule("SS4 4.1.1")
@EITHER
def test_an_hq_strike_is_jammed(on):
    game = strike_phase(9, place={"HQ-82": "2705", "HQ-MoM": "2704"}, options=chosen("4.1.1", on))
    game.play("allied", "bombard HQ-MoM with HQ-82")
    assert blows(game)[0][1] == on


@pytest.mark.rule("SS4 4.1.2")
@pytest.mark.parametrize(
    ("on", "rolls", "struck"),
    [(False, (9,), [1]), (True, (0, 1), []), (True, (0, 0), []), (True, (0, 3, 9), [3]), (True, (9, 9), [1])],
)
def test_sams_stop_or_spoil_a_ballistic_missile_at_an_installation(on, rolls, struck):
    game = strike_phase(*rolls, side=IRAN, at="missile-strikes", options=chosen("4.1.2", on))
    game.play(IRAN, "ballistic on dhafra-airbase")
    # THAAD gives +1 in the UAE.
    assert [modifier for _, modifier, _ in blows(game)] == struck
    assert "aaa" not in [stage for stage, *_ in defenses(game)]


@pytest.mark.rule("SS4 4.1.2")
def test_a_unit_in_the_open_has_no_shield():
    place = {"173": "5010", "44QBH": "5011"}
    game = strike_phase(9, side=IRAN, at="missile-strikes", place=place, options=chosen("4.1.2"))
    game.play(IRAN, "ballistic on 173")
    assert (defenses(game), len(blows(game))) == ([], 1)


@pytest.mark.rule("SS4 4.1.2")
@EITHER
def test_a_fighter_meets_one_cruise_missile_a_phase_and_stays_up(on):
    place, air = {**AT_SEA, "CVN1": "gulf-sea"}, {"F-14/2": "superiority"}
    game = strike_phase(0, 9, 9, at="missile-strikes", place=place, air=air, options=chosen("4.1.2", on))
    game.play("allied", "cruise on 2706-airbase with SAG1")
    assert (game.decisions == (Scramble(IRAN),)) == on
    if on:
        game.rolls(9, 0).play(IRAN, "intercept with F-14/2")
        shots = [(shot.round, shot.column, shot.downed) for shot in game.events(MissileEngaged)]
        assert shots == [("long range", "up 4", False), ("stand-off", "up 4", True)]
        assert (blows(game), game.plane("F-14/2").box) == ([], "superiority")
        game.rolls(0, 9, 9).play("allied", "cruise on 2706-airbase with CVN1")
        assert len(blows(game)) == 1


@pytest.mark.rule("SS4 4.1.6")
@pytest.mark.parametrize(
    ("options", "column"), [(["ss4-4.1.6=normal"], "value 6"), (["ss4-4.1.6=local"], "local"), ([], "value 6")]
)
def test_helicopters_face_normal_air_defense_unless_it_is_local(options, column):
    place = {"AMPH1": "2609", "AH-64/82": "AMPH1", "44QBH": "2507"}
    game = strike_phase(9, 9, 9, place=place, detected=["44QBH"], options=options)
    game.play("allied", "bombard 44QBH with AH-64/82")
    assert defenses(game)[0][1] == column


def drones(*rolls, side="allied", count=9, **setting):
    tracks = {("drones", side): count}
    return strike_phase(*rolls, side=side, at="missile-strikes", tracks=tracks, options=chosen("4.1.10"), **setting)


@pytest.mark.rule("SS4 4.1.10")
def test_drones_are_allotted_by_the_dice():
    game = advanced(
        at=None, tracks={("missile-points", IRAN): 20, ("cruise-missiles", "RU"): 6}, options=chosen("4.1.10")
    )
    game.rolls(4, 3, 5, 9).run("allocate-drones")
    assert (game.track("drones", IRAN), game.track("drones", "allied")) == (22, 17)


@pytest.mark.rule("SS4 4.1.10")
@EITHER
def test_the_set_up_has_drones_only_with_the_option(on):
    game = opening("tactical-surprise", chosen("4.1.10", on)).skip_until(lambda g: g.decisions[0].tag == "placement")
    assert (game.track("drones", IRAN) >= 11) == on


@pytest.mark.rule("SS4 4.1.10")
def test_a_drone_meets_sams_and_aaa_and_strikes_as_a_cruise_missile():
    game = drones(5, 7, 3, 0)
    game.play("allied", "drone on 2706-airbase")
    assert defenses(game) == [("detection", "value 6", -1, "D"), ("sam", "value 8", 0, "1"), ("aaa", "value 2", 0, "1")]
    assert (blows(game), game.track("drones", "allied")) == ([("D", 2, "1")], 8)


@pytest.mark.rule("SS4 4.1.10")
def test_five_drones_a_phase_and_no_more_than_there_are():
    game = drones(*[9] * 15, place=AT_SEA)
    game.play("allied", *["drone on 2706-airbase"] * 5)
    assert "5 Drone Strikes" in str(game.refuse("allied", "drone on 2706-airbase"))
    assert "no Drone Strikes" in str(drones(count=0, place=AT_SEA).refuse("allied", "drone on 2706-airbase"))


@pytest.mark.rule("SS4 4.1.10")
def test_a_fighter_intercepts_one_drone_a_phase():
    game = drones(0, air={"MiG-29/1": "superiority", "F-7/1": "superiority"})
    game.play("allied", "drone on 2706-airbase")
    game.refuse(IRAN, "intercept with F-7/1")
    game.rolls(0).play(IRAN, "intercept with MiG-29/1")
    assert (blows(game), game.last(MissileEngaged).downed, game.plane("MiG-29/1").box) == ([], True, "superiority")
    game.rolls(0, 9, *UNSEEN).play("allied", "drone on 2706-airbase")
    assert len(blows(game)) == 1


@pytest.mark.rule("SS4 4.1.10")
def test_a_supply_point_buys_three_drones():
    game = advanced(at="replacements", side=IRAN, tracks={("supply-points", "IRI"): 3}, options=chosen("4.1.10"))
    assert game.refuse(IRAN, "restock 4").rule == "SS4 4.1.10"
    game.play(IRAN, "restock 2")
    assert (game.track("drones", IRAN), game.track("supply-points", "IRI")) == (6, 1)


def test_the_odds_of_a_drone_include_its_defenses():
    view = drones().view("allied")
    detection, sams, aaa, strike, whole = forecast(view, parse(view, "drone on 2706-airbase"))
    assert (net(detection.modifiers), sams.results.count("shot down"), aaa.results.count("shot down")) == (-1, 4, 1)
    assert 0 < whole.chances["Strike 1"] < strike.chances["Strike 1"]
