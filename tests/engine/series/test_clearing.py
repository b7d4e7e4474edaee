"""Clearing Operations. One takes two rolls: the marker (0-3 for 3-6), then the attempt."""

from dataclasses import replace
from random import Random

import pytest

import scenarios
from engine.advanced.damage.hits import destroy, set_level
from engine.advanced.targets import known
from engine.components.board import Board
from engine.forecasts.forecast import forecast
from engine.iran.missiles.placement import legal_sites
from engine.iran.missiles.sites import hit
from engine.iran.state import Missiles
from engine.players.advice import hints
from engine.players.doctrine.consulting import consult
from engine.players.doctrine.instructions import Doctrine
from engine.players.plans import Plan, extend, follow, submit
from engine.series.casualties import eliminate
from engine.series.clearing import ClearingLead, Lead, MarkerTurned
from engine.series.events import ClearingRolled
from engine.series.state import Territory
from engine.series.territory import controller
from tests.engine.situations import IRAN, amounts, fighting, moving, odds, stack
from tests.positions import advanced, next_turn, position

FACILITY = "2309"
CITY = "3207"
CITY_WITH_PORT = "2606"


def entering(units, start, to, others=None, **more):
    game = moving({**stack(start, units), **(others or {})}, **more)
    game.play("allied", f"move {units} to {to}", "done")
    return game


def markers(game):
    return game.get(Territory).clearing


def modifiers(game):
    return {modifier.label: modifier.amount for modifier in game.last(ClearingRolled).roll.modifiers}


def rolled(units, place, **more):
    return position(place=stack(place, units), at="clearing", rolls=[0, 9], **more)


@pytest.mark.rule("SR 8.4.1")
@pytest.mark.parametrize(("start", "to"), [("2409", FACILITY), ("2805", "2706"), ("3208", CITY), ("1412", "1512")])
def test_a_city_or_installation_must_be_cleared_and_nobody_knows_the_marker(start, to):
    game = entering("173", start, to)
    assert controller(game, to) == IRAN
    assert markers(game)[to].value is None


@pytest.mark.rule("SR 8.4.1.1", "SR 8.4.1.2", "GSR 2.4")
@pytest.mark.parametrize(("roll", "holder"), [(4, "allied"), (3, IRAN)])
def test_clearing_needs_the_marker_or_more_and_is_one_harder_in_iran(roll, holder):
    game = entering("1/82 2/82", "2409", FACILITY)
    game.rolls(2, roll).run("clearing")
    event = game.last(ClearingRolled)
    assert (event.marker, amounts(event.roll.modifiers)) == (5, [-1, 7 - 5])
    assert controller(game, FACILITY) == holder
    assert (FACILITY in markers(game)) == (holder == IRAN)
    assert not any(unit.reduced for unit in game.at(FACILITY))


@pytest.mark.rule("SR 8.4.1.1", "SR 8.4.1.2")
def test_failing_below_the_safe_stack_costs_a_step_and_the_marker_stays():
    game = entering("1/82", "3208", CITY)
    game.rolls(3, 7).run("clearing")
    assert amounts(game.last(ClearingRolled).roll.modifiers) == [-2, -1, 1]
    assert game.units["1/82"].reduced
    game.rolls(9).run("clearing")
    assert (game.last(ClearingRolled).draw, game.last(ClearingRolled).marker) == (None, 6)
    assert controller(game, CITY) == "allied"


@pytest.mark.rule("SR 8.4.1.1")
@pytest.mark.parametrize(("place", "short"), [(FACILITY, 1), (CITY, 2), (CITY_WITH_PORT, 2)])
def test_only_the_highest_safe_stack_counts(place, short):
    assert modifiers(rolled("1/82", place))["below the safe stack"] == -short


@pytest.mark.rule("SR 8.4.1", "SR 8.4.1.1")
def test_an_hq_adds_nothing_to_the_stack():
    game = advanced(place=stack(FACILITY, "1/82 HQ-82"), at="clearing", rolls=[0, 9])
    assert modifiers(game)["below the safe stack"] == -1


