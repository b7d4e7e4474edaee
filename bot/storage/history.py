"""A game's past is its entries, a state for each phase, and the orders that can still be taken back."""

import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.storage.database import Transaction, pack, unpack
from bot.storage.entries import PUBLIC, Entry
from engine.core.saving import load_state, save_state
from engine.core.state import State


@dataclass(frozen=True, slots=True)
class UndoStep:
    """A step holds an order as text, the numbers of its entries by audience, and the packed state before it."""

    side: str
    given: str
    entries: dict[str, list[int]]
    packed: bytes

    @classmethod
    def of(cls, side: str, given: str, entries: Iterable[Entry], before: str) -> "UndoStep":
        numbers: dict[str, list[int]] = {}
        for entry in entries:
            numbers.setdefault(entry.audience, []).append(entry.number)
        return cls(side, given, numbers, pack(before))

    def after(self, before: State) -> "UndoStep":
        """Return the same order, as given in another state."""
        return replace(self, packed=pack(save_state(before)))

    @property
    def state(self) -> State:
        return load_state(unpack(self.packed))


async def add_entries(db: Transaction, code: str, entries: Iterable[Entry]) -> None:
    await db.run_each(
        "INSERT INTO entries (game, audience, number, turn, event) VALUES (?, ?, ?, ?, ?)",
        ((code, entry.audience, entry.number, entry.turn, json.dumps(entry.event)) for entry in entries),
    )


async def entries(db: Transaction, code: str, after: int = 0) -> list[Entry]:
    """Return every audience's entries, in order, from after the public entry with that number."""
    rows = await db.rows(
        "SELECT audience, number, turn, event FROM entries WHERE game = ?1 AND position > coalesce("
        " (SELECT position FROM entries WHERE game = ?1 AND audience = ?2 AND number = ?3), 0) ORDER BY position",
        code,
        PUBLIC,
        after,
    )
    return [Entry(audience, number, turn, json.loads(event)) for audience, number, turn, event in rows]


async def add_phases(db: Transaction, code: str, states: dict[int, State]) -> None:
    await db.run_each(
        "INSERT INTO phases VALUES (?, ?, ?, ?, ?)",
        (
            (code, number, state.turn, state.phase, pack(save_state(state), zlib.Z_DEFAULT_COMPRESSION))
            for number, state in states.items()
        ),
    )


async def drop_phases(db: Transaction, code: str, numbers: Iterable[int]) -> None:
    await db.run_each("DELETE FROM phases WHERE game = ? AND number = ?", ((code, number) for number in numbers))


async def phases(db: Transaction, code: str) -> list[tuple[int, int, str]]:
    """List each phase that has ended, as the number of the public entry that ended it, its turn and its name."""
    rows = await db.rows("SELECT number, turn, phase FROM phases WHERE game = ? ORDER BY number", code)
    return [(number, turn, phase) for number, turn, phase in rows]


async def packed_phases(db: Transaction, code: str) -> list[bytes]:
    return [state for (state,) in await db.rows("SELECT state FROM phases WHERE game = ? ORDER BY number", code)]


async def saved_phase(db: Transaction, code: str, number: int) -> str:
    ((state,),) = await db.rows("SELECT state FROM phases WHERE game = ? AND number = ?", code, number)
    return unpack(state)


async def last_phase_end(db: Transaction, code: str) -> int:
    """Return the number of the public entry that ended the last phase, or 0."""
    row = await db.row("SELECT number FROM phases WHERE game = ? ORDER BY number DESC LIMIT 1", code)
    return row[0] if row else 0


async def undo_stack(db: Transaction, code: str) -> list[UndoStep]:
    rows = await db.rows("SELECT side, given, entries, state FROM undo WHERE game = ? ORDER BY depth", code)
    return [UndoStep(side, given, json.loads(numbers), state) for side, given, numbers, state in rows]


async def save_undo_stack(db: Transaction, code: str, before: Sequence[UndoStep], after: Sequence[UndoStep]) -> None:
    kept = 0
    while kept < min(len(before), len(after)) and before[kept] is after[kept]:
        kept += 1
    if kept < len(before):
        await db.run("DELETE FROM undo WHERE game = ? AND depth >= ?", code, kept)
    await db.run_each(
        "INSERT INTO undo VALUES (?, ?, ?, ?, ?, ?)",
        (
            (code, depth, step.side, step.given, json.dumps(step.entries), step.packed)
            for depth, step in enumerate(after[kept:], kept)
        ),
    )
