"""A game that moves to another host leaves behind only its code and the commitment that its channel has seen."""

import asyncio
import sqlite3
import tempfile
from collections.abc import Sequence
from pathlib import Path

from bot.messages import Bold, Message, User
from bot.storage import Database, StorageError, Transaction, files, games, outbox
from bot.storage.games import NOWHERE, Details, SavedGame
from bot.storage.letters import Addressed, Letter
from bot.upkeep.game_copy import copy_family, family_of
from engine.core.dice import commitment


async def move_game(path: Path, code: str, file: Path, now: float) -> list[str]:
    """Write the game to the file, and only then take it out of the database. Return the codes that have moved."""
    await asyncio.to_thread(_check_paths, path, file)
    async with await Database.open(path) as database:
        async with database.reading() as db:
            family = await family_of(db, code)
            if not family:
                raise StorageError(f"{path} has no game {code[:20]}.")
            if family[0].stage == "moved":
                raise StorageError(f"Game {code} has already moved. It is in the file that was written then.")
            await _write(db, family, file)
        try:
            async with database.writing() as db:
                for game in family:
                    await leave_marker(db, game, now)
                await _tell_channels(db, family, now)
        except sqlite3.Error as error:
            await asyncio.to_thread(file.unlink)
            raise StorageError(f"Cannot change {path}: {error}. Game {code} is still here.") from None
        await database.scrub()
    return [game.code for game in family]


def identity(game: SavedGame) -> str:
    """Return the commitment to the game's first seed, by which it is known on any host."""
    return game.details.running_hash if game.stage == "moved" else commitment(game.details.seed)


async def leave_marker(db: Transaction, game: SavedGame, now: float) -> None:
    """Replace the game with a row that has no seat, channel, state or secret."""
    for channel in game.channels:
        # A channel's pack names the game that it follows, and the channel is about to have none.
        await db.run(f"DELETE FROM packs WHERE {games.AT} AND follows != ?", *games.address(channel), game.code)
        await db.run(f"UPDATE packs SET follows = '' WHERE {games.AT}", *games.address(channel))
    await games.remove(db, game.code)
    details = Details(
        scenario="",
        options=(),
        creator=User(NOWHERE, "", ""),
        seed="",
        hint_seed="",
        fixed_seed=False,
        running_hash=identity(game),
    )
    await games.save(db, SavedGame(game.code, game.bundle, details, "moved"), now)


def _check_paths(path: Path, file: Path) -> None:
    files.read_only(path).close()
    if file.resolve() in [Path(f"{path.resolve()}{ending}") for ending in files.SIDE_FILES]:
        raise StorageError(f"{file} is a name that the database needs. Name another file.")
    if file.exists() or file.is_symlink():
        raise StorageError(f"{file} exists, and may be the only copy of a game. Name a new file.")


async def _write(db: Transaction, family: Sequence[SavedGame], file: Path) -> None:
    """Fill a new database, so that nothing of another game is in the file, even in a free page."""
    try:
        with tempfile.TemporaryDirectory(prefix="nextwar-") as folder:
            async with await Database.open(Path(folder, "game.db")) as draft, draft.writing() as empty:
                await copy_family(db, empty, family, {game.code: game.code for game in family})
            await asyncio.to_thread(files.copy, Path(folder, "game.db"), file, files.MOVED)
    except (OSError, sqlite3.Error, StorageError) as error:
        cause = error.__cause__ or error
        raise StorageError(f"Cannot write {file}: {cause}. Game {family[0].code} is still here.") from None


async def _tell_channels(db: Transaction, family: Sequence[SavedGame], now: float) -> None:
    if not any(game.active for game in family):
        return
    holders = {channel: game for game in family for channel in game.channels}
    for channel, game in holders.items():
        text = (
            Bold(f"{'Campaign' if game.details.campaign else 'Game'} {game.code} has moved to another host."),
            " No order is lost and no secret has been opened. It goes on when the bot there announces it.",
        )
        await outbox.add(db, game.code, [Addressed(channel, Letter(Message(text)))], now)
