"""Amphibious assault, and going aboard and ashore."""

import pytest

from engine.core.choices import check
from engine.forecasts import forecast
from engine.forecasts.what_if import at_stage
from engine.notation import parse
from engine.series.decisions import Foothold, Losses, Movement
from engine.series.events import AssaultDeclared, AssaultFailed, BattleFought
from engine.series.orders import Attack
from engine.series.sequence import Phase
from engine.series.state import Assaults, Territory
from tests.engine.series.naval.coast import MARINES, SEGMENTS, US, afloat, at_sea, attack, ids_at
from tests.engine.situations import stack
from tests.positions import next_turn

RUN_IN = "sail AMPH1 to 2411"
TWICE = (*SEGMENTS, *SEGMENTS)
ISLANDS = {"scenario": "persian-incursion"}


def storming(roll, at=SEGMENTS):
    """Four battalions against 8 Najaf are 1:1. With +3 for Efficiency and -1 from the sea, that is column 9."""
    game = afloat({"8Najaf": "2311"}, at=at)
    game.play(US, RUN_IN, f"assault 2311 with {MARINES}", "done")
    attack(game, f"attack 2311 with {MARINES} lead 1/7", roll)
    return game


def until_movement(game):
    return game.skip_until(lambda game: isinstance(game.decisions[0], Movement) and game.waiting == (US,))


def next_movement(game):
    """Go on to the Allies' first movement segment of the next turn."""
    return until_movement(next_turn(game))


def thrown_back(at):
    """A 9 is 1/-, which costs 1/7. The further step is 2/7."""
    game = storming(9, at)
    game.play(US, "lose 2/7")
    return game


@pytest.mark.rule("SR 8.5.8", "SR 8.5.8.1")
def test_marines_run_in_from_the_inshore_box_and_land_in_the_combat_segment():
    game = afloat(at=SEGMENTS)
    assert "Sail it to" in game.refuse(US, "assault 2410 with 1/7").advice
    game.play(US, RUN_IN, "assault 2410 with 1/7 2/7")
    assert game.where("1/7") == "AMPH1"
    game.play(US, "done")
    assert ids_at(game, "2410") == ["1/7", "2/7"]
    assert game.decisions == (Foothold(US, "2410"),)


@pytest.mark.rule("SR 8.5.8")
def test_an_amph_that_began_offshore_cannot_assault():
    assert afloat(ship="2411").refuse(US, "assault 2410 with 1/7").rule == "SR 8.5.8"


@pytest.mark.rule("SR 8.5.8")
def test_an_amph_that_began_at_sea_cannot_assault_although_it_reaches_the_beach():
    game = afloat(ship="gulf-sea", at=SEGMENTS)
    game.play(US, RUN_IN)
    assert game.refuse(US, "assault 2410 with 1/7").rule == "SR 8.5.8"
    game.play(US, "done")
    assert game.refuse(US, "assault 2410 with 1/7").rule == "SR 8.5.8"


@pytest.mark.rule("SR 8.5.8")
def test_an_assault_may_start_from_a_contested_box_but_not_from_the_enemys():
    contested = afloat(sea={"gulf-sea": US, "gulf-inshore": "contested"}, rolls=[0])
    contested.play(US, RUN_IN, "assault 2410 with 1/7")
    hostile = afloat(sea={"gulf-sea": US, "gulf-inshore": "non-allied"}, rolls=[0])
    hostile.play(US, RUN_IN)
    assert hostile.where("AMPH1") == "2411"
    assert "the enemy controls it" in hostile.refuse(US, "assault 2410 with 1/7").reason


@pytest.mark.rule("SR 8.5.8")
def test_an_enemy_ship_in_the_inshore_box_bars_an_assault():
    game = afloat({"SAG-PRC": "gulf-inshore"}, rolls=[0], **ISLANDS)
    game.play(US, RUN_IN)
    assert game.where("AMPH1") == "2411"
    assert "is there" in game.refuse(US, "assault 2410 with 1/7").reason


@pytest.mark.rule("SR 8.5.8", "SR 2.8.4", "GSR 2.3")
def test_an_assault_needs_marines_aboard_and_a_beach_next_to_the_ship():
    game = afloat({"2/4": "2509", "3-LAR": "AMPH1"})
    game.play(US, "sail AMPH1 to 2510")
    assert game.refuse(US, "assault 2409 with 1/7").rule == "GSR 2.3"
    assert game.refuse(US, "assault 2311 with 1/7").rule == "SR 8.5.8.1"
    assert game.refuse(US, "assault 2410 with 2/4").rule == "SR 8.5.8"
    game.play(US, "assault 2410 with 1/7 3-LAR")


