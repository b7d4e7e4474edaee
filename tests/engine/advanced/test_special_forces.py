"""Recon, targeting, raids and survival."""

import pytest

from engine.advanced.damage.events import CollateralRolled
from engine.advanced.detection import strike_targets, targeting
from engine.advanced.events import OperationCalledOff, OperationRolled
from engine.advanced.orders import Resolve
from engine.advanced.special_forces import free_markers
from engine.advanced.strikes.events import StrikeRolled
from engine.advanced.targets import level
from engine.forecasts import forecast
from engine.players.plans import Plan, extend
from engine.series import events
from engine.series.sequence import Phase
from tests.positions import advanced

ALLIED, IRAN = "allied", "non-allied"


def operating(side=ALLIED, **setting):
    return advanced(at="special-operations", side=side, **setting)


def begin(game, phase):
    game.notices += game.act(lambda: game.push(Phase(phase))).notices


@pytest.mark.rule("SR 20.1.1")
@pytest.mark.parametrize(
    ("initiative", "first", "second"),
    [(ALLIED, (ALLIED,), (IRAN,)), (IRAN, (IRAN,), (ALLIED,)), ("", (), (IRAN,))],
)
def test_who_acts_in_each_phase(initiative, first, second):
    for phase, sides in (("First special operations", first), ("Second special operations", second)):
        game = advanced(at=None, initiative=initiative)
        begin(game, phase)
        assert game.waiting == sides


@pytest.mark.rule("SR 20.1.1")
def test_in_a_contested_turn_the_rolls_alternate_non_allied_first():
    game = advanced(at="second-special-operations").rolls(*[5] * 8)
    game.play(IRAN, "mark dhafra-airbase", "raid allied-sams", "done")
    assert game.events(OperationRolled) == []
    game.play(ALLIED, "mark 2706-airbase", "mark 2507-port", "done")
    assert [rolled.operation.side for rolled in game.events(OperationRolled)] == [IRAN, ALLIED, IRAN, ALLIED]


@pytest.mark.rule("SR 20.1.1")
def test_in_a_contested_turn_each_side_may_see_the_others_marker_before_placing_its_next():
    game = advanced(at="second-special-operations")
    assert game.refuse(IRAN, "wait").rule == "SR 20.1.1"
    game.play(IRAN, "mark dhafra-airbase", "wait")
    assert game.waiting == (ALLIED,)
    assert game.refuse(ALLIED, "wait").rule == "SR 20.1.1"
    game.play(ALLIED, "mark 2706-airbase", "wait")
    assert game.waiting == (IRAN,)
    game.play(IRAN, "raid allied-sams", "done")
    game.play(ALLIED, "mark 2507-port")
    assert game.refuse(ALLIED, "wait").rule == "SR 20.1.1"


@pytest.mark.rule("SR 20.1.1")
def test_a_side_that_has_placed_two_markers_may_see_two_of_the_enemys():
    game = advanced(at="second-special-operations")
    game.play(IRAN, "mark dhafra-airbase", "raid allied-sams")
    for target in ("2706-airbase", "2507-port"):
        game.play(IRAN, "wait")
        game.play(ALLIED, f"mark {target}", "wait")
    assert game.refuse(IRAN, "wait").rule == "SR 20.1.1"


@pytest.mark.rule("SR 20.2.2")
def test_the_owner_may_pick_each_mission_after_seeing_the_last():
    game = operating(place={"HQ-MoM": "2906"}).rolls(*[0] * 8)
    game.play(ALLIED, "stepwise", "recon HQ-MoM", "raid HQ-MoM", "raid iran-sams", "raid iran-detection", "done")
    assert game.refuse(ALLIED, "resolve 2").rule == "SR 20.1.2"
    assert game.refuse(ALLIED, "resolve 5").rule == "SR 20.2.2"
    game.play(ALLIED, "resolve 4")
    assert len(game.events(OperationRolled)) == 1
    game.play(ALLIED, "resolve 3")
    targets = [rolled.operation.target for rolled in game.events(OperationRolled)]
    assert targets == ["iran-detection", "iran-sams", "HQ-MoM", "HQ-MoM"]


@pytest.mark.rule("SR 20.2.1")
@pytest.mark.parametrize(("guards", "total"), [(["1-LAR"], 3), (["1/7", "2/7"], 4), (["173"], 4)])
def test_one_battalion_is_less_than_a_brigade_whatever_its_stacking_points(guards, total):
    game = operating(IRAN, place=dict.fromkeys(("MSU-US/1", *guards), "2906")).rolls(2, 0)
    game.play(IRAN, "raid MSU-US/1", "done")
    assert game.last(OperationRolled).roll.total == total


