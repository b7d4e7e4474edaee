"""Air transport, paradrop, airmobile movement and helicopters. The air is contested, so a 9 draws no fire."""

import pytest

from engine.series.events import AirDefenseFired, BattleFought, ParadropRolled
from tests.engine.situations import IRAN, amounts, fight, fighting, moving, stack

SAFE = [9] * 8
AIRFIELD = {"2310": "allied"}
RING = {"1/30": "4102", "2/30": "4202", "3/30": "4203", "14IS": "4104", "18aG": "4003", "44QBH": "4002"}


@pytest.mark.rule("BR 3.1", "GSR 6.2.4")
def test_air_transport_joins_holding_boxes_and_friendly_airfields():
    game = moving({"173": "uae", "1/7": "2310", "1/101": "diego-garcia"}, control=AIRFIELD, rolls=SAFE)
    game.play("allied", "airlift 173 1/101 to 2310", "airlift 1/7 to uae")
    assert [game.where(id) for id in ("173", "1/101", "1/7")] == ["2310", "2310", "uae"]
    assert "already moved" in game.refuse("allied", "move 173 to 2409").reason


@pytest.mark.rule("BR 3.1")
@pytest.mark.parametrize(
    ("place", "order"),
    [
        ({"3-LAR": "uae"}, "airlift 3-LAR to 2310"),
        ({"173": "uae"}, "airlift 173 to 2706"),
        ({"173": "2409"}, "airlift 173 to uae"),
        ({"173": "uae", "8Najaf": "2409"}, "airlift 173 to 2310"),
        ({"173": "2310", "8Najaf": "2409"}, "airlift 173 to uae"),
    ],
    ids=["vehicles", "enemy airbase", "no runway", "into a zone", "out of a zone"],
)
def test_air_transport_that_is_refused(place, order):
    assert moving(place, control=AIRFIELD).refuse("allied", order).rule == "BR 3.1"


@pytest.mark.rule("BR 3.2", "GSR 6.2.4")
@pytest.mark.parametrize(
    ("to", "roll", "near", "reduced"),
    [
        ("2409", 8, {}, False),
        ("2409", 9, {}, True),
        ("2509", 6, {}, False),
        ("2509", 7, {}, True),
        ("2409", 8, {"8Najaf": "2410"}, True),
    ],
)
def test_the_paradrop_table(to, roll, near, reduced):
    game = moving({"173": "uae", **near}, rolls=[9, roll])
    game.play("allied", f"drop 173 on {to}")
    assert (game.where("173"), game.units["173"].reduced) == (to, reduced)


@pytest.mark.rule("BR 3.2")
@pytest.mark.parametrize("to", ["2110", "2109", "2106", "3207", "1512", "2706", "2411"])
def test_bad_drop_zones(to):
    assert moving({"173": "uae"}).refuse("allied", f"drop 173 on {to}").rule == "BR 3.2"


@pytest.mark.rule("BR 3.2")
def test_only_airborne_units_drop_and_only_from_an_airbase():
    game = moving({"33aM": "2706", "25Cdo": "2706", "1/23": "2310", "173": "2410"}, side=IRAN, rolls=[0])
    assert game.refuse(IRAN, "drop 25Cdo on 2608").rule == "BR 3.2"
    assert game.refuse(IRAN, "drop 1/23 on 2608").rule == "BR 3.2"
    assert "Enemy units hold" in game.refuse(IRAN, "drop 33aM on 2410").reason
    game.play(IRAN, "drop 33aM on 2608")
    assert game.where("33aM") == "2608"


@pytest.mark.rule("BR 3.2")
def test_paratroops_attack_in_the_turn_that_they_land():
    game = moving({"173": "uae", "44QBH": "2410"}, at=("basic-movement", "basic-combat"), rolls=[9, 0])
    game.play("allied", "drop 173 on 2409", "done", "attack 2410 with 173")
    assert game.last(BattleFought).origins == ("2409",)


@pytest.mark.rule("BR 3.3")
def test_airmobile_range_is_24_hexes():
    game = moving({"173": "2905"}, rolls=SAFE)
    assert "25 hexes" in game.refuse("allied", "fly 173 to 5417").reason
    game.play("allied", "fly 173 to 5317")
    assert game.where("173") == "5317"


@pytest.mark.rule("BR 3.3")
def test_each_airmobile_point_lifts_a_stacking_point_once_a_turn_and_the_101st_needs_none():
    game = moving(stack("uae", "173 1/7 2/7 3/7 1/101"), tracks={("airmobile-points", "US"): 2}, rolls=SAFE)
    game.play("allied", "fly 173 1/7 2/7 to 2409", "done")
    game.run("basic-movement")
    assert game.refuse("allied", "fly 3/7 to 2409").rule == "BR 3.3"
    game.play("allied", "fly 1/101 to 2409")
    assert len(game.at("2409")) == 4


