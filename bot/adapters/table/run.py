"""The table reads standard input until it ends."""

import asyncio
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from bot.adapters.table import jsonl
from bot.adapters.table.console import LEAVING, Console, Styled
from bot.adapters.table.table import Table


def run_table(database: Path | None, out: Path, seed: str | None, as_json: bool = False, greet: bool = False) -> None:
    """A person is always greeted; piped lines only with `greet`. Raises StorageError."""
    # Input is read between runs of the loop, where Ctrl-C can interrupt it.
    with asyncio.Runner() as loop:
        table = loop.run(Table.open(database, out, seed))
        try:
            if as_json:
                for line in _lines():
                    _emit(loop.run(jsonl.answer(table, line)) + "\n")
                return
            console = Console(table, shutil.get_terminal_size().columns)
            kept = (
                f"Games are saved in {database}." if database else "Games last until you leave; --db FILE keeps them."
            )
            note = f"Maps are saved in {out}/. {kept}"
            if sys.stdin.isatty() and sys.stdout.isatty():
                # prompt_toolkit is slow to import, and scripts have no use for it.
                from bot.adapters.table.prompt import converse

                loop.run(converse(console, note))
                return
            if greet:
                _emit(_unstyled(loop.run(console.welcome(note))))
            for line in _lines():
                if line.strip().lower() in LEAVING:
                    return
                _emit(_unstyled(loop.run(console.answer(line))))
        finally:
            loop.run(table.close())


def _lines() -> Iterator[str]:
    lines = (raw.decode("utf-8-sig", "replace").rstrip("\r\n") for raw in sys.stdin.buffer)
    return (line for line in lines if line.strip())


def _unstyled(styled: Styled) -> str:
    return "".join(text for _, text in styled)


def _emit(text: str) -> None:
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.buffer.flush()
