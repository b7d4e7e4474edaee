"""What a stand-in remembers: who is who, what was posted, and what is due to go wrong."""

import asyncio
import itertools
import zlib
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from tests.standins.posts import Post

# The deadline for acknowledging a request, on both platforms.
ACK_SECONDS = 3.0

Kind = Literal["user", "channel", "inbox"]
Step = Literal["post", "upload", "answer", "connection", "members", "history", "registration", "handshake"]
How = Literal["outage", "rate limit", "refusal", "lost reply", "expiry"]

_serials = itertools.count(2 * 10**17)


def serial() -> int:
    """An id that no other stand-in in this process has used."""
    return next(_serials)


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that a platform counts characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def realm_of(name: str) -> int:
    """The server or workspace of a user or channel: "bob@2" is in the second."""
    return int(name.partition("@")[2] or 1)


class Violation(Exception):
    """The bot broke a platform's rule."""


def require(condition: object, rule: str) -> None:
    if not condition:
        raise Violation(rule)


def require_length(text: str, most: int, what: str) -> None:
    require(0 < length(text) <= most, f"{what} must have 1 to {most} characters, not {length(text)}")


@dataclass(frozen=True, slots=True)
class Fault:
    how: How
    seconds: float
    code: int | str | None = None


class World:
    def __init__(self) -> None:
        self.port = 0
        self.second_port = 0
        self.revoked = False
        self.managers: set[str] = set()
        self.blocked: set[str] = set()
        self.barred: set[str] = set()
        self.deleted: set[str] = set()
        self.archived: set[str] = set()
        self.readers: dict[str, set[str]] = {}
        self.left: set[int] = set()
        self.violations: list[str] = []
        self.public: defaultdict[str | None, list[Post]] = defaultdict(list)
        self.private: defaultdict[str, list[Post]] = defaultdict(list)
        self.inboxes: defaultdict[str, list[Post]] = defaultdict(list)
        self.faults: defaultdict[Step, deque[Fault | None]] = defaultdict(deque)
        self._names: dict[int, tuple[Kind, str]] = {}
        self._changed = asyncio.Event()

    def number(self, kind: Kind, name: str) -> int:
        """The same in every run, so that a saved game can meet a new stand-in."""
        number = 10**17 + zlib.crc32(f"{kind} {name}".encode())
        self._names[number] = kind, name
        return number

    def named(self, number: str) -> tuple[Kind | None, str]:
        return self._names.get(int(number), (None, number)) if number.isdecimal() else (None, number)

    def show(self, post: Post, answer: list[Post] | None = None) -> None:
        """`answer` collects the posts of a private answer."""
        if post.reader is None:
            self.public[post.channel].append(post)
        else:
            self.private[post.reader].append(post)
            (self.inboxes[post.reader] if answer is None else answer).append(post)
        self.notify()

    def fault(self, step: Step) -> Fault | None:
        return self.faults[step].popleft() if self.faults[step] else None

    def notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, condition: Callable[[], object], seconds: float, failure: str) -> None:
        try:
            async with asyncio.timeout(seconds):
                while not condition():
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"{failure} within {seconds:g} seconds. Violations: {self.violations}") from None
