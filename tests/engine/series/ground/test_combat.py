"""Who may attack and defend, and the course of a combat."""

import pytest

from engine.series import events
from engine.series.decisions import AttackSupport, Combat, Defense, Losses
from engine.series.state import Assaults
from engine.series.territory import settle_clearing_markers
from tests.engine.series.ground.battlefield import HEX, battle_with, facing, preview, steps, strike, under
from tests.engine.situations import IRAN, stack

DUEL = {"173": "4709", "44QBH": HEX}
AIR = {("air-points", "allied"): 4, ("air-points", IRAN): 2}


@pytest.mark.rule("SR 9.1")
def test_combat_is_voluntary():
    game = facing(DUEL)
    game.play("allied", "done")
    assert game.events(events.BattleFought) == []


@pytest.mark.rule("SR 9.1")
@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("attack 2608 with 173", "not next to"),
        ("attack 2409 with 173", "no enemy"),
        ("attack 2308 with 173", "across the sea"),
        ("attack 2408 with 173 AH-64/82", "only support"),
        ("attack 2408 with 173 HQ-82", "not a combat unit"),
    ],
)
def test_attacks_that_are_refused(order, words):
    allies = {**stack("2309", "173 HQ-82"), "AH-64/82": "uae"}
    game = facing({**allies, "8Najaf": "2408", "44QBH": "2608", "14IS": "2308"}, control={"2309": "allied"})
    refusal = game.refuse("allied", order)
    assert refusal.rule == "SR 9.1"
    assert words in refusal.reason


@pytest.mark.rule("SR 9.1", "SR 9.3")
def test_a_stack_may_split_its_attacks_but_a_unit_attacks_and_a_hex_is_attacked_once():
    game = facing({**stack("4709", "173 1/82"), "8Najaf": HEX, "14IH": "4708"})
    strike(game, "attack 4710 with 173", "1/-")
    assert game.refuse("allied", "attack 4708 with 173").rule == "SR 9.1"
    assert game.refuse("allied", "attack 4710 with 1/82").rule == "SR 9.3"
    assert battle_with(game, "attack 4708 with 1/82", 9).target == "4708"


@pytest.mark.rule("SR 9.1", "SR 9.3")
def test_attackers_combine_and_the_whole_stack_defends():
    game = facing({"1/82": "4709", "2/82": "4711", **stack(HEX, "44QBH 8Najaf")})
    odds = battle_with(game, "attack 4710 with 1/82 2/82", 9, defend="defend with 44QBH").odds
    assert (odds.attack, odds.defense) == (6, 6)


@pytest.mark.rule("SR 9.1")
@pytest.mark.parametrize(
    ("unit", "terrain", "weather"),
    [("1/25", "mountain", "clear"), ("3-LAR", "mountain", "clear"), ("3/25", "marsh", "storm")],
)
def test_prohibited_terrain_is_attacked_only_along_a_road(unit, terrain, weather):
    place = {unit: "4709", "44QBH": HEX}
    order = f"attack 4710 with {unit}"
    assert "along a road" in facing(place, f"4710:{terrain}", weather=weather).refuse("allied", order).reason
    assert preview(facing(place, f"4710:{terrain} 4709-4710:secondary", weather=weather), order).odds


@pytest.mark.rule("SR 9.1", "GSR 2.6.1")
def test_nobody_attacks_over_the_crossing_in_a_storm():
    game = facing({"173": "2209", "44QBH": "2208"}, weather="storm")
    assert "crossing" in game.refuse("allied", "attack 2208 with 173").reason


@pytest.mark.rule("SR 9.1")
@pytest.mark.parametrize(("others", "may"), [({}, False), ({"14IS": "2311"}, True)])
def test_marines_assault_those_who_retreat_to_a_beach_only_if_they_began_next_to_an_enemy(others, may):
    blocked = {"1/82": "2309", "2/82": "2310"}
    place = {"AMPH1": "2411", "1/7": "AMPH1", "173": "2608", "8Najaf": "2509", **blocked, **others}
    game = facing(place, patrol_boats={"persian-gulf": 0}, sea={"gulf-inshore": "allied"})
    game.game.put(Assaults(inshore={"1/7": "gulf-inshore"}))
    strike(game, "attack 2509 with 173", "-/1R")
    game.skip_until(lambda game: isinstance(game.decisions[0], Combat))
    assert game.where("8Najaf") == "2410"
    if may:
        game.play("allied", "assault 2410 with 1/7")
        assert preview(game, "attack 2410 with 1/7").odds.defense == 2
    else:
        assert "when this segment began" in game.refuse("allied", "assault 2410 with 1/7").reason


