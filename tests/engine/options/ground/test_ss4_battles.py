"""Command checks, special forces in battle, naval gunfire and entrenchments."""

from fractions import Fraction
from random import Random

import pytest

from engine.advanced.events import OperationRolled
from engine.advanced.special_forces import markers
from engine.advanced.strikes.events import StrikeRolled
from engine.core.dice import net
from engine.forecasts import forecast, when_asked_for
from engine.options.ground.command_checks import Confusion, Snafu, SnafuRolled
from engine.options.ground.special_forces import Attachment
from engine.players.advice import hints
from engine.series.events import BattleFought, ClearingRolled
from engine.series.events import Tested as Checked
from engine.series.orders import Attack
from tests.engine.options.ground.aids import IRAN, US, amounts, odds, phase
from tests.positions import advanced, position


def the_example(hq=True, options=("ss4-4.8",)):
    """Two US formations and an ally under a US HQ, against two Russian formations."""
    place = {"173": "2309", "1/82": "2309", "16UK": "2309", "HQ-82": "2209", "108/7Gds": "2409", "11Gds": "2409"}
    return advanced(
        place=place | ({"HQ-7Gds": "2608"} if hq else {}),
        options=options,
        at="basic-combat",
        control={"2309": "allied"},
    )


ATTACK = "attack 2409 with 173 1/82 16UK"


def attack(game, *rolls):
    game.rolls(*rolls).play(US, ATTACK)
    game.play(IRAN, "done")
    return game


@pytest.mark.rule("SS4 4.8", "SS4 4.8.1", "SS4 4.8.2")
@pytest.mark.parametrize(("hq", "rating", "margin"), [(True, 6, 2), (False, 3, 5)])
def test_the_example_of_a_command_check(hq, rating, margin):
    game = attack(the_example(hq), 5, 7)
    assert [(net(t.roll.modifiers), t.most) for t in game.events(Checked)] == [(2, 7), (1, rating)]
    assert game.decisions == (Confusion(US, "2409", margin),)
    game.play(US, "done")
    assert amounts(game.last(BattleFought).odds.shifts) == [1, 1]


@pytest.mark.rule("SS4 4.8.1")
def test_two_good_checks_offset_and_without_the_option_there_are_none():
    checked, plain = attack(the_example(), 0, 0), attack(the_example(options=()), 0)
    assert amounts(checked.last(BattleFought).odds.shifts) == [1, -1]
    assert checked.last(BattleFought).odds.column == plain.last(BattleFought).odds.column
    assert plain.events(Checked) == []


@pytest.mark.rule("SS4 4.8.2")
@pytest.mark.parametrize(("die", "snafu"), [(0, True), (3, True), (4, False)])
def test_a_margin_of_two_in_clear_weather_is_a_snafu_on_0_to_3(die, snafu):
    game = attack(the_example(), 5, 7)
    assert odds(game, US, "snafu")[0].chances["no SNAFU, and no shift"] == Fraction(6, 10)
    game.rolls(die).play(US, "snafu")
    assert bool(game.last(SnafuRolled).result) == snafu
    assert len(amounts(game.last(BattleFought).odds.shifts)) == 1 + snafu


def test_jamming_takes_the_support_away():
    game = the_example()
    game.rolls(5, 7, 3).play(US, ATTACK)
    game.play(IRAN, "defend support HQ-7Gds")
    game.play(US, "snafu")
    assert game.last(BattleFought).odds.defense == 3 + 3


def test_odds_and_hints_know_of_the_checks():
    ours, theirs, _, told = odds(the_example(), US, ATTACK)
    assert [*ours.chances.values(), *theirs.chances.values()] == [Fraction(6, 10), Fraction(4, 10)] * 2
    assert sum(told.chances.values()) == 1
    assert hints(attack(the_example(hq=False), 5, 9).view(US), Random(0))[0] == Snafu()


SOF = {("sof", "US"): 2, ("sof", "IS"): 0, ("sof", "IRI"): 1}


