"""Losses, retreats and advances. One airborne brigade against 44 QBH in flat terrain is column 10."""

import pytest

from engine.series import events
from engine.series.decisions import Combat, Losses, Pursuit, Withdrawal
from engine.series.events import BattleFought, Moved
from tests.engine.situations import IRAN, fight, stack


def steps(game, ids):
    return [game.units[id].steps for id in ids.split()]


def routed(place):
    """8 against 3 with a remainder and -3 for Efficiency is column 6, where 0 is -/1R."""
    game = fight({"72Ind": "4102", "173": "4103", **place}, "attack 4103 with 72Ind", 1, side=IRAN)
    assert str(game.last(BattleFought).result) == "-/1R"
    return game


@pytest.mark.rule("BR 2.8")
def test_the_lead_takes_the_first_loss_even_if_it_dies():
    # 3 against 4 is 1:2 with a remainder: column 9, where 6 is 1/1.
    place = {**stack("4102", "173 1/7"), **stack("4103", "44QBH 14IS")}
    game = fight(place, "attack 4103 with 173 1/7 lead 1/7", 6, defend="defend lead 14IS")
    assert steps(game, "173 1/7 44QBH 14IS") == [2, 0, 2, 1]


@pytest.mark.rule("BR 2.8")
def test_nobody_else_is_eliminated_until_all_are_reduced():
    # 6 against 5 is column 10 with a remainder, and 5 is 1/2.
    place = {**stack("4102", "1/82 2/82 3/82"), **stack("4103", "44QBH 14IS 1/1IH")}
    game = fight(place, "attack 4103 with 1/82 2/82 3/82", 6, defend="defend lead 44QBH")
    assert steps(game, "44QBH 14IS 1/1IH") == [1, 1, 1]
    assert isinstance(game.decisions[0], Combat)


@pytest.mark.rule("BR 2.8")
def test_the_owner_chooses_among_equals():
    place = {**stack("4102", "1/82 2/82 3/82"), **stack("4103", "44QBH 14IS 18aG")}
    game = fight(place, "attack 4103 with 1/82 2/82 3/82", 5, defend="defend lead 44QBH")
    assert game.decisions == (Losses(IRAN, ("14IS", "18aG"), 1),)
    assert game.refuse(IRAN, "lose 44QBH").rule == "BR 2.8"
    assert game.refuse(IRAN, "lose 14IS 18aG").rule == "BR 2.8"
    game.play(IRAN, "lose 18aG")
    assert steps(game, "44QBH 14IS 18aG") == [1, 2, 1]


@pytest.mark.rule("BR 2.9")
def test_infantry_retreats_one_hex():
    game = routed({})
    assert game.refuse("allied", "retreat to 4105").rule == "BR 2.9"
    assert game.refuse("allied", "retreat to 4102").rule == "BR 2.9"
    assert game.refuse("allied", "stand").rule == "BR 2.9"
    game.play("allied", "retreat to 4104")
    assert game.where("173") == "4104"


@pytest.mark.rule("BR 2.9")
def test_vehicles_retreat_up_to_two():
    # 2 against 3 is 1:2 with a remainder: column 9, where 0 is -/1R.
    game = fight({"173": "2509", "72Ind": "2409"}, "attack 2409 with 173", 1)
    assert game.refuse(IRAN, "retreat to 2208").rule == "BR 2.9"
    game.play(IRAN, "retreat to 2209")
    assert game.where("72Ind") == "2209"


@pytest.mark.rule("BR 2.9", "GSR 2.2")
def test_iran_retreats_toward_its_northern_edges_unless_it_cannot():
    game = fight({"173": "2408", "44QBH": "2409"}, "attack 2409 with 173", 1)
    assert game.refuse(IRAN, "retreat to 2509").rule == "BR 2.9"
    game.play(IRAN, "retreat to 2309")
    cut_off = fight({"173": "2409", "1/7": "2408", "44QBH": "2509"}, "attack 2509 with 173", 3)
    assert (game.where("44QBH"), cut_off.where("44QBH")) == ("2309", "2608")


