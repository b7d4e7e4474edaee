"""Each front end translates between its platform and `bot.messages`, and knows no rule."""

from collections.abc import Hashable

from cachetools import FIFOCache


def plausible(token: str) -> bool:
    """Return whether it could go in an HTTP header at all."""
    return bool(token) and token.isascii() and token.isprintable()


class Recent:
    """This set forgets its oldest members. It holds what has been done, for redelivered requests and retried posts."""

    def __init__(self, size: int = 10_000) -> None:
        self._members: FIFOCache[Hashable, None] = FIFOCache(size)

    def __contains__(self, member: Hashable) -> bool:
        return member in self._members

    def add(self, member: Hashable) -> bool:
        """Add the member, and return whether it is new."""
        if member in self._members:
            return False
        self._members[member] = None
        return True
