"""What can be struck, and electronic detection."""

import pytest

from engine.advanced.detection import strike_targets
from engine.series import events
from tests.positions import advanced

ALLIED, IRAN = "allied", "non-allied"


def seen(game, side, id):
    return id in strike_targets(game.view(side), side)


@pytest.mark.rule("SR 21.0")
def test_only_a_detected_unit_can_be_struck():
    game = advanced(air=["F-16/1"], place={"44QBH": "2604"}, at="air-strikes")
    assert game.refuse(ALLIED, "airstrike on 44QBH with F-16/1").rule == "SR 21.0"


@pytest.mark.rule("SR 21.1")
def test_installations_airfields_and_beachheads_are_always_detected():
    game = advanced(weather="storm", beachheads=["2608"], at=None)
    assert seen(game, ALLIED, "2706-airbase")
    assert seen(game, ALLIED, "1007-airfield")
    assert seen(game, IRAN, "2608-beachhead")


@pytest.mark.rule("SR 21.1")
@pytest.mark.parametrize(
    ("watcher", "here", "there", "detected"),
    [
        ("173", "2309", "2409", True),
        ("HQ-82", "2309", "2409", True),
        ("173", "2309", "2509", False),
        ("AH-64/82", "2309", "2409", False),
        ("173", "siri", "siri", True),
        ("173", "lavan", "siri", False),
    ],
)
def test_a_unit_next_to_an_enemy_ground_unit_is_detected(watcher, here, there, detected):
    game = advanced(place={watcher: here, "HQ-MoM": there}, weather="storm", at=None)
    assert seen(game, ALLIED, "HQ-MoM") == detected


@pytest.mark.rule("SR 21.2", "SR 21.4")
@pytest.mark.parametrize(
    ("id", "hex", "weather", "detected"),
    [
        ("44QBH", "2906", "clear", True),
        ("44QBH", "2605", "overcast", True),
        ("44QBH", "6218", "clear", True),
        ("MSU-IRI/1", "2906", "clear", True),
        ("44QBH", "2906", "storm", False),
        ("44QBH", "2604", "clear", False),
        ("44QBH", "2503", "clear", False),
        ("HQ-MoM", "2906", "clear", False),
        ("Depot-IRI/1", "2906", "clear", False),
    ],
)
def test_air_reconnaissance_sees_troops_in_the_open_whoever_holds_the_air(id, hex, weather, detected):
    game = advanced(place={id: hex}, weather=weather, air_holder=IRAN, air_level="supremacy", at=None)
    assert seen(game, ALLIED, id) == detected


@pytest.mark.rule("SR 21.2", "GSR 12.2")
def test_iran_sees_the_map_and_the_islands_and_the_allies_the_zones_too():
    place = {"173": "uae", "1/82": "siri", "2/82": "6218", "Arty/25": "2906", "44QBH": "omz1", "8Najaf": "omz2"}
    game = advanced(place=place, at=None)
    assert [seen(game, IRAN, id) for id in ("173", "1/82", "2/82", "Arty/25")] == [False, True, True, False]
    assert [seen(game, ALLIED, id) for id in ("44QBH", "8Najaf")] == [True, False]


@pytest.mark.rule("GSR 12.1", "SR 21.3.1")
@pytest.mark.parametrize(
    ("setting", "attempts"),
    [
        ({}, (6, 3)),
        ({"intervention": {"RU": 1, "UK": 4, "FR": 4}}, (6, 4)),
        ({"weather": "overcast"}, (6, 3)),
        ({"weather": "storm"}, (4, 1)),
        ({"weather": "storm", "intervention": {"PRC": 1}}, (4, 2)),
    ],
)
def test_attempts_at_electronic_detection(setting, attempts):
    game = advanced(at="electronic-detection", **setting)
    assert (game.track("detection-attempts", ALLIED), game.track("detection-attempts", IRAN)) == attempts


@pytest.mark.rule("GSR 12.1")
def test_no_more_attempts_than_a_side_has():
    hqs = ["HQ-82", "HQ-101", "HQ-25", "HQ-10"]
    game = advanced(place=dict.fromkeys(hqs, "uae"), at="electronic-detection")
    assert game.refuse(IRAN, f"listen {' '.join(hqs)}").rule == "GSR 12.1"


@pytest.mark.rule("SR 21.3")
@pytest.mark.parametrize(("side", "awacs", "most"), [(ALLIED, 0, 4), (ALLIED, 2, 4), (ALLIED, 3, 5), (IRAN, 2, 3)])
def test_electronic_detection_finds_hqs_until_reorganization(side, awacs, most):
    hqs = ("HQ-23", "HQ-88") if side == ALLIED else ("HQ-82", "HQ-101")
    place = dict.fromkeys(hqs, "omz3" if side == ALLIED else "uae") | {"44QBH": "omz3", "173": "uae"}
    game = advanced(place=place, tracks={("awacs", side): awacs}, at="electronic-detection")
    assert game.refuse(side, "listen 44QBH" if side == ALLIED else "listen 173").rule == "SR 21.3"
    game.rolls(most, most + 1).play(side, f"listen {' '.join(hqs)}")
    assert [seen(game, side, id) for id in hqs] == [True, False]
    game.run("lift-markers")
    assert not seen(game, side, hqs[0])


@pytest.mark.rule("SR 21.3")
def test_artillery_can_be_heard_and_an_hq_aboard_can_not():
    game = advanced(place={"Arty/25": "2906", "AMPH1": "2609", "HQ-11MEU": "AMPH1"}, at="electronic-detection")
    assert game.refuse(IRAN, "listen HQ-11MEU").rule == "SR 21.3"
    game.rolls(3).play(IRAN, "listen Arty/25")
    assert seen(game, IRAN, "Arty/25")


@pytest.mark.rule("SR 21.3")
def test_a_target_may_be_tried_again():
    game = advanced(place={"HQ-MoM": "2906", "HQ-SoS": "2906"}, at="electronic-detection").rolls(9, 9, 0)
    game.play(ALLIED, "listen HQ-MoM", "listen HQ-MoM HQ-MoM HQ-MoM")
    assert (seen(game, ALLIED, "HQ-MoM"), game.track("detection-attempts", ALLIED)) == (True, 3)


@pytest.mark.rule("SR 21.3", "GSR 12.1")
@pytest.mark.parametrize(("first", "totals"), [("", [8, 9, 9, 9]), ("by iri", [9, 8, 9, 9])])
def test_russias_one_attempt_is_the_better(first, totals):
    game = advanced(place={"HQ-82": "uae"}, intervention={"RU": 1}, at="electronic-detection").rolls(9, 9, 9, 9)
    game.play(IRAN, f"listen HQ-82 {first}", "auto")
    assert [tried.roll.total for tried in game.events(events.Tested)] == totals


@pytest.mark.rule("SR 21.3")
def test_the_sides_take_turns_and_each_may_hear_the_others_result_first():
    game = advanced(place={"HQ-82": "uae", "HQ-MoM": "2906"}, at="electronic-detection").rolls(9, 9, 9, 9)
    assert game.waiting == (IRAN,)
    for side, target in ((IRAN, "HQ-82"), (ALLIED, "HQ-MoM")) * 2:
        assert game.refuse(side, "wait").rule == "SR 21.3"
        game.play(side, f"listen {target}", "wait")
    assert (game.track("detection-attempts", IRAN), game.track("detection-attempts", ALLIED)) == (1, 4)
