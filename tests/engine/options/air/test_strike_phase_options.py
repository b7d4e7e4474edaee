"""The options that change who strikes, how often and how hard."""

import pytest

from engine.advanced.air.mission_events import DefenseRolled
from engine.advanced.damage.events import CollateralRolled
from engine.advanced.strikes.events import Launched, StrikeRolled
from engine.advanced.targets import level
from engine.core.events import TrackChanged
from tests.engine.advanced.flying import IRAN, blows, defenses, strike_phase

EITHER = pytest.mark.parametrize("on", [True, False])
MISSES = (9,) * 20


def chosen(number, on=True):
    return [f"ss4-{number}"] if on else []


def give(game, order, allowed, rule):
    if allowed:
        game.play("allied", order)
    else:
        assert game.refuse("allied", order).rule == rule


@pytest.mark.rule("SS4 4.1.3")
@EITHER
def test_a_track_takes_one_cruise_missile(on):
    place = dict.fromkeys(["SAG1", "CVN1", "CVN2", "AMPH1"], "oman-sea")
    game = strike_phase(at="missile-strikes", place=place, options=chosen("4.1.3", on))
    game.play("allied", "cruise on iran-sams", "cruise on iran-detection")
    give(game, "cruise on iran-sams", not on, "SS4 4.1.3")


@pytest.mark.rule("SS4 4.1.3")
@EITHER
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("airstrike on iran-sams with F-16CJ/1 F-16CJ/2", "airstrike on iran-sams with F-16CJ/3"),
        ("airstrike on iran-sams with F-16CJ/1", "airstrike on iran-sams with F-16CJ/2"),
        ("airstrike on iran-aaa with F-16CJ/1 F-16CJ/2 also iran-sams", "airstrike on iran-sams with F-16CJ/3"),
        ("airstrike on iran-sams with F-16CJ/1", "bombard iran-sams with AH-1Z/1"),
        ("bombard iran-sams with AH-1Z/1", "suppress iran-sams with F-15E/1"),
    ],
)
def test_a_track_takes_one_wild_weasel_of_whatever_kind(on, first, second):
    air = ["F-16CJ/1", "F-16CJ/2", "F-16CJ/3", "F-15E/1", "F-15E/2"]
    game = strike_phase(air=air, place={"AH-1Z/1": "uae"}, options=["gsr-16.5", "ss4-4.5.4", *chosen("4.1.3", on)])
    game.play("allied", first)
    give(game, second, not on, "SS4 4.1.3")
    game.play("allied", "airstrike on iran-sams with F-15E/2")


def further_hits(game):
    return {each.label: each.amount for each in game.last(CollateralRolled).roll.modifiers}.get("further hits", 0)


@pytest.mark.rule("SS4 4.1.5")
@EITHER
def test_example_two_more_missiles_on_a_destroyed_airbase_give_minus_two(on):
    steps = ("missile-strikes", "collateral-damage")
    game = strike_phase(0, 4, 4, 9, 9, side=IRAN, at=steps, basing=["qatar"], options=chosen("4.1.5", on))
    game.strike(IRAN, *["ballistic on udeid-airbase"] * 4)
    assert ([result for *_, result in blows(game)], further_hits(game)) == (["X", "1", "1", ""], -2 if on else 0)


@pytest.mark.rule("SS4 4.1.5")
@EITHER
def test_the_second_air_unit_rolls_against_a_runway_that_the_first_destroyed(on):
    steps = ("air-strikes", "collateral-damage")
    game = strike_phase(9, 0, 4, 9, at=steps, air=["F-15E/3", "F-15E/4"], options=chosen("4.1.5", on))
    game.strike("allied", "airstrike on 3918-airfield with F-15E/3 F-15E/4")
    assert (len(blows(game)), further_hits(game)) == ((2, -1) if on else (1, 0))


@pytest.mark.rule("SS4 4.1.7")
@pytest.mark.parametrize(
    ("on", "bomber", "target", "die", "marker"),
    [
        (True, "B-2/1", "natanz-nuclear", 9, 1),
        (True, "B-2/1", "natanz-nuclear", 4, 2),
        (True, "B-2/1", "natanz-nuclear", 0, 3),
        (True, "B-2/1", "2305-ssm", 9, 1),
        (False, "B-2/1", "natanz-nuclear", 9, 0),
        (True, "B-1/1", "natanz-nuclear", 9, 0),
        (True, "B-2/1", "2706-airbase", 9, 0),
        (True, "B-2/1", "Depot-IRI/1", 9, 0),
    ],
)
def test_a_b2_does_one_level_more_to_the_deepest_targets(on, bomber, target, die, marker):
    setting = {"place": {"Depot-IRI/1": "2409"}, "missiles": {"2305": True}, "detected": ["Depot-IRI/1", "2305"]}
    game = strike_phase(9, die, 9, air=[bomber], tracks={("awacs", IRAN): 0}, options=chosen("4.1.7", on), **setting)
    game.strike("allied", f"airstrike on {target} with {bomber}")
    assert level(game.game, target) == marker


@pytest.mark.rule("SS4 4.1.9")
@pytest.mark.parametrize(
    ("on", "unit", "aaa"), [(True, "AH-64/82", False), (False, "AH-64/82", True), (True, "AH-1Z/1", True)]
)
def test_an_apache_that_is_detected_stands_off_from_aaa(on, unit, aaa):
    place = {unit: "2310", "1/92": "2409"}
    game = strike_phase(0, *MISSES, place=place, beachheads=["2310"], detected=["1/92"], options=chosen("4.1.9", on))
    if aaa:
        assert game.refuse("allied", f"bombard 1/92 with {unit} standoff").rule == "SR 15.2.8"
    game.strike("allied", f"bombard 1/92 with {unit}")
    assert ("aaa" in [stage for stage, *_ in defenses(game)]) == aaa


