"""Detecting and destroying the Naval SSM markers."""

import pytest

from engine.core.dice import net
from engine.iran.decisions import Detection
from engine.iran.missiles.sites import change_site
from engine.iran.state import Missiles, Site
from engine.series.events import AirDefenseFired

SITES = {"2109": True, "2604": False, "3914": True, "4114": False}
NO_FIRE = 9


def site(game, hex, side="allied"):
    return game.view(side).get(Missiles).sites.get(hex)


@pytest.fixture
def searching(position):
    return lambda **more: position("persian-incursion", missiles=SITES, at="detect-missiles", **more)


@pytest.fixture
def striking(position):
    def set_up(missile_points=20):
        tracks = {("strike-points", "allied"): 20, ("missile-points", "non-allied"): missile_points}
        game = position("persian-incursion", missiles=SITES, tracks=tracks, at="strikes")
        change_site(game.game, "2109", revealed=True, detected=True)
        return game

    return set_up


@pytest.mark.rule("GSR 5.5.3.3", "GSR 5.5.3.3.1", "GSR 5.5.3.3.3")
@pytest.mark.parametrize(
    ("die", "seen"), [(0, Site(True, True, True)), (2, Site(True, True, True)), (3, Site(None)), (9, Site(None))]
)
def test_a_search_succeeds_on_two_or_less(searching, die, seen):
    game = searching().rolls(die)
    game.play("allied", "detect 2109")
    assert site(game, "2109") == seen


@pytest.mark.rule("GSR 5.5.3.3.3", "GSR 5.5.3.4.3")
def test_a_dummy_that_is_found_is_removed_for_nothing(searching):
    game = searching().rolls(2)
    game.play("allied", "detect 2604")
    assert site(game, "2604") is None
    assert (game.track("victory-points", "allied"), game.track("missile-points", "non-allied")) == (0, 20)


@pytest.mark.rule("GSR 5.5.3.3.1")
@pytest.mark.parametrize(
    ("options", "attempts"),
    [((), 3), (["gsr-16.13.1"], 4), (["gsr-16.13.2"], 4), (["gsr-16.13.1", "gsr-16.13.2"], 5), (["gsr-16.13.3"], 3)],
)
def test_three_attempts_and_one_for_each_western_ally(searching, options, attempts):
    game = searching(options=options).rolls(*[9] * attempts)
    assert game.refuse("allied", "detect" + " 2109" * (attempts + 1)).rule == "GSR 5.5.3.3.1"
    game.play("allied", *["detect 2109"] * (attempts - 1))
    assert game.decisions == (Detection("allied"),)
    game.play("allied", "detect 3914")
    assert game.decisions == ()


@pytest.mark.rule("GSR 5.5.3.3.1")
def test_attempts_are_not_saved_for_another_turn(searching):
    game = searching()
    game.play("allied", "done")
    game.run("detect-missiles")
    assert game.track("detection-attempts", "allied") == 3


def test_a_second_try_that_is_not_needed_is_kept(searching):
    game = searching().rolls(0)
    game.play("allied", "detect 2109 2109")
    assert game.track("detection-attempts", "allied") == 2
    assert game.refuse("allied", "detect 2109").rule == game.refuse("allied", "detect 2108").rule == "GSR 5.5.3.3.1"


@pytest.mark.rule("GSR 5.5.3.3", "GSR 5.5.3.3.3", "GSR 5.5.3.4")
def test_a_marker_that_is_only_revealed_cannot_be_struck(striking):
    game = striking()
    change_site(game.game, "3914", revealed=True)
    for hex in ("3914", "4114"):
        assert game.refuse("allied", f"strike {hex} with 6").rule == "GSR 5.5.3.3.3"


@pytest.mark.rule("GSR 5.5.3.4", "GSR 5.5.3.4.1")
@pytest.mark.parametrize(
    ("die", "after"),
    [(2, None), (3, Site(True, True, True, True)), (6, Site(True, True, True, True)), (7, Site(True, True, True))],
)
def test_a_strike_of_six_points(striking, die, after):
    game = striking().rolls(NO_FIRE, die)
    game.play("allied", "strike 2109 with 6")
    assert site(game, "2109") == after
    assert game.track("victory-points", "allied") == (0 if after else 2)


@pytest.mark.rule("GSR 5.5.3.4.1", "GSR 13.2.3")
def test_a_second_strike_finishes_a_damaged_marker(striking):
    game = striking().rolls(NO_FIRE, 4, NO_FIRE, 4)
    game.play("allied", "strike 2109 with 4", "strike 2109 with 4")
    assert site(game, "2109") is None
    assert game.get(Missiles).real_left == 1


@pytest.mark.rule("GSR 5.5.3.4.1", "GSR 13.2.3")
@pytest.mark.parametrize("dice", [(9,), (4, 9)])
def test_a_miss_ends_the_turns_strikes_on_a_marker(striking, dice):
    game = striking()
    for die in dice:
        game.rolls(NO_FIRE, die).play("allied", "strike 2109 with 4")
    assert game.refuse("allied", "strike 2109 with 4").rule == "GSR 13.2.3"


@pytest.mark.rule("GSR 5.5.3", "GSR 5.5.3.3.3")
def test_reorganization_lifts_the_damage_but_not_the_detection(striking):
    game = striking().rolls(NO_FIRE, 4)
    game.play("allied", "strike 2109 with 4")
    game.run("recover")
    assert site(game, "2109") == Site(True, revealed=True, detected=True)


@pytest.mark.rule("GSR 5.5.3.4.3")
@pytest.mark.parametrize(("before", "after"), [(20, 19), (4, 3), (3, 3), (0, 0)])
def test_a_point_is_lost_when_points_outnumber_the_markers_left(striking, before, after):
    """Three are left, two of them dummies."""
    game = striking(missile_points=before).rolls(NO_FIRE, 0)
    game.play("allied", "strike 2109 with 6")
    assert game.track("missile-points", "non-allied") == after


@pytest.mark.rule("GSR 5.5.3.4")
@pytest.mark.parametrize(("real", "points"), [(True, 2), (False, 0)])
def test_by_the_errata_a_marker_is_removed_by_clearing_its_hex(position, real, points):
    game = position("persian-incursion", missiles={"3914": real}, place=dict.fromkeys(("173", "1/82"), "3915"))
    game.play("allied", "move 173 1/82 to 3914")
    assert site(game, "3914") is not None
    game.rolls(0, 9).run("clearing", "hex-control")
    assert site(game, "3914") is None
    assert game.track("victory-points", "allied") == points


def test_iran_s_own_units_leave_a_marker_hidden(position):
    game = position("persian-incursion", missiles=SITES, place={"25Cdo": "3915"}, side="non-allied")
    game.play("non-allied", "move 25Cdo to 3914")
    assert site(game, "3914") == Site(None)


@pytest.mark.rule("GSR 5.5.3", "SR 6.6.1")
def test_a_marker_is_an_installation_to_the_air_defenses(position):
    """No runway, port or facility is within two hexes of 4114."""
    tracks = {("strike-points", "allied"): 6}
    game = position("persian-incursion", missiles={"4114": True}, detected=["4114"], tracks=tracks, at="strikes")
    game.rolls(NO_FIRE, 9).play("allied", "strike 4114 with 6")
    assert net(game.last(AirDefenseFired).roll.modifiers) == -2
