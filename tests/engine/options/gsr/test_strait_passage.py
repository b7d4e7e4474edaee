"""GSR 16.16: through the Strait by its hexes, under the patrol boats' fire."""

from random import Random

import pytest

from engine.advanced.naval.orders import Disengage
from engine.advanced.state import STRIKE_MARKS
from engine.advanced.strikes.events import StrikeRolled
from engine.core.choices import next_choices
from engine.core.orders import Draft
from engine.forecasts import forecast
from engine.iran.orders import Sortie
from engine.iran.strait import strait_hexes
from engine.notation import parse
from engine.players import hints
from engine.players.doctrine import Doctrine, consult
from engine.series.events import Moved, VoyageRolled
from engine.series.orders import Sail
from engine.series.territory import relocate
from tests.engine.series.naval.waters import levels
from tests.positions import advanced

pytestmark = pytest.mark.rule("GSR 16.16")

IRAN = "non-allied"
OURS = dict.fromkeys(("oman-sea", "oman-inshore", "gulf-sea", "gulf-inshore"), "allied")
NO_BOATS, BOATS = ({"persian-gulf": boxes, "gulf-of-oman": boxes} for boxes in (0, 4))


def at_sea(place=None, options=("16.16",), boats=NO_BOATS, sea=None, **setting):
    place, sea = place or {"AMPH1": "oman-sea"}, OURS | (sea or {})
    return advanced(place=place, options=options, patrol_boats=boats, sea=sea, tracks=levels(), **setting)


def way(game):
    """Where the units went, with each of the Strait's hexes as its gulf."""
    places = [place for moved in game.events(Moved) for place in moved.path[1:]]
    return [game.board.zone(place) if place in strait_hexes(game.game) else place for place in places]


@pytest.mark.parametrize(
    ("to", "rest"), [("gulf-sea", ["gulf-inshore", "gulf-sea"]), ("gulf-inshore", ["gulf-inshore"]), ("2013", ["2013"])]
)
def test_the_example_is_one_move(to, rest):
    game = at_sea()
    game.play("allied", f"sail AMPH1 to {to}")
    assert way(game) == ["oman-inshore", "gulf-of-oman", "persian-gulf", *rest]


def test_without_the_option_ships_go_from_one_at_sea_box_to_the_other_and_meet_no_boats():
    game = at_sea(options=(), boats=BOATS)
    game.play("allied", "sail AMPH1 to gulf-sea")
    assert (way(game), game.events(VoyageRolled)) == (["gulf-sea"], [])


def test_both_gulfs_boats_contest_it_and_unfriendly_inshore_boxes_do_not_stop_it():
    game = at_sea(boats=BOATS, sea={"oman-inshore": IRAN, "gulf-inshore": "contested"})
    *rolls, all_told = forecast(game.view("allied"), parse(game.view("allied"), "sail AMPH1 to gulf-sea"))
    game.rolls(0, 0, 0, 9).play("allied", "sail AMPH1 to gulf-sea")
    made = [event.roll.modifiers for event in game.events(VoyageRolled)]
    # Each gulf has a roll for its Inshore Box and one for its sea hex.
    assert [each.amount for modifiers in made for each in modifiers if each.label == "patrol boats"] == [2] * 4
    assert [odds.modifiers for odds in rolls] == made
    assert "Patrol boats can sortie" in all_told.notes[-1]
    game.play("allied", "done")
    assert game.where("AMPH1") == "oman-sea"


def test_from_a_sea_hex_and_back_out():
    game = at_sea({"AMPH1": "2013"})
    assert "3320" in {choice.word for choice in next_choices(game.view("allied"), Draft(Sail, (("units", "AMPH1"),)))}
    game.play("allied", "sail AMPH1 to oman-sea")
    assert way(game) == ["persian-gulf", "gulf-of-oman", "oman-inshore", "oman-sea"]


def test_sea_transport_takes_the_same_way_and_draws_no_sortie():
    game = at_sea({"173": "diego-garcia"}, boats={"persian-gulf": 1, "gulf-of-oman": 0})
    game.rolls(0, 0).play("allied", "ship 173 to uae")
    assert way(game)[-6:] == ["oman-inshore", "gulf-of-oman", "persian-gulf", "gulf-inshore", "gulf-sea", "uae"]


def test_it_steers_round_mines_and_enemy_ships_while_it_can():
    hexes = strait_hexes(at_sea().game)
    game = at_sea({"AMPH1": "oman-sea", "SAG-PRC": "2811"}, mines=dict.fromkeys(hexes - {"2811", "2912", "2911"}, (1,)))
    game.play("allied", "sail AMPH1 to gulf-sea")
    assert (game.last(Moved).path[2:4], game.events(VoyageRolled)) == (("2912", "2911"), [])
    game = at_sea(mines=dict.fromkeys(hexes, (1,)))
    game.rolls(0, 0).play("allied", "sail AMPH1 to gulf-sea")
    made = [event.roll.modifiers for event in game.events(VoyageRolled)]
    assert [each.amount for modifiers in made for each in modifiers if each.label == "mines"] == [1, 1]


def test_ships_still_enter_only_one_at_sea_box():
    assert at_sea({"AMPH1": "indian-ocean"}).refuse("allied", "sail AMPH1 to gulf-sea").rule == "SR 8.5.6.4"