@pytest.mark.rule("SR 8.5.8")
def test_an_hq_goes_in_only_with_a_combat_unit():
    game = afloat({"HQ-11MEU": "AMPH1"}, at=SEGMENTS)
    game.play(US, RUN_IN)
    assert "combat unit" in game.refuse(US, "assault 2410 with HQ-11MEU").reason
    game.play(US, "assault 2410 with 1/7 HQ-11MEU", "done")
    assert game.where("HQ-11MEU") == "2410"


@pytest.mark.rule("SR 8.5.8")
def test_an_amph_makes_one_assault_a_turn():
    game = afloat(at=(*TWICE, *SEGMENTS))
    game.play(US, RUN_IN, "assault 2410 with 1/7")
    assert "one assault" in game.refuse(US, "assault 2311 with 2/7").reason
    game.play(US, "assault 2410 with 2/7", "done", "done", "done")
    game.play(US, "sail AMPH1 to gulf-inshore", "done", "done", "sail AMPH1 to 2211")
    assert "one assault" in game.refuse(US, "assault 2311 with 3/7").reason


@pytest.mark.rule("SR 8.5.8")
def test_it_may_make_another_in_the_next_turn():
    game = afloat(at=TWICE)
    game.play(US, RUN_IN, "assault 2410 with 1/7", "done", "done", "done")
    game.play(US, "sail AMPH1 to gulf-inshore", "done", "done")
    next_movement(game).play(US, RUN_IN, "assault 2311 with 3/7")
    assert game.last(AssaultDeclared).target == "2311"


@pytest.mark.rule("SR 8.5.8.1")
def test_only_marines_of_the_ships_nation_assault_from_it():
    game = afloat({"2RPIMa": "AMPH1", "AMPH-UK": "gulf-inshore", "2RAR": "AMPH-UK"}, **ISLANDS)
    game.play(US, RUN_IN, "sail AMPH-UK to 2511")
    assert game.refuse(US, "assault 2410 with 2RPIMa").rule == "SR 8.5.8.1"
    game.play(US, "assault 2410 with 2RAR")


@pytest.mark.rule("SR 8.5.8.1")
def test_assaulting_marines_move_no_further_and_must_attack_a_held_beach():
    game = afloat({"44QBH": "2311"}, at=SEGMENTS)
    game.play(US, RUN_IN, f"assault 2311 with {MARINES}")
    game.refuse(US, "fly 1/7 to 2409")
    game.play(US, "done")
    assert game.where("1/7") == "AMPH1"
    assert "committed" in game.refuse(US, "done").reason


@pytest.mark.rule("SR 8.5.8.1")
def test_marines_who_land_unopposed_do_not_attack_as_well():
    game = afloat({"44QBH": "2311"}, at=SEGMENTS)
    game.play(US, RUN_IN, "assault 2410 with 1/7", "done", "beachhead")
    assert "already attacked" in game.refuse(US, "attack 2311 with 1/7").reason


@pytest.mark.rule("SR 8.5.8.1")
def test_the_beach_can_be_named_in_the_combat_segment():
    game = afloat(at=SEGMENTS)
    game.play(US, RUN_IN, "done", "assault 2410 with 1/7")
    assert game.where("1/7") == "2410"


@pytest.mark.rule("SR 8.5.8.1")
def test_several_amphs_assault_one_beach_together():
    game = afloat({"8Najaf": "2311", "AMPH2": "gulf-inshore", **stack("AMPH2", "1/1 2/1 3/1 2/4")}, at=SEGMENTS)
    game.play(US, RUN_IN, "sail AMPH2 to 2211", f"assault 2311 with {MARINES} 1/1 2/1 3/1 2/4", "done")
    attack(game, "attack 2311 with 1/7", 0)
    assert game.last(BattleFought).odds.attack == 8
    assert len(game.at("2311")) == 8


@pytest.mark.rule("SR 8.5.8.1", "SR 9.9.4")
def test_marines_who_empty_the_beach_all_go_ashore():
    game = storming(3)
    battle = game.last(BattleFought)
    assert (battle.odds.attack, battle.odds.column, str(battle.result)) == (4, 9, "-/2")
    assert ids_at(game, "2311") == MARINES.split()


@pytest.mark.rule("SR 8.5.8.1")
def test_marines_who_are_thrown_back_lose_one_further_step_and_stay_aboard():
    game = thrown_back(SEGMENTS)
    assert str(game.last(BattleFought).result) == "1/-"
    assert game.last(AssaultFailed).repulsed
    assert ids_at(game, "AMPH1") == ["3/7", "1/4"]
    assert not any(isinstance(decision, Foothold) for decision in game.pending)


