"""One worker does what somebody expects at once, and another what may take seconds. Both remember their results."""

import asyncio
import hashlib
import pickle
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from math import inf
from typing import TypeVar, TypeVarTuple, cast

from cachetools import LRUCache

from bot.workers.child import Budget
from bot.workers.jobs import Busy, JobFailed, Rejected, describe
from bot.workers.runners import ProcessRunner, ThreadRunner
from bot.workers.shares import Shares, Turns

_ENTRY_BYTES = 500
_LARGEST_VERDICT = 4000

A = TypeVarTuple("A")
T = TypeVar("T")

QUICK = Budget(seconds=10, megabytes=135, niceness=0)
SLOW = Budget(seconds=60, megabytes=120, niceness=10)
# For each worker, the jobs that may be running or waiting: one account's, and everybody's.
MOST_EACH, MOST_IN_ALL = 8, 64
# The seconds that an account may have at once of the bot's own process, and of the workers.
OWN_BURST, QUICK_BURST = 3.0, 2.0
_LONGEST_DEMOTION = 30.0


@dataclass(frozen=True, slots=True)
class Outcome:
    """`value` is a job's result or its exception, and `size` is its length as a pickle."""

    value: object
    size: int = 0


def _weight(outcome: Outcome) -> int:
    return outcome.size + _ENTRY_BYTES


class Results:
    """There are three caches, so that everyday maps push out no checked pack, and no file pushes out a verdict."""

    def __init__(self) -> None:
        self._verdicts: LRUCache[bytes, Outcome] = LRUCache(2**20, _weight)
        self._quick: LRUCache[bytes, Outcome] = LRUCache(3 * 2**20, _weight)
        self._slow: LRUCache[bytes, Outcome] = LRUCache(8 * 2**20, _weight)

    def get(self, digest: bytes) -> Outcome | None:
        return self._verdicts.get(digest) or self._quick.get(digest) or self._slow.get(digest)

    def add(self, digest: bytes, outcome: Outcome, slow: bool) -> None:
        cache = self._verdicts if outcome.size <= _LARGEST_VERDICT else self._slow if slow else self._quick
        if _weight(outcome) <= cache.maxsize:
            cache[digest] = outcome


@dataclass(slots=True)
class _Worker:
    runner: ThreadRunner
    turns: Turns = field(default_factory=Turns)


class Workers:
    """Jobs must depend only on their arguments, and callers must not change a result, since results are shared.

    Workers that are `apart` are processes, which only a bot with many users needs. Otherwise they are threads, and
    neither budgets nor shares of time apply. `shares` is of the bot's own process.
    """

    def __init__(self, apart: bool = False) -> None:
        self._quick = _Worker(ProcessRunner(QUICK, ["bot.delivery.pictures"]) if apart else ThreadRunner())
        self._slow = _Worker(ProcessRunner(SLOW, ["bot.games.computer"]) if apart else ThreadRunner())
        self.shares = Shares(OWN_BURST if apart else inf)
        self._quick_shares = Shares(QUICK_BURST if apart else inf, longest_rest=_LONGEST_DEMOTION)
        self._done = Results()
        self._begun: dict[tuple[bytes, bool], asyncio.Task[Outcome]] = {}

    async def start(self) -> None:
        """Start the processes now, so that the first job does not wait for their imports."""
        for worker in (self._quick, self._slow):
            await worker.runner.start()

    def pids(self) -> list[int | None]:
        """Return the ids of the quick and the slow worker's processes, where they have any."""
        return [self._quick.runner.pid, self._slow.runner.pid]

    async def close(self) -> None:
        for task in (tasks := list(self._begun.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for worker in (self._quick, self._slow):
            await worker.runner.close()

    async def quick(self, account: Hashable, function: Callable[[*A], T], *arguments: *A) -> T:
        """Run a short job. An account that has had its share of the workers waits for the slow one instead."""
        worker = self._slow if self._quick_shares.overdraft(account) else self._quick
        return cast(T, await self._run(worker, account, describe(function, arguments)))

    async def slow(self, account: Hashable, function: Callable[[*A], T], *arguments: *A) -> T:
        """Run a job that may take seconds. Like `quick`, it raises Rejected or JobFailed."""
        return cast(T, await self._run(self._slow, account, describe(function, arguments)))

    async def _run(self, worker: _Worker, account: Hashable, job: bytes) -> object:
        digest = hashlib.sha256(job).digest()
        if (outcome := self._done.get(digest)) is None:
            # A quick job never waits for its twin in the slow queue.
            key = (digest, worker is self._quick or (digest, True) in self._begun)
            if key not in self._begun:
                self._begun[key] = asyncio.create_task(self._work(worker, account, job, digest), name="nextwar-job")
                self._begun[key].add_done_callback(lambda _: self._begun.pop(key))
            del job
            with self.shares.waiting():
                outcome = await asyncio.shield(self._begun[key])
        if isinstance(outcome.value, Rejected | JobFailed):
            # A copy, since an exception that is raised keeps its callers' variables alive.
            raise type(outcome.value)(*outcome.value.args)
        return outcome.value

    async def _work(self, worker: _Worker, account: Hashable, job: bytes, digest: bytes) -> Outcome:
        if worker.turns.held_by(account) >= MOST_EACH:
            return Outcome(Busy("limit", f"I have {MOST_EACH} things to do for you. Try again when they are done."))
        if worker.turns.total >= MOST_IN_ALL:
            return Outcome(Busy("limit", "I am too busy for that just now. Try again in a minute."))
        async with worker.turns.take(account):
            if known := self._done.get(digest):
                return known
            pickled, seconds = await worker.runner.run(job)
        self._quick_shares.charge(account, seconds)
        outcome = Outcome(pickle.loads(pickled), len(pickled))
        if not isinstance(outcome.value, JobFailed):
            self._done.add(digest, outcome, slow=worker is self._slow)
        return outcome
