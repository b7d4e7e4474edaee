"""Sea transport. Bandar Kong (1512) and Bandar Abbas (2606) are ports on the Persian Gulf, and Jask (3918) is not."""

import pytest

import scenarios
from engine.series.events import VoyageRolled
from engine.series.ground.costs import allowance
from tests.engine.series.naval.coast import US, at_sea
from tests.engine.situations import stack

PORTS = dict.fromkeys(("1512", "2606", "3918"), US)
TWICE = ("basic-movement", "basic-movement")


def shipping(place, **more):
    return at_sea(place, **{"scenario": "persian-incursion", "control": PORTS, **more})


def with_beachhead(place, **more):
    return shipping({"AMPH1": "2411", **place}, beachheads=["2311"], **more)


@pytest.mark.rule("SR 8.5.7.1")
def test_any_ground_unit_goes_between_friendly_ports():
    game = shipping({"1/25": "uae", "173": "2409"})
    assert game.refuse(US, "ship 1/25 to 2507").rule == "SR 8.5.7.1"
    assert game.refuse(US, "ship 173 to 2606").rule == "SR 8.5.7.1"
    game.play(US, "ship 1/25 to 2606")
    assert game.where("1/25") == "2606"


@pytest.mark.rule("SR 8.5.7.1")
def test_neither_port_may_be_in_an_enemy_zone_of_control():
    game = shipping({"173": "3918", "1/82": "uae", "8Najaf": "3917"})
    assert "zone of control" in game.refuse(US, "ship 173 to uae").reason
    assert "zone of control" in game.refuse(US, "ship 1/82 to 3918").reason


@pytest.mark.rule("SR 8.5.7.1")
def test_within_one_sea_zone_a_unit_keeps_half_its_move_on_the_ground():
    game = shipping({"173": "1512"}, at=TWICE)
    whole = allowance(game.game, game.units["173"])
    game.play(US, "ship 173 to 2606")
    assert allowance(game.game, game.units["173"]) == whole / 2
    game.refuse(US, "ship 173 to 1512")
    game.play(US, "move 173 to 2507")
    assert "already moved" in game.refuse(US, "move 173 to 2606").reason
    game.play(US, "done")
    assert allowance(game.game, game.units["173"]) == whole


@pytest.mark.rule("SR 8.5.7.1")
@pytest.mark.parametrize("between", ["move 2/82 to 2410", "ship 3/82 to uae"])
def test_the_half_move_is_taken_before_any_other_unit_moves(between):
    game = shipping({**stack("1512", "173 1/82 3/82"), "2/82": "2409"})
    game.play(US, "ship 173 1/82 to 2606", "move 173 to 2507")
    assert "already at" in game.refuse(US, "move 1/82 to 2606").reason
    game.play(US, between)
    assert "already moved" in game.refuse(US, "move 1/82 to 2507").reason


@pytest.mark.rule("SR 8.5.7.1")
def test_from_another_sea_zone_it_does_not():
    game = shipping({"173": "3918"})
    game.play(US, "ship 173 to 2606")
    assert "already moved" in game.refuse(US, "move 173 to 2507").reason


@pytest.mark.rule("SR 8.5.7")
def test_the_route_is_rolled_for_place_by_place_and_enemy_waters_do_not_bar_it():
    game = shipping({"173": "uae"}, sea={"gulf-sea": US, "gulf-inshore": "non-allied"}, rolls=[0, 0])
    game.play(US, "ship 173 to 2606")
    assert [roll.to for roll in game.events(VoyageRolled)] == ["gulf-inshore", "2606"]
    assert game.where("173") == "2606"


@pytest.mark.rule("SR 8.5.7", "SR 4.1.3")
def test_nothing_is_shipped_in_a_storm():
    game = shipping({"173": "diego-garcia"}, weather="storm")
    assert "storm" in game.refuse(US, "ship 173 to uae").reason


