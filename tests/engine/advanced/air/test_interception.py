"""Sending interceptors, and their combat with escorts, strikers and transports."""

from dataclasses import replace

import pytest

from engine.advanced.air.events import ShotFired
from engine.advanced.air.missions import mission
from engine.advanced.air.orders import BreakingOff, Evasion, Pairing, Scramble
from engine.advanced.air.package import MINE
from engine.forecasts.forecast import forecast
from engine.notation import parse
from tests.engine.advanced.air.dogfights import IRAN, MISSES, fight_on, fired, left_of, seen_early, shots, strike


@pytest.mark.rule("SR 24.4", "SR 22.6.7", "SR 22.4")
def test_one_or_two_from_the_air_superiority_box_meet_a_mission():
    game = seen_early(strike("B-52/1"), hunters=["F-4/1", "F-4/2", "F-4/3"], air={"MiG-29/1": "ready"})
    assert game.refuse(IRAN, "intercept with MiG-29/1").rule == "SR 24.4"
    assert game.refuse(IRAN, "intercept with F-4/1 F-4/2 F-4/3").rule == "SR 24.4"
    game.play(IRAN, "intercept with F-4/1 F-4/2", "pair F-4/1 with B-52/1", "pair F-4/2 with B-52/1")
    assert fired(game, "stand-off") == [("F-4/1", "B-52/1"), ("F-4/2", "B-52/1")]


@pytest.mark.rule("SR 24.4")
def test_a_mission_that_was_not_seen_early_is_not_intercepted():
    assert seen_early(replace(strike("B-52/1"), early=False), hunters=["F-4/1"]).decisions == ()


@pytest.mark.rule("SR 24.4")
def test_all_interceptors_are_sent_before_any_fights():
    missions = strike("B-52/1"), strike("B-52/2", target="2507-port", place="2507"), strike("B-52/3")
    game = seen_early(*missions, hunters=["F-5/1", "F-5/2", "F-7/1"])
    game.play(IRAN, "intercept mission 2 with F-5/1")
    assert (game.decisions, shots(game)) == ((Scramble(IRAN, (1, 2, 3)),), [])
    assert game.refuse(IRAN, "intercept mission 2 with F-5/2").rule == "SR 24.4"
    assert game.refuse(IRAN, "intercept mission 1 with F-5/1").rule == "SR 24.4"
    game.play(IRAN, "intercept with F-5/2", "done")
    fight_on(game)
    assert fired(game, "dogfight") == [("F-5/2", "B-52/1"), ("F-5/1", "B-52/2")]
    assert [mission(game, number).intercepted for number in (1, 2, 3)] == [("B-52/1",), ("B-52/2",), ()]


@pytest.mark.rule("SR 24.4.1", "SR 15.2.3", "SR 22.6.5")
def test_a_rating_in_brackets_never_fires_and_is_easier_to_hit():
    game = seen_early(strike("B-1/1"), hunters=["F-14/2"])
    game.play(IRAN, "intercept with F-14/2")
    fight_on(game)
    assert shots(game) == [
        ("F-14/2", "long range", "up 1", 1, ""),
        ("F-14/2", "stand-off", "up 1", 0, ""),
        ("F-14/2", "dogfight", "up 1", -1, ""),
    ]
    assert (game.plane("F-14/2").box, game.plane("B-1/1").box, left_of(game)) == ("flown", "mission", ("B-1/1",))


@pytest.mark.rule("SR 22.6.5")
def test_a_rating_of_0_is_easier_to_hit_at_stand_off_only():
    game = seen_early(strike("A-10/5"), hunters=["J-10/1"], reduced=["A-10/5"])
    game.play(IRAN, "intercept with J-10/1")
    fight_on(game)
    assert [amount for firer, _, _, amount, _ in shots(game) if firer == "J-10/1"] == [-1, 0]


@pytest.mark.rule("SR 24.4.1")
def test_a_striker_fires_at_2_more_and_only_if_it_is_engaged():
    game = seen_early(strike("F-16/5", "F-16/6"), hunters=["F-4/1"])
    game.play(IRAN, "intercept with F-4/1", "pair F-4/1 with F-16/6")
    fight_on(game)
    assert [(firer, amount) for firer, _, _, amount, _ in shots(game) if firer != "F-4/1"] == [("F-16/6", 2)] * 2
    assert mission(game, 1).intercepted == ("F-16/6",)


@pytest.mark.rule("SR 24.4.1")
def test_escorts_are_engaged_first_and_a_spare_interceptor_may_take_a_striker_or_a_weasel():
    game = seen_early(strike("B-52/1", escorts=("F-16/1",), weasels=("F-16CJ/1",)), hunters=["F-4/1", "F-4/2"])
    game.play(IRAN, "intercept with F-4/1 F-4/2")
    assert game.refuse(IRAN, "pair F-4/1 with B-52/1").rule == "SR 24.4.1"
    assert game.refuse(IRAN, "done").rule == "SR 24.4.1"
    game.play(IRAN, "pair F-4/2 with F-16/1")
    assert game.decisions == (Pairing(IRAN, optional=True),)
    game.play(IRAN, "pair F-4/1 with F-16CJ/1")
    assert fired(game, "stand-off") == [("F-4/2", "F-16/1"), ("F-16/1", "F-4/2"), ("F-4/1", "F-16CJ/1")]


