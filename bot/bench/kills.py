"""The bot is killed at random moments in play, and each game is compared with one that was left in peace."""

import asyncio
import json
import re
import sqlite3
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import count, zip_longest
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.app import Bot
from bot.bench.piped import Nowhere, request, worded
from bot.messages import Channel, Message, User
from bot.storage import files

_OPENING = (("ann", "new qeshm"), ("ann", "join allied"), ("bob", "join non-allied"), ("ann", "start"))

_PATIENCE_SECONDS = 120.0
# A life is up to this many commands, and then up to this long after a command is sent, or after a post arrives.
_MOST_COMMANDS = 4
_LONGEST_SECONDS = (0.03, 0.01)
_POST_SECONDS = 3.0
_LONGEST_LINE = 2**20


@dataclass(slots=True)
class Tally:
    """`unanswered` counts the kills that cut a command off, and `repeats` the posts that came again with their key."""

    kills: int = 0
    games: int = 0
    commands: int = 0
    unanswered: int = 0
    posts: int = 0
    repeats: int = 0
    faults: list[str] = field(default_factory=list)


@dataclass(slots=True)
class ReferenceGame(Nowhere):
    """Nothing disturbs this game. Each of its `commands` is a user and a button's text; `posts` are by destination."""

    commands: list[tuple[str, str]] = field(default_factory=list)
    posts: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    async def send(self, to: Channel | User, message: Message, key: str) -> None:
        self.posts[to.id].append(worded(message))


async def run(kills: int, seed: int, progress: Callable[[Tally], None], most: int | None = None) -> Tally:
    """Play games until there have been that many kills. `most` cuts each game short."""
    tally = Tally()
    rng = Random(seed)
    for number in count():
        with TemporaryDirectory(prefix="nextwar-bench-") as folder:
            calm = Path(folder, "calm.db")
            killed = Path(folder, "killed.db")
            dice = f"kills {seed} {number}"
            game = _Game(await play_reference(calm, dice, most), killed, dice, tally)
            while not await game.live(rng if tally.kills < kills else None):
                tally.kills += 1
            game.compare(calm)
        progress(tally)
        if tally.kills >= kills or tally.faults:
            break
    return tally


