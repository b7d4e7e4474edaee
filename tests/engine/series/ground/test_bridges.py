"""Blowing and repairing bridges. A primary road crosses the river between the rough at 2107 and the flat at 2207."""

from dataclasses import replace
from fractions import Fraction

import pytest

from engine.advanced.damage.hits import harm
from engine.advanced.state import SUPPLY_POINTS
from engine.advanced.supply.lines import reach
from engine.advanced.targets import known
from engine.components.charts import SIXTHS
from engine.core.choices import legal_orders
from engine.core.errors import Illegal
from engine.core.orders import Draft
from engine.forecasts import forecast
from engine.notation import parse
from engine.series import events
from engine.series.ground.advice.bridges import bridge_work
from engine.series.ground.bridges import Blow, BridgeAttempt, BridgeWork, Mend, blown_bridges, broken_bridges, set_blown
from engine.series.ground.costs import going
from engine.series.state import VICTORY_POINTS, ClearingMarker, Territory
from engine.umpire import correct
from tests.engine.advanced.hits import hit
from tests.engine.series.ground.fields import cost
from tests.engine.situations import IRAN, amounts, moving
from tests.positions import position

# They could lay mines in elite reaction.
NO_SUBMARINES = {("submarine-threat", IRAN): 0}
BRIDGE = ("2107", "2207")
BLOW, MEND = "blow 2107 to 2207", "mend 2107 to 2207"


def at_the_river(place, side=IRAN, down=False, scenario="persian-incursion", **more):
    game = moving(place, scenario=scenario, side=side, **{"season": "wet", **more})
    set_blown(game.game, BRIDGE, down)
    return game


@pytest.mark.rule("SR 8.3.4.1", "SR 8.3.4.1.2")
@pytest.mark.parametrize(
    ("enemy", "roll", "destroyed"),
    [
        ({}, 6, True),
        ({}, 7, False),
        ({"173": "2207"}, 5, True),
        ({"173": "2207"}, 6, False),
        ({"173": "2108"}, 6, True),
    ],
)
def test_a_bridge_is_blown_as_the_segment_ends_on_six_or_less_with_one_added_for_an_enemy_at_it(enemy, roll, destroyed):
    game = at_the_river({"44QBH": "2107", **enemy}, rolls=[roll])
    game.play(IRAN, BLOW)
    assert blown_bridges(game.game) == []
    game.play(IRAN, "done")
    assert blown_bridges(game.game) == ([BRIDGE] if destroyed else [])


@pytest.mark.rule("SR 8.3.4.1.2")
def test_a_blown_bridge_cuts_the_road_and_leaves_the_river_to_be_waded():
    place = {"44QBH": "2207", "1/92": "2207"}
    assert cost(at_the_river(place), "44QBH", "2107") == Fraction(1, 2)
    game = at_the_river(place, down=True)
    assert cost(game, "44QBH", "2107") == 2 + 1
    assert going(game.game, game.units["1/92"]).strides("2207")["2107"] == (3 + 2) * SIXTHS


@pytest.mark.rule("SR 8.3.4", "SR 8.3.4.1", "SR 8.3.4.1.2")
@pytest.mark.parametrize(
    ("place", "may"),
    [
        ({"44QBH": "2207"}, True),
        ({"HQ-SoS": "2107"}, True),
        ({"MSU-IRI/1": "2107"}, False),
        ({"AH-1/1": "2107"}, False),
        ({"44QBH": "2108"}, False),
    ],
)
def test_any_ground_unit_but_an_msu_at_either_end_can_try(place, may):
    game = at_the_river(place)
    assert list(legal_orders(game.view(IRAN), Draft(Blow))) == ([Blow(*BRIDGE)] if may else [])


@pytest.mark.rule("SR 8.3.4.1.2", "SR 8.3.4.2")
@pytest.mark.parametrize(("order", "rule"), [(BLOW, "SR 8.3.4.1.2"), (MEND, "SR 8.3.4.2")])
def test_units_under_a_clearing_marker_do_neither(order, rule):
    game = at_the_river({"173": "2107"}, "allied", down=order == MEND)
    game.put(replace(game.get(Territory), clearing={"2107": ClearingMarker("allied")}))
    assert game.refuse("allied", order).rule == rule


