"""The timer works from each user's reminders, each game's next alarm, and when the bot was away."""

from collections.abc import Collection
from dataclasses import astuple, dataclass

from bot.messages import User
from bot.storage.database import Transaction
from bot.storage.games import AT, address

_OUTAGES_KEPT = 366 * 86400.0


@dataclass(frozen=True, slots=True)
class Reminders:
    """`every` is in seconds, and 0 is never. Quiet hours are minutes after midnight; if equal, there are none."""

    every: float = 86400.0
    zone: str = "UTC"
    quiet_from: int = 0
    quiet_until: int = 0
    changed: float = 0.0


async def reminders(db: Transaction, user: User) -> Reminders:
    sql = f"SELECT every, zone, quiet_from, quiet_until, changed FROM reminders WHERE {AT}"
    return Reminders(*(await db.row(sql, *address(user)) or ()))


async def set_reminders(db: Transaction, user: User, chosen: Reminders) -> None:
    """Save the choice, and ring their games' alarms at once, which works out the right time for each."""
    await db.run("INSERT OR REPLACE INTO reminders VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *address(user), *astuple(chosen))
    await db.run(
        f"INSERT OR REPLACE INTO alarms SELECT DISTINCT game, 0 FROM seats JOIN games ON code = game WHERE {AT}"
        " AND stage = 'playing'",
        *address(user),
    )


async def set_alarm(db: Transaction, code: str, due: float | None) -> None:
    if due is None:
        await db.run("DELETE FROM alarms WHERE game = ?", code)
    else:
        await db.run("INSERT OR REPLACE INTO alarms VALUES (?, ?)", code, due)


async def ringing(db: Transaction, now: float) -> list[str]:
    return [code for (code,) in await db.rows("SELECT game FROM alarms WHERE due <= ? ORDER BY due", now)]


async def last_seen(db: Transaction, platform: str) -> float | None:
    row = await db.row("SELECT seen FROM heartbeats WHERE platform = ?", platform)
    return row[0] if row else None


async def note_seen(db: Transaction, platform: str, now: float) -> None:
    await db.run("INSERT OR REPLACE INTO heartbeats VALUES (?, ?)", platform, now)


async def note_outage(db: Transaction, platform: str, began: float, ended: float) -> None:
    await db.run("DELETE FROM outages WHERE platform = ? AND ended < ?", platform, ended - _OUTAGES_KEPT)
    await db.run("INSERT INTO outages VALUES (?, ?, ?)", platform, began, ended)


async def outages(db: Transaction, platforms: Collection[str], since: float) -> list[tuple[float, float]]:
    sql = "SELECT began, ended FROM outages WHERE platform = ? AND ended > ?"
    return [(began, ended) for platform in platforms for began, ended in await db.rows(sql, platform, since)]


async def is_backed_up(db: Transaction, user: User) -> bool:
    """Say whether a direct message to the user has failed and is waiting to be tried again."""
    sql = (
        "SELECT 1 FROM outbox WHERE status = 'pending' AND platform = ? AND realm = ? AND address = ? AND direct"
        " AND attempts"
    )
    return bool(await db.row(sql, *address(user)))
