"""What a retreat leaves to its owner, and which unit checks against which rating."""

import pytest

from engine.core.choices import legal_orders
from engine.forecasts import forecast
from engine.notation import parse, write
from engine.series import events
from engine.series.air.airmobile_points import airmobile_limit
from engine.series.decisions import Losses, Withdrawal
from engine.series.ground.retreat_paths import retreats
from engine.series.territory import claimant
from tests.engine.series.ground.battlefield import HEX, facing, steps, strike
from tests.engine.series.ground.routs import HILL, LIFT, WALL, driven_out, over
from tests.engine.situations import IRAN, moving, stack

# The only way out is by 4711, which is in the zone of the two brigades at 4810.
GAUNTLET = {**WALL, "18aG": "4810"}
SURROUNDED = {**WALL, "18aG": "4711"}


def checks(game, rule):
    return [event.most for event in game.events(events.Tested) if event.rule == rule]


def offered(game):
    return {write(order) for order in legal_orders(game.view("allied"))}


@pytest.mark.rule("SR 9.8.5", "SR 8.1.1.1", "GSR 5.1")
@pytest.mark.parametrize("others", ["173 1/82 3/82 3/25", "16UK 1UAE"], ids=["overstacked", "mixed"])
def test_a_unit_checks_in_a_zone_without_the_penalty_of_the_stack_that_it_left(others):
    game = driven_out({**stack(HEX, f"{others} 2/82"), **GAUNTLET})
    view = game.view("allied")
    (odds,) = forecast(view, parse(view, "retreat 2/82 to 4712"))
    assert odds.results.count("it holds together") == 8
    game.rolls(7).play("allied", "retreat 2/82 to 4712")
    assert (checks(game, "SR 9.8.5"), steps(game, "2/82")) == ([7], [2])


@pytest.mark.rule("SR 9.8.4")
def test_the_owner_chooses_which_of_the_least_efficient_pays_for_being_trapped():
    # 173 leads and is reduced, to the Efficiency of 6 that 3/25 has.
    game = driven_out({**stack(HEX, "173 3/25 1/10"), **SURROUNDED}, "", 7, reduced=["3/25"])
    assert game.decisions == (Losses("allied", ("173", "3/25"), 1, "unable to retreat", "SR 9.8.4"),)
    assert game.refuse("allied", "lose 1/10")
    game.play("allied", "lose 3/25")
    assert (steps(game, "173 3/25 1/10"), checks(game, "SR 9.8.4"), over(game)) == ([1, 0, 2], [6], True)


@pytest.mark.rule("SR 9.8.3", "SR 9.8.4")
@pytest.mark.parametrize(("order", "left"), [("lose 3/25", 0), ("stay", 1)])
def test_a_lone_trapped_unit_that_fails_to_stand_may_pay_or_check(order, left):
    game = driven_out({"3/25": HEX, **SURROUNDED}, HILL, 9, 0)
    assert game.decisions == (Withdrawal("allied", HEX, may_stand=False, may_pay=True),)
    game.play("allied", order)
    assert steps(game, "3/25") == [left]


def sheltering_with(host, features):
    """Return the game once 1/82, reduced, has retreated to the host in 4712, which 3/88 can attack."""
    game = driven_out({"1/82": HEX, host: "4712", "3/88": "4713"}, features)
    game.play("allied", "retreat to 4712")
    game.play(IRAN, "advance")
    return game


@pytest.mark.rule("SR 9.8.6", "SR 9.8.3")
@pytest.mark.parametrize(("payer", "shaken"), [("3/25", [6]), ("1/82", [])])
def test_units_that_had_retreated_there_check_if_the_last_defender_is_the_price_of_staying(payer, shaken):
    game = strike(sheltering_with("3/25", "4712:highland"), "attack 4712 with 3/88", "1/1R", side=IRAN)
    game.rolls(9, 0).play("allied", "stand", f"lose {payer}")
    assert checks(game, "SR 9.8.6") == shaken


@pytest.mark.rule("SR 9.8.6", "SR 9.8.4")
@pytest.mark.parametrize(("roll", "shaken"), [(6, []), (7, [6])])
def test_they_check_if_the_last_defender_is_trapped_and_falls(roll, shaken):
    rivers = " ".join(f"4712-{hex}:river" for hex in ("4611", "4612", "4811", "4812", "4711"))
    game = strike(sheltering_with("3/25", rivers), "attack 4712 with 3/88", "-/1R", side=IRAN)
    game.rolls(roll, 0).play("allied", f"retreat 1/82 to {min(retreats(game.game, game.units['1/82']))}")
    assert (checks(game, "SR 9.8.4"), checks(game, "SR 9.8.6")) == ([6], shaken)


@pytest.mark.rule("SR 9.8.2", "SR 8.5.5")
@pytest.mark.parametrize(("words", "points_left"), [("", 1), (" by AMPH1", 1), (" points", 0)])
def test_marines_choose_whose_helicopters_take_them_out(words, points_left):
    place = {"AMPH1": "2411", **stack("2410", "173 1/7")}
    game = driven_out(place, target="2410", start="2409", control={"2310": "allied"}, tracks=LIFT)
    order = f"retreat 1/7 to uae{words}"
    assert order in offered(game)
    assert game.refuse("allied", "retreat 173 to uae by AMPH1").rule == "SR 8.5.5"
    assert game.refuse("allied", "retreat 1/7 to uae by AMPH1 points").rule == "SR 8.5.5"
    assert game.refuse("allied", "retreat 1/7 to 2209 points").rule == "SR 9.8.2"
    game.rolls(9).play("allied", order)
    assert (game.where("1/7"), airmobile_limit(game.game, "US").left(game.game)) == ("uae", points_left)


@pytest.mark.rule("SR 9.8.2", "SR 8.4.1.3")
def test_a_retreat_may_join_friends_who_stand_in_an_enemy_installation_without_a_marker():
    game = moving({"173": "2309", "1/82": "2409", "3/25": "2509"})
    game.play("allied", "move 173 to 2310")
    assert "2309" not in retreats(game.game, game.units["3/25"])
    game.play("allied", "move 1/82 to 2309")
    assert "2309" in retreats(game.game, game.units["3/25"])


@pytest.mark.rule("SR 9.8.1", "SR 8.4")
def test_the_owner_is_asked_the_way_if_it_decides_who_holds_a_beach():
    # The only end is 4217, by the beach at 4318 or by 4317.
    blocked = {"1/30": "4517", "2/30": "4518", "3/30": "4316", "14IS": "4216", "18aG": "4218"}
    game = facing({"3/25": "4417", "3/92": "4416", **blocked}, side=IRAN)
    strike(game, "attack 4417 with 3/92", "-/1R", side=IRAN)
    assert offered(game) == {"retreat to 4217", "retreat to 4217 via 4317", "retreat to 4217 via 4318"}
    game.play("allied", "retreat to 4217 via 4318")
    assert claimant(game.game, "4318") == "allied"