@pytest.mark.rule("SR 8.5.7.2", "SR 2.8.4")
def test_a_beachhead_takes_slow_leg_units_and_any_marines():
    game = with_beachhead(stack("2606", "173 3-LAR 1/25 1/101"))
    assert game.refuse(US, "ship 1/25 to 2311").rule == "SR 8.5.7.2"
    assert game.refuse(US, "ship 1/101 to 2311").rule == "SR 8.5.7.2"
    game.play(US, "ship 173 3-LAR to 2311")
    assert "already moved" in game.refuse(US, "move 173 to 2410").reason


@pytest.mark.rule("SR 8.5.7.2", "GSR 6.2.5")
def test_a_beachhead_is_served_from_its_own_sea_zone_or_a_holding_box():
    game = with_beachhead({"173": "3918", "1/82": "diego-garcia"})
    assert "sea zone" in game.refuse(US, "ship 173 to 2311").reason
    game.play(US, "ship 1/82 to 2311")
    assert game.where("1/82") == "2311"


@pytest.mark.rule("SR 8.5.7.2")
def test_from_a_beachhead_a_unit_goes_only_to_a_port_where_it_keeps_half_its_move():
    game = shipping({"AMPH1": "2411", "173": "2311"}, beachheads=["2311", "2410"])
    assert game.refuse(US, "ship 173 to 2410").rule == "SR 8.5.7.2"
    assert game.refuse(US, "ship 173 to 3918").rule == "SR 8.5.7.2"
    game.play(US, "ship 173 to 2606", "move 173 to 2507")
    assert game.where("173") == "2507"


@pytest.mark.rule("SR 8.5.7.2")
def test_a_sea_landing_may_end_in_an_enemy_zone_but_then_leaves_no_move():
    game = shipping({"AMPH1": "3718", "173": "3717", "8Najaf": "3917"}, beachheads=["3717"])
    game.play(US, "ship 173 to 3918")
    assert "already moved" in game.refuse(US, "move 173 to 4017").reason


@pytest.mark.rule("SR 8.5.7.3", "GSR 5.2.2", "SR 8.3.1.9")
def test_the_sides_limit_is_by_the_segment_and_a_holding_box_takes_it_all():
    game = shipping(stack("diego-garcia", "173 1/82 2/82 3/82 1/101"), at=TWICE)
    game.play(US, "ship 173 1/82 2/82 3/82 to uae")
    assert game.refuse(US, "ship 1/101 to uae").rule == "GSR 5.2.2"
    game.play(US, "done", "ship 1/101 to uae")


@pytest.mark.rule("SR 8.5.7.4", "SR 8.3.1.9")
@pytest.mark.parametrize("to", ["2606", "2311"])
def test_a_port_or_beachhead_lands_two_points_in_a_whole_turn(to):
    game = with_beachhead(stack("uae", "173 1/82 2/82"), at=TWICE)
    assert game.refuse(US, f"ship 173 1/82 2/82 to {to}").rule == "SR 8.5.7.4"
    game.play(US, f"ship 173 1/82 to {to}", "done")
    assert game.refuse(US, f"ship 2/82 to {to}").rule == "SR 8.5.7.4"


@pytest.mark.rule("SR 8.5.7.4")
def test_units_that_are_turned_back_use_none_of_it():
    game = shipping(stack("uae", "173 1/82 2/82 3/82"), sea={"gulf-sea": US, "gulf-inshore": "contested"})
    game.rolls(9).play(US, "ship 173 1/82 to 2606")
    assert game.where("173") == "uae"
    game.skip_until(lambda game: game.decisions[0].tag == "movement")
    game.rolls(0).play(US, "ship 2/82 3/82 to 2606")
    assert game.where("2/82") == "2606"


@pytest.mark.rule("SR 8.5.7.4")
def test_a_hex_with_a_port_and_a_beachhead_has_both_capacities():
    game = shipping({"AMPH1": "2607", "1/25": "uae", **stack("uae", "173 1/82")}, beachheads=["2606"])
    game.play(US, "ship 1/25 to 2606", "ship 173 1/82 to 2606")
    assert game.where("1/82") == "2606"