@pytest.mark.rule("SR 8.3.4.1.2")
def test_there_is_one_attempt_on_each_bridge_in_a_segment_but_a_unit_can_try_several():
    game = at_the_river({"44QBH": "1809"}, rolls=[9, 0, 0], scenario="qeshm")
    game.play(IRAN, "blow 1710 to 1809", "blow 1809 and 1910")
    assert "one attempt" in game.refuse(IRAN, "blow 1809 1710").reason
    game.play(IRAN, "done")
    assert blown_bridges(game.game) == [("1809", "1910")]
    game.run("reaction-movement", side=IRAN)
    assert "nothing left" in game.refuse(IRAN, "blow 1809 to 1910").reason
    game.play(IRAN, "blow 1710 to 1809", "done")
    assert len(blown_bridges(game.game)) == 2


@pytest.mark.rule("SR 8.3.4.1.2")
@pytest.mark.parametrize(("order", "blown"), [("done", 1), ("blow 1809 to 1910", 2)])
def test_a_side_may_end_its_movement_and_see_one_result_before_it_tries_another_bridge(order, blown):
    game = at_the_river({"44QBH": "1809"}, rolls=[6, 6], scenario="qeshm")
    assert Blow("1710", "1809", now=True) in legal_orders(game.view(IRAN), Draft(Blow))
    game.play(IRAN, "blow 1710 to 1809 now")
    assert blown_bridges(game.game) == [("1710", "1809")]
    assert game.decisions == (BridgeWork(IRAN, (("1710", "1809"),)),)
    assert game.refuse(IRAN, "move 44QBH to 1910").rule == "SR 3.0"
    assert "one attempt" in game.refuse(IRAN, "mend 1710 to 1809").reason
    game.play(IRAN, order)
    assert (len(blown_bridges(game.game)), game.decisions) == (blown, ())


@pytest.mark.rule("SR 8.3.4.1.2", "SR 8.3.4.2")
@pytest.mark.parametrize(("verb", "modifiers"), [("blow", []), ("mend", [2])])
def test_an_enemy_helicopter_hinders_a_repair_but_only_a_ground_unit_hinders_blowing(verb, modifiers):
    game = at_the_river({"173": "0206", "AH-1/1": "0107"}, "allied")
    set_blown(game.game, ("0107", "0206"), verb == "mend")
    game.play("allied", f"{verb} 0107 to 0206", "done")
    assert amounts(game.last(events.Tested).roll.modifiers) == modifiers


@pytest.mark.rule("SR 8.3.4.1.2")
def test_an_attempt_is_called_off_if_nobody_is_there_at_the_end():
    game = at_the_river({"44QBH": "2107"})
    game.play(IRAN, BLOW, "move 44QBH to 2007", "done")
    assert game.last(BridgeAttempt).lapsed
    assert game.events(events.Tested) == []


@pytest.mark.rule("SR 8.3.4", "GSR 2.9")
def test_there_is_a_bridge_only_where_a_road_crosses_a_flowing_river():
    assert at_the_river({"44QBH": "2207"}, season="dry").refuse(IRAN, BLOW).rule == "GSR 2.9"
    refusal = at_the_river({"44QBH": "2207"}).refuse(IRAN, "blow 2207 to 2206")
    assert (refusal.rule, refusal.advice) == ("SR 8.3.4", "There is one from 2107 to 2207.")
    before_the_war = at_the_river({"44QBH": "2207"}, at="pregame-movement", scenario="tactical-surprise")
    assert before_the_war.refuse(IRAN, BLOW).rule == "SR 8.3.4"


@pytest.mark.rule("SR 8.3.4.1.3")
@pytest.mark.parametrize(("unit", "side"), [("173", "allied"), ("44QBH", IRAN)])
def test_a_bridge_in_iran_scores_for_the_allies_as_an_installation_whoever_blows_it(unit, side):
    game = at_the_river({unit: "2107"}, side, rolls=[0])
    game.play(side, BLOW, "done")
    assert [(each.side, each.points) for each in game.events(events.Scored)] == [("allied", 2)]


def points_scored(game):
    return [(each.side, each.points) for each in game.events(events.Scored)]


