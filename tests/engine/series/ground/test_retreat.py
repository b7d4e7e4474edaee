"""Retreats and standing fast. Unless a test says otherwise, Iranian armor drives the Allies out of 4710 from 4709."""

import pytest

from engine.forecasts import forecast
from engine.notation import parse
from engine.series import events
from engine.series.decisions import Withdrawal
from engine.series.events import AirDefenseFired
from engine.series.ground.retreat_paths import retreats
from engine.series.territory import claimant, is_clearing, settle_clearing_markers
from tests.engine.series.ground.battlefield import HEX, facing, preview, steps, strike
from tests.engine.series.ground.routs import AIR, CITY, HILL, LIFT, WALL, driven_out, over, ways
from tests.engine.situations import IRAN, stack
from tests.positions import position


@pytest.mark.rule("SR 9.8.1", "SR 9.7.2")
@pytest.mark.parametrize(
    ("features", "hexes"),
    [("", 2), ("4710:rough", 2), ("4710:marsh", 2), (CITY, 1), (HILL, 1), ("4710:mountain", 1), ("4710:urban", 1)],
)
@pytest.mark.parametrize("unit", ["3/25", "3-LAR"])
def test_the_terrain_sets_the_distance(features, hexes, unit):
    found = ways({}, features, unit)
    assert (len(found), {len(path) - 1 for path in found.values()}) == (6 * hexes, {hexes})


@pytest.mark.rule("SR 9.8.1", "SR 9.7")
def test_units_take_their_losses_and_then_retreat_the_full_distance_each_its_own_way():
    game = driven_out(stack(HEX, "1/82 2/82"))
    assert steps(game, "1/82 2/82") == [1, 2]
    assert game.refuse("allied", "retreat to 4711").rule == "SR 9.8.1"
    assert game.refuse("allied", "done").rule == "SR 9.8.1"
    game.play("allied", "retreat 1/82 to 4712", "retreat to 4811")
    assert (game.where("1/82"), game.where("2/82")) == ("4712", "4811")


@pytest.mark.rule("SR 9.8.1", "GSR 2.2")
@pytest.mark.parametrize(
    ("place", "ends"),
    [
        ({}, {"4711"}),
        ({"8Najaf": "4712"}, {"4709", "4809", "4810", "4610", "4609"}),
        ({"1/30": "4711"}, {"4709", "4809", "4810", "4610", "4609"}),
    ],
    ids=["homeward and free", "free", "blocked"],
)
def test_a_free_hex_toward_home_comes_first_and_then_any_free_hex(place, ends):
    assert set(ways(place, HILL, beachheads=["4714"])) == ends


@pytest.mark.rule("SR 9.8.1")
def test_each_hex_of_the_way_has_the_priorities():
    assert ways({}, beachheads=["4714"]) == {"4712": (HEX, "4711", "4712")}
    # With zones on all sides, the way through them is the one toward home.
    ring = {"8Najaf": "4709", "14IH": "4810", "19Fajr": "4610"}
    assert set(ways({**ring, "173": "4712"}, beachheads=["4714"])) == {"4712"}
    two_ways = {"8Najaf": "4809", "14IH": "4610", "173": "4712", "1/82": "4708"}
    assert set(ways(two_ways)) >= {"4712", "4708"}
    assert set(ways(two_ways, beachheads=["4714"])) == {"4712"}


@pytest.mark.rule("SR 9.8.1", "GSR 2.2")
def test_iran_retreats_toward_the_mainland():
    game = facing({"173": "2410", "44QBH": "2409"})
    assert set(retreats(game.view(IRAN), game.units["44QBH"])) == {"2209"}


@pytest.mark.rule("SR 9.8.1", "GSR 2.2")
@pytest.mark.parametrize("home", [{"beachheads": ["2606"]}, {"control": {"2606": "allied"}}], ids=["beachhead", "port"])
def test_the_allies_retreat_toward_a_beachhead_or_port(home):
    game = facing({"173": "2604"}, **home)
    assert set(retreats(game.view("allied"), game.units["173"])) == {"2605"}