@pytest.mark.rule("SR 20.1.3")
def test_a_helicopter_in_a_city_whose_airfield_is_destroyed_can_be_raided():
    game = operating(place={"AH-1/1": "2507"}, strikes={"2507-airfield": 3}).rolls(0, 0)
    game.play(ALLIED, "raid AH-1/1", "done")
    assert not game.units["AH-1/1"].in_play


@pytest.mark.rule("SR 20.2.2", "SR 21.4")
@pytest.mark.parametrize(
    ("id", "hex", "column", "most"),
    [
        ("HQ-MoM", "2706", "D", 4),
        ("HQ-MoM", "2604", "B", 2),
        ("HQ-MoM", "2503", "A", 1),
        ("Depot-IRI/1", "2706", "E", 5),
        ("Depot-IRI/1", "2503", "B", 2),
        ("14IS", "2706", "F", 6),
        ("MSU-IRI/1", "2604", "D", 4),
    ],
)
def test_recon_detects_by_target_and_terrain(id, hex, column, most):
    for die in (most, most + 1):
        game = operating(place={id: hex}, weather="storm").rolls(die, 0)
        game.play(ALLIED, f"recon {id}", "done")
        assert (game.last(OperationRolled).column, "detected" in game.units[id].marks) == (column, die == most)


@pytest.mark.rule("SR 20.1.2")
def test_each_marker_has_one_mission_and_all_are_declared_before_any_roll():
    game = operating(place={"HQ-MoM": "2706"}, tracks={("sof", "US"): 1, ("sof", "IS"): 1})
    assert game.refuse(ALLIED, "raid HQ-MoM").rule == "SR 20.1.2"
    game.play(ALLIED, "recon HQ-MoM by us")
    assert game.events(OperationRolled) == []
    assert game.refuse(ALLIED, "raid iran-sams by us").rule == "SR 20.1.1"
    game.play(ALLIED, "raid iran-sams by is")
    assert len(game.events(OperationRolled)) == 2


@pytest.mark.rule("SR 20.1.2", "SR 20.2.2")
def test_a_raid_follows_a_recon_that_succeeds():
    game = operating(place={"HQ-MoM": "2906"}).rolls(0, 0, 0, 0)
    game.play(ALLIED, "recon HQ-MoM", "raid HQ-MoM", "done")
    assert level(game, "HQ-MoM") == 1


@pytest.mark.rule("SR 20.1.2", "SR 20.3")
def test_after_a_failed_recon_the_second_marker_only_rolls_to_survive_and_last():
    game = operating(place={"HQ-MoM": "2906"}).rolls(9, 0, 9, 0, 9)
    game.play(ALLIED, "recon HQ-MoM", "mark HQ-MoM by is", "raid iran-sams", "done")
    assert [rolled.operation.errand for rolled in game.events(OperationRolled)] == ["recon", "raid"]
    assert game.last(OperationCalledOff).operation.nation == "IS"
    assert (len(game.events(events.Tested)), game.track("sof", "IS")) == (3, 1)


@pytest.mark.rule("SR 20.1.2", "GSR 5.5.3.3.2")
def test_a_raid_on_a_marker_that_proves_a_dummy_is_called_off():
    game = operating(missiles={"2604": False}).rolls(0, 0, 0)
    game.play(ALLIED, "recon 2604-ssm", "raid 2604-ssm", "done")
    assert game.last(OperationCalledOff).gone


@pytest.mark.rule("SR 20.1.3")
@pytest.mark.parametrize(
    "order",
    ["raid 14IS", "raid iran-aaa", "raid 2906-roads", "raid AH-1/1", "raid SAG-PRC", "mark iran-sams", "mark AH-1/2"],
)
def test_what_is_no_target(order):
    place = {"14IS": "2906", "AH-1/1": "2507", "AH-1/2": "2606", "SAG-PRC": "2609"}
    assert operating(place=place, detected=["SAG-PRC"]).refuse(ALLIED, order).rule == "SR 20.1.3"


@pytest.mark.rule("SR 20.1.3")
@pytest.mark.parametrize(("target", "column", "total"), [("Arty/25", "A", 5), ("MSU-US/1", "D", 5), ("SAG1", "B", 7)])
def test_artillery_an_msu_and_a_ship_in_port_can_be_raided(target, column, total):
    place = {"Arty/25": "2906", "MSU-US/1": "2906", "SAG1": "uae"}
    game = operating(IRAN, place=place, detected=["Arty/25"]).rolls(5, 0)
    assert game.refuse(IRAN, "recon MSU-US/1").rule == "SR 20.2.2"
    game.play(IRAN, f"raid {target}", "done")
    assert (game.last(OperationRolled).column, game.last(OperationRolled).roll.total) == (column, total)


