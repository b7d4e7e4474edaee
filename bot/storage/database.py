"""There is one connection, which is migrated when it opens, and every transaction waits its turn for it."""

import asyncio
import sqlite3
import time
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from importlib import import_module, resources
from pathlib import Path
from typing import Any, Self

import aiosqlite
from filelock import FileLock

from bot.storage import files
from bot.storage.files import StorageError

FIRST_VERSION = 4
# It is an SQL script, or the `upgrade` function of a module.
Migration = str | Callable[[aiosqlite.Connection], Awaitable[None]]
_PROGRESS_SECONDS = 10.0

Row = Sequence[Any]


def pack(text: str, level: int = zlib.Z_BEST_SPEED) -> bytes:
    """Compress the text. Most blobs are made during an order and soon deleted, so the default favours speed."""
    return zlib.compress(text.encode(), level)


def unpack(blob: bytes) -> str:
    return zlib.decompress(blob).decode()


class Transaction:
    """Each query is one trip to the database's thread, which costs more than most queries do."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, *values: object) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def row(self, sql: str, *values: object) -> Row | None:
        return next(iter(await self.rows(sql, *values)), None)

    async def run(self, sql: str, *values: object) -> int:
        """Run a statement, and return the number of rows that it changed."""
        return (await self._connection.execute(sql, values)).rowcount

    async def run_each(self, sql: str, rows: Iterable[Row]) -> None:
        if listed := list(rows):
            await self._connection.executemany(sql, listed)


class Database:
    """On a shared connection one game's rollback would erase another's half-written order, so all take turns."""

    def __init__(self, connection: aiosqlite.Connection, path: Path | None, claim: FileLock | None) -> None:
        self._connection = connection
        self._path = path
        self._claim = claim
        self._next_progress = 0.0
        self._turn = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path | None) -> Self:
        """Open it. Without a path, the database lasts only until it is closed."""
        try:
            async with AsyncExitStack() as undo:
                claim = None
                if path:
                    claim = await asyncio.to_thread(files.claim, path)
                    undo.callback(claim.release)
                    await asyncio.to_thread(files.make_private, path)
                connection = await aiosqlite.connect(path or ":memory:", isolation_level=None)
                undo.push_async_callback(connection.close)
                await _migrate(connection, path)
                if path:
                    await _mark_if_older(connection, path)
                undo.pop_all()
        except (OSError, sqlite3.Error, StorageError) as error:
            raise StorageError(f"Cannot use the database {path}: {str(error).removesuffix('.')}.") from error
        return cls(connection, path, claim)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        async with self._turn:
            await self._note_progress()
            await self._connection.close()
            if self._claim:
                self._claim.release()

    async def _note_progress(self) -> None:
        self._next_progress = time.monotonic() + _PROGRESS_SECONDS
        if self._path:
            with suppress(sqlite3.Error, ValueError):
                ((count,),) = await self._connection.execute_fetchall(files.PROGRESS_QUERY)
                await asyncio.to_thread(files.write_progress, self._path, count)

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still has the rows that were deleted."""
        async with self._turn:
            await self._connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Transaction]:
        """No other process has the file and nobody else has the turn, so it needs no BEGIN to see one moment."""
        async with self._turn:
            yield Transaction(self._connection)

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Transaction]:
        """Everything in the block is on disk when it ends, or none of it is."""
        async with self.reading() as db:
            try:
                await db.run("BEGIN IMMEDIATE")
                yield db
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise
            if time.monotonic() >= self._next_progress:
                await self._note_progress()


async def _mark_if_older(connection: aiosqlite.Connection, path: Path) -> None:
    """Mark the database as a copy if it has got less far than the last one that had this name."""
    ((count,),) = await connection.execute_fetchall(files.PROGRESS_QUERY)
    if count < await asyncio.to_thread(files.read_progress, path):
        await connection.execute_fetchall(f"PRAGMA application_id = {files.COPY}")


def _migrations() -> dict[int, Migration]:
    """Return the migrations by the version that each produces. The first creates the tables."""
    files = sorted((resources.files("bot.storage") / "migrations").iterdir(), key=lambda file: file.name)
    found: dict[int, Migration] = {}
    for file in (file for file in files if file.name[:3].isdecimal()):
        name, _, kind = file.name.partition(".")
        sql = kind == "sql"
        found[int(name[:3])] = (
            file.read_text("utf-8") if sql else import_module(f"bot.storage.migrations.{name}").upgrade
        )
    if list(found) != list(range(FIRST_VERSION, FIRST_VERSION + len(found))):
        raise StorageError(f"the migrations are not numbered in order from {FIRST_VERSION:03}")
    return found


async def _apply(connection: aiosqlite.Connection, number: int, migration: Migration) -> None:
    """Apply it whole or not at all."""
    if isinstance(migration, str):
        await connection.executescript(f"BEGIN IMMEDIATE; {migration}; PRAGMA user_version = {number}; COMMIT;")
        return
    await connection.execute("BEGIN IMMEDIATE")
    await migration(connection)
    await connection.execute(f"PRAGMA user_version = {number}")
    await connection.commit()


def latest_version() -> int:
    return max(_migrations())


def version_fault(version: int) -> str | None:
    """Say why this release cannot open a database of that version, if it cannot."""
    if version > latest_version():
        return "a later nextwar wrote it, so upgrade to open it"
    if 0 < version < FIRST_VERSION:
        return f"its format, {version}, is from before release 0.1, so open it once with 0.1 to convert it"
    return None


async def _migrate(connection: aiosqlite.Connection, path: Path | None) -> None:
    """Bring the database up to date. A file that this release cannot open is left exactly as it is."""
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    if fault := version_fault(version):
        raise StorageError(fault)
    if not version and await connection.execute_fetchall("SELECT 1 FROM sqlite_master"):
        raise StorageError("it is another program's")
    due = {number: each for number, each in _migrations().items() if number > version}
    if path and version and due:
        await asyncio.to_thread(files.copy, path, Path(f"{path}.before-migration-{version + 1}"))
    await connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
    )
    for number, migration in due.items():
        await _apply(connection, number, migration)
