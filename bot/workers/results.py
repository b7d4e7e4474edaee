"""What jobs have returned, by the hash of the job."""

from dataclasses import dataclass

from cachetools import LRUCache

_ENTRY_BYTES = 500
_LARGEST_VERDICT = 4000


@dataclass(frozen=True, slots=True)
class Outcome:
    """`value` is a job's result or its exception, and `size` is its length as a pickle."""

    value: object
    size: int = 0


def _weight(outcome: Outcome) -> int:
    return outcome.size + _ENTRY_BYTES


class Results:
    """There are three caches, so that everyday maps push out no checked pack, and no file pushes out a verdict."""

    def __init__(self) -> None:
        self._verdicts: LRUCache[bytes, Outcome] = LRUCache(2**20, _weight)
        self._quick: LRUCache[bytes, Outcome] = LRUCache(3 * 2**20, _weight)
        self._slow: LRUCache[bytes, Outcome] = LRUCache(8 * 2**20, _weight)

    def get(self, digest: bytes) -> Outcome | None:
        return self._verdicts.get(digest) or self._quick.get(digest) or self._slow.get(digest)

    def add(self, digest: bytes, outcome: Outcome, slow: bool) -> None:
        cache = self._verdicts if outcome.size <= _LARGEST_VERDICT else self._slow if slow else self._quick
        if _weight(outcome) <= cache.maxsize:
            cache[digest] = outcome
