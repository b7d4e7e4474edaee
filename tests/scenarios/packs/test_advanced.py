"""Packs for the Advanced Game."""

from dataclasses import replace

import pytest

import scenarios
from engine.core.dice import Dice
from engine.games import new_game
from scenarios import checks, packs
from scenarios.checks import trial_games
from tests.positions import advanced
from tests.scenarios.packs.packing import applied, refusal

pytestmark = pytest.mark.usefixtures("unrehearsed")

PLANE = "id,type,nation,steps,range\n"
SITE = "id,name,box,kind,terrain\n"
SCHEDULE = "scenario,units,turn,where,needs\n"
STEP = "sequence,phase,step,who,order,remove\n"


def data(files):
    return scenarios.load(applied(files).bundle)


@pytest.mark.parametrize(
    ("file", "text", "change"),
    [
        ("Book1.csv", "id,support\na-10/1,3", "aircraft.csv, A-10/1: support 4 → 3"),
        ("Book1.csv", "id,support\nHQ-82,3", "units.csv, HQ-82: support 5 → 3"),
        ("units for raid.csv", "id,attack\n173,2", "units.csv, 173: attack 3 → 2"),
        ("aircraft.csv", "ID;Range;Pilot\nA-10/1;Long;−1", "aircraft.csv, A-10/1: range medium → long, pilot -2 → -1"),
        ("x.csv", "id,terrain\nfordow-nuclear,rough", "installations.csv, fordow-nuclear: terrain mountain → rough"),
        ("ranged combat.csv", "roll,even\n-2,AD", "ranged-combat.csv, -2: even X → Ad"),
        ("dogfight.csv", "roll,even\n-2,0", "dogfight.csv, -2: even X → -"),
        ("sam.csv", "roll,value 0\n0,2.0", "sam.csv, 0: value 0 X → 2"),
        ("x.csv", 'roll,airfield 1\n0,"air*, AMPT"', "collateral-damage.csv, 0: airfield 1 Air → Air* AmPt"),
        ("x.csv", "striker,flat\nus hq,g", "strike-columns.csv, US HQ: flat F → G"),
        ("interdiction-columns.csv", "strike,flat\n1,b", "interdiction-columns.csv, 1: flat A → B"),
        (
            "schedule.csv",
            "scenario,units,needs\ntactical-surprise,f-22/2,fr 1",
            "schedule.csv, tactical-surprise F-22/2: needs (none) → FR:1",
        ),
    ],
)
def test_its_data_is_corrected_as_people_write_it(file, text, change):
    assert applied({file: text}).changes == (change,)


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("Book1", "roll,even\n-2,A", "this could be ranged-combat.csv or dogfight.csv"),
        ("dogfight", "roll,even\n-2,Ad", "row 2, column even: write one of X, DA, D, A, or -"),
        ("sof-columns", "mission,open\nrecon hq,G", "write a column of recon.csv, A to F"),
        ("strike-columns", "striker,remove\nair 1,yes", "the rules need every row"),
        ("aircraft", "id,strike\nF-15E/1,7", "row 2, column strike"),
        ("aircraft", "id,type\nF-15E/1,@here", "for markup"),
        ("aircraft", "id,carrier\nF-15E/1,173", "173 is not a ship of US"),
        ("aircraft", PLANE + "F15E1x,escort,US,2,long", "column type: an order would read"),
        ("aircraft", PLANE + "2209,F-15E,US,2,long", "column id: an order would read"),
        ("installations", SITE + "iran-sams,Tabriz,omz3,airbase,flat", "column id: 'iran-sams' also names"),
        ("installations", SITE + "tabriz,Tabriz,lavan,airbase,flat", "not a Holding Box or an Off Map Zone"),
        ("schedule", SCHEDULE + "qeshm,F-22/1,1,ready,", "qeshm is a Standard Game"),
        ("schedule", SCHEDULE + "tactical-surprise,F-22/1,1,uae,", "starts in ready, flown or recovery"),
        ("schedule", SCHEDULE + "tactical-surprise,F-22/1,1,ready,UK:5", "Intervention Level from 1 to 4"),
        ("schedule", "scenario,units,needs\nqeshm,173,UK:2", "with no Intervention Levels"),
        ("allocations", "scenario,track,owner,amount\ntactical-surprise,supply-points,UK,1", "column owner"),
        ("special-rules", "scenario,name,value\nqeshm,distraction,yes", "needs the special rule advanced"),
        ("special-rules", "scenario,name,value\ntactical-surprise,strike-points,3", "has no use for strike-points"),
        ("special-rules", "scenario,name,value\nqeshm,advanced,yes", "staged-setup lacks air-arrivals"),
        ("scenarios", "id,sequence\npersian-incursion,advanced", "no step of this part of the game"),
        ("scenarios", "id,like\ntactical-surprise,extended-buildup", "write a scenario of an earlier row"),
        ("sequences", STEP + "advanced,Air and naval,air-level,,,yes", "advanced lacks air-level"),
        ("sequences", STEP + "advanced,Air and naval,air-level,,61,", "come in that order"),
        ("sequences", STEP + "advanced,Weather,recover,,15,", "advanced has this step twice"),
        ("constants", "name,value\nsubmarine-strike,4", "write a number from 1 to 3"),
        ("constants", "name,value\nports-a-reserve,0", "write a number from 1 to 99"),
        ("constants", "name,value\nsearch-point,7", "can't be more than search-area"),
        ("tracks", "id,most\nintervention,5", "the rules have 4 levels"),
    ],
)
def test_a_pack_that_would_break_it_is_refused(file, text, message):
    assert message in refusal({f"{file}.csv": text})


