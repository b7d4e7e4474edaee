"""Zones of control: who has one, where it reaches, and what it does to a move."""

from fractions import Fraction

import pytest

from engine.series.events import Moved
from engine.series.ground.zones import enemy_zones
from tests.engine.series.ground.fields import cost, painted, road
from tests.engine.situations import IRAN, moving, stack

AROUND_4103 = {"4102", "4202", "4203", "4104", "4003", "4002"}
# An enemy at 4203 has a zone in 4103, 4104 and 4202.
ENEMY = {"8Najaf": "4203"}
ROUGH = dict.fromkeys(("4103", "4104"), "rough")


def zones(place, side="allied", **more):
    return enemy_zones(moving(place, **more).game, side)


@pytest.mark.rule("SR 8.2", "SR 8.2.1", "SR 2.2.2")
@pytest.mark.parametrize(
    ("units", "projects"),
    [
        ("8Najaf", True),
        ("44QBH 14IS", True),
        ("44QBH 1/1IH 2/1IH", True),
        ("44QBH 1/1IH", False),
        ("44QBH HQ-SoS", False),
        ("MSU-IRI/1", False),
    ],
)
def test_two_stacking_points_of_combat_units_control_the_six_hexes_around(units, projects):
    assert zones(stack("4103", units)) == (AROUND_4103 if projects else set())


@pytest.mark.rule("SR 8.2.1")
def test_marines_aboard_ship_have_no_zone():
    assert zones({"AMPH1": "2609", **stack("AMPH1", "1/7 2/7 3/7 3-LAR")}, IRAN) == set()


@pytest.mark.rule("SR 8.2.3")
@pytest.mark.parametrize(
    ("hex", "side", "reaches"),
    [
        ("highland", "", True),
        ("marsh", "", True),
        ({"size": "city"}, "", True),
        ("mountain", "", False),
        ("mountain", "highway", False),
        ("urban", "", False),
        ("flat", "river", False),
        ("flat", "river primary", False),
        ("flat", "all_sea", False),
        ("flat", "all_sea crossing", False),
    ],
)
def test_where_a_zone_reaches(hex, side, reaches):
    data = painted({"4102": hex}, {"4102 4103": side})
    assert ("4102" in zones({"8Najaf": "4103"}, components=data, season="wet")) == reaches


@pytest.mark.rule("SR 8.2.3", "GSR 2.9")
def test_a_dry_river_stops_no_zone():
    assert "2107" in zones({"8Najaf": "2207"}, season="dry")


@pytest.mark.rule("SR 8.2.3")
def test_units_under_a_clearing_marker_have_no_zone():
    assert "2409" in zones(stack("2309", "173 1/82"), IRAN, control={"2309": "allied"})
    assert zones(stack("2309", "173 1/82"), IRAN) == set()


@pytest.mark.rule("SR 8.2.3")
def test_no_zone_reaches_into_enemy_ground_until_the_first_movement_segment_is_over():
    place = {**stack("4103", "173 1/82"), "8Najaf": "2409"}
    game = moving(place, side=IRAN, first_movement=True, control={"4102": "allied"})
    assert enemy_zones(game.game, IRAN) == {"4102"}
    assert "2410" in enemy_zones(game.game, "allied")
    game.play(IRAN, "done")
    assert enemy_zones(game.game, IRAN) == AROUND_4103


@pytest.mark.rule("SR 8.2.2")
@pytest.mark.parametrize("friend", [{}, {"1/82": "4103"}])
def test_a_unit_stops_in_a_zone_even_where_a_friend_stands(friend):
    game = moving({"3-LAR": "4102", **ENEMY, **friend})
    assert game.refuse("allied", "move 3-LAR to 4003 via 4103").rule == "SR 8.2.2"
    game.play("allied", "move 3-LAR to 4103")
    assert game.where("3-LAR") == "4103"


@pytest.mark.rule("SR 8.2.2", "SR 2.2.2")
@pytest.mark.parametrize(("there", "points"), [("", 2), ("HQ-82", 2), ("1/7", 1)])
def test_entering_a_zone_costs_one_unless_a_combat_unit_is_there(there, points):
    assert cost(moving({"3-LAR": "4102", **ENEMY, **stack("4103", there)}), "3-LAR", "4103") == points


@pytest.mark.rule("SR 8.2.2")
@pytest.mark.parametrize(
    ("there", "going", "points"), [("", "", 2), ("HQ-82", "", 2), ("1/7", "", 1), ("1/7", "1/7", 2)]
)
def test_leaving_a_zone_costs_one_unless_a_combat_unit_stays(there, going, points):
    assert cost(moving({**stack("4103", f"3-LAR {there}"), **ENEMY}), "3-LAR", "4102", going) == points


@pytest.mark.rule("SR 8.2.2", "SR 8.5.1")
def test_a_stack_that_leaves_together_pays_where_its_first_unit_alone_would_not():
    # Four flat hexes lead from 4105 to 4101.
    game = moving({**stack("4105", "1/10 2/10"), "8Najaf": "4205"})
    assert "needs 5" in game.refuse("allied", "move 1/10 2/10 to 4101").reason
    game.play("allied", "move 1/10 to 4101")
    assert "needs 5" in game.refuse("allied", "move 2/10 to 4101").reason


