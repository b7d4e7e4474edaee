"""SR 29.1: Advanced scenarios with Air Points."""

from fractions import Fraction
from random import Random

import pytest

import scenarios
from engine.advanced.air.forces import planes
from engine.advanced.air.mission_events import DefenseRolled
from engine.advanced.strikes.events import MineMarkerLost, StrikeRolled
from engine.advanced.targets import level
from engine.core.choices import next_choices
from engine.core.dice import net
from engine.core.errors import Illegal
from engine.forecasts.forecast import forecast
from engine.notation import parse
from engine.options import OPTIONS, resolve
from engine.options.series.air_points.missions import TooWeak
from engine.options.series.air_points.orders import PointMine, PointStrike
from engine.players.advice import computer_order
from engine.series.air.points import air_level
from engine.series.events import AirDefenseFired, AirPointsSet, BattleFought, ParadropRolled
from engine.series.naval.mines import mines
from engine.series.territory import CAPTURED, Presence
from tests.positions import advanced, opening

ON = ["sr-29.1"]
ALLIED, IRAN = "allied", "non-allied"
AIRBASE = "2706-airbase"
# In contested air a total of 3 or more is no effect, 1 or 2 turns one point back, 0 is *1 and less is *2.
SAFE = 9
CONTACT = {"173": "2409", "44QBH": "2410"}


def with_points(allied=10, iran=4, tracks=None, at="air-strikes", options=ON, **setting):
    points = {("air-points", ALLIED): allied, ("air-points", IRAN): iran}
    return advanced(options=options, at=at, tracks=points | (tracks or {}), **setting)


def odds(game, side, order):
    view = game.view(side)
    return forecast(view, parse(view, order))


def labels(roll):
    return {modifier.label: modifier.amount for modifier in roll.modifiers}


def rolled_for(game):
    return {event.side: event.points for event in game.events(AirPointsSet)}


@pytest.mark.rule("SR 29.1")
def test_a_real_game_has_points_and_no_air_units_or_tracks():
    game = opening("tactical-surprise", ON).skip_until(lambda game: game.turn == 2)
    assert not planes(game.game)
    assert set(rolled_for(game)) == {ALLIED, IRAN}
    assert game.track("sams", IRAN) == game.track("air-points", ALLIED) == 0


@pytest.mark.rule("SR 29.1")
def test_it_excludes_what_needs_air_units_and_the_updates_switch_leaves_that_out():
    scenario = scenarios.load().scenarios["tactical-surprise"]
    assert set(OPTIONS["sr-29.1"].excludes) <= set(OPTIONS)
    with pytest.raises(Illegal, match="can't both be chosen"):
        resolve(scenario, [*ON, "ss4-4.3"])
    chosen = resolve(scenario, [*ON, "updates"])
    assert "ss4-3.7" in chosen
    assert "ss4-3.1.2.3" not in chosen


@pytest.mark.rule("SR 29.1.1")
def test_the_chart_is_doubled_but_not_carriers_or_losses():
    """A 4 on turn 1 is 7 and 4 on the chart."""
    lost = {("lost-air-points", IRAN): 1}
    game = advanced(options=ON, at="air-points", rolls=[4, 4], place={"CVN1": "oman-sea"}, tracks=lost)
    assert rolled_for(game) == {ALLIED: 2 * 7 + 1, IRAN: 2 * 4 - 1}


@pytest.mark.rule("SR 29.1.1", "GSR 13.1")
def test_the_weather_then_cuts_only_irans_points():
    game = advanced(options=ON, at="air-points", rolls=[4, 4], weather="storm")
    assert rolled_for(game) == {ALLIED: 14, IRAN: 2}


