"""Amphibious assault and naval support. Sea hex 2411 lies off the beaches at 2410 and 2311."""

import pytest

from engine.series.beachheads import beachheads
from engine.series.events import AssaultFailed, BattleFought
from tests.engine.situations import IRAN, amounts, fight, fighting, moving, stack

MARINES = "1/7 2/7 3/7 1/4"
SEGMENTS = ("basic-movement", "basic-combat")
OPEN = {"patrol_boats": {"persian-gulf": 0}, "sea": {"gulf-inshore": "allied"}}


def offshore(place=(), ship="2411", **more):
    return moving({"AMPH1": ship, **stack("AMPH1", MARINES), **dict(place)}, **OPEN, **more)


def storming(roll):
    """Four battalions halved, against 44 QBH: 1:1, +3 for Efficiency and -1 from the sea is column 9."""
    game = offshore({"44QBH": "2311"}, at=SEGMENTS, rolls=[roll])
    game.play("allied", f"assault 2311 with {MARINES}", "done", f"attack 2311 with {MARINES}")
    return game


@pytest.mark.rule("BR 4.6")
def test_marines_land_in_the_segment_that_their_ship_arrives_and_place_a_beachhead():
    game = offshore(ship="gulf-inshore")
    assert game.refuse("allied", "assault 2410 with 1/7").rule == "BR 4.6"
    game.play("allied", "sail AMPH1 to 2411", "assault 2410 with 1/7")
    assert (game.where("1/7"), game.where("BH1")) == ("2410", "2410")
    assert "already moved" in game.refuse("allied", "move 1/7 to 2409").reason


@pytest.mark.rule("BR 4.6", "GSR 2.3")
def test_an_assault_needs_marines_aboard_and_a_beach_next_to_the_ship():
    game = offshore({"2/4": "2509"}, ship="2510")
    assert game.refuse("allied", "assault 2409 with 1/7").rule == "GSR 2.3"
    assert game.refuse("allied", "assault 2311 with 1/7").rule == "BR 4.6"
    assert game.refuse("allied", "assault 2410 with 2/4").rule == "BR 4.6"


@pytest.mark.rule("BR 4.6")
def test_a_held_beach_must_be_attacked_and_the_ship_stays():
    game = offshore({"44QBH": "2311"}, at=SEGMENTS)
    game.play("allied", f"assault 2311 with {MARINES}")
    assert "already moved" in game.refuse("allied", "sail AMPH1 to gulf-inshore").reason
    game.play("allied", "done")
    assert game.where("1/7") == "AMPH1"
    assert game.refuse("allied", "done").rule == "BR 4.6"


@pytest.mark.rule("BR 4.6")
def test_marines_who_clear_the_beach_go_ashore():
    game = storming(3)
    battle = game.last(BattleFought)
    assert (battle.odds.attack, battle.odds.column, str(battle.result)) == (2, 9, "-/2")
    assert [unit.id for unit in game.at("2311")] == [*MARINES.split(), "BH1"]
    assert "2311" in beachheads(game)


@pytest.mark.rule("BR 4.6")
def test_marines_who_are_thrown_back_lose_a_further_step():
    game = storming(9)
    game.play("allied", "lose 3/7")
    assert str(game.last(BattleFought).result) == "1/-"
    assert [unit.id for unit in game.at("AMPH1")] == ["2/7", "1/4"]
    assert beachheads(game) == {}


@pytest.mark.rule("BR 4.6")
def test_an_assault_at_hopeless_odds_is_called_off():
    game = offshore({"8Najaf": "2311"}, at=SEGMENTS)
    game.play("allied", "assault 2311 with 1/7", "done", "done")
    assert (game.last(AssaultFailed).repulsed, game.where("1/7")) == (False, "AMPH1")


@pytest.mark.rule("BR 4.6")
def test_an_amph_takes_five_points_of_marines():
    ashore = {**stack("2410", "1-LAR 3-LAR 4-LAR 2/4"), "173": "2311"}
    game = offshore(ashore, beachheads=["2410", "2311"])
    assert game.refuse("allied", "embark 173 on AMPH1").rule == "BR 4.6"
    game.play("allied", "embark 1-LAR 3-LAR 4-LAR on AMPH1")
    assert "holds 5" in game.refuse("allied", "embark 2/4 on AMPH1").reason


@pytest.mark.rule("BR 4.7")
def test_a_ship_supports_one_combat_next_to_it_in_a_segment():
    place = {"173": "2409", "8Najaf": "2410", "1/82": "2210", "14IS": "2311", "SAG1": "2411", "CVN1": "2412"}
    assert fighting(place).refuse("allied", "attack 2410 with 173 support CVN1").rule == "BR 4.7"
    game = fight(place, "attack 2410 with 173 support SAG1", 8)
    assert amounts(game.last(BattleFought).odds.modifiers) == [-3, 1]
    assert game.refuse("allied", "attack 2311 with 1/82 support SAG1").rule == "BR 4.7"


@pytest.mark.rule("BR 4.7")
def test_a_ship_supports_a_defense():
    place = {"1/7": "2311", "44QBH": "2410", "SAG1": "2411"}
    game = fight(place, "attack 2311 with 44QBH", side=IRAN, defend="defend support SAG1")
    assert amounts(game.last(BattleFought).odds.modifiers) == [3]
