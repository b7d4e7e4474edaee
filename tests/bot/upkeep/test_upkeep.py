"""The lock, backups, restoring, deleting a user's data, and what the log may hold."""

import asyncio
import json
import logging
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.logs import RedactingFormatter
from bot.record.verify import verify
from bot.storage import Database, StorageError, database, files
from bot.upkeep.backups import Schedule
from engine.core.saving import FORMAT, load_state
from tests.bot.hosts import host, nextwar, read
from tests.bot.room import day

pytestmark = pytest.mark.usefixtures("sketches", "no_faults")
HOUR = 3600


async def test_a_second_process_is_refused_until_the_first_lets_go(tmp_path):
    first = await Database.open(tmp_path / "games.db")
    (tmp_path / "link.db").symlink_to(tmp_path / "games.db")
    for name in ("games.db", "link.db"):
        with pytest.raises(StorageError, match="another nextwar process is using it"):
            await Database.open(tmp_path / name)
    await first.close()
    await (await Database.open(tmp_path / "games.db")).close()


async def test_another_programs_database_is_left_as_it_is(tmp_path):
    path = tmp_path / "theirs.db"
    read(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="another program's"):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_a_migration_takes_a_backup_first(tmp_path, monkeypatch):
    async with host(tmp_path, "a") as room:
        await room.begin()
    scripts = database._migrations()
    monkeypatch.setattr(database, "_migrations", lambda: {**scripts, max(scripts) + 1: "DROP TABLE drafts"})
    await (await Database.open(room.path)).close()
    backup = Path(f"{room.path}.before-migration-{max(scripts) + 1}")
    assert read(backup, "PRAGMA user_version") == [(max(scripts),)]
    assert read(backup, "SELECT code FROM games") == [(room.code,)]


async def test_a_backup_of_a_running_bot_restores_with_a_new_seed_and_verifies(tmp_path, capsys):
    backup = tmp_path / "copy.db"
    async with host(tmp_path, "a") as room:
        await room.begin()
        await room.play_until(lambda answer: answer["turn"] == 1)
        assert await nextwar("backup", backup, "--db", room.path) == 0
        position = (await room.game()).state
        await room.do(*await room.hint())
        assert await nextwar("restore", backup, "--db", room.path) == 1
        assert "another nextwar process" in capsys.readouterr().err
    assert backup.stat().st_mode & 0o077 == 0

    assert await nextwar("restore", backup, "--db", room.path) == 0
    assert len(list(room.folder.glob("games.db.before-restore-*"))) == 1
    async with room:
        told = (await room.do("ann", "status")).text("#table")
        assert "restored from a backup" in told
        assert (await room.game()).state == position
        await room.restart()
        assert "restored" not in (await room.do("ann", "status")).text("#table")
        await room.play_until(lambda answer: answer["turn"] == 2)
        await room.do("bob", "seat resign confirm")
        record = json.loads(await asyncio.to_thread(Path((await room.do("ann", "export")).files("@ann")[0]).read_bytes))
    (promise,) = (entry["event"]["commitment"] for entry in record["events"] if entry["event"]["tag"] == "reseeded")
    assert promise in told
    assert promise != room.commitment
    assert verify(record, room.commitment).faults == ()
    assert any("Roll #" in fault for fault in verify({**record, "later_seeds": [record["seed"]]}).faults)


async def test_a_backup_that_is_put_in_place_by_hand_gets_a_new_seed_too(tmp_path):
    async with host(tmp_path, "a") as room:
        await room.begin()
        await nextwar("backup", tmp_path / "b" / "games.db", "--db", room.path)
    async with host(tmp_path, "b") as other:
        assert "new seed" in (await other.do("ann", "status")).text("#table")


