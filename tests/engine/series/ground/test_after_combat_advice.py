"""How hints, doctrine, plans, prompts and `odds` deal with retreats, stands and advances."""

from random import Random

import pytest

from bot.text.prompts import prompt
from engine.core.orders import Done
from engine.forecasts.forecast import forecast
from engine.notation import parse, write
from engine.players import plans
from engine.players.advice import hints
from engine.players.doctrine import Doctrine, amend, consult
from engine.series.decisions import Combat
from engine.series.ground.advice.aims import aims_of
from engine.series.ground.advice.attack_value import attack_value
from engine.series.orders import Attack
from tests.engine.series.ground.battlefield import HEX, facing, strike
from tests.engine.series.ground.test_advance import emptied
from tests.engine.series.ground.test_retreat import HILL, WALL, driven_out
from tests.engine.situations import IRAN, stack


def verdict(game, text="", side="allied"):
    view = game.view(side)
    return consult(view, amend(view, Doctrine(), text), Random(0))


def given(game, text="", side="allied"):
    return write(verdict(game, text, side).order)


def hinted(game, side="allied"):
    return write(hints(game.view(side), Random(0))[0])


def said(game, side="allied"):
    return "".join(getattr(span, "text", span) for span in prompt(game.view(side)))


def failed_to_stand(ids, target=HEX, start="4709", features=HILL):
    game = driven_out(stack(target, ids), features, 9, target=target, start=start)
    game.play("allied", "stand")
    return game


def test_doctrine_retreats_where_it_was_told_or_stops():
    game = driven_out({"3/25": HEX})
    assert given(game, "retreat from 4710 to 4811") == "retreat 3/25 to 4811"
    assert "does not fit" in verdict(game, "retreat from 4710 to 4711").why


def test_a_retreat_prefers_friends_that_have_room():
    game = driven_out({"3/25": HEX, **stack("4712", "173 1/82 1/10 1/101"), "2/82": "4811"})
    assert given(game) == "retreat 3/25 to 4811"
    assert not hinted(game).endswith("4712")


def test_a_step_is_paid_to_stay_only_where_the_place_matters():
    elsewhere = failed_to_stand("1/82 2/82")
    assert "lose UNIT" in said(elsewhere)
    assert given(elsewhere).startswith("retreat")
    assert hinted(elsewhere).startswith("retreat")
    assert given(elsewhere, "hold 4710") == "lose 2/82"
    objective = failed_to_stand("1/82 2/82", "2410", "2409", "2410:highland")
    assert given(objective) == hinted(objective) == "lose 2/82"
    assert given(objective, "yield 2410").startswith("retreat")


def test_the_last_step_is_never_paid():
    game = failed_to_stand("1/82", "2410", "2409", "2410:highland")
    assert given(game, "hold 2410").startswith("retreat")
    assert hinted(game).startswith("retreat")


def test_surrounded_units_stay_unless_told_to_yield():
    game = driven_out({"1/101": HEX, **WALL, "18aG": "4711"}, "4714:air=airfield", control={"4714": "allied"})
    assert "no way out by land" in said(game)
    assert "by helicopter to 4714" in said(game)
    assert given(game) == hinted(game) == "done"
    assert given(game, "yield 4710") == "retreat 1/101 to 4714"
    (check,) = forecast(game.view("allied"), Done())
    assert check.results.count("it loses a step") == 3


@pytest.mark.parametrize(
    ("order", "title"), [("retreat to 4712", "passing the enemy zone at 4711"), ("retreat to 4714", "Air defense")]
)
def test_odds_show_what_a_retreat_rolls_for(order, title):
    game = driven_out({"1/101": HEX, **WALL, "18aG": "4810"}, "4714:air=airfield", control={"4714": "allied"})
    view = game.view("allied")
    (roll,) = forecast(view, parse(view, order))
    assert title in roll.title


def test_a_plan_that_says_stay_sends_only_the_weakest():
    game = facing({**stack("4709", "1/82 1/7"), "1/1IH": HEX})
    view = game.view("allied")
    plan = plans.submit(view, plans.extend(view, plans.Plan(), "attack 4710 with 1/82 1/7; stay"))
    plan = plans.follow(view, plan).plan
    strike(game, "attack 4710 with 1/82 1/7", "-/2R")
    assert write(plans.follow(game.view("allied"), plan).order) == "advance 1/7"


def test_the_computer_knows_that_a_trapped_defender_stays():
    def chance(place):
        view = facing({**stack("4709", "1/82 2/82"), **stack(HEX, "8Najaf 44QBH"), **place}).view("allied")
        order = Attack(HEX, ("1/82", "2/82"))
        return attack_value(view, aims_of(view, "allied"), Combat("allied", "basic"), order).chance

    ring = dict(zip(["1/7", "2/7", "3/7", "1/4", "2/4"], ["4809", "4810", "4711", "4610", "4609"], strict=True))
    assert chance(ring) == 0 < chance({})


def test_the_computer_attacks_from_an_overstacked_hex_with_those_that_fit():
    game = facing({**stack("4709", "3/92 3/88 8Najaf 14IH"), "1/7": HEX}, side=IRAN)
    assert hinted(game, IRAN).startswith("attack 4710")


def test_the_defender_of_an_overstacked_hex_is_told_who_fights():
    game = facing({"173": "4709", **stack(HEX, "8Najaf 14IH 44QBH")})
    game.play("allied", "attack 4710 with 173")
    assert "only 8Najaf and 14IH will defend it" in said(game, IRAN)


def test_the_computer_is_not_drawn_off_qeshm_by_an_easy_attack():
    game = facing({**stack("2209", "173 1/82 2/82"), "44QBH": "2208"})
    assert not any(write(order).startswith("attack 2208") for order in hints(game.view("allied"), Random(0)))


def test_the_prompt_for_an_advance_says_whom_each_bare_order_sends():
    game = emptied(stack("4709", "1/25 2/25 3/25"))
    assert "stay sends only 3/25" in said(game)
    assert "advance sends 1/25 and 2/25" in said(game)
