import pytest

import render
from tests.bot.commands.campaign.playing import Theaters


@pytest.fixture
def outlines(sketches, monkeypatch):
    monkeypatch.setattr(
        render, "campaign", lambda seen, code: render.Picture("c.png", b"\x89PNG\r\n\x1a\n", str(hash(repr(seen))))
    )


@pytest.fixture
async def war(tmp_path, outlines, no_faults):
    async with Theaters(tmp_path) as room:
        yield room
