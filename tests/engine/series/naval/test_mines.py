"""Laying mines, their reach, and clearing them."""

from random import Random

import pytest

from engine.players.advice import hints
from engine.series import events
from engine.series.naval.mines import MineClearance, Minesweep, mines
from engine.series.state import Seas
from tests.engine.series.naval.waters import THEIRS, levels, modifiers, rolled_for, sailing
from tests.engine.situations import IRAN
from tests.positions import position
from tests.scenarios.packs.packing import unchecked


def laying(place=None, threat=4, **more):
    return sailing(place or {}, THEIRS, side=IRAN, tracks=levels(threat=threat), **more)


def clearing(markers, ships=None, turn=2, **more):
    return sailing(ships or {}, mines=markers, at="clear-mines", turn=turn, **more)


def attempts(game):
    return len(game.events(events.Tested))


@pytest.mark.rule("SR 7.5.1")
def test_a_sea_hex_or_coastal_hex_takes_one_marker_of_density_one_or_two():
    game = laying(threat=9)
    assert {game.refuse(IRAN, f"mine {at}").rule for at in ("gulf-inshore", "gulf-sea", "4103", "lavan")} == {
        "SR 7.5.1"
    }
    game.play(IRAN, "mine 2411", "mine 3918", "mine 3918")
    assert game.get(Seas).mines == {"2411": (1,), "3918": (2,)}
    assert game.refuse(IRAN, "mine 3918").rule == "SR 7.5.1"


@pytest.mark.rule("SR 7.5", "SR 7.5.2")
def test_a_cleared_marker_never_returns_but_the_rest_can_be_thickened():
    data = unchecked({"constants.csv": "name,value\nmine-markers,2"})
    game = clearing({"2411": (1,), "3919": (1,)}, rolls=[0, 9], components=data, tracks=levels(threat=4))
    game.run("basic-movement", side=IRAN)
    assert game.refuse(IRAN, "mine 2412").rule == "SR 7.5"
    game.play(IRAN, "mine 3919")
    assert game.get(Seas).mines == {"3919": (2,)}


@pytest.mark.rule("SR 7.5.1.2", "GSR 5.5.5")
def test_submarines_lay_mines_while_a_level_would_be_left():
    game = laying(threat=3, air_holder="allied", air_level="supremacy")
    game.play(IRAN, "mine strait", "mine 2411")
    assert (game.get(Seas).mines, game.track("submarine-threat", IRAN)) == ({"strait": (1,), "2411": (1,)}, 1)
    assert game.refuse(IRAN, "mine 2412").rule == "SR 7.5.1.2"
    assert sailing({"SAG1": "2411"}).refuse("allied", "mine 2411 by SAG1").rule == "GSR 5.5.5"


@pytest.mark.rule("SR 7.5.1.1")
def test_a_ship_mines_its_own_or_the_next_hex_in_place_of_moving():
    game = laying({"SAG-PRC": "2411"})
    assert game.refuse(IRAN, "mine 2413 by SAG-PRC").rule == "SR 7.5.1.1"
    game.play(IRAN, "mine 2412 by SAG-PRC")
    assert (mines(game, "2412"), game.track("submarine-threat", IRAN)) == ((1,), 4)
    for order in ("sail SAG-PRC to 2413", "mine 2412 by SAG-PRC"):
        assert "already moved" in game.refuse(IRAN, order).reason


@pytest.mark.rule("SR 7.5.1.1", "SR 7.5.3")
def test_the_minelayer_leaves_its_mines_freely_but_rolls_to_come_back():
    game = laying({"SAG-PRC": "2411"}, threat=0)
    game.play(IRAN, "mine 2411")
    for to, rolls in (("2413", []), ("2411", ["2411"])):
        game.play(IRAN, "done")
        game.run("basic-movement", side=IRAN)
        game.play(IRAN, f"sail SAG-PRC to {to}")
        assert rolled_for(game) == rolls


@pytest.mark.rule("SR 7.5.3", "SR 8.5.6.4.1")
@pytest.mark.parametrize(
    ("markers", "start", "end", "density"),
    [
        ({"3919": (2,)}, "oman-inshore", "3919", 2),
        ({"3919": (2,)}, "oman-inshore", "3920", 0),
        ({"3918": (1,)}, "oman-inshore", "3919", 1),
        ({"3918": (1,)}, "oman-inshore", "3920", 0),
        ({"3918": (1,)}, "3919", "3920", 1),
        ({"3918": (1,)}, "3919", "4018", 1),
        ({"3918": (1,), "3919": (2,)}, "oman-inshore", "3919", 2),
        ({"3919": (1,)}, "3819", "4019", 0),
        ({"3918": (2,), "3920": (1,)}, "3619", "4219", 0),
    ],
)
def test_one_roll_with_the_densest_marker_that_reaches(markers, start, end, density):
    game = sailing({"AMPH1": start}, mines=markers)
    game.play("allied", f"sail AMPH1 to {end}")
    # The -1 is for the friendly Inshore Box.
    assert modifiers(game) == ([[-1, density]] if density else [])


@pytest.mark.rule("SR 7.5.3")
@pytest.mark.parametrize(("markers", "rolls"), [({"3918": (1,)}, ["3918"]), ({"3919": (1,)}, [])])
def test_sea_transport_rolls_for_a_port_only_if_every_approach_is_mined(markers, rolls):
    game = sailing({"173": "oman"}, mines=markers, boxes=["oman"], control={"3918": "allied"})
    game.play("allied", "ship 173 to 3918")
    assert rolled_for(game) == rolls


