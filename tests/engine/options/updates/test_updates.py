"""The series updates of SS4 3, each against the same position without it."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import scenarios
from bot.text import narrate, prompt
from engine.advanced.air.forces import planes
from engine.advanced.headquarters import uses_left
from engine.advanced.nuclear.events import NuclearAttack
from engine.advanced.nuclear.orders import Nuke
from engine.advanced.state import UNSUPPLIED, Nuclear
from engine.advanced.strikes.events import Launched
from engine.forecasts import forecast
from engine.options import OPTIONS, resolve
from engine.options.updates.air_force import AircraftRetired
from engine.options.updates.strategic_reserve import Mobilize
from engine.players import hints
from engine.series.reinforcements import coming
from render.markers import markers
from tests.engine.advanced.flying import IRAN, blows, strike_phase
from tests.positions import advanced, position


def air_force(options, turns):
    """How many of each type the USAF has after each of these turns of Tactical Surprise."""
    game, counts = advanced(options=options, at=None), []
    for game.game.turn in range(turns + 1):
        game.run("air-arrivals")
        counts.append(Counter(p.counter.type for p in planes(game.game).values() if p.counter.service == "USAF"))
    return game, counts


def arrivals(options, scenario="tactical-surprise", **setting):
    """The turn in which each of Iran's side's units is due."""
    game, turns = position(scenario, options=options, at=None, **setting), {}
    for game.game.turn in range(12):
        turns |= dict.fromkeys(coming(game.game, IRAN), game.turn)
    return turns


def test_one_switch_turns_on_those_that_the_scenario_has():
    known, every = scenarios.load().scenarios, tuple(id for id in OPTIONS if id.startswith("ss4-3."))
    assert (
        resolve(known["tactical-surprise"], ["updates"]) == resolve(known["tactical-surprise"], ["SS4", "3"]) == every
    )
    assert resolve(known["persian-incursion"], ["updates"]) == (
        "ss4-3.1.4.1",
        "ss4-3.1.4.2",
        "ss4-3.1.4.3",
        "ss4-3.1.6",
    )
    assert len(every) == 11


@pytest.mark.rule("SS4 3.1.2.1")
def test_each_a_10_is_a_draw_from_the_fighters_still_to_come():
    (_, usual), (game, counts) = air_force((), 5), air_force(["3.1.2.1"], 5)
    assert (usual[0]["A-10"], usual[0]["F-15E"] + usual[0]["F-16"], usual[5]["A-10"]) == (1, 4, 6)
    assert (counts[0]["F-15E"] + counts[0]["F-16"], counts[0].total()) == (5, usual[0].total())
    assert (counts[5]["A-10"], counts[5]["F-15E"], counts[5]["F-16"]) == (0, 4, 6)
    first = game.events(AircraftRetired)[0]
    assert first.lot.faces == 6
    assert f"A-10/2 is retired, and {first.successor} comes" in str(narrate(game.components, [first]))


@pytest.mark.rule("SS4 3.1.2.2")
def test_two_f_15es_are_left_and_they_come_first(opening):
    assert [count["F-15E"] for count in air_force((), 4)[1]] == [2, 3, 3, 3, 4]
    assert [count["F-15E"] for count in air_force(["3.1.2.2"], 4)[1]] == [2] * 5
    assert air_force(["3.1.2.1", "3.1.2.2"], 5)[1][5]["F-15E"] == 2
    game = opening("tactical-surprise", ["3.1.2.2"], rolls=(0, 1))
    assert [event.aircraft for event in game.events(AircraftRetired)] == ["F-15E/1", "F-15E/2"]


@pytest.mark.rule("SS4 3.1.2.3")
@pytest.mark.parametrize(("options", "counts"), [((), [0, 0]), (["3.1.2.3"], [0, 2]), (["updates"], [0, 2])])
def test_two_f_15exs_come_with_the_first_f_15e_reinforcement(options, counts):
    assert [count["F-15EX"] for count in air_force(options, 1)[1]] == counts


def armed(options=("3.1.3",), **setting):
    tracks = {("nuclear-weapons", "allied"): 5, ("nuclear-weapons", IRAN): 3}
    place = {"173": "2310", "44QBH": "2410"}
    game = advanced(place=place, detected=list(place), tracks=tracks, options=options, at=None, **setting)
    game.put(Nuclear(released=True))
    return game


def strike_phase_opens(game):
    game.run("nuclear-strikes", side=IRAN)


@pytest.mark.rule("SS4 3.1.3")
def test_the_example_of_roulette():
    """Iran places one marker a turn, so the third is the Allies' too."""
    game = armed()
    strike_phase_opens(game)
    game.rolls(2).play(IRAN, "nuke 173 confirm")
    game.rolls(7).play("allied", "nuke 44QBH confirm")
    assert forecast(game.view("allied"), Nuke("44QBH", True))[0].chances["global thermonuclear war"] == Fraction(3, 10)
    game.rolls(8).play("allied", "nuke 44QBH confirm")
    assert not game.events(NuclearAttack)
    assert [each.side for each in markers(game.view())["2410"]] == ["allied", "allied"]
    assert "ends the world on 3 or less" in str(prompt(game.view("allied")))
    game.rolls(5, 0, 0).play("allied", "done")
    attacks = [(each.side, each.place, each.full_yield) for each in game.events(NuclearAttack)]
    assert attacks == [(IRAN, "2310", False), ("allied", "2410", True), ("allied", "2410", True)]
    assert (game.outcome, game.decisions, game.track("nuclear-weapons", "allied")) == (None, (), 3)
    game.run("end-phase")
    strike_phase_opens(game)
    game.rolls(0).play("allied", "nuke 2706-airbase confirm")
    assert (game.outcome.winner, game.outcome.rule) == (IRAN, "SS4 3.1.3")


