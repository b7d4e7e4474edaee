"""Stacking limits, and the price of exceeding them."""

from fractions import Fraction

import pytest

from engine.components.charts import SIXTHS
from engine.series.ground.efficiency import efficiency
from engine.series.ground.half_move import allow_half_move
from engine.series.ground.movement import routes_for
from engine.series.ground.stacking import excess, has_room, stacking_limit
from engine.series.orders import Move
from tests.engine.series.ground.fields import cost, painted, road
from tests.engine.situations import IRAN, moving, stack

FULL = "8Najaf 19Fajr"
OVER = f"{FULL} 44QBH"


@pytest.mark.rule("SR 8.1")
def test_helicopters_and_markers_take_no_room():
    game = moving(stack("2310", "173 1/10 2/10 1/82 AH-64/82"), control={"2310": "allied"}, beachheads=["2310"])
    assert excess(game.game, "2310", "allied") == 0


@pytest.mark.rule("SR 8.1.1.1", "SR 2.3.7", "SR 1.2")
@pytest.mark.parametrize(
    ("hex", "units", "over"),
    [
        ("4103", FULL, 0),
        ("4103", OVER, 1),
        ("4103", f"{FULL} 14IH", 2),
        ("4103", f"{FULL} 1/1IH", 1),  # Half a point is rounded up.
        ("4103", f"{FULL} 1/1IH 2/1IH", 1),
        ("2106", "8Najaf 44QBH", 0),
        ("2106", FULL, 1),
    ],
)
def test_each_point_over_four_or_over_three_in_a_mountain_costs_everyone_one_efficiency(hex, units, over):
    game = moving(stack(hex, units), side=IRAN)
    assert {unit.face.efficiency - efficiency(game.game, unit) for unit in game.at(hex)} == {over}


@pytest.mark.rule("SR 8.1.1.1")
def test_only_one_of_two_divisions_can_fight_in_a_mountain():
    """This is the booklet's example: two units of 2 points, where 3 points can fight."""
    game = moving(stack("2106", FULL), side=IRAN)
    first, second = game.at("2106")
    assert first.face.stacking <= stacking_limit(game.game, "2106", [first, second]) == 3
    assert not has_room(game.game, "2106", [first])


@pytest.mark.rule("SR 8.1.1.1")
def test_a_segment_can_end_with_a_hex_overstacked_and_nobody_is_pushed_out():
    game = moving({**stack("4103", FULL), "14IH": "4102"}, side=IRAN)
    game.play(IRAN, "move 14IH to 4103", "done")
    assert len(game.at("4103")) == 3
    assert game.decisions == ()
    assert game.audit() == []


@pytest.mark.rule("SR 8.1.1.1")
@pytest.mark.parametrize(("there", "each"), [(OVER, 1), (FULL, Fraction(1, 2))])
def test_there_is_no_road_movement_into_or_out_of_a_hex_that_is_already_overstacked(there, each):
    game = moving({**stack("4103", there), "14IS": "4102"}, side=IRAN, components=painted(sides=road()))
    assert cost(game, "14IS", "4103") == each
    assert cost(game, "14IS", "4103 4104") == 2 * each
    assert cost(game, "8Najaf", "4104") == each


@pytest.mark.rule("SR 8.1.1.1")
def test_a_stack_keeps_the_road_into_a_hex_that_it_overstacks_but_the_next_does_not():
    # The highway from 3004 comes to 2208 in 4 points, and to 2308 in 3 1/2. Off the road the rough at 2308 costs 2.
    place = {**stack("2308", FULL), **stack("3004", "44QBH 14IS"), "18aG": "2905"}
    game = moving(place, side=IRAN)
    assert "overstacked 2308" in game.refuse(IRAN, "move 44QBH 14IS 18aG to 2308").reason
    game.play(IRAN, "move 44QBH 14IS to 2308")
    assert "needs 4 1/2" in game.refuse(IRAN, "move 18aG to 2308").reason


