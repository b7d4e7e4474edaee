"""The database's file is locked, kept private and copied here."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout

# A file with this ending says how far the database has got, so that an older copy put in its place is noticed.
_PROGRESS = ".progress"
# Every roll is posted, so this count rises with every roll, and it never falls.
PROGRESS_QUERY = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'outbox'"


# In the header of every copy, until a bot opens it and gives its games new seeds. It spells NWbk.
COPY = 0x4E57626B
# In its place, in a file that holds one moved game. It spells NWmv.
MOVED = 0x4E576D76
SIDE_FILES = ("-wal", "-shm", "-journal", ".lock", _PROGRESS)


class StorageError(Exception):
    """The database cannot be used. The text gives an operator the cause."""


def claim(path: Path) -> FileLock:
    """Take the sole right to run games in it. The system frees it when the process ends, however that happens."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_dir():
        raise StorageError("it is a directory")
    lock = FileLock(f"{path.resolve()}.lock", thread_local=False, mode=0o600)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise StorageError("another nextwar process is using it, so stop that one first") from None
    return lock


def read_only(path: Path) -> sqlite3.Connection:
    """Open a database for reading. Raise StorageError unless it is one of ours."""
    if not path.is_file():
        raise StorageError(f"There is no database at {path}.")
    try:
        connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    except sqlite3.Error as error:
        raise StorageError(f"Cannot read {path}: {error}.") from None
    try:
        connection.execute("SELECT code FROM games LIMIT 1")
    except sqlite3.Error as error:
        connection.close()
        raise StorageError(f"{path} is not a nextwar database, or is damaged: {error}.") from None
    return connection


def make_private(path: Path) -> None:
    """Create the database for its owner alone, or shut out everyone but its owner and group.

    It holds every seed and secret. SQLite gives its side files the same mode.
    """
    if not path.exists():
        path.touch(mode=0o600)
    for file in (Path(f"{path.resolve()}{ending}") for ending in ("", "-wal", "-shm")):
        # A side file may be absent, and only a file's owner can change its mode.
        with suppress(OSError):
            file.chmod(file.stat().st_mode & 0o770)


def kind_of(path: Path) -> int | None:
    """Return COPY, MOVED, 0 for a database in use, or None for any other file."""
    try:
        with closing(read_only(path)) as connection:
            return int(connection.execute("PRAGMA application_id").fetchone()[0])
    except StorageError:
        return None


def copy(source: Path, target: Path, kind: int = COPY) -> int:
    """Copy one moment of a database, in use or not, and return its number of games.

    `target` is replaced only by a whole, sound copy.
    """
    try:
        with closing(read_only(source)) as original:
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=target.parent, prefix=".nextwar-") as folder:
                draft = Path(folder, "copy.db")
                draft.touch(mode=0o600)
                games = _fill(original, draft, kind)
                draft.replace(target)
            _flush_folder(target.parent)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot copy {source} to {target}: {getattr(error, 'strerror', 0) or error}.") from error
    return games


def _flush_folder(folder: Path) -> None:
    """Make a new name outlast a power cut, where the system lets a folder be flushed."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _fill(original: sqlite3.Connection, path: Path, kind: int) -> int:
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        original.backup(connection)
        # Without a write-ahead log it is whole in one file.
        connection.executescript(f"PRAGMA journal_mode = DELETE; PRAGMA application_id = {kind};")
        if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(f"it is damaged ({' '.join(verdict.split())})")
        return int(connection.execute("SELECT count(*) FROM games WHERE stage != 'moved'").fetchone()[0])


def read_progress(database: Path) -> int:
    """Return the count that was last noted, or 0 if none can be read."""
    try:
        return int(Path(f"{database.resolve()}{_PROGRESS}").read_bytes())
    except (OSError, ValueError):
        return 0


def write_progress(database: Path, count: int) -> None:
    """Note the count. A note that is missed only leaves a lower one, so a full disk is no failure."""
    with suppress(OSError):
        note = Path(f"{database.resolve()}{_PROGRESS}")
        note.touch(mode=0o600)
        note.write_bytes(b"%d\n" % count)
