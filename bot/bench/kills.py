"""Kills the bot at random moments in play, and compares each game with one that was left in peace."""

import asyncio
import json
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, zip_longest
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.bench.rehearsal import Rehearsal, record, rehearse, typed, unsent

_PATIENCE_SECONDS = 120.0
# A life is up to this many commands, and then up to this long after a command is sent, or after a post arrives.
_MOST_COMMANDS, _LONGEST_SECONDS = 4, (0.03, 0.01)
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


async def run(kills: int, seed: int, progress: Callable[[Tally], None], most: int | None = None) -> Tally:
    """Play games until there have been that many kills. `most` cuts each game short."""
    tally, rng = Tally(), Random(seed)
    for number in count():
        with TemporaryDirectory(prefix="nextwar-bench-") as folder:
            calm, killed, dice = Path(folder, "calm.db"), Path(folder, "killed.db"), f"kills {seed} {number}"
            game = _Game(await rehearse(calm, dice, most), killed, dice, tally)
            while not await game.live(rng if tally.kills < kills else None):
                tally.kills += 1
            game.compare(calm)
        progress(tally)
        if tally.kills >= kills or tally.faults:
            break
    return tally


class _Game:
    """The players and the platform. A command that had no answer comes again with its id, as a redelivery does."""

    def __init__(self, rehearsal: Rehearsal, database: Path, seed: str, tally: Tally) -> None:
        self._rehearsal, self._database, self._seed, self._tally = rehearsal, database, seed, tally
        self._sent = self._answered = 0
        self._posts: defaultdict[str, dict[str, str]] = defaultdict(dict)

    async def live(self, rng: Random | None) -> bool:
        """Run the bot once, and with `rng` kill it. Returns whether the game came to its end first."""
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
        commands, lurking = self._rehearsal.commands, False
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
        while self._answered < len(self._rehearsal.commands) or unsent(self._database):  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    def compare(self, calm: Path) -> None:
        tally, expected = self._tally, self._rehearsal.posts
        tally.games += 1
        tally.commands += self._answered
        tally.posts += sum(map(len, self._posts.values()))
        if record(calm) != record(self._database):
            tally.faults.append(f"{self._seed}: an order was lost or applied twice")
        for to in sorted({*expected, *self._posts}):
            if wrong := sum(one != other for one, other in zip_longest(expected[to], self._posts[to].values())):
                tally.faults.append(f"{self._seed}: {wrong} of the posts to {to} are missing, changed or out of order")
