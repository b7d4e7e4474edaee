"""A game is saved as a row, with its seats and its channels."""

import logging
from dataclasses import dataclass, field
from typing import Literal

from pydantic import TypeAdapter

from bot.messages import Channel, User
from bot.storage.arrangements import Pace, Proposals, Seating, Umpiring
from bot.storage.campaigns import Record
from bot.storage.database import Transaction
from bot.storage.entries import Entry
from bot.storage.files import StorageError

log = logging.getLogger(__name__)

# Nothing is sent to a user of this platform.
NOWHERE = "nowhere"


Stage = Literal["lobby", "playing", "over", "cancelled", "moved"]

# The platform and realm of the computer's seats.
COMPUTER = (NOWHERE, "computer")
# Likewise for a seat whose player has had their data deleted.
VACANT = (NOWHERE, "")
# All games that have nobody left share one account, or deleting one's data would earn a share for each.
_NO_SPONSOR = User(NOWHERE, "", "")


@dataclass(frozen=True, slots=True)
class Seat:
    side: str
    user: User
    name: str

    @property
    def computer(self) -> bool:
        return (self.user.platform, self.user.realm) == COMPUTER

    @property
    def vacant(self) -> bool:
        return (self.user.platform, self.user.realm) == VACANT

    @property
    def person(self) -> bool:
        return not (self.computer or self.vacant)


@dataclass(slots=True)
class Delegation:
    """A side leaves these to answer for it. All of it is that side's secret."""

    # As the engine saves them. Empty is the default doctrine, and no plan.
    doctrine: str = ""
    plan: str = ""
    # The plan before it last stopped, in case the `done` that brought it there is taken back.
    unplayed: str = ""
    # The lines that its plans last gave in each stage, saved as a plan, for `plan repeat`.
    past: str = ""
    # The number of the last decision that was put to them.
    referred: int = -1
    # By audience, how many entries there were when the side last acted or was told that it is its turn.
    briefed: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class Details:
    """No query searches by these. They are saved as JSON, so a new field needs only a default."""

    scenario: str
    options: tuple[str, ...]
    creator: User
    seed: str
    hint_seed: str
    fixed_seed: bool
    # The running hash of the public entries, and how many entries each audience has.
    running_hash: str
    counts: dict[str, int] = field(default_factory=dict)
    # By side, in the order in which they were given.
    phrases: list[tuple[str, str]] = field(default_factory=list)
    # Copied from the state, so that a list of games need not load any.
    turn: int = 0
    waiting: tuple[str, ...] = ()
    winner: str | None = None
    proposals: Proposals = field(default_factory=Proposals)
    seating: Seating = field(default_factory=Seating)
    pace: Pace = field(default_factory=Pace)
    umpiring: Umpiring = field(default_factory=Umpiring)
    delegations: dict[str, Delegation] = field(default_factory=dict)
    # One for each time that the game was restored from a copy.
    later_seeds: list[str] = field(default_factory=list)
    # A row is a campaign, or a game that may be a theater of the campaign with that code.
    campaign: Record | None = None
    theater_of: str = ""
    # In a tutorial, each lesson that has been given, with the number of the decision that it came with.
    lessons: dict[str, int] | None = None
    # Until its channels have been told that it was carried over to new rules, the corrections that it lost by that.
    carried: tuple[str, ...] | None = None

    @property
    def present_seed(self) -> str:
        return (self.seed, *self.later_seeds)[-1]


