"""What can be struck, and electronic detection."""

import pytest

from engine.advanced.detection import strike_targets
from tests.engine.advanced.flying import IRAN, strike_phase
from tests.positions import advanced


def seen(game, side, id):
    return id in strike_targets(game.view(side), side)


def test_only_a_detected_unit_can_be_struck():
    game = strike_phase(air=["F-16/1"], place={"44QBH": "6218"})
    assert game.refuse("allied", "airstrike on 44QBH with F-16/1").rule == "SR 21.0"


@pytest.mark.parametrize(("hex", "detected"), [("2409", True), ("2509", False)])
def test_a_unit_next_to_an_enemy_is_detected_whoever_holds_the_air(hex, detected):
    game = advanced(place={"173": "2309", "44QBH": hex}, air_holder=IRAN, air_level="advantage", at=None)
    assert seen(game, "allied", "44QBH") == detected


@pytest.mark.parametrize(("level", "reach"), [("contested", 6), ("advantage", 15), ("superiority", 30)])
def test_the_air_level_gives_the_range_of_reconnaissance(level, reach):
    board = advanced(at=None).board
    land = [id for id in board.hexes if board.kind(id) == "land"]
    near, far = (next(id for id in land if board.distance("0107", id) == n) for n in (reach, reach + 1))
    holder = "allied" * (level != "contested")
    place = {"173": "0107", "44QBH": near, "8Najaf": far}
    game = advanced(place=place, boxes=[], air_holder=holder, air_level=level, at=None)
    assert (seen(game, "allied", "44QBH"), seen(game, "allied", "8Najaf")) == (True, False)


@pytest.mark.rule("GSR 12.2")
def test_supremacy_sees_everywhere_but_iran_never_into_a_holding_box():
    place = {"173": "uae", "1/82": "siri", "2/82": "6218", "44QBH": "omz3"}
    game = advanced(place=place, air_holder="allied", air_level="supremacy", at=None)
    assert seen(game, "allied", "44QBH")
    game = advanced(place=place, air_holder=IRAN, air_level="supremacy", at=None)
    assert [seen(game, IRAN, id) for id in ("173", "1/82", "2/82")] == [False, True, True]


@pytest.mark.rule("GSR 12.1")
@pytest.mark.parametrize(
    ("setting", "attempts"),
    [({}, (6, 3)), ({"intervention": {"RU": 1, "UK": 4, "FR": 4}}, (6, 4)), ({"weather": "storm"}, (3, 2))],
)
def test_attempts_at_electronic_detection(setting, attempts):
    game = advanced(at="electronic-detection", **setting)
    assert (game.track("detection-attempts", "allied"), game.track("detection-attempts", IRAN)) == attempts


@pytest.mark.rule("GSR 12.1")
def test_no_more_attempts_than_a_side_has():
    hqs = ["HQ-82", "HQ-101", "HQ-25", "HQ-10"]
    game = advanced(place=dict.fromkeys(hqs, "uae"), at="electronic-detection")
    assert game.refuse(IRAN, f"listen {' '.join(hqs)}").rule == "GSR 12.1"


@pytest.mark.parametrize(
    ("side", "awacs", "most"), [("allied", 0, 4), ("allied", 2, 4), ("allied", 3, 5), (IRAN, 2, 2)]
)
def test_electronic_detection_finds_hqs_until_reorganization(side, awacs, most):
    hqs = ("HQ-23", "HQ-88") if side == "allied" else ("HQ-82", "HQ-101")
    place = dict.fromkeys(hqs, "omz3" if side == "allied" else "uae") | {"44QBH": "omz3", "173": "uae"}
    game = advanced(place=place, tracks={("awacs", side): awacs}, at="electronic-detection")
    assert game.refuse(side, "listen 44QBH" if side == "allied" else "listen 173").rule == "SR 21.0"
    game.rolls(most, most + 1).play(side, f"listen {' '.join(hqs)}")
    assert [seen(game, side, id) for id in hqs] == [True, False]
    game.run("lift-markers")
    assert not seen(game, side, hqs[0])
