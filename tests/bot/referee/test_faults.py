import re

import pytest

from bot import text
from bot.notify import prompts
from bot.storage import requests
from engine.core.game import Game


def fail(*_):
    raise RuntimeError("a secret in a traceback")


@pytest.mark.parametrize(("owner", "name"), [(Game, "_run"), (requests, "add")], ids=["engine", "last write"])
async def test_a_fault_rolls_back_and_leaves_the_game_playable(fallible_room, monkeypatch, caplog, owner, name):
    room = fallible_room
    await room.begin()
    with monkeypatch.context() as broken:
        broken.setattr(owner, name, fail)
        answer = await room.refuse("internal", "bob", "auto", id="retried")
    assert re.search(r"reference number (\d{8})", answer.text())[1] in caplog.text
    assert "secret" not in answer.text()
    assert (await room.do("bob", "auto", id="retried"))["waiting"] == ["ann"]


@pytest.mark.parametrize(("owner", "name"), [(text, "narrate"), (text, "prompt"), (prompts, "hints")])
async def test_a_fault_in_wording_or_hints_does_not_stop_play(fallible_room, monkeypatch, owner, name):
    room = fallible_room
    await room.begin()
    monkeypatch.setattr(owner, name, fail)
    await room.do("bob", "auto")
    assert (await room.do(*await room.hint())).to("#table")


async def test_a_damaged_game_harms_no_other(fallible_room):
    room = fallible_room
    await room.begin()
    async with room.table.bot.database.writing() as db:
        await db.run("UPDATE games SET state = '{'")
    await room.refuse("internal", "bob", "auto")
    await room.begin(channel="other")
    await room.do("bob", "auto", channel="other")
