"""Movement, stacking, zones of control, elite reaction and exploitation."""

import pytest

from engine.series import events
from engine.series.events import Moved
from engine.series.ground.paths import routes
from tests.engine.situations import IRAN, moving, odds, stack


@pytest.mark.rule("BR 2.1")
@pytest.mark.parametrize(
    ("unit", "start", "reached", "too_far"),
    [
        ("173", "2608", "2310", "2210"),  # Secondary roads: 2509, 2409, 2410 and 2310 at 1 each.
        ("3-LAR", "2608", "2111", "2011"),
        ("1/101", "2608", "2310", "2210"),  # On foot the 101st has 4, not its printed 24.
        ("173", "2208", "3004", "3105"),  # Eight highway hexes at 1/2.
    ],
)
def test_a_unit_goes_as_far_as_its_allowance(unit, start, reached, too_far):
    game = moving({unit: start})
    assert game.refuse("allied", f"move {unit} to {too_far}").rule == "BR 2.1"
    game.play("allied", f"move {unit} to {reached}")
    assert game.where(unit) == reached


@pytest.mark.rule("BR 2.1")
def test_rough_costs_a_leg_unit_two():
    game = moving({"173": "4101", "1/82": "4102"})
    assert "needs 5 movement points" in game.refuse("allied", "move 173 to 4105").reason
    game.play("allied", "move 1/82 to 4105")
    assert game.last(Moved).path == ("4102", "4103", "4104", "4105")


@pytest.mark.rule("BR 2.1")
def test_via_sets_the_path_and_is_paid_for():
    game = moving({"173": "4102"})
    assert game.refuse("allied", "move 173 to 4103 via 4303 4003").rule == "BR 2.1"
    game.play("allied", "move 173 to 4104 via 4202 4203")
    assert game.last(Moved).path == ("4102", "4202", "4203", "4104")


@pytest.mark.rule("BR 2.1")
def test_a_minimum_move_is_one_passable_hex():
    # Leaving a zone of control for marsh costs 1 + 6, and the LAR has 6.
    game = moving({"3-LAR": "2111", "8Najaf": "2011", "1-LAR": "2506"})
    game.play("allied", "move 3-LAR to 2110")
    assert game.where("3-LAR") == "2110"
    assert game.refuse("allied", "move 1-LAR to 2505").rule == "BR 2.1"


@pytest.mark.rule("BR 2.1")
def test_vehicles_enter_mountains_along_a_road():
    game = moving({"1/92": "2107"}, side=IRAN)
    game.play(IRAN, "move 1/92 to 2106")
    assert game.where("1/92") == "2106"


@pytest.mark.rule("BR 2.1")
def test_a_unit_moves_once_and_never_into_the_enemy_or_the_sea():
    game = moving({"173": "2409", "44QBH": "2410"})
    assert game.refuse("allied", "move 173 to 2410").rule == "BR 2.1"
    assert game.refuse("allied", "move 173 to 2510").rule == "BR 2.1"
    game.play("allied", "move 173 to 2509")
    assert "already moved" in game.refuse("allied", "move 173 to 2608").reason


@pytest.mark.rule("BR 2.1")
def test_ships_and_helicopters_are_sent_to_their_own_orders():
    game = moving({"SAG1": "2510", "AH-64/82": "uae"})
    for unit, verb in (("SAG1", "sail"), ("AH-64/82", "fly")):
        refusal = game.refuse("allied", f"move {unit} to 2409")
        assert (refusal.rule, refusal.advice) == ("BR 2.1", f"Use '{verb}'.")


@pytest.mark.rule("BR 2.2")
@pytest.mark.parametrize(
    ("start", "to", "fit", "excess"),
    [("4102", "4103", "8Najaf 19Fajr", "1/1IH"), ("2107", "2106", "8Najaf 44QBH", "1/1IH")],
)
def test_a_hex_holds_four_points_and_a_mountain_three(start, to, fit, excess):
    game = moving({**stack(start, fit), excess: "4202" if start == "4102" else start}, side=IRAN)
    game.play(IRAN, f"move {fit} to {to}")
    assert game.refuse(IRAN, f"move {excess} to {to}").rule == "BR 2.2"


@pytest.mark.rule("BR 2.2")
def test_one_division_stacks_six():
    game = moving({**stack("4102", "1/25 2/25 3/25 4/25"), "1/7": "4202"})
    game.play("allied", "move 1/25 2/25 3/25 to 4103")
    assert game.refuse("allied", "move 1/7 to 4103").rule == "BR 2.2"
    game.play("allied", "move 4/25 to 4103")
    assert len(game.at("4103")) == 4


@pytest.mark.rule("BR 2.2")
def test_stacking_is_checked_when_the_segment_ends():
    game = moving({**stack("4103", "8Najaf 19Fajr"), "44QBH": "4102"}, side=IRAN)
    game.play(IRAN, "move 44QBH to 4103")
    assert game.refuse(IRAN, "done").rule == "BR 2.2"
    game.play(IRAN, "move 8Najaf to 4104", "done")
    assert game.decisions == ()


@pytest.mark.rule("BR 2.2")
def test_a_stack_that_could_not_thin_itself_out_is_displaced():
    game = moving({**stack("4103", "173 1/82 2/82 3/82"), "1/101": "4102"}, rolls=[2] * 4)
    game.play("allied", "move 1/101 to 4103")
    game.set_track("airmobile-points", "US", 4)
    game.play("allied", "fly 173 1/82 2/82 3/82 to 4303", "done")
    assert game.last(Moved).manner == "displace"
    assert len(game.at("4103")) == 4


