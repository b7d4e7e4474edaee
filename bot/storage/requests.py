"""Requests that changed something are kept, so that one which arrives again is not applied again."""

from bot.messages import Request
from bot.storage.database import Transaction
from bot.storage.games import address
from bot.storage.letters import Letter, unpack_letter


async def held_unless_applied(db: Transaction, request: Request, code: str | None) -> dict[int, Letter] | None:
    """Return the game's news that could not reach the caller, by its id, or None if the request is a repeat."""
    rows = await db.rows(
        "SELECT NULL, NULL FROM requests WHERE platform = ?1 AND realm = ?2 AND user = ?3 AND id = ?4 UNION ALL"
        " SELECT id, letter FROM outbox WHERE status = 'held' AND platform = ?1 AND realm = ?2 AND address = ?3"
        " AND game = ?5 ORDER BY 1",
        *address(request.user),
        request.id,
        code,
    )
    if any(id is None for id, _ in rows):
        return None
    return {id: unpack_letter(letter) for id, letter in rows}


async def add(db: Transaction, request: Request, now: float) -> None:
    await db.run("INSERT INTO requests VALUES (?, ?, ?, ?, ?)", *address(request.user), request.id, now)


async def prune(db: Transaction, before: float) -> None:
    await db.run("DELETE FROM requests WHERE applied < ?", before)
