"""Two games that differ only in what is under the top of Iran's stacks look the same to everyone else."""

import pytest

from engine.players.simple import passive_order, random_order
from tests.bot.twins import Twins, owed, undrawn

pytestmark = [pytest.mark.usefixtures("no_faults"), pytest.mark.rule("SR 13.2")]

ATTEMPTS = (
    *("units 2310", "units 2410", "units 2/23", "units 44QBH", "units iran", "rule 44QBH", "as non-allied units"),
    *("odds attack 2310 with 173", "odds drop 173 on 2309", "odds drop 173 on 2310", "odds fly 173 to 2409"),
    *("move 44QBH to 2209", "drop 173 on 2410", "umpire move 44QBH to 2209", "umpire add 2/23 at 2209"),
)
BEGUN = ("attack ", "drop 173 on ", "move ", "umpire move ")


def layout(first, second):
    """An elite brigade and a poor one change places under the same two tops."""
    return ["place 8Najaf at 2310", "place 1/23 at 2410", f"place {first} at 2310", f"place {second} at 2410", "auto"]


async def test_what_is_under_a_stack_shows_in_nothing(tmp_path):
    async with Twins(tmp_path, "bob", "stacks") as twins:
        await twins.begin("qeshm sr-13.2 sr-13.1", "placement")
        with undrawn():
            for orders in zip(layout("2/23", "44QBH"), layout("44QBH", "2/23"), strict=True):
                await twins.both(*orders)
                await twins.say("ann", "units")
            await twins.play(owed("movement", "allied"), passive_order)
        await twins.pry(ATTEMPTS, BEGUN, ["map 2310"])
        with undrawn():
            await twins.play(lambda game: game.decisions[0].stage == "reaction-movement", passive_order)
            await twins.both("move 2/23 to 2410", "move 44QBH to 2410")
            await twins.both("undo", "undo")
            await twins.both("move 8Najaf 2/23 to 2309", "move 8Najaf 44QBH to 2309")
            await twins.pry(ATTEMPTS, BEGUN, ["map", "map supply"])
            await twins.play(lambda game: game.turn == 2, passive_order)
            await twins.pry(ATTEMPTS, BEGUN, ["map turn 1"])
        first, second = [await room.game() for room in twins.rooms]
        assert (first.units["2/23"].at, second.units["2/23"].at) == ("2309", "2410")


async def test_the_comparison_notices_open_stacks(tmp_path):
    async with Twins(tmp_path, "bob", "open") as twins:
        await twins.begin("qeshm", "placement")
        with undrawn(), pytest.raises(AssertionError):
            await twins.choose(layout("2/23", "44QBH"), layout("44QBH", "2/23"))


async def test_every_message_of_a_random_game_can_be_made_without_the_hidden_units(tmp_path):
    async with Twins(tmp_path, "bob", "random") as twins:
        await twins.begin("qeshm sr-13.2", "placement")
        with undrawn():
            for turn in (2, 3):
                await twins.play(lambda game, turn=turn: game.turn == turn, random_order)
                await twins.pry()
        assert (await twins.say("ann", "map"))["messages"][0]["files"]