@pytest.mark.rule("SR 29.1.1", "GSR 16.13")
@pytest.mark.parametrize(
    ("levels", "expected"),
    [({"UK": 1, "RU": 1}, (14, 8)), ({"UK": 2, "FR": 4, "RU": 2}, (24, 20)), ({"PRC": 3}, (14, 20))],
)
def test_nations_add_points_from_level_two(levels, expected):
    game = advanced(options=ON, at="air-points", rolls=[4, 4], intervention=levels)
    assert (rolled_for(game)[ALLIED], rolled_for(game)[IRAN]) == expected


@pytest.mark.rule("SR 29.1", "SR 6.4")
def test_the_lead_in_points_sets_the_level_and_moves_awacs():
    game = with_points(allied=14, iran=8, at="air-superiority")
    assert air_level(game.game, ALLIED) == "advantage"
    assert game.track("awacs", IRAN) == 1


@pytest.mark.rule("SR 29.1.2")
@pytest.mark.parametrize(("points", "column"), [(1, "C"), (2, "D"), (3, "E"), (4, "F")])
def test_the_points_are_the_strike_value(points, column):
    game = with_points().rolls(SAFE, 0)
    game.strike(ALLIED, f"airstrike on {AIRBASE} with {points}")
    assert game.last(StrikeRolled).column == column
    assert game.track("air-points", ALLIED) == 10 - points
    assert level(game.game, AIRBASE)
    assert not game.events(DefenseRolled)


@pytest.mark.rule("SR 29.1.2", "SR 6.2.2", "SR 6.3.2")
def test_fire_comes_off_the_strikers_and_escorts_blunt_it():
    """The airbase's own -1 or worse is set against the escort's +2."""
    game = with_points(air_holder=IRAN, air_level="supremacy").rolls(1, 9)
    game.strike(ALLIED, f"strike {AIRBASE} with 4 escort 2")
    fired = game.last(AirDefenseFired)
    assert labels(fired.roll)["escort"] == 2
    assert (fired.result.points, fired.result.loss) == (2, True)
    assert game.last(StrikeRolled).column == "D"
    assert (game.track("air-points", ALLIED), game.track("lost-air-points", ALLIED)) == (4, 1)


@pytest.mark.rule("SR 29.1.2")
def test_a_strike_that_is_all_turned_back_is_not_rolled():
    game = with_points().rolls(0)
    game.strike(ALLIED, f"airstrike on {AIRBASE} with 1")
    assert not game.events(StrikeRolled)


@pytest.mark.rule("SR 29.1.2")
@pytest.mark.parametrize(
    ("order", "rule"),
    [
        (f"airstrike on {AIRBASE} with 5", "SR 29.1.2"),
        (f"airstrike on {AIRBASE} with 2 escort 3", "SR 6.2.2"),
        (f"airstrike on {AIRBASE} with 4 escort 2", "SR 6.2"),
        ("airstrike on iran-sams with 4", "SR 29.1"),
        ("airstrike on iran-missiles with 1", "SR 23.4.1"),
    ],
)
def test_what_a_strike_cannot_be(order, rule):
    assert with_points(allied=5).refuse(ALLIED, order).rule == rule


@pytest.mark.rule("SR 29.1.2")
def test_one_point_that_is_left_cannot_harm_a_hardened_target():
    game = with_points().rolls(2)
    game.strike(ALLIED, "airstrike on iran-missiles with 2")
    assert game.last(TooWeak).points == 1
    assert not game.events(StrikeRolled)


@pytest.mark.rule("SR 29.1.2", "SR 6.6.1")
@pytest.mark.parametrize(("side", "target"), [(ALLIED, "shiraz"), (ALLIED, "2507 airfield"), (IRAN, "dhafra")])
def test_a_runway_is_defended_in_a_box_as_on_the_map(side, target):
    assert net(odds(with_points(side=side), side, f"airstrike {target} with 4")[0].modifiers) == -2


@pytest.mark.rule("SR 29.1.2", "SR 23.2")
def test_a_target_takes_one_strike_a_phase():
    game = with_points()
    game.play(ALLIED, f"airstrike on {AIRBASE} with 2")
    assert game.refuse(ALLIED, f"airstrike on {AIRBASE} with 2").rule == "SR 23.2"


