"""One user sends the costliest request of each kind in turn, as fast as the bot takes them."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import count
from pathlib import Path

from bot.bench import costly_files
from bot.bench.piped import PLATFORM, worded
from bot.bench.rig import HOME
from bot.messages import Attachment, Channel, Commands, Reply, Request, User
from bot.referee.batches import MOST_COSTLY_COMMANDS
from bot.throttle import COMPLETIONS_A_MINUTE, REQUESTS_A_MINUTE

# The Allied player of the long game in the home channel.
USER = User(PLATFORM, HOME, "ann")
EXPORT, WORKBOOK, ZIP = "export.json", "pack.xlsx", "ids.zip"
_PLACES = ("", "air", "supply", "display", "2507", "3918", "1405", "setup", "past", "0803")
_TOLD_TO_WAIT = re.compile(r"Try again in \d+ s")


class Greedy:
    """`alter` makes the home game's position new to the bot. `size` is the most scenarios in one pack."""

    def __init__(self, commands: Commands, directory: Path, size: int, alter: Callable[[], Awaitable[None]]) -> None:
        self._commands = commands
        self._directory = directory
        self._size = size
        self._alter = alter
        self._numbers = count()
        self.rounds = 0

    async def send_for_ever(self) -> None:
        while True:
            await self._send_packs()
            await self._send_looks()
            await self._send_review()
            await self._open_games()
            self.rounds += 1

    async def type_for_ever(self) -> None:
        while True:
            for text in ("", "m", "move ", "map ", "airstrike "):
                await self._commands.complete(self._request(text, HOME))
                await asyncio.sleep(60 / COMPLETIONS_A_MINUTE)

    async def _send_packs(self) -> None:
        salt = next(self._numbers)
        await self._send("pack", "packs", self._written(f"{salt}-{ZIP}", (self._directory / ZIP).read_bytes()))
        await self._send(
            "pack", "packs", self._written(f"{salt}-{WORKBOOK}", (self._directory / WORKBOOK).read_bytes())
        )
        await self._send("pack", "packs", self._written("scenarios.csv", costly_files.long_scenarios(salt, self._size)))
        await self._send(_repeated("pack show"), HOME)

    async def _send_looks(self) -> None:
        await self._alter()
        await self._send("; ".join(f"map {place}" for place in _PLACES), HOME)
        for command in ("replay", "export", "log", "status", "umpire rollback"):
            await self._send(_repeated(command), HOME)
        hints = await self._send(_repeated("hint"), HOME)
        order = re.sub(r"^game \S+ (as \S+ )?at \d+ ", "", hints.messages[0].buttons[0].command)
        await self._send("umpire rollback turn 1", HOME, may_fail=True)
        await self._send("plan " + "; ".join([order] * 100), HOME, may_fail=True)
        await self._send("plan clear", HOME, may_fail=True)
        await self._send(_repeated(f"odds {order}"), HOME, may_fail=True)
        await self._send("; ".join([f"{order}; undo"] * 30), HOME, may_fail=True)

    async def _send_review(self) -> None:
        with (self._directory / EXPORT).open("ab") as file:
            file.write(b" ")
        loaded = await self._send("review", "packs", self._directory / EXPORT)
        if loaded.error:
            raise RuntimeError(f"The largest export was refused: {worded(loaded.messages[-1])}")
        game = loaded.messages[0].buttons[0].command.removesuffix(" status")
        for command in ("export", "log 0"):
            await self._send(f"{game} {_repeated(command)}", "packs")

    async def _open_games(self) -> None:
        salt = next(self._numbers)
        await self._send("pack apply", f"own-{salt}", self._written("hexes.csv", costly_files.other_map(salt)))
        await self._send("new tactical-surprise; join allied; join non-allied; start; map", f"own-{salt}")
        await self._send("campaign new iran korea", f"campaign-{salt}")

    async def _send(self, text: str, channel: str, *files: Path, may_fail: bool = False) -> Reply:
        """Send a request until it is taken. It may end at a limit, but any other refusal means that it cost nothing."""
        while True:
            reply = await self._commands.handle(self._request(text, channel, *files))
            said = worded(reply.messages[-1])
            if reply.error == "internal" or not (may_fail or reply.error in (None, "limit")):
                raise RuntimeError(f"'{text[:40]}' was refused: {said}")
            if not _TOLD_TO_WAIT.search(said):
                return reply
            await asyncio.sleep(60 / REQUESTS_A_MINUTE)

    def _written(self, name: str, data: bytes) -> Path:
        (self._directory / name).write_bytes(data)
        return self._directory / name

    def _request(self, text: str, channel: str, *files: Path) -> Request:
        attached = tuple(map(_attachment, files))
        where = Channel(PLATFORM, channel, channel)
        return Request(f"greedy-{next(self._numbers)}", USER, USER.id, where, text, files=attached)


def _attachment(path: Path) -> Attachment:
    return Attachment(path.name, path.stat().st_size, partial(asyncio.to_thread, path.read_bytes))


def _repeated(command: str) -> str:
    return "; ".join([command] * MOST_COSTLY_COMMANDS)
