"""Advance after combat."""

import pytest

from engine.series import events
from engine.series.decisions import Combat, Pursuit
from engine.series.state import Assaults
from engine.series.territory import is_clearing
from tests.engine.series.ground.battlefield import HEX, attack_on, facing, preview, strike
from tests.engine.situations import IRAN, stack

ROAD_IN = "4709-4710:secondary"
ROAD_ON = "4710-4711:secondary"


def wipe_out(game, order):
    """Fight with a die that costs the defender a step, and the attacker none."""
    return strike(game, order, next(result for result in preview(game, order).results if result.startswith("-/")))


def emptied(place, features="", **more):
    """Return the game once all the Allied combat units have eliminated a battalion in 4710."""
    game = facing({**place, "1/1IH": HEX}, features, **more)
    ring = {id: at for id, at in place.items() if at in game.board.neighbours(HEX) and at != "4711"}
    return wipe_out(game, attack_on(HEX, ring, "allied", game))


def ids_in(game, hex):
    return {unit.id for unit in game.at(hex)}


@pytest.mark.rule("SR 9.9", "SR 9.2.8")
def test_at_least_one_attacker_must_advance():
    game = wipe_out(facing({**stack("4709", "1/82 2/82 3/82"), "1/1IH": HEX}), "attack 4710 with 1/82 2/82")
    assert game.decisions == (Pursuit("allied", HEX, ("1/82", "2/82")),)
    assert game.refuse("allied", "advance 3/82").rule == "SR 9.9"
    game.play("allied", "advance 2/82")
    assert (ids_in(game, HEX), game.decisions) == ({"2/82"}, (Combat("allied", "basic"),))


@pytest.mark.rule("SR 9.9")
@pytest.mark.parametrize("order", ["stay", "done"])
def test_declining_to_advance_sends_only_the_weakest_attacker(order):
    game = emptied(stack("4709", "1/82 1/7 HQ-82"))
    game.play("allied", order)
    assert (ids_in(game, HEX), game.decisions) == ({"1/7"}, (Combat("allied", "basic"),))


@pytest.mark.rule("SR 9.9")
def test_a_lone_attacker_advances_unasked_whatever_zones_there_are():
    assert emptied({"173": "4709", "8Najaf": "4809"}).where("173") == HEX


@pytest.mark.rule("SR 9.9")
def test_the_defender_never_advances():
    game = strike(facing({"44QBH": "4709", "3/25": HEX}, side=IRAN), "attack 4710 with 44QBH", "2/-", side=IRAN)
    assert (ids_in(game, "4709"), game.decisions) == (set(), (Combat(IRAN, "basic"),))


@pytest.mark.rule("SR 9.9")
def test_non_combat_units_stacked_with_an_attacker_may_go_along():
    game = emptied({**stack("4709", "1/82 HQ-82"), "HQ-101": "4809"})
    for order in ("advance HQ-82", "advance 1/82 HQ-101"):
        assert game.refuse("allied", order).rule == "SR 9.9"
    game.play("allied", "advance 1/82 HQ-82")
    assert ids_in(game, HEX) == {"1/82", "HQ-82"}


@pytest.mark.rule("SR 9.9")
def test_a_non_combat_unit_may_go_along_though_the_attacker_that_it_was_stacked_with_is_eliminated():
    game = facing({**stack("4709", "1/7 Arty/82"), "1/82": "4809", "1/1IH": HEX})
    order = "attack 4710 with 1/7 1/82 lead 1/7"
    strike(game, order, next(result for result in preview(game, order).results if result.startswith("1/1")))
    assert not game.units["1/7"].in_play
    game.play("allied", "advance 1/82 Arty/82")
    assert ids_in(game, HEX) == {"1/82", "Arty/82"}


@pytest.mark.rule("SR 9.2.8")
@pytest.mark.parametrize(
    ("features", "too_many", "all_that_fit"),
    [("", "1/25 2/25 3/25", {"1/25", "2/25"}), (f"4710:mountain {ROAD_IN}", "1/25 2/25", {"1/25", "3/25"})],
)
def test_four_points_advance_or_three_into_mountains_even_of_one_division(features, too_many, all_that_fit):
    game = emptied(stack("4709", "1/25 2/25 3/25"), features)
    assert game.refuse("allied", f"advance {too_many}").rule == "SR 9.2.8"
    game.play("allied", "advance")
    assert ids_in(game, HEX) == all_that_fit


