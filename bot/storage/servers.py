"""Apart from any one game, a server or workspace has who uses which channel, and who may start games."""

import hashlib
import json
from collections.abc import Collection

from bot.messages import Channel, User
from bot.storage.database import Transaction
from bot.storage.games import address

_IN = "platform = ? AND realm = ? AND channel = ?"


def whole_server(channel: Channel) -> Channel:
    return Channel(channel.platform, channel.realm, "")


async def was_sighted(db: Transaction, user: User, channel: Channel) -> bool:
    sql = f"SELECT 1 FROM sightings WHERE {_IN} AND user_realm = ? AND user = ?"
    return bool(await db.row(sql, *address(channel), user.realm, user.id))


async def note_sighting(db: Transaction, user: User, channel: Channel) -> None:
    await db.run("INSERT OR IGNORE INTO sightings VALUES (?, ?, ?, ?, ?)", *address(channel), user.realm, user.id)


async def sighted_in(db: Transaction, channel: Channel) -> list[User]:
    rows = await db.rows(f"SELECT platform, user_realm, user FROM sightings WHERE {_IN}", *address(channel))
    return [User(*row) for row in rows]


async def starters(db: Transaction, scope: Channel) -> list[str] | None:
    """Return the ids of those who may start games besides managers, or None if everyone may."""
    row = await db.row(f"SELECT users FROM starters WHERE {_IN}", *address(scope))
    return json.loads(row[0]) if row else None


async def set_starters(db: Transaction, scope: Channel, ids: Collection[str] | None) -> None:
    await db.run(f"DELETE FROM starters WHERE {_IN}", *address(scope))
    if ids is not None:
        await db.run("INSERT INTO starters VALUES (?, ?, ?, ?)", *address(scope), json.dumps(list(ids)))


async def unfinished_games(db: Transaction, scope: Channel) -> list[str]:
    """List them in order of code, because the time of the last change would tell of secret orders."""
    rows = await db.rows(
        "SELECT DISTINCT code FROM channels JOIN games ON code = game WHERE platform = ?1 AND realm = ?2"
        " AND ?3 IN ('', id) AND present AND stage IN ('lobby', 'playing') ORDER BY code",
        *address(scope),
    )
    return [code for (code,) in rows]


async def guesses_since(db: Transaction, user: User, since: float) -> int:
    sql = "SELECT count(*) FROM guesses WHERE platform = ? AND realm = ? AND id = ? AND made > ?"
    ((count,),) = await db.rows(sql, *_guesser(user), since)
    return int(count)


async def prune_guesses(db: Transaction, before: float) -> None:
    await db.run("DELETE FROM guesses WHERE made <= ?", before)


async def note_guess(db: Transaction, user: User, now: float, forget_before: float) -> None:
    await prune_guesses(db, forget_before)
    await db.run("INSERT INTO guesses VALUES (?, ?, ?, ?)", *_guesser(user), now)


def _guesser(user: User) -> tuple[str, str, str]:
    """Guesses are kept under a hash, so that the count of them outlasts the deletion of a user's data."""
    return user.platform, user.realm, hashlib.sha256(user.id.encode()).hexdigest()
