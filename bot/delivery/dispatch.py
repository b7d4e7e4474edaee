"""The outbox is sent in order for each destination, and no destination waits on another."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from math import inf

from cachetools import TTLCache

from bot.delivery.failures import KEPT, settle_failure
from bot.delivery.pictures import PictureMaker
from bot.messages import Channel, Courier, NotConnected, Readership, TryLater, Undeliverable, User
from bot.storage import Database, Transaction, outbox, requests
from bot.storage.games import sponsor
from bot.storage.outbox import Pending
from bot.workers import Background

log = logging.getLogger(__name__)

_HOUR = 3600.0
# A send that the platform has kept waiting gives up its place, so that stalled ones cannot take them all.
_MOST_AT_ONCE = 16
_MOST_STALLED = 112
STALLED_SECONDS = 2.0
# The games of one person have only so many places, since their pictures may be slow to come.
_MOST_FOR_EACH = 4
_LONGEST_SEND = 300.0
_GRACE_SECONDS = 10.0


class Dispatcher:
    """A platform with no courier keeps its messages until it has one."""

    def __init__(self, database: Database, picture_maker: PictureMaker, clock: Callable[[], float]) -> None:
        self._database = database
        self._picture_maker = picture_maker
        self._clock = clock
        # It is given the game and the channel before each secret goes, and raises `Undeliverable` to stop it.
        self.guard: Callable[[str, Channel], Awaitable[None]] | None = None
        self._couriers: dict[str, Courier] = {}
        self._sending: dict[Channel | User, asyncio.Task[None]] = {}
        self._payers: dict[Channel | User, User] = {}
        self._sponsors: TTLCache[str, User] = TTLCache(10_000, _HOUR)
        self._stalled: set[Channel | User] = set()
        self._woken = asyncio.Event()
        self._choosing = asyncio.Lock()
        self._loop: asyncio.Task[None] | None = None
        self._next_pruning = self._next_release = 0.0

    def add(self, courier: Courier) -> None:
        self._couriers[courier.platform] = courier
        self.wake()

    def remove(self, courier: Courier) -> None:
        self._couriers.pop(courier.platform, None)

    def platforms(self) -> list[str]:
        return list(self._couriers)

    async def readership(self, channel: Channel, users: Collection[User]) -> Readership:
        if (courier := self._couriers.get(channel.platform)) is None:
            raise NotConnected(f"I am not connected to {channel.platform.title()}")
        return await courier.readership(channel, users)

    def wake(self) -> None:
        self._woken.set()

    def start(self) -> None:
        """Deliver in the background until `stop`."""
        self._loop = asyncio.create_task(self._run(), name="nextwar-outbox")

    async def stop(self) -> None:
        """A send that is cut off stays in the outbox, and is tried again with the same key."""
        if self._loop:
            self._loop.cancel()
            await asyncio.wait([self._loop])
            self._loop = None
        if sending := list(self._sending.values()):
            await asyncio.wait(sending, timeout=_GRACE_SECONDS)
            for task in sending:
                task.cancel()
            await asyncio.wait(sending)

    async def drain(self) -> None:
        """Return when nothing is due. With no background delivery, messages go one at a time, oldest first."""
        while True:
            wait = await self._send_due(most=1)
            if self._sending:
                await asyncio.wait(list(self._sending.values()))
            elif wait:
                return

    async def _run(self) -> None:
        while True:
            self._woken.clear()
            try:
                wait = await self._send_due(_MOST_AT_ONCE)
            except Exception:
                log.exception("Could not read the outbox")
                wait = _GRACE_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._woken.wait()

    async def _send_due(self, most: int) -> float:
        """Begin what can be begun, and return the seconds until something else falls due."""
        async with self._choosing:
            # A send may end during the query, which would then offer a message that has already gone.
            busy = set(self._sending)
            quiet, heads = await self._survey(self.platforms())
            now = self._clock()
            most += min(len(self._stalled), _MOST_STALLED)
            held = Counter(payer for to, payer in self._payers.items() if to not in self._stalled)
            for head, payer in heads:
                room = len(self._sending) < most and held[payer] < _MOST_FOR_EACH
                if head.due <= now and head.to not in busy and room:
                    held[payer] += 1
                    self._payers[head.to] = payer
                    self._sending[head.to] = asyncio.create_task(self._attend(head))
            if busy - set(self._sending):
                return 0
            return min([quiet, *(head.due - now for head, _ in heads if head.due > now)])

    async def _survey(self, platforms: list[str]) -> tuple[float, list[tuple[Pending, User]]]:
        await self._prune()
        quiet = await self._release_runs()
        async with self._database.reading() as db:
            heads = await outbox.heads(db, platforms)
            return quiet, [(head, await self._sponsor(db, head.game)) for head in heads]

    async def _sponsor(self, db: Transaction, code: str) -> User:
        if (person := self._sponsors.get(code)) is None:
            person = self._sponsors[code] = await sponsor(db, code)
        return person

    async def _release_runs(self) -> float:
        """Return the seconds until a run of orders can next have waited long enough."""
        now = self._clock()
        if not now < self._next_release <= now + outbox.QUIET_SECONDS:
            async with self._database.writing() as db:
                await outbox.release_runs(db, now)
                # A run that begins or grows meanwhile falls due no sooner than this, so it need wake nobody.
                self._next_release = min(now + outbox.QUIET_SECONDS, await outbox.next_run_due(db) or inf)
        return self._next_release - now

    async def _prune(self) -> None:
        if (now := self._clock()) >= self._next_pruning:
            self._next_pruning = now + _HOUR
            async with self._database.writing() as db:
                await outbox.prune(db, now - KEPT)
                await requests.prune(db, now - KEPT)

    async def _attend(self, pending: Pending) -> None:
        try:
            await self._settle(pending, await self._send(pending))
        except Exception:
            log.exception("Could not record the delivery of message %d", pending.id)
            # The row is unchanged, so without a pause it would be sent again at once.
            await asyncio.sleep(_GRACE_SECONDS)
        finally:
            del self._sending[pending.to]
            del self._payers[pending.to]
            self._stalled.discard(pending.to)
            self.wake()

    async def _send(self, pending: Pending) -> Exception | None:
        try:
            async with self._database.reading() as db:
                letter = await outbox.letter(db, pending.id)
            if (courier := self._couriers.get(pending.to.platform)) is None:
                return NotConnected("The platform is no longer connected")
            async with asyncio.timeout(_LONGEST_SEND):
                message = await self._picture_maker.add_to(letter, Background("games", self._payers[pending.to]))
                stalling = asyncio.get_running_loop().call_later(STALLED_SECONDS, self._note_stalled, pending.to)
                try:
                    if self.guard and pending.purpose == "secret" and isinstance(pending.to, Channel):
                        await self.guard(pending.game, pending.to)
                    await courier.send(pending.to, message, pending.key)
                finally:
                    stalling.cancel()
        except TimeoutError:
            return TryLater("The platform did not answer")
        except (TryLater, Undeliverable) as failure:
            return failure
        except Exception as failure:
            log.exception("Could not send message %d of game %s", pending.id, pending.game)
            return failure
        return None

    def _note_stalled(self, to: Channel | User) -> None:
        self._stalled.add(to)
        self.wake()

    async def _settle(self, pending: Pending, failure: Exception | None) -> None:
        async with self._database.writing() as db:
            if failure:
                await settle_failure(db, pending, failure, self._clock())
                return
            await outbox.remove(db, pending.id)
            if isinstance(pending.to, User):
                await outbox.note_reachable(db, pending.to)