async def test_an_older_copy_made_with_cp_gets_a_new_seed_and_the_latest_does_not(tmp_path):
    async with host(tmp_path, "a") as room:
        await room.begin()
    shutil.copy(room.path, tmp_path / "older.db")
    async with room:
        await room.play_until(lambda answer: answer["turn"] == 1)
    shutil.copy(room.path, tmp_path / "latest.db")
    for name, reseeded in (("latest.db", False), ("older.db", True), (None, False)):
        if name:
            shutil.copy(tmp_path / name, room.path)
        async with room:
            assert ("new seed" in (await room.do("ann", "status")).text("#table")) == reseeded


async def test_a_database_that_everyone_could_read_and_its_backups_become_private(tmp_path):
    async with host(tmp_path, "a") as room:
        await room.begin()
    room.path.chmod(0o644)
    async with room:
        backup = Schedule(room.path, tmp_path / "backups", hours=24, keep=2).catch_up(0)
        assert not any(path.stat().st_mode & 0o007 for path in (backup, backup.parent, *room.folder.glob("games.db*")))


@pytest.mark.parametrize("same_code", [False, True])
async def test_one_game_moves_to_a_host_that_has_others(tmp_path, same_code):
    async with host(tmp_path, "a", "one" if same_code else None) as old:
        await old.begin()
        await old.do(*await old.hint())
        position = (await old.game()).state
        await old.do("cy", "new qeshm", channel="left-behind")
    async with host(tmp_path, "b", "one" if same_code else None) as new:
        await new.begin("any-old-port", channel="theirs")
    with closing(sqlite3.connect(new.path)) as connection, connection:
        connection.execute("UPDATE games SET details = json_set(details, '$.seed', 'another')")

    assert await nextwar("restore", old.path, "--game", old.code.lower(), "--db", new.path) == 0
    games = dict(read(new.path, "SELECT id, state FROM games JOIN channels ON code = game"))
    assert games.keys() == {"table", "theirs"}
    assert load_state(games["table"]) == position
    assert load_state(games["theirs"]).scenario == "any-old-port"
    async with new:
        told = (await new.do("ann", "status")).text("#table")
        assert "new seed" in told
        assert (f"It was game {old.code}" in told) == same_code
        await new.do(*await new.hint())


async def test_one_damaged_game_is_mended_from_a_backup(tmp_path):
    async with host(tmp_path, "a") as room:
        await room.begin()
        await nextwar("backup", tmp_path / "copy.db", "--db", room.path)
    with closing(sqlite3.connect(room.path)) as connection, connection:
        connection.execute("UPDATE games SET details = 'x', state = 'y'")
    assert await nextwar("restore", tmp_path / "copy.db", "--game", room.code, "--db", room.path) == 0
    async with room:
        assert (await room.do("ann", "status"))["waiting"] == ["bob"]


async def test_a_restored_game_never_takes_another_games_channel(tmp_path, capsys):
    async with host(tmp_path, "a") as old, host(tmp_path, "b") as new:
        await old.begin()
        await new.begin()
    assert await nextwar("restore", old.path, "--game", old.code, "--db", new.path) == 1
    assert f"Game {new.code} is being played in the channel" in capsys.readouterr().err
    assert read(new.path, "SELECT game, present FROM channels") == [(new.code, 1)]


async def test_bad_files_are_refused_and_nothing_is_lost(tmp_path, capsys):
    async with host(tmp_path, "a") as room:
        await room.begin()
    notes, cut, later = tmp_path / "notes.txt", tmp_path / "cut.db", tmp_path / "later.db"
    notes.write_text("not a database, and precious")
    cut.write_bytes(room.path.read_bytes()[:20_000])
    shutil.copy(room.path, later)
    read(later, "PRAGMA user_version = 999")
    before = room.path.read_bytes()
    for words, cause in (
        (("backup", notes), "is not a backup"),
        (("backup", room.path), "the database itself"),
        (("backup", tmp_path), "is a directory"),
        (("restore", notes), "not a nextwar database"),
        (("restore", cut), "damaged"),
        (("restore", later), "a later nextwar wrote it"),
        (("restore", tmp_path / "none.db"), "There is no database"),
        (("restore", room.path, "--game", "ZZZZZ"), "no game ZZZZZ"),
    ):
        assert await nextwar(*words, "--db", room.path) == 1
        assert cause in capsys.readouterr().err
    assert (notes.read_text(), room.path.read_bytes()) == ("not a database, and precious", before)


