"""The bridges of HQs. A river with no bridge runs between 0307 and 0407, and the road crosses it from 0406 to 0407."""

import pytest

from engine.advanced.damage.state import Damage
from engine.advanced.hq_bridges import HqBridges
from engine.advanced.state import DETECTED, Nuclear
from engine.series import events
from engine.series.ground.bridges import set_blown
from engine.series.ground.costs import bridged, going
from engine.umpire.correction import correct
from tests.positions import advanced

pytestmark = pytest.mark.rule("SR 18.2.5")

ALLIED, IRAN = "allied", "non-allied"
ORDER = "bridge 0307 to 0407 with HQ-MoM"


def river(place=(), side=IRAN, **setting):
    return advanced(place={"HQ-MoM": "0407"} | dict(place), side=side, **{"season": "wet"} | setting)


def built(place=()):
    game = river(place).rolls(0)
    game.play(IRAN, ORDER, "done")
    return game


def segment(game, side, *orders):
    game.run("basic-movement", side=side)
    if game.decisions:
        game.play(side, *orders, "done")


@pytest.mark.parametrize(("weather", "die", "stands"), [("clear", 6, True), ("clear", 7, False), ("storm", 6, False)])
def test_it_is_rolled_for_as_a_repair_when_the_segment_ends_and_is_free(weather, die, stands):
    game = river(weather=weather).rolls(die)
    points = game.track("supply-points", "IRI")
    game.play(IRAN, ORDER)
    assert game.events(events.Tested) == []
    game.play(IRAN, "done")
    assert (bridged(game.game, "0307", "0407"), game.track("supply-points", "IRI")) == (stands, points)


def test_it_spares_anyone_the_cost_of_the_river():
    games = [river({"173": "uae"}), built({"173": "uae"})]
    wading, crossing = (going(game.game, game.units["173"]).strides("0307")["0407"] for game in games)
    assert wading - crossing == 6


def test_it_joins_the_road_again_where_the_bridge_is_down():
    game = river()
    before = going(game.game, game.units["HQ-MoM"]).strides("0407")["0406"]
    set_blown(game.game, ("0406", "0407"), down=True)
    game.rolls(0).play(IRAN, "bridge 0406 to 0407 with HQ-MoM", "done")
    assert going(game.game, game.units["HQ-MoM"]).strides("0407")["0406"] == before


@pytest.mark.parametrize(
    ("setting", "order", "rule"),
    [
        ({"season": "dry"}, ORDER, "GSR 2.9"),
        ({}, "bridge 0406 to 0407 with HQ-MoM", "SR 18.2.5"),
        ({"place": {"HQ-MoM": "2208"}}, "bridge 2208 to 2209 with HQ-MoM", "SR 18.2.5"),
        ({"place": {"HQ-MoM": "2906"}}, ORDER, "SR 18.2.5"),
        ({"place": {"14IS": "0407"}}, "bridge 0307 to 0407 with 14IS", "SR 18.2.5"),
        ({"place": {"173": "0408", "1/82": "0408"}}, ORDER, "SR 18.2.5"),
        ({"place": {"173": "0307"}}, ORDER, "SR 27.10.2"),
    ],
    ids=["dry", "bridged", "sea", "far", "no HQ", "zone", "enemy on the bank"],
)
def test_what_is_refused(setting, order, rule):
    assert river(**setting).refuse(IRAN, order).rule == rule


def test_building_takes_a_bank_within_the_hqs_range_but_keeping_takes_only_the_line():
    """The HQ's range is 3. By road 0708 and 0808 both have a line to 0407, which is 3 and 4 hexes away."""
    assert "range of 3" in str(river({"HQ-MoM": "0808"}).refuse(IRAN, ORDER))
    game = built({"HQ-MoM": "0708"})
    game.game.change("HQ-MoM", at="0808")
    segment(game, IRAN)
    assert bridged(game.game, "0307", "0407")


def test_an_airborne_hq_needs_a_line_to_a_source():
    order = "bridge 0307 to 0407 with HQ-82"
    place = {"HQ-MoM": "omz1", "HQ-82": "0407"}
    assert "airborne" in str(river(place, ALLIED).refuse(ALLIED, order))
    game = river(place | {"Depot-US/1": "0407"}, ALLIED).rolls(0)
    game.play(ALLIED, order, "done")
    assert bridged(game.game, "0307", "0407")


def test_an_hq_has_one_bridge_which_can_be_moved_over_two_segments():
    game = built()
    other = "bridge 0407 to 0507 with HQ-MoM"
    game.run("basic-movement", side=IRAN)
    game.play(IRAN, "unbridge HQ-MoM")
    assert game.refuse(IRAN, other).rule == "SR 18.2.5"
    assert bridged(game.game, "0307", "0407")
    game.play(IRAN, "done")
    segment(game.rolls(0), IRAN, other)
    assert game.get(HqBridges).standing == {"HQ-MoM": ("0407", "0507")}


@pytest.mark.parametrize("mover", [ALLIED, IRAN])
def test_it_comes_up_when_any_segment_ends_with_the_hq_too_far_away(mover):
    game = built()
    game.game.change("HQ-MoM", at="2906")
    segment(game, mover)
    assert game.get(HqBridges) == HqBridges()


@pytest.mark.parametrize(("guard", "lost"), [({}, ("HQ-MoM",)), ({"14IS": "0407"}, ())])
def test_an_enemy_at_one_end_takes_it_for_good_unless_a_combat_unit_holds_the_other(guard, lost):
    game = built(guard)
    game.add("173", "0307")
    segment(game, ALLIED)
    assert (game.get(HqBridges).lost, bridged(game.game, "0307", "0407")) == (lost, not lost)


def test_blowing_it_ends_it_for_good_and_scores_nothing():
    game = built({"14IS": "0407"})
    segment(game.rolls(0), IRAN, "blow 0307 to 0407")
    assert (game.get(HqBridges).lost, game.track("victory-points", ALLIED)) == (("HQ-MoM",), 0)
    game.run("basic-movement", side=IRAN)
    assert "for good" in str(game.refuse(IRAN, ORDER))


@pytest.mark.parametrize(("die", "marker", "lost"), [(5, 1, ()), (1, 0, ("HQ-MoM",))])
def test_it_is_raided_like_any_bridge_and_once_from_either_end(die, marker, lost):
    game = built()
    game.run("special-operations")
    game.play(ALLIED, "raid 0307-0407-bridge")
    assert game.refuse(ALLIED, "raid 0407-0307-bridge").rule == "SR 20.2.1"
    game.rolls(die, 0).play(ALLIED, "done")
    assert (game.get(Damage).levels.get("0307-0407-bridge", 0), game.get(HqBridges).lost) == (marker, lost)
    assert game.track("victory-points", ALLIED) == 0


def test_a_nuclear_attack_on_a_bank_takes_it_for_good():
    game = built({"14IS": "0307"})
    game.mark(["14IS"], DETECTED)
    game.put(Nuclear(released=True))
    game.run("nuclear-strikes")
    game.rolls(0, 9).play(ALLIED, "nuke 14IS confirm", "done")
    assert game.get(HqBridges).lost == ("HQ-MoM",)


def test_an_umpire_can_place_it_and_free_it():
    game = river()
    correct(game.game, "hq-bridge HQ-MoM 0307 0407")
    assert bridged(game.game, "0307", "0407")
    correct(game.game, "hq-bridge HQ-MoM none")
    assert game.get(HqBridges) == HqBridges()