@pytest.mark.rule("SR 29.1.2", "SR 23.4.4", "GSR 14.2.1", "GSR 5.5.2.3.1")
@pytest.mark.parametrize("order", ["interdict 2706", "airstrike on iran-missiles", "airstrike on gulf-boats"])
def test_points_reach_roads_missiles_and_boats(order):
    game = with_points().rolls(SAFE, 0)
    game.strike(ALLIED, f"{order} with 4")
    assert game.last(StrikeRolled).striker == "4 Air Points"
    assert not game.events(DefenseRolled)


@pytest.mark.rule("SR 29.1.2", "SR 23.4.1")
def test_the_weather_hinders_points_as_any_air_strike():
    game = with_points(weather="storm").rolls(SAFE, 0)
    game.strike(ALLIED, f"airstrike on {AIRBASE} with 4")
    assert labels(game.last(StrikeRolled).roll) == {"storm": 3}


@pytest.mark.rule("SR 29.1.2", "GSR 6.2.7.1")
def test_iran_strikes_too_but_not_at_diego_garcia():
    game = with_points(side=IRAN, place={"173": "diego-garcia"}, detected=["173"]).rolls(SAFE, 0)
    game.refuse(IRAN, "airstrike on 173 with 4")
    game.strike(IRAN, "airstrike on dhafra-airbase with 4")
    assert game.last(StrikeRolled).side == IRAN


@pytest.mark.rule("SR 29.1", "SR 23.4.2", "SR 6.6.1.1")
@pytest.mark.parametrize(("holder", "rolls", "column"), [("", (SAFE, SAFE), "F"), (IRAN, (6, SAFE), "D")])
def test_a_helicopter_strikes_with_what_fire_leaves_of_its_rating(holder, rolls, column):
    place = {"AH-64/82": "2409", "173": "2409", "44QBH": "2410"}
    air = {"air_holder": holder, "air_level": "superiority"} if holder else {}
    game = with_points(place=place, beachheads=["2409"], control={"2409": ALLIED}, **air).rolls(*rolls, 9)
    game.strike(ALLIED, "bombard 44QBH with AH-64/82")
    assert [fired.leaving for fired in game.events(AirDefenseFired)] == [True, False]
    assert game.last(StrikeRolled).column == column


@pytest.mark.rule("SR 29.1", "SR 23.6")
@pytest.mark.parametrize(("die", "laid"), [(SAFE, True), (0, False)])
def test_any_fire_loses_the_mine_marker_and_no_point(die, laid):
    game = with_points(at="aerial-mining", side=IRAN, air_holder=ALLIED, air_level="superiority").rolls(die)
    game.play(IRAN, "airmine strait escort 1")
    assert bool(mines(game.game, "strait")) == laid
    assert bool(game.events(MineMarkerLost)) != laid
    assert (game.track("air-points", IRAN), game.track("lost-air-points", IRAN)) == (3, 0)


@pytest.mark.rule("SR 29.1", "SR 17.1.5")
def test_a_ships_guns_still_fire_at_a_missile():
    setting = {"place": {"SAG1": "gulf-inshore"}, "detected": ["SAG1"], "missiles": {"2503": True}}
    game = with_points(at="missile-strikes", side=IRAN, **setting)
    game.strike(IRAN, "fire 2503 at SAG1")
    assert game.last(DefenseRolled).naval
    assert not game.events(AirDefenseFired)


