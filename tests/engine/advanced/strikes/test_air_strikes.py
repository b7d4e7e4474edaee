"""Declaring and flying strikes by air units, Wild Weasels and helicopters, and mining from the air."""

import pytest

from engine.advanced.air.events import ShotFired
from engine.advanced.air.mission_events import DefenseRolled
from engine.advanced.air.missions import missions
from engine.advanced.strikes.events import MineMarkerLost, StrikeRolled
from engine.advanced.strikes.orders import AerialMining, AirStrikes, MissileStrikes
from engine.advanced.targets import level
from engine.core.events import TrackChanged
from engine.series.naval.mines import markers_left, mines
from engine.series.sequence import Phase
from tests.engine.advanced.flying import IRAN, blows, defenses, strike_phase
from tests.positions import advanced

MISSES = (9,) * 20
# An Apache in range of a detected Iranian unit.
NEAR = {"place": {"AH-64/82": "uae", "44QBH": "2409", "173": "2309"}}


def whole_phase(*rolls, **setting):
    """The real First Strike Phase. Rolls that are not given are 9."""
    game = advanced(at=None, **setting).rolls(*rolls, *MISSES)
    game.notices += game.act(lambda: game.push(Phase("First strike"))).notices
    return game


def reach(game, decision):
    return game.skip_until(lambda now: decision in now.decisions)


def strikers(game):
    return [each.striker for each in game.events(StrikeRolled)]


@pytest.mark.rule("SR 23.2", "SR 23.3")
def test_iran_and_then_the_allies_declare_all_before_weasels_allied_strikes_and_irans_are_rolled():
    game = reach(whole_phase(air=["F-16CJ/1", "F-15E/4", "Su-24/1", "F-4/1", "B-1/1"]), AirStrikes(IRAN))
    game.strike(IRAN, "airstrike on dhafra-airbase with Su-24/1")
    assert game.decisions == (AirStrikes("allied"),)
    game.play("allied", "airstrike on 2706-airbase with F-15E/4", "airstrike on iran-sams with F-16CJ/1")
    assert (game.events(DefenseRolled), strikers(game), game.plane("F-15E/4").box) == ([], [], "mission")
    game.play("allied", "done")
    assert strikers(game) == ["F-16CJ/1", "F-15E/4", "Su-24/1"]


@pytest.mark.rule("SR 23.2", "SR 26.1.2")
def test_missiles_have_landed_before_any_air_strike_is_declared():
    game = reach(whole_phase(0, air=["Su-24/1"]), MissileStrikes(IRAN))
    game.strike(IRAN, "ballistic on minhad-airbase")
    assert (level(reach(game, AirStrikes(IRAN)).game, "minhad-airbase"), len(blows(game))) == (2, 1)


@pytest.mark.rule("SR 23.2")
def test_a_sides_missions_are_all_looked_for_before_any_strikes():
    game = strike_phase(*MISSES, air=["F-15E/3", "F-15E/4"])
    game.strike("allied", "airstrike on 2706-airbase with F-15E/3", "airstrike on 2507-port with F-15E/4")
    assert [type(each) for each in game.events(DefenseRolled | StrikeRolled)] == [DefenseRolled] * 2 + [
        StrikeRolled
    ] * 2


@pytest.mark.rule("SR 23.0")
def test_it_takes_a_ready_air_unit_with_a_strike_rating_and_a_wild_weasel_strikes_only_tracks():
    game = strike_phase(air={"F-15C/1": "", "F-16CJ/1": "", "F-15E/1": "flown", "F-15E/2": ""})
    assert game.refuse("allied", "airstrike on 2706-airbase with F-15C/1").rule == "SR 22.2"
    assert game.refuse("allied", "airstrike on 2706-airbase with F-15E/1").rule == "SR 22.1"
    assert game.refuse("allied", "airstrike on 2706-airbase with F-16CJ/1").rule == "SR 23.0"
    assert game.refuse("allied", "airstrike on iran-missiles with F-16CJ/1").rule == "SR 23.0"


@pytest.mark.rule("SR 23.1")
def test_a_rating_that_the_weather_takes_to_nothing_flies_no_strike():
    game = strike_phase(side=IRAN, air=["F-5/1", "Su-24/1"], weather="overcast")
    assert game.refuse(IRAN, "airstrike on dhafra-airbase with F-5/1").rule == "SR 22.2"


