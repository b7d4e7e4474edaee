"""Ratings in the weather, the boxes that air units move between, pilots by lot, and rebasing."""

from collections import Counter
from dataclasses import replace

import pytest

import scenarios
from engine.advanced.air.bases import lose_the_wing
from engine.advanced.air.events import PilotsDrawn
from engine.advanced.air.forces import planes
from engine.advanced.air.orders import Receiving, Relocating
from engine.advanced.air.state import AirForces
from engine.advanced.state import Nuclear
from engine.components.aircraft import Ratings
from engine.players.plans import Plan, extend
from engine.series import events
from engine.series.events import BattleFought
from tests.engine.advanced.flying import IRAN, UNSEEN, blows, defenses, strike_phase
from tests.positions import advanced


@pytest.mark.rule("SR 22.2.1", "SR 22.2.1.1", "SR 22.2.1.2", "SR 15.2.6")
@pytest.mark.parametrize(
    ("weather", "all_weather", "fair_weather"),
    [("clear", (4, 3, 5), (2, 1, 1)), ("overcast", (4, 3, 5), (1, 0, 0)), ("storm", (2, 1, 2), (1, 0, 0))],
)
def test_the_weather_halves_ratings_rounding_down(weather, all_weather, fair_weather):
    game = advanced(air=["F-15E/1", "F-5/1"], weather=weather)
    assert game.plane("F-15E/1").ratings == Ratings(*all_weather)
    assert game.plane("F-5/1").ratings == Ratings(*fair_weather)


@pytest.mark.rule("SR 22.2.1", "GSR 13.3.1")
def test_a_rating_is_halved_only_once():
    game = advanced(air=["FA-18E/1"], place={"CVN1": "indian-ocean"}, weather="storm")
    assert game.plane("FA-18E/1").ratings.air_combat == 2


@pytest.mark.rule("SR 22.2.1.1", "SR 22.2.1.2")
@pytest.mark.parametrize(
    ("weather", "grounded"), [("clear", []), ("overcast", ["F-5/2"]), ("storm", ["F-5/1", "F-5/2", "F-4/1"])]
)
def test_those_that_can_fly_nothing_go_to_the_flown_box_in_the_weather_phase(weather, grounded):
    air = ["F-5/1", "F-5/2", "F-4/1", "F-4/2", "F-16CJ/1"]
    game = advanced(air=air, reduced=["F-5/2", "F-4/1"], weather=weather, at="weather")
    assert [id for id in air if game.plane(id).box == "flown"] == grounded


@pytest.mark.rule("SR 22.2", "SR 22.2.1.2", "SR 15.2.1")
def test_a_mission_needs_its_rating_after_the_weather():
    game = strike_phase(side=IRAN, air=["F-5/1", "F-14/1", "F-4/1"], weather="overcast")
    assert "in this weather" in game.refuse(IRAN, "airstrike on dhafra-airbase with F-5/1").reason
    assert "no strike rating" in game.refuse(IRAN, "airstrike on dhafra-airbase with F-14/1").reason
    game = strike_phase(side=IRAN, air=["Su-22/1", "F-4/1"], weather="storm")
    assert game.refuse(IRAN, "airstrike on dhafra-airbase with Su-22/1").rule == "SR 22.2.1.2"


def test_the_counters_of_the_unit_chart():
    """The chart's F-35C is 4**-3-3*, all-weather and stealthy, of long range."""
    plane = advanced(air=["F-35C/1"]).plane("F-35C/1")
    assert (plane.ratings, plane.pilot, plane.counter.range) == (Ratings(4, 3, 3), -2, "long")
    assert (plane.stands_off("strike"), plane.stands_off("support")) == (True, False)


@pytest.mark.rule("SR 22.1.3", "SR 22.4", "SR 22.0", "SR 22.1.1")
def test_a_mission_ends_in_the_recovery_box_where_the_base_has_one():
    game = strike_phase(*[9] * 6, air={"F-15E/1": "diego-garcia", "F-15E/2": "uae"})
    game.strike("allied", "airstrike on 2706-airbase with F-15E/1 F-15E/2")
    assert [game.plane(id).box for id in ("F-15E/1", "F-15E/2")] == ["recovery", "flown"]
    assert (len(blows(game)), game.track("air-points", "allied")) == (2, 0)


@pytest.mark.rule("SR 15.2.8")
@pytest.mark.parametrize(("approach", "stages"), [("standoff", ["detection"]), ("close", ["detection", "aaa"])])
def test_a_stand_off_strike_is_out_of_reach_of_aaa(approach, stages):
    game = strike_phase(*UNSEEN, 9, air=["F-15E/1"])
    game.strike("allied", f"airstrike on 2706-airbase with F-15E/1 {approach}")
    assert [stage for stage, *_ in defenses(game)] == stages