def joint_attack(marines):
    """With the 1st Brigade at 2410, the odds are under 2:1, and a 9 costs the attacker a step and takes no hex."""
    game = afloat({"8Najaf": "2311", "1/82": "2410"}, at=SEGMENTS, control={"2410": US})
    game.play(US, RUN_IN, f"assault 2311 with {marines}", "done")
    attack(game, "attack 2311 with 1/82 lead 1/7", 9)
    assert game.where("8Najaf") == "2311"
    return game


@pytest.mark.rule("SR 8.5.8.1")
def test_the_further_step_falls_on_the_marines_while_any_is_left():
    game = joint_attack("1/7 2/7 3/7")
    assert game.decisions == (Losses(US, ("2/7", "3/7"), 1, "thrown back from the beach", "SR 8.5.8.1"),)


@pytest.mark.rule("SR 8.5.8.1")
def test_another_attacker_loses_it_if_no_marine_is_left():
    game = joint_attack("1/7")
    assert game.last(BattleFought).result.attacker == 1
    assert (game.where("1/7"), game.units["1/82"].reduced) == ("eliminated", True)


@pytest.mark.rule("SR 8.5.8.1")
def test_they_may_try_the_same_beach_again_but_no_other():
    game = thrown_back(SEGMENTS)
    game.play(US, "done")
    next_movement(game).refuse(US, "assault 2410 with 3/7")
    game.play(US, "assault 2311 with 3/7 1/4", "done")
    attack(game, "attack 2311 with 3/7 1/4", 2)
    assert ids_at(game, "2311") == ["3/7", "1/4"]


@pytest.mark.rule("SR 8.5.8.1")
def test_the_second_try_can_come_in_the_basic_phase_of_the_same_turn():
    game = thrown_back(("initiative-movement", "initiative-combat"))
    game.play(US, "done")
    game.game.act(lambda: game.game.push(Phase("Basic movement and combat")))
    until_movement(game).play(US, "assault 2311 with 3/7")
    assert (game.turn, game.last(AssaultDeclared).units) == (1, ("3/7",))


@pytest.mark.rule("SR 8.5.8.1")
def test_the_odds_of_the_attack_warn_of_the_further_step():
    game = afloat({"8Najaf": "2311"}, at=SEGMENTS)
    game.play(US, RUN_IN, "assault 2311 with 1/7", "done")
    *_, fight = forecast(game.view(US), Attack("2311", ("1/7",)))
    assert any("one more step" in note for note in fight.notes)


@pytest.mark.rule("SR 8.5.8.1")
def test_the_second_try_waits_for_a_later_phase():
    game = thrown_back((*SEGMENTS, "exploitation-movement", "exploitation-combat"))
    for _ in range(3):
        assert "in this phase" in game.refuse(US, "assault 2311 with 3/7").reason
        game.play(US, "done")


@pytest.mark.rule("SR 8.5.8")
def test_marines_who_are_flown_to_an_amph_offshore_cannot_assault_from_it():
    game = afloat({"AMPH2": "2411"}, at=SEGMENTS)
    game.rolls(9).play(US, "fly 1/7 to AMPH2", "done")
    assert game.where("1/7") == "AMPH2"
    assert game.refuse(US, "assault 2410 with 1/7").rule == "SR 8.5.8"


@pytest.mark.rule("SR 8.5.8.1")
def test_for_another_beach_the_ship_goes_back_to_the_inshore_box():
    game = thrown_back(SEGMENTS)
    game.play(US, "done")
    next_movement(game)
    assert "back to gulf-inshore" in game.refuse(US, "assault 2410 with 3/7").advice
    game.play(US, "sail AMPH1 to gulf-inshore", "done")
    until_movement(game).play(US, RUN_IN, "assault 2410 with 3/7")
    assert game.last(AssaultDeclared).target == "2410"


@pytest.mark.rule("SR 8.5.8.1")
def test_a_ship_that_changes_hexes_loses_the_second_try():
    game = thrown_back(TWICE)
    game.play(US, "done", "sail AMPH1 to 2211")
    assert game.refuse(US, "assault 2311 with 3/7").rule == "SR 8.5.8"


def storming_siri(roll):
    """The island is flat, so it is column 9 again."""
    game = afloat({"8Najaf": "siri"}, at=SEGMENTS, **ISLANDS)
    game.play(US, f"assault siri with {MARINES}", "done")
    assert game.where("1/7") == "AMPH1"
    attack(game, f"attack siri with {MARINES} lead 1/7", roll)
    return game


