"""Sea control, the retreat of ships, and the Submarine Threat and ASW Levels."""

from dataclasses import replace
from random import Random

import pytest

import scenarios
from engine.advanced.damage.hits import harm, set_level
from engine.advanced.targets import known
from engine.core.state import ELIMINATED
from engine.forecasts.forecast import forecast
from engine.notation import parse
from engine.players.advice import hints
from engine.series.air.points import AIR_POINTS
from engine.series.events import SeaControlRolled, VoyageRolled
from engine.series.naval.control import FleetsMet, sea_control
from engine.series.naval.retreat import NavalRetreat, ShipDueBack
from engine.series.orders import Sail
from engine.series.territory import capture
from tests.engine.series.naval.waters import DISPUTED, OURS, THEIRS, checking, levels, sailing
from tests.engine.situations import IRAN, amounts, stack
from tests.positions import advanced, position


def rolled(game):
    return {event.box: amounts(event.roll.modifiers) for event in game.events(SeaControlRolled)}


@pytest.mark.rule("SR 7.1", "SR 7.2.1")
@pytest.mark.parametrize(("roll", "holder"), [(2, IRAN), (3, "contested"), (5, "contested"), (6, "allied")])
def test_the_chart_settles_each_box_by_itself(roll, holder):
    game = checking({}, {}, rolls=[roll, 4])
    assert [sea_control(game, box) for box in ("oman-sea", "oman-inshore", "gulf-sea")] == [holder, *["contested"] * 2]


@pytest.mark.rule("SR 7.2")
@pytest.mark.parametrize(("weather", "rolls"), [("clear", 2), ("overcast", 2), ("storm", 0)])
def test_nothing_is_checked_in_a_storm(weather, rolls):
    assert len(rolled(checking({}, {}, weather=weather))) == rolls


@pytest.mark.rule("SR 7.2.1")
@pytest.mark.parametrize(
    ("outside", "inshore", "is_rolled"),
    [
        ("contested", "contested", False),
        ("contested", IRAN, False),
        ("allied", "allied", False),
        (IRAN, IRAN, False),
        ("allied", "contested", True),
        (IRAN, "contested", True),
        ("allied", IRAN, True),
        (IRAN, "allied", True),
    ],
)
def test_an_inshore_box_is_rolled_for_by_a_side_that_holds_only_the_open_sea(outside, inshore, is_rolled):
    assert ("gulf-inshore" in rolled(checking({}, {"gulf-sea": outside, "gulf-inshore": inshore}))) == is_rolled


@pytest.mark.rule("SR 7.2.1")
def test_inshore_boxes_go_first_and_may_end_better_than_the_open_sea():
    game = checking({}, {"gulf-sea": IRAN}, rolls=[6, 4, 0])
    assert list(rolled(game)) == ["gulf-inshore", "oman-sea", "gulf-sea"]
    assert (sea_control(game, "gulf-inshore"), sea_control(game, "gulf-sea")) == ("allied", IRAN)


@pytest.mark.rule("SR 7.2.1")
@pytest.mark.parametrize(
    ("holder", "level", "amount"),
    [
        ("allied", "advantage", []),
        ("allied", "superiority", [1]),
        ("allied", "supremacy", [2]),
        (IRAN, "supremacy", [-2]),
    ],
)
def test_the_air_counts_only_where_a_pack_says_so(holder, level, amount):
    """The card keeps these modifiers to seas that it names, and neither gulf is among them."""
    air = {"air_holder": holder, "air_level": level}
    assert rolled(checking({}, {}, **air))["gulf-sea"] == []
    data = scenarios.load()
    figures = {"sea-superiority": 1, "sea-supremacy": 2}
    changed = {name: replace(data.constants[name], value=value) for name, value in figures.items()}
    corrected = replace(data, constants={**data.constants, **changed})
    assert rolled(checking({}, {}, components=corrected, **air))["gulf-sea"] == amount