@pytest.mark.rule("SR 23.1")
def test_a_mission_has_two_strikers_and_two_to_escort_or_screen():
    air = dict.fromkeys(["F-16/1", "F-16/2", "F-16/3", "F-15C/3", "F-16CJ/1"], "")
    game = strike_phase(*MISSES, air=air | {"F-15C/1": "superiority", "F-15C/2": "superiority"})
    order = "airstrike on 2706-airbase with F-16/1 F-16/2"
    assert game.refuse("allied", f"{order} F-16/3").rule == "SR 23.1"
    assert game.refuse("allied", f"{order} escort F-15C/1 F-15C/2 screen F-16CJ/1").rule == "SR 23.1"
    assert game.refuse("allied", f"{order} escort F-15C/3").rule == "SR 22.1"
    assert game.refuse("allied", f"{order} screen F-16/3").rule == "SR 15.2.9"
    game.play("allied", f"{order} escort F-15C/1 screen F-16CJ/1")
    assert game.refuse("allied", "airstrike on 2507-port with F-16/1").rule == "SR 22.1"
    game.play("allied", "done")
    assert strikers(game) == ["F-16/1", "F-16/2"]


@pytest.mark.rule("SR 23.1")
def test_a_wild_weasel_among_other_strikers_screens_them():
    game = strike_phase(*MISSES, air=["F-16/1", "F-16/2", "F-16CJ/1"])
    game.strike("allied", "airstrike on iran-sams with F-16/1 F-16CJ/1 F-16/2")
    # Iran's AWACS gives -1, and the Wild Weasel +1.
    assert (strikers(game), defenses(game)[0][2]) == (["F-16/1", "F-16/2"], 0)


@pytest.mark.rule("GSR 13.4")
def test_a_gulf_ally_flies_no_mission_with_americans():
    game = strike_phase(air=["F-16/1", "F-16-UAE/1"])
    assert game.refuse("allied", "airstrike on 2706-airbase with F-16/1 F-16-UAE/1").rule == "GSR 13.4"


@pytest.mark.rule("SR 23.2")
def test_a_target_takes_one_air_strike_and_one_helicopter_strike_a_phase():
    game = strike_phase(*MISSES, air=["F-16/1", "F-16/2"], place=NEAR["place"] | {"AH-64/101": "uae"})
    game.play("allied", "bombard 44QBH with AH-64/82", "airstrike on 44QBH with F-16/1")
    assert game.refuse("allied", "airstrike on 44QBH with F-16/2").rule == "SR 23.2"
    assert game.refuse("allied", "bombard 44QBH with AH-64/101").rule == "SR 23.2"
    game.strike("allied", "airstrike on 2409-roads with F-16/2", "bombard 2409-roads with AH-64/101")
    assert strikers(game) == ["AH-64/82", "F-16/1", "F-16/2", "AH-64/101"]


@pytest.mark.rule("GSR 5.5.2.3.1")
def test_a_patrol_boat_track_takes_one_air_strike_a_phase():
    game = strike_phase(air=["F-16/1", "F-16/2"], patrol_boats={"persian-gulf": 2})
    game.play("allied", "airstrike on gulf-boats with F-16/1")
    assert game.refuse("allied", "airstrike on gulf-boats with F-16/2").rule == "GSR 5.5.2.3.1"


@pytest.mark.rule("SR 23.2", "SR 17.1.1", "SR 17.1.3")
@pytest.mark.parametrize(("target", "rule"), [("HQ-MoM", "SR 21.0"), ("SAG-PRC", "SR 17.1.1")])
def test_a_unit_or_a_ship_has_to_be_detected(target, rule):
    game = strike_phase(air=["F-15E/1"], place={"HQ-MoM": "2306", "SAG-PRC": "oman-sea"})
    assert game.refuse("allied", f"airstrike on {target} with F-15E/1").rule == rule


@pytest.mark.rule("SR 17.1.3")
def test_troops_aboard_an_amph_are_no_target():
    game = strike_phase(side=IRAN, air=["Su-24/1"], place={"AMPH1": "2609", "1/7": "AMPH1"}, detected=["AMPH1", "1/7"])
    assert "nothing left or in the open" in str(game.refuse(IRAN, "airstrike on 1/7 with Su-24/1"))


