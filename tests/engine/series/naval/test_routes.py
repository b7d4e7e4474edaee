"""Who may sail in a group, which way sea transport goes, and what it meets on the way."""

from random import Random

import pytest

from engine.core.choices import next_choices
from engine.core.orders import Draft
from engine.core.state import ELIMINATED
from engine.forecasts.forecast import forecast
from engine.notation import parse
from engine.players.doctrine import Doctrine, consult
from engine.series.orders import Lose, Sail, Ship
from tests.engine.series.naval.waters import NO_BOATS, modifiers, rolled_for, sailing
from tests.engine.situations import IRAN, stack

GROUP = {**stack("gulf-inshore", "AMPH1 SAG1"), "1/7": "AMPH1"}
PORTS = dict.fromkeys(("2507", "3918", "6218"), "allied")


def offers(game, draft, slot):
    return [choice.word for choice in next_choices(game.view("allied"), draft) if choice.slot.name == slot]


@pytest.mark.rule("SR 8.5.6.4", "SR 7.3.5")
@pytest.mark.parametrize(
    "setting",
    [
        {"place": GROUP, "patrol_boats": NO_BOATS | {"persian-gulf": 1}},
        {"place": GROUP, "sea": {"gulf-inshore": IRAN}},
        {"place": {**stack("gulf-inshore", "AMPH1 SAG1"), "2RPIMa": "AMPH1"}},
    ],
)
def test_ships_that_cannot_assault_do_not_spread_out_as_a_stack(setting):
    game = sailing(**setting)
    assert game.refuse("allied", "sail AMPH1 SAG1 to 2411").rule == "SR 7.3.5"
    assert "2411" not in offers(game, Draft(Sail, (("units", "AMPH1"), ("units", "SAG1"))), "to")


@pytest.mark.rule("SR 8.5.6.4")
def test_it_is_the_amph_of_a_group_that_has_to_lie_off_the_beach():
    game = sailing(GROUP)
    assert game.refuse("allied", "sail SAG1 AMPH1 to 2411 escorts 2414").rule == "SR 7.3.5"
    game.play("allied", "sail SAG1 AMPH1 to 2413 escorts 2411", "assault 2311 with 1/7")
    assert (game.where("SAG1"), game.where("AMPH1")) == ("2413", "2411")


@pytest.mark.rule("SR 8.5.6.4")
def test_an_amph_with_no_hex_named_is_given_one_off_a_beach():
    game = sailing(GROUP)
    game.play("allied", "sail SAG1 AMPH1 to 2414")
    assert any(game.board.hexes[hex].beach for hex in game.board.neighbours(game.where("AMPH1")))


@pytest.mark.rule("SR 7.5.3", "SR 8.5.6.4.1")
@pytest.mark.parametrize(("mined", "rolls"), [("4919", []), ("3919", ["6219"]), ("6219", ["6219"])])
def test_from_hex_to_hex_mines_count_only_at_either_end(mined, rolls):
    # A marker at 4919 covers the only sea hex of its column.
    game = sailing({"SAG1": "3919"}, mines={mined: (2,)}, rolls=[0])
    game.play("allied", "sail SAG1 to 6219")
    assert rolled_for(game) == rolls


@pytest.mark.rule("SR 8.5.7")
def test_between_two_ports_the_player_may_trace_the_way_through_the_boxes():
    def shipped(order):
        game = sailing({"173": "3918"}, control=PORTS, mines={"strait": (2,), "2507": (1,)}, rolls=[0, 0])
        assert offers(game, Draft(Ship, (("units", "173"), ("to", "2507"))), "offshore") == [True]
        game.play("allied", order)
        assert game.where("173") == "2507"
        return dict(zip(rolled_for(game), map(sum, modifiers(game)), strict=True))

    # Each roll has -1 for the Inshore Box.
    assert shipped("ship 173 to 2507") == {"2507": 2}
    assert shipped("ship 173 to 2507 offshore") == {"gulf-sea": 1, "2507": 0}


@pytest.mark.rule("SR 8.5.7")
def test_the_inshore_box_is_a_way_round_an_enemy_ship():
    game = sailing({"173": "3918", "SAG-PRC": "4920"}, control=PORTS)
    view = game.view("allied")
    assert len(forecast(view, parse(view, "ship 173 to 6218"))) == 1
    game.play("allied", "ship 173 to 6218 offshore")
    assert (game.where("173"), rolled_for(game)) == ("6218", [])


@pytest.mark.rule("SR 8.5.7")
def test_a_voyage_from_a_box_goes_through_the_boxes_already():
    game = sailing({"173": "uae"}, control=PORTS)
    assert game.refuse("allied", "ship 173 to 2507 offshore").rule == "SR 8.5.7"


@pytest.mark.rule("SR 8.5.6.4.1", "GSR 5.5.2.1")
@pytest.mark.parametrize(("order", "first"), [("ship 173 to 2507", "2507"), ("ship 173 to uae coast", "2811")])
def test_transport_meets_the_patrol_boats_of_the_port_that_it_leaves(order, first):
    game = sailing({"173": "3918"}, control=PORTS, patrol_boats=NO_BOATS | {"gulf-of-oman": 1}, rolls=[0])
    game.play("allied", order)
    assert (rolled_for(game), sorted(modifiers(game)[0])) == ([first], [-1, 1])


@pytest.mark.rule("SR 8.5.6.4.1")
@pytest.mark.parametrize(
    ("place", "order"),
    [
        (stack("oman", "1/7 AH-1Z/1"), "ship 1/7 AH-1Z/1 to uae"),
        ({"AMPH1": "oman-sea", **stack("AMPH1", "1/7 AH-1Z/1")}, "sail AMPH1 to gulf-sea"),
    ],
)
def test_a_helicopter_that_is_carried_can_take_the_step(place, order):
    game = sailing(place, {"gulf-sea": IRAN}, boxes=("uae", "oman"), rolls=[9, 9], mines={"strait": (2,)})
    game.play("allied", order)
    assert consult(game.view("allied"), Doctrine(), Random(0)).order == Lose(("1/7",))
    game.play("allied", "lose AH-1Z/1")
    assert (game.where("AH-1Z/1"), game.units["1/7"].in_play) == (ELIMINATED, True)
