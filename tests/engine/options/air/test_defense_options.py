"""The options that change air defense: SS4 4.1.1, 4.1.2, 4.1.6, 4.1.10, 4.5.1.2, 4.5.2, 4.5.4, 4.5.5, 4.7, 4.21.2."""

from fractions import Fraction

import pytest

from engine.advanced.air.defenses import cover
from engine.advanced.air.mission_events import DefenseRolled, MissionFlown
from engine.advanced.air.orders import Scramble
from engine.advanced.air.package import Package
from engine.advanced.strikes.events import StrikeRolled
from engine.core.state import Run
from engine.forecasts import forecast
from engine.notation import parse
from engine.options.air.missile_hunting import MissileEngaged
from engine.series.events import BattleFought
from engine.series.sequence import STEPS
from tests.engine.advanced.air.gunfire import MISSES, NO_AWACS, amounts, columns, hindrances, moved, raid, story
from tests.engine.advanced.flying import IRAN, defenses
from tests.positions import advanced

EITHER = pytest.mark.parametrize("on", [True, False])
RAID = "airstrike on 2706-airbase with F-16/5"
FRONT = {"173": "2310", "1/82": "2310", "44QBH": "2410"}
AT_SEA = {"SAG1": "gulf-sea", "CVN1": "gulf-sea"}


def chosen(number, on=True):
    return [f"ss4-{number}"] if on else []


def added(game, label):
    return [sum(m.amount for m in each.roll.modifiers if m.label == label) for each in game.events(StrikeRolled)]


def support(game):
    return [each.amount for each in game.last(BattleFought).roll.modifiers if each.rule == "SR 23.5"]


def launched(side, orders, *rolls, tracks=None, **setting):
    game = advanced(at="missile-strikes", side=side, tracks=NO_AWACS | (tracks or {}), **setting)
    game.rolls(*rolls, *MISSES).strike(side, *orders.split("; "))
    return game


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
    order = f"airstrike on 2706-airbase with F-15E/4 {approach}"
    game = raid(order, air=["F-15E/4"], place={"HQ-MoM": hq}, options=chosen("4.1.1", on))
    assert added(game, "jamming") == [jamming]


@pytest.mark.rule("SS4 4.1.1", "GSR 6.2.6")
@pytest.mark.parametrize(("target", "jamming"), [("dhafra-airbase", 1), ("minhad-airbase", 0)])
def test_in_a_holding_box_an_hq_jams_only_at_its_own_airbase(target, jamming):
    order = f"airstrike on {target} with Su-24/1"
    game = raid(order, side=IRAN, air=["Su-24/1"], place={"HQ-82": "uae"}, options=chosen("4.1.1"))
    assert added(game, "jamming") == [jamming]


@pytest.mark.rule("SS4 4.1.1", "GSR 6.2.6")
def test_an_off_map_zone_is_near_an_hq_only_for_air_defense():
    game = raid("airstrike on shiraz-airbase with F-15E/4", air=["F-15E/4"], options=chosen("4.1.1"))
    assert (amounts(game), added(game, "jamming")) == ([-1], [0])


@pytest.mark.rule("SS4 4.1.1")
@EITHER
def test_an_hq_strike_is_jammed(on):
    game = advanced(at="hq-strikes", place={"HQ-82": "2705", "HQ-MoM": "2704"}, options=chosen("4.1.1", on))
    game.rolls(9).play(IRAN, "bombard HQ-82 with HQ-MoM")
    assert added(game, "jamming") == [on]


@pytest.mark.rule("SS4 4.1.2")
@pytest.mark.parametrize(
    ("on", "rolls", "struck"),
    [(False, (0,), [0]), (True, (0, 1), []), (True, (0, 0), []), (True, (0, 3), [2]), (True, (9,), [0])],
)
def test_sams_stop_or_spoil_a_ballistic_missile_at_an_installation(on, rolls, struck):
    game = launched(IRAN, "ballistic on dhafra-airbase", *rolls, options=chosen("4.1.2", on))
    assert hindrances(game) == struck
    assert "aaa" not in dict(columns(game))


