"""SS4 4.5, apart from the counter-air markers: fighters under fire, and Wild Weasels."""

from fractions import Fraction

import pytest

import scenarios
from engine.advanced.air.events import ShotFired
from engine.advanced.air.mission_events import DefenseRolled, MissionFlown, Pressing
from engine.advanced.air.orders import Scramble
from engine.core.errors import Illegal
from engine.forecasts import forecast
from engine.notation import parse
from engine.options import resolve
from engine.series.events import AirSuperioritySet, BattleFought
from tests.engine.advanced.flying import IRAN, UNSEEN, blows, defenses, strike_phase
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


@pytest.mark.rule("SS4 4.5.1.2")
@EITHER
def test_a_sam_can_fall_on_an_escort(on):
    air = {"F-16/5": "ready", "F-15C/3": "superiority"}
    game = strike_phase(5, 2, *[1] * on, 9, 9, air=air, options=chosen("4.5.1.2", on))
    game.play("allied", f"{RAID} escort F-15C/3")
    assert [id for id in air if game.plane(id).box == "aborted"] == ["F-15C/3" if on else "F-16/5"]


@pytest.mark.rule("SS4 4.5.1.2")
@EITHER
def test_an_interceptor_can_be_turned_back_by_sams(on):
    game = strike_phase(0, air={"F-16/5": "ready", "MiG-29/1": "superiority"}, options=chosen("4.5.1.2", on))
    game.play("allied", RAID)
    game.rolls(*(0, 1) * on, *[9] * 8).play(IRAN, "intercept with MiG-29/1")
    assert (game.plane("MiG-29/1").box, bool(game.events(ShotFired))) == (("aborted", False) if on else ("flown", True))


@pytest.mark.rule("SS4 4.5.2")
def test_each_striker_meets_the_defenses_with_its_own_modifiers():
    air = ["F-16/5", "F-35A/1", "F-16CJ/1"]
    game = strike_phase(3, 0, 4, 9, 9, 9, 9, 9, air=air, options=chosen("4.5.2"))
    game.play("allied", "airstrike on 2706-airbase with F-16/5 F-35A/1 F-16CJ/1 close")
    rolled = [(each.against, each.stage, {m.label for m in each.roll.modifiers}) for each in game.events(DefenseRolled)]
    assert [each[:2] for each in rolled] == [
        ((), "detection"),
        *((("F-16/5",), stage) for stage in ("detection", "sam", "aaa")),
        *((("F-35A/1",), stage) for stage in ("detection", "aaa")),
    ]
    assert ["all stealth" in labels for _, stage, labels in rolled if stage == "detection"] == [False, False, True]
    assert all("Wild Weasels" in labels for _, stage, labels in rolled if stage != "aaa")
    # The SAMs' 4, and 2 for the Weasel, is a +1 for the F-16 alone. The F-35's pilot is -2.
    assert [modifier for _, modifier, _ in blows(game)] == [1, -2]


@pytest.mark.rule("SS4 4.5.2")
def test_the_odds_of_four_strikers_are_worked_out_one_by_one():
    air = ["F-16/3", "F-16/4", "F-16/5", "F-16/6"]
    view = strike_phase(air=air, options=chosen("4.5.2")).view("allied")
    rolls = forecast(view, parse(view, f"airstrike on 2706-airbase with {' '.join(air)}"))
    risks = [roll.chances["loses a step"] for roll in rolls if roll.title.startswith("The risk")]
    # Detected on 7 or less with AWACS, and then hit on 0 or 1.
    assert risks == [Fraction(8, 10) * Fraction(2, 10)] * 4
    assert sum(rolls[-1].chances.values()) == 1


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


