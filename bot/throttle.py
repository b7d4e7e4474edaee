"""Limits on requests: each user's, so that one script or stuck key cannot slow everybody's games, and all at once."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from math import ceil
from typing import TypeVar

from bot.messages import Button, Commands, Message, Reply, Request, Signature, User

T = TypeVar("T")

REQUESTS_A_MINUTE = 120
# One is asked for at each keystroke.
COMPLETIONS_A_MINUTE = 600
# A few seconds' work. Any more would only wait in memory, while the platform gave up on their answers.
MOST_IN_HAND = 500


class _Allowance:
    """For each user, the time at which a whole minute's requests would be allowed again."""

    def __init__(self, most: int, clock: Callable[[], float]) -> None:
        self._interval, self._clock = 60 / most, clock
        self._rested: OrderedDict[User, float] = OrderedDict()

    def wait(self, user: User) -> float:
        """The seconds until the user may go on. At 0, the request has been counted."""
        now = self._clock()
        while self._rested and next(iter(self._rested.values())) <= now:
            self._rested.popitem(last=False)
        rested = max(now, self._rested.get(user, now)) + self._interval
        if rested - now > 60:
            return rested - now - 60
        self._rested[user] = rested
        self._rested.move_to_end(user)
        return 0


class Throttled:
    """Implements `bot.messages.Commands`."""

    def __init__(self, commands: Commands, clock: Callable[[], float]) -> None:
        self._commands, self._in_hand = commands, 0
        self._requests, self._completions = (
            _Allowance(REQUESTS_A_MINUTE, clock),
            _Allowance(COMPLETIONS_A_MINUTE, clock),
        )

    def signatures(self) -> Sequence[Signature]:
        return self._commands.signatures()

    async def handle(self, request: Request) -> Reply:
        if self._in_hand >= MOST_IN_HAND:
            return Reply(
                (Message(("I am too busy just now, so I did nothing with that. Try again in a minute.",)),), "limit"
            )
        if seconds := self._requests.wait(request.user):
            text = f"I take {REQUESTS_A_MINUTE} commands a minute from each person, so I did nothing with that one."
            return Reply((Message((f"{text} Try again in {ceil(seconds)} s.",)),), "limit")
        return await self._counted(self._commands.handle(request))

    async def complete(self, request: Request) -> Sequence[Button]:
        # These give way first, since nothing is lost with them.
        if self._in_hand >= MOST_IN_HAND // 2 or self._completions.wait(request.user):
            return ()
        return await self._counted(self._commands.complete(request))

    async def _counted(self, work: Awaitable[T]) -> T:
        self._in_hand += 1
        try:
            return await work
        finally:
            self._in_hand -= 1
