"""Twin games whose submarines and dummies have changed places look the same to everyone else."""

import re

import pytest

from engine.options.submarines.pool import markers
from engine.players.doctrine import PRESETS
from engine.players.simple import passive_order
from tests.bot.twins import Twins, owed, undrawn

pytestmark = pytest.mark.usefixtures("no_faults")

TRIES = ("status", "log events 1-999", "odds torpedo CVN1", "odds reveal sub 1", "odds sail SAG1 to gulf-sea", "map")


@pytest.mark.rule("SS1 1.1.3", "SS1 1.2.4", "SS1 1.4")
async def test_where_the_real_markers_are_shows_in_nothing(tmp_path, monkeypatch):
    monkeypatch.setitem(PRESETS, "default", PRESETS["off"])
    async with Twins(tmp_path, "bob", "submarines") as twins:
        with undrawn():
            for room in twins.rooms:
                await twins.enter_async_context(room)
                opened = await room.do("ann", "new tactical-surprise; join allied")
                room.code = re.search(r"Game (\w+):", opened.text())[1]
                await room.do("bob", "join non-allied")
                await room.do("bob", (await room.do("ann", "option add ss1-1.0")).command("Agree"))
                await room.do("ann", "start")
            await twins.play(owed("submarine-patrols", "allied"), passive_order)
            await twins.say("ann", "done")
            own = markers(await twins.rooms[0].game(), "non-allied")
            for each in own:
                await twins.say("bob", f"dive sub {each.number} to oman-sea")
            real, other_real = (each.number for each in own if not each.dummy)
            dummy, other_dummy = (each.number for each in own if each.dummy)
            await twins.play(lambda game: game.turn and owed("submarine-reveals", "non-allied")(game), passive_order)
            await twins.choose(*(["hint", f"picket sub {number}"] for number in (real, dummy)))
            await twins.play(owed("air-strikes", "allied"), passive_order)
            await twins.pry(TRIES, ["torpedo ", "reveal sub "], ["map"])
            await twins.play(owed("submarine-patrols", "non-allied"), passive_order)
            await twins.choose(*([f"dive sub {number} to gulf-sea"] for number in (other_real, other_dummy)))
            await twins.pry(TRIES, maps=["map"])
            status = (await twins.say("ann", "status")).text("@ann")
    assert "Iran, Persian Gulf At Sea Box: face down." in status