@pytest.mark.rule("SS4 4.1.2")
@pytest.mark.parametrize(
    ("hq", "more", "rolls"), [("HQ-82", {}, 1), ("HQ-3Cdo", {}, 0), ("HQ-3Cdo", {"SAG1": "3007"}, 1)]
)
def test_it_takes_an_hq_with_missile_defenses_or_a_ship_to_shield_a_unit_in_the_open(hq, more, rolls):
    setting = {"place": {hq: "3005", **more}, "detected": [hq], "intervention": {"UK": 3}}
    assert len(columns(launched(IRAN, f"ballistic on {hq}", options=chosen("4.1.2"), **setting))) == rolls


@pytest.mark.rule("SS4 4.1.2", "SR 17.1.5.4")
def test_a_cruise_missile_at_a_ship_meets_its_sams_and_then_its_guns():
    setting = {"place": {**AT_SEA, "SAG-PRC": "oman-sea"}, "detected": ["SAG-PRC"], "intervention": {"PRC": 2}}
    game = launched("allied", "cruise on SAG-PRC with SAG1", 5, options=chosen("4.1.2"), **setting)
    assert columns(game) == [("detection", "value 6"), ("sam", "value 5"), ("aaa", "value 2")]
    assert amounts(game) == [0, 0, -2]


@pytest.mark.rule("SS4 4.1.2")
@EITHER
def test_a_fighter_meets_one_cruise_missile_a_phase_and_stays_up(on):
    orders = "cruise on 2706-airbase with SAG1; cruise on 2706-airbase with CVN1"
    game = launched("allied", orders, 0, place=AT_SEA, air={"F-14/2": "superiority"}, options=chosen("4.1.2", on))
    assert any(isinstance(each, Scramble) for each in game.decisions) == on
    if on:
        game.rolls(9, 0, 0, *MISSES).play(IRAN, "intercept with F-14/2")
        shots = [(shot.round, shot.column, shot.downed) for shot in game.events(MissileEngaged)]
        assert shots == [("long range", "up 4", False), ("stand-off", "up 4", True)]
        assert (len(hindrances(game)), game.plane("F-14/2").box) == (1, "superiority")


@pytest.mark.rule("SS4 4.1.2", "SS4 3.7")
def test_a_missile_from_an_hq_meets_the_sams_like_any_other():
    game = launched(
        "allied", "ballistic on 2706-airbase", 0, 0, place={"HQ-82": "3005"}, options=["ss4-3.7", "ss4-4.1.2"]
    )
    assert (dict(columns(game)), hindrances(game)) == ({"detection": "value 6", "sam": "value 8"}, [])


@pytest.mark.rule("SS4 4.1.6")
@pytest.mark.parametrize(
    ("options", "column"), [(["ss4-4.1.6=normal"], "value 6"), (["ss4-4.1.6=local"], "local"), ([], "local")]
)
def test_helicopters_and_airmobile_moves_face_normal_air_defense(options, column):
    place = {"AH-64/82": "uae", "44QBH": "2410", "173": "uae"}
    game = raid("bombard 44QBH with AH-64/82", place=place, detected=["44QBH"], options=options)
    assert columns(game)[0] == ("detection", column)
    assert columns(moved("fly 173 to 2409", place=place, options=options))[0] == ("detection", column)


@pytest.mark.rule("SS4 4.1.6")
def test_and_so_can_be_intercepted():
    setting = {"place": {"AH-64/82": "uae", "44QBH": "2410"}, "air": {"MiG-29/1": "superiority"}}
    game = raid("bombard 44QBH with AH-64/82", 2, detected=["44QBH"], options=["ss4-4.1.6=normal"], **setting)
    assert (amounts(game), [each.tag for each in game.decisions]) == ([0], ["scramble"])


def drones(orders, *rolls, **setting):
    return launched("allied", orders, *rolls, tracks={("drones", "allied"): 9}, options=chosen("4.1.10"), **setting)


@pytest.mark.rule("SS4 4.1.10")
def test_a_drone_meets_sams_and_aaa_as_a_cruise_missile_would():
    game = drones("drone on 2706-airbase", 5, 6, 3)
    assert defenses(game) == [("detection", "value 6", 1, "D"), ("sam", "value 8", 1, "1"), ("aaa", "value 2", 0, "1")]
    assert (hindrances(game), game.track("drones", "allied")) == ([2], 8)


