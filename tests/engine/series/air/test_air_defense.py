"""Standard air defense fire. The air is contested unless a test says otherwise, so a 9 has no effect."""

import pytest

import scenarios
from engine.series.events import AirDefenseFired, ParadropRolled
from tests.engine.situations import IRAN, amounts, fight, moving, stack

SAFE = [9] * 8
RING = {"1/30": "4102", "2/30": "4202", "3/30": "4203", "14IS": "4104", "18aG": "4003", "44QBH": "4002"}
# The card's columns, each from a roll of -1 to 9.
CARD = {
    "firer supremacy": "*4 *3 *2 *2 *1 1 1 1 1 1 -",
    "firer superiority": "*3 *2 *2 *1 1 1 1 1 - - -",
    "firer advantage": "*3 *2 *1 1 1 1 - - - - -",
    "contested": "*2 *1 1 1 - - - - - - -",
    "flyer advantage": "*1 1 1 - - - - - - - -",
    "flyer superiority": "1 1 - - - - - - - - -",
    "flyer supremacy": "1 - - - - - - - - - -",
}


def fired(game):
    return [(event.target, amounts(event.roll.modifiers)) for event in game.events(AirDefenseFired)]


def flown(place, order, side="allied", **more):
    game = moving(place, side=side, rolls=SAFE, **more)
    game.play(side, order)
    return fired(game)


@pytest.mark.rule("SR 6.6.1")
@pytest.mark.parametrize("column", CARD)
def test_the_chart(column):
    chart = scenarios.load().charts.air_defense
    assert [str(chart[roll][column]) for roll in range(-1, 10)] == CARD[column].split()


@pytest.mark.rule("SR 6.6.1")
@pytest.mark.parametrize(
    ("holder", "level", "result"),
    [("allied", "supremacy", "-"), ("allied", "superiority", "1"), ("", "contested", "*1"), (IRAN, "supremacy", "*3")],
)
def test_air_superiority_picks_the_column(holder, level, result):
    game = moving({"173": "uae"}, air_holder=holder, air_level=level, rolls=[0])
    game.play("allied", "drop 173 on 4103")
    assert str(game.last(AirDefenseFired).result) == result
    assert bool(game.events(ParadropRolled)) is (result == "-")


@pytest.mark.rule("SR 6.6.1", "SR 6.2.2")
@pytest.mark.parametrize(
    ("enemy", "order", "modifiers"),
    [
        ({}, "drop 173 on 4103 escort 2", [2]),
        ({}, "drop 173 on 2409", [-2]),
        ({"1/92": "4104"}, "drop 173 on 4103", [-1]),
        ({"1/92": "4105"}, "drop 173 on 4103", []),
    ],
    ids=["escort", "an installation", "armor", "armor two hexes off"],
)
def test_modifiers(enemy, order, modifiers):
    assert flown({"173": "uae", **enemy}, order, tracks={("air-points", "allied"): 2})[0][1] == modifiers


@pytest.mark.rule("SR 6.6.1")
def test_helicopters_that_cannot_go_round_the_enemy_pass_over_it():
    ringed = {
        "25Cdo": "4103",
        **dict(zip(("173", "1/82", "2/82", "3/82", "4/25", "1/101"), RING.values(), strict=True)),
    }
    assert flown(ringed, "fly 25Cdo to 4305", IRAN) == [("4103", []), ("4305", [-1])]
    del ringed["173"]
    assert flown(ringed, "fly 25Cdo to 4305", IRAN) == [("4103", []), ("4305", [])]


@pytest.mark.rule("SR 6.6")
def test_a_stack_is_one_mission_and_each_helicopter_is_another():
    assert len(flown(stack("uae", "173 1/82 2/82"), "fly 173 1/82 2/82 to 2409")) == 1
    assert len(flown({"173": "uae", "1/82": "qatar"}, "drop 173 1/82 on 2409", boxes=("uae", "qatar"))) == 2
    helicopters = stack("uae", "AH-64/82 AH-64/101")
    assert len(flown(helicopters, "fly AH-64/82 AH-64/101 to 2706", control={"2706": "allied"})) == 2


@pytest.mark.rule("SR 6.6")
def test_helicopters_that_set_out_from_the_enemys_country_are_fired_at_there_too():
    held = {"control": {"2310": "allied"}}
    assert [at for at, _ in flown({"173": "2310"}, "fly 173 to 2608", **held)] == ["2310", "2608"]
    assert [at for at, _ in flown({"AH-64/82": "2310"}, "fly AH-64/82 to uae", **held)] == ["2310", "uae"]
    assert [at for at, _ in flown({"173": "2310"}, "airlift 173 to uae", **held)] == ["uae"]


