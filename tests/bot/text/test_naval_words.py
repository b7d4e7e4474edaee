"""Surface combat as it is told."""

from bot.text.narration import narrate
from tests.bot.text.test_ground_option_words import plain
from tests.engine.advanced.naval.test_surface_combat import DUEL, at_sea


def test_a_salvo_and_its_result_are_told_in_one_line():
    game = at_sea(DUEL, seen=["SAG-PRC"])
    events = game.rolls(9, 5).play("allied", "engage SAG-PRC with SAG1")
    assert "Allied salvo from SAG1 at SAG-PRC: a hit" in plain(narrate(game.components, events, brief=True))
