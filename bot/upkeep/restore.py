"""A backup is put back whole, or one game of it is put among a host's others."""

import asyncio
import json
import sqlite3
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from bot.games.rights import insiders
from bot.games.seeds import free_code
from bot.messages import User
from bot.storage import Database, StorageError, Transaction, alarms, files, games
from bot.storage.arrangements import Wait
from bot.storage.games import SavedGame, Seat
from bot.upkeep.backups import stamp
from bot.upkeep.game_copy import copy_family, family_of
from bot.upkeep.move import identity, leave_marker
from bot.upkeep.reseed import reseed


def restore_all(backup: Path, database: Path, now: float) -> tuple[int, Path | None]:
    """Return the number of games, and where the database that was there has gone. That one may well be damaged."""
    if files.kind_of(backup) == files.MOVED:
        with closing(files.read_only(backup)) as connection:
            (code,) = connection.execute("SELECT code FROM games").fetchone()
        raise StorageError(f"{backup} holds one moved game, not a whole database. Add --game {code}.")
    try:
        lock = files.claim(database)
    except (StorageError, OSError) as error:
        raise StorageError(f"Cannot use the database {database}: {error}.") from None
    with ExitStack() as held:
        held.callback(lock.release)
        folder = held.enter_context(tempfile.TemporaryDirectory(dir=database.parent, prefix=".nextwar-"))
        fresh = Path(folder, "fresh.db")
        aside = _aside(database, now)
        files.copy(backup, fresh)
        # Opening it shows that this release can, before anything is moved.
        count = asyncio.run(_prepare(fresh, backup, _moved_away(database), _running(database), now))
        for ending in ("", "-wal"):
            if (old := Path(f"{database}{ending}")).exists() and old.stat().st_size:
                old.rename(f"{aside}{ending}")
        for ending in ("-wal", "-shm"):
            Path(f"{database}{ending}").unlink(missing_ok=True)
        fresh.replace(database)
    return count, aside if aside.exists() else None


def _aside(database: Path, now: float) -> Path:
    aside = Path(f"{database}.before-restore-{stamp(now)}")
    while aside.exists():
        aside = Path(f"{aside}+")
    return aside


def _moved_away(database: Path) -> dict[str, str]:
    """Return the identity of each game that has left this host, by code, if the database can still be read."""
    sql = "SELECT code, json_extract(details, '$.running_hash') FROM games WHERE stage = 'moved'"
    try:
        with closing(files.read_only(database)) as connection:
            return dict(connection.execute(sql))
    except (StorageError, sqlite3.Error):
        return {}


def _running(database: Path) -> list[SavedGame]:
    """Return the unfinished games with their seats, as far as the database can still be read."""
    found = []
    with suppress(StorageError, sqlite3.Error), closing(files.read_only(database)) as connection:
        for code, details in connection.execute("SELECT code, details FROM games WHERE stage IN ('lobby', 'playing')"):
            rows = connection.execute("SELECT side, name, platform, realm, id FROM seats WHERE game = ?", (code,))
            seats = [Seat(side, User(*user), name) for side, name, *user in rows]
            with suppress(ValueError):
                found.append(SavedGame(code, "", games.read_details(details), seats=seats))
    return found


def _remember_insiders(game: SavedGame, later: list[SavedGame]) -> None:
    """Whoever has seen a side's secrets since the backup was taken has still seen them."""
    for same in (each for each in later if (each.code, each.details.seed) == (game.code, game.details.seed)):
        known = same.details.seating
        for side in {*known.seen, *known.forgotten, *(seat.side for seat in same.seats)}:
            if unknown := insiders(same, side) - insiders(game, side):
                game.details.seating.forgotten.setdefault(side, []).extend(sorted(unknown))


async def _prepare(path: Path, backup: Path, moved: dict[str, str], later: list[SavedGame], now: float) -> int:
    """Take out the games that have moved since, which would open their secrets by ending here. Count the rest."""
    async with await _opened(path, backup) as database, database.writing() as db:
        for code, known_as in moved.items():
            if (game := await games.load_if_sound(db, code)) and identity(game) == known_as:
                await leave_marker(db, game, now)
        for code in (game.code for game in later):
            if game := await games.load_if_sound(db, code):
                _remember_insiders(game, later)
                await games.save(db, game, now)
        ((count,),) = await db.rows("SELECT count(*) FROM games WHERE stage != 'moved'")
    return int(count)


