"""Deliberate damage."""

from dataclasses import replace

import pytest

from engine.advanced.air.state import AirForces
from engine.advanced.damage.events import CollateralRolled
from engine.advanced.damage.helicopters import new_bases
from engine.advanced.damage.orders import Demolition
from engine.advanced.targets import level
from engine.core.dice import net
from engine.series.air.helicopters import missions_left
from engine.series.events import Tested as Rolled
from engine.series.territory import controller
from tests.positions import advanced

IRAN = "non-allied"
pytestmark = pytest.mark.rule("SR 27.2.1")


def threatened(place=None, **setting):
    return advanced(place={"173": "2507", **(place or {})}, at="deliberate-damage", **setting)


@pytest.mark.parametrize(("roll", "marker"), [(1, 3), (2, 2), (3, 2), (4, 1), (7, 1), (8, 0)])
def test_the_chart_needs_no_friendly_unit_and_gives_one_roll(roll, marker):
    game = threatened()
    game.rolls(roll).play(IRAN, "demolish 2706-airbase")
    assert level(game.game, "2706-airbase") == marker
    assert game.refuse(IRAN, "demolish 2706-airbase").rule == "SR 27.2.1"


def test_it_takes_an_enemy_within_two_hexes_and_control():
    game = threatened()
    assert game.board.distance("2507", "2706") == 2
    assert game.refuse(IRAN, "demolish 3918-port").rule == "SR 27.2.1"
    assert advanced(place={"173": "2001"}, at="deliberate-damage").decisions == ()
    held = threatened(control={"2706": "allied"})
    assert held.refuse(IRAN, "demolish 2706-airbase").rule == "SR 27.2.1"


@pytest.mark.parametrize(
    ("place", "target", "amount"),
    [
        ({"44QBH": "2706"}, "2706-airbase", -1),
        ({"44QBH": "2606", "33aM": "2706"}, "2706-airbase", -1),
        ({"8Najaf": "2606"}, "2706-airbase", -2),
        ({"HQ-MoM": "2703"}, "2706-airbase", -2),
        ({"HQ-MoM": "2702"}, "2706-airbase", 0),
        ({}, "2507-port", 3),
        ({"44QBH": "2606", "HQ-MoM": "2606"}, "2507-port", 0),
    ],
)
def test_the_modifiers(place, target, amount):
    game = threatened(place)
    game.play(IRAN, f"demolish {target}")
    assert net(game.last(Rolled).roll.modifiers) == amount


@pytest.mark.rule("GSR 2.7")
def test_everyone_on_an_island_is_at_its_facility():
    game = advanced(place={"173": "lavan", "44QBH": "lavan"}, at="deliberate-damage")
    game.play(IRAN, "demolish lavan-petroleum")
    assert net(game.last(Rolled).roll.modifiers) == 3 - 1


def test_nobody_scores_and_nothing_is_caught_but_the_runway_counts_as_lost():
    game = threatened(air=["F-4/1"])
    game.rolls(0).play(IRAN, "demolish 2706-airbase", "done")
    assert [game.track("turn-points", side) for side in ("allied", IRAN)] == [0, 0]
    assert (game.events(CollateralRolled), game.get(AirForces).runways_lost) == ([], ("2706-airbase",))


def test_what_has_just_been_cleared_can_be_wrecked_before_it_changes_hands():
    place = {"173": "2706", "1/82": "2706"}
    game = advanced(place=place, at=("clearing", "deliberate-damage", "hex-control"), rolls=[0, 9])
    assert (game.decisions, controller(game.game, "2706")) == ((Demolition(IRAN, ("2706",)),), IRAN)
    game.rolls(0).play(IRAN, "demolish 2706-airbase", "done")
    assert (level(game.game, "2706-airbase"), controller(game.game, "2706")) == (2, "allied")


@pytest.mark.rule("SR 27.7.4.5")
def test_a_helicopter_that_leaves_its_sides_own_wreck_keeps_the_next_turns_missions():
    game = threatened({"AH-1/1": "2706"})
    game.game.rewind(replace(game.game.state, phase="Reorganization"))
    game.rolls(0).play(IRAN, "demolish 2706-airbase", "done")
    (displaced,) = game.decisions
    game.play(IRAN, f"fly AH-1/1 to {new_bases(game.game, displaced)[0]}")
    assert game.where("AH-1/1") != "2706"
    assert missions_left(game.game, game.units["AH-1/1"]) == 2
