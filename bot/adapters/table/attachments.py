"""Files on this computer are attached to a request."""

import asyncio
import shlex
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.messages import Attachment, CannotFetch
from bot.paths import typed_path

_TABLES = (".csv", ".tsv", ".xlsx")


def typed_paths(text: str) -> list[Path]:
    """Return the files of `attach PATH...`, or none for another line. A directory stands for the tables in it."""
    word, _, rest = text.partition(" ")
    if word.lower() != "attach" or not rest.strip():
        return []
    try:
        paths = [typed_path(name) for name in shlex.split(rest)]
        return [file for path in paths for file in _tables_in(path) or [path]]
    except (ValueError, OSError):
        return [typed_path(rest.strip())]


def _tables_in(path: Path) -> list[Path]:
    files = sorted(path.iterdir()) if path.is_dir() else []
    return [file for file in files if file.suffix.lower() in _TABLES and not file.name.startswith((".", "~$"))]


def attachments(paths: Iterable[Path]) -> tuple[Attachment, ...]:
    return tuple(map(_attachment, paths))


def _attachment(path: Path) -> Attachment:
    size = 0
    # Fetching it will say what is wrong.
    with suppress(OSError, ValueError):
        size = path.stat().st_size
    return Attachment(path.name, size, partial(asyncio.to_thread, _read, path, size))


def _read(path: Path, size: int) -> bytes:
    try:
        if not path.is_file():
            raise CannotFetch(f"there is no file {path}")
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise CannotFetch(f"{path} can't be read ({error.strerror})") from None
