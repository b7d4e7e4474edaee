"""The timer does what falls due: reminders, deadlines and the computer's turns. It also notes when the bot was away."""

import asyncio
import logging
from collections.abc import Callable, Collection

from bot.referee.referee import Referee
from bot.storage import Database, alarms, games

log = logging.getLogger(__name__)

TICK_SECONDS = 30.0
_BEAT_SECONDS = 60.0
# A longer silence is an outage. A restart that is any quicker costs nobody anything.
_LONGEST_SILENCE = 180.0
_RETRY_SECONDS = 600.0


class Timer:
    """`connected` gives the platforms that are being served."""

    def __init__(
        self, database: Database, referee: Referee, connected: Callable[[], Collection[str]], clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._referee = referee
        self._connected = connected
        self._clock = clock
        self._beats: dict[str, float] = {}
        self._ticking = asyncio.Lock()
        self._loop: asyncio.Task[None] | None = None

    def start(self) -> None:
        """Tick in the background until `stop`, unless it does already."""
        self._loop = self._loop or asyncio.create_task(self._run(), name="nextwar-timer")
        self._referee.computer.start()

    async def stop(self) -> None:
        await self._referee.computer.stop()
        if self._loop:
            self._loop.cancel()
            await asyncio.wait([self._loop])
            self._loop = None

    async def tick(self, regular: bool = False, scripted: bool = False) -> None:
        """It never raises. A gap between `regular` ticks means that the host was asleep, and is an outage too.

        Time that is `scripted` has passed for the players, even across a restart, so it is never an outage.
        """
        async with self._ticking:
            try:
                await self._beat(regular, scripted)
                async with self._database.reading() as db:
                    codes = await alarms.ringing(db, self._clock())
                    self._referee.computer.wake(await games.waiting_for_computer(db))
                for code in codes:
                    await self._attend(code)
                    await self._beat(regular, scripted)
            except Exception:
                log.exception("Could not do what has fallen due")

    async def _run(self) -> None:
        while True:
            await self.tick(regular=True)
            await asyncio.sleep(TICK_SECONDS)

    async def _beat(self, regular: bool, scripted: bool) -> None:
        now = self._clock()
        for platform in self._connected():
            running = platform in self._beats
            if running and abs(now - self._beats[platform]) < _BEAT_SECONDS:
                continue
            async with self._database.writing() as db:
                seen = await alarms.last_seen(db, platform)
                if seen is not None and now - seen > _LONGEST_SILENCE and (regular or not running) and not scripted:
                    await alarms.note_outage(db, platform, seen, now)
                await alarms.note_seen(db, platform, now)
            self._beats[platform] = now

    async def _attend(self, code: str) -> None:
        """A fault in one game must neither hold up the others nor be tried again at every tick."""
        try:
            await self._referee.attend(code, self._connected())
        except Exception:
            log.exception("Could not do what is due in game %s", code)
            async with self._database.writing() as db:
                await alarms.set_alarm(db, code, self._clock() + _RETRY_SECONDS)