@pytest.mark.rule("SR 8.4.1.5")
def test_units_under_a_clearing_marker_do_not_attack():
    game = facing({"173": HEX, "44QBH": "4709"}, "4710:size=city")
    settle_clearing_markers(game.game)
    assert "Clearing marker" in game.refuse("allied", "attack 4709 with 173").reason


@pytest.mark.rule("SR 8.1.1.1", "SR 9.3")
def test_four_points_attack_from_an_overstacked_hex_in_a_whole_segment():
    game = facing({**stack("4709", "8Najaf 14IH 44QBH"), **stack(HEX, "173 1/82"), "2/82": "4708"}, side=IRAN)
    assert game.refuse(IRAN, "attack 4710 with 8Najaf 14IH 44QBH").rule == "SR 8.1.1.1"
    strike(game, "attack 4710 with 8Najaf 44QBH", "1/-", side=IRAN)
    assert game.refuse(IRAN, "attack 4708 with 14IH").rule == "SR 8.1.1.1"


@pytest.mark.rule("SR 8.1.1.2")
def test_a_division_stacked_alone_fights_at_full_strength():
    game = facing({**stack("4709", "1/25 2/25 3/25"), "1/92": HEX})
    assert preview(game, "attack 4710 with 1/25 2/25 3/25").odds.attack == 11


@pytest.mark.rule("SR 8.1.1.1")
def test_of_two_2_point_units_in_a_mountain_hex_only_one_attacks_or_defends():
    place = {"173": "4709", **stack(HEX, "8Najaf 14IH")}
    assert facing(place, "4710:mountain", side=IRAN).refuse(IRAN, "attack 4709 with 8Najaf 14IH").rule == "SR 8.1.1.1"
    assert preview(facing(place, "4710:mountain"), "attack 4710 with 173").odds.defense == 4


@pytest.mark.rule("SR 8.1.1.1")
def test_the_defender_picks_who_holds_an_overstacked_hex_and_only_they_take_losses():
    game = facing({**stack("4709", "1/82 2/82 3/82"), **stack(HEX, "8Najaf 14IH 19Fajr")})
    # 9 against 8 is column 7, and Efficiency 7 against 4 - 2 is worth 4 more. A 2 with the remainder is -/2.
    game.rolls(2).play("allied", "attack 4710 with 1/82 2/82 3/82")
    assert game.refuse(IRAN, "defend with 8Najaf 14IH 19Fajr").rule == "SR 8.1.1.1"
    game.play(IRAN, "defend with 14IH lead 19Fajr")
    assert game.last(events.BattleFought).odds.defense == 8
    assert steps(game, "8Najaf 14IH 19Fajr") == [2, 1, 1]


@pytest.mark.rule("SR 9.2.3", "SR 9.2.4")
def test_an_attacker_may_learn_the_lead_unit_before_it_commits_support():
    game = facing({**DUEL, "25Cdo": HEX}, tracks=AIR)
    assert game.refuse("allied", "attack 4710 with 173 air 1 later").rule == "SR 9.2.4"
    game.play("allied", "attack 4710 with 173 later")
    assert game.refuse(IRAN, "defend air 1").rule == "SR 9.2.4"
    game.play(IRAN, "defend lead 44QBH")
    assert game.decisions == (AttackSupport("allied", HEX),)
    assert under("SR 9.5.1", preview(game, "support air 2").odds.shifts) == [7 - 4]
    assert game.refuse("allied", "support air 5").rule == "SR 6.2.1"
    game.play("allied", "support air 2")
    assert game.refuse(IRAN, "defend lead 25Cdo").rule == "SR 9.2.3"
    game.rolls(9, 9, 5).play(IRAN, "defend air 1")
    odds = game.last(events.BattleFought).odds
    assert (under("SR 9.5.1", odds.shifts), under("SR 6.2.1", odds.modifiers)) == ([7 - 4], [-2, 1])


@pytest.mark.rule("SR 9.2.3")
def test_a_lone_defender_is_not_asked_for_a_lead_unit_ahead_of_support():
    game = facing(DUEL, tracks=AIR)
    game.play("allied", "attack 4710 with 173 later")
    assert game.decisions == (AttackSupport("allied", HEX),)
    game.play("allied", "done")
    assert game.decisions == (Defense(IRAN, HEX),)


