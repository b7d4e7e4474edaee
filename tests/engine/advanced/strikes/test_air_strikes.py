"""The strike phase, its chart, and Strike markers."""

import pytest

from engine.advanced.strikes.state import Damage
from engine.advanced.targets import level
from engine.series.events import BattleFought
from engine.series.ground.efficiency import efficiency
from tests.engine.advanced.flying import IRAN, UNSEEN, blows, defenses, strike_phase
from tests.positions import advanced

FOUR_POINTS = "move 8Najaf to 3004 via 2906 3006 3005"


def struck(target, roll=9, flight="F-15E/4", approach="close", **setting):
    """An F-15E with a strike rating of 5 and a pilot skill of 0, which air defense misses."""
    game = strike_phase(*UNSEEN[: 1 + (approach == "close")], roll, air=[flight], **setting)
    game.play("allied", f"airstrike on {target} with {flight} {approach}")
    return game


@pytest.mark.parametrize(
    ("hex", "approach", "setting", "column", "amount"),
    [
        ("2409", "close", {}, "G", 0),
        ("2308", "close", {}, "F", 0),
        ("2305", "close", {}, "E", 0),
        ("2306", "close", {}, "D", 0),
        ("2507", "close", {}, "G", 1),
        ("2409", "standoff", {}, "G", 3),
        ("2409", "close", {"weather": "overcast"}, "G", 2),
        ("2409", "close", {"weather": "storm"}, "G", 3),
        ("2409", "close", {"flight": "F-15E/1"}, "G", -2),
        ("2409", "close", {"flight": "F-15E/1", "reduced": ["F-15E/1"]}, "E", -1),
    ],
)
def test_the_column_and_modifiers_against_a_unit(hex, approach, setting, column, amount):
    game = struck("8Najaf", approach=approach, place={"8Najaf": hex}, detected=["8Najaf"], **setting)
    assert blows(game)[0][:2] == (column, amount)


def test_an_overstacked_hex_is_easier_to_hit():
    place = dict.fromkeys(["8Najaf", "19Fajr", "44QBH"], "2409")
    assert blows(struck("8Najaf", place=place, detected=["8Najaf"]))[0][1] == -2


@pytest.mark.rule("GSR 2.1", "GSR 14.2.1", "GSR 5.5.3.4")
@pytest.mark.parametrize(
    ("target", "column", "amount"),
    [
        ("3918-airfield", "G", 0),
        ("2706-airbase", "E", 0),
        ("2305-ssm", "E", 0),
        ("iran-missiles", "E", 2),
        ("iran-sams", "D", 0),
        ("iran-aaa", "D", 3),
    ],
)
def test_hardened_targets_and_tracks(target, column, amount):
    game = struck(target, flight="B-1/1", missiles={"2305": True}, detected=["2305"])
    assert blows(game)[0][:2] == (column, amount - 2)


@pytest.mark.parametrize(("roll", "left"), [(1, 5), (2, 6), (8, 7), (9, 8)])
def test_a_wild_weasel_lowers_a_track_by_one_two_or_three(roll, left):
    assert struck("iran-sams", roll, "F-16CJ/1", "standoff").track("sams", IRAN) == left


def test_a_mission_has_four_aircraft_with_its_escorts_from_the_air_superiority_box():
    air = dict.fromkeys(["F-16/1", "F-16/2", "F-16/3", "F-16/4", "F-15C/2"], "") | {"F-15C/1": "superiority"}
    game = strike_phase(*[9] * 5, air=air)
    order = "airstrike on 2706-airbase with F-16/1 F-16/2 F-16/3"
    assert game.refuse("allied", f"{order} F-16/4 escort F-15C/1").rule == "SR 23.0"
    assert game.refuse("allied", f"{order} escort F-15C/2").rule == "SR 22.1"
    game.play("allied", f"{order} escort F-15C/1")
    assert len(blows(game)) == 3
    assert game.refuse("allied", "airstrike on 2706-airbase with F-16/1").rule == "SR 22.1"


def test_weasels_then_air_strikes_then_helicopters_then_hqs():
    place = {"AH-64/82": "uae", "HQ-82": "2309", "44QBH": "2409"}
    game = strike_phase(*[9] * 7, air=["F-16CJ/1", "F-16/1", "F-16/2"], place=place)
    game.play("allied", "airstrike on 44QBH with F-16/1")
    assert game.refuse("allied", "airstrike on iran-sams with F-16CJ/1").rule == "SR 23.0"
    game.play("allied", "bombard 44QBH with AH-64/82")
    assert game.refuse("allied", "airstrike on 44QBH with F-16/2").rule == "SR 23.0"
    game.play("allied", "bombard 44QBH with HQ-82")
    assert game.refuse("allied", "bombard 44QBH with AH-64/82").rule == "SR 23.0"
    assert [column for column, *_ in blows(game)] == ["E", "F", "F"]
    assert [amount for stage, _, amount, _ in defenses(game) if stage == "aaa"] == [0, -1]