@pytest.mark.rule("SR 24.4.1")
@pytest.mark.parametrize(("order", "firers"), [("pair F-16/2 with F-4/1", {"F-16/1", "F-16/2"}), ("done", {"F-16/1"})])
def test_a_spare_escort_may_gang_up(order, firers):
    game = seen_early(strike("B-52/1", escorts=("F-16/1", "F-16/2")), hunters=["F-4/1"])
    game.play(IRAN, "intercept with F-4/1", "pair F-4/1 with F-16/1")
    game.play("allied", order)
    if len(firers) > 1:
        game.play(IRAN, "auto")
    assert {firer for firer, target in fired(game, "stand-off") if target == "F-4/1"} == firers


@pytest.mark.rule("SR 24.4.1")
def test_escorts_choose_when_the_interceptors_cannot_fire():
    game = seen_early(strike("B-52/1", escorts=("F-15C/1", "F-16/1")), hunters=["F-4/1", "MiG-29/1"])
    game.play(IRAN, "intercept with F-4/1 MiG-29/1")
    assert game.decisions == (Pairing("allied"),)
    assert game.refuse("allied", "pair F-16/1 with F-4/1").rule == "SR 24.4.1"
    game.play("allied", "pair F-15C/1 with MiG-29/1")
    fight_on(game)
    assert fired(game, "long range") == [("F-15C/1", "MiG-29/1")]
    assert ("F-4/1", "F-16/1") in fired(game, "stand-off")


@pytest.mark.rule("SR 24.4.1", "SR 22.6.4.2")
def test_an_interceptor_that_beats_the_escort_may_go_on_to_the_striker():
    game = seen_early(strike("B-52/1", escorts=("F-16/1",)), hunters=["F-14/1"], rolls=(1, *MISSES))
    game.play(IRAN, "intercept with F-14/1")
    fight_on(game)
    assert (game.plane("F-16/1").box, game.decisions) == ("aborted", (Pairing(IRAN, optional=True),))
    game.play(IRAN, "pair F-14/1 with B-52/1")
    assert fired(game, "stand-off") == [("F-14/1", "B-52/1")]


@pytest.mark.rule("SR 24.4.1")
def test_an_escort_that_wins_may_take_on_the_other_interceptor():
    game = seen_early(strike("B-52/1", escorts=("F-16/1",)), hunters=["F-4/1", "F-4/2"], rolls=(9, 0, *MISSES))
    game.play(IRAN, "intercept with F-4/1 F-4/2", "pair F-4/1 with F-16/1", "pair F-4/2 with B-52/1")
    fight_on(game).play("allied", "pair F-16/1 with F-4/2")
    game.play(IRAN, "aim F-4/2 at B-52/1")
    assert fired(game, "dogfight") == [("F-16/1", "F-4/2"), ("F-4/2", "B-52/1")]


@pytest.mark.rule("SR 22.6.6")
def test_the_printed_example_of_breaking_off():
    """A J-16 stands in for the JH-7. The F-22's 6 against the J-10's 4 aborts it on a 4."""
    package = strike("J-16/1", escorts=("J-10/1",), side=IRAN, target="dhafra-airbase", place="uae")
    game = seen_early(package, hunters=["F-22/1"], rolls=(4,))
    game.play("allied", "intercept with F-22/1")
    assert (game.plane("J-10/1").box, game.decisions) == ("aborted", (BreakingOff(IRAN),))
    game.play(IRAN, "disengage J-16/1")
    assert (game.plane("J-16/1").box, game.plane("F-22/1").box, left_of(game)) == ("aborted", "flown", ())


@pytest.mark.rule("SR 22.6.6", "SR 24.4.1")
def test_the_intercepted_side_says_first_and_may_abort_after_the_dogfight_too():
    game = seen_early(strike("B-52/1"), hunters=["F-4/1"], tracks={("awacs", IRAN): 0, ("awacs", "allied"): 3})
    game.play(IRAN, "intercept with F-4/1")
    for side in ("allied", IRAN):
        assert game.decisions == (BreakingOff(side),)
        game.play(side, "done")
    game.play("allied", "disengage mission")
    assert (game.plane("B-52/1").box, left_of(game), game.decisions) == ("aborted", (), ())


@pytest.mark.rule("SR 22.2.1.3")
def test_a_striker_reduced_to_no_strike_rating_goes_home():
    game = seen_early(strike("FA-18E/1"), hunters=["F-5/1"], place={"CVN1": "oman-sea"}, rolls=(9, 1))
    game.play(IRAN, "intercept with F-5/1")
    assert shots(game)[-1] == ("F-5/1", "dogfight", "down 2", 0, "D")
    assert (game.plane("FA-18E/1").box, left_of(game)) == ("flown", ())