@pytest.mark.rule("SR 9.2", "SR 9.2.1", "SR 9.2.4", "SR 9.2.5", "SR 9.2.6", "SR 9.2.7")
def test_a_combat_runs_to_its_end_in_order():
    game = facing({**DUEL, "1/82": "4712", "14IS": "4713"}, tracks=AIR)
    game.play("allied", "attack 4710 with 173 air 2")
    assert game.decisions == (Defense(IRAN, HEX),)
    assert "not your turn" in game.refuse("allied", "attack 4713 with 1/82").reason
    game.rolls(9, 9, 8).play(IRAN, "defend air 2")
    kinds = (events.Committed, events.AirDefenseFired, events.BattleFought, events.StepLost)
    told = [(type(event), getattr(event, "side", None) or event.unit) for event in game.events(kinds)]
    assert told == [
        (events.Committed, "allied"),
        (events.Committed, IRAN),
        (events.AirDefenseFired, "allied"),
        (events.AirDefenseFired, IRAN),
        (events.BattleFought, "allied"),
        (events.StepLost, "44QBH"),
        (events.StepLost, "173"),
    ]


@pytest.mark.rule("SR 9.2.6", "SR 9.7", "SR 9.7.2")
def test_the_modified_roll_gives_the_result_and_only_an_r_is_a_retreat():
    # 1.5:1 in flat terrain is column 8, and Efficiency makes it 11. The town turns a 6 into a 7.
    fought = battle_with(facing(DUEL, "4710:size=town"), "attack 4710 with 173", 6)
    assert (fought.odds.column, fought.roll.total, str(fought.result)) == (11, 7, "1/2")
    game = strike(facing({"173": "4709", "8Najaf": HEX}), "attack 4710 with 173", "1/1")
    assert (steps(game, "173 8Najaf"), game.where("8Najaf")) == ([1, 1], HEX)


@pytest.mark.rule("SR 9.7.1")
def test_the_lead_takes_the_first_loss_even_if_it_dies():
    game = facing({**stack("4709", "173 1/7"), **stack(HEX, "44QBH 14IS")})
    strike(game, "attack 4710 with 173 1/7 lead 1/7", "1/1", defend="defend lead 14IS")
    assert steps(game, "173 1/7 44QBH 14IS") == [2, 0, 2, 1]


@pytest.mark.rule("SR 9.7.1")
def test_nobody_else_is_eliminated_until_all_are_reduced():
    game = facing({**stack("4709", "1/82 2/82"), **stack(HEX, "44QBH 14IS 18aG")}, reduced=["18aG"])
    strike(game, "attack 4710 with 1/82 2/82", "1/2", defend="defend lead 44QBH")
    assert steps(game, "44QBH 14IS 18aG") == [1, 1, 1]
    assert isinstance(game.decisions[0], Combat)


@pytest.mark.rule("SR 9.7.1")
def test_the_owner_chooses_among_equals():
    game = facing({**stack("4709", "1/82 2/82"), **stack(HEX, "44QBH 14IS 18aG")})
    strike(game, "attack 4710 with 1/82 2/82", "1/2", defend="defend lead 44QBH")
    assert game.decisions == (Losses(IRAN, ("14IS", "18aG"), 1),)
    assert game.refuse(IRAN, "lose 44QBH").rule == "SR 9.7.1"
    assert game.refuse(IRAN, "lose 14IS 18aG").rule == "SR 9.7.1"
    game.play(IRAN, "lose 18aG")
    assert steps(game, "44QBH 14IS 18aG") == [1, 2, 1]


@pytest.mark.rule("SR 9.7.1.1")
@pytest.mark.parametrize(
    ("defender", "features", "roll", "result", "left"),
    [
        # Column 11, against two steps.
        ("44QBH", "", 0, "1/3R", [2, 0]),
        ("44QBH", "", 7, "1/2", [1, 0]),
        # Column 10, against one.
        ("8Najaf", "4710:marsh", 2, "1/2R", [1, 0]),
    ],
)
def test_the_last_three_columns_spare_the_attacker_if_the_defender_cannot_pay(defender, features, roll, result, left):
    game = facing({"3/25": "4709", defender: HEX}, features, reduced=["8Najaf"])
    assert str(battle_with(game, "attack 4710 with 3/25", roll).result) == result
    assert steps(game, f"3/25 {defender}") == left