@pytest.mark.rule("SR 9.8.1", "SR 8.1.1.1")
def test_a_retreat_may_overstack_and_takes_those_who_did_not_fight_too():
    crowd = {**stack(HEX, "173 1/82 2/82 3/82 3/25"), **stack("4712", "1/25 2/25")}
    game = driven_out(crowd)
    game.play("allied", "retreat to 4712")
    assert len(game.at("4712")) == 7


@pytest.mark.rule("SR 9.8.2")
@pytest.mark.parametrize(
    ("features", "enemy"),
    [("", {"8Najaf": "4712"}), ("4711:air=airbase", {}), ("4711:size=city", {}), ("4711:urban", {})],
    ids=["zone", "installation", "city", "urban"],
)
def test_a_retreat_ends_in_a_zone_or_an_uncleared_hex_only_beside_friends(features, enemy):
    assert "4711" not in ways(enemy, f"{HILL} {features}")
    game = facing({"3/25": HEX, "173": "4711", **enemy}, f"{HILL} {features}")
    settle_clearing_markers(game.game)
    assert "4711" in retreats(game.view("allied"), game.units["3/25"])


@pytest.mark.rule("SR 9.8.2")
def test_an_empty_enemy_city_is_bypassed_but_not_an_urban_hex():
    game = driven_out({"3/25": HEX}, "4711:size=city")
    game.play("allied", "retreat to 4712")
    assert (game.where("3/25"), is_clearing(game.game, "allied", "4711")) == ("4712", False)
    assert "4712" not in ways({}, "4711:urban")


@pytest.mark.rule("SR 9.8.2", "SR 8.3.1.1")
@pytest.mark.parametrize(
    ("unit", "features", "crosses"),
    [
        ("3/25", "4710-4711:river", False),
        ("173", "4710-4711:river", True),
        ("3/25", "4710-4711:river 4710-4711:bridge 4710-4711:primary", True),
        ("173", "4710-4711:all_sea", False),
        ("3-LAR", "4711:mountain", False),
        ("3-LAR", "4711:mountain 4710-4711:secondary", True),
    ],
)
def test_water_and_prohibited_terrain(unit, features, crosses):
    assert ("4711" in ways({}, f"{HILL} {features}", unit)) is crosses


@pytest.mark.rule("SR 9.8.2")
def test_marines_may_board_an_amph_from_a_beachhead_or_a_port():
    ashore = {"AMPH1": "2411", **stack("2410", "173 1/7")}
    game = driven_out(ashore, target="2410", start="2409", beachheads=["2410"])
    assert game.refuse("allied", "retreat 173 to AMPH1").rule == "SR 9.8.1"
    game.play("allied", "retreat 1/7 to AMPH1")
    assert game.where("1/7") == "AMPH1"
    assert driven_out(ashore, target="2410", start="2409").refuse("allied", "retreat 1/7 to AMPH1")
    port = driven_out({"AMPH1": "3919", **stack("3918", "173 1/7")}, target="3918", start="3917")
    port.play("allied", "retreat 1/7 to AMPH1")
    assert port.where("1/7") == "AMPH1"


def by_air(unit, **more):
    return driven_out({unit: HEX}, "4714:air=airfield 4514:air=airfield", control={"4714": "allied"}, **more)


@pytest.mark.rule("SR 9.8.2")
def test_airmobile_units_may_fly_to_a_friendly_runway():
    game = by_air("1/101")
    assert game.refuse("allied", "retreat to 4514").rule == "SR 9.8.1"
    assert game.refuse("allied", "retreat to 4713").rule == "SR 9.8.1"
    game.rolls(9).play("allied", "retreat to 4714")
    assert game.where("1/101") == "4714"


@pytest.mark.rule("SR 9.8.2")
@pytest.mark.parametrize(("order", "shots"), [("retreat to 4712", 0), ("retreat to 4712 flying", 1)])
def test_a_unit_that_could_walk_to_a_runway_may_choose_to_fly(order, shots):
    game = driven_out({"1/101": HEX}, "4712:air=airfield", control={"4712": "allied"})
    assert game.refuse("allied", "retreat to 4611 flying").rule == "SR 9.8.2"
    game.rolls(9).play("allied", order)
    assert (game.where("1/101"), len(game.events(events.AirDefenseFired))) == ("4712", shots)


