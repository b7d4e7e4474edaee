"""How much of a processor each account has had lately."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf
from typing import Literal

from cachetools import TLRUCache

from bot.messages import User

# The part of a processor's time that one account may have in the long run.
SHARE = 0.03
# Work that a user causes without giving a command has this much less of the bot's own process.
_BACKGROUND_WEIGHT = 3

_payer: ContextVar[Hashable] = ContextVar("payer", default=None)


@dataclass(frozen=True, slots=True)
class Background:
    """An account for a user's autocomplete, or for their games' posts and computer. Neither holds up their commands."""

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