@pytest.mark.rule("SS4 3.1.3")
@pytest.mark.parametrize(("roll", "winner"), [(1, "allied"), (2, None)])
def test_a_side_that_declined_can_answer_and_only_a_lower_roll_ends_the_world(roll, winner):
    game = armed(intervention={"RU": 2})
    strike_phase_opens(game)
    game.play(IRAN, "done")
    game.rolls(1).play("allied", "nuke 44QBH confirm")
    game.rolls(roll).play(IRAN, "nuke 173 confirm")
    if not winner:
        game.rolls(0, 0, 0, 0).play("allied", "done")
    assert (game.outcome and game.outcome.winner) == winner


@pytest.mark.rule("SS4 3.1.3")
def test_without_roulette_an_attack_risks_nothing_against_iran_alone():
    game = armed(options=())
    game.run("nuclear-strikes")
    game.play("allied", "nuke 44QBH confirm")
    game.play(IRAN, "done")
    game.rolls(0, 0).play("allied", "done")
    assert game.last(NuclearAttack).full_yield
    assert game.outcome is None


@pytest.mark.rule("SS4 3.1.4.1")
def test_each_division_brings_a_third_brigade():
    usual, turns = (arrivals(options, intervention={"RU": 4}) for options in ((), ["3.1.4.1"]))
    pairs = {"97/7Gds": "HQ-7Gds", "237/76Gds": "HQ-76Gds", "299/98Gds": "HQ-98Gds", "119/106Gds": "HQ-106Gds"}
    assert turns == usual | {brigade: usual[hq] for brigade, hq in pairs.items()}
    assert "97/7Gds" not in arrivals(["3.1.4.1"], intervention={"RU": 3})
    game = position("persian-incursion", options=["16.13.3", "3.1.4.1"], at="arrivals", side=IRAN, turn=4)
    assert {"97/7Gds", "108/7Gds"} <= game.units.keys()


def reserve(allied=0, iran=0, level=4, options=("3.1.4.2",), **setting):
    tracks = {("victory-points", "allied"): allied, ("victory-points", IRAN): iran}
    steps = ("allocations", "arrivals")
    return advanced(options=options, at=steps, side=IRAN, turn=13, tracks=tracks, intervention={"RU": level}, **setting)