@pytest.mark.rule("SR 6.6", "SR 6.6.1.1")
def test_both_rolls_turn_back_a_helicopters_support():
    place = {"AH-64/82": "3918", "173": "4102", "44QBH": "4103"}
    game = fight(place, "attack 4103 with 173 support AH-64/82", 2, 2, control={"3918": "allied"})
    assert [(event.target, event.result.points) for event in game.events(AirDefenseFired)] == [("3918", 1), ("4103", 1)]


@pytest.mark.rule("SR 6.6", "SR 8.5.4.3")
def test_at_home_a_zone_or_an_adjacent_combat_unit_brings_the_extra_roll():
    battalion = {"1/7": "2707"}
    assert [at for at, _ in flown({"25Cdo": "2706", **battalion}, "fly 25Cdo to 4103", IRAN)] == ["2706", "4103"]
    assert [at for at, _ in flown({"AH-1/1": "2706", **battalion}, "fly AH-1/1 to 3207", IRAN)] == ["3207"]
    zone = stack("2707", "173 1/82")
    assert [at for at, _ in flown({"AH-1/1": "2706", **zone}, "fly AH-1/1 to 3207", IRAN, turn=2)] == ["2706", "3207"]


@pytest.mark.rule("SR 6.6", "SR 6.6.1.1")
def test_an_abort_at_the_start_ends_the_move():
    game = moving({"173": "3918"}, control={"3918": "allied"}, rolls=[2])
    game.play("allied", "fly 173 to 4103")
    assert (game.where("173"), len(fired(game))) == ("3918", 1)


@pytest.mark.rule("SR 6.6", "SR 8.5.2")
def test_a_flight_at_home_draws_fire_only_under_enemy_air_or_near_the_enemy():
    def fire(place, **more):
        return flown({"44QBH": "2706", **place}, "airlift 44QBH to 2507", IRAN, **more)

    assert fire({}) == []
    assert fire({}, air_holder=IRAN, air_level="advantage") == []
    assert fire({}, air_holder="allied", air_level="advantage") == [("2507", [3])]
    assert fire({"173": "2407"}) == [("2507", [3])]
    assert fire({"173": "2805"}) == [("2507", [3])]
    assert fire({"173": "2805", "SAG1": "2607"}) == [("2507", [-2, 3])]


@pytest.mark.rule("SR 6.6")
def test_helicopters_at_home_draw_fire_if_they_have_no_range_to_keep_clear():
    # From 3918 to 6017 is 21 hexes, of an AH-1's 24.
    wall = dict(
        zip(("173", "1/82", "2/82", "3/82", "4/25", "1/101"), (f"50{row:02}" for row in range(4, 20, 3)), strict=True)
    )
    assert flown({"AH-1/1": "3918", "173": "5016"}, "fly AH-1/1 to 6017", IRAN) == []
    assert len(flown({"AH-1/1": "3918", **wall}, "fly AH-1/1 to 6017", IRAN)) == 1


@pytest.mark.rule("SR 6.6.1.1", "SR 8.5.4.2")
@pytest.mark.parametrize(
    ("roll", "where", "steps", "points"), [(0, "uae", 1, 3), (1, "uae", 2, 4), (2, "uae", 2, 4), (3, "2608", 2, 4)]
)
def test_a_number_aborts_and_an_asterisk_costs_a_step_and_a_point(roll, where, steps, points):
    # Bandar Abbas is within two hexes: -2.
    game = moving({"173": "uae"}, rolls=[roll + 2])
    game.play("allied", "fly 173 to 2608")
    assert (game.where("173"), game.units["173"].steps, game.track("airmobile-points", "US")) == (where, steps, points)
    assert "already moved" in game.refuse("allied", "fly 173 to 2409").reason


@pytest.mark.rule("SR 6.6.1.1", "SR 8.5.3.1")
def test_a_stack_that_is_hit_loses_one_step_of_its_owners_choice_and_no_air_point():
    place = stack("uae", "173 1/82 2/82 3/82 4/25")
    game = moving(place, scenario="persian-incursion", rolls=[0])
    game.play("allied", "drop 173 1/82 2/82 3/82 on 4103", "lose 2/82")
    assert [id for id in place if game.units[id].reduced] == ["2/82"]
    assert len(game.at("uae")) == 5
    assert game.track("lost-air-points", "allied") == 0
    assert game.refuse("allied", "drop 4/25 on 4103").rule == "GSR 5.3"


@pytest.mark.rule("SR 6.6")
@pytest.mark.parametrize(("aboard", "rolls"), [({}, 0), ({"1/7": "AMPH1"}, 1)])
def test_marines_aboard_a_ship_offshore_end_a_flights_immunity(aboard, rolls):
    place = {"25Cdo": "2310", "AMPH1": "2411", **aboard}
    assert len(flown(place, "fly 25Cdo to 2311", side=IRAN)) == rolls


