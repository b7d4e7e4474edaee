"""Ground movement, bypass, the minimum move, and who may move in each segment."""

from fractions import Fraction

import pytest

from engine.core.choices import next_choices
from engine.core.orders import Draft
from engine.series.events import Moved
from engine.series.ground.paths import routes
from engine.series.orders import Move
from engine.series.state import Territory
from engine.series.territory import controller
from tests.engine.series.ground.fields import cost, painted, road
from tests.engine.situations import IRAN, moving, stack

HALF = Fraction(1, 2)


@pytest.mark.rule("SR 8.5.1", "SR 2.3.5")
@pytest.mark.parametrize(
    ("unit", "start", "reached", "too_far"),
    [
        ("173", "2608", "2310", "2210"),  # Secondary roads: 2509, 2409, 2410 and 2310 at 1 each.
        ("1/101", "2608", "2310", "2210"),  # On foot the 101st has 4, not its printed 24.
        ("44QBH", "2208", "3004", "3105"),  # Eight highway hexes at 1/2.
    ],
)
def test_a_unit_goes_as_far_as_its_allowance(unit, start, reached, too_far):
    side = IRAN if unit == "44QBH" else "allied"
    game = moving({unit: start}, side=side)
    assert game.refuse(side, f"move {unit} to {too_far}").rule == "SR 8.5.1"
    game.play(side, f"move {unit} to {reached}")
    assert game.where(unit) == reached


@pytest.mark.rule("SR 8.5.1")
def test_the_101st_walks_as_light_infantry():
    assert cost(moving({"1/101": "4105"}), "1/101", "4106") == 2


@pytest.mark.rule("SR 8.5.1")
def test_a_unit_takes_the_cheapest_path_and_a_refusal_gives_its_cost():
    game = moving({"173": "4101", "1/82": "4102"})
    assert "needs 5 movement points" in game.refuse("allied", "move 173 to 4105").reason
    game.play("allied", "move 1/82 to 4105")
    assert game.last(Moved).path == ("4102", "4103", "4104", "4105")


@pytest.mark.rule("SR 8.5.1")
def test_via_sets_the_path_and_is_paid_for():
    game = moving({"173": "4102"})
    assert game.refuse("allied", "move 173 to 4103 via 4303 4003").rule == "SR 8.5.1"
    game.play("allied", "move 173 to 4104 via 4202 4203")
    assert game.last(Moved).path == ("4102", "4202", "4203", "4104")


@pytest.mark.rule("SR 8.5.1", "SR 8.4")
def test_a_unit_can_go_out_to_take_a_hex_and_come_back():
    game = moving({"173": "4102"})
    for order in ("move 173 to 4102", "move 173 to 4102 via 4102"):
        assert "already at" in game.refuse("allied", order).reason
    assert game.refuse("allied", "move 173 to 4102 via 4105").rule == "SR 8.5.1"
    game.play("allied", "move 173 to 4102 via 4103")
    assert game.last(Moved).path == ("4102", "4103", "4102")
    assert game.get(Territory).entered["4103"] == "allied"


@pytest.mark.rule("SR 8.5.1", "SR 8.2.2")
def test_a_unit_that_comes_back_into_a_zone_does_not_count_as_its_own_friend_there():
    assert cost(moving({"3/25": "4103", "8Najaf": "4104"}), "3/25", "4102 4103") == 2 + 2
    assert cost(moving({"3/25": "4103", "1/10": "4103", "8Najaf": "4104"}), "3/25", "4102 4103") == 1 + 1


def two_ways():
    """Return a position with 4 stacking points in rough 4104. A road goes there from 4102 by 4202 and 4203."""
    roads = dict.fromkeys(("4102 4202", "4202 4203", "4203 4104"), "secondary")
    data = painted({"4103": "highland", "4104": "rough"}, {**roads, "4103 4104": "secondary"})
    return moving({"173": "4102", "1-LAR": "4102", "3/1AUS": "4104", "9AU": "4104"}, components=data)


@pytest.mark.rule("SR 8.1.1.1", "SR 8.5.1")
def test_a_stack_uses_the_road_into_a_hex_that_it_overfills_only_by_keeping_together():
    game = two_ways()
    game.play("allied", "move 173 1-LAR to 4104")
    assert set(game.last(Moved).units) == {"173", "1-LAR"}


