"""The checkup says whether the database is sound, private, backed up and on a lasting disk. It changes nothing."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from bot.findings import Finding
from bot.storage import StorageError, files, games
from bot.storage.carrying.states import is_old
from bot.storage.database import version_fault
from bot.upkeep import disks
from bot.upkeep.backups import Schedule
from engine.core.saving import load_state

_LEAST_FREE = 200 * 2**20
_MOST_NAMED = 10
_CARRIED_FROM = 7


def examine(database: Path, schedule: Schedule, now: float) -> list[Finding]:
    machine = disks.Machine.local()
    found = [*disks.examine(schedule, machine), *_usable(database, machine)]
    if not database.exists():
        return [*found, Finding("ok", f"There is no database yet. The bot will create {database}.")]
    if os.name == "posix" and database.stat().st_mode & 0o077:
        found.append(Finding("warning", f"Other users can read the games' secrets. Run: chmod 600 {database}"))
    try:
        with closing(files.read_only(database)) as connection:
            found += _contents(connection)
    except (StorageError, sqlite3.Error) as error:
        found.append(Finding("problem", f"{str(error).removesuffix('.')}. Restore a backup: see docs/backups.md."))
    return [*found, _backups(schedule, now)]


def _usable(database: Path, machine: disks.Machine) -> Iterator[Finding]:
    path = database.resolve()
    folder = next(parent for parent in path.parents if parent.exists())
    if kind := disks.remote_kind(path, machine):
        yield Finding(
            "problem", f"The database is on a network disk ({kind}), where it can be corrupted. Use a local one."
        )
    if not folder.is_dir() or not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        yield Finding("problem", f"The bot can't write {database}. Give it the right to, or change NEXTWAR_DB.")
    elif (free := shutil.disk_usage(folder).free) < _LEAST_FREE:
        yield Finding(
            "problem", f"The disk has {free // 2**20} MB free. When it is full, orders are refused. Make room."
        )


def _contents(connection: sqlite3.Connection) -> Iterator[Finding]:
    ((version,),) = connection.execute("PRAGMA user_version")
    if fault := version_fault(version):
        yield Finding("problem", f"The database can't be opened: {fault}.")
        return
    if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise StorageError(f"The database is damaged ({' '.join(verdict.split())})")
    rows = connection.execute("SELECT code, details, state FROM games WHERE stage IN ('lobby', 'playing')")
    readable = {code: _readable(details, state, version >= _CARRIED_FROM) for code, details, state in rows}
    noun = "game" if len(readable) == 1 else "games"
    yield Finding("ok", f"The database is sound, with {len(readable)} unfinished {noun}.")
    for code in [code for code, sound in readable.items() if not sound][:_MOST_NAMED]:
        yield Finding("problem", f"Game {code} can't be read. Mend it with: nextwar restore BACKUP --game {code}")
    for game, platform, count, failure in connection.execute(
        "SELECT game, platform, count(*), failure FROM outbox"
        " WHERE status IN ('dead', 'parked') OR (status = 'pending' AND attempts)"
        f" GROUP BY game, platform, failure ORDER BY max(id) DESC LIMIT {_MOST_NAMED}"
    ):
        yield Finding("warning", f"Game {game} has {count} undelivered on {platform.title()}. {failure.rstrip('.')}.")


def _readable(details: str, state: str, carried: bool) -> bool:
    """Until the bot has opened a database of release 0.1, its games have not been `carried` over."""
    try:
        games.read_details(details)
        return not state or bool(load_state(state) if carried else is_old(state))
    except (ValueError, KeyError, TypeError):
        return False


def _backups(schedule: Schedule, now: float) -> Finding:
    taken = schedule.taken()
    if not schedule.hours:
        return Finding(
            "warning", "Scheduled backups are off. Set NEXTWAR_BACKUP_HOURS, or run 'nextwar backup' yourself."
        )
    if not taken or now - taken[-1][0] > 2 * schedule.hours * 3600:
        return Finding(
            "warning",
            f"There is no recent backup in {schedule.folder}. 'nextwar serve' takes them, and logs a failure.",
        )
    return Finding("ok", f"The latest backup is {taken[-1][1]}.")