@pytest.mark.rule("SR 22.4", "SR 22.1.3")
@pytest.mark.parametrize(
    ("id", "where", "most"),
    [
        ("F-16/1", "aborted uae", "aborted-ready-gulf"),
        ("FA-18E/1", "aborted", "aborted-ready-ship"),
        ("B-52/1", "aborted", "aborted-ready-diego-garcia"),
        ("Su-27/1", "aborted iran", "aborted-ready-iran"),
        ("Su-27/1", "aborted home", "aborted-ready-home"),
        ("B-52/1", "recovery", "recovery-ready-diego-garcia"),
        ("Tu-95/1", "recovery", "recovery-ready-home"),
    ],
)
def test_aborted_and_recovering_units_roll_and_the_rest_are_ready(id, where, most):
    most = scenarios.load().constants[most].value
    rested = {"F-15C/1": "superiority", "F-16/2": "flown"}
    for roll, box in ((most, "ready"), (most + 1, "flown")):
        air = {id: where, "F-14/1": "eliminated", **rested}
        game = advanced(air=air, place={"CVN1": "oman-sea"}, at="recover-aircraft", rolls=[roll])
        assert [game.plane(each).box for each in air] == [box, "eliminated", "ready", "ready"]
        assert len(game.events(events.Tested)) == 1


@pytest.mark.rule("SR 22.2.2", "SR 22.4", "SR 22.3")
def test_a_wing_goes_with_its_carrier_and_does_not_fly_in_port():
    game = strike_phase(air=["FA-18F/1", "F-16/1"], place={"CVN1": "diego-garcia"})
    assert game.refuse("allied", "airstrike on 2706-airbase with FA-18F/1").rule == "SR 22.2.2"
    game.change("CVN1", at="oman-sea")
    game.play("allied", "airstrike on 2706-airbase with FA-18F/1")
    assert game.plane("FA-18F/1").base == "CVN1"


@pytest.mark.rule("SR 30.2")
def test_naval_air_is_whatever_is_based_on_a_ship():
    air = {"F-35B/1": "AMPH1", "F-35B-UK/1": "uae", "FA-18F/1": "CVN1", "FA-18F/2": "uae"}
    game = advanced(air=air, place={"AMPH1": "oman-sea", "CVN1": "oman-sea"})
    assert [game.plane(id).naval for id in air] == [True, False, True, False]


def skills(game, type):
    return sorted(plane.pilot for plane in planes(game.game).values() if plane.counter.type == type)


@pytest.mark.rule("SR 15.2.4", "SR 30.1")
@pytest.mark.parametrize(("lot", "drawn"), [(0, [-2, -2]), (3, [-1, -1])])
def test_a_wings_counters_are_drawn_by_lot(lot, drawn):
    """The eight F/A-18Fs are three at -2, three at -1 and two at 0. The lots count from the best."""
    game = advanced(place={"CVN1": "indian-ocean"}, at="air-arrivals", turn=16, rolls=[0, 0, lot, lot])
    assert skills(game, "F/A-18F") == drawn
    assert [roll.faces for roll in game.last(PilotsDrawn).lots] == [4, 4, 8, 7]


@pytest.mark.rule("SR 15.2.4")
def test_a_counter_that_is_in_play_is_not_drawn_again():
    game = advanced(at=None, boxes=())
    for turn in range(6):
        game.game.rewind(replace(game.state, turn=turn, agenda=()))
        game.run("air-arrivals")
    assert skills(game, "A-10") == [-2, -1, -1, -1, 0, 0]
    assert skills(game, "F-16") == [-2, -2, -1, -1, 0, 0]
    assert game.get(AirForces).pilots


@pytest.mark.rule("SR 15.2.4")
def test_no_lot_is_drawn_when_all_of_a_type_come_together():
    game = advanced(at="air-arrivals", side=IRAN, turn=0)
    assert (game.events(PilotsDrawn), skills(game, "F-4")) == ([], [0, 0, 1])


@pytest.mark.rule("SR 22.4", "GSR 8.4", "GSR 8.4.1")
def test_the_owner_chooses_the_bases_of_reinforcements_and_they_stay_ready():
    game = advanced(air={"F-16/1": "uae"}, basing=["qatar"], at="air-arrivals", turn=1)
    assert isinstance(game.decisions[0], Receiving)
    assert game.refuse("allied", "station F-16/1 at qatar").rule == "SR 25.2"
    game.play("allied", "station F-22/2 at diego-garcia")
    assert (game.plane("F-22/2").base, game.plane("F-22/2").box) == ("diego-garcia", "ready")


@pytest.mark.rule("SR 25.2", "SR 22.1.2")
@pytest.mark.parametrize(
    ("before", "after"), [("ready", "flown"), ("flown", "aborted"), ("recovery", "aborted"), ("aborted", "aborted")]
)
def test_rebasing_costs_a_box_at_any_range(before, after):
    game = advanced(air={"F-16/1": f"{before} diego-garcia", "F-16/2": ""}, at="rebase-aircraft")
    assert game.refuse("allied", "station F-16/1 at qatar").rule == "GSR 13.6"
    game.play("allied", "station F-16/1 at uae")
    assert (game.plane("F-16/1").base, game.plane("F-16/1").box, defenses(game)) == ("uae", after, [])
    assert game.refuse("allied", "station F-16/1 at diego-garcia").rule == "SR 25.2"