@pytest.mark.rule("SR 7.2.1")
@pytest.mark.parametrize(("taken", "islands"), [({}, [-1, -1]), ({"siri": "allied"}, [-1, 1])])
def test_islands_count_only_for_the_inshore_box(taken, islands):
    seen = rolled(checking({}, {"gulf-sea": IRAN}, "persian-incursion", control=taken))
    assert (seen["gulf-inshore"], seen["gulf-sea"]) == (islands, [])


@pytest.mark.rule("SR 7.2.2", "SR 7.3.2")
def test_the_example_of_a_carrier_and_a_sag_inshore():
    seen = rolled(checking(stack("gulf-inshore", "CVN1 SAG1"), {}))
    assert seen == {"gulf-inshore": [1, 2], "oman-sea": [], "gulf-sea": [1, 2]}


@pytest.mark.rule("SR 7.2.2", "SR 7.3.1")
@pytest.mark.parametrize(
    ("ships", "inshore", "at_sea"),
    [
        ({"AMPH1": "gulf-sea"}, [1], [1]),
        ({"CV-UK": "gulf-sea"}, [1], [1]),
        ({"CVN1": "2411"}, [2], []),
        ({"SAG-PRC": "gulf-sea"}, [-1], [-1]),
        ({"SAG-PRC": "2507"}, [], []),
    ],
)
def test_where_a_ship_counts(ships, inshore, at_sea):
    seen = rolled(checking(ships, {"gulf-sea": IRAN}, rolls=[3, 4, 4]))
    assert (seen["gulf-inshore"], seen["gulf-sea"]) == (inshore, at_sea)


@pytest.mark.rule("SR 7.2.2")
def test_fleets_of_both_sides_contest_a_box_with_no_roll():
    game = checking(stack("gulf-inshore", "SAG1 SAG-PRC"), OURS)
    assert (sea_control(game, "gulf-inshore"), rolled(game)) == ("contested", {})
    assert game.events(FleetsMet) == [FleetsMet("gulf-inshore")]


@pytest.mark.rule("SR 7.2.2")
@pytest.mark.parametrize(("roll", "holder"), [(0, "contested"), (4, "contested"), (5, "allied")])
def test_a_lone_fleet_forces_a_roll_that_its_enemy_cannot_win(roll, holder):
    game = checking({"SAG1": "gulf-inshore"}, THEIRS, rolls=[roll, 0, 0])
    assert (sea_control(game, "gulf-inshore"), game.where("SAG1")) == (holder, "gulf-inshore")


@pytest.mark.rule("SR 7.2.2")
def test_an_amph_neither_forces_a_roll_nor_contests():
    game = checking(stack("gulf-inshore", "AMPH1 SAG-PRC"), THEIRS, rolls=[0, 0])
    assert (list(rolled(game)), sea_control(game, "gulf-inshore")) == (["oman-sea", "gulf-sea"], IRAN)


@pytest.mark.rule("SR 7.2.2", "GSR 5.5.1", "GSR 6.2.7")
@pytest.mark.parametrize(("box", "holder"), [("gulf-sea", "contested"), ("indian-ocean", "allied")])
def test_the_chinese_sag_contests_an_at_sea_box_but_never_the_indian_ocean(box, holder):
    assert sea_control(checking(stack(box, "SAG1 SAG-PRC"), OURS), box) == holder


@pytest.mark.rule("SR 7.2.2", "GSR 5.5.1")
@pytest.mark.parametrize(("roll", "holder"), [(0, IRAN), (9, "contested")])
def test_alone_in_an_allied_at_sea_box_the_chinese_sag_brings_on_a_roll(roll, holder):
    game = checking({"SAG-PRC": "gulf-sea"}, OURS, rolls=[roll])
    assert (list(rolled(game)), sea_control(game, "gulf-sea")) == (["gulf-sea"], holder)


@pytest.mark.rule("SR 7.4.1", "SR 7.4.2")
def test_both_levels_count_in_sea_control_and_neither_is_rolled_for():
    game = checking({}, {}, tracks=levels(asw=3, threat=2))
    assert rolled(game)["gulf-sea"] == [-2, 3]
    assert game.track("submarine-threat", IRAN) == 2


