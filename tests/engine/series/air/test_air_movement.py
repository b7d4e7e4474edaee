"""Air transport, paradrop and airmobile movement. The air is contested, so a 9 has no effect on a flight."""

from random import Random

import pytest

from engine.players.advice import computer_order
from engine.series.air.airmobile_points import airmobile_limit
from engine.series.events import AirDefenseFired, BattleFought, StepLost
from engine.series.state import Territory
from tests.engine.situations import IRAN, amounts, moving, stack

SAFE = [9] * 8
AIRFIELD = {"2310": "allied"}
# Two stacking points, which have a zone of control.
ZONE = "1/30 2/30"


def points_left(game):
    return airmobile_limit(game, "US").left(game)


@pytest.mark.rule("SR 8.5.2", "GSR 6.2.4")
def test_air_transport_joins_holding_boxes_and_friendly_airfields():
    game = moving({"173": "uae", "1/7": "2310", "1/101": "diego-garcia"}, control=AIRFIELD, rolls=SAFE)
    game.play("allied", "airlift 173 1/101 to 2310", "airlift 1/7 to uae")
    assert [game.where(id) for id in ("173", "1/101", "1/7")] == ["2310", "2310", "uae"]


@pytest.mark.rule("SR 8.5.2")
def test_after_landing_a_unit_marches_with_half_its_allowance():
    game = moving({"25Cdo": "6017"}, side=IRAN)
    game.play(IRAN, "airlift 25Cdo to 2706")
    assert game.refuse(IRAN, "airlift 25Cdo to 2507").rule == "SR 8.5.2"
    assert game.refuse(IRAN, "fly 25Cdo to 2707").rule == "SR 8.5.2"
    assert game.units["25Cdo"].face.movement == 5
    assert "and has 3" in game.refuse(IRAN, "move 25Cdo to 4103").reason
    game.play(IRAN, "move 25Cdo to 2707")
    game.run("end-movement", "basic-movement", side=IRAN)
    assert "and has 5" in game.refuse(IRAN, "move 25Cdo to 4103").reason


@pytest.mark.rule("SR 8.5.2")
@pytest.mark.parametrize(
    ("place", "order"),
    [
        ({"3-LAR": "uae"}, "airlift 3-LAR to 2310"),
        ({"173": "uae"}, "airlift 173 to 2706"),
        ({"173": "2409"}, "airlift 173 to uae"),
        ({"173": "uae", **stack("2409", ZONE)}, "airlift 173 to 2310"),
        ({"173": "2310", **stack("2409", ZONE)}, "airlift 173 to uae"),
    ],
    ids=["vehicles", "enemy airbase", "no runway", "into a zone", "out of a zone"],
)
def test_air_transport_that_is_refused(place, order):
    assert moving(place, control=AIRFIELD, turn=2).refuse("allied", order).rule == "SR 8.5.2"


@pytest.mark.rule("SR 8.5.2")
def test_only_the_landing_hex_has_to_be_in_a_friendly_country_for_the_bonus():
    game = moving({"173": "2310", "1/82": "uae"}, control=AIRFIELD, rolls=SAFE)
    game.play("allied", "airlift 173 to uae", "airlift 1/82 to 2310")
    assert [3 in amounts(event.roll.modifiers) for event in game.events(AirDefenseFired)] == [True, False]


@pytest.mark.rule("SR 8.5.2.1", "GSR 5.2.1")
def test_the_limit_on_air_transport_is_for_each_segment():
    game = moving(stack("2706", "25Cdo 35Cdo 45Cdo"), side=IRAN)
    game.play(IRAN, "airlift 25Cdo 35Cdo to 3918")
    assert game.refuse(IRAN, "airlift 45Cdo to 3918").rule == "GSR 5.2.1"
    game.run("end-movement", "basic-movement", side=IRAN)
    game.play(IRAN, "airlift 45Cdo to 3918")
    assert game.where("45Cdo") == "3918"


