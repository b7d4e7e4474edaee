"""US readiness, and Russian Efficiency by the roll."""

import pytest

from engine.series.events import BattleFought
from engine.series.ground.efficiency import efficiency
from tests.positions import advanced, position

ROLLED = ["gsr-16.13.3.1=rolled"]
FRONT = {"11Gds": "2806", "56Gds": "2806", "173": "2906"}


@pytest.mark.rule("GSR 16.13.3.1", "SR 9.2.3")
@pytest.mark.parametrize(("answer", "shift"), [("lead 56Gds", 5 - 7), ("done", -3)])
def test_the_attacker_chooses_its_lead_with_the_rolls_in_sight(answer, shift):
    game = position("persian-incursion", options=ROLLED, place=FRONT, at="basic-combat", side="non-allied")
    game.rolls(0, 9).play("non-allied", "attack 2906 with 11Gds 56Gds lead 11Gds", answer)
    assert [each.amount for each in game.last(BattleFought).odds.shifts] == [shift]


@pytest.mark.rule("GSR 16.13.3.1")
def test_a_defender_that_names_no_lead_gets_the_one_that_rolled_best():
    game = position("persian-incursion", options=ROLLED, place=FRONT, at="basic-combat")
    game.rolls(0, 9).play("allied", "attack 2806 with 173")
    game.play("non-allied", "done")
    assert [each.amount for each in game.last(BattleFought).odds.shifts] == [7 - 5]


@pytest.mark.rule("GSR 16.3", "SR 2.2.2")
def test_artillery_and_hqs_are_no_combat_units_and_keep_their_efficiency():
    place = dict.fromkeys(("Arty/25", "HQ-25", "3/25"), "2906")
    game = advanced(place=place, options=["gsr-16.3", "ss4-4.25"], at=None)
    assert [efficiency(game.game, unit) for unit in game.pick(place)] == [7, 7, 6]