@pytest.mark.rule("SR 8.1.1.1", "SR 8.5.1")
def test_units_that_cannot_share_a_path_arrive_one_after_another_and_jam_the_road():
    roads = dict.fromkeys(("4102 4202", "4202 4303", "4303 4203", "4203 4204", "4204 4104", "4103 4104"), "secondary")
    data = painted({"4103": "mountain", "4104": "mountain", "4203": "mountain", "4003": "mountain"}, roads)
    units = {"173": "4102", "1-LAR": "4102", "3/1AUS": "4104"}
    moving(units, components=data).play("allied", "move 173 1-LAR to 4104")
    full = moving({**units, "3/25": "4104"}, components=data)
    assert full.refuse("allied", "move 173 1-LAR to 4104").reason.startswith("1-LAR")


@pytest.mark.rule("SR 8.5.1")
def test_a_unit_moves_once_and_never_into_or_through_the_enemy():
    game = moving({"173": "2608", "1/1IH": "2409"})
    assert "Enemy units" in game.refuse("allied", "move 173 to 2409").reason
    assert game.refuse("allied", "move 173 to 2410 via 2409").rule == "SR 8.5.1"
    game.play("allied", "move 173 to 2509")
    assert "already moved" in game.refuse("allied", "move 173 to 2608").reason


@pytest.mark.rule("SR 8.5.1")
def test_ships_and_helicopters_are_sent_to_their_own_orders():
    game = moving({"SAG1": "2510", "AH-64/82": "uae"})
    for unit, verb in (("SAG1", "sail"), ("AH-64/82", "fly")):
        refusal = game.refuse("allied", f"move {unit} to 2409")
        assert (refusal.rule, refusal.advice) == ("SR 8.5.1", f"Use '{verb}'.")


def through(hex, sides=None, **more):
    """Return a position in which a road leads from 4102 through a rough hex with these features."""
    data = painted({"4103": {"terrain": "rough", **hex}}, {**road(), **(sides or {})})
    return moving({"3/25": "4102", "1/10": "4102"}, components=data, **more)


@pytest.mark.rule("SR 8.5.1")
def test_a_unit_enters_an_enemy_city_at_the_road_rate_and_goes_under_a_clearing_marker():
    game = through({"size": "city"})
    assert cost(game, "3/25", "4103") == HALF
    game.play("allied", "move 3/25 to 4103")
    assert list(game.get(Territory).clearing) == ["4103"]


@pytest.mark.rule("SR 8.5.1.1", "SR 8.3.1.2", "SR 8.3.1.5")
@pytest.mark.parametrize("hex", [{"size": "city"}, {"air": "airbase"}, {"port": "Harbor"}])
def test_bypassing_an_enemy_place_costs_its_terrain_and_leaves_it_the_enemys(hex):
    game = through(hex)
    assert cost(game, "3/25", "4103 4104") == 2 + HALF
    game.play("allied", "move 3/25 to 4104 via 4103")
    assert game.get(Territory).clearing == {}
    assert controller(game.game, "4103") == IRAN


@pytest.mark.rule("SR 8.5.1.1")
def test_a_friendly_city_and_an_enemy_town_are_passed_by_road():
    assert cost(through({"size": "city"}, control={"4103": "allied"}), "3/25", "4103 4104") == 1
    assert cost(through({"size": "town"}), "3/25", "4103 4104") == 1


@pytest.mark.rule("SR 8.5.1.1")
def test_a_place_that_friends_are_clearing_is_bypassed_too():
    game = through({"size": "city"})
    game.play("allied", "move 1/10 to 4103")
    assert cost(game, "3/25", "4103 4104") == 2 + HALF


@pytest.mark.rule("SR 8.5.1.1")
def test_a_bypass_uses_a_bridge_and_takes_the_points_to_get_out_again():
    assert (
        cost(through({"size": "city"}, {"4102 4103": "primary river"}, season="wet"), "3/25", "4103 4104") == 2 + HALF
    )
    steep = through({"size": "city", "terrain": "mountain"})
    assert "needs 4 1/2" in steep.refuse("allied", "move 3/25 to 4104 via 4103").reason


@pytest.mark.rule("SR 8.5.1.1", "SR 8.3.1.5")
def test_an_urban_hex_is_not_bypassed():
    assert through({"terrain": "urban"}).refuse("allied", "move 3/25 to 4104 via 4103").rule == "SR 8.5.1.1"


@pytest.mark.rule("SR 8.5.1.1")
@pytest.mark.parametrize("ferry", ["4102 4103", "4103 4104"])
def test_there_is_no_bypass_onto_or_off_a_ferry(ferry):
    sides = {ferry: "all_sea crossing"}
    assert cost(moving({"3/25": "4102"}, components=painted({}, sides)), "3/25", "4103 4104") == 3
    port = moving({"3/25": "4102"}, components=painted({"4103": {"port": "Harbor"}}, sides))
    assert cost(port, "3/25", "4103 4104") is None