@pytest.mark.rule("SR 25.2")
def test_both_sides_rebase_at_once_after_the_recovery_rolls():
    steps = [row.step for row in scenarios.load().scenarios["tactical-surprise"].sequence]
    assert steps[steps.index("recover-aircraft") :][:3] == ["recover-aircraft", "rebase-aircraft", "recover"]
    game = advanced(air=["F-16/1", "Su-27/1"], at="rebase-aircraft")
    assert game.decisions == (Relocating("allied"), Relocating(IRAN))


@pytest.mark.rule("SR 25.2")
def test_an_unused_helicopter_rebases_under_no_fire_and_is_fresh_next_turn():
    place = {"AH-64/82": "uae", "AH-64/101": "uae", "173": "2310", "44QBH": "2409"}
    setting = {"control": {"2310": "allied"}, "marks": {"AH-64/101": ["flown"]}}
    game = advanced(place=place, at=("rebase-aircraft", "recover"), **setting)
    assert game.refuse("allied", "fly AH-64/101 to 2310").rule == "SR 6.5.1.2"
    assert game.refuse("allied", "fly 173 to 2309").rule == "SR 25.2"
    game.play("allied", "fly AH-64/82 to 2310")
    assert (game.where("AH-64/82"), game.units["AH-64/82"].marks, defenses(game)) == ("2310", (), [])


@pytest.mark.rule("GSR 14.3.9.7")
def test_air_units_leave_a_withdrawing_host_for_a_base_of_their_owners_choice():
    game = advanced(air=dict.fromkeys(["F-16/1", "F-15E/1"], "uae"), basing=["qatar"], at=None)
    game.put(Nuclear(withdrawing=("UAE",)))
    game.run("rebase-aircraft")
    game.play("allied", "station F-15E/1 at diego-garcia", "done")
    assert {(p.id, p.base, p.box) for p in planes(game.game).values()} == {
        ("F-16/1", "qatar", "flown"),
        ("F-15E/1", "diego-garcia", "flown"),
    }


@pytest.mark.rule("SR 27.4.1")
def test_a_sunk_carriers_wing_waits_in_the_flown_box_and_returns_with_it():
    air = {"FA-18E/1": "superiority", "FA-18F/1": "", "FA-18F/2": "", "EA-18G/1": ""}
    game = advanced(air=air, reduced=["FA-18F/1"], place={"CVN1": "oman-sea"}, at=None, turn=16)
    game.change("CVN1", at="eliminated")
    game.act(lambda: lose_the_wing(game.game, "CVN1"))
    game.run("recover-aircraft", "air-arrivals")
    assert Counter(game.plane(id).box for id in air) == {"flown": 4}
    game.change("CVN1", at="indian-ocean")
    game.run("air-arrivals")
    assert (Counter(game.plane(id).box for id in air), game.plane("FA-18F/1").reduced) == ({"ready": 4}, True)


@pytest.mark.rule("SR 15.2.2", "SR 22.2.1.2")
@pytest.mark.parametrize(("weather", "amount"), [("clear", -4), ("storm", -2)])
def test_the_support_rating_modifies_the_combat_roll(weather, amount):
    place = {"173": "2310", "1/82": "2310", "44QBH": "2410"}
    game = advanced(place=place, air=["A-10/1"], at="basic-combat", weather=weather)
    game.rolls(*UNSEEN, 5).play("allied", "attack 2410 with 173 1/82 cas A-10/1")
    assert [each.amount for each in game.last(BattleFought).odds.modifiers if "A-10/1" in each.label] == [amount]


def test_a_planned_change_of_base_waits_for_the_next_rebasing():
    game = advanced(air={"F-16/1": "diego-garcia"}, place={"173": "2310"})
    plan = extend(game.view("allied"), Plan(), "station F-16/1 at uae")
    assert [line.stage for line in plan.lines] == [Relocating.tag]


@pytest.mark.rule("GSR 13.3.1")
@pytest.mark.parametrize(("place", "rating"), [("indian-ocean", 2), ("oman-sea", 4), ("eliminated", 4)])
def test_only_the_indian_ocean_halves_a_wing_and_not_the_loss_of_its_carrier_while_it_is_up(place, rating):
    game = advanced(place={"CVN1": place}, air={"FA-18E/1": "mission"}, at=None)
    assert game.plane("FA-18E/1").ratings.air_combat == rating


@pytest.mark.rule("GSR 13.4")
def test_any_nations_escort_transports_or_minelayers_together():
    air = {"F-15C/1": "superiority", "Typhoon-UAE/1": "superiority"}
    game = advanced(place={"173": "uae"}, air=air).rolls(*[9] * 6)
    game.play("allied", "drop 173 on 3005 escort 2")
    assert {game.plane(id).box for id in air} == {"flown"}
    air = {"F-14/1": "superiority", "Su-27/1": "superiority"}
    game = advanced(air=air, at="aerial-mining", side="non-allied").rolls(*[9] * 6)
    game.play("non-allied", "airmine strait escort F-14/1 Su-27/1")
    assert {game.plane(id).box for id in air} == {"flown"}
