"""Submarine markers in chat."""

import re

import pytest

from engine.options.submarines.pool import markers
from engine.players.doctrine import PRESETS
from tests.bot.twins import undrawn

pytestmark = pytest.mark.usefixtures("no_faults")


async def test_a_marker_is_placed_by_buttons_and_the_table_sees_only_its_back(room, monkeypatch):
    monkeypatch.setitem(PRESETS, "default", PRESETS["off"])
    with undrawn():
        room.code = re.search(r"Game (\w+):", (await room.do("ann", "new strategic-surprise; join allied")).text())[1]
        await room.do("bob", "join non-allied")
        await room.do("bob", (await room.do("ann", "option add ss1-2.0")).command("Agree"))
        await room.do("ann", "start")
        while (game := await room.game()).decisions[0].tag != "submarine-patrols":
            await room.do(*await room.hint())
        assert "submarines" in (await room.do("ann", "doctrine ask submarines")).text("@ann")
        drawn = markers(game, "allied", "arriving")[0]
        heard = await room.do("ann", "order")
        heard = await room.do("ann", heard.command("Persian Gulf At Sea Box"))
    assert f"Sub {drawn.number}, {drawn.boat}, goes to" in heard.text("@ann")
    assert "US submarine marker in Persian Gulf At Sea Box is placed face down" in heard.text("#table")
    assert drawn.boat.name not in heard.text("#table")
