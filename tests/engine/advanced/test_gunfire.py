"""Strikes by HQs and artillery."""

from random import Random

import pytest

from engine.advanced.headquarters import uses_left
from engine.advanced.strikes.events import StrikeRolled
from engine.advanced.strikes.orders import Bombard
from engine.advanced.targets import level
from engine.core.choices import next_choices
from engine.core.orders import Draft
from engine.players.doctrine.consulting import consult
from engine.players.doctrine.instructions import Doctrine
from engine.players.plans import Plan, extend
from engine.umpire.correction import correct
from tests.positions import advanced

ALLIED, IRAN = "allied", "non-allied"
FRONT = {"HQ-82": "5217", "HQ-25": "5217", "173": "5117", "14IS": "5017"}


def firing(place=(), at="hq-strikes", **setting):
    return advanced(place=FRONT | dict(place), at=at, **setting)


@pytest.mark.rule("SR 18.2.2", "SR 18.4")
@pytest.mark.parametrize(("reduced", "total"), [([], 4), (["HQ-82"], 5)])
def test_an_hq_strikes_a_detected_unit_in_its_own_column(reduced, total):
    game = firing(reduced=reduced).rolls(4)
    game.play(ALLIED, "bombard 14IS with HQ-82")
    strike = game.last(StrikeRolled)
    assert (strike.column, strike.roll.total) == (game.charts.columns["strike-columns"]["US HQ"]["flat"], total)
    assert uses_left(game, game.units["HQ-82"]) == 1


@pytest.mark.rule("SR 18.2.2")
def test_the_target_is_a_detected_ground_unit_in_range():
    game = firing({"HQ-MoM": "4817", "19Fajr": "2906", "HQ-10": "2605"})
    game.play(IRAN, "done")
    assert game.refuse(ALLIED, "bombard HQ-MoM with HQ-82").rule == "SR 21.0"
    assert game.refuse(ALLIED, "bombard 19Fajr with HQ-82").rule == "SR 18.2.2"
    assert game.refuse(ALLIED, "bombard 2706-airbase with HQ-10").rule == "SR 18.2.2"


@pytest.mark.rule("GSR 5.5.3.4.2")
def test_an_hq_strikes_a_detected_naval_ssm():
    game = firing({"HQ-82": "2605"}, missiles={"2604": True}, detected=["2604"]).rolls(0)
    game.play(ALLIED, "bombard 2604-ssm with HQ-82")
    assert level(game, "2604-ssm") == 1


@pytest.mark.rule("SR 18.2.2")
@pytest.mark.parametrize(("hex", "column"), [("2705", "C"), ("2604", "D"), ("2505", "E"), ("2806", "B")])
def test_an_hq_interdicts_in_the_starred_column(hex, column):
    game = firing({"HQ-82": "2605"}).rolls(2)
    game.play(ALLIED, f"bombard {hex}-roads with HQ-82")
    assert (game.last(StrikeRolled).column, level(game, f"{hex}-roads")) == (column, 1)


@pytest.mark.rule("SR 18.2.2", "SR 18.2.6")
def test_one_strike_a_phase_for_each_target_and_each_hq():
    game = firing({"19Fajr": "5016"}).rolls(9)
    game.play(ALLIED, "bombard 14IS with HQ-82")
    assert game.refuse(ALLIED, "bombard 14IS with HQ-25").rule == "SR 18.2.2"
    assert game.refuse(ALLIED, "bombard 19Fajr with HQ-82").rule == "SR 18.2.6"


@pytest.mark.rule("SR 18.2.2")
def test_the_sides_alternate_non_allied_first():
    game = firing({"HQ-MoM": "4917", "HQ-SoS": "4917", "HQ-Kar": "4917", "1/82": "5117"})
    assert game.waiting == (IRAN,)
    game.rolls(9).play(IRAN, "bombard 173 with HQ-MoM")
    assert game.waiting == (ALLIED,)
    game.rolls(9).play(ALLIED, "bombard 14IS with HQ-82")
    game.rolls(9).play(IRAN, "bombard 1/82 with HQ-SoS")
    game.play(ALLIED, "done")
    assert game.waiting == (IRAN,)