@pytest.mark.rule("SR 4.1.3")
@pytest.mark.parametrize("order", ["airlift 173 to 2310", "drop 173 on 2409", "fly 173 to 2409"])
def test_a_storm_grounds_them_all(order):
    assert moving({"173": "uae"}, control=AIRFIELD, weather="storm").refuse("allied", order).rule == "SR 4.1.3"


@pytest.mark.rule("SR 8.5.3", "GSR 6.2.4")
@pytest.mark.parametrize(
    ("to", "roll", "near", "reduced"),
    [
        ("2409", 8, {}, False),
        ("2409", 9, {}, True),
        ("2509", 6, {}, False),
        ("2509", 7, {}, True),
        ("2110", 6, {}, False),
        ("2110", 7, {}, True),
        ("2409", 8, stack("2410", ZONE), True),
    ],
)
def test_the_paradrop_table(to, roll, near, reduced):
    game = moving({"173": "uae", **near}, rolls=[9, roll], turn=2)
    game.play("allied", f"drop 173 on {to}")
    assert (game.where("173"), game.units["173"].reduced) == (to, reduced)


@pytest.mark.rule("SR 8.5.3")
@pytest.mark.parametrize("to", ["2109", "2106", "3207", "1512", "2706", "2309", "2411"])
def test_bad_drop_zones(to):
    assert moving({"173": "uae"}).refuse("allied", f"drop 173 on {to}").rule == "SR 8.5.3"


@pytest.mark.rule("SR 8.5.3")
def test_an_enemy_helicopter_bars_a_drop():
    assert moving({"173": "uae", "AH-1/1": "2310"}).refuse("allied", "drop 173 on 2310").rule == "SR 8.5.3"


@pytest.mark.rule("SR 8.5.3")
def test_only_airborne_units_drop_and_only_from_an_airbase():
    game = moving({"33aM": "2706", "25Cdo": "2706", "1/23": "2310", "173": "2410"}, side=IRAN, rolls=[0])
    assert game.refuse(IRAN, "drop 25Cdo on 2608").rule == "SR 8.5.3"
    assert game.refuse(IRAN, "drop 1/23 on 2608").rule == "SR 8.5.3"
    assert game.refuse(IRAN, "drop 33aM on 1512").rule == "SR 8.5.3"
    assert "Enemy units hold" in game.refuse(IRAN, "drop 33aM on 2410").reason
    game.play(IRAN, "drop 33aM on 3517")
    assert game.where("33aM") == "3517"


@pytest.mark.rule("SR 8.5.3")
def test_no_drop_starts_in_an_enemy_zone():
    game = moving({"33aM": "2706", **stack("2707", "173 1/82")}, side=IRAN, turn=2)
    assert "zone of control" in game.refuse(IRAN, "drop 33aM on 4103").reason


@pytest.mark.rule("SR 8.5.3")
def test_paratroops_move_no_further_but_may_attack():
    game = moving({"173": "uae", "44QBH": "2410"}, at=("basic-movement", "basic-combat"), rolls=[9, 0])
    game.play("allied", "drop 173 on 2409")
    assert "already moved" in game.refuse("allied", "move 173 to 2509").reason
    game.play("allied", "done", "attack 2410 with 173")
    assert game.last(BattleFought).origins == ("2409",)


@pytest.mark.rule("SR 8.5.3", "SR 8.5.4.3")
@pytest.mark.parametrize("order", ["drop 173 on 2409", "fly 173 to 2409"])
def test_from_its_landing_a_unit_steps_into_an_empty_enemy_installation(order):
    game = moving({"173": "uae"}, rolls=[9, 0])
    game.play("allied", order)
    assert game.refuse("allied", "advance 173 to 2410").rule == "SR 8.5.3"
    game.play("allied", "advance 173 to 2309")
    assert (game.where("173"), list(game.get(Territory).clearing)) == ("2309", ["2309"])
    assert game.refuse("allied", "advance 173 to 2210").rule == "SR 8.5.3"


