import asyncio
import sqlite3
from contextlib import closing

import pytest

import scenarios
from bot.messages import Bold, Button, Code, Mention, Menu, Message, User
from bot.storage import Database, StorageError, database
from bot.storage.editions import Editions
from bot.storage.letters import Letter, Scene, pack_letter, unpack_letter


@pytest.fixture
async def db(tmp_path):
    opened = await Database.open(tmp_path / "games.db")
    yield opened
    await opened.close()


async def digests(db):
    async with db.reading() as reading:
        return [digest for (digest,) in await reading.rows("SELECT digest FROM bundles")]


async def test_the_file_is_durable_and_private(db, tmp_path):
    async with db.reading() as reading:
        settings = [(await reading.row(f"PRAGMA {name}"))[0] for name in ("journal_mode", "synchronous")]
    assert settings == ["wal", 2]
    assert (tmp_path / "games.db").stat().st_mode & 0o077 == 0


async def test_one_rollback_does_not_erase_another_transaction(db):
    async def write(digest, fail):
        async with db.writing() as writing:
            await writing.run("INSERT INTO bundles VALUES (?, '')", digest)
            await asyncio.sleep(0.01)
            if fail:
                raise RuntimeError

    await asyncio.gather(write("a", False), write("b", True), write("c", False), return_exceptions=True)
    assert await digests(db) == ["a", "c"]


async def test_a_cancelled_transaction_leaves_nothing(db):
    begun = asyncio.Event()

    async def write():
        async with db.writing() as writing:
            await writing.run("INSERT INTO bundles VALUES ('a', '')")
            begun.set()
            await asyncio.sleep(60)

    task = asyncio.create_task(write())
    await begun.wait()
    task.cancel()
    assert await digests(db) == []


async def test_a_migration_applies_whole_or_not_at_all(tmp_path, monkeypatch):
    path, scripts = tmp_path / "games.db", database._migrations()
    number = max(scripts) + 1
    monkeypatch.setattr(database, "_migrations", lambda: {**scripts, number: "CREATE TABLE extra (a); nonsense"})
    with pytest.raises(StorageError):
        await Database.open(path)
    monkeypatch.setattr(database, "_migrations", lambda: {**scripts, number: "CREATE TABLE extra (a)"})
    await (await Database.open(path)).close()
    with closing(sqlite3.connect(path)) as raw:
        assert raw.execute("PRAGMA user_version").fetchone() == (number,)
    monkeypatch.undo()
    with pytest.raises(StorageError, match="a later nextwar"):
        await Database.open(path)


async def test_a_format_that_was_never_released_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "games.db"
    with closing(sqlite3.connect(path)) as raw:
        raw.executescript("CREATE TABLE games (code); PRAGMA user_version = 3")
    before = path.read_bytes()
    with pytest.raises(StorageError, match=r"its format, 3, is from before release 0\.1"):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_what_is_not_a_database_is_named_and_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database. " * 100)
    for path, reason in ((notes, "not a database"), (tmp_path, "a directory")):
        with pytest.raises(StorageError, match=reason):
            await Database.open(path)
    assert notes.read_text() == "Not a database. " * 100


async def test_pinned_data_outlives_the_release_that_it_came_with(db):
    bundle = dict(scenarios.release())
    bundle["scenarios.csv"] = bundle["scenarios.csv"].replace("Qeshm If You Can", "An Older Name")
    digest = (await Editions(db).pin(bundle)).digest
    assert (await Editions(db).pinned(digest)).scenarios["qeshm"].name == "An Older Name"


def test_a_letter_reads_back_as_it_was_written():
    text = ("plain", Bold("same"), Code("same"), Mention(User("slack", "T1", "U1"), "ann", ping=True))
    message = Message(text, (Button("Go", "done"),), Menu("Pick", (Button("One", "auto"),)))
    letter = Letter(message, Scene("digest", "{}", "allied", ({"tag": "turn-began", "turn": 1},)))
    assert unpack_letter(pack_letter(letter)) == letter
