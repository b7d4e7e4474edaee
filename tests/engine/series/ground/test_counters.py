"""What the numbers on a ground unit mean, and the die."""

import pytest

import scenarios
from engine.core.dice import FACES, PUBLIC, Dice
from engine.series.ground.efficiency import efficiency, elite
from engine.series.rolls import roll_at_most
from tests.engine.situations import IRAN, moving, odds, stack


def counters(ids):
    return [scenarios.load().counters[id] for id in ids.split()]


@pytest.mark.rule("SR 2.2.1")
def test_whatever_has_attack_defense_and_movement_is_a_ground_unit():
    assert all(counter.ground for counter in counters("173 1/92 HQ-82 MSU-US/1 Depot-US/1"))
    assert not any(counter.ground for counter in counters("AH-64/82 SAG1 AMPH1"))


@pytest.mark.rule("SR 2.2.2")
def test_a_combat_unit_is_a_ground_unit_with_some_attack_strength():
    assert all(counter.combatant for counter in counters("173 1/7 1/92 DAC1"))
    assert not any(counter.combatant for counter in counters("HQ-82 MSU-US/1 Depot-US/1 Arty/82 PAC1 AH-64/82 SAG1"))


@pytest.mark.rule("SR 2.3.1", "SR 2.3.2")
def test_a_unit_attacks_with_its_first_number_and_defends_with_its_second():
    (airborne,) = counters("173")
    assert airborne.full.attack != airborne.full.defense
    place = {"173": "4102", "8Najaf": "4103"}
    assert odds(place, "attack 4103 with 173").attack == airborne.full.attack
    assert odds(place, "attack 4102 with 8Najaf", side=IRAN).defense == airborne.full.defense


@pytest.mark.rule("SR 2.3.3")
@pytest.mark.parametrize(
    ("others", "rating", "is_elite"), [("1/10 2/10 3/10 1/82", 6, True), ("1/10 2/10 3/10 1/82 2/82", 5, False)]
)
def test_efficiency_six_is_elite(others, rating, is_elite):
    game = moving(stack("4103", f"173 {others}"))
    assert efficiency(game.game, game.units["173"]) == rating
    assert elite(game.game, game.units["173"]) == is_elite


@pytest.mark.rule("SR 2.3.3")
def test_no_penalty_takes_efficiency_below_one():
    # Thirteen stacking points are nine too many.
    game = moving(stack("4103", "44QBH 8Najaf 19Fajr 14IH 41Sar 5Nasr 7Valiasr"), side=IRAN)
    assert efficiency(game.game, game.units["44QBH"]) == 1


@pytest.mark.rule("SR 2.3.3.1")
@pytest.mark.parametrize(("roll", "passes"), [(0, True), (7, True), (8, False)])
def test_an_efficiency_check_passes_on_the_rating_or_less(roll, passes):
    game = moving({"173": "4103"}, rolls=[roll]).game
    assert roll_at_most(game, efficiency(game, game.units["173"]), "Check", ("yes", "no"), "SR 2.3.3.1") == passes


@pytest.mark.rule("SR 2.3.4")
def test_a_counter_is_named_for_itself_and_its_parent():
    first, second, other = counters("1/101 2/101 1/82")
    assert first.division == second.division == "101"
    assert other.division != first.division


@pytest.mark.rule("SR 2.6")
def test_the_die_reads_zero_to_nine():
    assert {Dice("seed").draw(PUBLIC, number, FACES) for number in range(200)} == set(range(10))
