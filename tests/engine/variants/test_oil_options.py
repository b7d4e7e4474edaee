"""Options in The Oil Must Flow! (SS4 7.1): who chooses them, who is paid, and how they serve three sides."""

from dataclasses import replace

import pytest

import scenarios
from engine import resume
from engine.advanced.air.fights.state import pairs
from engine.advanced.air.forces import planes
from engine.advanced.air.mission_events import DefenseRolled
from engine.core.events import PhaseBegan
from engine.core.state import Run
from engine.options import OPTIONS, resolve
from engine.options.air.common import AirNoted
from engine.options.air.counter_air.markers import CounterAir
from engine.options.air.drones import DronesRolled
from engine.options.ground.random_events import EventRolled
from engine.options.submarines.pool import Submarines
from engine.options.updates.strategic_reserve import StrategicReserve
from engine.simulation import play_out
from engine.variants.oil.entry import Passage
from tests.engine.advanced.air.dogfights import MISSES
from tests.engine.variants.oil import OIL, SIDES, points, position, second_example, set_up
from tests.positions import LoadedDice, Table, next_turn

pytestmark = pytest.mark.rule("SS4 7.1")
AFTER_THE_BIDS = (10, 11, 11)


def choosing(side):
    """The side is being asked the question at which it may choose options."""
    game = second_example()
    game.play("us", "done")
    if side != "us":
        game.rolls(0, 0).play("us", "done")
    return game


def gained(game):
    return tuple(now - before for now, before in zip(points(game), AFTER_THE_BIDS, strict=True))


def through_the_set_up(game):
    return game.skip_until(lambda game: game.phase.startswith("Pre-game"))


def test_only_what_is_barred_or_could_have_no_effect_is_not_offered():
    scenario = scenarios.load().scenarios[OIL]
    barred = {"gsr-16.2", "gsr-16.8", "gsr-16.11", "gsr-16.12", "gsr-16.19"}
    # These need chemical or nuclear weapons.
    idle = {"ss4-3.1.3", "ss4-4.22"}
    settled = {"gsr-16.13.1", "gsr-16.13.2", "gsr-16.13.3", "gsr-16.13.4"}
    of_other_games = {"gsr-17.9", "ss4-6.0", "ss4-7.3", "ss4-7.3.6", "sr-12.2.1", "sr-13.1", "sr-13.2"}
    left_out = {id for id, option in OPTIONS.items() if not option.applies(scenario)}
    assert left_out == barred | idle | settled | of_other_games


@pytest.mark.parametrize(
    ("side", "option", "paid"),
    [
        ("us", "gsr-16.14", (0, 2, 2)),
        ("us", "gsr-16.3", (12, 0, 0)),
        ("us", "gsr-16.1.1=2f", (0, 5, 5)),
        ("ru", "gsr-16.20", (5, 0, 5)),
        ("prc", "gsr-16.20", (5, 5, 0)),
        ("prc", "gsr-16.13.4.1", (3, 3, 0)),
        ("ru", "gsr-16.13.3.1", (0, 10, 0)),
    ],
)
def test_once_sides_are_known_each_opponent_gets_half_unless_the_points_are_the_choosers(side, option, paid):
    game = choosing(side)
    game.play(side, f"adopt {option}")
    assert side in game.waiting
    assert gained(through_the_set_up(game)) == paid


def test_the_options_are_chosen_even_when_the_mechanized_units_can_come_no_sooner():
    assert choosing("ru").decisions == (Passage("ru", 1), Passage("prc", 1))


@pytest.mark.parametrize(
    ("option", "reason"),
    [("gsr-16.13.4.1", "for the Chinese side"), ("gsr-16.8", "not an option"), ("gsr-16.14", "in force already")],
)
def test_an_option_is_refused(option, reason):
    game = choosing("us")
    game.play("us", "adopt gsr-16.14")
    assert reason in str(game.refuse("us", f"adopt {option}"))


def test_an_option_that_needs_everyones_agreement_is_for_the_lobby():
    game = choosing("us")
    game.refuse("us", "adopt ss4-4.24")
    assert game.options == ()


@pytest.mark.rule("GSR 16.1.3")
@pytest.mark.parametrize(("order", "paid"), [("done", 2), ("intervene fr 2", 4)])
def test_an_option_for_france_is_not_paid_for_if_its_carrier_stays_away(order, paid):
    """It brings the USN's F-35Cs, which are paid for either way."""
    game, without = choosing("us"), choosing("us")
    game.play("us", "adopt gsr-16.1.3", order)
    without.play("us", order)
    assert points(through_the_set_up(game))[1] - points(through_the_set_up(without))[1] == paid


def test_an_adopted_option_is_in_force_in_a_game_that_is_resumed():
    game = choosing("prc")
    game.play("prc", "adopt ss4-4.13.1")
    game = Table(resume(game.components, game.state, game.ledger, LoadedDice("test")))
    assert "H-20" in {plane.counter.type for plane in planes(through_the_set_up(game)).values()}


def test_taking_the_order_back_takes_the_options_rules_away():
    game = choosing("us")
    before = game.state
    game.play("us", "adopt ss4-4.12.4")
    assert Run("deploy-task-force") in game.agenda
    game.game.rewind(before)
    assert (game.options, "deploy-task-force" in game.rules.steps) == ((), False)


