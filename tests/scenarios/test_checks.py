"""What a pack must not be able to do to a game."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import engine
import scenarios
from engine.core.dice import Dice
from engine.core.state import Piece, State
from engine.games import new_game
from engine.players.simple import passive_order
from scenarios import checks, packs
from scenarios.checks import special_rules
from tests.scenarios.packs.packing import FORMAT_1, applied, refusal

SPECIAL = "scenario,turns,name,owner,value\n"
STEP = "sequence,phase,step,who,order,remove\n"


def test_the_releases_own_data_passes():
    assert list(map(str, checks.faults(scenarios.release()))) == []
    assert list(map(str, checks.rehearse(scenarios.load(), checks.trials(None, scenarios.load())))) == []


def test_every_special_rule_that_the_engine_reads_has_its_check():
    source = "".join(path.read_text("utf-8") for path in Path(engine.__file__).parent.rglob("*.py"))
    known = special_rules._rules(scenarios.load(), scenarios.load().scenarios["qeshm"])
    known |= special_rules._rules(scenarios.load(), scenarios.load().scenarios["bootless"])
    known |= special_rules._rules(scenarios.load(), scenarios.load().scenarios["persian-recursion"])
    assert set(re.findall(r"""\.fixed\(["']([a-z-]+)""", source)) <= known.keys()


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("constants", "name,value\nair-divisor-storm,0", "row 2, column value: write a number from 1 to 99"),
        ("constants", "name,value\nclearing-least,7", "row 2, column value: clearing-least (7) can't be more than"),
        ("tracks", "id,most\npatrol-boats,5", "write a number from 1 to 4"),
        ("combat-columns", "terrain,1\nurban,12:1", "the odds must rise"),
        ("air-points", "roll,allied 1\n1,-3", "write a number from 0 to 99"),
        ("units", "id,defense\n173,0", "column defense: a ground unit needs this"),
        ("units", "id,name\n173,@everyone", "column name: chat or a spreadsheet would take '@' for markup"),
        ("units", "id,name\n173," + "x" * 25, "at most 24 characters"),
        ("units", "id,aliases\n173,44 QBH", "row 2, column aliases: '44 QBH' also names the unit 44QBH"),
        ("units", "id,name,nation,kind,steps\n2209,X,US,sag,1", "as a place or a word of its own"),
        ("units", "id,name,nation,kind,steps\nwith,X,US,sag,1", "as a place or a word of its own"),
        ("units", "id,name,nation,kind,steps\nmy ship,X,US,sag,1", "row 2, column id: write up to 24 letters"),
        ("nations", "id,pool\nUS,IRI", "column pool"),
        ("boxes", "id,aliases\nsiri,Qatar", "also names"),
        ("hexes", "id,terrain\n2209,sea", "row 2, column size: a sea hex has none"),
        ("hexes", "id,terrain,zone\n6901,sea,persian-gulf", "does not touch the rest of the map"),
        ("hexsides", "a,b,feature\n0107,qatar,primary", "joins land to an Off Map Zone"),
        ("schedule", "scenario,units,where\nqeshm,173,atlantis", "'atlantis' is no hex, box or ship"),
        ("schedule", "scenario,units,where\nqeshm,173,oman-sea", "173 can't be at oman-sea"),
        ("schedule", "scenario,units,where\nqeshm,CVN1,mainland", "CVN1 is a ship"),
        ("schedule", "scenario,units,where\nqeshm,173,AMPH3", "AMPH3 has not arrived by turn 0"),
        ("schedule", "scenario,units,where\nqeshm,44QBH,AMPH1", "AMPH1 can't carry 44QBH"),
        ("schedule", "scenario,units,where\nqeshm,173,omz1", "belongs to the other side"),
        ("schedule", "scenario,units,needs\nqeshm,173,luck", "column needs"),
        ("allocations", "scenario,track,owner,amount\nqeshm,patrol-boats,US,1", "column owner"),
        ("special-rules", SPECIAL + "qeshm,2,wether,,clear", "Did you mean weather?"),
        ("special-rules", SPECIAL + "qeshm,2,weather,,fog", "write clear, overcast or storm"),
        ("special-rules", SPECIAL + "qeshm,1,air-points,allied,many", "a number from 0 to 99"),
        ("special-rules", SPECIAL + "qeshm,1,air-points,US,3", "column owner"),
        ("special-rules", SPECIAL + "qeshm,1-2,weather,,clear", "also set for turns 1"),
        ("special-rules", SPECIAL + "any-old-port,,objective,,9999", "land hexes"),
        ("special-rules", "scenario,name,remove\nqeshm,victory,yes", "nothing says who wins qeshm"),
        ("scenarios", "id,setup\nany-old-port,staged-setup", "the step choose-target"),
        ("scenarios", "id,sequence\nqeshm,staged-setup", "staged-setup lacks weather"),
        ("sequences", STEP + "standard,Weather,combat-roll,,15,", "no step of this part of the game"),
        ("sequences", STEP + "standard,Weather,strikes,,15,", "write allied for strikes"),
        ("sequences", STEP + "standard,Air and naval,air-points,,5,", "the steps of a phase must be together"),
        ("sequences", STEP + "standard,Victory determination,victory,,,yes", "standard lacks victory"),
    ],
)
def test_a_pack_that_would_break_a_game_is_refused(file, text, message):
    assert message in refusal({f"{file}.csv": text})


