"""Whom a game's background work is charged to: its posts' pictures, and the computer's thinking."""

from bot.messages import User
from bot.storage.database import Transaction
from bot.storage.outbox import NOWHERE

# All games that have nobody left share one account, or deleting one's data would earn a share for each.
NOBODY = User(NOWHERE, "", "")


async def sponsor(db: Transaction, code: str) -> User:
    """Return the first person who is seated in the game, or else whoever opened it."""
    row = await db.row(
        "SELECT platform, realm, id FROM seats WHERE game = ? AND platform != ? ORDER BY rowid LIMIT 1", code, NOWHERE
    ) or await db.row(
        "SELECT json_extract(details, '$.creator.platform'), json_extract(details, '$.creator.realm'),"
        " json_extract(details, '$.creator.id') FROM games WHERE code = ? AND json_valid(details)",
        code,
    )
    return User(*row) if row and row[0] != NOWHERE else NOBODY