@pytest.mark.rule("SR 17.1")
def test_a_ship_in_port_can_be_struck_by_air_units_and_not_by_missiles():
    steps = ("missile-strikes", "air-strikes")
    place = {"SAG1": "oman-sea", "SAG-PRC": "2507"}
    game = strike_phase(*MISSES, at=steps, air=["F-15E/4"], place=place)
    assert game.refuse("allied", "cruise on SAG-PRC").rule == "SR 17.1"
    game.play("allied", "done")
    game.strike("allied", "airstrike on SAG-PRC with F-15E/4")
    assert blows(game) == [("D", 0, "")]


@pytest.mark.rule("SR 23.3")
def test_any_number_of_wild_weasel_missions_go_at_a_track_and_their_results_come_together():
    game = strike_phase(9, 9, 0, 4, *MISSES, air=["F-16CJ/1", "F-16CJ/2", "F-16/1", "F-16/2"])
    game.play("allied", "airstrike on iran-detection with F-16/1")
    game.strike("allied", *(f"airstrike on iran-detection with F-16CJ/{n}" for n in (1, 2)))
    assert blows(game)[:2] == [("D", -2, "2"), ("D", -2, "1")]
    assert [type(each) for each in game.events(StrikeRolled | TrackChanged)][:4] == [StrikeRolled] * 2 + [
        TrackChanged
    ] * 2
    # The other strike meets Detection 3, where the weasels met 6.
    assert [column for stage, column, *_ in defenses(game) if stage == "detection"] == ["value 6", "value 6", "value 2"]


@pytest.mark.rule("SR 23.3", "SR 27.8")
def test_two_wild_weasels_in_a_mission_may_take_separate_tracks():
    game = strike_phase(9, 0, 5, air=["F-16CJ/1", "F-16CJ/2", "F-16/1", "F-16/2"])
    assert game.refuse("allied", "airstrike on iran-sams with F-16/1 F-16/2 also iran-detection").rule == "SR 23.3"
    order = "airstrike on iran-sams with F-16CJ/1 F-16CJ/2 also"
    assert game.refuse("allied", f"{order} 2706-airbase").rule == "SR 23.0"
    game.strike("allied", f"{order} iran-detection")
    assert (game.track("sams", IRAN), game.track("detection", IRAN)) == (6, 5)


@pytest.mark.rule("SR 23.2", "SR 23.3", "SR 29.2.1")
@pytest.mark.parametrize(("options", "told"), [((), (("F-16CJ/2", "iran-aaa"),)), (("sr-29.2.1",), ())])
def test_the_enemy_knows_a_second_track_unless_strikes_are_hidden(options, told):
    game = strike_phase(air=["F-16CJ/1", "F-16CJ/2", "F-16/1"], options=options)
    game.play("allied", "airstrike on iran-sams with F-16CJ/1 F-16CJ/2 also iran-aaa")
    assert [package.other_targets for package in missions(game.view(IRAN))] == [told]


@pytest.mark.rule("SR 27.8", "SR 24.9")
@pytest.mark.parametrize(("roll", "left"), [(2, 6), (3, 7), (7, 7), (8, 8)])
def test_a_result_takes_that_many_from_the_track(roll, left):
    game = strike_phase(9, roll, air=["F-16CJ/1"])
    game.strike("allied", "airstrike on iran-sams with F-16CJ/1")
    assert game.track("sams", IRAN) == left


@pytest.mark.rule("SR 23.4.1", "SR 24.9")
def test_another_air_units_hit_on_a_track_waits_for_the_end_of_the_phase():
    game = reach(whole_phase(9, 0, air=["F-15E/4", "B-1/1"]), AirStrikes("allied"))
    game.strike("allied", "airstrike on iran-sams with F-15E/4")
    assert (blows(reach(game, AerialMining(IRAN))), game.track("sams", IRAN)) == ([("D", 0, "2")], 8)
    game.play(IRAN, "done")
    assert game.track("sams", IRAN) == 6


