"""Who may attack, and the odds, shifts and modifiers."""

import pytest

import scenarios
from engine.series.events import BattleFought
from tests.engine.situations import IRAN, amounts, fight, fighting, odds, stack

pytestmark = pytest.mark.rule("BR 2.7")

# Iran attacks 4103 from around it.
RING = {"1/30": "4102", "2/30": "4202", "3/30": "4203", "1/77": "4104", "2/77": "4003"}


def test_combat_is_voluntary():
    game = fighting({"173": "4102", "44QBH": "4103"})
    game.play("allied", "done")
    assert game.events(BattleFought) == []


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("attack 2608 with 173", "not next to"),
        ("attack 2409 with 173", "no enemy"),
        ("attack 2308 with 173", "across the sea"),
        ("attack 2408 with 173 lead 1/82", "lead unit"),
        ("attack 2408 with 173 AH-64/82", "only support"),
        ("attack 2408 with 1/7", "1 against 4 is worse than 1:3"),
    ],
)
def test_attacks_that_are_refused(order, words):
    allies = {**stack("2309", "173 1/82 1/7"), "AH-64/82": "uae"}
    refusal = fighting({**allies, "8Najaf": "2408", "44QBH": "2608", "14IS": "2308"}).refuse("allied", order)
    assert refusal.rule == "BR 2.7"
    assert words in refusal.reason


def test_a_unit_attacks_and_a_hex_is_attacked_once_a_segment():
    # A 9 on column 9 is 1/-.
    place = {"173": "4102", "1/82": "4104", "8Najaf": "4103", "44QBH": "4101"}
    game = fight(place, "attack 4103 with 173", 9)
    assert "already attacked" in game.refuse("allied", "attack 4101 with 173").reason
    assert "already been attacked" in game.refuse("allied", "attack 4103 with 1/82").reason


def test_the_column_and_the_roll_give_the_result():
    battle = fight({"173": "4102", "44QBH": "4103"}, "attack 4103 with 173", 8).last(BattleFought)
    assert (battle.odds.ratio, battle.odds.column, str(battle.result)) == ("1:1", 10, "1/1")


@pytest.mark.parametrize(
    ("attackers", "defender", "ratio", "column", "modifiers"),
    [
        ("1/30 2/30 3/30", "1/7 2/7", "3:1", 10, []),
        ("1/30 2/30 3/30", "173 1/7", "1.5:1", 8, []),
        ("1/30 2/30", "173", "1:1", 7, [-1]),
        ("1/30", "173 1/82", "1:3", 5, []),
        ("1/30", "173 1/7 2/7", "1:3", 5, [-1]),
    ],
)
def test_odds_round_down_and_a_remainder_is_worth_one(attackers, defender, ratio, column, modifiers):
    found = odds({**stack("4102", attackers), **stack("4103", defender)}, f"attack 4103 with {attackers}", side=IRAN)
    assert (found.ratio, found.column, amounts(found.modifiers)) == (ratio, column - 3, modifiers)


@pytest.mark.parametrize(
    ("start", "target", "column"), [("4104", "4105", 6), ("2210", "2110", 6), ("2009", "2109", 5), ("2107", "2106", 4)]
)
def test_terrain_sets_the_column(start, target, column):
    assert odds({"1/101": start, "44QBH": target}, f"attack {target} with 1/101").column == column + 3


def test_each_side_names_the_lead_whose_efficiency_counts():
    place = {**stack("4102", "1/82 2/82"), **stack("4103", "1/23 44QBH")}
    named = odds(place, "attack 4103 with 1/82 2/82 lead 2/82", reduced=["2/82"], defend="defend lead 44QBH")
    unnamed = odds(place, "attack 4103 with 1/82 2/82", reduced=["2/82"])
    assert (amounts(named.shifts), amounts(unnamed.shifts)) == ([6 - 4], [7 - 6])


def test_a_city_is_two_columns():
    assert amounts(odds({"1/101": "3208", "44QBH": "3207"}, "attack 3207 with 1/101").shifts) == [-2, 3]


@pytest.mark.parametrize(
    ("unit", "start", "defender", "target", "attack"),
    [
        ("1/92", "4102", "173", "4103", 8),
        ("1/92", "4104", "173", "4105", 8),
        ("1/77", "4102", "173", "4103", 5),
        ("1/92", "4102", "3-LAR", "4103", 8),
        ("1/92", "4102", "1/25", "4103", 4),
        ("1/92", "3208", "173", "3207", 4),
        ("1/92", "2009", "173", "2109", 2),
        ("1/92", "2107", "173", "2106", 2),
        ("1/92", "2210", "173", "2110", 2),
    ],
)
def test_armor_and_mechanized_by_terrain(unit, start, defender, target, attack):
    assert odds({unit: start, defender: target}, f"attack {target} with {unit}", side=IRAN).attack == attack


