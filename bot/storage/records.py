"""A game's whole past in the form in which it is stored, so that only a worker has to parse it."""

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass

from bot.record.entries import Entry
from bot.storage.database import Transaction


@dataclass(frozen=True, slots=True)
class StoredPhase:
    """`number` is that of the public entry that ended it, and `state` is packed."""

    number: int
    turn: int
    name: str
    state: bytes


@dataclass(frozen=True, slots=True)
class StoredRecord:
    """`entries` is a JSON array with the position, audience, number, turn and event's text of each."""

    entries: str
    phases: tuple[StoredPhase, ...]

    @classmethod
    def of(cls, entries: Iterable[Entry], phases: Iterable[StoredPhase]) -> "StoredRecord":
        rows = [(at, each.audience, each.number, each.turn, json.dumps(each.event)) for at, each in enumerate(entries)]
        return cls(json.dumps(rows), tuple(phases))

    def unpacked(self) -> list[Entry]:
        rows = sorted(json.loads(self.entries))
        return [Entry(audience, number, turn, json.loads(event)) for _, audience, number, turn, event in rows]


async def read(db: Transaction, code: str, with_phases: bool) -> StoredRecord:
    ((entries,),) = await db.rows(
        "SELECT json_group_array(json_array(position, audience, number, turn, event)) FROM entries WHERE game = ?", code
    )
    sql = "SELECT number, turn, phase, state FROM phases WHERE game = ? ORDER BY number"
    phases = await db.rows(sql, code) if with_phases else []
    return StoredRecord(entries, tuple(StoredPhase(*row) for row in phases))


async def add(db: Transaction, code: str, record: StoredRecord) -> None:
    cells = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(1, 5))
    await db.run(
        f"INSERT INTO entries (game, audience, number, turn, event) SELECT ?, {cells} FROM json_each(?) ORDER BY key",
        code,
        record.entries,
    )
    await db.run_each("INSERT INTO phases VALUES (?, ?, ?, ?, ?)", ((code, *astuple(each)) for each in record.phases))