@pytest.mark.rule("SR 9.8.2", "SR 8.2.2")
def test_a_flight_ends_in_an_enemy_zone_only_where_friends_are():
    place = {"1/101": HEX, "8Najaf": "4713"}
    alone = driven_out(place, "4714:air=airfield", control={"4714": "allied"})
    assert alone.refuse("allied", "retreat to 4714").rule == "SR 9.8.1"
    met = driven_out({**place, "173": "4714"}, "4714:air=airfield", control={"4714": "allied"})
    met.rolls(9).play("allied", "retreat to 4714")
    assert met.where("1/101") == "4714"


@pytest.mark.rule("SR 9.8.2", "GSR 6.2.1", "GSR 6.2.3.5")
def test_they_may_fly_to_the_airbase_of_a_holding_box_that_is_in_range():
    """The UAE is 9 from 2614, which is 5 from 2410. The helicopters start at 2310, and Oman is too far for them."""
    game = position(
        place={"1/101": "2410", "8Najaf": "2409", "1/92": "2409"},
        at="basic-combat",
        side=IRAN,
        boxes=("uae", "oman"),
        control={"2310": "allied"},
        rolls=[0, 9],
    )
    game.play(IRAN, "attack 2410 with 8Najaf 1/92")
    game.skip_until(lambda game: game.decisions[0].tag == "withdrawal")
    assert game.refuse("allied", "retreat to oman").rule == "SR 9.8.1"
    game.play("allied", "retreat to uae")
    assert game.where("1/101") == "uae"


@pytest.mark.rule("SR 9.8.2")
def test_other_light_infantry_needs_an_airmobile_point_and_nobody_flies_in_a_storm():
    assert by_air("173", tracks={("airmobile-points", "US"): 0}).refuse("allied", "retreat to 4714")
    assert by_air("3/25", tracks=LIFT).refuse("allied", "retreat to 4714")
    assert by_air("1/101", weather="storm").refuse("allied", "retreat to 4714")
    game = by_air("173", tracks=LIFT)
    game.rolls(9).play("allied", "retreat to 4714")
    assert game.where("173") == "4714"


@pytest.mark.rule("SR 9.8.2")
def test_air_defense_fires_as_they_take_off_but_turns_nobody_back():
    game = by_air("1/101")
    view = game.view("allied")
    (odds,) = forecast(view, parse(view, "retreat to 4714"))
    assert all(result.startswith("gets through") for result in odds.results)
    game.rolls(3).play("allied", "retreat to 4714")
    (fired,) = game.events(events.AirDefenseFired)
    assert (fired.target, bool(fired.result.points), fired.result.loss) == (HEX, True, False)
    assert game.where("1/101") == "4714"


@pytest.mark.rule("SR 9.8.3")
@pytest.mark.parametrize(
    ("features", "more", "may"),
    [
        (CITY, {}, True),
        ("4710:urban", {}, True),
        (HILL, {}, True),
        ("4710:mountain 4709-4710:secondary", {}, True),
        ("", {"beachheads": [HEX]}, True),
        ("4710:rough", {}, False),
        ("4710:size=town", {}, False),
    ],
)
def test_where_defenders_may_try_to_stand(features, more, may):
    game = driven_out({"3/25": HEX}, features, **more)
    assert game.decisions == (Withdrawal("allied", HEX, may_stand=may),)


@pytest.mark.rule("SR 9.8.3")
@pytest.mark.parametrize(("roll", "stays"), [(6, True), (7, False)])
def test_one_check_on_the_lowest_efficiency_holds_the_whole_stack(roll, stays):
    game = driven_out(stack(HEX, "1/82 2/82"), HILL, roll)
    game.play("allied", "stand")
    assert [event.most for event in game.events(events.Tested)] == [6]
    assert over(game) is stays


