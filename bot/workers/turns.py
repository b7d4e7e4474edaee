"""Round-robin between accounts. An account is a user, or anything else that work is charged to."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.workers.shares import Shares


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
