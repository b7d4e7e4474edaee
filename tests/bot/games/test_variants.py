"""The scenarios for one player and for three at the table: seats, the deal, and who may know what."""

import asyncio
import json
import re
from pathlib import Path

import pytest

from bot.cli import main
from engine.iran.missiles import placement
from engine.iran.state import Missiles
from engine.players.doctrine import PRESETS
from tests.bot.room import Room
from tests.bot.twins import FIRST, SWAPPED, Twins, at_once, contents, undrawn

pytestmark = pytest.mark.usefixtures("no_faults")

SEATS = {"ann": "us", "bob": "ru", "cat": "prc"}
LOOKS = ("status", "hint", "map", "log events 1-999", "units targets", "export")


@pytest.fixture(autouse=True)
def nothing_is_drawn():
    with undrawn():
        yield


async def begin(room, scenario="oil-must-flow", seats=SEATS):
    room.code = re.search(r"Game (\w+):", (await room.do("ann", f"new {scenario}")).text())[1]
    for user, side in seats.items():
        await room.do(user, f"join {side}")
    return await room.do("ann", "start")


async def script(say, *lines):
    return [await say(*line.split(": ")) for line in lines][-1]


@pytest.mark.rule("SS4 7.1.1", "SS4 7.1.3")
async def test_the_players_move_to_the_sides_that_they_claim_and_back_on_a_rollback(tmp_path):
    async with Room(tmp_path, on_disk=True) as room:
        assert "House rules" in (await begin(room)).text("#table")
        await room.do("cat", "doctrine off")
        dealt = await script(room.do, "ann: bid 2", "bob: bid 0", "cat: bid 6", "cat: claim usa", "ann: claim russia")
        assert "ann plays Russia, bob plays China and cat plays the US" in dealt.text("#table")
        assert all("id for an Iranian branch" in dealt.text(f"@{user}") for user in SEATS)
        await room.restart()
        await room.refuse("forbidden", "ann", "as us bid 0")
        assert "US doctrine" in (kept := (await room.do("cat", "doctrine")).text()) and ": off" in kept
        assert (await room.do("cat", "bid 4"))["waiting"] == ["ann", "bob"]
        await script(room.do, "ann: umpire rollback turn 0 bidding for sides", "bob: agree", "cat: agree")
        assert "US: ann; Russian: bob; Chinese: cat" in (await room.do("eve", "status")).text()


@pytest.mark.rule("SS4 7.1.1", "SS4 7.1.3")
async def test_a_bid_and_the_missiles_show_to_neither_rival(tmp_path, monkeypatch):
    monkeypatch.setitem(PRESETS, "default", PRESETS["off"])
    async with Twins(tmp_path / "bids", "bob", "bids") as twins:
        for room in twins.rooms:
            await begin(await twins.enter_async_context(room))
        await twins.choose(["bid 0"], ["hint", "bid 20"])
        await twins.pry(["as ru log", "log events 1-999", "undo"], ["bid "], ["map"])
        await script(twins.say, *(f"cat: {text}" for text in LOOKS))
        await twins.say("ann", "bid 2")
    async with Twins(tmp_path / "missiles", "bob", "missiles") as twins:
        for room in twins.rooms:
            await begin(await twins.enter_async_context(room))
        bids = ("ann: bid 4", "bob: bid 2", "cat: bid 0")
        await script(twins.say, *bids, "ann: claim us", "bob: claim ru", *bids, "ann: claim irgc", "bob: claim irin")
        while (decision := (await twins.rooms[0].game()).decisions[0]).tag != "missile-placement":
            user = next(user for user, side in SEATS.items() if side == decision.side)
            assert (await twins.say(user, "auto" if decision.tag == "placement" else "done"))["ok"]
        await twins.choose(at_once(FIRST), at_once(SWAPPED))
        await script(twins.say, *(f"{user}: {text}" for user in ("ann", "cat") for text in LOOKS))


@pytest.mark.rule("SS4 7.3")
async def test_the_only_player_is_shown_nothing_of_which_markers_are_real(tmp_path, monkeypatch):
    finish = placement._finish
    async with Twins(tmp_path, "nobody", "solo") as twins:
        twins.rival = "ann"
        for room, flipped in zip(twins.rooms, (False, True), strict=True):

            def hidden(game, decision, layout, flipped=flipped):
                finish(game, decision, {hex: real != flipped for hex, real in layout.items()})

            monkeypatch.setattr(placement, "_finish", hidden)
            await begin(await twins.enter_async_context(room), "bootless", {"ann": "allied"})
        first, second = [(await room.game()).get(Missiles) for room in twins.rooms]
        assert first != second
        await script(twins.say, "ann: done", "ann: done")
        for text in ("status", "hint", "map", "log events 1-999", "units targets", "as non-allied log", "export"):
            exported = await twins.say("ann", text)
        assert "layout-changed" not in contents(exported.files("@ann")[0])
        assert not (await twins.say("ann", "seat join non-allied"))["ok"]
        room = twins.rooms[0]
        assert (await room.do("ann", "resign confirm"))["winner"] == "non-allied"
        assert "layout-changed" in contents((await room.do("ann", "export")).files("@ann")[0])


@pytest.mark.rule("SS4 7.1.1")
async def test_the_record_verifies_unless_a_bid_is_altered(tmp_path, capsys):
    async with Room(tmp_path) as room:
        await begin(room)
        bids = ("ann: bid 4", "bob: bid 2", "cat: bid 0")
        await script(room.do, *bids, "ann: claim us", "bob: claim ru", *bids, "ann: claim irgc", "bob: claim irin")
        ending = ("ann: done", "ann: intervene cw 1", "ann: draw", "bob: agree", "cat: agree", "ann: export")
        (path,) = (await script(room.do, *ending)).files("@ann")
    assert await asyncio.to_thread(main, ["verify", path]) == 0
    await asyncio.to_thread(raise_a_bid, Path(path))
    assert await asyncio.to_thread(main, ["verify", path]) == 1
    assert "The us side's bids are not those that were sealed" in capsys.readouterr().out


def raise_a_bid(path):
    record = json.loads(path.read_text())
    next(entry["event"] for entry in record["events"] if entry["event"]["tag"] == "bids-ranked")["bids"][0][1] = [6]
    path.write_text(json.dumps(record))
