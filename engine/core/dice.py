"""Committed dice. Draw n of a stream is an HMAC of the seed, so anyone can check it once the seed is out."""

import hashlib
import hmac
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

PUBLIC = "public"
FACES = 10


@dataclass(frozen=True, slots=True)
class Modifier:
    amount: int
    label: str
    rule: str


@dataclass(frozen=True, slots=True)
class Roll:
    """A roll's `number` is its place in the public stream, from 1. `value` runs from 0 to `faces` - 1."""

    number: int
    value: int
    modifiers: tuple[Modifier, ...] = ()
    faces: int = FACES

    @property
    def total(self) -> int:
        return self.value + net(self.modifiers)


def net(modifiers: tuple[Modifier, ...]) -> int:
    return sum(modifier.amount for modifier in modifiers)


@dataclass(frozen=True)
class Dice:
    seed: str
    phrases: tuple[str, ...] = ()

    def draw(self, stream: str, number: int, faces: int) -> int:
        """Return the first 32-bit word below a multiple of `faces`, modulo `faces`, so that no face is favoured."""
        limit = 2**32 - 2**32 % faces
        return next(word for word in self._words(stream, number) if word < limit) % faces

    def salt(self, stream: str, number: int) -> str:
        return self._digest(stream, number, 0)[:16].hex()

    def _words(self, stream: str, number: int) -> Iterator[int]:
        for block in count():
            digest = self._digest(stream, number, block)
            yield from (int.from_bytes(digest[start : start + 4]) for start in range(0, len(digest), 4))

    def _digest(self, stream: str, number: int, block: int) -> bytes:
        parts = (part.encode() for part in (*self.phrases, stream, str(number), str(block)))
        return hmac.digest(self.seed.encode(), b"".join(len(part).to_bytes(4) + part for part in parts), "sha256")


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def seal_digest(salt: str, value: str) -> str:
    return hashlib.sha256(f"{salt}:{value}".encode()).hexdigest()
