"""A server's players can save sets of options."""

from dataclasses import dataclass

from bot.messages import Channel
from bot.storage.database import Transaction

_ON = "platform = ? AND realm = ?"


@dataclass(frozen=True, slots=True)
class OptionSet:
    """`owner` is the id of whoever saved it."""

    name: str
    owner: str
    options: tuple[str, ...]


async def saved(db: Transaction, place: Channel) -> dict[str, OptionSet]:
    sql = f"SELECT name, owner, options FROM option_sets WHERE {_ON} ORDER BY name"
    rows = await db.rows(sql, place.platform, place.realm)
    return {name: OptionSet(name, owner, tuple(options.split())) for name, owner, options in rows}


async def save(db: Transaction, place: Channel, kept: OptionSet) -> None:
    values = (place.platform, place.realm, kept.name, kept.owner, " ".join(kept.options))
    await db.run("INSERT OR REPLACE INTO option_sets VALUES (?, ?, ?, ?, ?)", *values)


async def forget(db: Transaction, place: Channel, name: str) -> None:
    await db.run(f"DELETE FROM option_sets WHERE {_ON} AND name = ?", place.platform, place.realm, name)
