"""An Advanced game that release 0.1 stopped in the air war goes on with what was not yet rolled, and nothing else."""

import pytest

from engine.advanced.air.missions import missions
from engine.advanced.air.state import AirForces
from engine.advanced.damage.state import Damage
from engine.advanced.detection import strike_targets
from engine.advanced.nuclear.attacks import Salvo
from engine.advanced.strikes.orders import Airstrike, Cruise
from engine.core.choices import check
from engine.core.ruleset import allowed
from engine.core.state import Seals
from engine.series.state import Fighting, Seas
from tests.bot.formats.saved import named_steps
from tests.bot.formats.stops import corner, give, owed, pass_while, run, set_rest_of_phase, tagged, waiting


def boxes(game, *ids):
    return [game.get(AirForces).units[id].box for id in ids]


def defenses(events):
    return [event.stage for event in tagged(events, "defense-rolled")]


def strike_anything(game, order_for):
    """Have Iran strike the first target that it may."""
    view = game.view("non-allied")
    order = next(order for order in map(order_for, strike_targets(view, view.side)) if allowed(check, view, order))
    return [notice.event for notice in game.play(view.side, order).notices]


def finish_mission(game):
    return pass_while(game, lambda: missions(game))[0]


def test_mid_commitment_a_sealed_choice_stays_secret_until_the_other_side_has_chosen(carried):
    def commit_for_iran(state):
        state["agenda"][-1] = waiting("commitment", "allied")
        corner(state, "air-forces")["committed"] = {"non-allied": ["F-14/1"]}
        what = "the fighters for air superiority in turn 1"
        seal = {"side": "non-allied", "what": what, "digest": "d", "value": "F-14/1", "salt": "s"}
        corner(state, "seals")["seals"].append(seal)

    _, game = carried("advanced", "commitment-1", commit_for_iran)
    assert owed(game) == [("allied", "commitment")]
    assert (game.view("allied").get(AirForces).committed, boxes(game, "F-14/1")) == ({}, ["ready"])
    events = give(game, "allied", "commit FA-18E/1 FA-18F/1")
    assert boxes(game, "F-14/1", "FA-18E/1") == ["superiority", "superiority"]
    assert len(tagged(events, "unsealed")) == 1
    assert [seal.what for seal in game.get(Seals).seals] == ["the real Naval SSMs"]
    assert (game.decisions[0].tag, game.ledger.draws) == ("pairing", {})


def test_mid_commitment_each_side_is_asked_once(carried):
    _, game = carried("advanced", "commitment-1")
    _, trace = pass_while(game, lambda: game.decisions[0].tag == "commitment")
    assert not {"ground-aircraft", "commit-fighters", "place-fighters"} & set(trace)
    assert trace.count("air-level") == 1


def test_mid_pairing_the_pairs_stand_and_none_has_fought(carried):
    _, game = carried("advanced", "pairing-2")
    assert (owed(game), game.get(AirForces).pairs) == (
        [("allied", "pairing")],
        (("F-7/1", "F-16/1"), ("F-14/1", "F-15E/2")),
    )
    events, trace = pass_while(game, lambda: game.phase == "Air and naval")
    assert tagged(events, "shot-fired")
    assert not {"ground-aircraft", "commit-fighters", "surface-combat", "boat-sorties"} & set(trace)
    assert [trace.count(step) for step in ("fight-for-the-air", "air-level", "sea-control", "clear-mines")] == [1] * 4


def test_mid_interception_a_strike_is_not_looked_for_again_and_strikes_once(carried):
    _, game = carried("advanced", "scramble-1")
    assert owed(game) == [("non-allied", "scramble")]
    events = finish_mission(game)
    assert "detection" not in defenses(events)
    assert defenses(events).count("sam") == 1
    assert len(tagged(events, "strike-rolled") + tagged(events, "turned-back")) == 1
    assert owed(game) == [("allied", "air-strikes")]
    assert boxes(game, "F-15E/1") != ["mission"]


def test_mid_interception_the_interceptors_fight_before_the_guns_fire(carried):
    _, game = carried("advanced", "scramble-1")
    events = give(game, "non-allied", "intercept MiG-29/1") + finish_mission(game)
    assert next(event.tag for event in events if event.tag in ("shot-fired", "defense-rolled")) == "shot-fired"
    assert "mission" not in boxes(game, "F-15E/1", "MiG-29/1")