class _Game:
    """It is the players and the platform. An unanswered command comes again with its id, as a redelivery does."""

    def __init__(self, reference: ReferenceGame, database: Path, seed: str, tally: Tally) -> None:
        self._reference = reference
        self._database = database
        self._seed = seed
        self._tally = tally
        self._sent = self._answered = 0
        self._posts: defaultdict[str, dict[str, str]] = defaultdict(dict)

    async def live(self, rng: Random | None) -> bool:
        """Run the bot once, and with `rng` kill it. Return whether the game came to its end first."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "bot.bench.piped", str(self._database), self._seed),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=_LONGEST_LINE,
        )
        fatal = self._answered + rng.randrange(_MOST_COMMANDS) if rng else None
        # Posting waits for a map, so kills that were all timed from a command would seldom interrupt it.
        at_post = bool(rng and rng.random() < 1 / 3)
        delay = rng.random() * _LONGEST_SECONDS[at_post] if rng else 0
        doomed = asyncio.Event()
        playing = asyncio.create_task(self._play(process, fatal, at_post, doomed))
        waits = [asyncio.create_task(doomed.wait()), asyncio.create_task(self._finished())]
        try:
            await asyncio.wait([playing, *waits], timeout=_PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if doomed.is_set():
                await asyncio.sleep(delay)
            elif not waits[1].done():
                self._tally.faults.append(f"{self._seed}: the bot stopped or hung at command {self._answered}")
            return not doomed.is_set()
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            for task in waits:
                task.cancel()
            await playing
            await process.wait()
            self._tally.unanswered += self._sent > self._answered

    async def _play(
        self, process: asyncio.subprocess.Process, fatal: int | None, at_post: bool, doomed: asyncio.Event
    ) -> None:
        assert process.stdin and process.stdout
        commands = self._reference.commands
        lurking = False
        while (line := await process.stdout.readline()).endswith(b"\n"):
            heard = json.loads(line)
            if "key" in heard:
                self._tally.repeats += heard["key"] in self._posts[heard["to"]]
                self._posts[heard["to"]].setdefault(heard["key"], heard["text"])
                if lurking:
                    doomed.set()
                continue
            if heard.get("error") and not self._tally.faults:
                self._tally.faults.append(f"{self._seed}: command {self._answered} was refused as {heard['error']}")
            self._answered += "answered" in heard
            if at_post and self._answered == fatal and unsent(self._database):
                lurking = True
                asyncio.get_running_loop().call_later(_POST_SECONDS, doomed.set)
            elif self._answered < len(commands) and not doomed.is_set():
                user, text = commands[self._answered]
                process.stdin.write(json.dumps([str(self._answered), user, typed(text)]).encode() + b"\n")
                self._sent = self._answered + 1
                if self._answered == fatal:
                    doomed.set()

    async def _finished(self) -> None:
        # Nothing but the database can say that the last post has gone.
        while self._answered < len(self._reference.commands) or unsent(self._database):  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    def compare(self, calm: Path) -> None:
        tally = self._tally
        expected = self._reference.posts
        tally.games += 1
        tally.commands += self._answered
        tally.posts += sum(map(len, self._posts.values()))
        if record(calm) != record(self._database):
            tally.faults.append(f"{self._seed}: an order was lost or applied twice")
        for to in sorted({*expected, *self._posts}):
            if wrong := sum(one != other for one, other in zip_longest(expected[to], self._posts[to].values())):
                tally.faults.append(f"{self._seed}: {wrong} of the posts to {to} are missing, changed or out of order")


async def play_reference(database: Path, seed: str, most: int | None = None) -> ReferenceGame:
    """Play Qeshm by its hints: to the end, or for `most` commands."""
    bot = await Bot.open(database, seed)
    reference = ReferenceGame()
    rng = Random(seed)
    bot.outbox.add(reference)
    try:
        waiting = list(_OPENING)
        while waiting:
            user, text = waiting.pop(0)
            asked = request(str(len(reference.commands)), user, text)
            reply, standing = await bot.referee.handle_and_report(asked)
            if reply.error:
                raise RuntimeError(f"'{text}' was refused: {worded(reply.messages[-1])}")
            reference.commands.append((user, text))
            await bot.outbox.drain()
            if not waiting and standing.waiting and len(reference.commands) != most:
                mover = standing.waiting[0].user.id
                hints = (await bot.referee.handle(request("hint", mover, "hint"))).messages[0].buttons
                waiting.append((mover, await _in_full(bot, rng.choice(hints[:1] * 3 + hints[:2]).command)))
    finally:
        await bot.close()
    return reference


async def _in_full(bot: Bot, command: str) -> str:
    """A long order's button only recalls it, from a database where the hint was asked for."""
    prefix, _, key = command.partition(" recall ")
    if not key:
        return command
    async with bot.database.reading() as db:
        ((order,),) = await db.rows("SELECT command FROM drafts WHERE key = ? LIMIT 1", key)
    return f"{prefix} {order}"


def typed(command: str) -> str:
    """Drop the number of its decision, which would by itself keep a button's order from applying twice."""
    return re.sub(r"\bat \d+ ", "", command, count=1) if command.startswith("game ") else command


def record(database: Path) -> list[tuple[object, ...]]:
    """Return every order and event, then the position."""
    with closing(files.read_only(database)) as connection:
        entries = connection.execute("SELECT audience, number, turn, event FROM entries ORDER BY position").fetchall()
        return [*entries, *connection.execute("SELECT stage, state, ledger FROM games")]


def unsent(database: Path) -> int:
    try:
        with closing(files.read_only(database)) as connection:
            return int(connection.execute("SELECT count(*) FROM outbox WHERE status = 'pending'").fetchone()[0])
    except sqlite3.OperationalError:
        return 1
