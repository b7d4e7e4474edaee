"""Naval detection."""

import pytest

from engine.advanced.naval.events import ShipsSought
from engine.advanced.naval.search import ship_detected
from engine.core.dice import net
from engine.series.events import BattleFought
from tests.engine.advanced.flying import IRAN
from tests.positions import advanced

CHINA = {"PRC": 2}
OURS = dict.fromkeys(("oman-sea", "oman-inshore", "gulf-sea", "gulf-inshore"), "allied")
CALM = {"sea": OURS, "patrol_boats": {"persian-gulf": 0, "gulf-of-oman": 0}, "tracks": {("awacs", IRAN): 0}}
pytestmark = pytest.mark.rule("SR 17.1.2")


def marks(game, id):
    return [mark for mark in game.units[id].marks if "detected" in mark]


def test_each_ship_has_its_own_roll_which_replaces_its_marker():
    place = dict.fromkeys(("CVN1", "SAG1", "AMPH1", "CVN2"), "oman-sea")
    game = advanced(place=place, detected=["SAG1", "CVN2"], turn=2, at="naval-detection", rolls=[2, 3, 6, 7], **CALM)
    assert [marks(game, id) for id in place] == [["detected"], ["area-detected"], ["area-detected"], []]


def test_the_roll_before_the_game_stands_for_turn_one():
    assert advanced(place={"CVN1": "oman-sea"}, turn=1, at="naval-detection").events(ShipsSought) == []
    assert len(advanced(place={"CVN1": "indian-ocean"}, turn=0, at="naval-detection").events(ShipsSought)) == 1


def test_a_ship_in_port_is_area_detected_with_no_roll():
    game = advanced(place={"CVN1": "diego-garcia"}, turn=2, at="naval-detection")
    assert (game.events(ShipsSought), ship_detected(game.game, game.units["CVN1"])) == ([], True)
    game = advanced(place={"CVN1": "indian-ocean", "173": "uae"}, detected=["CVN1"])
    game.play("allied", "sail CVN1 to diego-garcia", "done")
    assert (game.events(ShipsSought), marks(game, "CVN1")) == ([], [])


@pytest.mark.parametrize(
    ("at", "others", "setting", "amount"),
    [
        ("gulf-sea", {}, {}, 0),
        ("oman-sea", {"SAG1": "oman-sea", "CVN1": "oman-sea"}, {}, -3),
        ("2412", {"SAG1": "gulf-inshore", "CVN1": "gulf-sea"}, {}, -1),
        ("gulf-inshore", {"SAG1": "2412"}, {}, -1),
        ("oman-sea", {}, {"weather": "overcast"}, 1),
        ("oman-sea", {}, {"weather": "storm"}, 3),
        ("oman-sea", {}, {"tracks": {("awacs", "allied"): 3}}, -3),
        ("oman-sea", {}, {"air_holder": "allied", "air_level": "advantage"}, -1),
    ],
)
def test_the_modifiers(at, others, setting, amount):
    game = advanced(place={"SAG-PRC": at, **others}, intervention=CHINA, turn=2, at="naval-detection", **setting)
    assert [net(each.roll.modifiers) for each in game.events(ShipsSought) if each.side == "allied"] == [amount]


@pytest.mark.rule("SR 17.1.2.1")
@pytest.mark.parametrize(("roll", "left"), [(5, ["area-detected"]), (7, [])])
def test_a_ship_that_moves_is_sought_again_and_may_be_lost(roll, left):
    game = advanced(place={"CVN1": "oman-sea", "SAG1": "oman-sea"}, detected=["CVN1", "SAG1"], **CALM)
    game.rolls(roll).play("allied", "sail CVN1 to oman-inshore", "done")
    assert (marks(game, "CVN1"), marks(game, "SAG1")) == (left, ["detected"])


def test_a_ship_that_is_turned_back_is_sought_too():
    game = advanced(place={"SAG1": "oman-sea", "173": "uae"}, tracks={("awacs", IRAN): 0})
    game.rolls(9, 0).play("allied", "sail SAG1 to gulf-sea", "done", "done")
    assert (game.where("SAG1"), marks(game, "SAG1")) == ("oman-sea", ["detected"])


@pytest.mark.parametrize(("before", "after"), [([], ["area-detected"]), (["SAG1"], ["detected"])])
def test_giving_support_gives_a_ship_away(before, after):
    place = {"SAG1": "2412", "173": "2409", "44QBH": "2410"}
    game = advanced(place=place, detected=before, at="basic-combat", **CALM)
    game.play("allied", "attack 2410 with 173 support SAG1")
    game.skip_until(lambda _: game.events(BattleFought))
    assert marks(game, "SAG1") == after