@pytest.mark.rule("SR 8.5.8", "GSR 6.1.1")
def test_a_retreat_result_lets_marines_stay_on_a_held_island():
    game = storming_siri(2)
    assert str(game.last(BattleFought).result) == "-/1R"
    assert ids_at(game, "siri") == [*MARINES.split(), "8Najaf"]


@pytest.mark.rule("SR 8.5.8", "GSR 6.1.1")
def test_they_stay_if_its_defenders_are_eliminated_and_place_no_beachhead():
    game = storming_siri(3)
    assert str(game.last(BattleFought).result) == "-/2"
    assert ids_at(game, "siri") == MARINES.split()
    assert not any(isinstance(decision, Foothold) for decision in game.pending)


@pytest.mark.rule("SR 8.5.8", "GSR 6.1.1")
def test_otherwise_they_lose_a_step_and_remain_aboard():
    game = storming_siri(6)
    assert str(game.last(BattleFought).result) == "1/1"
    game.play(US, "lose 2/7")
    assert ids_at(game, "AMPH1") == ["3/7", "1/4"]


@pytest.mark.rule("SR 8.5.8", "SR 8.5.8.1")
def test_a_second_try_at_an_island_is_a_second_assault():
    game = storming_siri(6)
    game.play(US, "lose 2/7")
    assert "one assault" in game.refuse(US, "assault siri with 3/7").reason


@pytest.mark.rule("SR 8.5.8", "GSR 6.1.1.1")
def test_those_who_assault_an_island_keep_their_room_on_it():
    game = afloat({"3-LAR": "AMPH1", "173": "uae"}, **ISLANDS)
    game.play(US, f"assault siri with {MARINES} 3-LAR")
    assert game.refuse(US, "drop 173 on siri").rule == "GSR 6.1.1.1"


def test_a_plan_for_a_later_segment_counts_an_amph_that_is_inshore_by_then():
    game = afloat(ship="gulf-sea", **ISLANDS)
    game.play(US, "sail AMPH1 to gulf-inshore")
    game.refuse(US, "assault siri with 1/7")
    later = at_stage(game.view(US), "exploitation")
    check(later, parse(later, "assault siri with 1/7"))


@pytest.mark.rule("SR 2.4.4", "SR 8.5.8.3")
def test_a_us_amph_takes_four_points_and_only_of_marines():
    game = afloat({**stack("2410", "1-LAR 3-LAR 2/4 173")}, ship="2411", control={"2410": US})
    assert game.refuse(US, "embark 173 on AMPH1").rule == "SR 8.5.8.3"
    game.play(US, "embark 1-LAR 3-LAR on AMPH1")
    assert game.refuse(US, "embark 2/4 on AMPH1").rule == "SR 2.4.4"


@pytest.mark.rule("SR 8.5.8.3")
def test_marines_disembark_on_a_friendly_beach_for_their_whole_move():
    game = afloat(ship="2411", control={"2410": US})
    assert game.refuse(US, "disembark 1/7 to 2311").rule == "SR 8.5.8.3"
    game.play(US, "disembark 1/7 to 2410")
    assert game.where("1/7") == "2410"
    assert "already moved" in game.refuse(US, "move 1/7 to 2409").reason
    assert "already moved" in game.refuse(US, "embark 1/7 on AMPH1").reason


@pytest.mark.rule("SR 8.5.8.3")
def test_a_friendly_coast_with_no_beach_will_not_do():
    game = afloat({"2/4": "2409"}, ship="2510", control={"2409": US})
    assert game.refuse(US, "disembark 1/7 to 2409").rule == "SR 8.5.8.3"
    assert game.refuse(US, "embark 2/4 on AMPH1").rule == "SR 8.5.8.3"


@pytest.mark.rule("SR 8.5.8.3")
def test_marines_disembark_under_a_clearing_marker():
    game = afloat(at=TWICE)
    game.play(US, "sail AMPH1 to 2211", "assault 2210 with 1/7", "done", "done", "done")
    assert "2210" in game.get(Territory).clearing
    game.play(US, "disembark 2/7 to 2210")
    assert game.where("2/7") == "2210"


@pytest.mark.rule("SR 8.5.8.3")
def test_a_new_beachhead_is_closed_to_an_amph_until_its_hex_is_controlled():
    game = afloat({"2/4": "2311"}, ship="2411", beachheads=["2311"])
    assert game.refuse(US, "disembark 1/7 to 2311").rule == "SR 8.5.8.3"
    assert game.refuse(US, "embark 2/4 on AMPH1").rule == "SR 8.5.8.3"
    game.run("hex-control")
    game.play(US, "disembark 1/7 to 2311", "embark 2/4 on AMPH1")
    assert (game.where("1/7"), game.where("2/4")) == ("2311", "AMPH1")