@pytest.mark.rule("SR 29.1.3")
@pytest.mark.parametrize(("die", "lost"), [(0, 2), (4, 1), (7, 0)])
def test_each_air_step_of_collateral_damage_is_a_point(die, lost):
    """Against an airbase that is destroyed, a 0 is a step of each side's choice."""
    game = with_points(strikes={}).rolls(SAFE, 0)
    game.strike(ALLIED, f"airstrike on {AIRBASE} with 4")
    assert level(game.game, AIRBASE) >= 2
    game.rolls(die).run("collateral-damage")
    assert game.track("lost-air-points", IRAN) == lost
    assert game.decisions == ()


@pytest.mark.rule("SR 29.1", "SR 6.3.1")
def test_a_captured_airbase_may_cost_a_point():
    game = with_points(at=None).rolls(2)
    game.act(lambda: CAPTURED(game.game, Presence(ALLIED, "2706")))
    assert game.track("lost-air-points", IRAN) == 1


@pytest.mark.rule("SR 29.1", "SR 6.2.1")
def test_points_support_a_combat_without_escorts():
    game = with_points(iran=0, at="basic-combat", place=CONTACT).rolls(SAFE, 5)
    assert game.refuse(ALLIED, "attack 2410 with 173 air 5").rule == "SR 6.2.1"
    assert game.refuse(ALLIED, "attack 2410 with 173 air 2 escort 1").rule == "SR 6.2.2"
    game.play(ALLIED, "attack 2410 with 173 air 4")
    game.skip_until(lambda _: game.events(BattleFought))
    assert labels(game.last(BattleFought).roll)["air"] == -4
    assert game.track("air-points", ALLIED) == 6


@pytest.mark.rule("SR 29.1", "SR 6.2.2", "SR 25.1.1")
def test_a_paradrop_meets_standard_fire_and_lands_by_the_advanced_chart():
    game = with_points(at="basic-movement", place={"173": "uae"}, air_holder=ALLIED, air_level="superiority")
    assert "Strike 1" in odds(game, ALLIED, "drop 173 on 2409 escort 2")[-1].results
    game.rolls(SAFE, 9).play(ALLIED, "drop 173 on 2409 escort 2")
    assert labels(game.last(AirDefenseFired).roll)["escort"] == 2
    assert game.last(ParadropRolled).marker
    assert game.track("air-points", ALLIED) == 8


@pytest.mark.rule("SR 29.1")
def test_no_track_is_raided_or_repaired():
    assert with_points(at="special-operations").refuse(ALLIED, "raid iran-sams").rule == "SR 29.1"
    game = with_points(at="repairs", strikes={AIRBASE: 3})
    assert game.refuse(IRAN, "repair iran-sams").rule == "SR 29.1"


def test_the_odds_of_mining_are_those_of_no_fire():
    """In contested air a total of 3 or more gets through, so an escort of 1 makes that 8 faces."""
    game = with_points(at="aerial-mining", side=IRAN)
    assert dict(odds(game, IRAN, "airmine strait escort 1")[-1].spread)["the mines are laid"] == Fraction(8, 10)


def test_the_odds_of_a_strike_and_of_an_attack_allow_for_fire():
    fire, roll, whole = odds(with_points(), ALLIED, f"airstrike on {AIRBASE} with 4")
    assert "1 turned back" in fire.results
    assert dict(whole.spread)["no change"] > Fraction(roll.results.count("no effect"), 10)
    *_, attack, whole = odds(with_points(at="basic-combat", place=CONTACT), ALLIED, "attack 2410 with 173 air 4")
    assert sum(chance for _, chance in whole.spread) == 1
    assert dict(whole.spread)[attack.results[0]] < Fraction(attack.results.count(attack.results[0]), 10)


@pytest.mark.parametrize(
    ("at", "side", "kind"), [("air-strikes", ALLIED, PointStrike), ("aerial-mining", IRAN, PointMine)]
)
def test_buttons_and_hints_use_points(at, side, kind):
    view = with_points(at=at, side=side).view(side)
    assert {choice.draft.kind.tag for choice in next_choices(view)} == {kind.tag, "done"}
    assert isinstance(computer_order(view, Random(0)), kind)
