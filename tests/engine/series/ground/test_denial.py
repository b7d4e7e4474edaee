"""The computer as a defender who needs only one objective."""

import pytest

from engine.series.state import Seas
from tests.engine.players.delegation import advised, follow
from tests.positions import opening, position

IRAN = "non-allied"


def port(place, **setting):
    return position("any-old-port", place=place, side=IRAN, boxes=("oman", "omz4", "omz5"), **setting)


def played(game):
    return follow(game, until=lambda game: not game.waiting)


def ids(game, place):
    return {unit.id for unit in game.at(place)}


def test_it_sets_up_a_shield_around_the_ferry_with_armor_ready_to_cross():
    game = follow(opening("qeshm"), until=lambda game: game.waiting == ("allied",))
    assert {game.where(id) for id in ("8Najaf", "1/23", "2/23")} == {"2309", "2310", "2210"}
    assert ids(game, "2209") == {"44QBH"}
    assert ids(game, "2208") >= {"1/92", "2/92", "72Ind"}


def test_it_keeps_its_armor_together_in_the_city():
    game = follow(opening("any-old-port"), until=lambda game: game.waiting == ("allied",))
    assert ids(game, "6218") >= {"1/88", "2/88", "3/88"}


def test_a_weak_unit_makes_room_for_armor_from_the_ferry():
    place = {"8Najaf": "2209", "44QBH": "2209", "1/23": "2209", "1/92": "2208", "173": "2608"}
    game = played(position(place=place, reduced=["44QBH"], side=IRAN))
    assert ids(game, "2209") >= {"1/92", "1/23"}
    assert game.where("44QBH") != "2209"


def test_it_makes_for_the_port_where_the_allies_have_landed_and_leaves_a_picket_in_the_other():
    game = played(port({"1/88": "6218", "3AH": "6218", "1/2": "3918", "173": "3917"}))
    assert game.where("3AH") == "6218"
    assert game.board.distance(game.where("1/88"), "3918") < 10


@pytest.mark.rule("GSR 6.2.2.1")
def test_reinforcements_gather_in_the_zone_nearest_the_landing():
    game = played(port({"41Sar": "omz4", "1/58": "omz5", "173": "6217"}, at="replacements"))
    assert ids(game, "omz5") == {"41Sar", "1/58"}


def test_a_port_that_is_cut_off_is_reinforced_by_escorted_helicopters():
    place = {"3AH": "6218", "25Cdo": "6017", "173": "6217", "1/82": "6318"}
    game = port(place, tracks={("air-points", IRAN): 2}, air_holder="allied", air_level="superiority")
    assert advised(game, IRAN)[0] == "fly 25Cdo to 6218 escort 2"


def test_armor_falls_on_a_lone_battalion():
    game = played(port({"1/88": "4617", "1/2": "3918", "1/7": "4017"}, at=("basic-movement", "basic-combat")).rolls(0))
    assert not game.units["1/7"].in_play


@pytest.mark.parametrize(("target", "air"), [("2209", True), ("2409", False)])
def test_its_air_points_defend_only_objectives(target, air):
    game = position(place={"44QBH": target, "173": "2310"}, at="basic-combat", tracks={("air-points", IRAN): 2})
    game.play("allied", f"attack {target} with 173")
    assert ("air 2" in advised(game, IRAN)[0]) is air


@pytest.mark.parametrize(("turn", "flies"), [(3, False), (4, True)])
def test_with_the_last_move_it_flies_at_an_unguarded_objective(turn, flies):
    lost = dict.fromkeys(("2209", "2210", "2309", "2310", "2408", "2410", "2608"), "allied")
    place = {"2IS": "2208", "173": "2209", "1/82": "2209"}
    game = position(place=place, control=lost, side=IRAN, turn=turn, air_holder="allied", air_level="superiority")
    assert advised(game, IRAN)[0].startswith("fly 2IS") is flies


@pytest.mark.rule("GSR 5.5.2.6")
@pytest.mark.parametrize(
    ("boxes", "mines", "air", "laid"),
    [
        (2, {}, {}, "strait"),
        (2, {"strait": (1,)}, {}, "2210"),
        (2, {}, {"air_level": "supremacy", "air_holder": "allied"}, "2210"),
        (1, {}, {}, None),
        (3, {}, {}, None),
    ],
)
def test_spare_boats_mine_the_way_in(boxes, mines, air, laid):
    """From 1B to 1A a track is still worth 1. From 1A it would stop barring landings, and from 2A be worth less."""
    game = position(side=IRAN, at="replacements", patrol_boats={"persian-gulf": boxes}, mines=mines, **air)
    assert played(game).get(Seas).mines == mines | ({laid: (1,)} if laid else {})


@pytest.mark.parametrize(("boxes", "left"), [(2, 2), (4, 3)])
def test_it_keeps_the_boats_that_hold_off_a_landing(boxes, left):
    place = {"AMPH1": "oman-sea", "1/7": "AMPH1"}
    mines = {"gulf-inshore": (1,)}
    game = position(place=place, side=IRAN, at="replacements", patrol_boats={"persian-gulf": boxes}, mines=mines)
    assert played(game).track("patrol-boats", "persian-gulf") == left