@pytest.mark.rule("SR 8.5.8.3")
def test_a_beachhead_alone_does_not_open_an_enemy_city():
    game = afloat(ship="2508", beachheads=["2507"])
    assert game.refuse(US, "disembark 1/7 to 2507").rule == "SR 8.5.8.3"


@pytest.mark.rule("SR 8.5.8.3")
def test_disembarking_uses_none_of_a_beachheads_capacity():
    game = afloat(stack("uae", "173 1/82"), ship="2411", beachheads=["2311"], control={"2311": US})
    game.play(US, f"disembark {MARINES} to 2311", "ship 173 1/82 to 2311")
    assert len(game.at("2311")) == 7


@pytest.mark.rule("SR 8.5.8.3")
def test_the_ship_sails_before_or_after_but_works_cargo_only_at_one_end():
    place = {"2/4": "2410"}
    control = {"2410": US, "2608": US}
    game = afloat(place, ship="2411", control=control)
    game.play(US, "embark 2/4 on AMPH1", "sail AMPH1 to 2609")
    assert "not both" in game.refuse(US, "disembark 1/7 to 2608").reason
    game = afloat(place, ship="gulf-sea", control=control)
    game.play(US, RUN_IN, "embark 2/4 on AMPH1", "disembark 1/7 to 2410")
    assert (game.where("2/4"), game.where("1/7")) == ("AMPH1", "2410")


@pytest.mark.rule("SR 8.5.8.3")
def test_marines_with_no_anchor_go_aboard_only_in_port():
    game = at_sea({"AMPH-UK": "2411", **stack("2410", "2RAR 40/3Cdo")}, control={"2410": US}, **ISLANDS)
    assert "anchor" in game.refuse(US, "embark 2RAR on AMPH-UK").reason
    game.play(US, "embark 40/3Cdo on AMPH-UK")
    game = at_sea(stack("diego-garcia", "AMPH-UK 2RAR"), **ISLANDS)
    game.play(US, "embark 2RAR on AMPH-UK")
    assert game.where("2RAR") == "AMPH-UK"


@pytest.mark.rule("SR 8.5.8.3", "GSR 6.2.3.8")
def test_a_helicopter_is_loaded_only_in_port():
    game = at_sea(stack("diego-garcia", "AMPH1 AH-1Z/1"), **ISLANDS)
    game.play(US, "embark AH-1Z/1 on AMPH1")
    assert game.where("AH-1Z/1") == "AMPH1"
    game = at_sea({"AMPH1": "2411", "AH-1Z/1": "2410"}, beachheads=["2410"])
    assert "fly" in game.refuse(US, "embark AH-1Z/1 on AMPH1").advice


@pytest.mark.rule("SR 8.5.8.1")
def test_with_no_marine_left_any_one_attacker_takes_the_further_step():
    place = {"8Najaf": "2311", **stack("2410", "1/82 2/4")}
    game = afloat(place, at=SEGMENTS, control={"2410": US})
    game.play(US, RUN_IN, "assault 2311 with 1/7", "done")
    attack(game, "attack 2311 with 1/82 2/4 lead 1/7", 8)
    assert str(game.last(BattleFought).result) == "1/1"
    game.play(US, "lose 2/4")
    assert (game.where("1/7"), game.where("2/4"), game.units["1/82"].steps) == ("eliminated", "eliminated", 2)


@pytest.mark.rule("SR 8.5.8")
def test_an_enemy_ship_that_comes_inshore_after_the_segment_began_stops_no_assault():
    game = afloat({"SAG-PRC": "2507", "173": "2506"}, sea={"gulf-inshore": "contested"}, rolls=[0])
    game.play(US, "sail AMPH1 to 2411", "move 173 to 2507")
    game.play("non-allied", "sail SAG-PRC to gulf-inshore")
    game.play(US, "assault 2311 with 1/7")
    assert game.get(Assaults).targets == {"1/7": "2311"}


@pytest.mark.rule("SR 8.5.8.3")
def test_an_amph_that_assaults_without_sailing_goes_on_unloading():
    game = afloat(scenario="persian-incursion", control={"siri": US})
    game.play(US, "disembark 1/7 to siri", "assault lavan with 2/7", "disembark 3/7 to siri")
    assert ids_at(game, "siri") == ["1/7", "3/7"]
    assert "already moved" in game.refuse(US, "sail AMPH1 to gulf-sea").reason