@pytest.mark.rule("SR 8.4.1.3")
def test_a_unit_leaves_a_clearing_marker_by_one_hex_outside_enemy_zones():
    game = moving({"3/25": "4102", "8Najaf": "4303"}, components=painted({"4103": {"size": "city"}}))
    game.play("allied", "move 3/25 to 4103", "done")
    game.run("basic-movement")
    assert set(routes(game.game, "3/25", "basic")) == {"4102", "4104", "4002", "4003"}
    assert game.refuse("allied", "move 3/25 to 4101").rule == "SR 8.4.1.3"


@pytest.mark.rule("SR 8.5.1.2")
def test_a_minimum_move_is_one_hex_that_is_not_prohibited():
    # Leaving a zone of control for marsh costs 1 + 6, and the LAR has 6.
    game = moving({"3-LAR": "2111", "8Najaf": "2011", "1-LAR": "2506", "4-LAR": "2407"})
    game.play("allied", "move 3-LAR to 2110")
    assert game.where("3-LAR") == "2110"
    assert "2505" not in routes(game.game, "1-LAR", "basic")
    assert "2408" not in routes(game.game, "4-LAR", "basic")


@pytest.mark.rule("SR 8.5", "SR 2.3.3")
def test_only_elite_units_react():
    game = moving({"173": "2608", "1UAE": "2410"}, at="elite-movement")
    assert game.refuse("allied", "move 1UAE to 2409").rule == "SR 8.5"
    game.play("allied", "move 173 to 2310")
    assert game.where("173") == "2310"


@pytest.mark.rule("SR 8.5", "SR 8.1.1.1")
def test_overstacking_stops_a_reaction_but_not_when_it_comes_about_in_the_segment():
    four = "173 1/10 2/10 3/10"
    crowded = moving(stack("4103", f"{four} 1/82 2/82"), at="elite-movement")
    assert crowded.refuse("allied", "move 173 to 4104").rule == "SR 8.5"
    game = moving({**stack("4103", four), **stack("4102", "1/82 2/82")}, at="elite-movement")
    game.play("allied", "move 1/82 2/82 to 4103", "move 173 to 4104")
    assert game.where("173") == "4104"


@pytest.mark.rule("SR 8.5")
@pytest.mark.parametrize("order", ["drop 173 on 2409", "fly 173 to 2409", "sail SAG1 to indian-ocean"])
def test_there_is_no_air_or_sea_movement_in_elite_reaction(order):
    game = moving({"173": "uae", "SAG1": "oman-sea"}, at="elite-movement")
    assert game.refuse("allied", order).rule == "SR 8.5"


@pytest.mark.rule("SR 8.5", "SR 8.5.1.2")
def test_any_unit_outside_enemy_zones_exploits():
    game = moving({"3/25": "2409", "1UAE": "2210", "8Najaf": "2408"}, at="exploitation-movement")
    assert game.refuse("allied", "move 3/25 to 2410").rule == "SR 8.5.1.2"
    game.play("allied", "move 1UAE to 2111")
    assert game.where("1UAE") == "2111"


def test_a_search_that_goes_on_later_still_answers_for_the_position_that_it_began_in():
    game = moving({"173": "2608"}).game
    begun = routes(game, "173", "basic")
    assert "2509" in begun
    game.add("44QBH", "2409")
    assert "2409" in begun["2310"].path
    assert "2310" not in routes(game, "173", "basic")


def detours(game, unit, to):
    draft = Draft(Move, (("units", unit), ("to", to)))
    return {choice.word for choice in next_choices(game.view("allied"), draft)}


@pytest.mark.rule("SR 8.5.1", "SR 8.4")
def test_the_buttons_offer_a_way_through_a_place_that_passing_would_take():
    # From 2409 it is one hex to 2410. The airfield at 2310 is next to both, and 2309 is an installation.
    offered = detours(moving({"173": "2409"}), "173", "2410")
    assert "2310" in offered
    assert offered.isdisjoint({"2309", "2410", "2608"})
    assert "2310" not in detours(moving({"173": "2409"}, control={"2310": "allied"}), "173", "2410")


@pytest.mark.rule("SR 8.5.1.1", "SR 6.5.1.3")
def test_the_buttons_offer_a_bypass_that_overruns_a_helicopter():
    assert "2706" not in detours(moving({"173": "2805"}), "173", "2806")
    assert "2706" in detours(moving({"173": "2805", "AH-1/1": "2706"}), "173", "2806")
