"""Database 6 holds games under release 0.1's guessed base rules. They are carried over to the Series Rules."""

import aiosqlite

from bot.storage.carrying.rows import carry_everything
from bot.storage.database import Transaction


async def upgrade(connection: aiosqlite.Connection) -> None:
    db = Transaction(connection)
    # It names the corrections that the pack has lost to a change of rules, a line for each file.
    await db.run("ALTER TABLE packs ADD COLUMN lost TEXT NOT NULL DEFAULT ''")
    await carry_everything(db)
