"""The bot is put together here, from storage, the referee, the outbox and the front ends."""

import asyncio
import ctypes
import gc
import logging
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from functools import cache
from pathlib import Path
from platform import libc_ver
from typing import Self

from bot import connections
from bot.commands import register
from bot.connections import Adapter, CannotConnect
from bot.delivery import Dispatcher, PictureMaker
from bot.referee.referee import Referee
from bot.storage import Database
from bot.storage.editions import Editions
from bot.timer import Timer
from bot.upkeep.reseed import reseed_if_copied
from bot.workers import Workers

log = logging.getLogger(__name__)

_M_MMAP_THRESHOLD = -3


@cache
def tune_the_interpreter() -> None:
    # Searching the program's own classes for garbage would now and then add 50 ms to an order.
    gc.freeze()
    # A request changes threads dozens of times, and by default waits 5 ms at each for a thread that is busy.
    sys.setswitchinterval(0.0002)
    if libc_ver()[0] == "glibc":
        # By default it keeps for each thread the most that a large file ever took there.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**19)


class Bot:
    """This is all but the front ends. Each of those sends its requests to `referee`, and is added to `outbox`."""

    def __init__(
        self,
        database: Database,
        seed: str | None,
        clock: Callable[[], float],
        gathers: bool = True,
        apart: bool = False,
    ) -> None:
        tune_the_interpreter()
        self.database = database
        editions = Editions(database)
        self.workers = Workers(apart)
        picture_maker = PictureMaker(editions, database, self.workers)
        self.outbox = Dispatcher(database, picture_maker, clock)
        self.referee = Referee(
            register(), database, editions, self.workers, picture_maker, self.outbox, clock, seed, gathers
        )
        self.timer = Timer(database, self.referee, self.outbox.platforms, clock)

    @classmethod
    async def open(
        cls,
        path: Path | None,
        seed: str | None = None,
        clock: Callable[[], float] = time.time,
        gathers: bool = True,
        apart: bool = False,
    ) -> Self:
        """Open it, or raise StorageError. Unless it `gathers`, each order is posted at once, not with its run.

        With `apart`, costly work is done in worker processes, and each user has a share of time.
        """
        database = await Database.open(path)
        try:
            await reseed_if_copied(database, clock())
        except BaseException:
            await database.close()
            raise
        bot = cls(database, seed, clock, gathers, apart)
        await bot.workers.start()
        await bot.referee.carry_on()
        return bot

    async def close(self) -> None:
        await self.timer.stop()
        await self.outbox.stop()
        await self.workers.close()
        await self.database.close()

    async def serve(self, first: Sequence[Adapter], another: Callable[[str], Adapter] | None = None) -> None:
        """Run until cancelled. Raises CannotConnect when no platform is connected.

        Until then, one that refuses us or is lost is tried again from time to time, with `another` adapter for it.
        """
        present = {adapter.platform: adapter for adapter in first}
        down: dict[str, CannotConnect] = {}

        def note_connected(platform: str) -> None:
            down.pop(platform, None)
            start_timer()

        def start_timer() -> None:
            # Any sooner, and it would pass over the reminders of a platform that is still connecting.
            if set(present) <= {*down, *self.outbox.platforms()}:
                self.timer.start()

        async def keep(platform: str) -> None:
            while True:
                down[platform] = await self._attend(present[platform], note_connected)
                if len(down) == len(present):
                    raise CannotConnect(" ".join(map(str, down.values())))
                log.error("%s", down[platform])
                start_timer()
                await present[platform].close()
                if another is None:
                    return
                await asyncio.sleep(connections.RECONNECT_SECONDS)
                present[platform] = another(platform)

        async with AsyncExitStack() as running:
            running.push_async_callback(lambda: asyncio.gather(*(adapter.close() for adapter in present.values())))
            # Stopped first, so that a post under way can finish while its platform is still connected.
            running.push_async_callback(self.outbox.stop)
            running.push_async_callback(self.timer.stop)
            self.outbox.start()
            keeping = [asyncio.create_task(keep(platform)) for platform in present]
            try:
                await asyncio.gather(*keeping)
            finally:
                for task in keeping:
                    task.cancel()
                await asyncio.wait(keeping)

    async def _attend(self, adapter: Adapter, connected: Callable[[str], None]) -> CannotConnect:
        """Serve a platform for as long as it lets us, and return why it stopped."""
        try:
            await adapter.start()
            self.outbox.add(adapter)
            connected(adapter.platform)
            log.info("Connected to %s", adapter.platform.title())
            await adapter.wait_closed()
            failure = CannotConnect(f"The connection to {adapter.platform.title()} has closed.")
        except CannotConnect as error:
            failure = error
        self.outbox.remove(adapter)
        return failure