@pytest.mark.rule("SS4 4.5.4")
def test_example_two_bombers_an_escort_and_a_tactical_weasel():
    # The example's JH-7 is not in this theater, so a J-16 stands in for it.
    air = {"H-6/1": "", "H-6/2": "", "J-11/1": "superiority", "J-16/1": "", "J-16/2": ""}
    game = strike_phase(9, 9, 9, side=IRAN, air=air, intervention={"PRC": 2}, options=chosen("4.5.4"))
    assert game.refuse(IRAN, "screen with J-11/1").rule == "SR 22.1"
    game.play(IRAN, "screen with J-16/1")
    assert "already waiting" in str(game.refuse(IRAN, "screen with J-16/2"))
    game.play(IRAN, "airstrike on dhafra-airbase with H-6/1 H-6/2 escort J-11/1")
    assert game.last(MissionFlown).package.weasels == ("J-16/1",)
    assert "Wild Weasels" in [each.label for each in game.last(DefenseRolled).roll.modifiers]
    assert (len(blows(game)), game.plane("J-16/1").box) == (2, "flown")
    strike_phase(side=IRAN, air=air, intervention={"PRC": 2}).refuse(IRAN, "screen with J-16/1")


@pytest.mark.rule("SS4 4.5.4")
def test_a_tactical_weasel_screens_support_and_adds_none():
    place = {"173": "2310", "1/82": "2310", "44QBH": "2410"}
    game = advanced(place=place, air=["F-16/5", "F-15E/4", "F-16/1"], at="basic-combat", options=chosen("4.5.4"))
    assert game.refuse("allied", "screen with F-16/1").rule == "SS4 4.5.4"
    game.rolls(*UNSEEN, 5).play("allied", "screen with F-15E/4", "attack 2410 with 173 1/82 cas F-16/5")
    assert "Wild Weasels" in [each.label for each in game.events(DefenseRolled)[0].roll.modifiers]
    assert [(m.label, m.amount) for m in game.last(BattleFought).odds.modifiers if "F-1" in m.label] == [("F-16/5", -3)]


@pytest.mark.rule("SS4 4.5.4")
def test_one_tactical_weasel_strikes_each_track():
    game = strike_phase(9, 1, air=["F-15E/3", "F-15E/4"], options=chosen("4.5.4"))
    game.play("allied", "suppress iran-sams with F-15E/4")
    assert (blows(game), game.track("sams", IRAN)) == ([("E", 0, "2")], 6)
    assert game.refuse("allied", "suppress iran-sams with F-15E/3").rule == "SS4 4.5.4"
    game.play("allied", "suppress iran-aaa with F-15E/3")


@pytest.mark.rule("SS4 4.5.5")
@pytest.mark.parametrize(
    ("die", "more", "column", "helped"),
    [(6, {}, "local", False), (9, {}, "value 6", True), (6, {"HQ-92": "2705"}, "value 6", True)],
)
def test_a_suppressed_hq_leaves_only_local_air_defense(die, more, column, helped):
    air, place = ["F-16CJ/1", "F-16/5", "F-15E/4"], {"HQ-MoM": "2704", **more}
    game = strike_phase(9, die, 9, 9, 9, air=air, place=place, options=chosen("4.5.5"))
    assert game.refuse("allied", "suppress HQ-MoM with F-15E/4").rule == "SS4 4.5.5"
    game.play("allied", "suppress HQ-MoM with F-16CJ/1", RAID)
    radar = game.events(DefenseRolled)[1]
    assert (radar.column, "near an HQ" in [each.label for each in radar.roll.modifiers]) == (column, helped)
    game.run("lift-suppression")
    assert game.units["HQ-MoM"].marks == ()
    strike_phase(air=air, place=place).refuse("allied", "suppress HQ-MoM with F-16CJ/1")


@pytest.mark.rule("SS4 4.5.5", "SS4 4.5.4")
def test_a_tactical_weasel_suppresses_an_hq_at_the_odds_given():
    game = strike_phase(9, 6, air=["F-15E/4"], place={"HQ-MoM": "2704"}, options=["ss4-4.5.4", "ss4-4.5.5"])
    view = game.view("allied")
    rolls = forecast(view, parse(view, "suppress HQ-MoM with F-15E/4"))
    assert next(roll for roll in rolls if "column E" in roll.title).chances["suppressed"] == Fraction(7, 10)
    game.play("allied", "suppress HQ-MoM with F-15E/4")
    assert game.units["HQ-MoM"].marks == ("suppressed",)
