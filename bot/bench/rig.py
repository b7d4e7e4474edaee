"""The rig is a bot on disk whose posts go nowhere, with games that play by their hints."""

import sqlite3
import time
from collections.abc import AsyncIterator, Hashable, Iterable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from bot.app import tune_the_interpreter
from bot.bench.piped import PLATFORM, Nowhere, worded
from bot.commands import register
from bot.delivery import Dispatcher, PictureMaker
from bot.games.delegation import delegate
from bot.games.match import Match
from bot.messages import Channel, Message, Reply, Request, User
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

_MODEL = "model"
_KEYS = {"games": "code"} | dict.fromkeys(("channels", "seats", "entries", "phases", "undo"), "game")

SEED = "bench"
HOME = "home"
STANDARD, ADVANCED = "qeshm", "tactical-surprise"
_PLAYERS = {"allied": "ann", "non-allied": "bob"}


@dataclass(frozen=True, slots=True)
class Move:
    turn: int
    user: str
    text: str


class _NoPictures(PictureMaker):
    """It draws nothing, and keeps the latest scene that was for the channel."""

    latest: Scene | None = None

    async def add_to(self, letter: Letter, account: Hashable) -> Message:
        if letter.scene and letter.scene.side is None:
            self.latest = letter.scene
        return letter.message


class Rig:
    """Each channel is a server of its own, with its own two players."""

    def __init__(self, path: Path, database: Database, workers: Workers) -> None:
        tune_the_interpreter()
        editions = Editions(database)
        self.path = path
        self.database = database
        self.workers = workers
        self.picture_maker = PictureMaker(editions, database, workers)
        self._no_pictures = _NoPictures(editions, database, workers)
        self.outbox = Dispatcher(database, self._no_pictures, time.time)
        self.outbox.add(Nowhere())
        self._referee = Referee(
            register(), database, editions, workers, self._no_pictures, self.outbox, time.time, SEED
        )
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
        """Return the best move, or None once the game is over."""
        match = await self._match(HOME)
        if not match.details.waiting:
            return None
        side, order = _best(match)
        return Move(match.details.turn, _PLAYERS[side], f"anyway {write(order)}" if order.final else write(order))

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
        """Empty the outbox, and return what the channel was last shown, if it was shown anything."""
        self._no_pictures.latest = None
        await self.outbox.drain()
        return self._no_pictures.latest

    async def _match(self, channel: str) -> Match:
        async with self.database.reading() as db:
            code = await games.in_channel(db, _channel(channel))
        return await open_match(self._services, code or "")


@asynccontextmanager
async def open_rig(path: Path, apart: bool = False) -> AsyncIterator[Rig]:
    workers = Workers(apart)
    rig = Rig(path, await Database.open(path), workers)
    await workers.start()
    try:
        yield rig
    finally:
        await rig.outbox.stop()
        await workers.close()
        await rig.database.close()


def _channel(name: str) -> Channel:
    return Channel(PLATFORM, name, name)


def _best(match: Match) -> tuple[str, Order]:
    side = match.details.waiting[0]
    return side, suggestions(match, match.game.view(side))[0]


async def store_games(rig: Rig, number: int) -> None:
    """Store so many more games, each a Qeshm as its first turn begins."""
    if number > 0:
        await rig.begin(STANDARD, _MODEL)
        await rig.skip_to(1, _MODEL)
        await rig.deliver()
        store_more_games(rig.path, 1, number)


def store_more_games(path: Path, present: int, wanted: int) -> None:
    clone(path, _MODEL, (f"CROWD{n:06}" for n in range(present, wanted)))


def clone(path: Path, channel: str, names: Iterable[str]) -> None:
    """Copy a channel's game, with its history and dice. Each name is a copy's code, and its server and channel."""
    with closing(sqlite3.connect(path)) as connection:
        with connection:
            ((code,),) = connection.execute("SELECT game FROM channels WHERE id = ?", (channel,))
            connection.execute("CREATE TEMP TABLE names (name TEXT)")
            connection.executemany("INSERT INTO names VALUES (?)", ((name,) for name in names))
            for table, key in _KEYS.items():
                listed = connection.execute("SELECT name FROM pragma_table_info(?) WHERE name != 'position'", (table,))
                columns = [name for (name,) in listed]
                renamed = {key, "realm", "id"} if table == "channels" else {key, "realm"}
                values = ", ".join("names.name" if column in renamed else f"old.{column}" for column in columns)
                connection.execute(
                    f"INSERT INTO {table} ({', '.join(columns)}) SELECT {values} FROM names CROSS JOIN {table} old"
                    f" WHERE old.{key} = ? ORDER BY names.rowid, old.rowid",
                    (code,),
                )
        # Or the first order to be timed would pay for it.
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
