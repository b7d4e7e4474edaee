"""Files that were written in each version of a format. They are never rewritten: a new version adds one.

The first version of the database is that of the games in `release-0.1`, which have tests of their own.
"""

import gzip
from pathlib import Path

import pytest

from bot.cli import main
from bot.record import export
from bot.storage.database import FIRST_VERSION, latest_version
from scenarios import checks
from scenarios.packs import layouts
from tests.bot.formats.saved import unpack
from tests.bot.room import Room
from tests.scenarios.packs.packing import FORMAT_1

HERE = Path(__file__).parent


def unpacked(name, to):
    to.write_bytes(gzip.decompress((HERE / f"{name}.gz").read_bytes()))
    return str(to)


@pytest.mark.parametrize("version", range(FIRST_VERSION + 1, latest_version() + 1))
async def test_a_game_in_each_version_of_the_database_plays_on(version, tmp_path, sketches, no_faults):
    """Each holds a game of Qeshm at the start of turn 2, in the table's own channel, between ann and bob."""
    unpacked(f"database-{version}.db", tmp_path / "games.db")
    async with Room(tmp_path, on_disk=True) as room:
        status = await room.do("ann", "status")
        assert (status["turn"], status["waiting"]) == (2, ["ann"])
        await room.do(*await room.hint())
        await room.do("ann", "umpire rollback turn 1 basic")
        assert (await room.do("bob", "agree"))["turn"] == 1


@pytest.mark.parametrize("version", range(FIRST_VERSION, latest_version() + 1))
async def test_each_version_of_the_database_ends_with_the_tables_of_a_new_one(version, tmp_path):
    if version == FIRST_VERSION:
        unpack("arrangements.db.xz", tmp_path / "games.db")
    else:
        unpacked(f"database-{version}.db", tmp_path / "games.db")
    schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
    async with Room(tmp_path, on_disk=True) as old, Room(tmp_path) as new:
        assert await old.rows(schema) == await new.rows(schema)


@pytest.mark.parametrize("name", [f"export-{n}" for n in range(1, export.FORMAT + 1)])
async def test_each_version_of_the_export_verifies_and_loads(name, room, tmp_path):
    path = unpacked(f"{name}.json", tmp_path / "game.json")
    assert main(["verify", path]) == 0
    loaded = await room.do("eve", "review", files=[path])
    assert "Allied: ann; Non-Allied: bob" in (await room.do("eve", loaded.command("Status"))).text()
    assert (await room.do("eve", loaded.command("Map"))).files("@eve")


@pytest.mark.parametrize("version", range(1, layouts.FORMAT + 1))
def test_each_version_of_the_pack_is_sound(version, capsys, monkeypatch):
    monkeypatch.setattr(checks, "trials", lambda before, after: [])
    assert main(["pack", "check", str(FORMAT_1.with_name(f"format-{version}"))]) == 0
    assert "raid" in capsys.readouterr().out
