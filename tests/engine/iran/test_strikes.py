"""Strike Points."""

import pytest

from engine.iran.decisions import Conversion
from engine.iran.events import Struck
from engine.series.events import AirDefenseFired
from engine.series.state import Conditions
from tests.engine.situations import IRAN

AIR_STEPS = ("air-points", "allocate-strike-points", "air-superiority")


def striking(position, *rolls, points=7, **more):
    boats = {"persian-gulf": 4, "gulf-of-oman": 4}
    return position(at="strikes", tracks={("strike-points", "allied"): points}, patrol_boats=boats, rolls=rolls, **more)


@pytest.mark.rule("GSR 13.2", "GSR 13.2.1")
@pytest.mark.parametrize(
    ("turn", "order", "air", "strike", "level"),
    [
        (2, "done", 10, 7, "superiority"),
        (2, "convert 2", 8, 8, "advantage"),
        (2, "convert 4", 6, 9, "contested"),
        (4, "convert 4", 10, 9, "superiority"),
    ],
)
def test_given_strike_points_are_added_to_at_two_for_one(position, turn, order, air, strike, level):
    game = position(at=AIR_STEPS, turn=turn)
    assert game.refuse("allied", "convert 3").rule == "GSR 13.2"
    assert game.refuse("allied", "convert 16").rule == "SR 6.2"
    game.play("allied", order)
    assert (game.track("air-points", "allied"), game.track("strike-points", "allied")) == (air, strike)
    assert game.get(Conditions).air_level == level


@pytest.mark.rule("GSR 13.2.1")
def test_converting_too_much_hands_iran_the_air(position):
    game = position("persian-incursion", at=AIR_STEPS, turn=2, rolls=[4, 0], patrol_boats={"persian-gulf": 1})
    game.play("allied", "convert 10")
    assert (game.get(Conditions).air_holder, game.get(Conditions).air_level) == (IRAN, "advantage")


@pytest.mark.rule("GSR 13.2")
def test_conversion_is_not_asked_in_the_first_turn_or_with_no_target(position):
    assert position(at=AIR_STEPS, turn=1).decisions == ()
    assert position(at=AIR_STEPS, turn=2, patrol_boats={"persian-gulf": 0}).decisions == ()


@pytest.mark.rule("GSR 13.2.2")
def test_three_points_and_one_for_each_warship_in_a_sea_hex(position):
    ships = {"CVN1": "2411", "SAG1": "2412", "AMPH1": "2411", "CVN2": "gulf-inshore"}
    game = position("persian-incursion", place=ships, at=AIR_STEPS, turn=2, patrol_boats={"persian-gulf": 1})
    assert game.decisions == (Conversion("allied", 1),)
    game.play("allied", "convert 3")
    assert game.track("strike-points", "allied") == 3 + 2 + 3
    assert position(place=ships, at=AIR_STEPS).track("strike-points", "allied") == 7


@pytest.mark.rule("GSR 13.2.2")
def test_a_warship_in_port_adds_no_strike_point(position):
    game = position("persian-incursion", place={"SAG1": "2507"}, control={"2507": "allied"}, at=AIR_STEPS, turn=2)
    assert game.track("strike-points", "allied") == 3


@pytest.mark.rule("GSR 13.2.3")
@pytest.mark.parametrize(
    ("points", "roll", "boxes"),
    [(6, 2, 2), (6, 3, 1), (6, 6, 1), (6, 7, 0), (5, 2, 2), (5, 3, 1), (1, 0, 2), (1, 1, 1), (1, 2, 0)],
)
def test_a_strike_hits_on_its_points_and_twice_under_half(position, points, roll, boxes):
    game = striking(position, 9, roll)
    game.play("allied", f"strike gulf-boats with {points}")
    assert game.track("patrol-boats", "persian-gulf") == 4 - boxes
    assert game.track("strike-points", "allied") == 7 - points


@pytest.mark.rule("GSR 13.2.3")
@pytest.mark.parametrize(("assigned", "left"), [(6, 5), (1, 0)])
def test_air_defense_takes_points_off_a_strike(position, assigned, left):
    game = striking(position, 0, 6, air_holder="allied", air_level="superiority")
    game.play("allied", f"strike gulf-boats with {assigned}")
    assert (game.last(Struck).points, game.last(Struck).hits) == (left, 0)


@pytest.mark.rule("GSR 13.2.3")
def test_a_target_is_struck_once_with_one_to_six_points(position):
    game = striking(position, 9, 9)
    for order in ("gulf-boats with 7", "gulf-boats with 0", "2410 with 1"):
        assert game.refuse("allied", f"strike {order}").rule == "GSR 13.2.3"
    game.play("allied", "strike gulf-boats with 5")
    assert game.refuse("allied", "strike gulf-boats with 1").rule == "GSR 13.2.3"
    assert game.refuse("allied", "strike oman-boats with 3").rule == "GSR 13.2.2"


@pytest.mark.rule("GSR 13.2.3")
def test_half_the_points_are_counted_after_air_defense(position):
    """By the errata 5 points less 1 are 4, and a 2 is not under half of them."""
    game = striking(position, 0, 2, air_holder="allied", air_level="superiority")
    game.play("allied", "strike gulf-boats with 5")
    assert (game.last(Struck).points, game.last(Struck).hits) == (4, 1)


@pytest.mark.rule("GSR 5.5.2.3", "SR 6.6.1")
def test_a_track_is_a_naval_unit_to_the_air_defense(position):
    game = striking(position, 9, 9)
    game.play("allied", "strike gulf-boats with 5")
    assert game.last(AirDefenseFired).roll.total == 9 - 2
