"""Two games with the same seed and public orders, which differ only in a secret, look the same to everyone else."""

import re

import pytest

from engine.players.doctrine import PRESETS
from engine.players.simple import passive_order, random_order
from tests.bot.twins import EAST, FIRST, SWAPPED, WEST, Twins, at_once, hide, undrawn

pytestmark = pytest.mark.usefixtures("no_faults")


EXCHANGED = {WEST[0], *WEST[5:], EAST[0], *EAST[7:]}


def sometimes_random(view, rng):
    """Busy enough to stir up every kind of message, and idle enough to get on."""
    return (random_order if rng.random() < 0.35 else passive_order)(view, rng)


def dithering(real):
    return [
        "hide real 2108",
        "undo",
        "hide dummy 2106 5914",
        "hide none 2106 5914",
        *(hide("dummy", {*gulf} - real) for gulf in (EAST, WEST)),
        hide("real", real),
        "undo",
        "status",
        "hint",
        hide("real", real),
        "done",
    ]


@pytest.mark.rule("GSR 17.1.2")
async def test_the_target_port_shows_in_nothing_until_the_game_ends(tmp_path):
    attempts, begun = ("target 3918", "target 6218", "units 3918", "as allied status", "as allied export"), ("target ",)
    async with Twins(tmp_path, "ann", "ports") as twins:
        await twins.begin("any-old-port", "target")
        await twins.choose(["target 3918"], ["hint", "target chabahar"])
        await twins.pry(attempts, begun, ["map"])
        with undrawn():
            await twins.play(lambda game: game.turn == 2, sometimes_random)
            await twins.pry(attempts, begun, ["map 6218"])
            for user in ("bob", "eve"):
                await twins.say(user, "replay")
            last = await twins.play(lambda game: False, passive_order)
            await twins.pry(attempts, begun)
            endings = [(await room.do(*last)).text("#table") for room in twins.rooms]
    assert [re.findall(r"their target, .*?\((\d+)\)", ending) for ending in endings] == [["3918"], ["6218"]]


@pytest.mark.rule("GSR 5.5.3.1", "GSR 5.5.3.2", "GSR 5.5.3.3")
@pytest.mark.parametrize(
    ("real", "orders", "drawn"),
    [(SWAPPED, at_once, ["map 2604"]), (EXCHANGED, dithering, [])],
    ids=["other markers are real", "six and four, after second thoughts"],
)
async def test_which_markers_are_real_shows_in_nothing_until_one_is_revealed(
    tmp_path, monkeypatch, real, orders, drawn
):
    # Left to itself, doctrine would fire markers that are real in only one of the games, which reveals them.
    monkeypatch.setitem(PRESETS, "default", PRESETS["off"])
    differing = FIRST ^ real
    attempts = ("strike 2604 with 1", "fire 2604", "hide none 2604", "units 2604", "as non-allied log 0")
    attempts += ("odds strike 2604 with 1", "odds detect 2604", "odds sail AMPH1 to gulf-sea")
    begun = ("detect ", "strike ", "fire ", "hide real ")
    async with Twins(tmp_path, "bob", orders.__name__) as twins:
        await twins.begin("persian-incursion", "missile-placement")
        with undrawn():
            await twins.choose(at_once(FIRST), orders(real))
            await twins.pry([*attempts, "undo"], begun, ["map"])
            await twins.play(lambda game: game.decisions[0].tag == "sea-denial", passive_order)
            assert (await twins.say("bob", f"fire {WEST[0]}"))["ok"]
            await twins.play(lambda game: game.decisions[0].tag == "detection", passive_order)
            await twins.pry(attempts, begun)
            await twins.play(lambda game: game.decisions[0].tag != "detection", random_order, differing)
            await twins.play(lambda game: game.turn == 2, sometimes_random, differing)
        await twins.pry(attempts, begun, drawn)


@pytest.mark.rule("GSR 5.5.3.1")
async def test_an_unfinished_layout_shows_in_nothing(tmp_path):
    async with Twins(tmp_path, "bob", "unfinished") as twins:
        await twins.begin("persian-incursion", "missile-placement")
        with undrawn():
            for text in dithering(EXCHANGED)[:-1]:
                assert (await twins.rooms[1].do("bob", text)).readers == {"@bob"}
            await twins.pry(["undo", "hide none 2604", "auto"], ["hide none "], ["map"])


async def test_the_comparison_notices_a_leak(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.iran.state.Missiles.seen_by", lambda missiles, side: missiles)
    async with Twins(tmp_path, "bob", "leak") as twins:
        await twins.begin("persian-incursion", "missile-placement")
        with undrawn(), pytest.raises(AssertionError):
            await twins.choose(at_once(FIRST), at_once(SWAPPED))
