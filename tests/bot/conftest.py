import logging

import pytest

import render
from tests.bot.room import Room


def sketch(view, _=None):
    """Drawing takes most of a game's time. This says whose view it was given, and what that view holds."""
    shown = f"{view.side or 'public'} {render.fingerprint(view)}"
    return [render.Picture("map.png", b"\x89PNG\r\n\x1a\n" + shown.encode(), shown)]


def noted(view, *marks):
    (picture,) = sketch(view)
    return [render.Picture(picture.name, picture.data, " ".join([picture.alt, *map(str, marks)]))]


@pytest.fixture
def sketches(monkeypatch):
    monkeypatch.setattr(render, "report", sketch)
    monkeypatch.setattr(render, "look", sketch)
    monkeypatch.setattr(render, "highlight", lambda view, places, caption: noted(view, caption, *places))
    monkeypatch.setattr(render, "plan", lambda view, arrows, targets: noted(view, *arrows, *targets))
    monkeypatch.setattr(render, "replay", lambda views: noted(views[-1], f"replay of {len(views)}")[0])


@pytest.fixture
def no_faults(caplog):
    """The bot survives faults in wording and drawing by logging them, which a test would otherwise not notice."""
    yield
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
async def fallible_room(tmp_path, sketches):
    async with Room(tmp_path) as room:
        yield room


@pytest.fixture
def room(fallible_room, no_faults):
    return fallible_room


@pytest.fixture
async def game(room):
    """Begin Qeshm, with ann as Allied and bob, who is to set up, as Non-Allied."""
    await room.begin()
    return room


@pytest.fixture
async def team(game):
    """Make cat ann's teammate in that game."""
    await game.do("cat", "seat join allied")
    await game.do("ann", "agree")
    return game