@pytest.mark.parametrize(
    ("before", "roll", "marker", "reduced"),
    [(0, 4, 1, False), (0, 2, 2, False), (1, 4, 2, False), (2, 4, 2, True), (1, 2, 2, True), (0, 1, 0, True)],
)
def test_two_levels_are_the_most_and_a_third_is_a_step(before, roll, marker, reduced):
    strikes = {"8Najaf": before} if before else {}
    game = struck("8Najaf", roll, place={"8Najaf": "2409"}, detected=["8Najaf"], strikes=strikes)
    assert (level(game.game, "8Najaf"), game.units["8Najaf"].reduced) == (marker, reduced)


def test_a_marker_lowers_movement_strength_and_efficiency():
    game = advanced(place={"8Najaf": "2805"}, strikes={"8Najaf": 2}, side=IRAN)
    assert efficiency(game.game, game.units["8Najaf"]) == 2
    assert game.refuse(IRAN, FOUR_POINTS).rule == "SR 8.5.1"
    game = advanced(place={"8Najaf": "2409", "173": "2410"}, strikes={"8Najaf": 2}, at="basic-combat")
    game.play("allied", "attack 2409 with 173")
    assert game.last(BattleFought).odds.ratio == "1.5:1"


@pytest.mark.rule("GSR 2.7")
def test_markers_fall_a_level_in_reorganization():
    before = {"8Najaf": 2, "2706-airbase": 1, "6017-airbase": 3, "2407-petroleum": 1, "2805-roads": 2}
    game = advanced(place={"8Najaf": "2409"}, strikes=before, at="lift-markers")
    assert [level(game.game, id) for id in before] == [1, 0, 3, 1, 1]


@pytest.mark.parametrize(
    ("hex", "flight", "approach", "roll", "expected"),
    [
        ("2805", "F-15E/4", "close", 3, ("C", 0, "1")),
        ("2805", "F-15E/4", "close", 4, ("C", 0, "")),
        ("2805", "F-15E/4", "standoff", 0, ("C", 3, "1")),
        ("2306", "B-1/1", "close", 4, ("G", -2, "2")),
    ],
)
def test_interdiction(hex, flight, approach, roll, expected):
    game = struck(f"{hex}-roads", roll, flight, approach)
    assert blows(game) == [expected]
    assert game.get(Damage).levels.get(f"{hex}-roads", 0) == int(expected[2] or 0)


def test_interdiction_adds_to_the_cost_of_entering():
    game = advanced(place={"8Najaf": "2805"}, side=IRAN)
    game.play(IRAN, FOUR_POINTS)
    assert game.where("8Najaf") == "3004"
    game = advanced(place={"8Najaf": "2805"}, strikes={"3005-roads": 1}, side=IRAN)
    assert game.refuse(IRAN, FOUR_POINTS).rule == "SR 8.5.1"


@pytest.mark.rule("GSR 13.8")
@pytest.mark.parametrize(
    ("setting", "exposed"),
    [
        ({}, False),
        ({"place": {"173": "2409", "HQ-82": "diego-garcia"}}, False),
        ({"place": {"HQ-82": "2409"}}, True),
        ({"place": {"HQ-82": "siri"}}, True),
        ({"basing": ["oman"]}, True),
    ],
)
def test_allied_air_defenses_are_safe_until_they_deploy(setting, exposed):
    game = strike_phase(9, 4, side=IRAN, air=["Su-24/1"], boxes=[], **setting)
    if exposed:
        game.play(IRAN, "airstrike on allied-sams with Su-24/1")
        assert game.track("sams", "allied") == 5
    else:
        assert game.refuse(IRAN, "airstrike on allied-sams with Su-24/1").rule == "GSR 13.8"


@pytest.mark.rule("GSR 13.8")
def test_from_special_forces_too():
    game = advanced(side=IRAN, at="special-operations", boxes=[], place={"173": "2409"})
    assert game.refuse(IRAN, "raid allied-sams").rule == "GSR 13.8"


@pytest.mark.rule("GSR 6.2.6")
def test_an_installation_in_a_box_is_struck_in_its_terrain_and_raided_against_a_small_garrison():
    game = struck("kerman-airfield", 0)
    assert (blows(game), level(game.game, "kerman-airfield")) == ([("F", 0, "X")], 3)
    game.run("special-operations")
    game.rolls(0, 0).play("allied", "raid ahvaz-airfield", "done")
    # Column C: a 0 and the garrison's 1 give Strike 2.
    assert level(game.game, "ahvaz-airfield") == 2
