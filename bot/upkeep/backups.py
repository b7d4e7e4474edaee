"""Backups are taken on request and on a schedule."""

import asyncio
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.storage import StorageError, files

log = logging.getLogger(__name__)
_STAMP = "%Y%m%d-%H%M%S"
_LOOK_SECONDS = 600.0


def stamp(now: float) -> str:
    return datetime.fromtimestamp(now, UTC).strftime(_STAMP)


def back_up(database: Path, target: Path) -> int:
    """Copy the database, and return its number of games. Only an earlier backup is ever overwritten."""
    if target.is_dir():
        raise StorageError(f"{target} is a directory. Name a file in it.")
    if target.exists() and database.exists() and target.samefile(database):
        raise StorageError(f"{target} is the database itself. Name another file.")
    if target.exists() and target.stat().st_size and files.kind_of(target) != files.COPY:
        raise StorageError(f"{target} exists and is not a backup, so it was left alone. Name another file.")
    return files.copy(database, target)


@dataclass(frozen=True, slots=True)
class Schedule:
    """The files' names are the only record of it, so a restart neither skips a backup nor takes an extra one."""

    database: Path
    folder: Path
    hours: float
    keep: int

    def taken(self) -> list[tuple[float, Path]]:
        """Return the time and path of each backup, oldest first."""
        pattern = re.compile(rf"{re.escape(self.database.stem)}-(\d{{8}}-\d{{6}})\.db")
        matches = ((pattern.fullmatch(path.name), path) for path in self.folder.glob("*.db"))
        return sorted((datetime.strptime(f"{m[1]}Z", f"{_STAMP}%z").timestamp(), path) for m, path in matches if m)

    def catch_up(self, now: float) -> Path | None:
        """Take a backup if one is due, and only then drop the oldest."""
        if any(abs(now - when) < self.hours * 3600 for when, _ in self.taken()):
            return None
        target = self.folder / f"{self.database.stem}-{stamp(now)}.db"
        back_up(self.database, target)
        for _, old in [each for each in self.taken() if each[1] != target][::-1][self.keep - 1 :]:
            old.unlink()
        return target

    async def run(self, clock: Callable[[], float]) -> None:
        """Take backups until cancelled. A failure is logged, and tried again."""
        while self.hours:
            try:
                if path := await asyncio.to_thread(self.catch_up, clock()):
                    log.info("Backed up to %s", path)
            except (StorageError, OSError, ValueError) as error:
                log.error("The scheduled backup failed. %s", error)
            await asyncio.sleep(min(_LOOK_SECONDS, self.hours * 3600))
