"""The queue keeps the computer playing, in the background, in every game that waits for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable

from bot.messages import User
from bot.workers import Background, Shares, Turns

log = logging.getLogger(__name__)

# One run can be saved while the next is thought of.
_AT_ONCE = 2
_RETRY_SECONDS = 600.0


class ComputerQueue:
    """The people whom the games are charged to take turns, and each person's games take turns among themselves.

    `play` gives one run of a game's orders, and wakes this again if more are owed. `sponsor` names a game's person.
    """

    def __init__(
        self,
        play: Callable[[str, User], Awaitable[None]],
        sponsor: Callable[[str], Awaitable[User]],
        shares: Shares,
        clock: Callable[[], float],
    ) -> None:
        self._play = play
        self._sponsor = sponsor
        self._shares = shares
        self._clock = clock
        self._turns = Turns(_AT_ONCE, shares)
        # In the order in which they came to be owed.
        self._owed: dict[str, None] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._failed: dict[str, float] = {}
        self._running = False

    def wake(self, codes: Iterable[str]) -> None:
        self._failed = {code: at for code, at in self._failed.items() if self._clock() < at + _RETRY_SECONDS}
        self._owed |= dict.fromkeys(code for code in codes if code not in self._failed)
        for code in [code for code in self._owed if code not in self._tasks and self._running]:
            del self._owed[code]
            self._tasks[code] = asyncio.create_task(self._in_background(code), name=f"nextwar-computer-{code}")

    def start(self) -> None:
        self._running = True
        self.wake(())

    async def stop(self) -> None:
        """A run that is cut short has saved nothing, and is played again after the restart."""
        self._running = False
        for task in (tasks := list(self._tasks.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._tasks.clear()

    async def catch_up(self) -> bool:
        """Play all that is owed, where nothing runs in the background. Return whether there was any."""
        owed = bool(self._owed)
        while self._owed:
            code = next(iter(self._owed))
            del self._owed[code]
            await self._attempt(code)
        return owed

    async def _in_background(self, code: str) -> None:
        await self._attempt(code)
        del self._tasks[code]
        self.wake(())

    async def _attempt(self, code: str) -> None:
        try:
            person = await self._sponsor(code)
            account = Background("games", person)
            async with self._turns.take(account):
                with self._shares.metering(account):
                    await self._play(code, person)
        except Exception:
            log.exception("The computer could not play in game %s", code)
            self._failed[code] = self._clock()
            self._owed.pop(code, None)