@pytest.mark.rule("SR 9.9.1", "SR 9.2.8")
def test_vehicles_go_one_further_through_zones_and_the_rest_may_follow_within_the_limit():
    game = emptied({**stack("4709", "1/25 2/25 3/25"), "3-LAR": "4609", "8Najaf": "4810"})
    assert game.refuse("allied", "advance 3/25 to 4711").rule == "SR 9.9.1"
    game.play("allied", "advance 1/25 3-LAR to 4711")
    assert game.last(events.Moved).path == ("4609", HEX, "4711")
    assert game.decisions == (Pursuit("allied", HEX, ("3/25",), advanced=3),)
    game.play("allied", "stay")
    assert ids_in(game, HEX) == set()


@pytest.mark.rule("SR 9.9.1")
@pytest.mark.parametrize(
    ("features", "more", "goes"),
    [
        ("4711:rough", {}, True),
        ("4711:size=town 4711:air=airfield", {}, True),
        ("", {"weather": "storm"}, False),
        ("4710:size=city", {}, False),
        ("4710:urban", {}, False),
        ("4710:air=airbase", {}, False),
        ("4711:size=city", {}, False),
        ("4711:urban", {}, False),
        ("4711:air=airbase", {}, False),
        ("4711:highland", {}, False),
        (f"4711:highland {ROAD_ON}", {}, True),
        ("4710:highland", {}, False),
        (f"4710:highland {ROAD_ON}", {}, True),
        ("4710-4711:river", {}, False),
        (f"4710-4711:river 4710-4711:bridge {ROAD_ON}", {}, True),
        ("4709-4710:river", {}, False),
        (f"4709-4710:river {ROAD_ON}", {}, True),
        (f"4709-4710:river 4709-4710:bridge {ROAD_IN}", {}, False),
        (f"4709-4710:river 4709-4710:bridge {ROAD_IN} {ROAD_ON}", {}, True),
    ],
)
def test_where_the_second_hex_is_open(features, more, goes):
    game = emptied(stack("4709", "1/25 3/25"), features, **more)
    if goes:
        game.play("allied", "advance 1/25 to 4711")
        assert game.where("1/25") == "4711"
    else:
        assert game.refuse("allied", "advance 1/25 to 4711").rule == "SR 9.9.1"


@pytest.mark.rule("SR 9.9.1")
@pytest.mark.parametrize("occupant", ["44QBH", "173"])
def test_the_second_hex_must_be_vacant(occupant):
    game = emptied({**stack("4709", "1/25 3/25"), occupant: "4711"})
    assert "vacant" in game.refuse("allied", "advance 1/25 to 4711").reason


@pytest.mark.rule("SR 9.9.1")
def test_vehicles_may_follow_one_another_to_a_second_hex_but_not_join_an_attacker_that_stays():
    game = emptied({"1/25": "4709", "3-LAR": "4609", "1-LAR": "4809"})
    game.play("allied", "advance 1/25 to 4711")
    assert "vacant" in game.refuse("allied", "advance 3-LAR to 4809").reason
    game.play("allied", "advance 3-LAR to 4711")
    assert ids_in(game, "4711") == {"1/25", "3-LAR"}


@pytest.mark.rule("SR 9.9.1")
@pytest.mark.parametrize(("terrain", "refuge", "goes"), [("flat", "4712", True), ("highland", "4711", False)])
def test_it_takes_a_retreat_of_two_hexes(terrain, refuge, goes):
    game = facing({**stack("4709", "3/92 3/88"), "3/25": HEX}, f"4710:{terrain} 4710-4810:secondary", side=IRAN)
    strike(game, "attack 4710 with 3/92 3/88", "-/1R", side=IRAN)
    game.play("allied", f"retreat to {refuge}")
    if goes:
        game.play(IRAN, "advance to 4810")
        assert ids_in(game, "4810") == {"3/92", "3/88"}
    else:
        assert "only one hex" in game.refuse(IRAN, "advance to 4810").reason


@pytest.mark.rule("SR 9.9.2")
@pytest.mark.parametrize("features", ["4710:size=city", "4710:urban", "4710:air=airbase"])
def test_an_advance_into_a_city_or_an_installation_brings_a_clearing_marker(features):
    game = emptied({"173": "4709"}, features)
    assert (game.where("173"), is_clearing(game.game, "allied", HEX)) == (HEX, True)


@pytest.mark.rule("SR 9.9.4", "SR 9.9.1")
def test_every_marine_lands_after_which_nobody_need_follow_and_nobody_goes_further():
    game = facing({"AMPH1": "2411", **stack("AMPH1", "1/7 2/7"), "1/25": "2409", "1/1IH": "2410"})
    game.game.put(Assaults(dict.fromkeys(("1/7", "2/7"), "2410")))
    wipe_out(game, "attack 2410 with 1/25")
    assert {"1/7", "2/7"} <= ids_in(game, "2410")
    assert "after a landing" in game.refuse("allied", "advance 1/25 to 2311").reason
    game.play("allied", "stay")
    assert game.where("1/25") == "2409"