@pytest.mark.rule("SR 7.2", "SR 7.2.3", "SR 7.4.3")
def test_a_ship_with_one_way_out_takes_it_past_the_mines_and_costs_a_level():
    sea = {"oman-sea": "allied", "oman-inshore": "allied", "gulf-inshore": IRAN}
    game = checking({"AMPH1": "gulf-sea"}, sea, rolls=[0], tracks=levels(2, 2), mines={"strait": (2, 2)})
    assert (game.where("AMPH1"), game.track("asw", "allied"), game.events(VoyageRolled)) == ("oman-sea", 1, [])


def losing_the_inshore_box(place, **more):
    return checking(place, OURS | {"gulf-inshore": "contested"}, rolls=[0], tracks=levels(1, 3), **more)


@pytest.mark.rule("SR 7.2.3", "SR 7.3.5")
def test_from_an_inshore_box_to_the_open_sea_or_a_hex_eleven_from_the_enemy():
    game = losing_the_inshore_box({**stack("gulf-inshore", "AMPH1 AMPH2"), "SAG-PRC": "2414"})
    assert game.decisions == (NavalRetreat("allied", ("AMPH1", "AMPH2")),)
    assert (game.board.distance("2414", "1414"), game.board.distance("2414", "1314")) == (10, 11)
    assert {game.refuse("allied", f"sail AMPH1 to {to}").rule for to in ("1414", "oman-sea", "3919")} == {"SR 7.2.3"}
    assert game.refuse("allied", "sail AMPH1 AMPH2 to 1314").rule == "SR 7.3.5"
    view = game.view("allied")
    assert hints(view, Random(0))[0] == Sail(("AMPH1", "AMPH2"), "gulf-sea")
    assert forecast(view, parse(view, "sail AMPH1 to 1314")) == []
    game.play("allied", "sail AMPH1 to 1314", "sail AMPH2 to gulf-sea")
    assert (game.where("AMPH1"), game.where("AMPH2"), game.decisions) == ("1314", "gulf-sea", ())


@pytest.mark.rule("SR 7.2", "SR 7.2.3", "SR 7.4.3")
def test_a_ship_in_a_sea_hex_must_change_hexes_at_no_cost_in_level():
    game = losing_the_inshore_box({"AMPH1": "2411"})
    assert {game.refuse("allied", f"sail AMPH1 to {to}").rule for to in ("gulf-inshore", "2411")} == {"SR 7.2.3"}
    game.play("allied", "sail AMPH1 to 3919")
    assert (game.where("AMPH1"), game.track("asw", "allied")) == ("3919", 1)


@pytest.mark.rule("SR 7.2.3")
def test_a_ship_may_retreat_to_a_friendly_port_and_must_leave_one_that_is_entered():
    game = checking({"SAG-PRC": "2411", "173": "2407"}, OURS | {"gulf-inshore": "contested"}, rolls=[9])
    assert game.refuse(IRAN, "sail SAG-PRC to 3918").rule == "SR 7.2.3"
    game.play(IRAN, "sail SAG-PRC to 2507")
    game.run("basic-movement")
    game.play("allied", "move 173 to 2507")
    assert game.decisions == (NavalRetreat(IRAN, ("SAG-PRC",)),)


@pytest.mark.rule("SR 7.2.3", "SR 7.4.3")
def test_a_trapped_ship_comes_back_four_turns_later():
    game = checking({"AMPH1": "gulf-sea", "1/7": "AMPH1"}, THEIRS | {"gulf-sea": "contested"}, rolls=[0, 0], turn=2)
    assert (game.where("AMPH1"), game.where("1/7")) == (ELIMINATED, ELIMINATED)
    assert game.events(ShipDueBack) == [ShipDueBack("AMPH1", 6)]
    for turn, where, asw in ((5, ELIMINATED, 0), (6, "indian-ocean", 1)):
        game.game.turn = turn
        game.run("allocations", "adjust-levels")
        assert (game.where("AMPH1"), game.track("asw", "allied")) == (where, asw)