@pytest.mark.rule("SR 9.7.1.1")
@pytest.mark.parametrize(
    ("reduced", "roll", "result", "left"),
    [(["44QBH"], 3, "2/1", [0, 2]), ([], 4, "2/1", [0, 2]), ([], 2, "1/1", [1, 1])],
    ids=["cannot pay", "wiped out", "survives"],
)
def test_the_defender_loses_a_step_less_when_the_attacker_is_wiped_out(reduced, roll, result, left):
    # 1:3 is column 5 and 1:2 column 6, less 3 for Efficiency.
    game = facing({"44QBH": "4709", "3/25": HEX}, side=IRAN, reduced=reduced)
    assert str(battle_with(game, "attack 4710 with 44QBH", roll, side=IRAN).result) == result
    assert steps(game, "44QBH 3/25") == left


@pytest.mark.rule("SR 9.7.1.1")
def test_an_attacker_that_is_spared_its_last_step_spares_the_defender_nothing():
    # 2:1 with +2 for Efficiency is column 11.
    game = facing({"13Demi": "4709", "1/1IH": HEX})
    fought = battle_with(game, "attack 4710 with 13Demi", 7)
    assert (str(fought.result), fought.spared, fought.reprieved) == ("1/2", True, False)
    assert steps(game, "13Demi 1/1IH") == [1, 0]


GUNS = {"Arty/82": "4707", "Arty/82M": "4707", "Arty/101": "4707"}


@pytest.mark.rule("SR 9.5.6")
@pytest.mark.parametrize("scenario", ["persian-incursion", "tactical-surprise"])
def test_up_to_two_artillery_units_shift_an_attack_and_add_no_strength(scenario):
    game = facing({**stack("4709", "1/82 1/101"), "8Najaf": HEX, **GUNS}, scenario=scenario)
    order = "attack 4710 with 1/82 1/101 support Arty/82 Arty/101"
    assert game.refuse("allied", f"{order} Arty/82M").rule == "SR 9.5.6"
    odds = preview(game, order).odds
    assert (odds.attack, under("SR 9.5.6", odds.shifts)) == (6, [1, 1])


@pytest.mark.rule("SR 9.5.6")
def test_artillery_supports_its_own_formation_within_its_range():
    game = facing({**stack("4709", "1/82 1/101"), "8Najaf": HEX, "Arty/82": "4707", "Arty/101": "4714"})
    assert "own formation" in game.refuse("allied", "attack 4710 with 1/101 support Arty/82").reason
    assert "not within" in game.refuse("allied", "attack 4710 with 1/101 support Arty/101").reason


@pytest.mark.rule("SR 9.5.6")
@pytest.mark.parametrize("scenario", ["persian-incursion", "tactical-surprise"])
def test_artillery_counts_its_range_to_the_unit_that_it_supports(scenario):
    # The guns reach 4 hexes. Both are 4 from 4711, 5 from 4710 and 6 from 4709.
    guns = stack("4715", "Arty/82 Arty/101")
    game = facing({"1/82": "4711", "1/101": "4709", "8Najaf": HEX, **guns}, scenario=scenario)
    assert under("SR 9.5.6", preview(game, "attack 4710 with 1/82 1/101 support Arty/82").odds.shifts) == [1]
    assert "not within" in game.refuse("allied", "attack 4710 with 1/82 1/101 support Arty/101").reason


@pytest.mark.rule("SR 9.5.6")
def test_one_artillery_unit_supports_a_defense_even_its_own():
    game = facing({"44QBH": "4709", **stack(HEX, "Arty/82 Arty/101")}, side=IRAN)
    game.play(IRAN, "attack 4710 with 44QBH")
    assert game.refuse("allied", "defend support Arty/82 Arty/101").rule == "SR 9.5.6"
    game.play("allied", "defend support Arty/82")
    assert under("SR 9.5.6", game.last(events.BattleFought).odds.shifts) == [-1]


@pytest.mark.rule("SR 9.5.6")
@pytest.mark.parametrize("scenario", ["persian-incursion", "tactical-surprise"])
def test_artillery_fires_twice_a_turn_and_may_do_so_in_one_segment(scenario):
    foes = {"8Najaf": HEX, "14IH": "4708", "19Fajr": "4809"}
    game = facing({**stack("4709", "1/82 2/82 3/82"), **foes, "Arty/82": "4707"}, scenario=scenario)
    strike(game, "attack 4710 with 1/82 support Arty/82", "1/1")
    strike(game, "attack 4708 with 2/82 support Arty/82", "1/1")
    assert "2 times a turn" in game.refuse("allied", "attack 4809 with 3/82 support Arty/82").reason