@pytest.mark.rule("SR 8.5.1", "SR 8.1.1.1")
def test_a_unit_that_came_by_transport_does_not_pick_up_a_stack():
    place = {**stack("4103", FULL), **stack("4102", "44QBH 14IS")}
    game = moving(place, side=IRAN, components=painted(sides=road())).game
    allow_half_move(game, "44QBH")
    found = routes_for(game, "basic", Move(("44QBH", "14IS"), "4103"))
    assert [route.cost for route in found.values()] == [SIXTHS // 2, SIXTHS]


@pytest.mark.rule("SR 8.5.1", "SR 8.1.1.1")
@pytest.mark.parametrize(
    ("second", "flights", "together"),
    [("omz1", ["44QBH 14IS"], True), ("omz1", ["44QBH", "14IS"], False), ("omz2", ["44QBH 14IS"], False)],
    ids=["one flight", "two flights", "from two places"],
)
def test_airlifted_units_march_on_as_a_stack_only_if_they_flew_as_one(second, flights, together):
    place = {**stack("4103", FULL), "44QBH": "omz1", "14IS": second}
    data = painted({"4102": {"air": "airfield"}}, road())
    game = moving(place, side=IRAN, components=data, scenario="persian-incursion")
    game.play(IRAN, *(f"airlift {units} to 4102" for units in flights))
    found = routes_for(game.game, "basic", Move(("44QBH", "14IS"), "4103"))
    assert [route.cost for route in found.values()] == [SIXTHS // 2, SIXTHS // 2 if together else SIXTHS]


@pytest.mark.rule("SR 8.1.1.1", "SR 8.3.3", "SR 8.5.1.2")
def test_vehicles_cannot_enter_an_overstacked_mountain_even_by_a_minimum_move():
    game = moving({**stack("2106", FULL), "1/92": "2107", "2/92": "2207"}, side=IRAN)
    assert game.refuse(IRAN, "move 2/92 to 2106").rule == "SR 8.3.3"
    assert game.refuse(IRAN, "move 1/92 to 2106").rule == "SR 8.3.3"
    game.play(IRAN, "move 19Fajr to 2107", "move 1/92 to 2106")
    assert game.where("1/92") == "2106"


@pytest.mark.rule("SR 8.1.1.1", "SR 8.3.3", "GSR 6.2.2.1")
def test_nor_can_they_enter_one_from_off_the_map():
    place = {**stack("2301", FULL), **stack("omz3", "1/92 44QBH")}
    game = moving(place, side=IRAN, scenario="persian-incursion")
    assert game.refuse(IRAN, "move 1/92 to 2301").rule == "SR 8.1.1.1"
    game.play(IRAN, "move 44QBH to 2301")
    assert game.where("44QBH") == "2301"


MARINES = "1/7 2/7 3/7 1/4 2/4 3/4 1-LAR 3-LAR 1ArmBn"


@pytest.mark.rule("SR 8.1.1.2")
@pytest.mark.parametrize("units", ["1/25 2/25 3/25 4/25 HQ-25", MARINES])
def test_one_division_or_any_marines_stack_freely_alone_and_outside_the_mountains(units):
    assert excess(moving(stack("4103", units)).game, "4103", "allied") == 0
    assert excess(moving(stack("4103", f"{units} 173")).game, "4103", "allied") > 1
    assert excess(moving(stack("2106", units)).game, "2106", "allied") > 1


@pytest.mark.rule("SR 8.1.1.2")
def test_a_corps_is_no_division():
    assert excess(moving(stack("4103", "14IH 8Najaf 44QBH")).game, "4103", IRAN) == 1


@pytest.mark.rule("SR 8.1.2")
def test_every_unit_of_an_enemy_stack_can_be_seen():
    game = moving(stack("4103", OVER), reduced=["44QBH"])
    assert game.view("allied").at("4103") == game.view(IRAN).at("4103") == game.at("4103")