def test_fire_that_has_been_rolled_is_not_rolled_again(carried):
    def after_the_guns(state):
        del state["agenda"][-3:]
        state["agenda"].append(waiting("sea-denial", "non-allied"))

    def after_the_sams(state):
        state["agenda"][-2:] = [waiting("sea-denial", "non-allied")]

    events = finish_mission(carried("advanced", "scramble-1", after_the_guns)[1])
    assert (defenses(events), len(tagged(events, "strike-rolled"))) == ([], 1)
    assert "sam" not in defenses(finish_mission(carried("advanced", "scramble-1", after_the_sams)[1]))


@pytest.mark.parametrize(
    ("flyers", "target", "screens", "hunts"),
    [
        (["F-15E/1", "EA-18G/1"], "6017-roads", ("EA-18G/1",), False),
        (["F-15E/1", "EA-18G/1"], "iran-sams", ("EA-18G/1",), False),
        (["EA-18G/1"], "iran-sams", (), True),
    ],
)
def test_wild_weasels_screen_others_and_strike_a_track_by_themselves(flyers, target, screens, hunts, carried):
    _, game = carried(
        "advanced", "scramble-1", lambda state: corner(state, "skies")["package"].update(flyers=flyers, target=target)
    )
    (package,) = missions(game)
    assert (package.weasels, package.weasel_strike) == (screens, hunts)


def test_a_tactical_wild_weasel_still_strikes(carried):
    (package,) = missions(carried("advanced", "scramble-5")[1])
    assert (package.strikers, package.weasel_strike) == (("J-16/1",), True)


def test_a_mining_mission_to_a_sea_box_carries_one_marker_to_a_hex(carried):
    def make_it_mining(state):
        corner(state, "skies")["package"].update(target="gulf-sea-minefield", place="gulf-sea", flyers=["F-4/2"])
        corner(state, "spent")["phase"]["struck gulf-sea-minefield"] = 1

    _, game = carried("advanced", "scramble-2", make_it_mining)
    (package,) = missions(game)
    assert (package.task, package.flyers, boxes(game, "F-4/2")) == ("mining", ("mine",), ["flown"])
    assert "aerial-mining non-allied" not in named_steps(game)
    lost = tagged(finish_mission(game), "mine-marker-lost")
    assert game.board.kind(package.place) in ("land", "sea")
    assert len(lost) + (package.place in game.get(Seas).mines) == 1


def test_mid_support_the_other_sides_mission_has_yet_to_be_looked_for(carried):
    _, game = carried("advanced", "scramble-3")
    events = finish_mission(game)
    sought = [event.side for event in tagged(events, "defense-rolled") if event.stage == "detection"]
    assert sought == ["non-allied"]
    assert len(tagged(events, "battle-fought")) == 1


def test_support_that_has_been_flown_keeps_what_the_guns_left_of_it(carried):
    def fly_the_attackers(state):
        corner(state, "fighting")["battle"]["attacker"]["turned_back"] = {"air": 1}

    _, game = carried("advanced", "scramble-3", fly_the_attackers)
    attacker = game.get(Fighting).battle.attacker
    printed = sum(game.components.aircraft[id].full.support for id in attacker.aircraft)
    assert (sum(attacker.arrived.values()), attacker.turned_back) == (printed - 1, {})


def test_mid_lift_the_troops_land_or_turn_back_once(carried):
    _, game = carried("variants", "scramble-1")
    start = game.units["83Gds"].at
    assert missions(game)[0].origin == start
    events = finish_mission(game)
    assert "detection" not in defenses(events)
    assert len(tagged(events, "paradrop-rolled")) == (game.units["83Gds"].at != start)
    assert owed(game) == [("ru", "movement")]


def test_mid_missiles_the_one_in_the_air_is_settled_and_costs_no_second_point(carried):
    _, game = carried("advanced", "scramble-4")
    points = game.track("cruise-missiles", "US")
    events = finish_mission(game)
    assert not tagged(events, "launched")
    assert "detection" not in defenses(events)
    assert len(tagged(events, "strike-rolled")) == 1
    assert game.track("cruise-missiles", "US") == points
    assert "missile-strikes non-allied" not in named_steps(game)