@pytest.mark.rule("SS4 4.1.10")
def test_a_fighter_intercepts_one_drone_a_phase():
    game = drones("drone on 2706-airbase; drone on 2706-airbase", 0, air={"MiG-29/1": "superiority"})
    game.rolls(0, 0, *MISSES).play(IRAN, "intercept with MiG-29/1")
    assert (len(hindrances(game)), game.last(MissileEngaged).downed) == (1, True)
    assert game.plane("MiG-29/1").box == "superiority"


@pytest.mark.rule("SS4 4.1.10")
@pytest.mark.parametrize(("fighter", "rounds"), [("F-7/1", ["dogfight"]), ("MiG-29/1", ["stand-off", "dogfight"])])
def test_a_drone_is_met_in_a_dogfight_too(fighter, rounds):
    game = drones("drone on 2706-airbase", 0, air={fighter: "superiority"})
    game.rolls(*MISSES).play(IRAN, f"intercept with {fighter}")
    assert [shot.round for shot in game.events(MissileEngaged)] == rounds


@pytest.mark.rule("SS4 4.1.2", "SR 24.4")
@pytest.mark.parametrize(("die", "firers"), [(9, ["MiG-29/1", "F-14/2", "F-14/2"]), (0, ["MiG-29/1"])])
def test_two_fighters_may_meet_a_cruise_missile_but_none_without_missiles(die, firers):
    air = dict.fromkeys(("MiG-29/1", "F-14/2", "F-7/1"), "superiority")
    game = launched("allied", "cruise on 2706-airbase with SAG1", 0, place=AT_SEA, air=air, options=chosen("4.1.2"))
    game.refuse(IRAN, "intercept with F-7/1")
    game.rolls(die, *MISSES).play(IRAN, "intercept with MiG-29/1 F-14/2")
    assert [shot.firer for shot in game.events(MissileEngaged)] == firers


@pytest.mark.rule("SS4 4.5.1.2")
@EITHER
def test_sams_fire_at_an_escort_too(on):
    air = {"F-16/5": "ready", "F-15C/3": "superiority"}
    game = raid(f"{RAID} escort F-15C/3", 5, 9, 9, 9, 2, air=air, options=chosen("4.5.1.2", on))
    assert story(game)[4:] == (["sam F-15C/3"] if on else [])
    assert game.plane("F-15C/3").box == ("aborted" if on else "flown")


@pytest.mark.rule("SS4 4.5.1.2")
@pytest.mark.parametrize(("more", "column"), [({}, "local"), ({"HQ-82": "2905"}, "value 7")])
def test_an_interceptor_faces_normal_or_local_sams_and_can_be_turned_back(more, column):
    air = {"F-16/5": "ready", "MiG-29/1": "superiority"}
    game = raid(RAID, 0, air=air, place=more, options=chosen("4.5.1.2"))
    game.rolls(0, 1 + len(more), *MISSES).play(IRAN, "intercept with MiG-29/1", "done")
    assert (columns(game)[1], game.plane("MiG-29/1").box) == (("detection", column), "aborted")
    assert added(game, "intercepted") == [0]


@pytest.mark.rule("SS4 4.5.2")
def test_each_striker_is_looked_for_again_with_its_own_modifiers():
    order = "airstrike on 2706-airbase with F-16/5 F-35A/1 screen F-16CJ/1 close"
    game = raid(order, 9, 0, 4, air=["F-16/5", "F-35A/1", "F-16CJ/1"], options=chosen("4.5.2"))
    assert story(game) == [
        "detection F-16/5 F-35A/1",
        *("detection F-16/5", "sam F-16/5", "aaa F-16/5", "strike F-16/5"),
        *("detection F-35A/1", "strike F-35A/1", "aaa F-35A/1"),
        "detection F-16CJ/1",
    ]
    assert (amounts(game), hindrances(game)) == ([1, 1, 2, 0, 6, 3, 1], [1, 0])


@pytest.mark.rule("SS4 4.5.2")
def test_the_first_roll_brings_no_sams():
    game = raid(RAID, 5, 9, air=["F-16/5"], options=chosen("4.5.2"))
    assert story(game) == ["detection F-16/5", "detection F-16/5", "strike F-16/5", "aaa F-16/5"]