@pytest.mark.rule("SR 8.5.3", "SR 8.5.4.3")
@pytest.mark.parametrize(
    ("order", "enemy", "free"),
    [
        ("drop 173 on 2409", {"1/30": "2410"}, True),
        ("drop 173 on 2409", stack("2410", ZONE), False),
        ("drop 173 on 2409", {"1/30": "2309"}, False),
        ("fly 173 to 2409", {"1/30": "2410"}, False),
    ],
    ids=["no zone", "a zone", "a garrison", "airmobile beside a unit"],
)
def test_what_stops_the_step(order, enemy, free):
    game = moving({"173": "uae", **enemy}, rolls=[9, 0], turn=2)
    game.play("allied", order)
    assert ("may-advance" in game.units["173"].marks) is free


def test_the_computer_reaches_an_empty_port_from_the_air():
    game = moving(stack("oman", "173 1/82"), scenario="any-old-port", boxes=("oman",), rolls=[8] * 9)
    game.discard("3/101")
    while game.decisions:
        game.game.play("allied", computer_order(game.view("allied"), Random(0)))
    assert {game.where("173"), game.where("1/82")} <= game.get(Territory).clearing.keys()


@pytest.mark.rule("SR 8.5.4")
@pytest.mark.parametrize("unit", ["3-LAR", "44QBH"])
def test_only_light_infantry_goes_by_helicopter(unit):
    side = IRAN if unit == "44QBH" else "allied"
    assert moving({unit: "2410"}, side=side).refuse(side, f"fly {unit} to 2409").rule == "SR 8.5.4"


@pytest.mark.rule("SR 8.5.4", "SR 8.5.4.3")
@pytest.mark.parametrize("unit", ["173", "1/101"])
def test_24_hexes_are_counted_from_a_runway_to_the_unit_and_on(unit):
    game = moving({unit: "2905"}, control={"2706": "allied"}, rolls=SAFE)
    assert (game.board.distance("2706", "2905"), game.board.distance("2905", "5116")) == (2, 22)
    assert game.refuse("allied", f"fly {unit} to 5216").rule == "SR 8.5.4.3"
    game.play("allied", f"fly {unit} to 5116")
    assert game.where(unit) == "5116"


@pytest.mark.rule("SR 8.5.4.3")
def test_troops_beyond_the_reach_of_any_runway_cannot_be_fetched():
    assert "No friendly airfield" in moving({"173": "5116"}).refuse("allied", "fly 173 to 5216").reason


@pytest.mark.rule("SR 8.5.4.3", "SR 8.2.2")
def test_an_enemy_zone_costs_a_hex_unless_a_combat_unit_is_there():
    place = {"173": "2905", **stack("5216", ZONE)}
    more = {"control": {"2706": "allied"}, "turn": 2, "rolls": SAFE}
    assert "1 for enemy zones" in moving(place, **more).refuse("allied", "fly 173 to 5116").reason
    game = moving({**place, "1/82": "5116"}, **more)
    game.play("allied", "fly 173 to 5116")
    assert game.where("173") == "5116"


@pytest.mark.rule("SR 8.5.4.3")
def test_no_airmobile_move_in_elite_reaction():
    assert "elite" in moving({"173": "2409"}, at="elite-movement").refuse("allied", "fly 173 to 2509").reason


@pytest.mark.rule("SR 8.5.4.1")
def test_each_point_lifts_a_stacking_point_once_a_turn_and_the_101st_needs_none():
    game = moving(stack("uae", "173 2REP 1RCP 1/82 1/101"), tracks={("airmobile-points", "US"): 2}, rolls=SAFE)
    game.play("allied", "fly 173 2REP 1RCP to 2409", "done")
    game.run("basic-movement")
    assert game.refuse("allied", "fly 1/82 to 2409").rule == "SR 8.5.4.1"
    game.play("allied", "fly 1/101 to 2409")
    assert len(game.at("2409")) == 4


