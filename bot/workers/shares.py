"""How much of a processor each account has had lately."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf

from cachetools import TLRUCache

# The part of a processor's time that one account may have in the long run.
SHARE = 0.03

_payer: ContextVar[Hashable] = ContextVar("payer", default=None)


class Shares:
    """An account may use `burst` seconds at once, and earns them back at the rate of `SHARE`."""

    def __init__(
        self,
        burst: float = inf,
        clock: Callable[[], float] = time.monotonic,
        processor: Callable[[], float] = time.process_time,
    ) -> None:
        self._burst = burst
        self._clock = clock
        self._processor = processor
        # By account, when it will have earned back all that it has used.
        self._repaid: TLRUCache[Hashable, float] = TLRUCache(inf, lambda _, repaid, __: repaid, clock)
        self._active = Counter[Hashable]()
        self._counted = processor()

    def charge(self, account: Hashable, seconds: float) -> None:
        if self._burst < inf:
            self._repaid[account] = self._repaid.get(account, self._clock()) + seconds / SHARE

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
            self.charge(account, (self._counted - before) / len(self._active))
