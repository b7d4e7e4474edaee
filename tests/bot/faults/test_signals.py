"""`nextwar serve` in a process of its own, against the stand-ins."""

import asyncio
import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from itertools import groupby
from random import Random

from bot.bench import kills
from bot.bench.kills import play_reference, record, unsent
from tests.bot.faults.hosting import Host, eventually
from tests.bot.faults.served import PROCESSES, serve

SEED, KILLS = "signals", 3


def tokens(chat):
    if chat.platform == "discord":
        return {"DISCORD_TOKEN": chat.token}
    bots, apps = zip(*chat.tokens, strict=True)
    return {"SLACK_BOT_TOKEN": ",".join(bots), "SLACK_APP_TOKEN": ",".join(apps)}


@asynccontextmanager
async def served(folder, chat, slow=False):
    """Yields the process once it is connected. Its log is in `folder`, and it is killed when the block ends."""
    settings = {"NEXTWAR_DB": "games.db", "NEXTWAR_LOG": "debug", **tokens(chat)}
    (folder / "log").write_text("")
    process = PROCESSES.Process(target=serve, args=(folder, chat.platform, chat.port, SEED, settings, slow))
    process.start()
    try:
        await logged(folder, "Connected to")
        yield process
    finally:
        process.kill()
        await eventually(lambda: not process.is_alive())


async def logged(folder, text):
    await eventually(lambda: text in (folder / "log").read_text())


async def ask(chat, user, text):
    await chat.type(user, text)
    await chat.until(lambda: chat.last_answer)
    return chat.last_answer[0].text


def heard(chat):
    """Slack has no way to drop a repeat, so there a post may come twice running."""
    texts = [[post.text for post in posts if post.text] for posts in (chat.channel(), *map(chat.inbox, ("ann", "bob")))]
    return texts if chat.platform == "discord" else [[text for text, _ in groupby(each)] for each in texts]


async def test_kills_lose_no_order_and_no_post(tmp_path, chat):
    """A player who has had no answer presses the same button again."""
    commands = (await play_reference(tmp_path / "calm.db", SEED, most=8)).commands
    rng, answered = Random(chat.platform), 0

    async def play(until):
        nonlocal answered
        while answered < until:
            await ask(chat, *commands[answered])
            answered += 1

    for fatal in sorted(rng.sample(range(3, len(commands)), KILLS)):
        async with served(tmp_path, chat):
            await play(fatal)
            playing = asyncio.create_task(play(len(commands)))
            await asyncio.sleep(rng.uniform(0, 0.05))
            playing.cancel()
    async with served(tmp_path, chat):
        await play(len(commands))
        await eventually(lambda: not unsent(tmp_path / "games.db"))
    assert record(tmp_path / "games.db") == record(tmp_path / "calm.db")

    (tmp_path / "again").mkdir()
    async with type(chat)() as calm, Host(tmp_path / "again", calm, seed=SEED) as host:
        for user, text in commands:
            await calm.type(user, text)
        await host.wait()
    assert len(calm.channel()) > 4
    assert heard(chat) == heard(calm)


async def test_sigterm_finishes_the_order_in_hand_and_the_log_keeps_every_secret(tmp_path, chat):
    async with served(tmp_path, chat, slow=True) as process:
        chat.blocked.add("ann")
        chat.fail("post", "outage")
        chat.fail("connection", "outage", after=1)
        chat.fail("upload", "refusal")
        await ask(chat, "ann", "new qeshm; join allied my own phrase")
        await ask(chat, "bob", "join non-allied; start")
        chat.fail("answer", "expiry")
        await chat.type("bob", "doctrine")
        await logged(tmp_path, "goes by direct message")
        with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as connection:
            ((details, state),) = connection.execute("SELECT details, state FROM games")
            connection.execute("UPDATE games SET details = replace(details, '\"creator\"', '\"x\"')")
            assert "reference number" in await ask(chat, "bob", "place 44QBH at 2410")
            connection.execute("UPDATE games SET details = ?", (details,))
            await chat.type("bob", "place 44QBH at 2410")
            await logged(tmp_path, "Order in hand")
            process.terminate()
            await asyncio.sleep(0.05)
            process.terminate()
            await eventually(lambda: not process.is_alive())
            assert process.exitcode == 0
            assert connection.execute("SELECT state FROM games").fetchall() != [(state,)]
    assert "Accepted" in chat.last_answer[0].text
    log, details = (tmp_path / "log").read_text(), json.loads(details)
    assert "Traceback" in log
    assert "has to wait" in log
    secrets = [*",".join(tokens(chat).values()).split(","), details["seed"][:12], details["hint_seed"][:12]]
    assert not [secret for secret in (*secrets, "my own phrase", "44QBH", "token-2", "/respond/") if secret in log]
    assert not re.search(r"\b2410\b", log)


async def test_the_bench_passes_a_sound_bot_and_notices_a_loss(monkeypatch):
    async def with_a_post_more(*arguments):
        reference = await play_reference(*arguments)
        reference.posts["bob"].append("Never sent")
        return reference

    monkeypatch.setattr(kills, "play_reference", with_a_post_more)
    tally = await kills.run(1, 0, lambda _: None, most=4)
    assert tally.kills == 1
    assert tally.faults == ["kills 0 0: 1 of the posts to bob are missing, changed or out of order"]