@pytest.mark.rule("SR 7.4.3", "SR 7.4.3.2")
def test_each_reinforcing_ship_raises_the_asw_level_even_from_zero():
    # Turn 2 brings a carrier and an AMPH (GSR 17.1.1).
    game = position(
        place={"CVN1": "oman-sea"}, turn=2, tracks=levels(), at=("allocations", "arrivals", "adjust-levels")
    )
    game.play("allied", "auto")
    assert game.track("asw", "allied") == 2


@pytest.mark.rule("SR 7.4.3", "SR 7.4.3.1")
@pytest.mark.parametrize(("before", "after"), [(1, 2), (0, 0)])
def test_the_submarine_threat_never_rises_from_zero(before, after):
    game = position(at="allocations", turn=2, tracks=levels(threat=before))
    game.add("SAG-PRC", "gulf-sea")
    game.run("adjust-levels")
    assert game.track("submarine-threat", IRAN) == after


@pytest.mark.rule("SR 7.4.3")
def test_in_the_advanced_game_a_sinking_costs_a_level_and_a_retreat_does_not():
    sea = OURS | {"gulf-sea": "contested", "gulf-inshore": IRAN}
    game = advanced(place={"AMPH1": "gulf-sea"}, sea=sea, at="sea-control", tracks=levels(2, 4), rolls=[0])
    game.play("allied", "sail AMPH1 to oman-sea")
    assert (game.where("AMPH1"), game.track("asw", "allied")) == ("oman-sea", 2)
    game = sailing({"AMPH1": "oman-sea"}, {"gulf-sea": IRAN}, scenario="tactical-surprise", strikes={"AMPH1": 2})
    game.set_track("asw", "allied", 1)
    game.rolls(9).play("allied", "sail AMPH1 to gulf-sea", "continue")
    assert (game.where("AMPH1"), game.track("asw", "allied")) == (ELIMINATED, 0)


@pytest.mark.rule("SR 7.4.3")
@pytest.mark.parametrize(("scenario", "threat"), [("persian-incursion", 4), ("tactical-surprise", 3)])
def test_a_captured_port_costs_a_level_only_in_the_advanced_game(scenario, threat):
    game = position(scenario, at=None, tracks=levels(threat=4))
    game.act(lambda: capture(game.game, "allied", "3918"))
    assert game.track("submarine-threat", IRAN) == threat


@pytest.mark.rule("SR 7.4.3")
def test_a_destroyed_port_costs_a_level_until_it_is_fully_repaired():
    table = advanced(at=None, tracks=levels(threat=4), place={"Depot-IRI/1": "3918"})
    game = table.game
    game.act(lambda: harm(game, "allied", known(game, "3918-port"), 3, "a strike", "SR 7.4.3"))
    seen = [table.track("submarine-threat", IRAN)]
    game.act(lambda: set_level(game, "3918-port", 2, "repair"))
    for _ in range(2):
        table.run("lift-markers")
        seen.append(table.track("submarine-threat", IRAN))
    assert seen == [3, 3, 4]


@pytest.mark.rule("SR 7.3.3")
@pytest.mark.parametrize(
    ("at", "inshore", "american", "french"),
    [
        ("gulf-inshore", "allied", [2], [1]),
        ("2411", "allied", [2], [1]),
        ("gulf-inshore", "contested", [1], []),
        ("gulf-inshore", IRAN, [], []),
        ("gulf-sea", "allied", [1], []),
        ("indian-ocean", "allied", [1], []),
        ("diego-garcia", "allied", [], []),
    ],
)
def test_carriers_add_air_points(at, inshore, american, french):
    for ship, points in (("CVN1", american), ("CVN-FR", french), ("SAG1", [])):
        game = position("persian-incursion", place={ship: at}, sea=DISPUTED | {"gulf-inshore": inshore}, at=None)
        assert amounts(AIR_POINTS(game.game, "allied")) == points
