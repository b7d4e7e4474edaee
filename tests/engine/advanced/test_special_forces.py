"""Recon, targeting, raids and survival."""

import pytest

from engine.advanced.events import OperationRolled
from engine.advanced.strikes.events import StrikeRolled
from engine.advanced.targets import level
from engine.series import events
from tests.positions import advanced

ALLIED, IRAN = "allied", "non-allied"


def operating(side=ALLIED, **setting):
    """With the enemy ruling the air, so that nothing is seen from it."""
    air = {"air_holder": IRAN if side == ALLIED else ALLIED, "air_level": "advantage"}
    return advanced(at="special-operations", side=side, **air | setting)


@pytest.mark.parametrize(
    ("id", "hex", "column", "most"),
    [("HQ-MoM", "2706", "D", 4), ("HQ-MoM", "2604", "B", 2), ("Depot-IRI/1", "2503", "B", 2), ("14IS", "2706", "F", 6)],
)
def test_recon_detects_by_target_and_terrain(id, hex, column, most):
    for die in (most, most + 1):
        game = operating(place={id: hex}).rolls(die, 0)
        game.play(ALLIED, f"recon {id}", "done")
        assert (game.last(OperationRolled).column, "detected" in game.units[id].marks) == (column, die == most)


def test_each_marker_has_one_mission_and_all_are_declared_before_any_roll():
    game = operating(place={"HQ-MoM": "2706"}, tracks={("sof", "US"): 1, ("sof", "IS"): 1})
    game.play(ALLIED, "recon HQ-MoM by us")
    assert game.events(OperationRolled) == []
    assert game.refuse(ALLIED, "raid iran-sams by us").rule == "SR 20.0"
    assert game.refuse(ALLIED, "raid HQ-MoM").rule == "SR 21.0"
    game.play(ALLIED, "raid iran-sams by is")
    assert len(game.events(OperationRolled)) == 2


def test_targeting_takes_one_off_the_strikes_each_time_up_to_two():
    game = operating(air=["F-15E/4"]).rolls(4, 0, 5, 0, 0, 0, 0, 0)
    game.play(ALLIED, *["mark 2706-airbase"] * 4, "done")
    assert [done.result for done in game.events(OperationRolled)] == ["T", "", "T", "T"]
    game.run("air-strikes")
    game.rolls(9, 9).play(ALLIED, "airstrike on 2706-airbase with F-15E/4")
    assert game.last(StrikeRolled).roll.total == 7


@pytest.mark.rule("GSR 6.2.6")
@pytest.mark.parametrize(
    ("target", "place", "weather", "column", "total", "marker"),
    [
        ("2706-airbase", {}, "clear", "B", 2, 1),
        ("2706-airbase", {"1/2": "2706"}, "clear", "B", 3, 0),
        ("2706-airbase", {"14IS": "2706"}, "storm", "B", 3, 0),
        ("2507-airfield", {}, "clear", "C", 1, 2),
        ("1007-airfield", {}, "storm", "E", 1, 3),
        ("fordow-nuclear", {}, "clear", "E", 3, 2),
        ("2604-roads", {}, "clear", "B", 2, 1),
    ],
)
def test_a_raid_on_a_roll_of_two(target, place, weather, column, total, marker):
    game = operating(place=place, weather=weather).rolls(2, 0)
    game.play(ALLIED, f"raid {target}", "done")
    raid = game.last(OperationRolled)
    assert (raid.column, raid.roll.total, level(game, target)) == (column, total, marker)


@pytest.mark.parametrize(
    ("target", "track", "die", "left"),
    [
        ("iran-detection", "detection", 1, 4),
        ("iran-sams", "sams", 1, 7),
        ("iran-missiles", "ballistic-missiles", 4, 35),
    ],
)
def test_a_raid_on_a_track(target, track, die, left):
    game = operating().rolls(die, 0)
    game.play(ALLIED, f"raid {target}", "done")
    assert game.track(track, IRAN) == left


@pytest.mark.parametrize(
    ("side", "order", "nation", "last_safe"),
    [
        (ALLIED, "raid 2706-airbase by us", "US", 8),
        (ALLIED, "raid 2706-airbase by is", "IS", 6),
        (ALLIED, "mark 2706-airbase by is", "IS", 7),
        (IRAN, "mark dhafra-airbase", "IRI", 6),
        (IRAN, "raid dhafra-airbase", "IRI", 5),
    ],
)
def test_survival(side, order, nation, last_safe):
    for die in (last_safe, last_safe + 1):
        game = operating(side, tracks={("sof", nation): 2}).rolls(9, die)
        game.play(side, order, "done")
        assert (game.last(events.Tested).roll.value, game.track("sof", nation)) == (die, 1 + (die == last_safe))


@pytest.mark.rule("GSR 6.2.7.1")
def test_iran_cannot_raid_diego_garcia():
    assert operating(IRAN).refuse(IRAN, "raid diego-garcia-airbase").rule == "GSR 6.2.7.1"


@pytest.mark.rule("GSR 3.2")
@pytest.mark.parametrize("scenario", ["strategic-surprise", "tactical-surprise", "extended-buildup"])
def test_israel_has_two_markers(opening, scenario):
    assert opening(scenario).track("sof", "IS") == 2


@pytest.mark.rule("GSR 3.2")
def test_both_israeli_markers_come_back():
    game = operating().rolls(9, 9, 9, 9)
    game.set_track("sof", "IS", 2)
    game.play(ALLIED, "raid iran-sams by is", "raid iran-detection by is", "done")
    assert game.track("sof", "IS") == 0
    game.game.turn = 2
    game.run("allocations")
    assert game.track("sof", "IS") == 2


@pytest.mark.rule("GSR 3.2")
def test_the_mossad_lost_in_turn_1_is_back_at_the_end_of_turn_2():
    game = operating().rolls(9, 9)
    game.play(ALLIED, "raid iran-sams by is", "done")
    markers = []
    for turn in (1, 2, 3):
        game.game.turn = turn
        game.run("allocations")
        markers.append(game.track("sof", "IS"))
    assert markers == [1, 2, 2]