@pytest.mark.rule("SR 8.4.1.1")
def test_a_port_in_a_city_is_an_extra_installation():
    assert amounts(rolled("1/82 2/82 3/82", CITY_WITH_PORT).last(ClearingRolled).roll.modifiers) == [-1, -1, 4]


@pytest.mark.rule("SR 8.4.1.1")
@pytest.mark.parametrize(("terrain", "port", "safe"), [("urban", "", 4), ("flat", "a port", 2)])
def test_the_printed_example_an_airbase_in_an_urban_hex_or_with_a_port_is_one_harder(terrain, port, safe):
    data = scenarios.load()
    board = data.board
    hexes = {**board.hexes, "4103": replace(board.hexes["4103"], terrain=terrain, air="airbase", port=port)}
    components = replace(data, board=Board(hexes.values(), board.boxes.values(), (), board.gates))
    found = modifiers(rolled("1/82", "4103", components=components))
    assert (found["extra installation"], found["below the safe stack"]) == (-1, 1 - safe)


@pytest.mark.rule("SR 8.4.1.1", "GSR 5.5.3")
@pytest.mark.parametrize(("place", "extra"), [("2305", 0), (CITY, -1), (CITY_WITH_PORT, -2), (FACILITY, 0)])
def test_a_naval_ssm_marker_is_an_installation(place, extra):
    game = rolled("1/82 2/82 3/82", place, scenario="persian-incursion", missiles={place: True})
    assert modifiers(game).get("extra installation", 0) == extra


@pytest.mark.rule("SR 8.4.1", "SR 8.4.1.2", "GSR 5.5.3.4.2")
@pytest.mark.parametrize("scenario", ["persian-incursion", "tactical-surprise"])
def test_a_naval_ssm_marker_gets_one_roll_a_turn_and_keeps_its_clearing_marker(scenario):
    steps = [row.step for row in scenarios.load().scenarios[scenario].sequence if row.phase == "Reorganization"]
    game = position(scenario, place={"1/82": "2305"}, missiles={"2305": True}, at=steps, rolls=[3, 0, 0, 9])
    assert [(event.marker, event.cleared) for event in game.events(ClearingRolled)] == [(6, False)]
    assert (markers(game)["2305"].value, list(game.get(Missiles).sites)) == (6, ["2305"])


@pytest.mark.rule("GSR 5.5.3.1")
@pytest.mark.parametrize(("control", "legal"), [({}, True), ({"2109": "allied"}, False)])
def test_no_naval_ssm_is_hidden_where_the_allies_could_not_clear_it(control, legal):
    assert ("2109" in legal_sites(position("persian-incursion", control=control, at=None).game)) == legal


@pytest.mark.rule("SR 8.4.1.1", "SR 12.1.2")
def test_a_destroyed_port_is_no_extra_installation():
    place = stack(CITY_WITH_PORT, "1/82 2/82 3/82")
    game = advanced(place=place, strikes={f"{CITY_WITH_PORT}-port": 3}, at="clearing", rolls=[0, 9])
    assert "extra installation" not in modifiers(game)


@pytest.mark.rule("SR 8.4.1.1")
@pytest.mark.parametrize(
    ("mark", "label"), [("by-air", "after a paradrop or airmobile move"), ("by-assault", "after an amphibious assault")]
)
def test_clearing_is_one_harder_only_in_the_turn_of_a_landing(mark, label):
    game = position(place=stack(FACILITY, "1/82 2/82"), at=None)
    game.mark(["1/82"], mark)
    game.rolls(3, 0).run("recover", "clearing")
    assert modifiers(game)[label] == -1
    next_turn(game).rolls(0).run("clearing")
    assert label not in modifiers(game)


