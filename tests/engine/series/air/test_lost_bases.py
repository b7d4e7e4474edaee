"""Bases that are overrun or captured. Iran's AH-1 has one step and a range of 12, and an AH-64 two steps."""

from random import Random

import pytest

from engine.advanced.air.mission_events import MissionFlown
from engine.forecasts import forecast
from engine.players.doctrine import Doctrine, consult
from engine.series.air.helicopters import missions_left
from engine.series.air.lost_bases import Rebasing
from engine.series.events import AirDefenseFired
from engine.series.orders import Fly
from engine.series.territory import capture
from engine.umpire import correct
from tests.engine.situations import IRAN, amounts, moving, stack


def overrun(more_units=None, **more):
    game = moving({"AH-1/1": "2310", "173": "2409", "1/82": "2409", **(more_units or {})}, **more)
    game.play("allied", "move 173 to 2310")
    return game


def captured(place, hex, side, *rolls, **more):
    game = moving(place, rolls=rolls, **more)
    game.notices += game.act(lambda: capture(game.game, side, hex)).notices
    return game


@pytest.mark.rule("SR 6.5.1.3")
def test_an_overrun_helicopter_may_flee_in_a_storm_and_no_abort_stops_it():
    game = overrun(weather="storm")
    assert game.decisions == (Rebasing(IRAN, ("AH-1/1",), "overrun"),)
    assert game.refuse(IRAN, "fly AH-1/1 to 6017").rule == "SR 6.5.1.2"
    game.rolls(1, 1).play(IRAN, "fly AH-1/1 to 2706")
    assert [event.result.points for event in game.events(AirDefenseFired)] == [1, 1]
    assert (game.where("AH-1/1"), game.waiting) == ("2706", ("allied",))


@pytest.mark.rule("SR 6.5.1.3", "SR 6.5.1.2")
def test_it_flees_whatever_it_has_flown_and_has_no_missions_afterwards():
    game = overrun()
    game.mark(["AH-1/1"], "flown")
    game.rolls(9, 9).play(IRAN, "fly AH-1/1 to 2706")
    assert (game.where("AH-1/1"), missions_left(game, game.units["AH-1/1"])) == ("2706", 0)


@pytest.mark.rule("SR 6.5.1.3", "SR 6.6.1.1")
def test_an_asterisk_costs_it_a_step_as_it_flees():
    game = overrun()
    game.rolls(0).play(IRAN, "fly AH-1/1 to 2706")
    assert game.where("AH-1/1") == "eliminated"


@pytest.mark.rule("SR 6.5.1.3", "SR 6.5.4")
def test_it_may_stay_and_fly_but_cannot_be_attacked():
    game = overrun({"44QBH": "2410"})
    game.play(IRAN, "done")
    game.play("allied", "move 1/82 to 2310")
    game.play(IRAN, "done")
    assert (game.where("AH-1/1"), game.waiting, game.audit()) == ("2310", ("allied",), [])
    game.run("basic-combat")
    assert "no enemy" in game.refuse("allied", "attack 2310 with 173").reason
    game.play("allied", "attack 2410 with 173 1/82")
    game.rolls(9, 9, 5).play(IRAN, "defend support AH-1/1")
    assert missions_left(game, game.units["AH-1/1"]) == 1


@pytest.mark.rule("SR 6.5.1.3")
def test_each_entry_is_a_chance_to_flee_and_a_stack_enters_once():
    game = overrun({"2/82": "2409"})
    game.play(IRAN, "done")
    game.play("allied", "move 1/82 2/82 to 2310")
    assert game.decisions == (Rebasing(IRAN, ("AH-1/1",), "overrun"),)
    game.play(IRAN, "done")
    assert game.waiting == ("allied",)


@pytest.mark.rule("SR 6.5.1.3")
def test_it_runs_the_air_defenses_even_if_the_enemy_has_driven_on():
    game = moving({"AH-1/1": "2310", "3-LAR": "2409"})
    game.play("allied", "move 3-LAR to 2111 via 2310")
    assert game.board.distance(game.where("3-LAR"), "2310") > 1
    game.rolls(9, 9).play(IRAN, "fly AH-1/1 to 2706")
    assert [event.leaving for event in game.events(AirDefenseFired)] == [True, False]


@pytest.mark.rule("SR 6.5.1.1")
def test_it_may_leave_an_overfilled_base_in_any_movement_segment_of_the_next_turn():
    game = overrun({"AH-1/2": "1412"})
    game.rolls(9, 9).play(IRAN, "fly AH-1/1 to 1412")
    game.run("end-movement", "recover", "reaction-movement", side=IRAN)
    assert game.decisions[0].tag == "movement"
    game.play(IRAN, "fly AH-1/1 to 2706")
    assert "crowding" not in game.units["AH-1/1"].marks


@pytest.mark.rule("SR 6.5.1.3")
def test_only_a_combat_unit_overruns_a_base():
    game = moving({"AH-1/1": "2310", "HQ-82": "2409"})
    game.play("allied", "move HQ-82 to 2310")
    assert game.waiting == ("allied",)


