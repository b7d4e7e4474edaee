"""Plans and doctrine of release 0.1 follow their orders to where those are now given."""

import json

import pytest

import scenarios
from bot.storage.carrying.delegations import carried_doctrine, carried_plan
from engine.players.doctrine.instructions import Doctrine, Instruction
from engine.players.plans.following import follow
from engine.players.plans.plan import Line, Plan, upcoming
from tests.bot.formats.saved import SavedRoom
from tests.bot.formats.stops import corner, give, owed
from tests.bot.formats.test_carrying import altering, keep_only


def moved(game, side, stage, *orders, ahead=0):
    """Return each line's stage, how many times ahead it is for, and its order."""
    view = game.view(side)
    plan = Plan(tuple(Line(stage, upcoming(view, stage) + ahead, order) for order in orders))
    lines = carried_plan(game, side, plan).lines
    return [(line.stage, line.number - upcoming(view, line.stage), line.order) for line in lines]


def test_the_lines_of_a_strike_phase_go_to_their_own_stages(carried):
    _, game = carried("advanced", "air-strikes-2")
    assert moved(
        game,
        "non-allied",
        "air-strikes",
        "airstrike on dhafra-airbase with Su-24/1",
        "airstrike on strait-minefield with F-4/1 F-4/2 escort F-14/1",
        "bombard 1/82 with HQ-MoM",
        "engage CVN1 with SAG-PRC",
        "done",
    ) == [
        ("air-strikes", 0, "airstrike on dhafra-airbase with Su-24/1"),
        ("aerial-mining", 0, "airmine strait escort F-14/1"),
        ("hq-strikes", 0, "bombard 1/82 with HQ-MoM"),
        ("surface-action", 0, "engage CVN1 with SAG-PRC"),
        ("air-strikes", 0, "done"),
        ("hq-strikes", 0, "done"),
        ("surface-action", 0, "done"),
    ]


def test_a_line_for_the_next_strike_phase_is_not_given_in_this_one(carried):
    _, game = carried("advanced", "air-strikes-2")
    orders = ("bombard 44QBH with HQ-82", "bombard 44QBH with AH-64/82")
    assert moved(game, "allied", "air-strikes", *orders) == [
        ("hq-strikes", 1, orders[0]),
        ("air-strikes", 0, orders[1]),
    ]


def test_the_lines_of_replacements_go_to_their_own_stages(carried):
    _, game = carried("advanced", "logistics-1")
    orders = ("repair iran-sams", "repair iran-airmobile", "demolish 2507-port", "station F-4/1 at iran", "refit F-4/1")
    lines = moved(game, "non-allied", "replacements", *orders, ahead=1)
    stages = ("repairs", "replacements", "demolition", "air-rebasing", "replacements")
    assert lines == [(stage, 1, order) for stage, order in zip(stages, orders, strict=True)]


def test_a_planned_repair_is_made_in_the_turn_that_it_was_for(carried):
    _, game = carried(
        "advanced", "replacements-1", lambda state: corner(state, "damage").update(levels={"dhafra-airbase": 3})
    )
    number = upcoming(game.view("allied"), "replacements")
    plan = Plan((Line("replacements", number, "repair dhafra-airbase"),), submitted=True)
    plan = carried_plan(game, "allied", plan)
    while owed(game) != [("allied", "repairs")]:
        give(game, "allied", "done")
    assert follow(game.view("allied"), plan).order.target == "dhafra-airbase"


def test_what_doctrine_said_of_replacements_holds_for_repairs_where_there_are_any():
    doctrine = Doctrine(instructions=(Instruction("ask", word="replacements"),))
    games = scenarios.load().scenarios
    assert [each.word for each in carried_doctrine(games["tactical-surprise"], doctrine).instructions] == [
        "replacements",
        "repairs",
    ]
    assert carried_doctrine(games["qeshm"], doctrine) == doctrine


@pytest.mark.usefixtures("sketches", "no_faults", "unrehearsed")
async def test_the_migration_carries_plans_and_doctrine(tmp_path):
    room = keep_only(SavedRoom(tmp_path, "arrangements"), "plans-advanced")
    with altering(room) as connection:
        details = json.loads(connection.execute("SELECT details FROM games").fetchone()[0])
        kept = details["delegations"]["non-allied"]
        kept["plan"] = json.dumps({"lines": [{"stage": "replacements", "number": 1, "order": "repair iran-sams"}]})
        kept["doctrine"] = json.dumps({"instructions": [{"verb": "ask", "word": "replacements"}]})
        connection.execute("UPDATE games SET details = ?", (json.dumps(details),))
    async with room:
        room.visit("plans-advanced")
        await room.do("bob", "status")
        plan = (await room.do("bob", "plan")).text("@bob").lower()
        assert plan.index("repairs") < plan.index("repair iran-sams")
        assert "about repairs" in (await room.do("bob", "doctrine")).text("@bob")


def test_the_marines_msu_is_built_in_the_combat_segment_and_a_helicopter_flies_alone(carried):
    _, game = carried("advanced", "movement-3")
    orders = ("build usmc-msu at 2507", "fly AH-64/82 to 2310 escort 1", "fly 1/101 to 2310 escort 1", "done")
    assert moved(game, "allied", "movement", *orders) == [
        ("movement", 0, "fly AH-64/82 to 2310"),
        ("movement", 0, "fly 1/101 to 2310 escort 1"),
        ("movement", 0, "done"),
        ("combat", 0, "build usmc-msu at 2507"),
    ]
