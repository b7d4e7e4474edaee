"""Detection, interception, SAMs and AAA, against strikes, combat support and lifts."""

import pytest

from engine.advanced.air.events import ShotFired
from engine.advanced.air.orders import Scramble
from engine.core.dice import net
from engine.series.events import BattleFought, ParadropRolled
from tests.engine.advanced.flying import IRAN, UNSEEN, blows, defenses, strike_phase
from tests.positions import advanced

RAID = "airstrike on 2706-airbase with F-16/5"
NO_AWACS = {("awacs", IRAN): 0}


def test_a_detected_mission_meets_sams_and_aaa_which_spoil_its_aim():
    game = strike_phase(5, 5, 3, 0, air=["F-16/5"])
    game.play("allied", RAID)
    assert defenses(game) == [("detection", "value 6", -1, "D"), ("sam", "value 8", 0, "2"), ("aaa", "value 2", 0, "1")]
    assert blows(game) == [("B", 3, "1")]


@pytest.mark.parametrize(("approach", "stages"), [("close", ["detection", "aaa"]), ("standoff", ["detection"])])
def test_undetected_there_are_no_sams_and_from_stand_off_no_aaa(approach, stages):
    game = strike_phase(9, 9, 9, air=["F-15E/1", "F-16/1"])
    assert game.refuse("allied", "airstrike on 2706-airbase with F-16/1 standoff").rule == "SR 24.0"
    game.play("allied", f"airstrike on 2706-airbase with F-15E/1 {approach}")
    assert [stage for stage, *_ in defenses(game)] == stages


@pytest.mark.parametrize(("sam", "box", "reduced", "columns"), [(0, "flown", True, ["A"]), (2, "aborted", False, [])])
def test_sams_take_a_step_or_abort(sam, box, reduced, columns):
    game = strike_phase(5, sam, 9, 9, air=["F-16/5"])
    game.play("allied", RAID)
    assert (game.plane("F-16/5").box, game.plane("F-16/5").reduced) == (box, reduced)
    assert [column for column, *_ in blows(game)] == columns


@pytest.mark.rule("GSR 1.3.1")
@pytest.mark.parametrize(("sams", "result"), [(0, "2"), (2, "2"), (4, "2"), (5, "A")])
def test_sam_values_up_to_four_share_a_column(sams, result):
    game = strike_phase(5, 2, 9, 9, air=["F-16/5"], tracks={("sams", IRAN): sams})
    game.play("allied", RAID)
    assert defenses(game)[1][-1] == result


@pytest.mark.rule("GSR 1.3.1")
@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({}, [("local", 0), ("value 0", 0), ("value 0", 0)]),
        ({"HQ-82": "3006"}, [("value 7", -1), ("value 5", -1), ("value 0", 0)]),
        ({"SAG1": "3007"}, [("value 7", 0), ("value 5", 0), ("value 0", 0)]),
        ({"SAG1": "3009"}, [("local", 0), ("value 0", 0), ("value 0", 0)]),
    ],
)
def test_away_from_home_only_hqs_installations_and_warships_give_normal_defense(more, expected):
    game = strike_phase(side=IRAN, air=["F-4/1"], place={"173": "3005", **more}, detected=["173"])
    game.rolls(2 if expected[0][0] == "local" else 5, 9, 9, 9).play(IRAN, "airstrike on 173 with F-4/1")
    assert [(column, amount) for _, column, amount, _ in defenses(game)] == expected


@pytest.mark.rule("GSR 6.1.1.3")
@pytest.mark.parametrize(("at", "column"), [("gulf-inshore", "value 7"), ("oman-sea", "local")])
def test_ships_off_an_island_cover_it(at, column):
    game = strike_phase(*UNSEEN, 9, side=IRAN, air=["F-4/1"], place={"173": "siri", "SAG1": at})
    game.play(IRAN, "airstrike on 173 with F-4/1")
    assert defenses(game)[0][1] == column


