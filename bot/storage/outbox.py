"""The outbox holds each message until it has been sent.

A row is `gathering`, `pending`, `held` for a private reply, `parked` out of the way of later ones, or `dead`.
"""

import json
import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from bot.messages import Channel, User
from bot.storage.database import Transaction
from bot.storage.games import AT, NOWHERE, address
from bot.storage.letters import Addressed, Letter, Purpose, pack_letter, unpack_letter

# News of a run of orders is gathered into one post, until the run ends, its player falls quiet, or it has gone on long.
QUIET_SECONDS = 180.0
LONGEST_SECONDS = 900.0

_UNFINISHED = "SELECT code FROM games WHERE stage IN ('lobby', 'playing')"


@dataclass(frozen=True, slots=True)
class Pending:
    id: int
    key: str
    game: str
    purpose: Purpose
    attempts: int
    created: float
    due: float
    failure: str
    to: Channel | User


async def add(db: Transaction, code: str, mail: Iterable[Addressed], now: float) -> None:
    for each in (each for each in mail if each.to.platform != NOWHERE):
        direct = isinstance(each.to, User)
        personal = direct and each.purpose not in ("post", "run")
        item, began = (each, now) if personal else await _with_gathered(db, code, each, now)
        status, due = ("gathering", _run_due(began, now)) if item.purpose == "run" else ("pending", 0.0)
        # The key reaches the platform. It is random, because the row's id counts other people's messages.
        await db.run(
            "INSERT INTO outbox (key, game, purpose, platform, realm, address, direct, letter, created, status, due)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(secrets.token_hex(12), code, item.purpose, *address(item.to), direct, pack_letter(item.letter)),
            *(began, status, due),
        )


async def heads(db: Transaction, platforms: Collection[str]) -> list[Pending]:
    """Return the next message for each destination, oldest first."""
    rows = await db.rows(
        "SELECT id, key, game, purpose, attempts, created, due, failure, direct, platform, realm, address FROM outbox"
        " WHERE id IN (SELECT min(id) FROM outbox WHERE status = 'pending' GROUP BY platform, realm, address, direct)"
        " ORDER BY id"
    )
    return [
        Pending(id, key, game, purpose, attempts, created, due, failure, User(*to) if direct else Channel(*to))
        for id, key, game, purpose, attempts, created, due, failure, direct, *to in rows
        if to[0] in platforms
    ]


async def letter(db: Transaction, id: int) -> Letter:
    ((blob, created),) = await db.rows("SELECT letter, created FROM outbox WHERE id = ?", id)
    found = unpack_letter(blob)
    return replace(found, message=replace(found.message, written=created))


async def is_unfinished(db: Transaction, code: str) -> bool:
    """Tell whether the game goes on, even if it is too damaged to load."""
    return await db.row(f"{_UNFINISHED} AND code = ?", code) is not None


async def remove(db: Transaction, id: int) -> None:
    await db.run("DELETE FROM outbox WHERE id = ?", id)


async def postpone(db: Transaction, id: int, due: float, failure: str) -> None:
    await db.run("UPDATE outbox SET attempts = attempts + 1, due = ?, failure = ? WHERE id = ?", due, failure, id)


async def set_aside(db: Transaction, id: int, now: float, failure: str) -> None:
    await db.run("UPDATE outbox SET status = 'dead', due = ?, failure = ? WHERE id = ?", now, failure, id)


async def park(db: Transaction, id: int, failure: str) -> None:
    await db.run("UPDATE outbox SET status = 'parked', attempts = attempts + 1, failure = ? WHERE id = ?", failure, id)


async def hold(db: Transaction, id: int, now: float) -> None:
    await db.run("UPDATE outbox SET status = 'held', due = ? WHERE id = ?", now, id)


async def held(db: Transaction, code: str, user: User) -> dict[int, Letter]:
    rows = await db.rows(
        "SELECT id, letter FROM outbox WHERE status = 'held' AND platform = ? AND realm = ? AND address = ?"
        " AND game = ? ORDER BY id",
        *address(user),
        code,
    )
    return {id: unpack_letter(blob) for id, blob in rows}


async def withdraw(
    db: Transaction, code: str, channel: Channel, purposes: Collection[Purpose] = ("post", "run")
) -> list[Letter]:
    """Take out the game's public posts, or its other messages, that have still to reach that channel."""
    which = (
        "FROM outbox WHERE status IN ('pending', 'gathering', 'parked') AND platform = ? AND realm = ?"
        " AND address = ? AND NOT direct AND game = ? AND purpose IN (SELECT value FROM json_each(?))"
    )
    values = (*address(channel), code, json.dumps(list(purposes)))
    rows = await db.rows(f"SELECT letter {which} ORDER BY id", *values)
    await db.run(f"DELETE {which}", *values)
    return [unpack_letter(blob) for (blob,) in rows]


async def prune(db: Transaction, before: float) -> None:
    """Delete what is past keeping, and give each parked message another try."""
    await db.run("DELETE FROM outbox WHERE status = 'dead' AND due < ?", before)
    await db.run(f"DELETE FROM outbox WHERE status = 'held' AND due < ? AND game NOT IN ({_UNFINISHED})", before)
    await db.run("UPDATE outbox SET status = 'pending' WHERE status = 'parked'")


async def note_blocked(db: Transaction, user: User, advice: str) -> None:
    await db.run("INSERT OR IGNORE INTO blocked VALUES (?, ?, ?, ?, 0)", *address(user), advice)


async def note_told(db: Transaction, user: User) -> bool:
    """Note it, and return whether this is the first time since they last took a direct message."""
    return bool(await db.run(f"UPDATE blocked SET told = 1 WHERE {AT} AND NOT told", *address(user)))


async def note_reachable(db: Transaction, user: User) -> None:
    await db.run(f"DELETE FROM blocked WHERE {AT}", *address(user))


async def advice_for(db: Transaction, user: User) -> str | None:
    """Return how to allow direct messages, if the last one to this user was refused."""
    row = await db.row(f"SELECT advice FROM blocked WHERE {AT}", *address(user))
    return row[0] if row else None


async def _with_gathered(db: Transaction, code: str, post: Addressed, now: float) -> tuple[Addressed, float]:
    """Return the post with whatever was gathered for its channel put first, and when the first of that was written."""
    row = await db.row(
        "SELECT id, letter, created FROM outbox WHERE status = 'gathering' AND platform = ? AND realm = ?"
        " AND address = ? AND direct = ? AND game = ?",
        *address(post.to),
        isinstance(post.to, User),
        code,
    )
    if row is None:
        return post, now
    id, blob, began = row
    await db.run("DELETE FROM outbox WHERE id = ?", id)
    message = post.letter.message
    text = (*unpack_letter(blob).message.text, "\n", *message.text)
    return replace(post, letter=replace(post.letter, message=replace(message, text=text))), began


def _run_due(began: float, now: float) -> float:
    return min(now + QUIET_SECONDS, began + LONGEST_SECONDS)


async def next_run_due(db: Transaction) -> float | None:
    ((earliest,),) = await db.rows("SELECT min(due) FROM outbox WHERE status = 'gathering'")
    return None if earliest is None else float(earliest)


async def release_runs(db: Transaction, now: float) -> None:
    """Nothing is added to a post once it is pending, so a retry always sends the same text under the same key."""
    await db.run("UPDATE outbox SET status = 'pending' WHERE status = 'gathering' AND due <= ?", now)