@pytest.mark.rule("SR 6.5.1.3")
def test_in_the_advanced_game_it_flees_through_that_games_air_defenses():
    game = overrun(scenario="tactical-surprise")
    game.rolls(9, 9).play(IRAN, "fly AH-1/1 to 2706")
    assert (game.last(MissionFlown).package.task, game.events(AirDefenseFired)) == ("rebase", [])
    assert (game.where("AH-1/1"), game.waiting) == ("2706", ("allied",))


def test_the_odds_of_fleeing_have_both_rolls_and_no_abort():
    view = overrun().view(IRAN)
    forecasts = forecast(view, Fly(("AH-1/1",), "2706"))
    assert [set(each.results) for each in forecasts] == [{"gets through", "gets through, with a loss"}] * 2


def test_the_default_doctrine_flies_to_a_safe_base():
    ruling = consult(overrun({"2/82": "2407", "44QBH": "2706"}).view(IRAN), Doctrine(), Random(0))
    assert ruling.order == Fly(("AH-1/1",), "2706")


@pytest.mark.rule("SR 6.5.1.1")
def test_it_may_overfill_a_base_but_must_move_on_in_the_next_turn():
    game = overrun({"AH-1/2": "1412"})
    game.rolls(9, 9).play(IRAN, "fly AH-1/1 to 1412")
    game.run("basic-movement", side=IRAN)
    assert game.decisions[0].tag == "movement"
    game.run("recover", "basic-movement", side=IRAN)
    assert game.decisions == (Rebasing(IRAN, ("AH-1/1",), "crowded"),)
    assert game.refuse(IRAN, "done").rule == "SR 6.5.1.1"
    game.play(IRAN, "fly AH-1/1 to 2706")
    assert "crowding" not in game.units["AH-1/1"].marks


@pytest.mark.rule("SR 6.5.4")
@pytest.mark.parametrize(("roll", "steps"), [(0, 0), (1, 1), (2, 1), (3, 2)])
def test_a_helicopter_is_rolled_for_when_control_passes_and_then_has_to_rebase(roll, steps):
    game = captured({"AH-64/82": "2310"}, "2310", IRAN, roll, 9, 9, control={"2310": "allied", "1412": "allied"})
    assert game.units["AH-64/82"].steps == steps
    if steps:
        assert game.refuse("allied", "done").rule == "SR 6.5.4"
        game.play("allied", "fly AH-64/82 to uae")
        assert (game.where("AH-64/82"), missions_left(game, game.units["AH-64/82"])) == ("uae", 2)


@pytest.mark.rule("SR 6.5.1.3", "SR 6.5.4")
def test_one_with_no_base_in_reach_is_eliminated():
    game = captured({"AH-64/82": "2310"}, "2310", IRAN, 9, control={"2310": "allied"}, boxes=())
    assert game.where("AH-64/82") == "eliminated"


@pytest.mark.rule("SR 6.5.1.3")
def test_it_flees_only_to_an_airfield_or_an_airbase():
    game = overrun()
    assert game.refuse(IRAN, "fly AH-1/1 to 3207").rule == "SR 6.5.1.3"
    game.rolls(9, 9).play(IRAN, "fly AH-1/1 to 1412")
    assert game.where("AH-1/1") == "1412"


@pytest.mark.rule("SR 6.5.4", "SR 6.5.1.2")
@pytest.mark.parametrize("base", ["3207", "AMPH1"])
def test_from_a_captured_base_it_rebases_to_any_other_that_has_room(base):
    place = {"AH-1Z/1": "2310", "AH-1Z/2": "AMPH2", **stack("gulf-inshore", "AMPH1 AMPH2")}
    game = captured(place, "2310", IRAN, 9, 9, 9, control={"2310": "allied", "3207": "allied"}, boxes=())
    assert game.refuse("allied", "fly AH-1Z/1 to AMPH2").rule == "SR 6.5.5"
    game.play("allied", f"fly AH-1Z/1 to {base}")
    assert game.where("AH-1Z/1") == base


@pytest.mark.rule("SR 6.5.4")
def test_the_standard_game_replaces_no_helicopter():
    place = {**stack("uae", "AH-64/82 173"), "AH-64/101": "eliminated"}
    game = moving(place, reduced=["AH-64/82", "173"], tracks={("replacements", "US"): 9}, at="replacements")
    assert game.refuse("allied", "restore AH-64/82").rule == "SR 11.0"
    assert game.refuse("allied", "rebuild AH-64/101 at uae").rule == "SR 11.0"