@pytest.mark.rule("SR 20.1.3", "SR 20.2.1")
def test_any_result_takes_a_step_from_a_helicopter_in_a_city():
    game = operating(place={"AH-1/2": "2606"}).rolls(4, 0)
    steps = game.units["AH-1/2"].steps
    game.play(ALLIED, "raid AH-1/2", "done")
    assert (game.last(OperationRolled).result, game.units["AH-1/2"].steps) == ("1", steps - 1)


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        pytest.param(order, rule, marks=pytest.mark.rule(rule))
        for order, rule in (
            ("raid 2706-airbase", "SR 20.2.1"),
            ("raid 2604-roads", "SR 20.2.1"),
            ("raid iran-sams", "SR 20.2.1.1"),
            ("recon HQ-MoM", "SR 20.2.2"),
            ("mark 2706-airbase", "SR 20.2.3"),
        )
    ],
)
def test_one_mission_of_a_kind_on_a_target_in_a_turn(order, rule):
    game = operating(place={"HQ-MoM": "2906"})
    game.play(ALLIED, order)
    assert game.refuse(ALLIED, order).rule == rule


@pytest.mark.rule("SR 20.2.1")
def test_two_things_in_one_hex_can_each_be_raided():
    game = operating()
    game.play(ALLIED, "raid 2507-port", "raid 2507-airfield", "done")
    assert len(game.events(OperationRolled)) == 2


@pytest.mark.rule("SR 20.2.1.2")
def test_the_missiles_can_be_raided_again():
    game = operating().rolls(0, 0, 3, 0)
    game.play(ALLIED, "raid iran-missiles", "raid iran-missiles", "done")
    assert game.track("ballistic-missiles", IRAN) == 35 - 2 - 1


@pytest.mark.rule("SR 20.2.1")
def test_collateral_damage_is_rolled_before_the_next_mission():
    game = operating().rolls(2, 9, 0, 9, 0)
    told = game.play(ALLIED, "raid 2706-airbase", "raid iran-sams", "done")
    kinds = [type(event) for event in told if isinstance(event, OperationRolled | CollateralRolled)]
    assert kinds == [OperationRolled, CollateralRolled, OperationRolled]


@pytest.mark.rule("SR 20.2.3")
@pytest.mark.parametrize(("nation", "die", "total"), [("us", 4, 7), ("is", 4, 8), ("us", 5, 9)])
def test_a_target_marker_helps_the_strikes_by_its_counters_value(nation, die, total):
    game = operating(place={"HQ-82": "5217", "14IS": "5017"}).rolls(die, 0)
    game.play(ALLIED, f"mark 14IS by {nation}", "done")
    game.run("hq-strikes")
    game.rolls(9).play(ALLIED, "bombard 14IS with HQ-82")
    assert game.last(StrikeRolled).roll.total == total


@pytest.mark.rule("SR 20.2.3", "SR 21.0")
def test_a_targeted_unit_is_detected_wherever_it_goes_until_reorganization():
    game = operating(place={"14IS": "2605"}).rolls(0, 0)
    game.play(ALLIED, "mark 14IS", "done")
    game.game.change("14IS", at="2604")
    assert "14IS" in strike_targets(game.game, ALLIED)
    assert (targeting(game.game, ALLIED, "14IS"), targeting(game.game, IRAN, "14IS")) == (2, 0)
    game.run("lift-markers")
    assert "14IS" not in strike_targets(game.game, ALLIED)


@pytest.mark.rule("SR 20.2.1", "GSR 6.2.6")
@pytest.mark.parametrize(
    ("target", "place", "weather", "column", "total", "marker"),
    [
        ("2706-airbase", {}, "clear", "B", 2, 1),
        ("2706-airbase", {"HQ-MoM": "2706"}, "clear", "B", 2, 1),
        ("2706-airbase", {"1/2": "2706"}, "clear", "B", 3, 0),
        ("2706-airbase", {"14IS": "2706"}, "storm", "B", 3, 0),
        ("2507-airfield", {}, "clear", "C", 1, 2),
        ("1007-airfield", {}, "storm", "E", 1, 3),
        ("fordow-nuclear", {}, "clear", "E", 3, 2),
        ("2604-roads", {}, "clear", "B", 2, 1),
        ("2505-roads", {}, "storm", "C", 1, 2),
    ],
)
def test_a_raid_on_a_roll_of_two(target, place, weather, column, total, marker):
    game = operating(place=place, weather=weather).rolls(2, 9)
    game.play(ALLIED, f"raid {target}", "done")
    raid = game.last(OperationRolled)
    assert (raid.column, raid.roll.total, level(game, target)) == (column, total, marker)


