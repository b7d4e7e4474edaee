"""What a player is told and shown of overstacking and of bridges."""

import render
from bot.text import narrate, prompt, status
from engine.core.choices import CAUTIONS
from engine.series.ground.bridges import Blow
from render import fingerprint
from tests.engine.situations import IRAN, moving, stack


def plain(spans):
    return "".join(getattr(span, "text", span) for span in spans)


def at_the_bridge(unit="44QBH", side=IRAN):
    return moving({unit: "2207"}, scenario="persian-incursion", side=side, season="wet", rolls=[0])


def test_the_prompt_names_an_overstacked_hex():
    game = moving(stack("4103", "8Najaf 19Fajr 44QBH"), side=IRAN)
    assert "4103 by 1 (SR 8.1.1.1)" in plain(prompt(game.view(IRAN)))


def test_an_attempt_is_told_and_a_blown_bridge_is_listed_and_drawn():
    game = at_the_bridge()
    before = game.view(IRAN)
    assert "will try to blow" in plain(narrate(game.components, game.play(IRAN, "blow 2107 to 2207")))
    assert "try to blow the bridge between 2107 and 2207" in plain(prompt(game.view(IRAN)))
    assert "it is destroyed" in plain(narrate(game.components, game.play(IRAN, "done")))
    after = game.view(IRAN)
    assert "Blown bridges: 2107 to 2207." in plain(status(after))
    assert "2107: broken bridge to 2207" in render.look(after, "2207")[0].alt
    assert fingerprint(before) != fingerprint(after)


def test_an_attempt_that_is_called_off_says_why():
    game = at_the_bridge()
    told = plain(narrate(game.components, game.play(IRAN, "blow 2107 to 2207", "move 44QBH to 2308", "done")))
    assert "is called off. It takes a ground unit" in told


def test_a_side_is_warned_that_its_own_bridge_scores_for_the_enemy():
    (caution,) = CAUTIONS(at_the_bridge().view(IRAN), Blow("2107", "2207"))
    assert "2 victory points" in caution.text
    assert CAUTIONS(at_the_bridge("173", "allied").view("allied"), Blow("2107", "2207")) == ()


def test_a_side_that_rolls_now_is_told_that_its_movement_is_over():
    game = moving({"44QBH": "1809"}, side=IRAN, season="wet", rolls=[0])
    assert "it is destroyed" in plain(narrate(game.components, game.play(IRAN, "blow 1710 to 1809 now")))
    assert "Your movement is over" in plain(prompt(game.view(IRAN)))
