"""A game that is loaded from an export has seats that belong to no real user, and say who loaded it."""

from bot.messages import User
from bot.storage.database import Transaction
from bot.storage.games import address, remove

MOST_REVIEWS = 5

_PLATFORM = "export"


def stand_in(reviewer: User, number: int) -> User:
    return User(_PLATFORM, _realm(reviewer), str(number))


async def make_room(db: Transaction, reviewer: User) -> None:
    """Drop their oldest, so that one more stays within the limit."""
    await drop_all(db, reviewer, but=MOST_REVIEWS - 1)


async def drop_all(db: Transaction, reviewer: User, but: int = 0) -> None:
    rows = await db.rows(
        "SELECT game FROM seats WHERE platform = ? AND realm = ? GROUP BY game ORDER BY max(rowid) DESC",
        _PLATFORM,
        _realm(reviewer),
    )
    for (code,) in rows[but:]:
        await remove(db, code)


def _realm(reviewer: User) -> str:
    return " ".join(address(reviewer))
