"""`nextwar move`, and `restore --game` of what it writes."""

import asyncio
import json
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.adapters.table.table import Said
from bot.record.verify import verify
from tests.bot.commands.campaign.playing import Theaters
from tests.bot.hosts import host, nextwar, read

pytestmark = pytest.mark.usefixtures("sketches", "no_faults")
DAY = 86400


def at(days):
    return datetime.fromtimestamp(time.time() + days * DAY, UTC).isoformat()


def change(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def seeds(room):
    details = [json.loads(text) for (text,) in read(room.path, "SELECT details FROM games")]
    return [each[name] for each in details for name in ("seed", "hint_seed")]


def on_disk(room):
    return b"".join(path.read_bytes() for path in room.folder.glob("games.db*"))


async def move(old, file, code=None):
    return await nextwar("move", code or old.code, file, "--db", old.path)


async def restore(file, new, code):
    return await nextwar("restore", file, "--game", code, "--db", new.path)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "moving.db"


@pytest.fixture
async def old(tmp_path):
    """A stopped bot, with a game of Qeshm that waits for bob."""
    async with host(tmp_path, "old") as room:
        await room.begin()
    return room


async def test_the_old_host_opens_no_secret_and_the_game_ends_and_verifies_on_the_new(tmp_path, file):
    async with host(tmp_path, "old") as old:
        await old.begin("any-old-port")
        await old.play_until(lambda answer: answer["turn"] == 1)
        position = (await old.game()).state
    ((sealed,),) = read(old.path, "SELECT event FROM entries WHERE audience = 'allied' AND event LIKE '%\"target %'")
    secrets = [*seeds(old), sealed]
    assert all(secret.encode() in on_disk(old) for secret in secrets)

    assert await move(old, file, old.code.lower()) == 0
    assert not any(secret.encode() in on_disk(old) for secret in secrets)
    async with old:
        old.heard.clear()
        for command in ("status", "log 0", "export", "replay", "map", "manage close confirm", "resign confirm"):
            named = await old.say("ann", f"game {old.code} {command}", manager=True)
            assert (named["ok"], "has moved" in named.text("@ann")) == (False, True)
            assert not (await old.say("ann", command, manager=True))["ok"]
        (post,) = (message for answer in old.heard for message in answer.to("#table"))
        assert post["text"].startswith(f"Game {old.code} has moved to another host.")
        assert old.code not in (await old.do("ann", "games")).text()
        await old.do("cy", "new qeshm")

    new = host(tmp_path, "new")
    assert await restore(file, new, old.code) == 0
    async with new:
        new.code = old.code
        told = (await new.do("ann", "status")).text("#table")
        assert "has moved here from another host. No order is lost" in told
        assert (await new.game()).state == position
        await new.play_until(lambda answer: answer["over"])
        record = json.loads(await asyncio.to_thread(Path((await new.do("ann", "export")).files("@ann")[0]).read_bytes))
    (promise,) = (entry["event"]["commitment"] for entry in record["events"] if entry["event"]["tag"] == "reseeded")
    assert promise in told
    verdict = verify(record, old.commitment)
    assert (verdict.faults, verdict.rolls > 0, verdict.seals > 0) == ((), True, True)


async def test_the_file_holds_nothing_of_another_game_or_user(old, file):
    async with old:
        await old.do("zebedee", "new qeshm; join allied", channel="elsewhere")
        await old.do("zebedee", "remind every 3h")
    others = [*seeds(old)[2:], "zebedee", "elsewhere"]
    assert await move(old, file) == 0
    assert not any(word.encode() in file.read_bytes() for word in others)
    assert file.stat().st_mode & 0o077 == 0
    async with old:
        assert "Allied: zebedee" in (await old.do("zebedee", "status", channel="elsewhere")).text()


async def test_deadlines_and_the_computer_stop_and_time_in_the_file_does_not_count(tmp_path, file):
    async with host(tmp_path, "old") as old:
        await old.begin(now=at(-10))
        await old.do("ann", "deadline 3 days")
        await old.do("bob", "agree")
        for text in ("new qeshm", "join allied", "seat computer non-allied", "start"):
            await old.table.bot.referee.handle(Said("cy", text, "alone").request())
    ((alone,),) = read(old.path, "SELECT game FROM channels WHERE id = 'alone'")
    assert await move(old, file) == await move(old, tmp_path / "alone.db", alone) == 0
    async with old:
        answer = await old.do("dee", "help", now=at(30))
        posts = [message["text"] for message in answer["messages"] if message["to"] != "@dee"]
        assert ["has moved" in text for text in posts] == [True, True]

    new = host(tmp_path, "new")
    assert await restore(file, new, old.code) == 0
    async with new:
        assert "deadline has passed" not in (await new.do("ann", "status", now=at(2))).text()
        assert "deadline has passed" in (await new.do("ann", "status", now=at(4))).text()


@pytest.mark.parametrize("code_taken", [False, True])
async def test_unsent_posts_arrive_once_from_the_new_host_with_buttons_that_work(tmp_path, file, code_taken):
    async with host(tmp_path, "old") as old:
        await old.table.bot.referee.handle(Said("ann", "new qeshm").request())
    ((old.code,),) = read(old.path, "SELECT code FROM games")
    async with host(tmp_path, "new") as new:
        await new.do("cy", "new qeshm", channel="theirs")
    if code_taken:
        change(new.path, f"UPDATE games SET code = '{old.code}'; UPDATE channels SET game = '{old.code}'")
    assert await move(old, file) == await restore(file, new, old.code) == 0
    async with old, new:
        here, there = await old.do("bob", "help"), await new.do("bob", "help")
        assert "Qeshm If You Can" not in here.text("#table")
        assert there.text("#table").count("Qeshm If You Can") == 1
        assert (f"It was game {old.code}" in there.text("#table")) == code_taken
        assert "bob" in (await new.do("bob", there.command("Join as Allied"))).text("#table")


async def test_a_pack_that_awaits_agreement_goes_with_the_game(old, file, tmp_path):
    assert await nextwar("pack", "export", tmp_path / "pack") == 0
    scenarios = tmp_path / "pack" / "scenarios.csv"
    scenarios.write_bytes(scenarios.read_bytes().replace(b"Qeshm If You Can", b"Another Name"))
    async with old:
        shown = await old.do("ann", "pack", files=[str(scenarios)])
        await old.do("ann", shown.command("Apply"))
    new = host(tmp_path, "new")
    assert await move(old, file) == await restore(file, new, old.code) == 0
    async with new:
        assert "has new data" in (await new.do("bob", "agree")).text("#table")


async def test_a_game_moves_back_under_its_own_code(old, file, tmp_path):
    new = host(tmp_path, "new")
    assert await move(old, file) == await restore(file, new, old.code) == 0
    async with new:
        new.code = old.code
        await new.do("ann", "status")
        await new.do(*await new.hint())
        position = (await new.game()).state
    assert await move(new, tmp_path / "back.db") == await restore(tmp_path / "back.db", old, old.code) == 0
    assert read(old.path, "SELECT code, stage FROM games") == [(old.code, "playing")]
    async with old:
        told = (await old.do("ann", "status")).text("#table")
        assert ("has moved here" in told, "to another host" in told) == (True, False)
        assert (await old.game()).state == position
        await old.do(*await old.hint())


async def test_an_earlier_backup_does_not_bring_a_moved_game_back_unasked(old, file, tmp_path):
    assert await nextwar("backup", tmp_path / "earlier.db", "--db", old.path) == 0
    seed = seeds(old)[0]
    assert await move(old, file) == await nextwar("restore", tmp_path / "earlier.db", "--db", old.path) == 0
    assert seed.encode() not in on_disk(old)
    assert await restore(tmp_path / "earlier.db", old, old.code) == 0
    async with old:
        assert (await old.do("ann", "status"))["waiting"] == ["bob"]


async def test_a_campaign_moves_whole_and_each_channel_is_told_once(tmp_path, file):
    async with Theaters(tmp_path / "old", None, on_disk=True) as old:
        await old.gather("iran", "korea")
    secrets = seeds(old)
    assert await move(old, file) == 0
    assert not any(secret.encode() in on_disk(old) for secret in secrets)
    async with old:
        answer = await old.say("korea-a", f"game {old.campaign} status")
        assert sorted(message["to"] for message in answer["messages"]) == ["#iran", "#korea", "@korea-a"]
        assert all("has moved" in message["text"] for message in answer["messages"])
    new = Theaters(tmp_path / "new", None, on_disk=True)
    assert await restore(file, new, old.campaign) == 0
    async with new:
        answer = await new.do("korea-a", "status")
        assert "Allied: iran-a" in answer.text("@korea-a")
        assert all("new seed" in answer.text(channel) for channel in ("#iran", "#korea"))


async def test_a_move_that_is_refused_or_fails_leaves_the_game_where_it_was(old, file, tmp_path, capsys, monkeypatch):
    async def refused(cause, *words):
        assert await nextwar(*words, "--db", old.path) == 1
        assert cause in capsys.readouterr().err

    async def fill_the_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    async with old:
        before = await old.contents()
        await refused("stop that one first", "move", old.code, file)
    (tmp_path / "notes").write_text("precious")
    await refused("has no game ZZZZZ", "move", "zzzzz", file)
    await refused("Name a new file", "move", old.code, tmp_path / "notes")
    await refused("Name a new file", "move", old.code, old.path)
    await refused("a name that the database needs", "move", old.code, f"{old.path}-wal")
    await refused("is still here", "move", old.code, tmp_path / "notes" / "game.db")
    with monkeypatch.context() as patch:
        patch.setattr("bot.upkeep.move._tell_channels", fill_the_disk)
        await refused("disk is full", "move", old.code, file)
    assert (file.exists(), (tmp_path / "notes").read_text()) == (False, "precious")
    async with old:
        assert await old.contents() == before

    assert await move(old, file) == 0
    written = file.read_bytes()
    await refused("has already moved", "move", old.code, tmp_path / "again.db")
    await refused("is not a backup", "backup", file)
    await refused(f"Add --game {old.code}", "restore", file)
    await refused("had moved by then", "restore", old.path, "--game", old.code)
    assert file.read_bytes() == written
