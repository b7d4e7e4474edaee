"""Beachheads: placing them, losing them, and their part in combat."""

from random import Random

import pytest

from engine.advanced.damage.hits import harm
from engine.advanced.targets import known, level
from engine.core.choices import CAUTIONS
from engine.core.orders import Done
from engine.players.advice import hints
from engine.players.doctrine.consulting import consult
from engine.players.doctrine.instructions import Doctrine, Instruction
from engine.series.beachheads import SpentBeachheads, beachheads, spare_beachheads
from engine.series.decisions import Combat, Foothold, Movement, Withdrawal
from engine.series.events import BattleFought, Scored
from engine.series.ground.efficiency import efficiency
from engine.series.ground.stacking import excess
from engine.series.orders import Beachhead, Sail
from engine.series.state import Territory
from tests.engine.series.naval.coast import SEGMENTS, US, afloat, at_sea, face, ids_at, with_values
from tests.engine.situations import IRAN, stack

FRIENDLY = {"control": {"2410": US, "2311": US}}


def landed(beach="2311", water="2411", place=(), **more):
    game = afloat(place, **{"at": SEGMENTS, **more})
    game.play(US, f"sail AMPH1 to {water}", f"assault {beach} with 1/7", "done")
    return game


def spare_on(game, turn):
    view = game.view()
    view.turn = turn
    view.memory = {}
    return spare_beachheads(view, US)


@pytest.mark.rule("SR 8.5.8.2")
def test_a_beachhead_is_an_option_after_an_assault():
    game = landed()
    assert game.refuse(US, "beachhead at 2410").rule == "SR 8.5.8.2"
    game.play(US, "beachhead")
    assert list(beachheads(game)) == ["2311"]
    raid = landed()
    raid.play(US, "done")
    assert not beachheads(raid)
    assert raid.refuse(US, "beachhead 2311").rule == "SR 8.5.8.2"


@pytest.mark.rule("SR 8.5.8.2")
def test_it_can_go_in_an_enemy_installation_under_a_clearing_marker():
    game = landed("2210", "2211")
    game.play(US, "beachhead")
    assert "2210" in beachheads(game)
    assert game.get(Territory).clearing["2210"].side == US


@pytest.mark.rule("SR 8.5.8.2")
def test_the_counters_limit_beachheads_but_not_assaults():
    game = landed(place={"AMPH2": "2508"}, beachheads=["2408", "2608"])
    assert game.where("1/7") == "2311"
    assert not any(isinstance(decision, Foothold) for decision in game.pending)


@pytest.mark.rule("SR 8.5.8.2")
def test_it_raises_the_stacking_limit_to_six():
    six = stack("2311", "173 1/82 2/82 3/82 1/101 2/101")
    assert excess(at_sea(six).game, "2311", US) == 2
    assert excess(at_sea(six, beachheads=["2311"]).game, "2311", US) == 0
    assert excess(at_sea({**six, "3-LAR": "2311"}, beachheads=["2311"]).game, "2311", US) == 1


@pytest.mark.rule("SR 8.5.8.2")
def test_in_a_combat_segment_it_goes_on_a_friendly_occupied_beach_next_to_an_amph():
    place = {"AMPH1": "2411", "173": "2410", "1/82": "2608"}
    game = at_sea(place, at="basic-combat", control={"2410": US, "2311": US, "2608": US})
    assert "needs a unit" in game.refuse(US, "beachhead 2311").reason
    assert "No AMPH" in game.refuse(US, "beachhead 2608").reason
    game.play(US, "beachhead 2410")
    assert list(beachheads(game)) == ["2410"]
    assert "do not control" in at_sea(place, at="basic-combat").refuse(US, "beachhead 2410").reason


def enemys_segment(place, **more):
    return at_sea({"AMPH1": "2411", **place}, **{"at": "basic-combat", "side": IRAN, **FRIENDLY, **more})