@pytest.mark.rule("SR 23.4.1")
@pytest.mark.parametrize(("roll", "rolled", "marker"), [(4, 2, 2), (0, 1, 3)])
def test_each_striker_rolls_and_its_result_counts_at_once(roll, rolled, marker):
    game = strike_phase(9, roll, 6, air=["F-15E/4", "F-15E/3"])
    game.strike("allied", "airstrike on 3918-airfield with F-15E/4 F-15E/3")
    assert (len(blows(game)), level(game.game, "3918-airfield")) == (rolled, marker)


@pytest.mark.rule("SR 23.4.1", "SR 15.2.8")
@pytest.mark.parametrize(
    ("flight", "approach", "under_aaa"),
    [
        ("F-15E/3 F-15E/4", "", []),
        ("F-15E/3 F-15E/4", "close", ["F-15E/3", "F-15E/4"]),
        ("F-15E/3 F-15E/4", "mixed", ["F-15E/4"]),
        ("F-16/1 F-15E/4", "standoff", ["F-16/1"]),
    ],
)
def test_each_striker_stands_off_or_not(flight, approach, under_aaa):
    game = strike_phase(*MISSES, air=flight.split())
    game.strike("allied", f"airstrike on 2706-airbase with {flight} {approach}")
    assert [each.against[0] for each in game.events(DefenseRolled) if each.stage == "aaa"] == under_aaa


@pytest.mark.rule("SR 23.4.2")
@pytest.mark.parametrize(("unit", "column"), [("AH-64/82", "F"), ("AH-1Z/1", "D")])
def test_a_helicopter_strikes_alone_under_local_defense(unit, column):
    game = strike_phase(*MISSES, place={unit: "2310", "44QBH": "2409", "173": "2309"}, beachheads=["2310"])
    game.strike("allied", f"bombard 44QBH with {unit}")
    assert (defenses(game)[0][:2], blows(game)) == (("detection", "local"), [(column, 0, "")])
    assert "flown" in game.units[unit].marks


@pytest.mark.rule("SR 23.4.2")
def test_a_helicopter_needs_the_range_and_a_mission_left():
    game = strike_phase(place=NEAR["place"] | {"AH-64/101": "uae"}, marks={"AH-64/101": ["flown", "flown-twice"]})
    assert game.refuse("allied", "bombard 44QBH with AH-64/101").rule == "SR 6.5.2"
    assert game.refuse("allied", "bombard 5010-roads with AH-64/82").rule == "SR 6.5.3"


@pytest.mark.rule("SR 23.2")
@pytest.mark.parametrize("target", ["2507-port", "2706-airbase", "iran-sams", "SAG-PRC", "gulf-boats"])
def test_helicopters_strike_no_installation_track_or_ship(target):
    place = NEAR["place"] | {"SAG-PRC": "2411"}
    game = strike_phase(place=place, detected=["SAG-PRC"], patrol_boats={"persian-gulf": 1})
    assert game.refuse("allied", f"bombard {target} with AH-64/82").rule == "SR 23.2"


@pytest.mark.rule("GSR 5.5.3.4.2")
def test_a_helicopter_strikes_a_naval_ssm_marker():
    game = strike_phase(
        9, 0, place={"AH-64/82": "2310"}, beachheads=["2310"], missiles={"2305": True}, detected=["2305"]
    )
    game.strike("allied", "bombard 2305-ssm with AH-64/82")
    assert (blows(game), level(game.game, "2305-ssm")) == ([("B", 0, "1")], 1)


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
    game = strike_phase(9, 4, side=IRAN, air=["Su-24/1"], boxes=[], control={"3918": "allied"}, **setting)
    if exposed:
        game.strike(IRAN, "airstrike on allied-sams with Su-24/1")
        assert game.track("sams", "allied") == 5
    else:
        assert game.refuse(IRAN, "airstrike on allied-sams with Su-24/1").rule == "GSR 13.8"


@pytest.mark.rule("GSR 13.8")
def test_from_special_forces_too():
    game = advanced(side=IRAN, at="special-operations", boxes=[], place={"173": "2409"})
    assert game.refuse(IRAN, "raid allied-sams").rule == "GSR 13.8"


@pytest.mark.rule("GSR 6.2.6")
def test_an_installation_in_a_box_is_struck_in_its_terrain():
    game = strike_phase(9, 0, air=["F-15E/4"])
    game.strike("allied", "airstrike on kerman-airfield with F-15E/4")
    assert (blows(game), level(game.game, "kerman-airfield")) == ([("F", 0, "X")], 3)


