"""A game that nothing disturbs. Its seed fixes everything, so the same commands must always have the same outcome."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from bot.app import Bot
from bot.bench.piped import PLATFORM, request, worded
from bot.messages import Channel, Message, Readership, User
from bot.storage import files

_OPENING = (("ann", "new qeshm"), ("ann", "join allied"), ("bob", "join non-allied"), ("ann", "start"))


@dataclass(slots=True)
class Rehearsal:
    """Each of the `commands` is a user and a button's text. `posts` are by destination."""

    commands: list[tuple[str, str]] = field(default_factory=list)
    posts: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    platform: str = PLATFORM

    async def send(self, to: Channel | User, message: Message, key: str) -> None:
        self.posts[to.id].append(worded(message))

    async def readership(self, channel: Channel, users: Collection[User]) -> Readership:
        return Readership(False, frozenset())


async def rehearse(database: Path, seed: str, most: int | None = None) -> Rehearsal:
    """Play Qeshm by its hints: to the end, or for `most` commands."""
    bot, rehearsal, rng = await Bot.open(database, seed), Rehearsal(), Random(seed)
    bot.outbox.add(rehearsal)
    try:
        waiting = list(_OPENING)
        while waiting:
            user, text = waiting.pop(0)
            asked = request(str(len(rehearsal.commands)), user, text)
            reply, standing = await bot.referee.handle_and_report(asked)
            if reply.error:
                raise RuntimeError(f"'{text}' was refused: {worded(reply.messages[-1])}")
            rehearsal.commands.append((user, text))
            await bot.outbox.drain()
            if not waiting and standing.waiting and len(rehearsal.commands) != most:
                mover = standing.waiting[0].user.id
                hints = (await bot.referee.handle(request("hint", mover, "hint"))).messages[0].buttons
                waiting.append((mover, await _in_full(bot, rng.choice(hints[:1] * 3 + hints[:2]).command)))
    finally:
        await bot.close()
    return rehearsal


async def _in_full(bot: Bot, command: str) -> str:
    """A long order's button only recalls it, from a database where the hint was asked for."""
    prefix, _, key = command.partition(" recall ")
    if not key:
        return command
    async with bot.database.reading() as db:
        ((order,),) = await db.rows("SELECT command FROM drafts WHERE key = ? LIMIT 1", key)
    return f"{prefix} {order}"


def typed(command: str) -> str:
    """Without the number of its decision, which would by itself keep a button's order from applying twice."""
    return re.sub(r"\bat \d+ ", "", command, count=1) if command.startswith("game ") else command


def record(database: Path) -> list[tuple[object, ...]]:
    """Every order and event, then the position."""
    with closing(files.read_only(database)) as connection:
        entries = connection.execute("SELECT audience, number, turn, event FROM entries ORDER BY position").fetchall()
        return [*entries, *connection.execute("SELECT stage, state, ledger FROM games")]


def unsent(database: Path) -> int:
    try:
        with closing(files.read_only(database)) as connection:
            return int(connection.execute("SELECT count(*) FROM outbox WHERE status = 'pending'").fetchone()[0])
    except sqlite3.OperationalError:
        return 1