def under_fire(**setting):
    place = {"AMPH1": "oman-sea", "1/7": "AMPH1", "SAG1": "oman-sea", "CVN1": "oman-inshore"}
    game = at_sea(place, boats={"persian-gulf": 2, "gulf-of-oman": 2}, detected=["CVN1", "AMPH1"], **setting)
    game.rolls(0, 0, 0, 0).play("allied", "sail AMPH1 SAG1 to gulf-sea")
    return game


@pytest.mark.rule("GSR 16.16.1")
def test_each_gulfs_boats_may_sortie_as_the_ships_go_by_and_are_fired_back_at():
    game = under_fire()
    view = game.view(IRAN)
    assert (game.waiting, way(game)) == ((IRAN,), ["oman-inshore", "gulf-of-oman"])
    assert hints(view, Random(0))[0] == consult(view, Doctrine("default"), Random(0)).order == Sortie("AMPH1")
    assert forecast(view, Sortie("AMPH1"))
    assert game.refuse(IRAN, "sortie CVN1").rule == "GSR 16.16.1"
    assert game.refuse(IRAN, "sortie SAG1").rule == "SR 17.1.1"
    game.rolls(*[9] * 3).play(IRAN, "sortie AMPH1")
    game.play("allied", "engage oman-boats with SAG1", "done")
    struck = [(each.striker, each.target) for each in game.events(StrikeRolled)]
    assert (struck[0], struck[-1]) == (("patrol boats", "AMPH1"), ("SAG1", "oman-boats"))
    assert way(game)[-1] == "persian-gulf"
    game.play(IRAN, "done")
    assert game.where("AMPH1") == game.where("SAG1") == "gulf-sea"
    game.rolls(0).play("allied", "sail CVN1 to 3320")
    assert IRAN not in game.waiting


@pytest.mark.rule("GSR 16.16.1")
def test_the_rest_sail_on_when_one_is_sunk():
    game = under_fire(marks={"AMPH1": [STRIKE_MARKS[1]]})
    game.rolls(9, 0).play(IRAN, "sortie AMPH1")
    game.play("allied", "done", "done")
    assert [game.where(id) for id in ("AMPH1", "1/7", "SAG1")] == ["eliminated", "eliminated", "gulf-sea"]


@pytest.mark.rule("SS4 4.10")
@pytest.mark.parametrize("to", ["gulf-inshore", "uae"])
def test_transports_on_the_display_pass_the_narrows_too(to):
    game = at_sea({"173": "diego-garcia", "1/82": "uae"}, options=("16.16", "4.10"))
    for _ in range(2):
        game.play("allied", "ship 173 to oman-sea", "done")
        game.run("basic-movement")
    game.play("allied", f"ship 173 to {to}")
    assert {"gulf-of-oman", "persian-gulf"} <= set(way(game))
    assert game.place_of(game.units["173"]) == to


@pytest.mark.rule("SS4 4.10")
def test_cargo_is_aboard_before_anyone_can_be_asked_anything():
    game = at_sea({"173": "diego-garcia"}, options=("4.10",))
    relocate(game.game, ["173"], ("diego-garcia", "oman-sea"), "sealift")
    assert (game.audit(), game.place_of(game.units["173"])) == ([], "oman-sea")


def test_a_ship_can_end_in_a_sea_hex_of_an_inshore_box_that_the_enemy_controls():
    game = at_sea(sea={"gulf-inshore": IRAN})
    game.rolls(0).play("allied", "sail AMPH1 to 2013")
    assert game.where("AMPH1") == "2013"


@pytest.mark.rule("GSR 16.16.1")
@pytest.mark.parametrize(("start", "rolls"), [("oman-sea", [0, 9]), ("oman-inshore", [9])])
def test_a_ship_that_turns_back_can_be_attacked_where_it_had_got_to(start, rolls):
    game = at_sea({"AMPH1": start}, boats=BOATS, detected=["AMPH1"])
    game.rolls(*rolls).play("allied", "sail AMPH1 to gulf-sea", "done")
    assert (game.waiting, game.where("AMPH1")) == ((IRAN,), "oman-inshore")
    game.play(IRAN, "done")
    assert (IRAN in game.waiting, game.where("AMPH1")) == (False, start)


@pytest.mark.rule("GSR 16.16.1", "SR 27.4")
def test_a_marker_taken_for_sailing_on_earns_no_retreat_after_a_sortie_that_misses():
    game = at_sea({"AMPH1": "oman-sea"}, boats=BOATS, detected=["AMPH1"])
    game.rolls(5).play("allied", "sail AMPH1 to oman-inshore", "continue")
    game.rolls(9, 9).play(IRAN, "sortie AMPH1")
    game.play("allied", "done")
    assert STRIKE_MARKS[0] in game.units["AMPH1"].marks
    assert not any(isinstance(decision, Disengage) for decision in game.decisions)


@pytest.mark.rule("GSR 16.16.1", "SS4 4.10")
def test_a_transport_that_makes_for_port_draws_a_sortie_as_any_ship_does():
    place = {"TR1": "oman-sea", "173": "TR1"}
    game = at_sea(place, options=("16.16", "4.10"), boats={"persian-gulf": 1, "gulf-of-oman": 0}, detected=["TR1"])
    game.rolls(0, 0).play("allied", "ship 173 to uae")
    game.rolls(9, 9).play(IRAN, "sortie TR1")
    assert (game.last(StrikeRolled).target, game.where("173"), "TR1" in game.units) == ("TR1", "uae", False)