@pytest.mark.rule("SR 18.2.6")
def test_no_strike_from_under_a_clearing_marker():
    game = firing({"HQ-82": "2706", "173": "2706", "14IS": "2806"})
    assert game.refuse(ALLIED, "bombard 14IS with HQ-82").rule == "SR 18.2.6"


@pytest.mark.rule("SR 18.2.6")
def test_no_strike_from_a_ship():
    game = firing({"AMPH1": "5119", "HQ-11MEU": "AMPH1"})
    assert game.refuse(ALLIED, "bombard 14IS with HQ-11MEU").rule == "SR 18.2.6"


@pytest.mark.rule("SR 19.5", "SR 19.7.2")
def test_an_hq_that_is_out_of_supply_strikes_and_an_isolated_one_does_not():
    game = firing(marks={"HQ-82": ["unsupplied"], "HQ-25": ["isolated"]})
    assert game.refuse(ALLIED, "bombard 14IS with HQ-25").rule == "SR 19.7.2"
    game.play(ALLIED, "bombard 14IS with HQ-82")
    assert game.last(StrikeRolled).striker == "HQ-82"


@pytest.mark.rule("SR 18.2.6")
@pytest.mark.parametrize(("die", "left"), [(9, 2), (5, 1), (0, 1)])
def test_any_result_on_an_hq_takes_one_use(die, left):
    game = firing({"HQ-MoM": "5017"})
    game.play(IRAN, "done")
    game.rolls(die).play(ALLIED, "bombard HQ-MoM with HQ-82")
    assert uses_left(game, game.units["HQ-MoM"]) == left


@pytest.mark.rule("SR 18.6", "SR 18.6.1")
def test_artillery_strikes_after_the_hqs_once_for_each_target():
    guns = {"Arty/25": "5217", "Arty/10": "5217"}
    game = firing(guns, at=["hq-strikes", "artillery-strikes"], options=["ss4-4.25"])
    assert game.refuse(ALLIED, "bombard 14IS with Arty/25").rule == "SR 18.2.2"
    game.rolls(9, 9).play(ALLIED, "bombard 14IS with HQ-82", "done", "bombard 14IS with Arty/25")
    assert game.last(StrikeRolled).column == game.charts.columns["strike-columns"]["other HQ"]["flat"]
    assert game.refuse(ALLIED, "bombard 14IS with Arty/10").rule == "SR 18.6.1"
    game.rolls(0).play(ALLIED, "bombard 5017-roads with Arty/10")
    assert (level(game, "5017-roads"), uses_left(game, game.units["Arty/10"])) == (1, 1)


@pytest.mark.parametrize(("marks", "verb"), [([], "bombard"), (["used-1"], "done")])
def test_doctrine_fires_but_keeps_a_use_for_combat(marks, verb):
    game = firing(marks={"HQ-82": marks, "HQ-25": marks})
    assert consult(game.view(ALLIED), Doctrine(), Random(0)).order.tag == verb


@pytest.mark.parametrize("heading", ["", "strikes: "])
def test_a_plan_puts_each_units_strike_in_its_own_step(heading):
    view = firing({"Arty/25": "5217"}, at="special-operations", options=["ss4-4.25"]).view(ALLIED)
    plan = extend(view, Plan(), f"{heading}bombard 14IS with HQ-82; bombard 14IS with Arty/25")
    assert [line.stage for line in plan.lines if line.order != "done"] == ["hq-strikes", "artillery-strikes"]


def test_an_umpire_sets_the_uses():
    game = firing(at=None)
    correct(game.game, "uses HQ-82 0")
    assert uses_left(game, game.units["HQ-82"]) == 0


@pytest.mark.rule("SR 18.2.2")
def test_a_hex_with_no_road_is_offered_for_interdiction():
    game = advanced(place={"HQ-82": "2604"}, at="hq-strikes")
    assert "2404" not in game.board.roads
    assert "2404-roads" in [choice.word for choice in next_choices(game.view(ALLIED), Draft(Bombard))]
