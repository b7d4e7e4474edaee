"""Submarine markers in chat."""

import re

import pytest

from engine.options.submarines.pool import markers
from engine.players.doctrine import PRESETS
from tests.bot.twins import undrawn

pytestmark = pytest.mark.usefixtures("no_faults")


async def test_a_marker_is_placed_by_buttons_and_can_be_taken_back(room, monkeypatch):
    monkeypatch.setitem(PRESETS, "default", PRESETS["off"])
    with undrawn():
        room.code = re.search(r"Game (\w+):", (await room.do("ann", "new strategic-surprise; join allied")).text())[1]
        await room.do("bob", "join non-allied")
        await room.do("bob", (await room.do("ann", "option add ss1-2.0")).command("Agree"))
        await room.do("ann", "start")
        while (game := await room.game()).decisions[0].tag != "submarine-patrols":
            await room.do(*await room.hint())
        assert "submarines" in (await room.do("ann", "doctrine ask submarines")).text("@ann")
        real = next(each for each in markers(game, "allied", "arriving") if not each.dummy)
        heard = await room.do("ann", "order")
        for label in (f"Sub {real.number} ({real.boat.name})", "Persian Gulf At Sea Box"):
            heard = await room.do("ann", heard.command(label))
        assert "is bound for" in heard.text("@ann")
        assert heard.text("#table") == ""
        await room.do("ann", "undo")
    assert not any(each.bound for each in markers(await room.game()))
