"""A remembered map comes faster than a new one, so whether it is remembered must not depend on a secret."""

from random import Random

import pytest

import render
from engine.notation import write
from engine.players.doctrine import PRESETS
from engine.players.simple import passive_order
from tests.bot.room import Room
from tests.bot.twins import USERS, undrawn


@pytest.mark.usefixtures("no_faults")
@pytest.mark.parametrize(
    ("scenario", "decision", "secret"),
    [
        ("persian-incursion", "missile-placement", "hide real 2108"),
        ("tactical-surprise ss4-4.5.3.2", "commitment", "assign F-14/1"),
    ],
)
async def test_a_secret_order_has_only_its_own_sides_map_drawn_again(tmp_path, monkeypatch, scenario, decision, secret):
    monkeypatch.setitem(PRESETS, "default", PRESETS["off"])
    drawn = []

    def look(view, where):
        drawn.append(view.side)
        return [render.Picture("map.png", b"map", "")]

    async with Room(tmp_path) as room:
        with undrawn(), pytest.MonkeyPatch.context() as patch:
            patch.setattr(render, "look", look)
            await room.begin(scenario)
            while (game := await room.game()).decisions[0].tag != decision:
                side = game.waiting[0]
                await room.do(USERS[side], write(passive_order(game.view(side), Random(1))))
            drawn.clear()
            for user in ("ann", "eve", "bob"):
                await room.do(user, "map")
            assert drawn == ["allied", None, "non-allied"]
            drawn.clear()
            await room.do("bob", secret)
            for user in ("ann", "eve", "bob"):
                assert (await room.do(user, "map")).files(f"@{user}")
            assert drawn == ["non-allied"]