@pytest.mark.rule("SR 8.4.1.1")
@pytest.mark.parametrize(
    ("units", "bonus"),
    [
        ("1/25 1/82", 1),
        ("1ArmBn 1/82 2/82", 1),
        ("1ArmBn 13Demi", 1),
        ("1/82 2/82", 0),
        ("1ArmBn 1ArmQA", 0),
        ("1-LAR 1/7", 1),
    ],
)
def test_combined_arms_are_mechanized_infantry_or_leg_units_with_armor(units, bonus):
    assert modifiers(rolled(units, FACILITY)).get("combined arms", 0) == bonus


def two_kinds_short_of_a_safe_stack():
    return position(place=stack(CITY, "1/82 3/25"), at="clearing", rolls=[3])


@pytest.mark.rule("SR 8.4.1.2")
def test_the_owner_chooses_the_lead_after_seeing_the_marker_and_the_lead_takes_the_loss():
    game = two_kinds_short_of_a_safe_stack()
    assert game.decisions == (ClearingLead("allied", CITY, ("1/82", "3/25"), 6),)
    assert game.last(MarkerTurned).marker == 6
    assert game.refuse("allied", "lead 173").rule == "SR 8.4.1.2"
    game.rolls(0).play("allied", "lead 3/25")
    rating = game.units["3/25"].counter.full.efficiency
    assert game.last(ClearingRolled).roll.total == (rating - 6) - 1 - 1
    assert (game.units["3/25"].reduced, game.units["1/82"].reduced) == (True, False)


@pytest.mark.rule("SR 8.4.1.2")
@pytest.mark.parametrize(("other", "asked"), [("16UK", True), ("4/25", True), ("2/82", False)])
def test_units_with_the_same_numbers_are_a_choice_unless_only_their_names_differ(other, asked):
    game = position(place=stack(CITY, f"1/82 {other}"), at="clearing", rolls=[3])
    assert bool(game.decisions) == asked


@pytest.mark.rule("SR 8.4.1.2")
def test_hints_doctrine_and_odds_know_the_lead():
    view = two_kinds_short_of_a_safe_stack().view("allied")
    assert hints(view, Random(0))[0] == consult(view, Doctrine(), Random(0)).order == Lead("1/82")
    # Efficiency 7 less the marker, one short, in Iran: a 7 or more clears.
    assert forecast(view, Lead("1/82"))[0].results == ("fails, and loses a step",) * 7 + ("cleared",) * 3


@pytest.mark.rule("SR 8.4.1.2")
def test_a_plan_names_the_lead_of_each_operation_in_turn():
    place = {**stack(CITY_WITH_PORT, "2/82 1/10"), **stack(CITY, "1/82 3/25")}
    game = position(place=place, at=("basic-movement", "clearing"), rolls=[3, 0, 3, 0])
    view = game.view("allied")
    plan = submit(view, extend(view, Plan(), "done; lead 1/10; lead 3/25"))
    assert plan.lines[-1].closes
    while game.decisions:
        advice = follow(game.view("allied"), plan)
        game.game.play("allied", advice.order)
        plan = advice.plan
    assert {unit.id for unit in game.forces("allied") if unit.reduced} == {"1/10", "3/25"}


@pytest.mark.rule("SR 8.4.1.2")
@pytest.mark.parametrize("units", ["1/82 2/82 3/25", "1/82 2/82"], ids=["a safe stack", "units that are alike"])
def test_nobody_is_asked_for_a_lead_when_it_can_make_no_difference(units):
    game = position(place=stack(CITY, units), at="clearing", rolls=[3, 9])
    assert (game.decisions, controller(game, CITY)) == ((), "allied")


@pytest.mark.rule("SR 8.4.1.2")
def test_nor_when_the_roll_cannot_fail():
    game = position(place=stack(FACILITY, "25Cdo 1/1IH"), control={FACILITY: "allied"}, at="clearing", rolls=[0, 0])
    assert (game.decisions, controller(game, FACILITY)) == ((), IRAN)


