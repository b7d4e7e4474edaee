"""Hints, plans and corrections for supply."""

from random import Random

from engine.advanced.supply.orders import Airhead, Consolidate
from engine.advanced.supply.state import Supplies
from engine.core.orders import Done
from engine.players.advice import hints
from engine.players.plans import Plan, extend
from engine.umpire.correction import correct
from tests.engine.advanced.supply.coast import ADVANTAGE, ALLIED, IRAN, marked, supply_phase
from tests.positions import advanced


def best(game, side):
    return hints(game.view(side), Random(0))[0]


def test_the_hint_is_an_airhead_before_any_point_is_spent():
    game = supply_phase({"173": "4017"}, control={"3918": ALLIED}, sea={"oman-inshore": IRAN}, **ADVANTAGE)
    assert best(game, ALLIED) == Airhead("3918", "173")


def test_iran_is_advised_to_keep_its_better_pilots():
    game = advanced(air=["F-4/1", "F-4/3"], reduced=["F-4/1", "F-4/3"], at="replacements", side=IRAN)
    game.set_track("boat-reserve", IRAN, 0)
    assert best(game, IRAN) == Consolidate("F-4/3", "F-4/1")


def test_a_track_at_its_opening_level_is_not_advised_higher():
    assert best(advanced(at="repairs"), IRAN) == Done()


def test_the_umpire_sets_emergency_supply_and_an_airhead():
    game = supply_phase({"173": "4217"})
    for text in ("emergency 173 on", "airhead 3918 for 173"):
        correct(game.game, text)
    assert (marked(game), marked(game, "emergency-supply")) == (set(), {"173"})
    assert game.get(Supplies) == Supplies({"US": "3918"}, ("173",))


def test_a_plan_puts_each_repair_where_it_is_ordered():
    game = advanced(place={"173": "uae"}, tracks={("airmobile-points", "US"): 4})
    plan = extend(game.view(ALLIED), Plan(), "replacements: repair allied-sams; repair allied-airmobile")
    assert [line.stage for line in plan.lines if line.order != "done"] == ["repairs", "replacements"]
