"""The questions and narration of naval retreats and mine clearing."""

from random import Random

from bot.text import narrate, prompt
from engine.players.doctrine import Doctrine, consult
from engine.series.naval.control import FleetsMet
from engine.series.naval.mines import Minesweep
from engine.series.naval.retreat import ShipDueBack
from engine.series.orders import Sail
from tests.bot.text.test_prompts import plain
from tests.engine.series.naval.waters import OURS, checking, levels, sailing


def test_a_naval_retreat_names_its_ways_and_has_a_standing_answer():
    sea = OURS | {"gulf-inshore": "contested"}
    view = checking({"AMPH1": "gulf-inshore"}, sea, rolls=[0], tracks=levels(1, 3)).view("allied")
    assert "Persian Gulf At Sea Box or a free sea hex at least 11 from any enemy ship" in plain(prompt(view))
    assert consult(view, Doctrine("default"), Random(0)).order == Sail(("AMPH1",), "gulf-sea")


def test_mine_clearing_lists_the_markers_and_has_a_standing_answer():
    mines = {"2411": (2,), "strait": (1, 1)}
    view = sailing({"SAG1": "2812"}, mines=mines, at="clear-mines", turn=2).view("allied")
    assert "-2 for a ship; name it alone to roll twice" in plain(prompt(view))
    assert consult(view, Doctrine("default"), Random(0)).order == Minesweep(("strait",))


def test_fleets_that_meet_and_a_ship_that_will_return_are_told():
    components = sailing({}).components
    assert "both sides have warships" in plain(narrate(components, [FleetsMet("gulf-sea")]))
    assert "turn 6" in plain(narrate(components, [ShipDueBack("AMPH1", 6)]))


def test_iran_is_told_what_submarine_mines_cost_while_it_can_lay_them():
    for threat, told in ((2, True), (1, False)):
        view = sailing({}, side="non-allied", tracks=levels(threat=threat)).view("non-allied")
        assert ("for a level of your Submarine Threat" in plain(prompt(view))) == told
