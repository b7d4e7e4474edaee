"""The table is a platform whose users and channels are names, and whose files land in a directory."""

import asyncio
import re
import time
import uuid
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Self

from bot.adapters.table.attachments import attachments
from bot.app import Bot
from bot.messages import Bold, Button, Channel, Code, ErrorKind, File, Mention, Message, Readership, Request, Span, User
from bot.referee.referee import Standing

PLATFORM = "table"
DEFAULT_CHANNEL = "table"

_SPEAKER = re.compile(r"\s*@?([^\s:#;]{1,80})(?:#([^\s:#;]{0,80}))?\s*:(.*)", re.DOTALL)
_SLASH = re.compile(r"\A\s*/nw(?=\s|\Z)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Said:
    """A line of input with no channel is a direct message. If it has no user, whoever reads it fills one in."""

    user: str
    text: str
    channel: str | None = DEFAULT_CHANNEL
    id: str = ""
    manager: bool = False
    files: tuple[Path, ...] = ()

    @classmethod
    def read(cls, line: str) -> Self:
        """Read `USER: COMMAND`, `USER#CHANNEL: COMMAND`, `USER#: COMMAND` or just `COMMAND`."""
        if not (match := _SPEAKER.fullmatch(line)):
            return cls("", line.strip())
        user, channel, text = match.groups()
        return cls(user, text.strip(), DEFAULT_CHANNEL if channel is None else channel or None)

    def request(self) -> Request:
        channel = None if self.channel is None else Channel(PLATFORM, "", self.channel)
        user = User(PLATFORM, "", self.user)
        text = _SLASH.sub("", self.text).lstrip()
        return Request(
            self.id or uuid.uuid4().hex, user, self.user, channel, text, self.manager, attachments(self.files)
        )


@dataclass(frozen=True, slots=True)
class Shown:
    """A message has arrived. `to` is `#channel` or `@user`; `files` has the path and the alt text of each."""

    to: str
    text: tuple[Span, ...]
    buttons: tuple[Button, ...] = ()
    files: tuple[tuple[str, str], ...] = ()

    @property
    def plain(self) -> str:
        return "".join(map(plain, self.text))


@dataclass(frozen=True, slots=True)
class Outcome:
    error: ErrorKind | None
    standing: Standing
    messages: tuple[Shown, ...]


def plain(span: Span) -> str:
    match span:
        case Mention():
            return f"@{span.name}"
        case Code(text):
            return f"`{text}`"
        case Bold(text):
            return text
    return span


class Clock:
    """It gives the real time until a script sets it; then it stands still between one setting and the next."""

    def __init__(self) -> None:
        self.fixed: float | None = None

    def __call__(self) -> float:
        return time.time() if self.fixed is None else self.fixed


class Table:
    """This `Courier` keeps what it is sent until the line that caused it is answered."""

    platform = PLATFORM

    def __init__(self, bot: Bot, clock: Clock, out: Path) -> None:
        self.clock = clock
        self.bot = bot
        self._out = out
        self._arrived: list[Shown] = []
        bot.outbox.add(self)

    @classmethod
    async def open(cls, database: Path | None, out: Path, seed: str | None = None) -> Self:
        clock = Clock()
        # Each line's answer has to show what that line did.
        return cls(await Bot.open(database, seed, clock, gathers=False), clock, out)

    async def close(self) -> None:
        await self.bot.close()

    async def say(self, said: Said) -> Outcome:
        """The posts come first, then the private reply, then direct messages: so a prompt is the last thing shown."""
        request = said.request()
        due = await self.due()
        reply, standing = await self.bot.referee.handle_and_report(request)
        answer = [await self._show(request.user, message) for message in reply.messages]
        arrived = await self._delivered()
        posts = [shown for shown in arrived if shown.to.startswith("#")]
        direct = [shown for shown in arrived if shown.to.startswith("@")]
        if await self.bot.referee.computer.catch_up():
            direct += await self._delivered()
            standing = await self.bot.referee.standing(request, standing.code)
        return Outcome(reply.error, standing, (*due, *posts, *answer, *direct))

    async def due(self, regular: bool = False) -> tuple[Shown, ...]:
        """Return what has fallen due by now: see `Timer.tick`."""
        await self.bot.timer.tick(regular, scripted=self.clock.fixed is not None)
        await self.bot.referee.computer.catch_up()
        return await self._delivered()

    async def _delivered(self) -> tuple[Shown, ...]:
        await self.bot.outbox.drain()
        arrived, self._arrived = self._arrived, []
        return tuple(sorted(arrived, key=lambda shown: shown.to.startswith("@")))

    async def complete(self, said: Said) -> Sequence[Button]:
        return await self.bot.referee.complete(said.request())

    async def standing(self, said: Said) -> Standing:
        return await self.bot.referee.standing(said.request())

    async def send(self, to: Channel | User, message: Message, key: str) -> None:
        self._arrived.append(await self._show(to, message))

    async def readership(self, channel: Channel, users: Collection[User]) -> Readership:
        """The table has no permissions, so it knows of no reader."""
        return Readership(False, frozenset())

    async def _show(self, to: Channel | User, message: Message) -> Shown:
        address = f"@{to.id}" if isinstance(to, User) else f"#{to.id}"
        text = message.text
        files = []
        for file in message.files:
            try:
                files.append((str(await asyncio.to_thread(self._write, address, file)), file.alt))
            except OSError as error:
                text += (f"\nCould not write {file.name} in {self._out} ({error.strerror}). It shows: {file.alt}",)
        choices = message.menu.choices if message.menu else ()
        return Shown(address, text, (*choices, *message.buttons), tuple(files))

    def _write(self, address: str, file: File) -> Path:
        """Each reader's files are numbered apart, so that no name tells how many another has had."""
        folder = self._out / re.sub(r"[^\w@-]", "_", address.removeprefix("#"))[:60]
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / f"{number:03}-{Path(file.name).name}" for number in count(len(list(folder.iterdir())) + 1))
        path = next(path for path in paths if not path.exists())
        path.write_bytes(file.data)
        return path
