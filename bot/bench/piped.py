"""The bot runs as under `serve`, on a platform of two pipes: requests on standard input, and all else on output."""

import asyncio
import json
import sys
from collections.abc import Collection
from pathlib import Path

from bot.adapters.answering import Answering
from bot.adapters.table.table import plain
from bot.app import Bot
from bot.logs import start_logging
from bot.messages import Channel, Commands, Message, Readership, Request, User

PLATFORM = "bench"
# A platform has a post some time before the bot hears so. A kill in between is what causes a repeat.
_ROUND_TRIP_SECONDS = 0.01


def request(id: str, user: str, text: str) -> Request:
    return Request(id, User(PLATFORM, "", user), user, Channel(PLATFORM, "", "table"), text)


def worded(message: Message) -> str:
    return "".join(map(plain, message.text)) + "".join(f" [{file.name}]" for file in message.files)


class Nowhere:
    """This `Courier` takes every post and drops it."""

    platform = PLATFORM

    async def send(self, to: Channel | User, message: Message, key: str) -> None:
        pass

    async def readership(self, channel: Channel, users: Collection[User]) -> Readership:
        return Readership(False, frozenset())


class _Pipes(Nowhere):
    def __init__(self, commands: Commands) -> None:
        self._commands = commands
        self._answering = Answering()

    async def start(self) -> None:
        _emit(ready=True)

    async def wait_closed(self) -> None:
        while line := await asyncio.to_thread(sys.stdin.readline):
            self._begin(request(*json.loads(line)))

    async def close(self) -> None:
        await self._answering.finish()

    async def send(self, to: Channel | User, message: Message, key: str) -> None:
        _emit(to=to.id, key=key, text=worded(message))
        await asyncio.sleep(_ROUND_TRIP_SECONDS)

    def _begin(self, asked: Request) -> None:
        async def answer() -> None:
            _emit(answered=asked.id, error=(await self._commands.handle(asked)).error)

        self._answering.begin(asked.id, answer)


def _emit(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


async def _serve(database: Path, seed: str) -> None:
    bot = await Bot.open(database, seed)
    try:
        await bot.serve([_Pipes(bot.referee)])
    finally:
        await bot.close()


if __name__ == "__main__":
    start_logging("warning", ())
    asyncio.run(_serve(Path(sys.argv[1]), sys.argv[2]))