@pytest.mark.rule("SS4 4.5.2")
def test_the_odds_are_worked_out_one_by_one():
    view = advanced(at="air-strikes", air=["F-16/5", "F-35A/1"], tracks=NO_AWACS, options=chosen("4.5.2")).view(
        "allied"
    )
    rolls = forecast(view, parse(view, "airstrike on 2706-airbase with F-16/5 F-35A/1 close"))
    risks = [roll.chances.get("loses a step", 0) for roll in rolls if roll.title.startswith("The risk")]
    # The F-16 is detected on 6 or less and hit on 0 or 1. With +3 for stealth, SAMs of 8 can't hit the F-35.
    assert risks == [Fraction(7, 10) * Fraction(2, 10), 0]
    assert sum(rolls[-1].chances.values()) == 1


CHINESE = {"H-6/1": "", "H-6/2": "", "J-11/1": "superiority", "J-16/1": "", "J-16/2": ""}
BOMBERS = "airstrike on dhafra-airbase with H-6/1 H-6/2"


def chinese(on=True):
    return advanced(at="air-strikes", side=IRAN, air=CHINESE, intervention={"PRC": 2}, options=chosen("4.5.4", on))


@pytest.mark.rule("SS4 4.5.4")
@pytest.mark.parametrize(
    "orders", [[f"{BOMBERS} escort J-11/1 screen J-16/1"], ["screen with J-16/1", f"{BOMBERS} escort J-11/1"]]
)
def test_example_two_bombers_an_escort_and_a_tactical_weasel(orders):
    # The example's JH-7 is not in this theater, so a J-16 stands in for it.
    game = chinese().rolls(5, *MISSES)
    game.strike(IRAN, *orders)
    assert game.last(MissionFlown).package.weasels == ("J-16/1",)
    assert (amounts(game), len(hindrances(game)), game.plane("J-16/1").box) == ([1, 2, 2, 2], 2, "flown")
    chinese(on=False).refuse(IRAN, orders[0])


@pytest.mark.rule("SS4 4.5.4")
def test_a_mission_has_one_tactical_weasel_at_most():
    game = chinese()
    assert game.refuse(IRAN, f"{BOMBERS} screen J-16/1 J-16/2").rule == "SS4 4.5.4"
    game.play(IRAN, "screen with J-16/1")
    assert "already waiting" in str(game.refuse(IRAN, "screen with J-16/2"))
    game.play(IRAN, f"{BOMBERS} screen J-16/2")
    assert game.last(MissionFlown).package.weasels == ("J-16/2",)


@pytest.mark.rule("SS4 4.5.4")
def test_a_tactical_weasel_screens_support_and_adds_none_but_screens_no_transport():
    air = ["F-16/5", "F-15E/4", "F-16/1"]
    game = advanced(place=FRONT, air=air, at="basic-combat", tracks=NO_AWACS, options=chosen("4.5.4"))
    assert game.refuse("allied", "attack 2410 with 173 cas F-16/5 screen F-16/1").rule == "SR 15.2.9"
    game.rolls(*MISSES).play("allied", "attack 2410 with 173 1/82 cas F-16/5 screen F-15E/4")
    assert (amounts(game)[0], support(game)) == (1, [-3])
    game = advanced(place={"173": "uae"}, air=air, options=chosen("4.5.4"))
    assert game.refuse("allied", "drop 173 on 3005 screen F-15E/4").rule == "SR 15.2.9"


@pytest.mark.rule("SS4 4.5.4")
def test_one_tactical_weasel_strikes_each_track():
    game = advanced(at="air-strikes", air=["F-15E/3", "F-15E/4"], tracks=NO_AWACS, options=chosen("4.5.4"))
    game.play("allied", "suppress iran-sams with F-15E/4")
    assert game.refuse("allied", "suppress iran-sams with F-15E/3").rule == "SS4 4.5.4"
    game.rolls(9, 9, 0, 9).strike("allied", "suppress iran-aaa with F-15E/3")
    assert (amounts(game), game.track("sams", IRAN) < 8) == ([1, 1], True)