@pytest.mark.rule("SS4 4.15", "SS4 4.15.1")
def test_two_markers_raid_detection_with_one_roll():
    game = advanced(options=["ss4-4.15"], tracks=SOF, at="special-operations", rolls=[5] * 4)
    game.play(US, "raid iran-detection by us", "raid iran-detection by us")
    assert [amounts(rolled.roll.modifiers) for rolled in game.events(OperationRolled)] == [[-1]]
    assert len(game.events(Checked)) == 2
    assert markers(game.game, US) == ["US"]


@pytest.mark.rule("SS4 4.15.1")
def test_raids_on_the_missiles_may_still_be_made_apart():
    game = advanced(options=["ss4-4.15"], tracks=SOF, at="special-operations", rolls=[5] * 4)
    game.play(US, "raid iran-missiles", "raid iran-missiles apart")
    assert [amounts(rolled.roll.modifiers) for rolled in game.events(OperationRolled)] == [[], []]


@pytest.mark.rule("SS4 4.15.3")
def test_a_defenders_marker_may_stay_in_a_hex_that_it_is_clearing():
    place = {"173": "2706", "1/82": "2706", "1/2": "2806"}
    game = advanced(place=place, options=["ss4-4.15"], tracks=SOF, at="basic-combat", side=IRAN)
    game.play(IRAN, "attack 2706 with 1/2", "done")
    game.skip_until(lambda game: game.decisions == (Attachment(US, "defense", "2706"),)).rolls(9).play(US, "sof")
    assert game.decisions == (Attachment(US, "stay", "2706"),)


@pytest.mark.rule("SS4 4.15.2", "GSR 16.19")
def test_the_houthis_join_no_combat():
    tracks = SOF | {("sof", "HOU"): 1}
    place = {"173": "2906", "1/2": "2806"}
    game = advanced(place=place, options=["ss4-4.15", "gsr-16.19"], tracks=tracks, at="basic-combat", side=IRAN)
    game.play(IRAN, "attack 2906 with 1/2")
    assert game.refuse(IRAN, "sof by hou").rule == "SS4 4.15.2"


def storming(target, start="2309", **more):
    place = {"173": start, "1/82": start, "1/2": target}
    return advanced(
        place=place, options=["ss4-4.15"], tracks=SOF | more.get("tracks", {}), at="basic-combat", control={start: US}
    )


@pytest.mark.rule("SS4 4.15.2", "SS4 4.15.4", "SS4 4.15.5")
def test_each_side_shifts_a_column_and_the_lost_marker_returns():
    game = storming("2409", tracks={("sof", "US"): 1})
    game.play(US, "attack 2409 with 173 1/82")
    assert amounts(odds(game, US, "sof")[0].odds.shifts) == [1]
    game.play(US, "sof")
    game.rolls(0, 7, 6).play(IRAN, "sof")
    assert amounts(game.last(BattleFought).odds.shifts) == [1, -1]
    game.play(US, "advance")
    assert [test.roll.total for test in game.events(Checked)] == [7 - 2 + 1, 6 + 1]
    assert (game.track("sof", "US"), markers(game.game, US), game.track("sof", "IRI")) == (1, [], 0)
    game.run("recover", "sof-return")
    assert (markers(game.game, US), game.track("sof", "IRI")) == (["US"], 0)
    game.game.turn += 1
    game.run("sof-return")
    assert game.track("sof", "IRI") == 1


@pytest.mark.rule("SS4 4.15.3", "SS4 4.15.4")
@pytest.mark.parametrize("stays", [True, False])
def test_a_marker_helps_to_clear_and_rolls_once_if_it_stayed(stays):
    game = storming("2706", "2606")
    game.play(US, "attack 2706 with 173 1/82", "sof")
    game.rolls(0, 0).play(IRAN, "done")
    game.skip_until(lambda game: game.decisions[0].side == US).play(US, "advance")
    assert game.decisions == (Attachment(US, "stay", "2706"),)
    game.play(US, "sof" if stays else "done")
    phase(game, "Reorganization")
    if not stays:
        game.play(US, "sof")
    assert amounts(game.last(ClearingRolled).roll.modifiers) == [1]
    assert sum(test.what.startswith("Survival") for test in game.events(Checked)) == (1 if stays else 2)


