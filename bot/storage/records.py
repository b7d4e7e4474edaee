"""A game's past is read in part for a look, or whole and still packed, so that only a worker has to parse it."""

import asyncio
import json
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from itertools import islice

from bot.storage.database import Database, Transaction, pack, unpack
from bot.storage.entries import PUBLIC, ROLLED_BACK, TAKEN_BACK, Entry

_PAGE_ROWS = 2000
_PAGE = (
    "SELECT max(position), json_group_array(json_array(position, audience, number, turn, event))"
    " FROM (SELECT * FROM entries WHERE game = ? AND position > ? ORDER BY position LIMIT ?)"
)


@dataclass(frozen=True, slots=True)
class StoredPhase:
    """`number` is that of the public entry that ended it, and `state` is packed."""

    number: int
    turn: int
    name: str
    state: bytes


@dataclass(frozen=True, slots=True)
class StoredRecord:
    """Each page is a packed JSON array, with the position, audience, number, turn and event's text of its entries.

    Pages keep a long game from filling memory, or from keeping others from the database while it is read.
    """

    pages: tuple[bytes, ...]
    phases: tuple[StoredPhase, ...]

    def entries(self) -> Iterator[Entry]:
        for page in self.pages:
            for _, audience, number, turn, event in sorted(json.loads(unpack(page))):
                yield Entry(audience, number, turn, json.loads(event))


def pack_entries(entries: Iterable[Entry]) -> tuple[bytes, ...]:
    rows = ((at, each.audience, each.number, each.turn, json.dumps(each.event)) for at, each in enumerate(entries))
    pages = []
    while page := list(islice(rows, _PAGE_ROWS)):
        pages.append(pack(json.dumps(page)))
    return tuple(pages)


async def read(database: Database, code: str, with_phases: bool) -> StoredRecord:
    pages = []
    position = 0
    while True:
        async with database.reading() as db:
            ((position, page),) = await db.rows(_PAGE, code, position, _PAGE_ROWS)
        if position is None:
            break
        pages.append(await asyncio.to_thread(pack, page))
    async with database.reading() as db:
        sql = "SELECT number, turn, phase, state FROM phases WHERE game = ? ORDER BY number"
        phases = await db.rows(sql, code) if with_phases else []
    return StoredRecord(tuple(pages), tuple(StoredPhase(*row) for row in phases))


async def of_turn(db: Transaction, code: str, turn: int) -> list[Entry]:
    """Return a turn's entries in order, with every entry of the game that takes back or rolls back others."""
    return await _selected(db, code, "turn = ?", turn)


async def between(db: Transaction, code: str, first: int, last: int) -> list[Entry]:
    """Return the public entries with those numbers, and the same others as `of_turn` does."""
    return await _selected(db, code, "audience = ? AND number BETWEEN ? AND ?", PUBLIC, first, last)


async def _selected(db: Transaction, code: str, which: str, *values: object) -> list[Entry]:
    rows = await db.rows(
        "SELECT audience, number, turn, event FROM entries WHERE game = ?"
        f" AND (({which}) OR instr(event, ?) OR instr(event, ?)) ORDER BY position",
        *(code, *values, json.dumps(TAKEN_BACK), json.dumps(ROLLED_BACK)),
    )
    return [Entry(audience, number, turn, json.loads(event)) for audience, number, turn, event in rows]


async def add(db: Transaction, code: str, record: StoredRecord) -> None:
    cells = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(1, 5))
    sql = f"INSERT INTO entries (game, audience, number, turn, event) SELECT ?, {cells} FROM json_each(?) ORDER BY key"
    for page in record.pages:
        await db.run(sql, code, unpack(page))
    await db.run_each("INSERT INTO phases VALUES (?, ?, ?, ?, ?)", ((code, *astuple(each)) for each in record.phases))