@pytest.mark.rule("SR 8.3.4.1.3", "SR 12.1.2")
@pytest.mark.parametrize(
    ("mender", "blower", "scored"),
    [
        ("allied", "allied", [("allied", 2)]),
        (IRAN, "allied", [("allied", 2)]),
        ("allied", IRAN, [("allied", 2)]),
        (IRAN, IRAN, [("allied", 2)]),
    ],
)
def test_a_repaired_bridge_scores_again_whoever_repaired_it(mender, blower, scored):
    game = at_the_river({"173": "2107", "44QBH": "2207"}, mender, down=True, rolls=[0, 0])
    game.play(mender, MEND, "done")
    game.run("reaction-movement", side=blower)
    game.play(blower, BLOW, "done")
    assert blown_bridges(game.game) == [BRIDGE]
    assert points_scored(game) == scored


@pytest.mark.parametrize(("result", "stands"), [("2", True), ("X", False)])
def test_a_struck_bridge_carries_the_road_until_it_is_destroyed(result, stands):
    game = at_the_river({"44QBH": "2207"}, scenario="tactical-surprise")
    hit(game, "2107-bridge", result, by="allied")
    assert cost(game, "44QBH", "2107") == (Fraction(1, 2) if stands else 2 + 1)


@pytest.mark.rule("SR 8.3.4.1.3")
@pytest.mark.parametrize(("down", "points"), [(False, 2), (True, 0)])
def test_a_strike_scores_for_a_bridge_that_was_still_standing(down, points):
    game = at_the_river({"44QBH": "2207"}, down=down, scenario="tactical-surprise")
    harm(game.game, "allied", known(game.game, "2107-bridge"), 3, "a strike", "SR 27.10.1.2")
    assert game.track(VICTORY_POINTS, "allied") == points


@pytest.mark.rule("SR 8.3.4.2", "SR 27.10.2")
def test_bridges_that_a_strike_destroyed_are_repaired_one_at_a_time():
    tracks = {(SUPPLY_POINTS, "IRI"): 1}
    place = {"HQ-SoS": "1809"}
    game = at_the_river(place, scenario="tactical-surprise", tracks=tracks, rolls=[6])
    for bridge in ("1809-1710-bridge", "1809-1910-bridge"):
        hit(game, bridge, "X", by="allied")
    assert Mend("1710", "1809") in list(legal_orders(game.view(IRAN), Draft(Mend)))
    game.play(IRAN, "mend 1710 to 1809", "done")
    assert broken_bridges(game.game) == [("1809", "1910")]


@pytest.mark.rule("SR 8.3.4.2")
@pytest.mark.parametrize(
    ("enemy", "weather", "highest"),
    [({}, "overcast", 6), ({}, "storm", 5), ({"173": "2207"}, "clear", 4), ({"173": "2207"}, "storm", 3)],
)
def test_a_bridge_is_repaired_on_six_or_less_with_one_added_in_a_storm_and_two_for_an_enemy(enemy, weather, highest):
    for roll, down in ((highest, []), (highest + 1, [BRIDGE])):
        game = at_the_river({"44QBH": "2107", **enemy}, down=True, weather=weather, rolls=[roll])
        game.play(IRAN, MEND)
        assert "one attempt" in game.refuse(IRAN, MEND).reason
        game.play(IRAN, "done")
        assert blown_bridges(game.game) == down
        assert game.events(events.Scored) == []


@pytest.mark.rule("SR 8.3.4.2")
def test_a_repair_takes_a_combat_unit_and_a_blown_bridge():
    assert at_the_river({"HQ-SoS": "2107"}, down=True).refuse(IRAN, MEND).rule == "SR 8.3.4.2"
    assert at_the_river({"44QBH": "2107"}).refuse(IRAN, MEND).rule == "SR 8.3.4.2"


