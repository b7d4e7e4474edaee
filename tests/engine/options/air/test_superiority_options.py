"""SS4 4.5, apart from the counter-air markers: fighters under fire, and Wild Weasels."""

from fractions import Fraction

import pytest

import scenarios
from engine.advanced.air.events import ShotFired
from engine.advanced.air.mission_events import Pressing
from engine.advanced.air.orders import Scramble
from engine.core.errors import Illegal
from engine.forecasts import forecast
from engine.notation import parse
from engine.options import resolve
from engine.series.events import AirSuperioritySet
from tests.engine.advanced.flying import IRAN, defenses, strike_phase
from tests.positions import advanced

EITHER = pytest.mark.parametrize("on", [True, False])
AIR_PHASE = ("commit-fighters", "air-combat", "air-level")
RAID = "airstrike on 2706-airbase with F-16/5"


def chosen(number, on=True):
    return [f"ss4-{number}"] * on


@pytest.mark.rule("SS4 4.5.1", "SS4 4.5.3")
@pytest.mark.parametrize(
    ("first", "second", "together"),
    [
        ("4.5.1.1", "4.5.1.2", False),
        ("4.5.1.1", "4.5.2", True),
        ("4.5.1.2", "4.5.2", True),
        ("4.5.3.1", "4.5.3.2", False),
        *((one, other, False) for one in ("4.5.1.1", "4.5.1.2", "4.5.2") for other in ("4.5.3.1", "4.5.3.2")),
    ],
)
def test_which_go_together(first, second, together):
    scenario, words = scenarios.load().scenarios["tactical-surprise"], [*chosen(first), *chosen(second)]
    if together:
        assert resolve(scenario, words) == tuple(words)
    else:
        with pytest.raises(Illegal, match="can't both be chosen"):
            resolve(scenario, words)


def committed(options, *rolls, own="F-15C/3 F-15C/4"):
    game = advanced(air=[*own.split(), "MiG-29/1"], at=AIR_PHASE, options=options)
    game.rolls(*rolls).play("allied", f"commit {own}")
    if isinstance(game.decisions[0], Pressing):
        game.play("allied", "done")
    game.play(IRAN, "commit MiG-29/1")
    return game


@pytest.mark.rule("SS4 4.5.1.1")
def test_committed_fighters_face_local_detection_and_sams_and_then_fight():
    game = committed(chosen("4.5.1.1"), 2, 1, 0, 2, 3, *[9] * 6)
    assert [(stage, column, result) for stage, column, _, result in defenses(game)] == [
        *(("detection", "local", "D"), ("sam", "local", "A")),
        *(("detection", "local", "D"), ("sam", "local", "2")),
        ("detection", "local", ""),
    ]
    shot = game.events(ShotFired)[0]
    assert (game.plane("F-15C/3").box, shot.firer) == ("aborted", "F-15C/4")
    assert [(each.label, each.amount) for each in shot.roll.modifiers] == [("strain", 2)]
    assert defenses(committed(())) == []


@pytest.mark.rule("SS4 4.5.3.1")
def test_simple_fighters_face_normal_sams_and_not_each_other():
    game = committed(chosen("4.5.3.1"), 0, 4, 9, 0, 1)
    game.play(IRAN, "done")
    assert [(column, result) for _, column, _, result in defenses(game)] == [
        *(("value 6", "ED"), ("value 8", "2"), ("value 6", "")),
        *(("value 7", "ED"), ("value 5", "A")),
    ]
    assert (game.events(ShotFired), game.last(AirSuperioritySet)) == ([], AirSuperioritySet("allied", "advantage"))
    assert game.track("awacs", IRAN) == 1
    assert not committed(chosen("4.5.3.1"), 9, 9, 9).events(ShotFired)


@pytest.mark.rule("SS4 4.5.3.1")
@EITHER
def test_simple_every_normal_detection_is_early(on):
    game = strike_phase(5, 9, 9, 9, air={"F-16/5": "ready", "MiG-29/1": "superiority"}, options=chosen("4.5.3.1", on))
    game.play("allied", RAID)
    assert (game.decisions == (Scramble(IRAN, (1,)),)) == on


@pytest.mark.rule("SS4 4.5.5", "SS4 4.5.4")
def test_a_tactical_weasel_suppresses_an_hq_at_the_odds_given():
    game = strike_phase(9, 5, air=["F-15E/4"], place={"HQ-MoM": "2704"}, options=["ss4-4.5.4", "ss4-4.5.5"])
    view = game.view("allied")
    rolls = forecast(view, parse(view, "suppress HQ-MoM with F-15E/4"))
    assert next(roll for roll in rolls if "column D" in roll.title).chances["suppressed"] == Fraction(6, 10)
    game.strike("allied", "suppress HQ-MoM with F-15E/4")
    assert game.units["HQ-MoM"].marks == ("suppressed",)