@pytest.mark.rule("BR 3.3")
@pytest.mark.parametrize(
    ("unit", "to"),
    [("3-LAR", "2409"), ("173", "2505"), ("173", "2104"), ("173", "3207"), ("173", "2706"), ("173", "1512")],
)
def test_airmobile_moves_that_are_refused(unit, to):
    assert moving({unit: "2410"}).refuse("allied", f"fly {unit} to {to}").rule == "BR 3.3"


@pytest.mark.rule("BR 3.3")
@pytest.mark.parametrize("to", ["2106", "2109", "2110", "2507"])
def test_landing_on_a_mountain_road_in_marsh_or_in_a_friendly_city(to):
    game = moving({"173": "2410"}, control={"2507": "allied"}, rolls=SAFE)
    game.play("allied", f"fly 173 to {to}")
    assert game.where("173") == to


@pytest.mark.rule("BR 3.3", "BR 4.6")
def test_marines_fly_from_and_between_ships_inshore():
    ships = {**stack("gulf-inshore", "AMPH1 AMPH2"), "AMPH3": "gulf-sea"}
    game = moving({**ships, **stack("AMPH1", "1/7 2/7"), "3/7": "AMPH3", "173": "uae"}, rolls=SAFE)
    assert game.refuse("allied", "fly 3/7 to 2409").rule == "GSR 6.2.3"
    assert game.refuse("allied", "fly 173 to AMPH1").rule == "BR 4.6"
    game.play("allied", "fly 1/7 to 2409", "fly 2/7 to AMPH2")
    assert (game.where("1/7"), game.where("2/7")) == ("2409", "AMPH2")


@pytest.mark.rule("BR 3.4")
def test_an_airfield_bases_one_helicopter_an_airbase_three_and_an_amph_one():
    helicopters = stack("uae", "AH-64/82 AH-64/101 AH-64/25 AH-64/10 AH-1Z/1 AH-1Z/2")
    game = moving({**helicopters, "AMPH1": "2411"}, control={**AIRFIELD, "2706": "allied"}, rolls=SAFE)
    game.play("allied", "fly AH-64/82 to 2310", "fly AH-64/101 AH-64/25 AH-64/10 to 2706", "fly AH-1Z/1 to AMPH1")
    for base in ("2310", "2706", "AMPH1", "2409", "2507"):
        assert game.refuse("allied", f"fly AH-1Z/2 to {base}").rule == "BR 3.4"


@pytest.mark.rule("BR 3.4", "BR 4.5")
def test_shipping_a_helicopter_does_not_crowd_an_airfield():
    game = moving({"AH-64/82": "2507", "AH-64/101": "uae"}, control={"2507": "allied"}, sea={"gulf-inshore": "allied"})
    assert game.refuse("allied", "ship AH-64/101 to 2507").rule == "BR 3.4"


@pytest.mark.rule("BR 3.4")
def test_a_helicopter_supports_within_its_range():
    # From 2310 it is 12 hexes to 3508 and 13 to 3608.
    place = {"AH-1/1": "2310", "44QBH": "3507", "173": "3508", "14IS": "3607", "1/82": "3608"}
    assert fighting(place, side=IRAN).refuse(IRAN, "attack 3608 with 14IS support AH-1/1").rule == "BR 3.4"
    game = fight(place, "attack 3508 with 44QBH support AH-1/1", 9, side=IRAN)
    assert [m.amount for m in game.last(BattleFought).odds.modifiers if m.rule == "BR 3.4"] == [-1]


@pytest.mark.rule("BR 3.4")
def test_a_helicopter_on_a_beach_gives_no_support():
    game = fighting({"AH-64/82": "2408", "173": "2409", "44QBH": "2410"}, beachheads=["2408"])
    assert game.refuse("allied", "attack 2410 with 173 support AH-64/82").rule == "BR 3.4"


@pytest.mark.rule("BR 3.5")
@pytest.mark.parametrize(
    ("roll", "where", "steps", "points"), [(0, "uae", 1, 3), (1, "uae", 2, 4), (2, "uae", 2, 4), (3, "2608", 2, 4)]
)
def test_air_defense_turns_a_flight_back_and_an_asterisk_costs_a_step_and_a_point(roll, where, steps, points):
    # Bandar Abbas is within two hexes: -2.
    game = moving({"173": "uae"}, rolls=[roll + 2])
    game.play("allied", "fly 173 to 2608")
    assert (game.where("173"), game.units["173"].steps, game.track("airmobile-points", "US")) == (where, steps, points)