@pytest.mark.rule("SR 8.5.4.1")
@pytest.mark.parametrize(("other", "left"), [("uae", 3), ("2410", 2)])
def test_two_battalions_share_a_point_only_if_they_start_stacked(other, left):
    game = moving({"2REP": "uae", "1RCP": other}, rolls=SAFE)
    game.play("allied", "fly 2REP to 2409", "fly 1RCP to 2509")
    assert points_left(game) == left


@pytest.mark.rule("SR 6.6", "SR 8.5.4.2")
def test_the_second_battalion_flies_on_when_their_point_is_destroyed():
    game = moving(stack("uae", "2REP 1RCP"), tracks={("airmobile-points", "US"): 1}, rolls=[0, 9])
    game.play("allied", "fly 2REP to 2409", "fly 1RCP to 2509")
    assert (game.where("2REP"), game.where("1RCP"), game.track("airmobile-points", "US")) == ("eliminated", "2509", 0)


@pytest.mark.rule("SR 8.5.4.2", "SR 4.1.2")
@pytest.mark.parametrize(("weather", "points", "left"), [("clear", 4, 3), ("overcast", 4, 1), ("overcast", 3, 1)])
def test_a_point_that_is_destroyed_is_not_taken_from_this_turn_twice(weather, points, left):
    game = moving({"173": "uae"}, tracks={("airmobile-points", "US"): points}, weather=weather, rolls=[0])
    game.play("allied", "fly 173 to 2409")
    assert (game.track("airmobile-points", "US"), points_left(game)) == (points - 1, left)


@pytest.mark.rule("SR 8.5.4.2")
def test_the_101st_loses_a_step_but_no_point():
    game = moving({"1/101": "uae"}, rolls=[0])
    game.play("allied", "fly 1/101 to 2409")
    assert (game.units["1/101"].reduced, game.track("airmobile-points", "US")) == (True, 4)


@pytest.mark.rule("SR 4.1.2")
def test_overcast_halves_airmobile_points_rounding_up():
    game = moving(stack("uae", "173 1/82 2/82"), tracks={("airmobile-points", "US"): 3}, weather="overcast", rolls=SAFE)
    game.play("allied", "fly 173 1/82 to 2409")
    assert game.refuse("allied", "fly 2/82 to 2409").rule == "SR 8.5.4.1"


@pytest.mark.rule("SR 8.5.4.3.1")
@pytest.mark.parametrize("to", ["2505", "2104", "3207", "2706", "1512", "2309"])
def test_landings_that_are_refused(to):
    assert moving({"173": "2410"}).refuse("allied", f"fly 173 to {to}").rule == "SR 8.5.4.3.1"


@pytest.mark.rule("SR 8.5.4.3.1")
@pytest.mark.parametrize("to", ["2106", "2109", "2110", "2507", "2310"])
def test_landing_on_a_mountain_road_in_marsh_in_a_friendly_city_or_on_an_enemy_airfield(to):
    game = moving({"173": "2410"}, control={"2507": "allied"}, rolls=SAFE)
    game.play("allied", f"fly 173 to {to}")
    assert game.where("173") == to


@pytest.mark.rule("SR 8.5.3")
@pytest.mark.parametrize("reduced", [[], ["173"]])
def test_a_step_that_is_lost_in_a_drop_is_lost_in_the_drop_zone(reduced):
    game = moving({"173": "uae"}, reduced=reduced, rolls=SAFE)
    game.play("allied", "drop 173 on 2409")
    assert game.last(StepLost).at == "2409"


@pytest.mark.rule("SR 8.5.3", "SR 8.4")
def test_a_unit_is_placed_before_its_drop_is_rolled_so_it_enters_the_hex_that_it_dies_in():
    game = moving({"2REP": "uae"}, rolls=[9, 9])
    game.play("allied", "drop 2REP on 2310")
    assert (game.where("2REP"), game.get(Territory).entered) == ("eliminated", {"2310": "allied"})