@dataclass(slots=True)
class SavedGame:
    """`bundle` is the digest of its data. `state` and `ledger` are empty until it starts."""

    code: str
    bundle: str
    details: Details
    stage: Stage = "lobby"
    state: str = ""
    ledger: str = ""
    revision: int = 0
    seats: list[Seat] = field(default_factory=list)
    channels: list[Channel] = field(default_factory=list)
    # The seats and channels as they were read, so that saving need not read them again unless they have changed.
    as_read: tuple[list[Seat], list[Channel]] | None = field(default=None, compare=False)

    @property
    def active(self) -> bool:
        return self.stage in ("lobby", "playing")

    def sides_of(self, user: User) -> list[str]:
        return [seat.side for seat in self.seats if seat.user == user]

    def seats_of(self, side: str) -> list[Seat]:
        return [seat for seat in self.seats if seat.side == side]

    def may_read(self, side: str | None, entry: Entry) -> bool:
        return entry.seen_by(side) and entry.number > self.details.seating.dealt.get(entry.audience, 0)

    def people_of(self, side: str) -> list[Seat]:
        return [seat for seat in self.seats_of(side) if seat.person]

    @property
    def computer_sides(self) -> list[str]:
        """List the sides that it plays, alone or standing in for people who keep their seats."""
        return [seat.side for seat in self.seats if seat.computer]

    @property
    def computer_owes(self) -> list[str]:
        return [side for side in self.details.waiting if side in self.computer_sides and self.stage == "playing"]

    @property
    def people_owe(self) -> list[str]:
        return [side for side in self.details.waiting if side not in self.computer_sides]


_DETAILS = TypeAdapter(Details)
# It selects the row of a user or a channel, given its `address`.
AT = "platform = ? AND realm = ? AND id = ?"


def address(of: Channel | User) -> tuple[str, str, str]:
    return of.platform, of.realm, of.id


def read_details(text: str) -> Details:
    return _DETAILS.validate_json(text)


def write_details(details: Details) -> str:
    return _DETAILS.dump_json(details).decode()


def dump(game: SavedGame) -> str:
    """Return a text that changes whenever the game does."""
    return f"{game.stage} {game.channels} {game.seats} {write_details(game.details)}"


async def load(db: Transaction, code: str) -> SavedGame | None:
    """Read the game's row, then its seats and its channels, in one query."""
    rows = await db.rows(
        "SELECT 1, revision, bundle, details, stage, state, ledger FROM games WHERE code = ?1 UNION ALL"
        " SELECT 2, rowid, side, name, platform, realm, id FROM seats WHERE game = ?1 UNION ALL"
        " SELECT 3, rowid, NULL, NULL, platform, realm, id FROM channels WHERE game = ?1 AND present",
        code,
    )
    if not rows:
        return None
    (_, revision, bundle, details, stage, state, ledger), *rest = sorted(rows, key=lambda row: (row[0], row[1]))
    seats = [Seat(side, User(*at), name) for part, _, side, name, *at in rest if part == 2]
    bound = [Channel(*at) for part, _, _, _, *at in rest if part == 3]
    as_read = (list(seats), list(bound))
    return SavedGame(code, bundle, read_details(details), stage, state, ledger, revision, seats, bound, as_read)


async def load_if_sound(db: Transaction, code: str) -> SavedGame | None:
    """Return None for a damaged game, which must not stop work that touches several."""
    try:
        return await load(db, code)
    except ValueError:
        log.error("Game %s can't be read. Mend it with: nextwar restore BACKUP --game %s", code, code)
        return None


async def save(db: Transaction, game: SavedGame, now: float) -> None:
    if not game.active:
        game.details.seating.forgotten.clear()
    values = (game.bundle, game.stage, now, write_details(game.details), game.state, game.ledger)
    if not game.revision:
        await db.run("INSERT INTO games VALUES (?, 1, ?, ?, ?, ?, ?, ?)", game.code, *values)
    elif not await db.run(
        "UPDATE games SET revision = revision + 1, bundle = ?, stage = ?, updated = ?, details = ?, state = ?,"
        " ledger = ? WHERE code = ? AND revision = ?",
        *values,
        game.code,
        game.revision,
    ):
        raise StorageError(f"Another process changed game {game.code} while this one was working on it.")
    seats, bound = game.as_read or ([], [])
    if game.seats != seats:
        await db.run("DELETE FROM seats WHERE game = ?", game.code)
        await db.run_each(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)",
            ((game.code, seat.side, *address(seat.user), seat.name) for seat in game.seats),
        )
    if game.channels != bound:
        await _save_channels(db, game)


