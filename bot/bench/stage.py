"""A bot on disk whose posts go nowhere, and a game on it that plays by its hints."""

import time
from collections.abc import AsyncIterator, Collection, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from bot.app import tune_the_interpreter
from bot.bench.piped import PLATFORM, worded
from bot.commands import register
from bot.delivery import Dispatcher, Studio
from bot.games.delegation import delegate
from bot.games.match import Match
from bot.messages import Channel, Message, Readership, Reply, Request, User
from bot.notify.briefings import mark_read
from bot.notify.prompts import suggestions
from bot.referee.call import Services
from bot.referee.finding import open_match
from bot.referee.referee import Referee
from bot.storage import Database, games
from bot.storage.editions import Editions
from bot.storage.letters import Letter, Scene
from bot.workers import Workers
from engine.core.orders import Order
from engine.notation import write

SEED, HOME = "bench", "home"
STANDARD, ADVANCED = "qeshm", "tactical-surprise"
_PLAYERS = {"allied": "ann", "non-allied": "bob"}


@dataclass(frozen=True, slots=True)
class Move:
    turn: int
    user: str
    text: str


class _Blind(Studio):
    """Draws nothing, and keeps the latest scene that was for the channel."""

    latest: Scene | None = None

    async def finish(self, letter: Letter, account: Hashable) -> Message:
        if letter.scene and letter.scene.side is None:
            self.latest = letter.scene
        return letter.message


class Nowhere:
    """A `Courier`."""

    platform = PLATFORM

    async def send(self, to: Channel | User, message: Message, key: str) -> None:
        """It has arrived."""

    async def readership(self, channel: Channel, users: Collection[User]) -> Readership:
        return Readership(False, frozenset())


class Stage:
    """Each channel is a server of its own, with its own two players."""

    def __init__(self, path: Path, database: Database, workers: Workers) -> None:
        tune_the_interpreter()
        editions = Editions(database)
        self.path, self.database, self.workers = path, database, workers
        self.studio, self._blind = Studio(editions, database, workers), _Blind(editions, database, workers)
        self.outbox = Dispatcher(database, self._blind, time.time)
        self.outbox.add(Nowhere())
        self._referee = Referee(register(), database, editions, workers, self._blind, self.outbox, time.time, SEED)
        self._services = Services(
            database, editions, workers, time.time, SEED, register(), self.outbox.wake, self.outbox.readership
        )
        self._ids = count(time.time_ns())

    async def say(self, user: str, text: str, channel: str = HOME) -> float:
        """Return the seconds from the command to its commit, since nothing is drawn after that."""
        began = time.perf_counter()
        await self.ask(user, text, channel)
        return time.perf_counter() - began

    async def ask(self, user: str, text: str, channel: str = HOME, realm: str = "") -> Reply:
        """Give a command that has to succeed. The user is of the channel's own server, unless `realm` names another."""
        request = Request(str(next(self._ids)), User(PLATFORM, realm or channel, user), user, _channel(channel), text)
        reply = await self._referee.handle(request)
        if reply.error:
            raise RuntimeError(f"'{text}' was refused: {worded(reply.messages[-1])}")
        return reply

    async def mover(self, channel: str) -> str:
        return _PLAYERS[(await self._match(channel)).details.waiting[0]]

    async def begin(self, scenario: str, channel: str = HOME) -> None:
        await self.say("ann", f"new {scenario}", channel)
        for side, user in _PLAYERS.items():
            await self.say(user, f"join {side}", channel)
        await self.say("ann", "start", channel)

    async def hint(self) -> Move | None:
        """None once the game is over."""
        match = await self._match(HOME)
        if not match.details.waiting:
            return None
        side, order = _best(match)
        return Move(match.details.turn, _PLAYERS[side], "anyway " * order.final + write(order))

    async def skip_to(self, turn: int, channel: str = HOME) -> None:
        """Play on by the hints. It leaves the same history as commands would, but words no prompts or posts."""
        match = await self._match(channel)
        while match.details.waiting and match.details.turn < turn:
            side, order = _best(match)
            match.play(side, order)
            delegate(match, present=[side])
        mark_read(match, match.scenario.sides)
        async with self.database.writing() as db:
            await match.save(db, (), time.time())

    async def deliver(self) -> Scene | None:
        """Empty the outbox. Returns what the channel was last shown, if it was shown anything."""
        self._blind.latest = None
        await self.outbox.drain()
        return self._blind.latest

    async def _match(self, channel: str) -> Match:
        async with self.database.reading() as db:
            code = await games.in_channel(db, _channel(channel))
        return await open_match(self._services, code or "")


@asynccontextmanager
async def staged(path: Path, apart: bool = False) -> AsyncIterator[Stage]:
    workers = Workers(apart)
    stage = Stage(path, await Database.open(path), workers)
    await workers.start()
    try:
        yield stage
    finally:
        await stage.outbox.stop()
        await workers.close()
        await stage.database.close()


def _channel(name: str) -> Channel:
    return Channel(PLATFORM, name, name)


def _best(match: Match) -> tuple[str, Order]:
    side = match.details.waiting[0]
    return side, suggestions(match, match.game.view(side))[0]