@pytest.mark.rule("SR 8.5.8.2")
def test_it_can_be_placed_in_the_enemys_combat_segment_in_time_to_defend():
    game = enemys_segment({"1/7": "2311", "8Najaf": "2310"})
    assert game.decisions == (Foothold(US, "2311", landed=False),)
    game.play(US, "beachhead")
    game.play(IRAN, "attack 2311 with 8Najaf")
    if not game.events(BattleFought):
        game.play(US, "defend")
    assert game.last(BattleFought).odds.defense == game.components.counters["1/7"].full.defense + 2


@pytest.mark.rule("SR 8.5.8.2")
def test_each_beach_is_offered_once_in_the_enemys_segment():
    game = enemys_segment({"1/7": "2311", "173": "2410", "8Najaf": "2310"})
    asked = set()
    for _ in range(2):
        asked.add(game.decisions[0].target)
        game.play(US, "done")
    assert (asked, game.decisions) == ({"2311", "2410"}, (Combat(IRAN, "basic"),))
    game.rolls(9).play(IRAN, "attack 2311 with 8Najaf")
    game.skip_until(lambda game: not game.decisions or isinstance(game.decisions[0], Foothold))
    assert game.decisions == ()


@pytest.mark.rule("SR 8.5.8.2")
def test_it_is_offered_when_a_retreat_brings_a_unit_to_the_beach():
    game = enemys_segment({"173": "2309", "8Najaf": "2209"}, rolls=[0], control={"2311": US})
    game.play(IRAN, "attack 2309 with 8Najaf")
    game.skip_until(lambda game: isinstance(game.decisions[0], Withdrawal))
    game.play(US, "retreat to 2311")
    game.skip_until(lambda game: not game.decisions or game.waiting == (US,))
    assert game.decisions == (Foothold(US, "2311", landed=False),)


@pytest.mark.rule("SR 8.5.8.2", "SR 8.5.7.4", "SR 8.4.1.4")
def test_in_a_port_that_is_being_cleared_only_the_beachhead_lands_troops():
    game = at_sea({"1/7": "2507", **stack("uae", "173 1/82 2/82")}, beachheads=["2507"])
    game.play(US, "ship 173 1/82 to 2507")
    assert game.refuse(US, "ship 2/82 to 2507").rule == "SR 8.5.7.4"
    assert game.refuse(US, "fly 2/82 to 2507").rule == "SR 8.5.4.3.1"
    assert (game.where("173"), game.get(Territory).clearing["2507"].side) == ("2507", US)


@pytest.mark.rule("SR 8.5.8.2")
@pytest.mark.parametrize(
    ("place", "more"),
    [
        ({"1/7": "2210"}, {}),
        ({"1/7": "2311"}, {"control": {}}),
        ({"1/7": "2311", "AMPH1": "gulf-inshore"}, {}),
        ({"1/7": "2311"}, {"beachheads": ["2408", "2608"]}),
    ],
    ids=["unoccupied", "uncontrolled", "no AMPH", "no counter"],
)
def test_the_enemys_segment_does_not_wait_unless_one_could_be_placed(place, more):
    assert enemys_segment({"8Najaf": "2310", **place}, **more).decisions == (Combat(IRAN, "basic"),)


@pytest.mark.parametrize(("enemy", "order"), [("2310", Beachhead()), ("2507", Done())])
def test_doctrine_and_hints_place_one_in_the_enemys_segment_only_under_threat(enemy, order):
    view = enemys_segment({"1/7": "2311", "8Najaf": enemy}).view(US)
    assert consult(view, Doctrine(), Random(0)).order == hints(view, Random(0))[0] == order
    asking = Doctrine(instructions=(Instruction("ask", place="2311", word="beachhead"),))
    assert "Your doctrine says" in consult(view, asking, Random(0)).why


@pytest.mark.rule("SR 8.5.8.2.1")
def test_a_counter_that_has_come_back_goes_on_any_beach_without_the_enemy():
    game = at_sea({"AMPH1": "2411", "44QBH": "2410"}, turn=3)
    assert "has come back" in game.refuse(US, "beachhead 2311").reason
    game.game.put(SpentBeachheads({"BH2": 3}))
    assert "Enemy units hold" in game.refuse(US, "beachhead 2410").reason
    game.play(US, "beachhead 2311")
    assert game.where("BH2") == "2311"