@pytest.mark.rule("SR 8.2.2")
@pytest.mark.parametrize("segment", ["initiative", "reaction", "basic"])
def test_any_unit_goes_straight_from_zone_to_zone_for_its_whole_move_with_no_roll(segment):
    # The other enemy closes the way round by 4003 and 4004.
    game = moving({"3-LAR": "4103", **ENEMY, "19Fajr": "4004"}, at=f"{segment}-movement")
    assert game.refuse("allied", "move 3-LAR to 4105 via 4104").rule == "SR 8.2.2"
    assert [type(event) for event in game.play("allied", "move 3-LAR to 4104")] == [Moved]
    assert game.last(Moved).path == ("4103", "4104")


@pytest.mark.rule("SR 8.2.4")
@pytest.mark.parametrize("unit", ["173", "1/101"])
def test_light_infantry_ignores_zones_in_rough_ground(unit):
    game = moving({unit: "4102", **ENEMY}, components=painted(ROUGH))
    assert cost(game, unit, "4103") == 2
    assert cost(game, unit, "4103 4104") == 4
    assert cost(game, unit, "4103 4003") == 3
    assert cost(moving({unit: "4103", **ENEMY}, components=painted(ROUGH)), unit, "4102") == 1


@pytest.mark.rule("SR 8.2.4")
def test_other_infantry_does_not():
    game = moving({"3/25": "4102", **ENEMY}, components=painted(ROUGH))
    assert cost(game, "3/25", "4103") == 3
    assert cost(game, "3/25", "4103 4104") is None


@pytest.mark.rule("SR 8.2.4")
def test_light_infantry_heeds_zones_on_the_flat():
    game = moving({"173": "4102", **ENEMY}, components=painted({"4103": "rough"}))
    assert cost(game, "173", "4202") == 2
    assert cost(game, "173", "4103 4104") == 2 + 2
    assert game.refuse("allied", "move 173 to 4303 via 4202").rule == "SR 8.2.2"


@pytest.mark.rule("SR 8.2.4")
def test_light_infantry_heeds_a_zone_that_it_enters_or_leaves_by_road():
    data = painted({**ROUGH, "4102": "rough"}, road())
    outside = moving({"173": "4102", **ENEMY}, components=data)
    assert cost(outside, "173", "4103") == Fraction(1, 2) + 1
    assert cost(outside, "173", "4103 4104") == 2 + 2
    assert cost(moving({"173": "4103", **ENEMY}, components=data), "173", "4102") == Fraction(1, 2) + 1


@pytest.mark.rule("SR 8.2.4", "SR 8.5.1.2")
@pytest.mark.parametrize("segment", ["elite-movement", "exploitation-movement"])
def test_only_light_infantry_off_the_flat_and_off_the_road_reacts_or_exploits_from_a_zone(segment):
    data = painted({**ROUGH, "4102": "rough"}, road())
    game = moving({"173": "4103", "3/25": "4103", "1/82": "4202", **ENEMY}, components=data, at=segment)
    assert game.refuse("allied", "move 3/25 to 4102").rule == "SR 8.5.1.2"
    assert game.refuse("allied", "move 1/82 to 4102").rule == "SR 8.5.1.2"
    assert cost(game, "173", "4102 4101") == 2 + Fraction(1, 2)
    game.play("allied", "move 173 to 4101")
    assert game.where("173") == "4101"


@pytest.mark.rule("SR 8.2.4")
def test_light_infantry_is_not_flown_out_of_a_zone_in_exploitation():
    game = moving({"1/101": "2310", "8Najaf": "2210"}, control={"2310": "allied"}, at="exploitation-movement")
    assert game.refuse("allied", "fly 1/101 to 2608").rule == "SR 8.5.1.2"


@pytest.mark.rule("SR 8.2.4", "SR 8.4.1.3")
def test_light_infantry_leaves_a_clearing_marker_on_foot_for_a_zone_that_it_ignores():
    place = {"1/101": "2309", "3/25": "2309", "8Najaf": "2509"}
    game = moving(place, turn=2, components=painted({"2409": "rough"}))
    assert game.refuse("allied", "move 3/25 to 2409").rule == "SR 8.4.1.3"
    assert game.refuse("allied", "fly 1/101 to 2409").rule == "SR 8.4.1.3"
    game.play("allied", "move 1/101 to 2409")
    assert game.where("1/101") == "2409"


@pytest.mark.rule("SR 8.2.4")
def test_light_infantry_exploits_by_sea_from_a_zone_that_it_ignores():
    place = {"2Gurka": "2509", "1/7": "2509", "BH1": "2509", "8Najaf": "2409"}
    game = moving(place, turn=2, at="exploitation-movement", control={"2509": "allied", "2606": "allied"})
    assert game.refuse("allied", "ship 1/7 to 2606").rule == "SR 8.5.1.2"
    game.rolls(*[0] * 4).play("allied", "ship 2Gurka to 2606")
    assert game.where("2Gurka") == "2606"
