"""Air units and helicopters in support of a combat."""

import pytest

from engine.advanced.air.mission_events import DefenseRolled, MissionFlown
from engine.series.events import BattleFought
from tests.engine.advanced.air.gunfire import MISSES, NO_AWACS, amounts, story
from tests.engine.advanced.flying import IRAN
from tests.positions import advanced


def front(air=(), attacker="173", place=None, tracks=None, **setting):
    place = {attacker: "2408", "44QBH": "2409", **(place or {})}
    return advanced(place=place, air=air, at="basic-combat", tracks=NO_AWACS | (tracks or {}), **setting)


def fight(game, order, *rolls, attacker="173", defense="defend"):
    game.rolls(*rolls, *MISSES).play("allied", f"attack 2409 with {attacker} {order}")
    if game.decisions and game.decisions[0].tag == "defense":
        game.play(IRAN, defense)
    return game


def support(game):
    return [each.amount for each in game.last(BattleFought).roll.modifiers if each.rule == "SR 23.5"]


@pytest.mark.rule("SR 23.5", "SR 15.2.2")
def test_an_a10_gives_four_and_a_cobra_one_against_the_roll_or_for_it():
    game = front(["A-10/1", "F-4/1"], place={"AH-1Z/1": "2310", "AH-1/1": "2706"}, control={"2310": "allied"})
    fight(game, "cas A-10/1 support AH-1Z/1", defense="defend cas F-4/1 support AH-1/1")
    assert support(game) == [-4, -1, 2, 1]
    assert {game.plane(id).box for id in ("A-10/1", "F-4/1")} == {"flown"}


@pytest.mark.rule("SR 23.5", "SR 24.1")
def test_two_air_units_are_one_mission_and_each_helicopter_another_and_all_are_looked_for_first():
    game = front(["F-16/1", "F-16/2", "F-4/1"], place={"AH-64/82": "uae", "AH-64/101": "uae"})
    fight(game, "cas F-16/1 F-16/2 support AH-64/82 AH-64/101", 5, defense="defend air 1")
    assert story(game) == [
        *("detection F-16/1 F-16/2", "detection AH-64/82", "detection AH-64/101", "detection F-4/1"),
        *("sam F-16/1", "aaa F-16/1", "sam F-16/2", "aaa F-16/2"),
    ]


@pytest.mark.rule("SR 23.5")
def test_the_attacker_has_two_air_units_and_the_defender_one():
    game = front(["F-16/1", "F-16/2", "F-16/3", "F-4/1", "F-4/2"])
    assert game.refuse("allied", "attack 2409 with 173 air 3").rule == "SR 23.5"
    game.play("allied", "attack 2409 with 173 air 2")
    assert game.refuse(IRAN, "defend air 2").rule == "SR 23.5"


@pytest.mark.rule("SR 23.5", "SR 15.2.9")
def test_two_more_go_along_as_escorts_or_wild_weasels():
    air = {"F-16/1": "", "F-16/2": "", "F-16CJ/1": "", "F-15C/1": "superiority", "F-22/1": "superiority"}
    game = front(air)
    attack = "attack 2409 with 173 cas F-16/1"
    assert game.refuse("allied", f"{attack} escort 2 screen F-16CJ/1").rule == "SR 23.5"
    assert game.refuse("allied", f"{attack} screen F-16/2").rule == "SR 15.2.9"
    assert "Air Superiority Box" in game.refuse("allied", f"{attack} escort F-16/2").reason
    fight(game, "cas F-16/1 screen F-16CJ/1 escort F-15C/1", 4)
    flown = game.last(MissionFlown).package
    assert (flown.strikers, flown.weasels, flown.escorts) == (("F-16/1",), ("F-16CJ/1",), ("F-15C/1",))
    assert (amounts(game), support(game)) == ([1, 2, 0, 2], [-3])
    assert [game.plane(id).box for id in air] == ["flown", "ready", "flown", "flown", "superiority"]


@pytest.mark.rule("SR 23.5")
@pytest.mark.parametrize("company", ["escort 1", "screen F-16CJ/1"])
def test_a_helicopter_flies_alone(company):
    game = front({"F-15C/1": "superiority", "F-16CJ/1": ""}, place={"AH-64/82": "uae"})
    assert game.refuse("allied", f"attack 2409 with 173 support AH-64/82 {company}").rule == "SR 23.5"


@pytest.mark.rule("SR 23.5", "SR 24.5.2")
def test_an_apache_that_takes_a_two_gives_no_support():
    game = fight(front(place={"AH-64/82": "uae"}), "support AH-64/82", 3, 2)
    assert (game.events(DefenseRolled)[1].result, support(game)) == ("2", [])


@pytest.mark.rule("SR 23.5", "SR 24.5.2")
def test_a_number_comes_off_one_units_rating_and_no_further_than_to_nothing():
    game = fight(front(["F-16/1", "F-16/2"]), "cas F-16/1 F-16/2", 5, 5, 1)
    assert support(game) == [-3]


@pytest.mark.rule("SR 23.5", "SR 24.5")
@pytest.mark.parametrize(("order", "die", "given"), [("done", 9, []), ("press", 9, [-1]), ("press", 0, [-2])])
def test_aborted_support_may_press_on(order, die, given):
    game = fight(front(["F-16/1"]), "cas F-16/1", 5, 2, die)
    game.play("allied", order)
    assert support(game) == given


@pytest.mark.rule("SR 24.6", "SR 24.6.1")
def test_aaa_that_fires_afterwards_takes_nothing_from_the_support():
    game = fight(front(["F-16/1"], tracks={("aaa", IRAN): 3}), "cas F-16/1", 9, 0)
    assert (game.plane("F-16/1").reduced, support(game)) == (True, [-3])


@pytest.mark.rule("GSR 13.5", "SR 9.6.1")
@pytest.mark.parametrize(
    ("attacker", "air", "amount"),
    [
        ("173", ["F-16/1"], -3),
        ("173", ["F-16/1", "F-16/2"], -6),
        ("173", ["Rafale-FR/1"], -3),
        ("1UAE", ["F-16-UAE/1"], -3),
        ("173", ["F-16-UAE/1"], -1),
        ("1UAE", ["A-10/1"], -2),
        ("1UAE", ["F-16/1", "F-16/2"], -3),
    ],
)
def test_support_for_another_nation_is_halved(attacker, air, amount):
    game = fight(front(air, attacker, intervention={"FR": 2}), f"cas {' '.join(air)}", attacker=attacker)
    assert support(game) == [amount]


@pytest.mark.rule("GSR 13.5")
@pytest.mark.parametrize(("attacker", "amount"), [("173", -2), ("1UAE", -1)])
def test_so_is_a_helicopters(attacker, amount):
    game = fight(front([], attacker, {"AH-64/82": "uae"}), "support AH-64/82", attacker=attacker)
    assert support(game) == [amount]


@pytest.mark.rule("GSR 13.4")
@pytest.mark.parametrize("flight", ["cas F-16/1 F-16-UAE/1", "cas F-16-UAE/1 screen F-16CJ/1"])
def test_only_the_us_the_commonwealth_and_france_support_together(flight):
    game = front(["F-16/1", "F-16-UAE/1", "F-16CJ/1"])
    assert game.refuse("allied", f"attack 2409 with 173 {flight}").rule == "GSR 13.4"