@pytest.mark.rule("BR 3.5")
@pytest.mark.parametrize(
    ("holder", "level", "result"),
    [("allied", "supremacy", "-"), ("allied", "superiority", "1"), ("", "contested", "*1"), (IRAN, "supremacy", "*3")],
)
def test_air_superiority_picks_the_column(holder, level, result):
    game = moving({"173": "uae"}, air_holder=holder, air_level=level, rolls=[0])
    game.play("allied", "drop 173 on 4103")
    assert str(game.last(AirDefenseFired).result) == result
    assert bool(game.events(ParadropRolled)) is (result == "-")


@pytest.mark.rule("BR 3.5")
@pytest.mark.parametrize(
    ("place", "order", "modifiers"),
    [
        ({"173": "uae"}, "drop 173 on 4103 escort 2", [2]),
        ({"173": "uae"}, "drop 173 on 2409", [-2]),
        ({"173": "uae", "1/92": "4104"}, "drop 173 on 4103", [-1]),
        ({"173": "4103", **RING}, "fly 173 to 4304", [-1]),
    ],
    ids=["escort", "an installation", "armor", "overflight"],
)
def test_air_defense_modifiers(place, order, modifiers):
    game = moving(place, tracks={("air-points", "allied"): 2})
    game.play("allied", order)
    assert amounts(game.last(AirDefenseFired).roll.modifiers) == modifiers


@pytest.mark.rule("BR 3.5")
def test_a_flight_at_home_draws_fire_only_under_enemy_air_or_near_the_enemy():
    def fire(place, **more):
        game = moving({"44QBH": "2706", **place}, side=IRAN, **more)
        game.play(IRAN, "airlift 44QBH to 2507")
        return [amounts(event.roll.modifiers) for event in game.events(AirDefenseFired)]

    assert fire({}) == []
    assert fire({}, air_holder="allied", air_level="advantage") == [[3]]
    assert fire({"173": "2407"}) == [[3]]
    assert fire({"SAG1": "2607"}) == [[-2, 3]]


@pytest.mark.rule("BR 3.5")
def test_air_points_in_combat_are_limited_spent_and_fired_at():
    tracks = {("air-points", "allied"): 7, ("air-points", IRAN): 4}
    game = fighting({"173": "4102", "44QBH": "4103"}, tracks=tracks)
    for words in ("air 5", "air 1 escort 3", "escort 1"):
        assert game.refuse("allied", f"attack 4103 with 173 {words}").rule == "BR 3.5"
    game.play("allied", "attack 4103 with 173 air 4 escort 1")
    assert game.refuse(IRAN, "defend air 3").rule == "BR 3.5"
    game.rolls(1, 9).play(IRAN, "defend air 2")
    assert amounts(game.last(BattleFought).odds.modifiers) == [-3, 2]
    assert (game.track("air-points", "allied"), game.track("air-points", IRAN)) == (2, 2)


@pytest.mark.rule("BR 3.5")
@pytest.mark.parametrize(
    ("turn", "rolls", "points"),
    [(2, (4, 5), (10, 3)), (3, (0, 9), (16, 0)), (6, (7, 2), (14, 2)), (9, (4, 9), (18, 0))],
)
def test_the_air_points_chart(position, turn, rolls, points):
    game = position("persian-incursion", at="air-points", turn=turn, rolls=rolls)
    assert (game.track("air-points", "allied"), game.track("air-points", IRAN)) == points


@pytest.mark.rule("BR 3.5")
def test_carriers_add_air_points(position):
    carriers = {"CVN1": "oman-inshore", "CVN2": "gulf-inshore", "CVN3": "oman-sea", "CVN4": "indian-ocean"}
    sea = {"oman-inshore": "allied"}
    game = position("persian-incursion", place=carriers, sea=sea, at="air-points", turn=2, rolls=(4, 4))
    assert game.track("air-points", "allied") == 10 + 2 + 1 + 1


@pytest.mark.rule("BR 3.5")
@pytest.mark.parametrize(
    ("lead", "level"),
    [(3, "contested"), (4, "advantage"), (7, "advantage"), (8, "superiority"), (15, "superiority"), (16, "supremacy")],
)
def test_the_difference_gives_the_level(position, lead, level):
    tracks = {("air-points", "allied"): lead + 1, ("air-points", IRAN): 1}
    assert position("persian-incursion", at="air-superiority", turn=5, tracks=tracks).notices[0].event.level == level