def test_motorized_infantry_fights_as_leg():
    assert odds({"3-LAR": "4102", "44QBH": "4103"}, "attack 4103 with 3-LAR").attack == 2
    assert odds({"3-LAR": "2506", "44QBH": "2505"}, "attack 2505 with 3-LAR").attack == 2


def test_armor_attacks_mountains_only_along_a_road():
    game = fighting({"1/92": "2506", "173": "2505"}, side=IRAN)
    assert "along a road" in game.refuse(IRAN, "attack 2505 with 1/92").reason


def test_infantry_is_doubled_in_urban_terrain():
    hexes = scenarios.release()["hexes.csv"].replace("4103,flat", "4103,urban")
    found = odds(
        {"173": "4102", "44QBH": "4103"}, "attack 4103 with 173", components=scenarios.load({"hexes.csv": hexes})
    )
    assert (found.defense, found.column) == (4, 2 + 3)


@pytest.mark.parametrize(
    ("attacker", "defender", "start", "target", "modifiers"),
    [
        ("173", "44QBH", "4102", "4103", []),
        ("173", "44QBH", "4104", "4105", [-1]),
        ("1/101", "25Cdo", "4104", "4105", [1]),
        ("1/10", "44QBH", "4104", "4105", []),
        ("1/10", "44QBH", "2107", "2106", [-1]),
        ("1/101", "44QBH", "2409", "2410", [1]),
        ("1/101", "44QBH", "2409", "2310", [1]),
        ("1/101", "44QBH", "2409", "2309", [1]),
        ("1/101", "44QBH", "2407", "2507", [1]),
    ],
    ids=["flat", "light", "light defends", "low", "high", "town", "airfield", "installation", "once"],
)
def test_modifiers_for_infantry_and_buildings(attacker, defender, start, target, modifiers):
    assert amounts(odds({attacker: start, defender: target}, f"attack {target} with {attacker}").modifiers) == modifiers


@pytest.mark.parametrize(("hexsides", "amount"), [(2, []), (3, [-1]), (4, [-1]), (5, [-2])])
def test_attacking_through_several_hexsides(hexsides, amount):
    found = odds({**RING, "173": "4103"}, f"attack 4103 with {' '.join(list(RING)[:hexsides])}", side=IRAN)
    assert amounts(modifier for modifier in found.modifiers if "hexsides" in modifier.label) == amount


@pytest.mark.parametrize(("units", "modifiers"), [("1/82 2/82", []), ("1/82 173", [1]), ("1/82 173 1/101", [2])])
def test_each_extra_formation_is_one(units, modifiers):
    found = odds({**stack("4102", units), "44QBH": "4103"}, f"attack 4103 with {units}")
    assert amounts(found.modifiers) == modifiers


def test_support_is_at_most_six_a_side():
    place = {"173": "2409", "44QBH": "2410", "SAG1": "2411", "CVN1": "2510"}
    found = odds(place, "attack 2410 with 173 air 3 support SAG1 CVN1", 9, tracks={("air-points", "allied"): 3})
    assert sum(amounts(found.modifiers)) == -6 + 1


def test_two_helicopters_attack_and_one_defends():
    ours, theirs = stack("uae", "AH-64/82 AH-64/101 AH-64/25"), stack("2706", "AH-1/1 AH-1/2")
    game = fighting({"173": "2409", "44QBH": "2410", **ours, **theirs})
    assert game.refuse("allied", f"attack 2410 with 173 support {' '.join(ours)}").rule == "BR 2.7"
    game.play("allied", "attack 2410 with 173 support AH-64/82 AH-64/101")
    assert game.refuse(IRAN, "defend support AH-1/1 AH-1/2").rule == "BR 2.7"
    game.rolls(9, 9, 9).play(IRAN, "defend support AH-1/1")
    assert amounts(game.last(BattleFought).odds.modifiers) == [-2, -2, 1, 1]


@pytest.mark.parametrize(("defenders", "spared"), [("44QBH", True), ("44QBH 1/1IH", False)])
def test_the_last_columns_spare_the_attacker_when_the_defenders_run_out(defenders, spared):
    # 3:1 with +3 is column 13, where 1/3R takes a 2; 2:1 is column 12, where it takes a 1.
    place = {**stack("4102", "1/82 2/82 3/82"), **stack("4103", defenders)}
    defend = "defend lead 44QBH"
    game = fight(place, "attack 4103 with 1/82 2/82 3/82 lead 1/82", 2 if spared else 1, defend=defend)
    assert str(game.last(BattleFought).result) == "1/3R"
    assert game.units["1/82"].reduced is not spared