@pytest.mark.rule("SR 9.8.3")
def test_after_a_failed_check_any_units_step_buys_the_stay():
    game = driven_out(stack(HEX, "1/82 2/82"), HILL, 9)
    assert game.refuse("allied", "lose 2/82").rule == "SR 9.8.3"
    game.play("allied", "stand")
    assert game.refuse("allied", "stand").rule == "SR 9.8.3"
    assert game.refuse("allied", "lose 1/82 2/82").rule == "SR 9.8.3"
    game.play("allied", "lose 1/82")
    assert (steps(game, "1/82 2/82"), game.where("2/82"), over(game)) == ([0, 2], HEX, True)


@pytest.mark.rule("SR 9.8.3")
def test_after_a_failed_check_the_stack_may_retreat_as_usual_and_then_all_of_it_must():
    game = driven_out(stack(HEX, "1/82 2/82"), HILL, 9)
    game.play("allied", "stand", "retreat 1/82 to 4711")
    assert game.refuse("allied", "lose 2/82").rule == "SR 9.8.3"
    game.play("allied", "retreat to 4711")
    assert steps(game, "1/82 2/82") == [1, 2]


@pytest.mark.rule("SR 9.8.4")
@pytest.mark.parametrize(("roll", "left"), [(6, [1, 2]), (7, [0, 2])])
def test_units_that_cannot_retreat_stay_and_the_least_efficient_checks_once(roll, left):
    game = driven_out({**stack(HEX, "3/25 1/10"), **WALL, "18aG": "4711"}, "", roll)
    assert (steps(game, "3/25 1/10"), game.where("1/10"), over(game)) == (left, HEX, True)
    assert len(game.events(events.Tested)) == 1


@pytest.mark.rule("SR 9.8.4")
@pytest.mark.parametrize(
    ("place", "features"),
    [({"8Najaf": "4712"}, ""), (stack("4712", "18aG"), "4611:mountain 4811:mountain")],
    ids=["alone in a zone", "one hex short"],
)
def test_a_retreat_that_cannot_be_completed_is_none(place, features):
    assert ways({**WALL, "1/92": "4709", **place}, features, "3-LAR") == {}


@pytest.mark.rule("SR 9.8.4")
def test_those_who_can_go_do_and_the_rest_check():
    game = driven_out({**stack(HEX, "173 3/25"), **WALL}, "4710-4711:river")
    assert game.refuse("allied", "retreat 3/25 to 4712").rule == "SR 9.8.4"
    game.rolls(8).play("allied", "retreat to 4712")
    assert (game.where("173"), game.where("3/25"), steps(game, "173 3/25")) == ("4712", HEX, [1, 1])


@pytest.mark.rule("SR 9.8.4")
def test_a_surrounded_unit_need_not_fly_out():
    ring = {"1/101": HEX, **WALL, "18aG": "4711"}
    game = driven_out(ring, "4714:air=airfield", 0, control={"4714": "allied"})
    game.play("allied", "stay")
    assert (game.where("1/101"), game.last(events.Tested).rule) == (HEX, "SR 9.8.4")


@pytest.mark.rule("SR 9.8.5")
@pytest.mark.parametrize(("rolls", "left"), [((6, 7), [1, 2]), ((7, 8), [0, 1])])
def test_each_unit_checks_as_it_passes_through_a_zone(rolls, left):
    game = driven_out({**stack(HEX, "1/82 2/82"), **WALL, "18aG": "4810"})
    game.rolls(*rolls).play("allied", "retreat to 4712")
    assert (steps(game, "1/82 2/82"), game.where("2/82")) == (left, "4712")


@pytest.mark.rule("SR 8.4", "SR 9.8.5")
def test_a_unit_that_falls_in_a_zone_was_still_the_last_to_enter_that_hex():
    game = driven_out({"1/82": HEX, **WALL, "18aG": "4810"})
    game.rolls(9).play("allied", "retreat to 4712")
    assert (steps(game, "1/82"), claimant(game.game, "4711"), claimant(game.game, "4712")) == ([0], "allied", IRAN)


@pytest.mark.rule("SR 9.8.5")
def test_friends_in_the_hex_cancel_the_zone():
    game = driven_out({"1/82": HEX, "1/7": "4711", **WALL, "18aG": "4810"})
    game.play("allied", "retreat to 4712")
    assert (game.where("1/82"), game.events(events.Tested)) == ("4712", [])