@pytest.mark.rule("SR 6.3.1")
@pytest.mark.parametrize(
    ("hex", "side", "roll", "lost"),
    [("2706", "allied", 2, 1), ("2706", "allied", 3, 0), ("2310", "allied", 0, 0), ("2706", IRAN, 0, 0)],
    ids=["an airbase", "a miss", "an airfield", "its own retaken"],
)
def test_an_airbase_in_the_enemys_country_may_cost_an_air_point(hex, side, roll, lost):
    control = {hex: "allied"} if side == IRAN else {}
    game = captured({}, hex, side, roll, scenario="persian-incursion", control=control)
    assert game.track("lost-air-points", game.enemy(side)) == lost
    assert game.track("airmobile-points", "IRI") == 4


@pytest.mark.rule("SR 6.3", "SR 6.3.1", "GSR 17.1.2")
@pytest.mark.parametrize(("roll", "points"), [(2, 2), (3, 3)])
def test_a_scenario_that_forgives_losses_to_air_defense_still_counts_an_airbase(roll, points):
    game = captured({}, "6017", "allied", roll, scenario="any-old-port", turn=2)
    game.run("air-points")
    assert (game.track("air-points", IRAN), game.track("air-points", "allied")) == (points, 10)


@pytest.mark.rule("SR 6.5.1.3", "SR 6.6", "SR 8.2.3")
def test_intruders_under_a_clearing_marker_have_no_zone_to_bring_a_roll_as_it_leaves():
    game = moving({"AH-1/1": "2706", "173": "2707"})
    game.play("allied", "move 173 to 2706")
    game.rolls(9, 9).play(IRAN, "fly AH-1/1 to 2310")
    assert [event.leaving for event in game.events(AirDefenseFired)] == [False]


@pytest.mark.rule("SR 6.2", "SR 6.5.4")
def test_air_points_are_gone_before_a_base_is_captured():
    game = moving({"AH-64/82": "2310"}, control={"2310": "allied"}, tracks={("air-points", "allied"): 4})
    game.run("recover")
    assert game.track("air-points", "allied") == 0


@pytest.mark.rule("SR 6.5.1.3", "SR 6.6.1")
def test_it_flees_before_armor_that_passes_through_has_gone_on():
    game = moving({"AH-1/1": "2310", "3-LAR": "2409"})
    game.play("allied", "move 3-LAR to 2111 via 2310")
    foreseen = forecast(game.view(IRAN), Fly(("AH-1/1",), "2706"))
    game.rolls(9, 9).play(IRAN, "fly AH-1/1 to 2706")
    assert [amounts(event.roll.modifiers) for event in game.events(AirDefenseFired)] == [[-1], []]
    assert [amounts(each.modifiers) for each in foreseen] == [[-1], []]
    assert not any("overrun" in unit.marks for unit in game.units.values())


@pytest.mark.rule("SR 6.5.1.3", "SR 6.6.1")
def test_armor_that_passes_through_is_not_yet_beside_the_new_base():
    game = moving({"AH-1/1": "2507", "3-LAR": "2506"})
    game.play("allied", "move 3-LAR to 2606 via 2507")
    game.rolls(9, 9).play(IRAN, "fly AH-1/1 to 2706")
    assert [amounts(event.roll.modifiers) for event in game.events(AirDefenseFired)] == [[-1], []]


@pytest.mark.rule("SR 6.5.4", "SR 6.6")
@pytest.mark.parametrize(
    ("enemy", "air", "rolls"),
    [({}, "", []), ({}, "allied", [False]), ({"173": "2310"}, "", [True, False])],
    ids=["at home with no enemy near", "under the enemy's air", "with the enemy in the hex"],
)
def test_from_a_captured_base_it_draws_the_fire_of_any_rebasing(enemy, air, rolls):
    level = "advantage" if air else "contested"
    game = captured({"AH-1/1": "2310", **enemy}, "2310", "allied", 9, 9, 9, air_holder=air, air_level=level)
    game.play(IRAN, "fly AH-1/1 to 2706")
    assert [event.leaving for event in game.events(AirDefenseFired)] == rolls


@pytest.mark.rule("SR 6.5.1.1")
def test_one_that_overfilled_a_base_rebases_again_even_if_the_other_has_left():
    game = overrun({"AH-1/2": "1412", "44QBH": "2410"})
    game.rolls(9, 9).play(IRAN, "fly AH-1/1 to 1412")
    game.run("end-movement", "recover", "reaction-movement", side=IRAN)
    game.play(IRAN, "fly AH-1/2 to 2706")
    game.run("reaction-combat", side=IRAN)
    assert game.refuse(IRAN, "attack 2310 with 44QBH support AH-1/1").rule == "SR 6.5.1.1"
    game.run("basic-movement", side=IRAN)
    assert game.decisions == (Rebasing(IRAN, ("AH-1/1",), "crowded"),)


def test_one_that_an_umpire_moves_from_an_overfilled_base_need_not_rebase_again():
    game = overrun({"AH-1/2": "1412"})
    game.rolls(9, 9).play(IRAN, "fly AH-1/1 to 1412")
    correct(game.game, "move AH-1/1 to 2706")
    game.run("recover", "basic-movement", side=IRAN)
    assert game.decisions[0].tag == "movement"