@pytest.mark.rule("SR 27.10.2")
def test_in_the_advanced_game_a_repair_takes_an_hq_in_reach_and_a_supply_point():
    def game(place, points=1):
        tracks = {(SUPPLY_POINTS, "IRI"): points}
        return at_the_river(place, down=True, scenario="tactical-surprise", tracks=tracks, rolls=[6])

    assert game({"44QBH": "2107"}).refuse(IRAN, MEND).rule == "SR 27.10.2"
    assert game({"HQ-SoS": "2507"}, points=0).refuse(IRAN, MEND).rule == "SR 27.10.2"
    assert game({"HQ-SoS": "2507", "1/7": "2107"}).refuse(IRAN, MEND).rule == "SR 27.10.2"
    able = game({"HQ-SoS": "2507"})
    able.play(IRAN, MEND, "done")
    assert (blown_bridges(able.game), able.track(SUPPLY_POINTS, "IRI")) == ([], 0)


@pytest.mark.rule("SR 8.3.4.1.2", "SR 8.3.4.2")
@pytest.mark.parametrize(("down", "order", "blown"), [(False, BLOW, [BRIDGE]), (True, MEND, [])])
def test_a_side_that_can_move_nothing_still_gets_its_attempt(down, order, blown):
    game = position(place={"44QBH": "2107"}, at=None, season="wet", rolls=[0], tracks=NO_SUBMARINES)
    set_blown(game.game, BRIDGE, down)
    game.run("elite-movement", side=IRAN)
    game.play(IRAN, order)
    assert (blown_bridges(game.game), game.decisions) == (blown, ())


@pytest.mark.parametrize(("hex", "season"), [("2107", "dry"), ("2410", "wet")])
def test_no_segment_waits_where_there_is_no_bridge_to_work_on(hex, season):
    game = position(place={"44QBH": hex}, side=IRAN, at="elite-movement", season=season, tracks=NO_SUBMARINES)
    assert game.decisions == ()


def test_the_last_unit_to_move_can_still_blow_the_bridge_that_it_has_come_to():
    game = position(place={"173": "2007"}, season="wet", rolls=[0])
    game.play("allied", "move 173 to 2107", BLOW)
    assert (blown_bridges(game.game), game.decisions) == ([BRIDGE], ())


def test_the_odds_of_an_attempt_are_those_of_its_roll():
    view = at_the_river({"44QBH": "2107", "173": "2207"}, down=True, weather="storm").view(IRAN)
    (roll,) = forecast(view, parse(view, MEND))
    assert amounts(roll.modifiers) == [1, 2]
    assert roll.results.count("it is repaired") == 4


def test_a_defender_is_advised_to_blow_a_bridge_in_the_enemys_face_unless_it_costs_points():
    place = {"44QBH": "2107", "173": "2308"}
    assert list(bridge_work(at_the_river(place, scenario="qeshm").view(IRAN), IRAN)) == [Blow(*BRIDGE)]
    assert list(bridge_work(at_the_river(place).view(IRAN), IRAN)) == []
    assert list(bridge_work(at_the_river(place, "allied", down=True).view("allied"), "allied")) == [Mend(*BRIDGE)]


def test_an_umpire_marks_a_bridge_blown_or_intact_for_no_points():
    game = at_the_river({"44QBH": "2107"}).game
    correct(game, "bridge 2207 2107 blown")
    assert (blown_bridges(game), game.track(VICTORY_POINTS, "allied")) == ([BRIDGE], 0)
    for text in ("bridge 2107 2207 blown", "bridge 2207 2206 blown"):
        with pytest.raises(Illegal):
            correct(game, text)
    correct(game, "bridge 2107 to 2207 intact")
    assert blown_bridges(game) == []


@pytest.mark.rule("SR 8.3.4.1.2")
def test_a_blown_bridge_cuts_a_line_of_supply():
    whole, cut = (at_the_river({}, down=down, scenario="tactical-surprise").game for down in (False, True))
    assert "2107" in reach(whole, IRAN, "2207", 1)
    assert "2107" not in reach(cut, IRAN, "2207", 1)


@pytest.mark.rule("SR 13.2")
@pytest.mark.parametrize(("options", "asked"), [((), False), (("sr-13.2",), True)])
def test_further_attempts_are_not_passed_over_while_a_unit_is_hidden(options, asked):
    game = at_the_river({"44QBH": "2107", "14IS": "2107"}, options=options, rolls=[0])
    game.play(IRAN, f"{BLOW} now")
    assert bool(game.decisions) == asked
