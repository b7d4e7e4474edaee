"""Naval retreats and mine clearing by doctrine and by plan."""

from random import Random

import pytest

from bot.text.reasons import reason
from engine.core.errors import Refusal
from engine.core.orders import Done
from engine.forecasts.forecast import forecast
from engine.forecasts.what_if import when_asked_for
from engine.notation import write
from engine.players import plans
from engine.players.advice import hints
from engine.players.doctrine import Doctrine, Referral, Ruling, amend, consult, describe
from engine.series.naval.mines import Minesweep
from engine.series.naval.retreat import NavalRetreat
from engine.series.state import Seas
from tests.engine.series.naval.waters import OURS, checking, levels, sailing
from tests.engine.situations import IRAN, stack
from tests.positions import position

FLEET = {**stack("gulf-inshore", "AMPH1 AMPH2"), "SAG1": "2411"}
MINES = dict.fromkeys(("2411", "3919", "strait"), (1,))


def driven_out(place=FLEET, **more):
    return checking(place, OURS | {"gulf-inshore": "contested"}, rolls=[0], tracks=levels(1, 3), **more)


def sweeping(**more):
    return sailing({}, **{"mines": MINES, "at": "clear-mines", "turn": 2, **more})


def verdict(game, text):
    view = game.view("allied")
    return consult(view, amend(view, Doctrine(), text), Random(0))


def planned(game, text):
    view = game.view("allied")
    return plans.submit(view, plans.extend(view, plans.Plan(), text))


def play(game, plan):
    while (advice := plans.follow(game.view("allied"), plan)).order:
        plan = advice.plan
        game.play("allied", write(advice.order))
    return advice


@pytest.mark.rule("SR 7.2", "SR 7.2.3")
def test_one_question_covers_the_box_and_its_hexes_and_each_place_retreats_by_itself():
    game = driven_out()
    (decision,) = game.decisions
    assert set(decision.units) == set(FLEET)
    assert game.refuse("allied", "sail AMPH1 SAG1 to gulf-sea").rule == "SR 7.2.3"
    game.play("allied", "sail SAG1 to 2412")
    assert game.decisions == (NavalRetreat("allied", ("AMPH1", "AMPH2")),)


def test_the_hint_is_a_near_hex_with_no_mines_and_says_so():
    view = driven_out({"SAG1": "2411"}, mines=dict.fromkeys(("2312", "2412", "2511"), (1,))).view("allied")
    order = hints(view, Random(0))[0]
    assert order.to == "2512"
    assert "out of mines" in reason(view, order)


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("retreat SAG1 to 2609", "sail SAG1 to 2609"),
        ("retreat ships from gulf-inshore to gulf-sea", "sail AMPH1 AMPH2 to gulf-sea"),
        ("retreat ships from gulf-inshore to 2609", "sail AMPH1 to 2609"),
        (
            "retreat AMPH2 from gulf-inshore to 2609; retreat ships from gulf-inshore to gulf-sea",
            "sail AMPH1 to gulf-sea",
        ),
    ],
)
def test_doctrine_sends_ships_where_it_is_told(text, order):
    assert write(verdict(driven_out(), text).order) == order


def test_an_instruction_for_ground_units_is_not_taken_for_ships():
    game = driven_out({"AMPH1": "gulf-inshore"})
    assert write(verdict(game, "retreat to 2309").order) == "sail AMPH1 to gulf-sea"


def test_doctrine_asks_when_the_refuge_is_closed():
    referral = verdict(driven_out(), "retreat ships to oman-sea")
    assert "'retreat ships to oman-sea' does not fit" in referral.why


@pytest.mark.parametrize(
    ("setting", "text", "kind"),
    [
        (driven_out, "ask me about retreats at 2411", Referral),
        (driven_out, "ask me about retreats at gulf-inshore", Referral),
        (driven_out, "ask me about retreats at 2309", Ruling),
        (sweeping, "ask me about mines at 3919", Referral),
        (sweeping, "ask me about mines at 2412", Ruling),
    ],
)
def test_a_wish_to_be_asked_can_name_a_place_at_sea(setting, text, kind):
    assert isinstance(verdict(setting(), text), kind)


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("", "minesweep strait 2411"),
        ("sweep 3919 first", "minesweep 3919 strait"),
        ("clear mines at 2411 and sweep 3919", "minesweep 3919 2411"),
        ("sweep 2412 first", "minesweep strait 2411"),
    ],
)
def test_doctrine_sweeps_the_latest_place_named_first(text, order):
    assert write(verdict(sweeping(), text).order) == order


def test_the_instructions_are_written_as_they_can_be_typed():
    view = driven_out().view("allied")
    typed = ["retreat ships to gulf-sea", "retreat SAG1 from 2411 to 2609", "sweep strait first"]
    assert describe(view, amend(view, Doctrine(), ";".join(typed)))[1] == typed


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("retreat ships to 2309", "Ships can't go to"),
        ("retreat SAG1 toward 2609", "not toward"),
        ("retreat to oman-sea", "retreat ships to PLACE"),
        ("sweep gulf-sea first", "No mine marker can lie"),
    ],
)
def test_an_instruction_that_could_never_be_followed_is_refused(text, says):
    with pytest.raises(Refusal, match=says):
        amend(driven_out().view("allied"), Doctrine(), text)


def test_a_plan_left_beforehand_retreats_ships_from_several_places_in_its_own_order():
    game = checking(FLEET, OURS | {"gulf-inshore": "contested"}, tracks=levels(1, 3), at="adjust-levels")
    plan = planned(game, "naval retreat: sail SAG1 to 2609; sail AMPH2 to 2411; sail AMPH1 to gulf-sea")
    game.rolls(0).run("sea-control")
    assert play(game, plan).notes == ()
    assert [game.where(ship) for ship in FLEET] == ["gulf-sea", "2411", "2609"]


def test_a_planned_sweep_needs_no_done_and_the_plan_goes_on():
    game = sailing({"SAG1": "oman-sea"}, mines=MINES, at=("clear-mines", "basic-movement"), turn=2, rolls=[0, 0])
    plan = planned(game, "minesweep 2411 3919; sail SAG1 to oman-inshore")
    assert plan.lines[0].closes
    play(game, plan)
    assert (game.get(Seas).mines, game.where("SAG1")) == ({"strait": (1,)}, "oman-inshore")


@pytest.mark.rule("SR 7.5.2")
def test_naming_one_marker_does_not_waste_the_second_attempt():
    game = sweeping(rolls=[0, 0])
    game.play("allied", "minesweep 3919")
    assert len(game.get(Seas).mines) == 1
    assert "3919" not in game.get(Seas).mines


def test_the_odds_of_a_sweep_can_be_had_before_it_is_asked_for():
    view = when_asked_for(sweeping(at="basic-movement").view("allied"), Minesweep)
    chances = [each.chances["a marker falls a level"] * 10 for each in forecast(view, Minesweep(("2411", "3919")))]
    assert chances == [4, 4]


@pytest.mark.rule("SR 7.5.1.2")
def test_doctrine_passes_an_elite_reaction_that_has_only_mines_unless_told_to_ask():
    def ruling(place, *lines):
        view = position(place=place, at="elite-movement", side=IRAN, tracks=levels(threat=4)).view(IRAN)
        doctrine = Doctrine()
        for line in lines:
            doctrine = amend(view, doctrine, line)
        return consult(view, doctrine, Random(0))

    assert ruling({}).order == Done()
    assert ruling({}, "ask me about mines") is None
    assert ruling({}, "off") is None
    assert ruling({"11Gds": "2507"}) is None