def mining(*rolls, side=IRAN, **setting):
    return strike_phase(*rolls, *MISSES, side=side, at="aerial-mining", **setting)


@pytest.mark.rule("SR 23.6")
@pytest.mark.parametrize(("before", "after"), [((), (1,)), ((1,), (2,))])
def test_one_mission_a_phase_lays_or_thickens_a_marker_with_no_air_unit(before, after):
    game = mining(mines={"3918": before} if before else {})
    game.play(IRAN, "mine 3918")
    assert (mines(game.game, "3918"), game.decisions) == (after, ())


@pytest.mark.rule("SR 23.6", "GSR 5.5.5")
@pytest.mark.parametrize("setting", [{"weather": "storm"}, {"side": "allied"}])
def test_there_is_no_mining_in_a_storm_or_by_the_allies(setting):
    assert mining(**setting).decisions == ()


@pytest.mark.rule("SR 23.6")
def test_a_mining_mission_takes_two_escorts():
    game = mining(air=dict.fromkeys(["F-14/1", "F-14/2", "MiG-29/1"], "superiority"))
    assert game.refuse(IRAN, "mine 3918 escort F-14/1 F-14/2 MiG-29/1").rule == "SR 23.1"
    game.play(IRAN, "mine 3918 escort F-14/1 F-14/2")
    assert (mines(game.game, "3918"), game.plane("F-14/1").box) == ((1,), "flown")


@pytest.mark.rule("SR 23.6")
def test_on_its_own_coast_the_marker_meets_local_sams_and_no_aaa():
    game = mining(0, 9)
    game.play(IRAN, "mine 3918")
    assert [roll[:2] for roll in defenses(game)] == [("detection", "local"), ("sam", "local")]


@pytest.mark.rule("SR 23.6")
@pytest.mark.parametrize(("place", "column"), [("3918", "value 7"), ("strait", "value 7")])
def test_near_an_enemy_hq_or_in_the_strait_it_meets_the_enemys_tracks(place, column):
    game = mining(place={"HQ-82": "3917"})
    game.play(IRAN, f"mine {place}")
    assert defenses(game)[0][:2] == ("detection", column)


@pytest.mark.rule("SR 23.6")
@pytest.mark.parametrize("roll", [0, 1, 4])
def test_any_result_removes_the_marker_for_good(roll):
    game = mining(0, roll)
    unused = markers_left(game.game)
    game.play(IRAN, "mine 3918")
    assert (mines(game.game, "3918"), game.last(MineMarkerLost).left) == ((), unused - 1)
    assert markers_left(game.game) == unused - 1


@pytest.mark.rule("GSR 5.5.5.3")
@pytest.mark.parametrize("setting", [{"place": {"SAG1": "2609"}}, {"air_holder": "allied", "air_level": "supremacy"}])
def test_the_strait_is_not_mined_under_the_allies_eyes(setting):
    assert mining(**setting).refuse(IRAN, "mine strait").rule == "GSR 5.5.5.3"


@pytest.mark.rule("SR 23.6")
def test_an_interceptor_meets_the_marker_as_an_air_unit_rated_nothing():
    game = mining(0, 0, 0, air={"F-15C/1": "superiority", "F-15C/2": "superiority"})
    game.play(IRAN, "mine strait")
    game.play("allied", "intercept with F-15C/1 F-15C/2")
    game.skip_until(lambda now: not now.decisions)
    assert (game.last(ShotFired).column, mines(game.game, "strait"), len(game.events(MineMarkerLost))) == (
        "up 4",
        (),
        1,
    )


@pytest.mark.rule("SR 23.4.1")
def test_a_striker_that_interceptors_engaged_adds_two():
    game = strike_phase(0, *MISSES, air={"F-15E/4": "", "F-15E/3": "", "MiG-29/1": "superiority"})
    game.strike("allied", "airstrike on 2706-airbase with F-15E/4")
    game.play(IRAN, "intercept with MiG-29/1")
    game.skip_until(lambda now: not now.decisions)
    assert [(each.label, each.amount) for each in game.last(StrikeRolled).roll.modifiers] == [("intercepted", 2)]