async def _opened(path: Path, backup: Path) -> Database:
    try:
        return await Database.open(path)
    except StorageError as error:
        raise StorageError(str(error).replace(str(path), str(backup))) from None


async def restore_game(backup: Path, database: Path, code: str, now: float) -> str:
    """Return the game's code here, which is a new one if some other game has the old one."""
    moved = await asyncio.to_thread(files.kind_of, backup) == files.MOVED
    with tempfile.TemporaryDirectory(prefix="nextwar-") as folder:
        await asyncio.to_thread(files.copy, backup, Path(folder, "source.db"))
        async with await _opened(Path(folder, "source.db"), backup) as source, source.reading() as old:
            family = await family_of(old, code)
            if not family:
                raise StorageError(f"The backup has no game {code[:20]}.")
            if family[0].stage == "moved":
                raise StorageError(f"Game {code} had moved by then. It is in the file that 'nextwar move' wrote.")
            return (await _bring_in(old, family, database, now, moved))[code]


async def _bring_in(
    old: Transaction, family: Sequence[SavedGame], database: Path, now: float, moved: bool
) -> dict[str, str]:
    later = await asyncio.to_thread(_running, database)
    target = await Database.open(database)
    try:
        async with target.writing() as new:
            codes = await _make_room(new, family, now, database)
            await copy_family(old, new, family, codes)
            for game in (game for game in family if game.active):
                await _resume(new, codes[game.code], game.code, now, moved, later)
    except sqlite3.Error as error:
        raise StorageError(f"Cannot change {database}: {error}. It is as it was.") from None
    finally:
        await target.close()
    return codes


async def _resume(db: Transaction, code: str, old_code: str, now: float, moved: bool, later: list[SavedGame]) -> None:
    """Give the game new dice, and start its clocks again, since nobody could play while it was in a file."""
    game = await games.load(db, code)
    assert game
    _remember_insiders(game, later)
    pace = game.details.pace
    pace.waits = {side: Wait(max(now, wait.since), max(now, wait.acted)) for side, wait in pace.waits.items()}
    await reseed(db, game, now, moved, old_code)
    await alarms.set_alarm(db, code, now)


async def _make_room(db: Transaction, family: Sequence[SavedGame], now: float, database: Path) -> dict[str, str]:
    """Choose each game's code here. Another state of the same game gives way, but another game never does."""
    rows = await db.rows("SELECT code, stage, details FROM games")
    same = {game.code: str(row[0]) for game in family for row in rows[::-1] if _replaces(game, *row)}
    for code, channel in ((game.code, channel) for game in family for channel in game.channels):
        holder = await db.row(
            "SELECT code FROM channels JOIN games ON code = game WHERE platform = ? AND realm = ? AND id = ?"
            " AND present AND stage IN ('lobby', 'playing')",
            *games.address(channel),
        )
        if holder and holder[0] not in same.values():
            raise StorageError(
                f"Game {holder[0]} is being played in the channel of game {code}. Close or move it first."
            )
        await db.run(f"UPDATE channels SET present = 0 WHERE {games.AT}", *games.address(channel))
    if any(code in same.values() and stage != "moved" for code, stage, _ in rows):
        await asyncio.to_thread(files.copy, database, _aside(database, now))
    codes = dict(same)
    for code in (game.code for game in family if game.code not in same):
        taken = await games.exists(db, code) or code in codes.values()
        codes[code] = await free_code(db, None, besides="".join(codes.values())) if taken else code
    for code in same.values():
        await games.remove(db, code)
    return codes


def _replaces(game: SavedGame, code: str, stage: str, details: str) -> bool:
    """Say whether the row is the same game. A fixed seed proves nothing, and a damaged row is known by its code."""
    try:
        saved = json.loads(details)
        alike = saved["running_hash"] == identity(game) if stage == "moved" else saved["seed"] == game.details.seed
    except (ValueError, KeyError, TypeError):
        return code == game.code
    return bool(alike) and (code == game.code or not game.details.fixed_seed)