@pytest.mark.rule("SR 8.5.8.2", "SR 8.5.8.2.1")
def test_a_counter_that_was_never_used_waits_for_a_combat_segment():
    game = at_sea({"AMPH1": "2411", "173": "2311"}, at=("basic-movement", "basic-combat"), **FRIENDLY)
    assert game.refuse(US, "beachhead 2311").rule == "SR 8.5.8.2.1"
    game.play(US, "done")
    assert hints(game.view(US), Random(0))[0] == Beachhead("2311")
    game.play(US, "beachhead 2311")
    assert list(beachheads(game)) == ["2311"]


@pytest.mark.rule("SR 8.5.8.2.1")
@pytest.mark.parametrize(("ashore", "order"), [([], "beachhead 2311"), (["2311"], "abandon 2311")])
def test_a_side_that_can_move_nothing_may_still_place_or_remove_one(ashore, order):
    game = at_sea({"AMPH1": "2411"}, at=("basic-movement", "elite-movement"), beachheads=ashore, turn=3)
    game.game.put(SpentBeachheads({"BH2": 3}))
    game.play(US, "done")
    assert game.decisions == (Movement(US, "elite"),)
    game.play(US, order)
    assert list(beachheads(game)) != ashore


@pytest.mark.rule("SR 8.5.8.2.1")
def test_one_placed_in_a_movement_segment_takes_sea_transport_from_the_next():
    game = at_sea({"AMPH1": "2411", "173": "uae"}, at=("basic-movement", "basic-movement"), **FRIENDLY)
    game.game.put(SpentBeachheads({"BH2": 1}))
    game.play(US, "beachhead 2311")
    assert game.refuse(US, "ship 173 to 2311").rule == "SR 8.5.8.2.1"
    game.play(US, "done", "ship 173 to 2311")
    assert game.where("173") == "2311"


@pytest.mark.rule("SR 8.5.8.2.1")
def test_one_that_is_taken_up_on_turn_one_is_free_again_on_turn_three():
    game = at_sea({"AMPH1": "2411"}, beachheads=["2311", "2410"], **FRIENDLY)
    game.play(US, "abandon 2311")
    assert list(beachheads(game)) == ["2410"]
    assert "turn 3" in game.refuse(US, "beachhead 2311").advice
    assert (spare_on(game, 2), spare_on(game, 3)) == ([], ["BH1"])


@pytest.mark.rule("SR 8.5.8.2.1")
def test_it_is_lost_if_no_amph_is_next_to_it_when_the_segment_ends():
    game = at_sea({"AMPH1": "2411", "SAG1": "2312"}, beachheads=["2311"])
    (caution,) = CAUTIONS(game.view(US), Sail(("AMPH1",), "gulf-inshore"))
    assert "without an AMPH" in caution.text
    game.play(US, "sail AMPH1 to gulf-inshore")
    assert "2311" in beachheads(game)
    game.play(US, "done")
    assert not beachheads(game)
    assert (spare_on(game, 2), spare_on(game, 3)) == (["BH2"], ["BH1", "BH2"])


@pytest.mark.rule("SR 8.5.8.2.1")
def test_another_amph_can_take_over():
    game = at_sea({"AMPH1": "2411", "AMPH2": "gulf-inshore"}, beachheads=["2311"])
    game.play(US, "sail AMPH1 to gulf-inshore", "sail AMPH2 to 2211", "done")
    assert "2311" in beachheads(game)


@pytest.mark.rule("SR 8.5.8.2.1")
@pytest.mark.parametrize(("side", "weather"), [(US, "storm"), (IRAN, "clear")])
def test_it_needs_no_amph_in_a_storm_or_when_the_enemys_segment_ends(side, weather):
    game = at_sea(beachheads=["2311"], side=side, weather=weather)
    game.play(side, "done")
    assert "2311" in beachheads(game)


@pytest.mark.rule("SR 8.5.8.2.1")
@pytest.mark.parametrize("results", [(3,), (2, 2), (2, 2, 3)])
def test_no_strike_removes_it(results):
    game = at_sea(scenario="tactical-surprise", beachheads=["2311"]).game
    for result in results:
        harm(game, IRAN, known(game, "2311-beachhead"), result, "a strike", "SR 27.7.3")
    assert (list(beachheads(game)), level(game, "2311-beachhead")) == (["2311"], 2)
    assert efficiency(game, game.units["BH1"]) == 0


