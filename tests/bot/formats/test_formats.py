"""Files that were written in each released format. They are never rewritten: a new release adds its own.

The first version of the database is that of the games in `release-0.1`, which have tests of their own.
"""

import gzip
from pathlib import Path

import pytest

from bot.cli import main
from bot.record import export
from scenarios import checks
from scenarios.packs import layouts
from tests.bot.formats.saved import unpack
from tests.bot.room import Room
from tests.scenarios.packs.packing import FORMAT_1

HERE = Path(__file__).parent


def unpacked(name, to):
    to.write_bytes(gzip.decompress((HERE / f"{name}.gz").read_bytes()))
    return str(to)


async def test_a_released_database_ends_with_the_tables_of_a_new_one(tmp_path):
    unpack("arrangements.db.xz", tmp_path / "games.db")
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