@pytest.mark.rule("BR 2.9", "GSR 2.2")
@pytest.mark.parametrize(
    ("start", "target", "home", "retreat"),
    [
        ("2309", "2409", {"beachheads": ["2608"]}, "2509"),
        ("2905", "2805", {"control": {"2606": "allied"}}, "2706"),
        ("2905", "2805", {"control": {"2706": "allied"}}, "2706"),
    ],
    ids=["beachhead", "port", "airbase"],
)
def test_the_allies_retreat_toward_a_beachhead_port_or_airbase(start, target, home, retreat):
    game = fight({"72Ind": start, "173": target}, f"attack {target} with 72Ind", 1, side=IRAN, **home)
    assert game.refuse("allied", f"retreat to {'2310' if target == '2409' else '2906'}").rule == "BR 2.9"
    game.play("allied", f"retreat to {retreat}")
    assert game.where("173") == retreat


@pytest.mark.rule("BR 2.9")
@pytest.mark.parametrize(("roll", "left"), [(6, 1), (7, 0)])
def test_retreating_into_a_zone_takes_an_efficiency_check(roll, left):
    game = routed({"8Najaf": "4105"})
    game.rolls(roll).play("allied", "retreat to 4104")
    assert steps(game, "173") == [left]


@pytest.mark.rule("BR 2.9")
@pytest.mark.parametrize(
    ("place", "target"),
    [
        ({"173": "2509", "44QBH": "2608"}, "2608"),
        ({"173": "2309", "1/7": "2509", "44QBH": "2408", **stack("2409", "8Najaf 19Fajr")}, "2408"),
        ({"173": "2308", "1/7": "2107", "2/7": "2208", "3/7": "2307", "44QBH": "2207"}, "2207"),
    ],
    ids=["sea", "a full hex", "rivers"],
)
def test_a_unit_that_cannot_retreat_is_eliminated(place, target):
    game = fight(place, f"attack {target} with 173", 3)
    assert str(game.last(BattleFought).result) == "-/1R"
    assert game.last(events.StepLost).why == "unable to retreat"
    assert steps(game, "44QBH") == [0]


@pytest.mark.rule("BR 2.9")
@pytest.mark.parametrize(("start", "target", "die"), [("3208", "3207", 2), ("2107", "2106", 1)])
@pytest.mark.parametrize(("check", "stays"), [(4, True), (5, False)])
def test_a_check_holds_a_city_or_a_mountain(start, target, die, check, stays):
    game = fight({"1/101": start, "44QBH": target}, f"attack {target} with 1/101", die, check)
    assert game.decisions == (Withdrawal(IRAN, target, may_stand=True),)
    game.play(IRAN, "stand")
    assert (isinstance(game.decisions[0], Combat) and game.where("44QBH") == target) is stays


@pytest.mark.rule("BR 2.10")
def test_attackers_may_advance_into_the_emptied_hex():
    # Column 12, where 2 is -/2R.
    place = {**stack("4102", "1/82 2/82 3/82"), "44QBH": "4103"}
    game = fight(place, "attack 4103 with 1/82 2/82", 2)
    assert game.decisions == (Pursuit("allied", "4103", ("1/82", "2/82")),)
    assert game.refuse("allied", "advance 3/82").rule == "BR 2.10"
    assert game.refuse("allied", "advance 1/82 to 4104").rule == "BR 2.10"
    game.play("allied", "advance 1/82")
    assert (game.where("1/82"), game.where("2/82")) == ("4103", "4102")


@pytest.mark.rule("BR 2.10")
def test_vehicles_go_one_further_except_in_a_storm():
    place = {"3-LAR": "4102", "44QBH": "4103"}
    game = fight(place, "attack 4103 with 3-LAR", 0)
    game.play("allied", "advance to 4104")
    assert game.last(Moved).path == ("4102", "4103", "4104")
    storm = fight(place, "attack 4103 with 3-LAR", 0, weather="storm")
    assert storm.refuse("allied", "advance 3-LAR to 4104").rule == "BR 2.10"


@pytest.mark.rule("BR 2.10")
def test_an_advance_keeps_to_the_stacking_limit():
    place = {**stack("4102", "8Najaf 14IH"), "44QBH": "4104", "1/7": "4103"}
    game = fight(place, "attack 4103 with 8Najaf 14IH 44QBH", 0, side=IRAN)
    assert game.refuse(IRAN, "advance 8Najaf 14IH 44QBH").rule == "BR 2.2"
    game.play(IRAN, "advance")
    assert [unit.id for unit in game.at("4103")] == ["8Najaf", "14IH"]