@pytest.mark.rule("SR 8.5.8.4")
def test_the_enemy_cannot_walk_into_it():
    game = at_sea({"44QBH": "2410"}, beachheads=["2311"], side=IRAN)
    assert "hold" in game.refuse(IRAN, "move 44QBH to 2311").reason


def counterattack(place, *rolls, **more):
    game = at_sea({"8Najaf": "2410", **place}, beachheads=["2311"], at="basic-combat", side=IRAN, rolls=rolls, **more)
    game.play(IRAN, "attack 2311 with 8Najaf")
    if game.waiting == (US,) and not game.events(BattleFought):
        game.play(US, "defend")
    return game


@pytest.mark.rule("SR 8.5.8.4", "SR 8.5.8.2.1")
def test_alone_it_defends_with_two_at_efficiency_four_and_is_lost_as_a_step():
    game = counterattack({}, 2)
    battle = game.last(BattleFought)
    assert (battle.odds.defense, battle.odds.column, str(battle.result)) == (2, 9, "-/1R")
    assert ids_at(game, "2311") == ["8Najaf"]
    assert not game.events(Scored)
    game.skip_until(lambda game: not game.decisions)
    assert (spare_on(game, 2), spare_on(game, 3)) == (["BH2"], ["BH1", "BH2"])


@pytest.mark.rule("SR 8.5.8.4")
def test_it_adds_its_defense_and_can_be_given_up_in_place_of_a_unit():
    """Eight against four is column 9, and -3 for Efficiency makes it column 6. A roll of 1 is 1/2."""
    strong = with_values(("8Najaf", face(8, 4, 4, 4, 2), face(2, 2, 4, 4, 1)))
    game = counterattack(stack("2311", "1/7 2/7"), 1, components=strong)
    battle = game.last(BattleFought)
    assert (battle.odds.defense, battle.odds.column, str(battle.result)) == (4, 6, "1/2")
    game.play(US, "lose BH1")
    assert ids_at(game, "2311") == ["2/7"]


@pytest.mark.rule("SR 8.5.8.4", "SR 8.5.8.2")
def test_its_troops_may_try_to_stand_and_it_stays_when_they_retreat():
    """Four against four is column 7, and -3 for Efficiency makes it column 4. A roll of 0 is 1/1R."""
    game = counterattack(stack("2311", "1/7 2/7"), 0)
    assert str(game.last(BattleFought).result) == "1/1R"
    assert game.decisions == (Withdrawal(US, "2311", may_stand=True),)
    game.skip_until(lambda game: not isinstance(game.decisions[0], Withdrawal))
    assert ids_at(game, "2311") == ["BH1"]


@pytest.mark.rule("SR 8.5.8.4", "SR 9.8.3")
@pytest.mark.parametrize("ring", [{}, {"44QBH": "2310", "1/92": "2210"}], ids=["with a way out", "hemmed in"])
def test_it_can_pay_for_a_failed_stand(ring):
    game = counterattack({**stack("2311", "1/7 2/7"), **ring}, 0, 9)
    if not ring:
        game.play(US, "stand")
    game.play(US, "lose BH1")
    assert ids_at(game, "2311") == ["2/7"]
    game.skip_until(lambda game: not game.decisions)
    assert (spare_on(game, 2), spare_on(game, 3)) == (["BH2"], ["BH1", "BH2"])


@pytest.mark.rule("SR 8.5.8.4")
@pytest.mark.parametrize(
    ("inshore", "weather", "rating"), [(US, "clear", 4), ("contested", "clear", 0), (US, "storm", 0)]
)
def test_out_of_supply_its_efficiency_is_nothing(inshore, weather, rating):
    game = at_sea(scenario="tactical-surprise", beachheads=["2311"], sea={"gulf-inshore": inshore}, weather=weather)
    assert efficiency(game.game, game.units["BH1"]) == rating