@pytest.mark.rule("SS4 4.1.9")
@pytest.mark.parametrize(
    ("on", "at", "reduced", "allowed"),
    [
        (True, "2411", [], True),
        (True, "2411", ["AH-64/82"], True),
        (False, "2411", [], False),
        (True, "2507", [], False),
    ],
)
def test_an_apache_at_any_strength_strikes_a_ship_in_an_all_sea_hex(on, at, reduced, allowed):
    setting = {"place": {"AH-64/82": "uae", "SAG-PRC": at, "44QBH": "2409", "173": "2309"}, "detected": ["SAG-PRC"]}
    game = strike_phase(*MISSES, reduced=reduced, options=chosen("4.1.9", on), **setting)
    if allowed:
        game.strike("allied", "bombard SAG-PRC with AH-64/82")
        assert blows(game)[0][0] == "B"
    else:
        assert game.refuse("allied", "bombard SAG-PRC with AH-64/82").rule == "SR 23.2"


@pytest.mark.rule("GSR 16.4")
@pytest.mark.parametrize(
    ("options", "order", "column"),
    [
        ((), "F-22/1 close", "B"),
        (("16.4",), "F-22/1", "D"),
        (("16.4",), "F-35A/1", "D"),
        (("16.4",), "F-35A-AU/1 close", "B"),
    ],
)
def test_us_stealth_fighters_use_the_weasel_column_from_close_in(options, order, column):
    game = strike_phase(*MISSES, air=["F-22/1", "F-35A/1", "F-35A-AU/1"], options=options)
    game.strike("allied", f"airstrike iran-sams with {order}")
    assert (blows(game)[0][0], defenses(game)[-1][0]) == (column, "aaa")


@pytest.mark.rule("GSR 16.4")
def test_they_cannot_stand_off_and_fly_no_wild_weasel_mission():
    game = strike_phase(*MISSES, air=["F-22/1", "F-35A/1", "F-16CJ/1"], options=["16.4"])
    assert game.refuse("allied", "airstrike iran-sams with F-22/1 standoff").rule == "SR 15.2.8"
    game.play("allied", "airstrike iran-sams with F-22/1")
    assert game.refuse("allied", "airstrike iran-sams with F-35A/1").rule == "SR 23.2"
    game.strike("allied", "airstrike iran-sams with F-16CJ/1")
    assert [each.striker for each in game.events(StrikeRolled)] == ["F-16CJ/1", "F-22/1"]


@pytest.mark.rule("GSR 16.5")
def test_an_ah_1z_that_is_based_near_enough_strikes_a_track_as_a_wild_weasel():
    place = {"AH-1Z/1": "uae", "AH-64/82": "uae", "AMPH1": "oman-sea", "AH-1Z/2": "AMPH1"}
    assert (
        strike_phase(place=place, air=["F-16/1"]).refuse("allied", "bombard iran-sams with AH-1Z/1").rule == "SR 23.2"
    )
    game = strike_phase(9, 0, *MISSES, place=place, air=["F-15E/1"], options=["16.5"])
    game.refuse("allied", "bombard iran-sams with AH-1Z/2")
    game.refuse("allied", "bombard iran-sams with AH-64/82")
    game.strike("allied", "airstrike on 2507-port with F-15E/1", "bombard iran-sams with AH-1Z/1")
    assert (blows(game)[0], game.track("sams", IRAN)) == (("D", 1, "1"), 7)
    kinds = [type(each) for each in game.events(StrikeRolled | TrackChanged)]
    assert kinds == [StrikeRolled, TrackChanged, StrikeRolled]


def army(*options, **setting):
    place = {"HQ-82": "2310", "MDTF1": "2310", "HQ-101": "2310", "SAG1": "oman-sea"}
    return strike_phase(
        *MISSES, at="missile-strikes", place=place, options=["ss4-3.7", "ss4-4.12.4", *options], **setting
    )


@pytest.mark.rule("SS4 3.7", "SS4 4.12.4.2")
def test_an_hqs_missile_and_the_task_forces_are_counted_apart():
    game = army()
    game.play("allied", "ballistic on 2706-airbase", "ballistic on 2706-airbase", "salvo on 2706-airbase")
    game.strike("allied", "ballistic on 2507-port")
    assert sorted(each.launcher for each in game.events(Launched)) == ["HQ-101", "HQ-82", "MDTF1", "MDTF1"]


@pytest.mark.rule("SS4 3.7")
def test_the_order_may_name_the_hq():
    game = army()
    game.play("allied", "ballistic on 2706-airbase with HQ-101")
    assert game.last(Launched).launcher == "HQ-101"
    assert game.refuse("allied", "ballistic on 2706-airbase with HQ-101").rule == "SS4 3.7"


@pytest.mark.rule("SS4 4.1.2", "SS4 3.7", "SS4 4.12.4.2")
@pytest.mark.parametrize("verb", ["ballistic", "salvo"])
def test_their_missiles_meet_the_sams_like_any_other(verb):
    game = army("ss4-4.1.2").rolls(5, 9, 9)
    game.strike("allied", f"{verb} on 2706-airbase")
    assert [each.stage for each in game.events(DefenseRolled)] == ["detection", "sam"]