@pytest.mark.rule("SR 8.4.1.3")
def test_leaving_takes_the_whole_move_and_the_marker_goes_with_the_last_unit():
    game = entering("1/82 2/82", "2409", FACILITY)
    game.run("basic-movement")
    assert game.refuse("allied", "move 1/82 to 2509").rule == "SR 8.4.1.3"
    game.play("allied", "move 1/82 to 2409")
    assert FACILITY in markers(game)
    game.play("allied", "move 2/82 to 2409")
    assert markers(game) == {}


@pytest.mark.rule("SR 8.4.1.3")
@pytest.mark.parametrize(("unit", "verb"), [("1/82", "move"), ("1/101", "fly")])
def test_nobody_leaves_a_marker_for_an_enemy_zone(unit, verb):
    game = moving({unit: FACILITY, **stack("2509", "44QBH 8Najaf")}, turn=2)
    assert game.refuse("allied", f"{verb} {unit} to 2409").rule == "SR 8.4.1.3"


@pytest.mark.rule("SR 8.4.1.3")
def test_no_new_marker_comes_in_the_turn_of_a_withdrawal():
    game = entering("1/82", "2409", FACILITY, {"2/82": "2409"})
    game.run("basic-movement")
    game.play("allied", "move 1/82 to 2409", f"move 2/82 to {FACILITY}", "done")
    game.run("clearing", "hex-control")
    assert (markers(game), game.events(ClearingRolled), controller(game, FACILITY)) == ({}, [], IRAN)
    assert FACILITY in markers(next_turn(game))


@pytest.mark.rule("SR 8.4.1.3")
def test_the_marker_goes_with_the_last_combat_unit_and_may_then_come_again():
    game = advanced(place={**stack(FACILITY, "1/82 HQ-82"), "2/82": "2409"})
    assert FACILITY in markers(game)
    game.act(lambda: eliminate(game.game, "1/82"))
    assert markers(game) == {}
    game.play("allied", f"move 2/82 to {FACILITY}")
    assert FACILITY in markers(game)


@pytest.mark.rule("SR 8.4.1.3", "SR 8.4.1.1")
def test_the_computer_stays_under_its_marker_and_sends_in_combined_arms():
    taken = dict.fromkeys(("2209", "2210", "2310", "2408", "2410", "2608"), "allied")
    place = {"3/25": FACILITY, "1/10": FACILITY, "1/25": "2409"}
    garrisons = {**stack("2209", "2/82 3/82 173"), **stack("2310", "1/101 2/101 3/101")}
    garrisons |= {"1/7": "2210", "2/7": "2408", "3/7": "2410", "1/4": "2608"}
    game = position(place=place | garrisons, control=taken, turn=2)
    while game.decisions:
        game.game.play("allied", hints(game.view("allied"), Random(0))[0])
    assert {unit.id for unit in game.at(FACILITY)} > {"3/25", "1/10"}
    game.rolls(0, 9).run("clearing")
    assert modifiers(game)["combined arms"] == 1


@pytest.mark.rule("SR 8.4.1.4")
def test_more_units_can_join_and_the_marker_keeps_its_value():
    game = entering("1/82", "2409", FACILITY, stack("2409", "2/82 3/82"))
    game.rolls(3, 0).run("clearing", "basic-movement")
    game.play("allied", f"move 2/82 3/82 to {FACILITY}", "done")
    game.rolls(9).run("clearing")
    assert game.last(ClearingRolled).marker == 6
    assert "below the safe stack" not in modifiers(game)


@pytest.mark.rule("SR 8.4.1.5")
def test_no_unit_attacks_from_under_a_marker():
    game = fighting({"1/82": FACILITY, "2/82": "2410", "44QBH": "2409"})
    assert "Clearing marker" in game.refuse("allied", "attack 2409 with 1/82").reason