@pytest.mark.rule("SR 8.5.7.4")
def test_one_stack_is_shared_between_a_port_and_its_beachhead():
    game = shipping({"AMPH1": "2607", **stack("uae", "173 1/82 2/82 3/82")}, beachheads=["2606"])
    game.play(US, "ship 173 1/82 2/82 3/82 to 2606")
    assert {game.where(id) for id in ("173", "1/82", "2/82", "3/82")} == {"2606"}


@pytest.mark.rule("SR 8.5.7.4")
def test_infantry_leaves_the_port_to_vehicles_unless_it_marches_on():
    place = {"AMPH1": "2607", **stack("uae", "173 1/82 1/25")}
    game = shipping(place, beachheads=["2606"], at=TWICE)
    game.play(US, "ship 173 1/82 to 2606", "done", "ship 1/25 to 2606")
    assert game.where("1/25") == "2606"
    game = shipping(place, beachheads=["2606"], at=TWICE)
    game.play(US, "ship 173 1/82 to 2606", "move 173 1/82 to 2507", "done")
    assert game.refuse(US, "ship 1/25 to 2606").rule == "SR 8.5.7.4"


@pytest.mark.rule("SR 8.5.7.4", "SR 8.5.7.1")
@pytest.mark.parametrize("struck", ["2606-port", "2311-beachhead"])
def test_a_strike_marker_lowers_the_capacity(struck):
    game = with_beachhead(stack("uae", "173 1/82"), scenario="tactical-surprise", strikes={struck: 1})
    assert "takes 1 " in game.refuse(US, f"ship 173 1/82 to {struck[:4]}").reason


@pytest.mark.rule("SR 8.3.1.9", "GSR 8.2.1.1")
def test_reinforcements_share_a_ports_capacity_with_sea_transport():
    game = shipping({"173": "uae"}, turn=6, at=("basic-movement", "arrivals"))
    game.play(US, "ship 173 to 2606", "done")
    assert game.refuse(US, "place 1/25 at 2606").rule == "GSR 8.2.1.1"
    game.play(US, "place 1/25 at 3918")
    assert game.refuse(US, "place 2/25 at 3918").rule == "GSR 8.2.1.1"


@pytest.mark.rule("SR 6.5.6", "SR 8.5.7.3")
def test_a_helicopter_is_half_a_stacking_point():
    game = shipping(stack("diego-garcia", "173 1/82 2/82 1/7 2/7 AH-64/82"))
    game.play(US, "ship 173 1/82 2/82 1/7 AH-64/82 to uae")
    assert "0 left" in game.refuse(US, "ship 2/7 to uae").reason


@pytest.mark.rule("SR 6.5.6")
def test_it_is_shipped_from_a_holding_box_to_any_base_and_flies_no_more_that_turn():
    game = shipping({"AH-64/82": "uae", "AH-64/101": "2606"}, control={**PORTS, "2310": US}, at=TWICE)
    assert game.refuse(US, "ship AH-64/82 to 2409").rule == "SR 6.5.6"
    assert game.refuse(US, "ship AH-64/101 to uae").rule == "SR 6.5.6"
    game.play(US, "ship AH-64/82 to 2310", "done")
    assert game.where("AH-64/82") == "2310"
    game.refuse(US, "fly AH-64/82 to uae")


@pytest.mark.rule("SR 6.5.6")
def test_a_base_inland_is_reached_by_way_of_the_nearest_inshore_box():
    board = scenarios.load().board
    base = next(id for id in board.runways if not board.zone(id) and board.hexes[id].column < 25)
    game = shipping({"AH-64/82": "uae"}, control={base: US}, sea={"gulf-sea": US, "gulf-inshore": "non-allied"})
    game.rolls(0).play(US, f"ship AH-64/82 to {base}")
    assert [roll.to for roll in game.events(VoyageRolled)] == ["gulf-inshore"]
    assert game.where("AH-64/82") == base


@pytest.mark.rule("SR 6.5.6")
def test_an_enemy_zone_of_control_does_not_keep_it_from_a_base_that_is_also_a_port():
    game = shipping({**stack("uae", "AH-64/82 173"), "19Fajr": "2706"})
    assert game.refuse(US, "ship 173 to 2606").rule == "SR 8.5.7.1"
    game.play(US, "ship AH-64/82 to 2606")
    assert game.where("AH-64/82") == "2606"