@pytest.mark.rule("SR 20.2.1.1", "SR 20.2.1.2")
@pytest.mark.parametrize(
    ("target", "track", "die", "left"),
    [
        ("iran-detection", "detection", 1, 4),
        ("iran-sams", "sams", 1, 7),
        ("iran-missiles", "ballistic-missiles", 4, 35),
    ],
)
def test_a_raid_on_a_track(target, track, die, left):
    game = operating().rolls(die, 0)
    game.play(ALLIED, f"raid {target}", "done")
    assert game.track(track, IRAN) == left


@pytest.mark.rule("SR 20.3")
@pytest.mark.parametrize(
    ("side", "order", "nation", "last_safe"),
    [
        (ALLIED, "mark 2706-airbase by us", "US", 8),
        (ALLIED, "raid 2706-airbase by us", "US", 7),
        (ALLIED, "raid 2706-airbase by uk", "UK", 7),
        (ALLIED, "raid 2706-airbase by fr", "FR", 7),
        (ALLIED, "raid 2604-roads by us", "US", 6),
        (ALLIED, "raid 2706-airbase by is", "IS", 6),
        (ALLIED, "mark 2706-airbase by is", "IS", 7),
        (IRAN, "mark dhafra-airbase", "IRI", 6),
        (IRAN, "raid dhafra-airbase", "IRI", 5),
    ],
)
def test_survival(side, order, nation, last_safe):
    for die in (last_safe, last_safe + 1):
        game = operating(side, tracks={("sof", nation): 2}).rolls(9, die)
        game.play(side, order, "done")
        assert (game.last(events.Tested).roll.value, game.track("sof", nation)) == (die, 1 + (die == last_safe))


@pytest.mark.rule("SR 20.3")
def test_a_survivor_is_used_until_reorganization():
    game = operating().rolls(9, 0)
    game.play(ALLIED, "raid iran-sams by us", "done")
    assert free_markers(game.game, ALLIED)["US"] == 3
    game.run("recover")
    assert free_markers(game.game, ALLIED)["US"] == 4


@pytest.mark.rule("SR 20.4")
@pytest.mark.parametrize(("held", "after"), [(2, 3), (3, 3)])
def test_a_reinforcement_with_no_counter_is_lost(held, after):
    game = advanced(intervention={"UK": 1}, tracks={("sof", "UK"): held}, turn=2, at="allocations")
    assert game.track("sof", "UK") == after


@pytest.mark.rule("GSR 6.2.7.1")
def test_iran_cannot_raid_diego_garcia():
    assert operating(IRAN).refuse(IRAN, "raid diego-garcia-airbase").rule == "GSR 6.2.7.1"


@pytest.mark.rule("GSR 3.2")
@pytest.mark.parametrize("scenario", ["strategic-surprise", "tactical-surprise", "extended-buildup"])
def test_israel_has_two_markers(opening, scenario):
    assert opening(scenario).track("sof", "IS") == 2


@pytest.mark.rule("GSR 3.2")
def test_both_israeli_markers_come_back():
    game = operating().rolls(9, 9, 9, 9)
    game.set_track("sof", "IS", 2)
    game.play(ALLIED, "raid iran-sams by is", "raid iran-detection by is", "done")
    assert game.track("sof", "IS") == 0
    game.game.turn = 2
    game.run("allocations")
    assert game.track("sof", "IS") == 2


@pytest.mark.rule("GSR 3.2")
def test_the_mossad_lost_in_turn_1_is_back_at_the_end_of_turn_2():
    game = operating().rolls(9, 9)
    game.play(ALLIED, "raid iran-sams by is", "done")
    markers = []
    for turn in (1, 2, 3):
        game.game.turn = turn
        game.run("allocations")
        markers.append(game.track("sof", "IS"))
    assert markers == [1, 2, 2]


@pytest.mark.rule("SR 20.2.2")
def test_the_odds_of_a_mission_that_is_picked():
    game = operating()
    game.play(ALLIED, "stepwise", "mark 2706-airbase", "raid iran-detection", "done")
    targeting_roll = forecast(game.view(ALLIED), Resolve(1))[0]
    assert targeting_roll.chances["targeted"] == 0.5


def test_a_plan_knows_special_operations_as_sof():
    plan = extend(advanced(at=None).view(IRAN), Plan(), "sof: raid allied-sams; wait; raid dhafra-airbase; done")
    assert [line.stage for line in plan.lines] == ["special-operations"] * 4