@pytest.mark.rule("SR 22.1.3", "SR 22.4")
def test_an_interceptor_from_a_distant_base_goes_to_its_recovery_box():
    game = seen_early(strike("B-52/1"), air={"Su-27/1": "superiority home"})
    game.play(IRAN, "intercept with Su-27/1")
    assert fight_on(game).plane("Su-27/1").box == "recovery"


def a_drop(hunter, *rolls, units=("173",)):
    package = strike(*units, task="paradrop", target="", place="2310")
    game = seen_early(package, hunters=[hunter], place=dict.fromkeys(units, "uae"), rolls=rolls)
    game.play(IRAN, f"intercept with {hunter}")
    return game


@pytest.mark.rule("SR 24.4", "SR 22.6.5")
@pytest.mark.parametrize(
    ("roll", "result", "steps", "goes_on"),
    [(1, "X", 0, False), (3, "DA", 1, False), (5, "A", 2, False), (6, "D", 1, True), (9, "", 2, True)],
)
def test_transports_are_rated_1_in_brackets(roll, result, steps, goes_on):
    game = fight_on(a_drop("F-5/1", roll))
    assert shots(game) == [("F-5/1", "dogfight", "up 1", -1, result)]
    assert (game.units["173"].steps, bool(left_of(game))) == (steps, goes_on)


@pytest.mark.rule("SR 22.6.5")
def test_a_result_against_transports_falls_on_the_whole_mission():
    units = ("173", "1/82")
    assert [unit.steps for unit in a_drop("F-5/1", 1, units=units).pick(units)] == [0, 0]
    game = a_drop("F-5/1", 3, units=units)
    game.play("allied", "lose 1/82")
    assert ([unit.steps for unit in game.pick(units)], left_of(game)) == ([2, 1], ())


@pytest.mark.rule("SR 22.6.5")
@pytest.mark.parametrize(("order", "steps", "flyers"), [("disengage mission", 2, ()), ("done", 1, ("173",))])
def test_an_advantage_over_transports_is_an_abort_or_a_step_as_the_mover_chooses(order, steps, flyers):
    game = a_drop("F-4/1", 6, *MISSES)
    assert game.decisions == (Evasion("allied"),)
    game.play("allied", order)
    assert (game.units["173"].steps, left_of(game)) == (steps, flyers)


@pytest.mark.rule("SR 23.6", "SR 22.6.5")
def test_any_result_stops_minelayers_which_are_rated_0():
    package = strike(MINE, side=IRAN, task="mining", target="strait-minefield", place="strait")
    game = seen_early(package, hunters=["F-15C/1"], rolls=(9,))
    game.play("allied", "intercept with F-15C/1")
    assert (shots(game), left_of(game)) == ([("F-15C/1", "long range", "up 4", 0, "Ad")], ())


def test_a_second_interceptor_chases_the_transports():
    package = strike("173", escorts=("F-16/1",), task="paradrop", target="", place="2310")
    game = seen_early(package, hunters=["F-4/1", "F-4/2"], place={"173": "uae"})
    game.play(IRAN, "intercept with F-4/1 F-4/2")
    assert game.refuse(IRAN, "chase F-4/2").rule == "SR 24.4.1"
    game.play(IRAN, "pair F-4/1 with F-16/1")
    view = game.view(IRAN)
    assert "The transports, all told" in [roll.title for roll in forecast(view, parse(view, "chase F-4/2"))]
    game.play(IRAN, "chase F-4/2")
    assert game.last(ShotFired).target == "transports"


def against_a_ship(target, carrier_at, **setting):
    place = {"SAG1": "gulf-inshore", "CVN1": carrier_at}
    package = strike("Su-24/1", side=IRAN, target=target, place=place.get(target, "uae"))
    return seen_early(package, place=place, **setting)


@pytest.mark.rule("SR 17.1.5.2", "SR 30.2")
@pytest.mark.parametrize("box", ["ready", "superiority"])
def test_a_carriers_fighters_defend_a_ship_in_its_location_and_are_ready_again(box):
    game = against_a_ship("SAG1", "gulf-inshore", air={"FA-18F/1": box})
    game.play("allied", "intercept with FA-18F/1")
    assert fight_on(game).plane("FA-18F/1").box == "ready"


@pytest.mark.rule("SR 17.1.5.2")
@pytest.mark.parametrize(("target", "carrier_at"), [("SAG1", "gulf-sea"), ("dhafra-airbase", "gulf-inshore")])
def test_ready_fighters_defend_nothing_else(target, carrier_at):
    assert against_a_ship(target, carrier_at, air={"FA-18F/1": "ready"}).decisions == ()


@pytest.mark.rule("SR 22.2.2")
def test_a_fighter_whose_carrier_has_put_into_port_cannot_intercept():
    assert against_a_ship("SAG1", "diego-garcia", air={"FA-18F/1": "superiority"}).decisions == ()
