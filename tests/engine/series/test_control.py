"""Control of hexes, and victory points."""

import pytest

from engine.series.events import Captured
from engine.series.state import Territory
from engine.series.territory import changing_hands, controller
from tests.engine.situations import IRAN, fight, moving, stack
from tests.positions import advanced


def march(game, side, order):
    game.run("basic-movement", side=side)
    game.play(side, order, "done")


@pytest.mark.rule("SR 8.4")
def test_a_hex_changes_hands_only_in_reorganization_even_if_it_was_only_passed_through():
    game = moving({"173": "2509"})
    game.play("allied", "move 173 to 2311 via 2410", "done")
    assert controller(game, "2410") == IRAN
    assert changing_hands(game)["2410"] == "allied"
    assert game.track("victory-points", "allied") == 0
    game.run("hex-control")
    assert controller(game, "2410") == controller(game, "2311") == "allied"
    assert game.get(Territory).entered == {}


@pytest.mark.rule("SR 8.4")
def test_the_last_side_to_enter_keeps_its_hex_and_nobody_scores():
    game = moving({"173": "2409", "44QBH": "2408"}, at=None)
    march(game, "allied", "move 173 to 2311 via 2410")
    march(game, IRAN, "move 44QBH to 2410")
    march(game, IRAN, "move 44QBH to 2409")
    game.run("hex-control")
    assert controller(game, "2410") == IRAN
    assert "2410" not in [event.place for event in game.events(Captured)]
    assert game.track("victory-points", IRAN) == 0


@pytest.mark.rule("SR 8.4")
def test_a_unit_that_only_stays_in_a_hex_takes_it():
    game = moving({"173": "2410"}, at="hex-control")
    assert controller(game, "2410") == "allied"


@pytest.mark.rule("SR 8.4", "SR 8.4.1")
@pytest.mark.parametrize("to", ["2410", "2309"])
def test_only_a_combat_unit_takes_a_hex_or_gets_a_marker(to):
    game = advanced(place={"HQ-82": "2409", "173": "4103"})
    game.play("allied", f"move HQ-82 to {to}", "done")
    assert game.get(Territory).clearing == {}
    game.run("clearing", "hex-control")
    assert controller(game, to) == IRAN


@pytest.mark.rule("SR 8.4")
def test_entering_does_not_take_what_has_to_be_cleared():
    game = moving({"173": "2409"})
    game.play("allied", "move 173 to 2309", "done")
    game.run("hex-control")
    assert controller(game, "2309") == IRAN


@pytest.mark.rule("SR 8.4.2", "SR 8.4")
def test_a_captured_airfield_serves_once_control_has_passed():
    game = moving({"173": "2409", "AH-64/82": "uae"})
    game.play("allied", "move 173 to 2310")
    game.refuse("allied", "fly AH-64/82 to 2310")
    game.play("allied", "done")
    game.run("hex-control", "basic-movement")
    game.rolls(9).play("allied", "fly AH-64/82 to 2310")
    assert game.where("AH-64/82") == "2310"


@pytest.mark.rule("SR 12.1")
@pytest.mark.parametrize(("place", "points"), [("2410", 1), ("2310", 1), ("2309", 2), ("3207", 2), ("2509", 0)])
def test_points_for_a_capture(position, place, points):
    game = position(place=stack(place, "1/82 2/82 3/82"), at=("clearing", "hex-control"), rolls=[0, 9])
    assert game.track("victory-points", "allied") == game.track("turn-points", "allied") == points


@pytest.mark.rule("SR 12.1")
def test_a_place_pays_at_every_capture(position):
    game = position(at=None)
    for unit in ("173", "44QBH", "173"):
        game.add(unit, "2410")
        game.run("hex-control")
        game.discard(unit)
    assert (game.track("victory-points", "allied"), game.track("victory-points", IRAN)) == (2, 1)


@pytest.mark.rule("SR 12.1")
@pytest.mark.parametrize(("victim", "points"), [("1/1IH", 1), ("44QBH", 1), ("8Najaf", 3), ("1/7", 1), ("173", 2)])
def test_points_for_an_elimination(victim, points):
    side, killer = (IRAN, "1/92") if victim in ("1/7", "173") else ("allied", "1/82")
    reduced = [] if victim in ("1/1IH", "1/7") else [victim]
    game = fight({killer: "4102", victim: "4103"}, f"attack 4103 with {killer}", 0, side=side, reduced=reduced)
    assert game.track("victory-points", side) == points


@pytest.mark.rule("SR 12.1", "GSR 2.7")
def test_a_facility_scores_three_a_turn_for_the_allies():
    game = moving({}, control={"2309": "allied"}, at="petroleum")
    assert game.track("turn-points", "allied") == 3


@pytest.mark.rule("SR 12.1.2", "SR 8.4")
@pytest.mark.parametrize(("place", "thing"), [("2309", "petroleum"), ("2310", "airfield")])
def test_what_is_destroyed_is_taken_without_clearing_and_scores_nothing(place, thing):
    game = advanced(place={"173": place}, strikes={f"{place}-{thing}": 3}, at=("clearing", "hex-control"))
    assert controller(game, place) == "allied"
    assert game.track("victory-points", "allied") == 0


@pytest.mark.rule("SR 12.1.3")
def test_points_from_before_the_game_count_only_in_the_total(position):
    points = {("victory-points", IRAN): 20, ("turn-points", IRAN): 20}
    game = position("persian-incursion", tracks=points, at="initiative")
    assert (game.track("victory-points", IRAN), game.track("turn-points", IRAN)) == (20, 0)