@pytest.mark.rule("SS4 4.25")
def test_an_option_that_acts_at_the_opening_is_the_same_when_adopted():
    adopted = choosing("us")
    adopted.play("us", "adopt ss4-4.25=iii")
    agreed = second_example(options=["ss4-4.25=iii"])
    forces = [{unit.id for unit in through_the_set_up(game).forces("us")} for game in (adopted, agreed)]
    assert forces[0] == forces[1] != {unit.id for unit in set_up().forces("us")}


@pytest.mark.rule("SS4 3.1.4.2")
def test_russia_pays_both_rivals_for_the_104th_and_does_not_wait_for_its_tanks():
    game = position(options=["ss4-3.1.4.2"], turn=0, at=None).rolls(5, 5)
    game.run("powers-enter")
    game.skip_until(lambda game: not game.waiting)
    game.game.rewind(replace(game.state, turn=1))
    game.run("allocations")
    assert game.decisions == (StrategicReserve("ru"),)
    game.play("ru", "mobilize")
    game.run("arrivals", side="ru")
    assert (points(game), "HQ-104Gds" in game.units) == ((5, 0, 5), True)


@pytest.mark.rule("SS4 4.1.10")
def test_each_side_rolls_for_its_own_drones():
    stocks = {("cruise-missiles", "RU"): 8, ("cruise-missiles", "PRC"): 5}
    game = position(options=["ss4-4.1.10"], tracks=stocks, rolls=[2] * 6, at="allocate-drones")
    assert {each.side for each in game.events(DronesRolled)} == {*SIDES}
    assert [game.track("drones", side) for side in ("ru", "prc")] == [6, 3]


@pytest.mark.rule("SS4 4.24")
def test_each_side_rolls_a_random_event_after_the_weather():
    game = next_turn(position(options=["ss4-4.24"], at=None))
    told = [notice.event for notice in game.notices if isinstance(notice.event, PhaseBegan | EventRolled)]
    assert [each.side if isinstance(each, EventRolled) else each.phase for each in told[:5]] == [
        *("Weather", *SIDES, "Turn order")
    ]


@pytest.mark.rule("SR 29.2.2")
def test_hidden_fighters_of_three_sides_meet_two_at_a_time():
    air = ["F-22/1", "Su-27/1", "J-11/1"]
    game = position(air=air, options=["sr-29.2.2"], rolls=MISSES, at="commit-fighters")
    for side, id in zip(SIDES, air, strict=True):
        game.play(side, f"commit {id}")
    assert pairs(game) == (("F-22/1", "Su-27/1"),)
    assert game.plane("J-11/1").box == "superiority"


@pytest.mark.rule("SS4 4.5.3.2")
def test_the_leaders_markers_attack_either_rivals_and_each_rival_scores_for_its_own_fight():
    air = {"us": "F-15C/1", "ru": "Su-27/1", "prc": "J-11/1"}
    steps = ("turn-order", "commit-fighters", "air-combat", "air-level")
    game = position(air=[*air.values()], options=["ss4-4.5.3.2"], tracks={("victory-points", "us"): 1}, at=steps)
    for side, id in air.items():
        game.play(side, f"assign {id}", "done")
    assert {marker.label for marker in game.get(CounterAir).markers} == {"OCA 1", "DCA 1", "DCA 9"}
    places = {"us": "1 at 2706", "ru": "1 at 2701", "prc": "9 at 2707"}
    while game.decisions[0].tag == "patrolling":
        game.rolls(*[9] * 4).play(side := game.waiting[0], f"patrol {places[side]}")
    game.rolls(9, *[0] * 8).play("us", "sweep 1 at 9")
    game.skip_until(lambda game: not game.waiting)
    tally = next(each.what for each in game.events(AirNoted) if "Points" in each.what)
    assert game.plane("F-15C/1").box == "aborted"
    assert tally.endswith("US 0, Russian 0, Chinese 1")


@pytest.mark.rule("SS4 4.5.3.1")
def test_fighters_that_go_up_meet_the_stronger_rivals_sams():
    sams = {("sams", "ru"): 2, ("sams", "prc"): 5}
    game = position(air=["F-15C/1"], options=["ss4-4.5.3.1"], tracks=sams, at=("commit-fighters", "air-combat"))
    game.rolls(0, 9).play("us", "commit F-15C/1")
    game.skip_until(lambda game: not game.waiting)
    assert [each.column for each in game.events(DefenseRolled) if each.stage == "sam"] == ["value 5"]


@pytest.mark.parametrize("scenario", [OIL, "bootless"])
@pytest.mark.parametrize("order", [list, reversed])
def test_as_many_options_as_go_together_play_a_turn(scenario, order):
    components = scenarios.load()
    own, chosen = components.scenarios[scenario], []
    for option in order(OPTIONS.values()):
        rivals = (id in option.excludes or option.id in OPTIONS[id].excludes for id in chosen)
        if option.applies(own) and not any(rivals):
            chosen.append(option.id)
    assert play_out(components, scenario, resolve(own, chosen), "1", ["random"] * len(own.sides), 1).turns == 1


@pytest.mark.rule("SS1 1.0")
def test_only_the_us_has_submarine_markers():
    game = through_the_set_up(second_example(options=["ss1-1.0"]))
    assert {marker.side for marker in game.get(Submarines).markers} == {"us"}
