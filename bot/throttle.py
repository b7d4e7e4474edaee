"""Requests are limited for each user and in all, so that one script or stuck key cannot slow everybody's games."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from math import ceil

from bot.messages import Button, Commands, Message, Reply, Request, Signature, User
from bot.record.limits import LARGEST_FOR_REVIEW
from bot.workers import Background, Shares, Turns

REQUESTS_A_MINUTE = 120
# One is asked for at each keystroke.
COMPLETIONS_A_MINUTE = 600
# A few seconds' work. Any more would only wait in memory, while the platform gave up on their answers.
MOST_IN_HAND = 500
MOST_IN_HAND_EACH = 8
_MOST_COMPLETIONS_EACH = 3
MOST_ATTACHED_BYTES = 2 * LARGEST_FOR_REVIEW + 2**20
# A request from a user who is past their share waits for up to this many seconds, and is refused if that won't do.
LONGEST_REST = 10.0
# What sending a file is charged as, since the adapter does that after the request is over.
_BYTES_SENT_A_SECOND = 50e6
_TOO_BUSY = "I am too busy just now, so I did nothing with that. Try again in a minute."


class _Allowance:
    """It keeps, for each user, the time at which a whole minute's requests would be allowed again."""

    def __init__(self, most: int, clock: Callable[[], float]) -> None:
        self._interval = 60 / most
        self._clock = clock
        self._rested: OrderedDict[User, float] = OrderedDict()

    def wait(self, user: User) -> float:
        """Return the seconds until the user may go on. At 0, the request has been counted."""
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
    """These `Commands` run each user's requests one at a time, within their share of time."""

    def __init__(self, commands: Commands, clock: Callable[[], float], shares: Shares | None = None) -> None:
        self._commands = commands
        self._shares = shares or Shares()
        self._requests = _Allowance(REQUESTS_A_MINUTE, clock)
        self._completions = _Allowance(COMPLETIONS_A_MINUTE, clock)
        self._turns = Turns(MOST_IN_HAND, self._shares)
        self._attached = 0

    def signatures(self) -> Sequence[Signature]:
        return self._commands.signatures()

    async def handle(self, request: Request) -> Reply:
        if reason := self._objection(request.user):
            return _refusal(reason)
        async with self._turns.take(request.user):
            # A file that is larger than any that is taken is refused before it is fetched.
            size = min(sum(file.size for file in request.files), LARGEST_FOR_REVIEW)
            if self._attached + size > MOST_ATTACHED_BYTES:
                return _refusal(_TOO_BUSY)
            self._attached += size
            try:
                with self._shares.metering(request.user):
                    reply = await self._commands.handle(request)
            finally:
                self._attached -= size
            sent = sum(len(file.data) for message in reply.messages for file in message.files)
            self._shares.charge(request.user, sent / _BYTES_SENT_A_SECOND)
            return reply

    async def complete(self, request: Request) -> Sequence[Button]:
        account = Background("typing", request.user)
        # These give way first, since nothing is lost with them.
        crowded = self._turns.total >= MOST_IN_HAND // 2 or self._turns.held_by(account) >= _MOST_COMPLETIONS_EACH
        if crowded or self._shares.overdraft(account) or self._completions.wait(request.user):
            return ()
        async with self._turns.take(account):
            with self._shares.metering(account):
                return await self._commands.complete(request)

    def _objection(self, user: User) -> str:
        if self._turns.held_by(user) >= MOST_IN_HAND_EACH:
            return f"I am still working on {MOST_IN_HAND_EACH} of your commands, so I did nothing with that one."
        if self._turns.total >= MOST_IN_HAND:
            return _TOO_BUSY
        if (seconds := self._shares.rest(user)) > LONGEST_REST:
            text = "Your commands have taken more than your share of my time, so I did nothing with that one."
            return f"{text} Try again in {ceil(seconds)} s."
        if seconds := self._requests.wait(user):
            text = f"I take {REQUESTS_A_MINUTE} commands a minute from each person, so I did nothing with that one."
            return f"{text} Try again in {ceil(seconds)} s."
        return ""


def _refusal(reason: str) -> Reply:
    return Reply((Message((reason,)),), "limit")