@pytest.mark.parametrize(
    ("flight", "setting", "detection", "sam", "aaa"),
    [
        ("F-16/5", {}, 0, 0, 0),
        ("F-16/5", {"tracks": {("awacs", IRAN): 4}}, -3, 0, 0),
        ("F-16/5", {"place": {"HQ-MoM": "2507"}}, -1, -1, 0),
        ("F-16/5", {"weather": "overcast"}, 1, 1, 2),
        ("F-16/5", {"weather": "storm"}, 3, 3, 4),
        ("F-16/5 F-16CJ/1 F-16CJ/2", {}, 2, 4, 0),
        ("F-35A/1", {}, 5, 3, 3),
        ("F-35A/1 F-16/5", {}, 0, 0, 0),
    ],
)
def test_the_modifiers_of_each_stage(flight, setting, detection, sam, aaa):
    game = strike_phase(5 - detection, 9, 9, 9, 9, air=flight.split(), **{"tracks": NO_AWACS} | setting)
    game.play("allied", f"airstrike on 2706-airbase with {flight} close")
    assert [amount for _, _, amount, _ in defenses(game)] == [detection, sam, aaa]


@pytest.mark.rule("GSR 6.2.6")
def test_everything_in_an_off_map_zone_is_near_an_hq():
    game = strike_phase(5, 9, 9, 9, air=["F-16/5"], tracks=NO_AWACS)
    game.play("allied", "airstrike on shiraz-airbase with F-16/5")
    assert [amount for _, _, amount, _ in defenses(game)] == [-1, -1, 0]


@pytest.mark.rule("GSR 6.2.6", "GSR 6.2.1")
@pytest.mark.parametrize(
    ("hqs", "target", "amount"),
    [
        ([], "dhafra-airbase", 0),
        (["HQ-82"], "dhafra-airbase", -1),
        (["HQ-82"], "minhad-airbase", 0),
        (["HQ-82"], "HQ-82", -1),
        (["HQ-82", "HQ-101"], "minhad-airbase", -1),
    ],
)
def test_in_a_gulf_ally_an_hq_guards_only_itself_and_its_airbase(hqs, target, amount):
    game = strike_phase(*UNSEEN, 9, side=IRAN, air=["F-4/1"], place=dict.fromkeys(hqs, "uae"), detected=hqs)
    game.play(IRAN, f"airstrike on {target} with F-4/1")
    assert defenses(game)[0][1:3] == ("value 7", amount)


def test_early_detection_brings_interceptors_who_meet_the_escort_first():
    air = {"F-16/5": "", "F-15C/1": "superiority", "MiG-29/1": "superiority"}
    game = strike_phase(0, air=air)
    game.play("allied", f"{RAID} escort F-15C/1")
    assert game.decisions == (Scramble(IRAN),)
    game.rolls(3, 9, 9, 9).play(IRAN, "intercept with MiG-29/1")
    assert [(shot.firer, shot.result) for shot in game.events(ShotFired)] == [("F-15C/1", "A")]
    assert [game.plane(id).box for id in air] == ["flown", "flown", "aborted"]
    assert blows(game) == [("B", 0, "")]


def test_an_intercepted_striker_fights_and_strikes_at_two_worse():
    game = strike_phase(0, *[9] * 7, air={"F-16/5": "", "MiG-29/1": "superiority"})
    game.play("allied", RAID)
    game.play(IRAN, "intercept with MiG-29/1")
    assert [net(shot.roll.modifiers) for shot in game.events(ShotFired) if shot.firer == "F-16/5"] == [2, 2]
    assert blows(game) == [("B", 2, "")]


@pytest.mark.rule("GSR 3.5")
def test_omans_f16_flies_air_superiority_and_interception_and_nothing_else():
    air = ["F-16-OM/1", "F-16/5", "Su-24/1"]
    game = advanced(air=air, boxes=["uae", "oman"], at=("commit-fighters", "air-strikes"))
    game.play("allied", "commit F-16-OM/1")
    if game.decisions[0].side == IRAN:
        game.play(IRAN, "done")
    assert game.refuse("allied", f"{RAID} escort F-16-OM/1").rule == "GSR 3.5"
    game.run("air-strikes", side=IRAN)
    game.rolls(0).play(IRAN, "airstrike on thumrait-airbase with Su-24/1")
    game.rolls(0).play("allied", "intercept with F-16-OM/1")
    assert game.plane("Su-24/1").box == "eliminated"


