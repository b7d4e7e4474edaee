"""Twin games whose submarines and dummies have changed places look the same to everyone else."""

import re

import pytest

from engine.core.orders import Done
from engine.options.submarines.pool import markers
from engine.players.doctrine import PRESETS
from engine.players.simple import passive_order
from tests.bot.twins import Twins, owed, undrawn

pytestmark = pytest.mark.usefixtures("no_faults")

TRIES = ("status", "log events 1-999", "odds torpedo CVN1", "odds reveal sub 1", "odds sail SAG1 to gulf-sea", "map")


@pytest.mark.rule("SS1 1.1.2", "SS1 1.2.4", "SS1 1.4")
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

            def placed(real, dummies):
                return [
                    *(f"dive sub {each.number} to {dummies if each.dummy else real}" for each in own),
                    "hint",
                    "done",
                ]

            await twins.choose(placed("gulf-sea", "oman-sea"), placed("oman-sea", "gulf-sea"))
            await twins.play(owed("submarine-reveals", "non-allied"), passive_order)
            near = next(each.number for each in own if each.dummy), next(each.number for each in own if not each.dummy)
            await twins.choose(*([f"picket sub {number}", "done"] for number in near))
            await twins.play(owed("special-operations", "allied"), lambda view, rng: Done())
            await twins.pry(TRIES, ["torpedo ", "reveal sub "], ["map"])
            status = (await twins.say("ann", "status")).text("@ann")
    assert "Iran, Persian Gulf At Sea Box: 2 × face down." in status