def test_a_pack_adds_a_scenario_like_another():
    after = data(
        {
            "scenarios.csv": "id,name,turns,sides,setup,sequence,like\n"
            "short-war,Short War,2,allied non-allied,advanced-setup,advanced,Tactical Surprise",
            "aircraft.csv": PLANE + "Su-57/1,Su-57,IRI,2,medium",
            "schedule.csv": SCHEDULE + "short-war,Su-57/1,0,ready,",
        }
    )
    added, model = after.scenarios["short-war"], after.scenarios["tactical-surprise"]
    assert added.advanced and added.arrivals == model.arrivals
    assert [arrival.unit for arrival in added.air_arrivals if arrival not in model.air_arrivals] == ["Su-57/1"]
    assert trial_games.rehearse(after, trial_games.trials(scenarios.load(), after)) == []


@pytest.mark.parametrize(
    ("file", "text", "played"),
    [
        ("aircraft", "id,strike\nF-15E/1,2", []),
        ("sam", "roll,value 0\n0,2", []),
        ("aircraft", "id,range\nF-15E/1,unlimited", ["extended-buildup"]),
        (
            "schedule",
            "scenario,units,turn\ntactical-surprise,F-22/2,5",
            # The other three take their forces from it.
            ["tactical-surprise", "opportunity-in-distraction", "bootless", "oil-must-flow"],
        ),
    ],
)
def test_only_what_a_pack_touches_gets_a_trial_game(file, text, played):
    assert [scenario.id for scenario in trial_games._touched(scenarios.load(), data({f"{file}.csv": text}))] == played


@pytest.fixture(scope="module")
def state():
    air = {"F-15E/1": "uae", "F-22/1": "uae"}
    game = advanced(air=air, reduced=["F-15E/1"], strikes={"dhafra-airbase": 1}, at="air-strikes", turn=2)
    return game.state


def misfits(state, file, text):
    return " ".join(checks.misfits(scenarios.load(), data({f"{file}.csv": text}), state))


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("aircraft", "id,steps\nF-15E/1,1", "F-15E/1 is on its reduced side"),
        ("aircraft", "id,nation\nF-22/1,IRI", "can't change its nation"),
        ("aircraft", "id,range\nF-22/1,unlimited", "F-22/1 could no longer be based at UAE"),
        ("schedule", "scenario,units,remove\ntactical-surprise,F-22/1,yes", "removes F-22/1"),
        ("schedule", "scenario,units,turn\ntactical-surprise,F-22/2,2", "F-22/2 would be due on turn 2"),
        ("installations", "id,remove\ndhafra-airbase,yes", "Al Dhafra airbase has a marker on it"),
    ],
)
def test_a_running_game_refuses_data_that_its_position_does_not_fit(state, file, text, message):
    assert message in misfits(state, file, text)


def test_a_running_game_takes_new_ratings(state):
    assert misfits(state, "aircraft", "id,strike\nF-15E/1,2") == ""


def test_prices_stand_while_intervention_is_being_chosen():
    game, _ = new_game(scenarios.load(), "tactical-surprise", [], Dice("prices"))
    assert "chosen in secret" in misfits(game.state, "constants", "name,value\nintervention-UK-1,50")


def test_data_from_before_the_advanced_game_opens_and_takes_packs():
    """It has no aircraft.csv, and lacks nations and carriers that the release's air units belong to."""
    release, advanced_ids = scenarios.release(), [id for id, s in scenarios.load().scenarios.items() if s.advanced]

    def without(file, *words):
        return "".join(line for line in release[file].splitlines(True) if not any(word in line for word in words))

    old = {file: without(file, *advanced_ids) for file in release if file not in ("aircraft.csv", "sam.csv")}
    old |= {"units.csv": without("units.csv", "CVN4,"), "schedule.csv": without("schedule.csv", "CVN4", *advanced_ids)}
    assert "CVN4" not in {plane.carrier for plane in scenarios.load(old).aircraft.values()}
    assert applied({"pack.zip": packs.zipped(packs.export(old))}, old).bundle == old
    corrected = scenarios.load(applied({"aircraft.csv": "id,pilot\nA-10/1,0"}, old).bundle).aircraft["A-10/1"]
    assert corrected == replace(scenarios.load().aircraft["A-10/1"], pilot=0, provenance="owner")