def after_a_retreat(host):
    """Return the game once 1/82, reduced, has retreated to the host in 4712, which 1/88 can attack."""
    game = driven_out({"1/82": HEX, **stack("4712", host), "1/88": "4713"})
    game.play("allied", "retreat to 4712")
    if not over(game):
        game.play(IRAN, "advance")
    return game


@pytest.mark.rule("SR 9.8.6")
def test_units_that_retreated_add_nothing_and_lose_nothing_but_retreat_again():
    game = after_a_retreat("3/25")
    strike(game, "attack 4712 with 1/88", "-/1R", 6, side=IRAN)
    assert game.last(events.BattleFought).odds.defense == 4
    game.play("allied", "retreat to 4610")
    assert (steps(game, "1/82 3/25"), game.where("1/82")) == ([1, 1], "4610")
    assert [event.rule for event in game.events(events.Tested)] == ["SR 9.8.6"]


@pytest.mark.rule("SR 9.8.6")
def test_they_check_if_the_defenders_are_driven_out():
    game = strike(after_a_retreat("3/25"), "attack 4712 with 1/88", "-/1R", 7, side=IRAN)
    assert steps(game, "1/82 3/25") == [0, 1]


def sheltering_on_a_hill():
    """Return the game once 3/25, which 1/82 has joined in the highland of 4712, has a retreat result."""
    game = driven_out({"1/82": HEX, "3/25": "4712", "3/88": "4713"}, "4712:highland")
    game.play("allied", "retreat to 4712")
    game.play(IRAN, "advance")
    return strike(game, "attack 4712 with 3/88", "1/1R", side=IRAN)


@pytest.mark.rule("SR 9.8.6", "SR 9.8.3")
def test_they_make_no_check_if_the_defenders_stand():
    game = sheltering_on_a_hill()
    game.rolls(0).play("allied", "stand")
    assert [event.rule for event in game.events(events.Tested)] == ["SR 9.8.3"]


@pytest.mark.rule("SR 9.8.6")
def test_they_do_not_escape_the_check_by_going_first():
    game = sheltering_on_a_hill()
    view = game.view("allied")
    order = f"retreat 1/82 to {min(retreats(view, view.units['1/82']))}"
    assert [roll.title for roll in forecast(view, parse(view, order))] == [
        f"{game.name('1/82')} caught while retreating"
    ]
    game.rolls(7).play("allied", order)
    assert steps(game, "1/82") == [0]


@pytest.mark.rule("SR 9.8.6")
def test_they_count_toward_overstacking_and_cannot_lead():
    game = after_a_retreat("3/25 1/10 2/10 173")
    game.play(IRAN, "attack 4712 with 1/88")
    assert game.refuse("allied", "defend lead 1/82").rule == "SR 9.8.6"
    game.play("allied", "defend")
    assert [shift.amount for shift in game.last(events.BattleFought).odds.shifts] == [4 - 6]


@pytest.mark.rule("SR 9.8.6")
@pytest.mark.parametrize(("roll", "left"), [(6, 1), (7, 0)])
def test_they_check_if_the_defenders_are_wiped_out(roll, left):
    game = strike(after_a_retreat("1/7"), "attack 4712 with 1/88", "-/1R", roll, side=IRAN)
    assert steps(game, "1/7 1/82") == [0, left]
    assert isinstance(game.decisions[0], Withdrawal) is bool(left)


@pytest.mark.rule("SR 9.8.6")
def test_they_fight_again_in_the_next_segment():
    game = after_a_retreat("3/25")
    game.play(IRAN, "done")
    game.run("basic-combat", side=IRAN)
    assert preview(game, "attack 4712 with 1/88", IRAN).odds.defense == 4 + 2


@pytest.mark.rule("SR 9.8.6")
def test_artillery_that_retreated_to_friends_does_not_support_them():
    game = driven_out({**stack(HEX, "1/82 Arty/82"), "2/82": "4712", "1/88": "4713"}, tracks=AIR)
    game.play("allied", "retreat to 4712")
    game.play(IRAN, "advance", "attack 4712 with 1/88")
    assert preview(game, "defend").odds.defense == 4
    assert game.refuse("allied", "defend support Arty/82").rule == "SR 9.8.6"


