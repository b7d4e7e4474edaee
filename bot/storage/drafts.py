"""A command that is too long for a button is kept under a short key until its decision has passed."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.storage.database import Transaction


@dataclass(frozen=True, slots=True)
class StoredDraft:
    side: str
    serial: int
    command: str

    @property
    def key(self) -> str:
        """The key comes from the command alone: a counter would tell how many drafts the other sides have."""
        return hashlib.sha256(self.command.encode()).hexdigest()[:12]


async def add(db: Transaction, code: str, drafts: Iterable[StoredDraft]) -> None:
    await db.run_each(
        "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)",
        ((code, draft.side, draft.key, draft.serial, draft.command) for draft in drafts),
    )


async def find(db: Transaction, code: str, side: str, key: str) -> str | None:
    row = await db.row("SELECT command FROM drafts WHERE game = ? AND side = ? AND key = ?", code, side, key)
    return row[0] if row else None


async def drop_passed(db: Transaction, code: str, serials: Mapping[str, int]) -> None:
    await db.run_each(
        "DELETE FROM drafts WHERE game = ? AND side = ? AND serial < ?",
        ((code, side, serial) for side, serial in serials.items()),
    )