@pytest.mark.rule("SS4 4.16")
@pytest.mark.parametrize(("options", "sag", "points"), [(["ss4-4.16"], -1, 2), ([], -3, 2)])
def test_a_sag_gives_one_and_a_carrier_nothing(options, sag, points):
    """In the Standard Game only combat support changes, so the carrier keeps its Strike Point."""
    place = {"173": "2509", "1/2": "2608", "SAG1": "2609", "CVN1": "2609"}
    game = position("persian-incursion", place=place, options=options, at="basic-combat")
    fight = odds(game, US, "attack 2608 with 173 support SAG1")[-1]
    assert [each.amount for each in fight.modifiers if each.label == "SAG1"] == [sag]
    if options:
        assert game.refuse(US, "attack 2608 with 173 support CVN1").rule == "SS4 4.16"
    game.run("allocate-strike-points")
    assert game.track("strike-points", US) == game.const("strike-points-free") + points


def digging(scenario="qeshm", **more):
    place = {"44QBH": "2409", "1/2": "2608", "1/25": "2509"} | more.pop("place", {})
    return position(scenario, place=place, options=["ss4-4.20"], side=IRAN, **more)


def segment(game, *orders, kind="basic"):
    game.run(f"{kind}-movement", side=IRAN)
    game.play(IRAN, *orders)
    game.skip_until(lambda game: not game.decisions)


@pytest.mark.rule("SS4 4.20")
def test_two_segments_entrench_and_then_armor_is_blunted_and_the_defender_may_stand():
    game = digging(at=None)
    segment(game, "entrench 44QBH")
    before = odds_of_armor(game)
    segment(game, kind="elite")
    assert game.units["44QBH"].marks == ("entrenching",)
    segment(game)
    after = odds_of_armor(game)
    assert (before.attack > 4, amounts(before.shifts)) == (True, [])
    assert (after.attack, amounts(after.shifts)) == (4, [-1])
    game.run("basic-combat")
    die = odds(game, US, "attack 2409 with 1/25")[-1].results.index("-/1R")
    game.rolls(die).play(US, "attack 2409 with 1/25")
    assert game.decisions[0].may_stand


def odds_of_armor(game):

    return forecast(when_asked_for(game.view(US), Attack), Attack("2409", ("1/25",)))[-1].odds


@pytest.mark.rule("SS4 4.20")
def test_newcomers_share_the_works_and_leavers_lose_them():
    game = digging(at=None, place={"1/25": "uae", "1/2": "2410"})
    segment(game, "entrench 44QBH")
    segment(game, "entrench 44QBH", "move 1/2 to 2409")
    assert game.units["1/2"].marks == ("entrenched",)
    segment(game, "move 44QBH to 2410")
    assert (game.units["44QBH"].marks, game.units["1/2"].marks) == ((), ("entrenched",))


@pytest.mark.rule("SS4 4.20")
def test_digging_lapses_if_nobody_keeps_at_it():
    game = digging(at=None, place={"1/25": "uae", "1/2": "2410"})
    segment(game, "entrench 44QBH")
    segment(game, "move 1/2 to 2409", "move 44QBH to 2410")
    assert game.units["1/2"].marks == ()


@pytest.mark.rule("SS4 4.20")
def test_the_advanced_game_needs_an_hq_and_strikes_are_one_worse():
    game = digging("tactical-surprise", place={"HQ-SoS": "2410", "HQ-25": "2309"})
    assert game.refuse(IRAN, "entrench 1/2").rule == "SS4 4.20"
    game.play(IRAN, "entrench 44QBH", "done")
    segment(game)
    game.run("hq-strikes")
    game.play(IRAN, "done")
    game.play(US, "bombard 44QBH with HQ-25")
    assert amounts(game.last(StrikeRolled).roll.modifiers) == [1]


@pytest.mark.rule("SS4 4.20")
def test_with_the_standard_games_supply_option_it_takes_a_supply_line():
    game = position("persian-incursion", place={"173": "2906"}, options=["ss4-4.20", "sr-13.1"])
    assert "supply source" in str(game.refuse(US, "entrench 173"))