@pytest.mark.rule("SR 8.4.1.5")
@pytest.mark.parametrize(("control", "shifts"), [({}, []), ({CITY: "allied"}, [-2])], ids=["clearing", "cleared"])
def test_a_city_gives_no_shift_to_those_who_are_clearing_it(control, shifts):
    found = odds({"1/82": CITY, "8Najaf": "3208"}, f"attack {CITY} with 8Najaf", side=IRAN, control=control)
    assert [shift.amount for shift in found.shifts if shift.label == "city"] == shifts


@pytest.mark.rule("SR 8.4.1.5")
def test_artillery_under_a_marker_supports_an_attack_only_in_the_advanced_game():
    place = {**stack(FACILITY, "1/82 Arty/82"), "2/82": "2410", "44QBH": "2409"}
    order = "attack 2409 with 2/82 support Arty/82"
    assert fighting(place).refuse("allied", order).rule == "SR 8.4.1.5"
    found = odds(place, order, scenario="tactical-surprise")
    assert [shift.amount for shift in found.shifts if shift.rule == "SR 9.5.6"] == [1]


@pytest.mark.rule("SR 8.4.1.6", "GSR 2.4")
def test_retaking_its_own_is_three_easier_and_iran_is_no_hindrance():
    game = position(place={"8Najaf": FACILITY}, control={FACILITY: "allied"}, at="clearing", rolls=[0, 9])
    assert modifiers(game)["retaking its own"] == 3
    assert "in Iran" not in modifiers(game)
    assert controller(game, FACILITY) == IRAN


def blow_up(game, target):
    game.act(lambda: destroy(game.game, "allied", known(game.game, target), "a test", "SR 12.1.2"))


@pytest.mark.rule("SR 8.4.1.7")
@pytest.mark.parametrize(("place", "thing", "stays"), [(FACILITY, "petroleum", False), (CITY_WITH_PORT, "port", True)])
def test_the_marker_goes_when_nothing_is_left_to_clear(place, thing, stays):
    game = advanced(place={"1/82": place}, at=None)
    assert place in markers(game)
    blow_up(game, f"{place}-{thing}")
    assert (place in markers(game)) == stays


@pytest.mark.rule("SR 8.4.1.7", "SR 8.4")
def test_units_that_stood_on_a_destroyed_site_take_its_hex_though_they_march_on():
    game = moving({"1/82": "4103"}, scenario="persian-incursion", missiles={"4103": True})
    game.act(lambda: hit(game.game, "4103", 2))
    game.play("allied", "move 1/82 to 4104")
    game.run("hex-control")
    assert controller(game, "4103") == "allied"


@pytest.mark.rule("SR 8.4")
def test_a_unit_takes_the_hex_in_which_it_began_the_turn():
    game = next_turn(position(place={"1/82": "2410"}, at=None))
    game.skip_until(lambda game: game.decisions[0].tag == "movement")
    game.play("allied", "move 1/82 to 2409")
    game.run("hex-control")
    assert controller(game, "2410") == "allied"


@pytest.mark.rule("SR 12.1.2")
@pytest.mark.parametrize(("mended_to", "points"), [(1, 2), (0, 4)])
def test_destroying_an_installation_again_pays_only_after_a_full_repair(mended_to, points):
    game = advanced(at=None)
    port = f"{CITY_WITH_PORT}-port"
    blow_up(game, port)
    game.act(lambda: set_level(game.game, port, mended_to, "repair"))
    blow_up(game, port)
    assert game.track("victory-points", "allied") == points


@pytest.mark.rule("SR 3.0")
@pytest.mark.parametrize(("first", "order"), [("allied", [CITY, FACILITY]), (IRAN, [FACILITY, CITY])])
def test_the_first_player_clears_first(first, order):
    place = {"1/82": CITY, "8Najaf": FACILITY}
    game = position(place=place, control={FACILITY: "allied"}, at="clearing", initiative=first)
    assert [event.place for event in game.events(ClearingRolled)] == order
