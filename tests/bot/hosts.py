"""A host runs `nextwar`, keeps a database on disk, and serves the stand-ins."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing, suppress

from bot.app import Bot
from bot.cli import main
from tests.bot.room import Room


async def nextwar(*words):
    return await asyncio.to_thread(main, [str(word) for word in words])


def host(tmp_path, name, seed=None):
    return Room(tmp_path / name, seed, on_disk=True)


def read(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


@asynccontextmanager
async def serving(path, *chats, **options):
    bot = await Bot.open(path / "games.db", "clients", **options)
    task = asyncio.create_task(bot.serve([chat.adapter(bot.referee) for chat in chats]))
    try:
        async with asyncio.timeout(20):
            while len(bot.outbox.platforms()) < len(chats):
                assert not (await asyncio.wait([task], timeout=0.01))[0], task.exception()
        yield bot
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
        await bot.close()