async def test_scheduled_backups_keep_their_interval_and_number(tmp_path):
    async with host(tmp_path, "a") as room:
        await room.begin()
        schedule = Schedule(room.path, tmp_path / "backups", hours=24, keep=2)
        taken = [bool(schedule.catch_up(hour * HOUR)) for hour in (0, 23, 24, 47, 100)]
    assert taken == [True, False, True, False, True]
    assert [when for when, _ in schedule.taken()] == [24 * HOUR, 100 * HOUR]
    assert all(files.kind_of(path) == files.COPY for path in schedule.folder.iterdir())


async def test_a_user_is_forgotten_and_their_game_goes_on(tmp_path):
    async with host(tmp_path, "a") as room:
        await room.do("zebedee", "new qeshm")
        await room.do("zebedee", "join non-allied")
        await room.do("ann", "join allied")
        await room.do("zebedee", "start")
        await room.do("zebedee", "remind every 3h")
        button = (await room.do("zebedee", "forget me")).command("Delete my data")
        assert (await room.do("ann", "status"))["waiting"] == ["zebedee"]
        await room.refuse("malformed", "zebedee", "forget ann confirm")

        answer = await room.do("zebedee", button)
        assert not any(b"zebedee" in path.read_bytes() for path in room.folder.glob("games.db*"))
        await room.do("cy", answer.command("Take over", "#table"))
        assert (await room.do("cy", "auto"))["waiting"] == ["ann"]


async def test_the_host_can_forget_a_user(tmp_path, capsys):
    async with host(tmp_path, "a") as room:
        await room.begin()
    assert await nextwar("forget", "table", "ann", "--db", room.path) == 0
    assert "off 1 game." in capsys.readouterr().out
    assert read(room.path, "SELECT name FROM seats ORDER BY side") == [("A former player",), ("bob",)]


def logged(message, error=None):
    record = logging.LogRecord("bot", logging.ERROR, "", 0, message, (), error and (type(error), error, None))
    return RedactingFormatter(["plain-token"]).format(record)


@pytest.mark.parametrize(
    "secret", ["plain-token", "xoxb-12-ab", "xapp-1-A0-ff", f"{'M' * 24}.abcdef.{'t' * 27}", "5e" * 32, "aW50" * 30]
)
def test_the_log_hides_tokens_and_seeds(secret):
    line = logged(f"POST /webhooks/1/{secret} failed", OSError(f"at /{secret}"))
    assert secret not in line
    assert "POST /webhooks/1/[hidden] failed" in line


def test_the_log_has_where_the_engine_failed_but_not_what_it_held():
    secret = "2105"
    with pytest.raises(ValueError, match=secret) as failure:
        load_state(json.dumps({"format": FORMAT, "state": {"scenario": "qeshm", "corners": [{"tag": secret}]}}))
    line = logged("Reference 1", failure.value)
    assert "in load_state" in line
    assert secret not in line.partition("Reference")[2]


@pytest.mark.parametrize("one_game", [True, False])
async def test_a_restore_revives_no_offer_and_forgets_nobody_who_has_seen_a_secret(tmp_path, one_game):
    backup = tmp_path / "copy.db"
    async with host(tmp_path, "a") as room:
        await room.begin(now=day(0))
        await room.do("mo", "manage replace ann", manager=True)
        assert await nextwar("backup", backup, "--db", room.path) == 0
        await room.do("cat", "seat join allied")
        await room.do("ann", "agree; seat keep")
    assert await nextwar("restore", backup, "--db", room.path, *(["--game", room.code] if one_game else [])) == 0
    async with room:
        assert "It needs ann" in (await room.do("dan", "seat take ann", now=day(4))).text()
        await room.do("bob", "seat offer")
        assert "having seen the Allied secrets" in (await room.do("cat", "seat take bob")).text()