async def _save_channels(db: Transaction, game: SavedGame) -> None:
    bound = await channels(db, game.code)
    for channel in (each for each in bound if each not in game.channels):
        await db.run(f"DELETE FROM channels WHERE game = ? AND {AT}", game.code, *address(channel))
    for channel in game.channels:
        if channel not in bound:
            await db.run(f"UPDATE channels SET present = 0 WHERE {AT}", *address(channel))
            await db.run("INSERT OR REPLACE INTO channels VALUES (?, ?, ?, ?, 1)", *address(channel), game.code)


async def channels(db: Transaction, code: str) -> list[Channel]:
    rows = await db.rows("SELECT platform, realm, id FROM channels WHERE game = ? AND present ORDER BY rowid", code)
    return [Channel(*row) for row in rows]


async def tables(db: Transaction) -> list[str]:
    """List the tables that hold a part of each game."""
    sql = "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type = 'table' AND c.name = 'game'"
    return [name for (name,) in await db.rows(sql)]


async def remove(db: Transaction, code: str) -> None:
    for table in await tables(db):
        await db.run(f"DELETE FROM {table} WHERE game = ?", code)
    await db.run("DELETE FROM games WHERE code = ?", code)


async def revision(db: Transaction, code: str) -> int:
    row = await db.row("SELECT revision FROM games WHERE code = ?", code)
    return int(row[0]) if row else 0


async def exists(db: Transaction, code: str) -> bool:
    return bool(await db.row("SELECT 1 FROM games WHERE code = ?", code))


async def in_channel(db: Transaction, channel: Channel) -> str | None:
    row = await db.row(
        f"SELECT game FROM channels JOIN games ON code = game WHERE {AT} AND present AND stage != 'cancelled'",
        *address(channel),
    )
    return row[0] if row else None


async def of_user(db: Transaction, user: User) -> list[str]:
    """Return their unfinished games, or else the last that they finished."""
    rows = await db.rows(
        f"SELECT DISTINCT code, stage, updated FROM seats JOIN games ON code = game WHERE {AT}"
        " AND stage != 'cancelled' ORDER BY updated DESC",
        *address(user),
    )
    # Sorted by code, because the time of the last change would tell of an opponent's secret order.
    return sorted(code for code, stage, _ in rows if stage != "over") or [code for code, *_ in rows[:1]]


async def waiting_for_computer(db: Transaction) -> list[str]:
    rows = await db.rows(
        "SELECT DISTINCT code FROM seats JOIN games ON code = game WHERE platform = ? AND realm = ?"
        " AND stage = 'playing' AND side IN"
        " (SELECT value FROM json_each(CASE WHEN json_valid(details) THEN details END, '$.waiting'))",
        *COMPUTER,
    )
    return [code for (code,) in rows]


async def carried(db: Transaction) -> list[str]:
    """Return the games whose channels have yet to be told of new rules."""
    rows = await db.rows(
        "SELECT code FROM games WHERE stage IN ('lobby', 'playing')"
        " AND json_extract(CASE WHEN json_valid(details) THEN details END, '$.carried') IS NOT NULL"
    )
    return [code for (code,) in rows]


async def open_to(db: Transaction, code: str, user: User, channel: Channel | None) -> bool:
    """A code is easy to guess, so it opens a game only to its players and in its own channels."""
    if await db.row(f"SELECT 1 FROM seats WHERE game = ? AND {AT}", code, *address(user)):
        return True
    return bool(channel and await db.row(f"SELECT 1 FROM channels WHERE game = ? AND {AT}", code, *address(channel)))


async def sponsor(db: Transaction, code: str) -> User:
    """Return who is charged for the game's pictures and computer: its first seated person, or else its creator."""
    row = await db.row(
        "SELECT platform, realm, id FROM seats WHERE game = ? AND platform != ? ORDER BY rowid LIMIT 1", code, NOWHERE
    ) or await db.row(
        "SELECT json_extract(details, '$.creator.platform'), json_extract(details, '$.creator.realm'),"
        " json_extract(details, '$.creator.id') FROM games WHERE code = ? AND json_valid(details)",
        code,
    )
    return User(*row) if row and row[0] != NOWHERE else _NO_SPONSOR