def test_a_trial_game_catches_what_no_check_foresaw(monkeypatch):
    monkeypatch.setattr(checks, "faults", lambda bundle: [])
    message = refusal({"special-rules.csv": SPECIAL + "qeshm,3,air-points,allied,many"})
    assert "a trial game of qeshm" in message and "could not go on" in message


def test_an_added_scenario_plays_to_its_end(unrehearsed):
    data = scenarios.load(packs.apply(scenarios.release(), packs.read_paths([FORMAT_1])).bundle)
    game, _ = new_game(data, "raid", [], Dice("raid"))
    while not game.outcome:
        game.play(game.waiting[0], passive_order(game.view(game.waiting[0])))
    assert (game.turn, game.outcome.winner) == (2, "non-allied")


@pytest.fixture(scope="module")
def state():
    game, _ = new_game(scenarios.load(), "qeshm", [], Dice("misfits"))
    while game.turn < 1:
        game.play(game.waiting[0], passive_order(game.view(game.waiting[0])))
    placed = [Piece("1/92", "0102"), Piece("2/92", "0102"), Piece("173", "0103", reduced=True)]
    others = [piece for piece in game.state.pieces if piece.id not in ("1/92", "2/92", "173")]
    return replace(game.state, pieces=(*others, *placed))


def misfits(state, monkeypatch, **files):
    monkeypatch.setattr(checks, "trials", lambda before, after: [])
    bundle = applied({f"{name}.csv": text for name, text in files.items()}).bundle
    return " ".join(checks.misfits(scenarios.load(), scenarios.load(bundle), state))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"hexes": "id,terrain,zone\n0102,sea,persian-gulf"}, "1/92 Arm is in hex 0102, which the pack makes sea"),
        ({"hexes": "id,remove\n0102,yes"}, "removes hex 0102"),
        ({"schedule": "scenario,units,remove\nqeshm,173,yes"}, "removes 173 Abn"),
        ({"schedule": "scenario,units,turn\nqeshm,2/101,1"}, "would be due on turn 1"),
        ({"units": "id,steps\n173,1"}, "is on its reduced side"),
        ({"units": "id,kind,mobility\n173,helicopter,"}, "another kind of piece"),
        ({"units": "id,stacking\n1/7,6"}, "The stack at AMPH1 would be too large"),
        ({"tracks": "id,most\nairmobile-points,1"}, "stands above 1"),
    ],
)
def test_a_running_game_refuses_data_that_its_position_does_not_fit(state, monkeypatch, files, message):
    assert message in misfits(state, monkeypatch, **files)


def test_a_running_game_takes_new_values_and_terrain(state, monkeypatch):
    assert misfits(state, monkeypatch, units="id,attack\n173,5", hexes="id,terrain\n0102,flat") == ""


def test_a_lobby_keeps_its_options(monkeypatch):
    lobby = State("qeshm", ("gsr-16.14",))
    assert "takes away one of this game's options" in misfits(
        lobby, monkeypatch, schedule="scenario,units,needs\nqeshm,1ArmBn,"
    )
