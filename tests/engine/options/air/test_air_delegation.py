"""Doctrine and the umpire, with the air options."""

import pytest

from engine.core.errors import Refusal
from engine.options.air.counter_air.markers import markers
from engine.options.air.strain import strain_of
from engine.umpire import correct, read_correction
from tests.engine.advanced.flying import IRAN, defenses
from tests.engine.options.air.patrols import AIR, AIR_PHASE, ON, assigned, on_patrol
from tests.engine.players.delegation import doctrine_order
from tests.positions import advanced


def test_doctrine_fills_and_places_the_markers():
    game = advanced(air=AIR, at=AIR_PHASE, options=ON)
    game.play("allied", doctrine_order(game, "allied", "commit all"))
    assert [len(marker.aircraft) for marker in markers(game.game, "allied")] == [3, 2]
    game.play(IRAN, "done")
    game.play("allied", doctrine_order(game, "allied", ""))
    assert [bool(marker.place) for marker in markers(game.game, "allied")] == [True, True]


def test_iran_left_to_itself_keeps_clear_of_warships():
    game = assigned([], ["F-14/2"], place={"CVN1": "oman-sea", "CVN2": "oman-sea", "SAG1": "oman-sea"})
    game.play(IRAN, "auto")
    assert (len(markers(game.game, IRAN)), defenses(game)[0][1]) == (1, "local")


def test_doctrine_flies_the_sr72_and_launches_drones():
    game = advanced(place={"HQ-MoM": "2704"}, at="electronic-detection", options=["ss4-4.4.1"])
    assert doctrine_order(game, "allied", "") == "overfly HQ-MoM"
    tracks = {("drones", IRAN): 3, ("ballistic-missiles", IRAN): 0}
    game = advanced(air=["F-16/1"], at="missile-strikes", side=IRAN, tracks=tracks, options=["ss4-4.1.10"])
    assert doctrine_order(game, IRAN, "launch at bases").startswith("drone on ")


@pytest.mark.parametrize(
    ("text", "now", "expected"),
    [
        ("dca 1 to 2507", lambda game: markers(game, IRAN)[0].place, "2507"),
        ("strain F-14/2 +2", lambda game: strain_of(game, "F-14/2"), 2),
        ("suppression HQ-92 on", lambda game: game.units["HQ-92"].marks, ("suppressed",)),
    ],
)
def test_the_umpire_corrects_the_markers(text, now, expected):
    setting = {"place": {"HQ-92": "2308"}, "air": ["F-16/1"]}
    game = on_patrol((IRAN, "2706", "F-14/2"), options=[*ON, "ss4-4.5.5"], **setting).game
    correct(game, text)
    assert now(game) == expected
    with pytest.raises(Refusal, match="without the option"):
        read_correction(advanced(**setting).view(), text)
