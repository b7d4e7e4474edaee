"""Packs that are in no game yet are uploads, a channel's choice for its next game, or a server's default."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.messages import Channel, User
from bot.storage.arrangements import Person
from bot.storage.database import Transaction
from bot.storage.games import AT, address
from scenarios.packs import Upload

UPLOAD_DAYS = 7
# For this long, the data that somebody has chosen for a channel's next game is theirs to change.
CHOICE_DAYS = 7
CHOICE_SECONDS = CHOICE_DAYS * 24 * 60 * 60

_UPLOAD_SECONDS = UPLOAD_DAYS * 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class KeptPack:
    """These are the digests of its data, and of the release's data when it was kept."""

    bundle: str
    release: str
    # The corrections that later releases have had no place for, a line for each file.
    lost: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Choice:
    """Somebody chose the data of a channel's next game at that time."""

    by: Person
    made: float


async def keep_upload(db: Transaction, user: User, uploads: Iterable[Upload], now: float) -> None:
    await db.run(f"DELETE FROM uploads WHERE ({AT}) OR created < ?", *address(user), now - _UPLOAD_SECONDS)
    rows = ((*address(user), upload.name, upload.data, now) for upload in uploads)
    await db.run_each("INSERT INTO uploads VALUES (?, ?, ?, ?, ?, ?)", rows)


async def upload(db: Transaction, user: User, now: float) -> list[Upload]:
    sql = f"SELECT name, data FROM uploads WHERE {AT} AND created >= ? ORDER BY rowid"
    return [Upload(*row) for row in await db.rows(sql, *address(user), now - _UPLOAD_SECONDS)]


async def keep(db: Transaction, place: Channel, pack: KeptPack) -> None:
    values = (*address(place), pack.bundle, pack.release, await _latest_game(db, place), "\n".join(pack.lost))
    await db.run("INSERT OR REPLACE INTO packs VALUES (?, ?, ?, ?, ?, ?, ?)", *values)


async def kept(db: Transaction, place: Channel) -> KeptPack | None:
    """Opening a game uses up its channel's pack in the same transaction, by becoming the latest."""
    sql = f"SELECT bundle, release, lost FROM packs WHERE {AT} AND follows = ?"
    row = await db.row(sql, *address(place), await _latest_game(db, place))
    return KeptPack(row[0], row[1], tuple(row[2].splitlines())) if row else None


async def note_choice(db: Transaction, channel: Channel, choice: Choice) -> None:
    values = (*address(choice.by.user), choice.by.name, channel.realm, channel.id, choice.made)
    await db.run("INSERT OR REPLACE INTO pack_choices VALUES (?, ?, ?, ?, ?, ?, ?)", *values)


async def choice(db: Transaction, channel: Channel) -> Choice | None:
    """Return who chose the channel's pack, unless it is used up or they have had their data deleted."""
    sql = "SELECT realm, id, name, made FROM pack_choices WHERE platform = ? AND channel_realm = ? AND channel = ?"
    if await kept(db, channel) and (row := await db.row(sql, *address(channel))):
        realm, id, name, made = row
        return Choice(Person(User(channel.platform, realm, id), name), made)
    return None


async def drop(db: Transaction, place: Channel) -> None:
    await db.run(f"DELETE FROM packs WHERE {AT}", *address(place))


async def _latest_game(db: Transaction, place: Channel) -> str:
    row = await db.row(f"SELECT game FROM channels WHERE {AT} AND present", *address(place))
    return row[0] if row else ""