@pytest.mark.rule("SS4 4.5.5")
@pytest.mark.parametrize(
    ("die", "more", "column", "amount"),
    [(0, {}, "local", 0), (9, {}, "value 6", -1), (0, {"HQ-92": "2705"}, "value 6", -1)],
)
def test_a_suppressed_hq_leaves_only_local_air_defense(die, more, column, amount):
    setting = {"air": ["F-16CJ/1", "F-16/5", "F-15E/4"], "place": {"HQ-MoM": "2704", **more}, "at": "air-strikes"}
    game = advanced(tracks=NO_AWACS, options=chosen("4.5.5"), **setting).rolls(9, die, *MISSES)
    assert game.refuse("allied", "suppress HQ-MoM with F-15E/4").rule == "SS4 4.5.5"
    game.strike("allied", "suppress HQ-MoM with F-16CJ/1", RAID)
    assert defenses(game)[1][1:3] == (column, amount)
    game.run("lift-suppression")
    assert "suppressed" not in game.units["HQ-MoM"].marks
    advanced(**setting).refuse("allied", "suppress HQ-MoM with F-16CJ/1")


@pytest.mark.rule("SS4 4.5.5")
def test_combat_support_near_it_still_meets_normal_defense_but_without_its_help():
    place = {**FRONT, "HQ-MoM": "2409"}
    setting = {"marks": {"HQ-MoM": ["suppressed"]}, "tracks": NO_AWACS, "options": chosen("4.5.5")}
    game = advanced(place=place, air=["F-16/5"], at="basic-combat", **setting).rolls(*MISSES)
    game.play("allied", "attack 2410 with 173 1/82 air 1")
    game.skip_until(lambda _: game.events(DefenseRolled))
    assert defenses(game)[0][1:3] == ("value 6", 0)


@pytest.mark.rule("SS4 4.5.5", "SR 18.2.3.1")
@pytest.mark.parametrize(("marks", "amount"), [([], 1), (["suppressed"], 0)])
def test_nor_does_it_defend_against_missiles(marks, amount):
    setting = {"place": {"HQ-82": "3005"}, "detected": ["HQ-82"], "marks": {"HQ-82": marks}}
    game = launched(IRAN, "ballistic on HQ-82", options=chosen("4.5.5"), **setting)
    assert (added(game, "an HQ's missile defense"), columns(game)) == ([amount], [])


@pytest.mark.rule("SS4 4.5.5", "SR 18.2.3.1")
def test_it_is_still_suppressed_as_the_next_phases_missiles_land():
    view = advanced(options=chosen("4.5.5")).view("allied")
    steps = STEPS(view, "Second strike", [Run(name) for name in ("missile-strikes", "missile-impacts", "air-strikes")])
    assert [step.name for step in steps] == ["missile-strikes", "missile-impacts", "lift-suppression", "air-strikes"]


@pytest.mark.rule("SS4 4.5.5", "SS4 4.1.2")
def test_a_missile_near_it_meets_local_defense():
    setting = {"place": {"HQ-82": "3005"}, "detected": ["HQ-82"], "marks": {"HQ-82": ["suppressed"]}}
    game = launched(IRAN, "ballistic on HQ-82", options=["ss4-4.5.5", "ss4-4.1.2"], **setting)
    assert (columns(game), amounts(game)) == ([("detection", "local")], [0])


@pytest.mark.rule("SS4 4.5.5", "SR 24.3.1", "SR 24.3.3")
def test_in_irans_own_country_it_still_brings_air_defense_on_what_is_no_strike():
    setting = {"marks": {"HQ-82": ["suppressed"]}, "options": chosen("4.5.5")}
    game = moved("fly 25Cdo to 3308", side=IRAN, place={"25Cdo": "2706", "HQ-82": "3508"}, **setting)
    assert (columns(game), amounts(game)) == ([("detection", "local")], [0])
    assert cover(game, Package(IRAN, "support", "3508", ())) == "normal"


@pytest.mark.rule("SS4 4.5.5", "SR 23.3")
def test_two_wild_weasels_strike_an_hq_in_one_mission():
    setting = {"air": ["F-16CJ/1", "F-16CJ/2"], "place": {"HQ-MoM": "2704"}, "options": chosen("4.5.5")}
    order = "suppress HQ-MoM with F-16CJ/1 plus F-16CJ/2"
    view = advanced(at="air-strikes", **setting).view("allied")
    assert sum(forecast(view, parse(view, order))[-1].chances.values()) == 1
    game = raid(order, 9, 9, 0, **setting)
    assert story(game) == ["detection F-16CJ/1 F-16CJ/2", "strike F-16CJ/1", "strike F-16CJ/2"]
    assert game.units["HQ-MoM"].marks == ("suppressed",)