@pytest.mark.rule("SR 6.5.6")
def test_it_is_not_shipped_to_an_island_where_it_cannot_base():
    game = shipping({"AH-64/82": "uae"}, scenario="persian-incursion", control={"siri": US})
    assert "can't base" in game.refuse(US, "ship AH-64/82 to siri").reason


@pytest.mark.rule("SR 6.5.6")
def test_one_that_has_flown_this_turn_is_not_shipped():
    game = shipping({"AH-64/82": "uae"}, scenario="tactical-surprise", marks={"AH-64/82": ["flown"]})
    assert "has flown" in game.refuse(US, "ship AH-64/82 to 2606").reason


@pytest.mark.rule("SR 6.5.6", "GSR 6.2.3.8")
def test_only_from_diego_garcia_does_it_go_to_a_port_that_is_no_base():
    game = shipping({"AH-64/82": "uae", "AH-64/101": "diego-garcia"}, control={"6018": US})
    assert "can't base" in game.refuse(US, "ship AH-64/82 to 6018").reason
    game.play(US, "ship AH-64/101 to 6018")
    assert game.where("AH-64/101") == "6018"


@pytest.mark.rule("GSR 6.2.3.8")
def test_from_diego_garcia_it_goes_only_to_a_port_or_beachhead():
    game = with_beachhead({"AH-64/82": "diego-garcia"}, control={"2310": US})
    assert game.refuse(US, "ship AH-64/82 to 2310").rule == "GSR 6.2.3.8"
    game.play(US, "ship AH-64/82 to 2311")
    assert game.where("AH-64/82") == "2311"


@pytest.mark.rule("SR 8.5.7.4")
def test_the_player_may_send_infantry_through_the_port_and_keep_the_beachhead():
    game = shipping({"AMPH1": "2607", **stack("uae", "173 1/82 2/82 1/25")}, beachheads=["2606"], at=TWICE)
    game.play(US, "ship 173 1/82 to 2606 by port", "done")
    assert game.refuse(US, "ship 1/25 to 2606").rule == "SR 8.5.7.4"
    assert "The port" in game.refuse(US, "ship 2/82 to 2606 by port").reason
    game.play(US, "ship 2/82 to 2606 by beachhead")
    assert game.where("2/82") == "2606"


@pytest.mark.rule("SR 8.5.7.2", "SR 8.5.7.4")
def test_a_unit_that_is_sent_over_the_beachhead_moves_no_further():
    game = shipping({"AMPH1": "2607", **stack("uae", "173 1/25")}, beachheads=["2606"])
    assert "can't land through a beachhead" in game.refuse(US, "ship 1/25 to 2606 by beachhead").reason
    assert "can't land through a beachhead" in game.refuse(US, "ship 173 to 1512 by beachhead").reason
    game.play(US, "ship 173 to 2606 by beachhead")
    assert "already moved" in game.refuse(US, "move 173 to 2507").reason


@pytest.mark.rule("SR 8.5.7.3")
def test_naming_the_port_does_not_lift_the_sides_limit():
    game = shipping(stack("uae", "173 1/82 2/82 3/82 1/7"))
    game.play(US, "ship 173 1/82 to 1512 by port", "ship 2/82 3/82 to 3918 by port")
    assert game.refuse(US, "ship 1/7 to 2606 by port").rule == "GSR 5.2.2"


@pytest.mark.rule("SR 8.5.7")
@pytest.mark.parametrize(("word", "rolls"), [("", 1), (" coast", 0)])
def test_the_player_traces_the_way_by_the_open_sea_or_by_the_coast(word, rolls):
    sea = {"oman-sea": US, "oman-inshore": US, "gulf-sea": "non-allied", "gulf-inshore": US}
    game = shipping({"173": "diego-garcia"}, sea=sea, rolls=[0])
    assert "no other way" in game.refuse(US, "ship 173 to 3918 coast").reason
    game.play(US, f"ship 173 to 2606{word}")
    assert (game.where("173"), len(game.events(VoyageRolled))) == ("2606", rolls)