@pytest.mark.rule("BR 2.3")
@pytest.mark.parametrize(("enemy", "stops"), [("8Najaf", True), ("44QBH 14IS", True), ("44QBH 1/1IH", False)])
def test_two_stacking_points_make_a_zone_that_ends_a_move(enemy, stops):
    game = moving({"173": "2608", **stack("2408", enemy)})
    if stops:
        assert game.refuse("allied", "move 173 to 2410 via 2509").rule == "BR 2.3"
    game.play("allied", f"move 173 to {'2509' if stops else '2410'}")
    assert game.where("173") == ("2509" if stops else "2410")


@pytest.mark.rule("BR 2.3")
def test_entering_a_zone_costs_one_unless_a_friend_is_there():
    # 2409, 2410, 2310 and 2210 cost 4 by road, and 2210 is in the zone.
    alone = moving({"173": "2509", "8Najaf": "2111"})
    assert "needs 5" in alone.refuse("allied", "move 173 to 2210").reason
    joined = moving({"173": "2509", "8Najaf": "2111", "1/82": "2210"})
    joined.play("allied", "move 173 to 2210")
    assert joined.where("173") == "2210"


@pytest.mark.rule("BR 2.3")
def test_leaving_a_zone_costs_one():
    game = moving({"173": "2210", "8Najaf": "2111"})
    assert "needs 5" in game.refuse("allied", "move 173 to 2608").reason
    game.play("allied", "move 173 to 2509")
    assert game.where("173") == "2509"


@pytest.mark.rule("BR 2.3")
@pytest.mark.parametrize(
    ("enemy", "beside", "to"),
    [("2308", "2309", "2310"), ("2506", "2507", "2407"), ("2504", "2505", "2506")],
    ids=["across the sea", "into a city", "into a roadless mountain"],
)
def test_where_a_zone_does_not_reach(enemy, beside, to):
    # A unit in a zone could not react.
    game = moving({"173": beside, "8Najaf": enemy}, at="elite-movement")
    game.play("allied", f"move 173 to {to}")
    assert game.where("173") == to


@pytest.mark.rule("BR 2.3")
def test_zone_to_zone_is_for_the_first_segment_of_the_initiative():
    place = {"1/7": "4102", "8Najaf": "4103"}
    initiative = moving(place, at="initiative-movement")
    initiative.play("allied", "move 1/7 to 4202")
    assert initiative.last(Moved).path == ("4102", "4202")
    assert moving({"1/7": "2409", "8Najaf": "2408"}).refuse("allied", "move 1/7 to 2509").rule == "BR 2.3"


@pytest.mark.rule("BR 2.3")
@pytest.mark.parametrize(
    ("weather", "roll", "ends"), [("clear", 5, "2509"), ("clear", 6, "2409"), ("overcast", 6, "2509")]
)
def test_light_infantry_infiltrates_on_an_efficiency_check(weather, roll, ends):
    # Efficiency 7, +2 into rough, -1 in overcast.
    game = moving({"173": "2409", "8Najaf": "2408"}, rolls=[roll], weather=weather)
    game.play("allied", "move 173 to 2509")
    assert game.last(events.Tested).most == 7
    assert game.where("173") == ends
    assert "already moved" in game.refuse("allied", "move 173 to 2410").reason


@pytest.mark.rule("BR 2.4")
def test_only_elite_units_outside_zones_react():
    game = moving({"1/23": "2608", "33aM": "2706"}, at="elite-movement", side=IRAN)
    assert game.refuse(IRAN, "move 33aM to 2606").rule == "BR 2.4"
    game.play(IRAN, "move 1/23 to 2509")
    assert game.where("1/23") == "2509"
    pinned = moving({"1/23": "2409", **stack("2410", "173 1/82")}, at="elite-movement", side=IRAN)
    assert pinned.refuse(IRAN, "move 1/23 to 2608").rule == "BR 2.4"
    reduced = moving({"1/23": "2409"}, reduced=["1/23"], at="elite-movement", side=IRAN)
    assert reduced.refuse(IRAN, "move 1/23 to 2608").rule == "BR 2.4"


@pytest.mark.rule("BR 2.4")
@pytest.mark.parametrize("order", ["drop 173 on 2409", "fly 173 to 2409", "sail SAG1 to indian-ocean"])
def test_there_is_no_air_or_sea_movement_in_elite_reaction(order):
    game = moving({"173": "uae", "SAG1": "oman-sea"}, at="elite-movement")
    assert game.refuse("allied", order).rule == "BR 2.4"


@pytest.mark.rule("BR 2.5")
def test_units_outside_zones_and_light_infantry_exploit():
    game = moving({"173": "2409", "1/7": "2409", "2/7": "2210", "8Najaf": "2408"}, at="exploitation-movement")
    assert game.refuse("allied", "move 1/7 to 2410").rule == "BR 2.5"
    game.play("allied", "move 173 to 2410", "move 2/7 to 2111")
    assert (game.where("173"), game.where("2/7")) == ("2410", "2111")


@pytest.mark.rule("BR 2.5")
def test_any_unit_attacks_in_exploitation_two_columns_to_the_left():
    # 2 against 4 in flat terrain is column 6; Efficiency gives +3.
    place = {"1/101": "4102", "8Najaf": "4103"}
    assert odds(place, "attack 4103 with 1/101", at="exploitation-combat").column == 7


@pytest.mark.rule("BR 2.1")
def test_a_search_that_goes_on_later_still_answers_for_the_position_that_it_began_in():
    game = moving({"173": "2608"}).game
    begun = routes(game, "173", "basic")
    assert "2509" in begun
    game.add("44QBH", "2409")
    assert "2409" in begun["2310"].path
    assert "2310" not in routes(game, "173", "basic")
