"""Standing orders for helicopters whose base the enemy has entered. AH-1/1 is on Qeshm's airfield, 2310."""

from random import Random

import pytest

from bot.text.reasons import reason
from engine.core.errors import Illegal
from engine.core.orders import Done
from engine.forecasts import unused
from engine.players.doctrine import Doctrine, consult
from engine.players.doctrine.consulting import Referral
from engine.players.doctrine.description import describe
from engine.players.doctrine.parsing import amend
from engine.series.orders import Fly
from tests.engine.series.air.test_lost_bases import captured, overrun
from tests.engine.situations import IRAN


def reply(game, text, side=IRAN):
    view = game.view(side)
    return consult(view, amend(view, Doctrine(), text), Random(0))


@pytest.mark.rule("SR 6.5.1.3")
@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("helicopters stay", Done),
        ("helicopters stay at 2310", Done),
        ("AH-1/1 stays", Done),
        ("hold 2310 and helicopters stay there", Done),
        ("helicopters stay at 2706", Fly),
        ("AH-1/2 stays", Fly),
        ("helicopters flee from 2310; helicopters stay", Fly),
        ("helicopters stay; forget helicopters stay", Fly),
    ],
)
def test_a_helicopter_stays_only_where_it_is_told_to(text, answer):
    assert type(reply(overrun(), text).order) is answer


def test_one_flees_and_then_the_other_stays():
    game = overrun({"AH-1/2": "2310"})
    order = reply(game, "AH-1/1 stays").order
    assert order.units == ("AH-1/2",)
    game.rolls(9, 9).play(IRAN, f"fly AH-1/2 to {order.to}")
    assert reply(game, "AH-1/1 stays").order == Done()


@pytest.mark.rule("SR 6.5.4")
def test_none_stays_once_control_has_passed():
    game = captured({"AH-64/82": "2310"}, "2310", IRAN, 9, control={"2310": "allied", "1412": "allied"})
    assert isinstance(reply(game, "helicopters stay", "allied").order, Fly)


def test_a_player_can_be_asked_about_one_base():
    assert isinstance(reply(overrun(), "ask me about rebasing at 2310"), Referral)
    assert isinstance(reply(overrun(), "ask me about rebasing at 2706").order, Fly)


def test_the_instructions_read_back_and_the_default_is_told():
    view = overrun().view(IRAN)
    told = ["helicopters stay", "helicopters flee at 2310", "AH-1/1 stays at 2706"]
    habits, own = describe(view, amend(view, Doctrine(), "; ".join(told)))
    assert own == told
    assert any(line.startswith("Helicopters: they flee") for line in habits)


def test_troops_are_told_to_hold_and_not_to_stay():
    with pytest.raises(Illegal, match="not a helicopter"):
        amend(overrun().view(IRAN), Doctrine(), "44QBH stays")


def test_a_hint_to_flee_speaks_of_safety_and_staying_leaves_nothing_unused():
    view = overrun().view(IRAN)
    assert "safest bases" in reason(view, Fly(("AH-1/1",), "2706"))
    assert unused(view) == []