def in_an_empty_hex(others):
    """Return the game once 1/82, reduced, and then 2/82 have retreated from a hill to 4711, where nobody was."""
    game = driven_out({**stack(HEX, "1/82 2/82"), **others}, HILL)
    game.play("allied", "retreat 1/82 to 4711", "retreat to 4711")
    game.play(IRAN, "advance")
    return game


@pytest.mark.rule("SR 9.1", "SR 9.8.6")
@pytest.mark.parametrize(
    "others",
    [{"44QBH": "4810"}, {"44QBH": "4712", "1/7": "4713"}],
    ids=["next to the first combat", "next to another enemy"],
)
def test_units_that_retreated_to_an_empty_hex_can_be_attacked_there_and_all_defend(others):
    odds = preview(in_an_empty_hex(others), "attack 4711 with 44QBH", IRAN).odds
    assert odds.defense == 2 + 4


@pytest.mark.rule("SR 9.1")
def test_a_unit_that_began_next_to_no_enemy_cannot_attack_those_who_retreat_beside_it():
    refusal = in_an_empty_hex({"44QBH": "4712"}).refuse(IRAN, "attack 4711 with 44QBH")
    assert (refusal.rule, "when this segment began" in refusal.reason) == ("SR 9.1", True)


@pytest.mark.rule("SR 9.8.6")
def test_those_who_join_an_earlier_retreat_add_nothing_to_it():
    game = in_an_empty_hex({"44QBH": "4810", "3/82": "4713", "1/88": "4714"})
    strike(game, "attack 4713 with 1/88", "1/1R", side=IRAN).play("allied", "retreat to 4711")
    if not over(game):
        game.play(IRAN, "advance")
    assert preview(game, "attack 4711 with 44QBH", IRAN).odds.defense == 2 + 4


@pytest.mark.rule("SR 9.8.1")
@pytest.mark.parametrize("via", ["4711", "4810"])
def test_the_owner_chooses_between_two_ways_that_are_as_good(via):
    game = driven_out(stack(HEX, "1/82 2/82"))
    assert game.refuse("allied", "retreat to 4811 via 4610").rule == "SR 9.8.1"
    game.play("allied", f"retreat to 4811 via {via}")
    assert game.last(events.Moved).path == (HEX, via, "4811")


@pytest.mark.rule("SR 6.2.2", "SR 9.8.2")
def test_a_retreat_by_helicopter_may_be_escorted():
    game = position(
        place={"1/101": "2410", "8Najaf": "2409", "1/92": "2409"},
        at="basic-combat",
        side=IRAN,
        control={"2310": "allied"},
        rolls=[0],
    )
    game.play(IRAN, "attack 2410 with 8Najaf 1/92")
    game.skip_until(lambda game: game.decisions[0].tag == "withdrawal")
    game.act(lambda: game.game.set_track("air-points", "allied", 3))
    assert game.refuse("allied", "retreat to uae escort 3").rule == "SR 6.2.2"
    game.rolls(9).play("allied", "retreat to uae escort 2")
    assert 2 in [modifier.amount for modifier in game.last(AirDefenseFired).roll.modifiers]
    assert (game.where("1/101"), game.track("air-points", "allied")) == ("uae", 1)


@pytest.mark.rule("SR 9.8.2", "SR 8.5.4.3")
def test_air_defense_fires_at_a_flight_from_beside_an_attacker_that_has_no_zone():
    game = facing({"1/101": HEX, "3/92": "4709"}, "4714:air=airfield", side=IRAN, control={"4714": "allied"})
    strike(game, "attack 4710 with 3/92", "-/1R", side=IRAN)
    game.rolls(9).play("allied", "retreat to 4714")
    assert [(fired.target, fired.leaving) for fired in game.events(AirDefenseFired)] == [(HEX, True)]


@pytest.mark.rule("SR 9.8.2", "SR 2.2.1")
def test_a_retreat_may_end_in_a_zone_where_a_beachhead_is():
    assert "4711" in ways({"8Najaf": "4712"}, HILL, beachheads=["4711"])