@pytest.mark.rule("SR 7.5.2")
@pytest.mark.parametrize(
    ("ships", "roll", "left"),
    [
        ({}, 3, (1,)),
        ({}, 4, (2,)),
        ({"SAG1": "3919"}, 5, (1,)),
        ({"SAG1": "3919"}, 6, (2,)),
        ({"SAG1": "3920"}, 4, (2,)),
    ],
)
def test_clearing_lowers_a_marker_on_three_or_less_and_a_ship_takes_off_two(ships, roll, left):
    game = clearing({"3918": (2,)}, ships, rolls=[roll])
    assert (mines(game, "3918"), attempts(game)) == (left, 1)


@pytest.mark.rule("SR 7.5.2")
def test_clearing_needs_the_inshore_box_and_a_turn_after_the_first():
    assert attempts(clearing({"3918": (1,)}, {"SAG1": "3919"}, sea={"oman-inshore": "contested"})) == 0
    assert attempts(clearing({"3918": (1,)}, turn=1)) == 0


@pytest.mark.rule("SR 7.5.2")
def test_of_three_markers_two_different_ones_are_chosen():
    game = clearing(dict.fromkeys(("2411", "3919", "strait"), (1,)), rolls=[0, 0])
    assert game.decisions == (MineClearance("allied"),)
    for places in ("2411 2411", "2411 3919 strait", "2412"):
        assert game.refuse("allied", f"minesweep {places}").rule == "SR 7.5.2"
    assert hints(game.view("allied"), Random(0))[0] == Minesweep(("strait", "2411"))
    game.play("allied", "minesweep 3919 strait")
    assert game.get(Seas).mines == {"2411": (1,)}


@pytest.mark.rule("SR 7.5.2", "GSR 5.5.5.2")
def test_a_ship_beside_the_strait_lets_both_attempts_go_there():
    game = clearing({"2411": (1,), "strait": (1, 1)}, {"SAG1": "2812"}, rolls=[5, 5])
    game.play("allied", "minesweep strait")
    assert game.get(Seas).mines == {"2411": (1,)}


@pytest.mark.rule("SR 7.5.1", "GSR 5.5.5.1", "GSR 5.5.2.6")
@pytest.mark.parametrize("step", ["basic-movement", "replacements"])
@pytest.mark.parametrize(("order", "left"), [("mine strait", (1, 1)), ("mine strait thicken", (2,))])
def test_iran_chooses_between_a_second_marker_in_the_strait_and_a_denser_one(step, order, left):
    game = laying(mines={"strait": (1,)}, at=step, patrol_boats={"persian-gulf": 2, "gulf-of-oman": 2})
    assert "no marker" in game.refuse(IRAN, "mine 2411 thicken").reason
    game.play(IRAN, order)
    assert mines(game, "strait") == left


@pytest.mark.rule("SR 7.5.2", "GSR 5.5.5.2")
@pytest.mark.parametrize(("order", "left"), [("minesweep strait", (1, 1)), ("minesweep strait thinnest", (2,))])
def test_the_allies_choose_which_of_the_straits_markers_to_roll_for(order, left):
    game = clearing({"strait": (2, 1)}, rolls=[0])
    game.play("allied", order)
    assert (mines(game, "strait"), game.get(Seas).cleared) == (left, 2 - len(left))


@pytest.mark.rule("SR 7.5.1.1")
def test_the_minelayer_still_leaves_freely_after_moving_among_its_mines():
    game = laying({"SAG-PRC": "3919"}, threat=0, rolls=[0])
    game.play(IRAN, "mine 3918")
    for to in ("4018", "3920"):
        game.play(IRAN, "done")
        game.run("basic-movement", side=IRAN)
        game.play(IRAN, f"sail SAG-PRC to {to}")
    assert (rolled_for(game), game.where("SAG-PRC")) == (["4018"], "3920")


@pytest.mark.rule("SR 7.5.1.1")
def test_laying_mines_next_door_is_no_pass_through_those_that_others_laid():
    game = laying({"SAG-PRC": "2411"}, threat=0, mines={"2411": (1,)})
    game.play(IRAN, "mine 2412", "done")
    game.run("basic-movement", side=IRAN)
    game.play(IRAN, "sail SAG-PRC to 2413")
    assert rolled_for(game) == ["2413"]


@pytest.mark.rule("SR 7.5.2", "GSR 5.5.5.2")
@pytest.mark.parametrize(("rolls", "left"), [([9, 0], (2,)), ([0, 9], (1, 1)), ([0, 0], (1,))])
def test_two_attempts_in_the_strait_are_on_separate_markers(rolls, left):
    assert mines(clearing({"strait": (2, 1)}, {"SAG1": "2812"}, rolls=rolls), "strait") == left


@pytest.mark.rule("SR 7.5.1.1", "SR 7.5.1.2")
def test_submarines_lay_mines_in_elite_reaction_and_a_ship_does_not():
    game = laying({"SAG-PRC": "2412"}, at="elite-movement")
    assert "elite" in game.refuse(IRAN, "mine 2411 by SAG-PRC").reason
    game.play(IRAN, "mine 2411")
    assert (mines(game, "2411"), game.track("submarine-threat", IRAN)) == ((1,), 3)


@pytest.mark.rule("SR 7.5.1.2")
def test_the_submarines_have_elite_reaction_even_if_no_unit_can_move():
    game = position(at="elite-movement", side=IRAN, tracks=levels(threat=4))
    game.play(IRAN, "mine 2411")
    assert mines(game, "2411") == (1,)
    assert position(at="elite-movement", side=IRAN, tracks=levels(threat=1)).decisions == ()
