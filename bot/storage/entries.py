"""Events are kept as entries. Each audience has its own numbers, so no gap tells of another's secret."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

Json = dict[str, Any]

PUBLIC, NOBODY = "public", "nobody"
# The bot's own entries, which the engine has no event for.
ORDER_GIVEN, TAKEN_BACK = "order-given", "taken-back"
ROLLED_BACK = "rolled-back"


@dataclass(frozen=True, slots=True)
class Entry:
    """`audience` is PUBLIC, NOBODY, or sides joined by `+`."""

    audience: str
    number: int
    turn: int
    event: Json

    @property
    def tag(self) -> str:
        return str(self.event.get("tag"))

    @property
    def public(self) -> bool:
        return self.audience == PUBLIC

    def seen_by(self, side: str | None) -> bool:
        return self.public or side in self.audience.split("+")


def audience_of(sides: Iterable[str] | None) -> str:
    return PUBLIC if sides is None else "+".join(sorted(sides)) or NOBODY


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """Return the engine's events, without those that were taken back."""
    void = {(e.audience, number) for e in entries if e.tag == TAKEN_BACK for number in e.event["numbers"]}
    return [e for e in entries if e.tag not in (ORDER_GIVEN, TAKEN_BACK) and (e.audience, e.number) not in void]


def in_force(entries: Sequence[Entry]) -> list[Entry]:
    """Leave out the public entries that a rollback has voided. The log keeps those, but no map may show them."""
    kept = []
    last = inf
    for entry in reversed(entries):
        if not entry.public or entry.number <= last:
            kept.append(entry)
        if entry.tag == ROLLED_BACK:
            last = min(last, entry.event["after"])
    return kept[::-1]


def rolls_in(value: object) -> Iterator[Json]:
    """Yield the rolls, which are known by their shape, wherever an event keeps them."""
    if isinstance(value, dict) and {"number", "faces"} <= value.keys():
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from rolls_in(item)


def fingerprint(value: object) -> str:
    """Return the SHA-256 of a value's canonical JSON: keys sorted, no spaces, ASCII only."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def checksum(record: Json) -> str:
    """Return the fingerprint of an export without its checksum. It is slower, but never holds the whole text."""
    digest = hashlib.sha256()
    rest = {key: value for key, value in record.items() if key != "checksum"}
    for piece in json.JSONEncoder(sort_keys=True, separators=(",", ":")).iterencode(rest):
        digest.update(piece.encode())
    return digest.hexdigest()


def extend_hash(running: str, entry: Entry) -> str:
    """The running hash begins as the seed's commitment, and takes in each public entry."""
    return fingerprint([running, entry.number, entry.turn, entry.event])