@pytest.mark.rule("SS4 3.1.4.2")
@pytest.mark.parametrize(("allied", "iran", "after"), [(20, 20, 30), (21, 20, 21)])
def test_the_104th_costs_ten_points_unless_the_allies_lead(allied, iran, after):
    game = reserve(allied, iran, initiative="allied")
    assert (hints(game.view(IRAN), Random(0))[0] == Mobilize()) == (allied == after)
    assert "104th" in str(prompt(game.view(IRAN)))
    game.play(IRAN, "mobilize", "auto")
    assert (game.track("victory-points", "allied"), game.track("turn-points", "allied")) == (after, 0)
    assert sum(unit.counter.formation == "104 Gds" for unit in game.forces(IRAN)) == 4
    game.run("allocations")
    assert game.decisions == ()


@pytest.mark.rule("SS4 3.1.4.2")
@pytest.mark.parametrize("setting", [{"options": ()}, {"level": 0}])
def test_the_104th_is_not_offered(setting):
    assert reserve(**setting).decisions == ()


@pytest.mark.rule("SS4 3.1.4.2")
def test_the_104th_is_still_on_offer_once_the_initiative_has_been_won_back():
    assert reserve(initiative=IRAN, last_initiative="allied").waiting == (IRAN,)


@pytest.mark.rule("SS4 3.1.4.3")
def test_the_independent_brigades_never_come():
    usual, turns = (arrivals(options, intervention={"RU": 4}) for options in ((), ["3.1.4.3"]))
    assert usual.keys() ^ turns.keys() == {"11Gds", "56Gds", "83Gds"}


@pytest.mark.rule("SS4 3.1.4.4")
def test_the_tu_160_launches_a_cruise_missile():
    setting = {"at": "missile-strikes", "side": IRAN, "air": ["Tu-160/1"], "tracks": {("cruise-missiles", "RU"): 1}}
    order = "cruise dhafra-airbase by Tu-160/1"
    assert "carries no cruise" in str(advanced(**setting).refuse(IRAN, order))
    game = advanced(**setting, options=["3.1.4.4"])
    game.play(IRAN, order)
    assert game.last(Launched).launcher == "Tu-160/1"


@pytest.mark.rule("SS4 3.1.6")
def test_the_z_21_comes_instead_of_the_zhi_10():
    usual, turns = (arrivals(options, intervention={"PRC": 3}) for options in ((), ["3.1.6"]))
    assert (usual.keys() - turns.keys(), turns.keys() - usual.keys()) == ({"Zhi-10"}, {"Z-21"})
    assert turns["Z-21"] == usual["Zhi-10"]


@pytest.mark.rule("SS4 3.6.1")
@pytest.mark.parametrize(("options", "saudi"), [((), 0), (["3.6.1"], 1)])
def test_saudi_thaad_adds_one_there_alone(options, saudi):
    game = strike_phase(9, 9, at="missile-strikes", side=IRAN, boxes=("saudi-arabia", "qatar"), options=options)
    sites = {site.box: site.id for site in game.components.installations.values() if site.kind == "airbase"}
    game.strike(IRAN, f"ballistic {sites['saudi-arabia']}", f"ballistic {sites['qatar']}")
    assert [modifier for _, modifier, _ in blows(game)] == [saudi, 0]


@pytest.mark.rule("SS4 3.7")
def test_each_supplied_hq_fires_once_a_phase_within_sixteen_hexes():
    place = {"HQ-82": "2310", "HQ-101": "2310", "HQ-25": "uae", "HQ-MoM": "2410", "HQ-92": "3918"}
    setting = {"at": "missile-strikes", "place": place, "detected": ["HQ-MoM", "HQ-92"], "air": ["B-1/1"]}
    setting |= {"tracks": {("ballistic-missiles", "allied"): 0}, "marks": {"HQ-101": [UNSUPPLIED]}}
    strike_phase(**setting).refuse("allied", "ballistic HQ-MoM")
    game = strike_phase(9, 9, **setting, options=["3.7"])
    assert game.board.distance("2310", "3918") == 16
    assert game.refuse("allied", "ballistic 6218-port").rule == "SS4 3.7"
    assert "one each from 82 Abn HQ and 25 HQ" in str(prompt(game.view("allied")))
    game.play("allied", "ballistic HQ-MoM", "ballistic HQ-92")
    assert [each.launcher for each in game.events(Launched)] == ["HQ-25", "HQ-82"]
    assert game.refuse("allied", "ballistic HQ-MoM").rule == "SS4 3.7"
    assert uses_left(game.game, game.units["HQ-82"]) == 2