def supported(attacker, order, *rolls, air, **setting):
    """The net support of an attack on 2409."""
    place = {attacker: "2309", "44QBH": "2409"} | setting.pop("place", {})
    control = {"2309": "allied"} | setting.pop("control", {})
    game = advanced(place=place, air=air, at="basic-combat", control=control, **setting).rolls(*rolls, 5)
    game.play("allied", f"attack 2409 with {attacker} {order}")
    while not game.events(BattleFought):
        game.play(IRAN, "defend")
    modifiers = game.last(BattleFought).roll.modifiers
    return game, sum(each.amount for each in modifiers if any(id in each.label for id in (*air, "AH-64")))


@pytest.mark.rule("GSR 13.5", "SR 9.6.1")
@pytest.mark.parametrize(
    ("attacker", "air", "amount"),
    [
        ("173", ["F-16/1"], -3),
        ("173", ["F-16/1", "F-16/2"], -6),
        ("173", ["Rafale-FR/1"], -3),
        ("1UAE", ["F-16-UAE/1"], -3),
        ("173", ["F-16-UAE/1"], -1),
        ("1UAE", ["A-10/1"], -2),
        ("1UAE", ["F-16/1", "F-16/2"], -3),
    ],
)
def test_support_for_another_nation_is_halved(attacker, air, amount):
    game, support = supported(attacker, f"cas {' '.join(air)}", *UNSEEN, air=air, intervention={"FR": 2})
    assert support == amount
    assert {game.plane(id).box for id in air} == {"flown"}


@pytest.mark.rule("GSR 13.5")
@pytest.mark.parametrize(("attacker", "amount"), [("173", -2), ("1UAE", -1)])
def test_so_is_a_helicopters(attacker, amount):
    _, support = supported(attacker, "support AH-64/82", *UNSEEN, air=[], place={"AH-64/82": "uae"})
    assert support == amount


@pytest.mark.parametrize(("aaa", "amount"), [(3, -3), (1, -2), (0, 0)])
def test_air_defense_wears_down_combat_support(aaa, amount):
    game, support = supported("173", "air 1", 9, aaa, air=["A-10/1"], tracks=NO_AWACS)
    assert (defenses(game)[0][2], support) == (1, amount)


@pytest.mark.rule("GSR 13.4")
def test_only_the_us_the_commonwealth_and_france_fly_together():
    air, place = ["F-16/1", "F-16-UAE/1", "Rafale-FR/1", "Typhoon-UK/1"], {"173": "2309", "44QBH": "2409"}
    game = strike_phase(*[9] * 5, air=air, place=place, intervention={"FR": 2, "UK": 2})
    assert game.refuse("allied", "airstrike on 2706-airbase with F-16/1 F-16-UAE/1").rule == "GSR 13.4"
    game.play("allied", "airstrike on 2706-airbase with F-16/1 Rafale-FR/1 Typhoon-UK/1")
    assert len(blows(game)) == 3
    game = advanced(air=air[:2], place=place, at="basic-combat", control={"2309": "allied"})
    assert game.refuse("allied", "attack 2409 with 173 cas F-16/1 F-16-UAE/1").rule == "GSR 13.4"


def test_a_paradrop_is_scattered_or_turned_back():
    game = advanced(place={"173": "uae"}, tracks=NO_AWACS).rolls(9, 4, 9)
    game.play("allied", "drop 173 on 3005")
    assert defenses(game) == [("detection", "value 6", 1, ""), ("aaa", "value 2", -1, "1")]
    assert (game.where("173"), net(game.last(ParadropRolled).roll.modifiers)) == ("3005", 1)
    game = advanced(place={"173": "uae"}).rolls(9, 1)
    game.play("allied", "drop 173 on 3005")
    assert game.where("173") == "uae"
