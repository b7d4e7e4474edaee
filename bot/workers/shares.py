"""Accounts take turns, and each has a share of time. An account is a user, or whatever else work is charged to."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf
from typing import Literal
from weakref import WeakValueDictionary

from cachetools import TLRUCache

from bot.messages import User

# The part of a processor's time that one account may have in the long run.
SHARE = 0.03
# Work that a user causes without giving a command has this much less of the bot's own process.
_BACKGROUND_WEIGHT = 3

_payer: ContextVar[Hashable] = ContextVar("payer", default=None)


@dataclass(frozen=True, slots=True)
class Background:
    """This account pays for a user's autocomplete, or their games' posts and computer, apart from their commands."""

    purpose: Literal["typing", "games"]
    user: User


class Shares:
    """An account may use `burst` seconds at once, and earns them back at the rate of `SHARE`.

    A debt that would take longer than `longest_rest` to clear is forgiven.
    """

    def __init__(
        self,
        burst: float = inf,
        clock: Callable[[], float] = time.monotonic,
        processor: Callable[[], float] = time.process_time,
        longest_rest: float = inf,
    ) -> None:
        self._burst = burst
        self._longest_rest = longest_rest
        self._clock = clock
        self._processor = processor
        # By account, when it will have earned back all that it has used.
        self._repaid: TLRUCache[Hashable, float] = TLRUCache(inf, lambda _, repaid, __: repaid, clock)
        self._active = Counter[Hashable]()
        self._counted = processor()

    def charge(self, account: Hashable, seconds: float) -> None:
        if self._burst < inf:
            now = self._clock()
            repaid = self._repaid.get(account, now) + seconds / SHARE
            self._repaid[account] = min(repaid, now + self._burst / SHARE + self._longest_rest)

    def overdraft(self, account: Hashable) -> float:
        """Return the seconds of work by which the account is past its share, or 0."""
        self._count()
        now = self._clock()
        return max(0.0, (self._repaid.get(account, now) - now) * SHARE - self._burst)

    def rest(self, account: Hashable) -> float:
        """Return the seconds until the account is within its share again."""
        return self.overdraft(account) / SHARE

    @contextmanager
    def metering(self, account: Hashable) -> Iterator[None]:
        """Charge this process's processor time to the account, split evenly with any others being metered."""
        token = _payer.set(account)
        try:
            with self._changed(account, 1):
                yield
        finally:
            _payer.reset(token)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Stop the present task's meter, since what the process does meanwhile is for others."""
        account = _payer.get()
        with self._changed(account, -1 if self._active[account] else 0):
            yield

    @contextmanager
    def _changed(self, account: Hashable, step: int) -> Iterator[None]:
        self._count()
        self._active += Counter({account: step})
        try:
            yield
        finally:
            self._count()
            self._active -= Counter({account: step})

    def _count(self) -> None:
        before, self._counted = self._counted, self._processor()
        for account in self._active:
            weight = _BACKGROUND_WEIGHT if isinstance(account, Background) else 1
            self.charge(account, weight * (self._counted - before) / len(self._active))


class Turns:
    """Only the first of each account's queue stands in the common one, so nobody waits for more than one of each."""

    def __init__(self, at_once: int = 1, shares: Shares | None = None) -> None:
        """With `shares`, an account that has overdrawn its own rests before it joins the common queue."""
        self._common = asyncio.Semaphore(at_once)
        self._own: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._shares = shares
        self._counts = Counter[Hashable]()
        self.total = 0

    def held_by(self, account: Hashable) -> int:
        """Count the turns that the account is taking or waiting for."""
        return self._counts[account]

    @asynccontextmanager
    async def take(self, account: Hashable) -> AsyncIterator[None]:
        self._counts[account] += 1
        self.total += 1
        try:
            async with self._own.setdefault(account, asyncio.Lock()):
                if self._shares and (seconds := self._shares.rest(account)):
                    await asyncio.sleep(seconds)
                async with self._common:
                    yield
        finally:
            self.total -= 1
            self._counts[account] -= 1
            if not self._counts[account]:
                del self._counts[account]