@pytest.mark.rule("SS4 4.5.4")
@pytest.mark.parametrize("order", ["HQ-MoM with F-15E/3 screen F-15E/4", "iran-sams with F-15E/3 plus F-15E/4"])
def test_no_second_tactical_weasel_goes_along(order):
    setting = {"air": ["F-15E/3", "F-15E/4"], "place": {"HQ-MoM": "2704"}, "options": ["ss4-4.5.4", "ss4-4.5.5"]}
    assert advanced(at="air-strikes", **setting).refuse("allied", f"suppress {order}").rule == "SS4 4.5.4"


@pytest.mark.rule("SS4 4.5.5", "SS4 4.5.4")
def test_a_tactical_weasel_suppresses_an_hq():
    game = raid(
        "suppress HQ-MoM with F-15E/4",
        9,
        0,
        air=["F-15E/4"],
        place={"HQ-MoM": "2704"},
        options=["ss4-4.5.4", "ss4-4.5.5"],
    )
    assert game.units["HQ-MoM"].marks == ("suppressed",)


@pytest.mark.rule("SS4 4.7")
@pytest.mark.parametrize(("on", "rolls", "points"), [(True, (9,), 1), (True, (0,), 2), (False, (), 2)])
def test_iranian_air_support_is_halved_if_it_fails_its_check(on, rolls, points):
    game = advanced(place=FRONT, air=["F-4/1"], at="basic-combat", options=chosen("4.7", on))
    game.play("allied", "attack 2410 with 173 1/82")
    game.rolls(*rolls, *MISSES).play(IRAN, "defend air 1")
    assert support(game) == [points]


@pytest.mark.rule("SS4 4.7", "SS4 1.2")
@pytest.mark.parametrize(("flight", "points"), [("F-15E-SA/1 F-15E-SA/2", -3), ("F-15E-SA/1", -2)])
def test_it_is_the_total_that_is_halved_rounding_up(flight, points):
    place = {"1SA": "2310", "44QBH": "2410"}
    game = advanced(place=place, air=flight.split(), boxes=["saudi-arabia"], at="basic-combat", options=chosen("4.7"))
    game.rolls(*MISSES).play("allied", f"attack 2410 with 1SA cas {flight}")
    assert support(game) == [points]


@pytest.mark.rule("SS4 4.7", "GSR 13.5", "SR 22.2.1")
@pytest.mark.parametrize(("troops", "weather"), [("173", "clear"), ("1SA", "storm"), ("173", "storm")])
def test_support_is_halved_only_once(troops, weather):
    setting = {"air": ["F-15E-SA/1", "F-15E-SA/2"], "boxes": ["saudi-arabia"], "options": chosen("4.7")}
    game = advanced(place={troops: "2310", "44QBH": "2410"}, at="basic-combat", weather=weather, **setting)
    game.rolls(*MISSES).play("allied", f"attack 2410 with {troops} cas F-15E-SA/1 F-15E-SA/2")
    # Each is rated 3, and a storm halves each by itself.
    assert support(game) == [-2 if weather == "storm" else -3]


@pytest.mark.rule("SS4 4.21.2")
def test_a_mission_does_not_become_all_stealth_by_losing_the_rest():
    order = "airstrike on 2706-airbase with F-16/5 F-35A/1 close"
    game = raid(order, 9, 9, 0, air=["F-16/5", "F-35A/1"], options=chosen("4.21"))
    assert (game.plane("F-16/5").box, amounts(game)) == ("aborted", [0, 0, 3])


@pytest.mark.rule("SS4 4.21.2")
@pytest.mark.parametrize(
    ("on", "flight", "die", "amount"),
    [(True, "B-2/1", 9, 0), (False, "B-2/1", 9, 3), (True, "B-2/1", 0, 3), (True, "B-2/1 F-16/5", 9, 3)],
)
def test_stealth_is_no_help_against_aaa_after_an_unseen_mission_that_is_all_stealth(on, flight, die, amount):
    game = raid(f"airstrike on 2706-airbase with {flight} close", die, air=flight.split(), options=chosen("4.21", on))
    assert next(each[2] for each in defenses(game) if each[0] == "aaa") == amount
    assert (story(game)[1] == "strike B-2/1") == (die == 9)