@pytest.mark.rule("SR 8.5.4.3")
def test_marines_aboard_a_ship_offshore_bring_the_extra_roll_at_take_off():
    place = {"25Cdo": "2311", "AMPH1": "2411", "1/7": "AMPH1"}
    assert [target for target, _ in flown(place, "fly 25Cdo to 2409", side=IRAN)] == ["2311", "2409"]


@pytest.mark.rule("SR 6.6.1.1", "SR 9.7.1")
def test_any_unit_of_a_stack_may_take_the_one_step_of_an_asterisk():
    game = moving(stack("uae", "173 1/7"), control={"2310": "allied"}, rolls=[0])
    game.play("allied", "airlift 173 1/7 to 2310", "lose 1/7")
    assert (game.where("1/7"), game.units["173"].steps) == ("eliminated", 2)


@pytest.mark.rule("SR 6.6")
@pytest.mark.parametrize("order", ["airlift 25Cdo to 2706", "airlift 1/30 to 6017"])
def test_air_transport_at_home_draws_fire_if_the_enemy_is_all_round_either_end(order):
    # Each of the three is two hexes from 2706, and next to two of the six hexes around it.
    place = {"25Cdo": "6017", "1/30": "2706", "173": "2804", "1/82": "2807", "2/82": "2506"}
    assert len(flown(place, order, IRAN)) == 1
    del place["173"]
    assert flown(place, order, IRAN) == []


@pytest.mark.rule("SR 6.6")
def test_a_paradrop_at_home_draws_fire_if_the_enemy_is_all_round_the_drop_zone():
    place = {"1/23": "6017", "173": "4303", "1/82": "4004", "2/82": "4001"}
    assert len(flown(place, "drop 1/23 on 4103", IRAN)) == 1
    del place["173"]
    assert flown(place, "drop 1/23 on 4103", IRAN) == []


@pytest.mark.rule("SR 6.6.1")
@pytest.mark.parametrize(("hex", "modifiers"), [("2614", [-1]), ("2513", [])])
def test_a_ship_is_an_enemy_unit_to_fly_over(hex, modifiers):
    # The way from the UAE comes onto the map at 2614, and a ship there can't be gone round.
    place = {"AH-64/82": "uae", "SAG-PRC": hex, "173": "2408", "44QBH": "2409"}
    game = fight(place, "attack 2409 with 173 support AH-64/82", *SAFE)
    assert [amount for amount in fired(game)[0][1] if amount != -2] == modifiers


@pytest.mark.rule("SR 6.6.1", "GSR 6.2.3.9")
def test_a_rebasing_of_any_distance_passes_over_the_enemy_only_into_a_ring():
    held = {"control": {"5911": "allied"}}
    around = scenarios.load().board.neighbours("5911")
    place = {"AH-64/82": "uae", **dict(zip(RING, around, strict=True))}
    assert flown(place, "fly AH-64/82 to 5911", **held) == [("5911", [-1])]
    del place["44QBH"]
    assert flown(place, "fly AH-64/82 to 5911", **held) == [("5911", [])]


@pytest.mark.rule("SR 6.6", "SR 8.2.1")
def test_an_enemy_beachhead_in_its_hex_is_no_zone_to_bring_a_helicopter_the_extra_roll():
    assert [at for at, _ in flown({"AH-1/1": "1412"}, "fly AH-1/1 to 2706", IRAN, beachheads=["1412"])] == ["2706"]


@pytest.mark.rule("SR 8.5.4.2")
@pytest.mark.parametrize(("loser", "points"), [("1/101", 4), ("173", 3)])
def test_in_a_mixed_stack_a_loss_to_air_assault_troops_destroys_no_point(loser, points):
    game = moving(stack("uae", "173 1/101"), rolls=[0])
    game.play("allied", "fly 173 1/101 to 2409", f"lose {loser}")
    assert (game.units[loser].steps, game.track("airmobile-points", "US")) == (1, points)


@pytest.mark.rule("SR 8.5.4.2", "GSR 5.4")
@pytest.mark.parametrize(("loser", "points"), [("25Cdo", [3, 2]), ("11Gds", [4, 1])])
def test_the_point_that_is_destroyed_is_of_the_nation_that_loses_the_step(loser, points):
    place = {**stack("2706", "25Cdo 11Gds"), "173": "2707"}
    game = moving(place, side=IRAN, tracks={("airmobile-points", "RU"): 2}, rolls=[0])
    game.play(IRAN, "fly 25Cdo 11Gds to 3207", f"lose {loser}")
    assert [game.track("airmobile-points", nation) for nation in ("IRI", "RU")] == points