def test_a_chemical_warhead_in_the_air_is_still_one(carried):
    def contaminate(state):
        corner(state, "contamination")["aimed_at"] = "mashhad-airbase"

    _, game = carried("advanced", "scramble-4", contaminate)
    (penetration,) = (step for step in game.agenda if step.title == "penetrate")
    assert penetration.attack.missile.warhead == "persistent chemicals"


def test_mid_missiles_those_that_are_ordered_now_are_rolled_when_the_side_is_done(carried):
    _, game = carried("advanced", "missile-strikes-1")
    assert not tagged(strike_anything(game, Cruise), "strike-rolled")
    events, trace = pass_while(game, lambda: game.phase == "Pre-game strikes")
    assert len(tagged(events, "going-in")) == 1
    assert [trace.count(step) for step in ("missile-impacts", "collateral-damage", "check-runways")] == [1] * 3


def test_mid_strike_what_was_rolled_stands_and_the_rest_is_declared_first(carried):
    old, game = carried("advanced", "air-strikes-2")
    assert game.get(Damage).levels == corner(old, "damage")["levels"]
    assert named_steps(game) == [
        "weasel-missions",
        "strike-missions allied",
        "strike-missions non-allied",
        "naval-bombardment",
        "collateral-damage",
        "hq-strikes",
        "artillery-strikes",
        "aerial-mining non-allied",
        "track-losses",
        "ship-retreats",
        "withdrawal-check",
        "end-phase",
    ]
    events = strike_anything(game, lambda target: Airstrike(target, ("Su-24/1",)))
    events += pass_while(game, lambda: game.phase == "First strike")[0]
    assert [event.package.flyers for event in tagged(events, "going-in")] == [("Su-24/1",)]


def test_after_the_strikes_only_the_runways_that_were_not_rolled_for_are(carried):
    _, game = carried("advanced", "picking-2")
    assert named_steps(game) == ["collateral-damage", "withdrawal-check", "end-phase"]
    assert list(game.get(Damage).collateral) == ["1003-airfield"]


def test_at_the_allies_nuclear_decision_iran_has_had_its_turn(carried):
    _, game = carried("advanced", "nuclear-strikes-1", lambda state: corner(state, "spent").update(turn={}))
    assert owed(game) == [("allied", "nuclear-strikes")]
    give(game, "allied", "done")
    assert {tag for _, tag in owed(game)} == {"missile-strikes"}
    assert (game.get(Salvo), game.ledger.draws) == (Salvo(), {})


@pytest.mark.parametrize("stop", ["nuclear-strikes", "sea-denial"])
def test_at_or_just_after_irans_nuclear_decision_the_allies_get_one_turn(stop, carried):
    def stop_there(state):
        state["agenda"][-1:] = [run("nuclear-strikes", "allied"), waiting(stop, "non-allied")]

    _, game = carried("advanced", "nuclear-strikes-1", stop_there)
    give(game, "non-allied", "done")
    assert owed(game) == [("allied", "nuclear-strikes")]
    give(game, "allied", "done")
    assert {tag for _, tag in owed(game)} == {"missile-strikes"}


def test_an_exchange_by_turns_goes_on_as_it_was(carried):
    _, game = carried("advanced", "nuclear-strikes-2")
    assert game.get(Salvo).declined == ("non-allied",)
    assert [step.title for step in game.agenda].count("spin") == 1
    assert "nuclear-strikes allied" not in named_steps(game)


def test_a_strike_phase_that_has_reached_no_missile_asks_both_sides_together(carried):
    def at_the_start(state):
        steps = [run("nuclear-strikes", side) for side in ("non-allied", "allied")]
        steps += [run(name, side) for name in ("missile-strikes", "air-strikes") for side in ("allied", "non-allied")]
        set_rest_of_phase(state, waiting("sea-denial", "non-allied"), *steps, run("collateral-damage"))

    _, game = carried("advanced", "air-strikes-1", at_the_start)
    assert named_steps(game)[:3] == ["nuclear-strikes non-allied", "missile-strikes", "missile-impacts"]
