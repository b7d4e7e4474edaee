"""This is the `nextwar` program. A subcommand's module is imported only when it runs, so each starts quickly."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from bot.cli.arguments import Failure, parser

__all__ = ["main"]

_INTERRUPTED = 130


def _load(module: str) -> ModuleType:
    """Importing the rules makes many objects that last, so the collector is kept from going through them."""
    gc.disable()
    try:
        return import_module(f"bot.cli.{module}")
    finally:
        gc.freeze()
        gc.enable()


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An ASCII locale, or a pipe on Windows, has no arrows or macrons.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = parser().parse_args(argv)
    module, function = arguments.run.split(":")
    try:
        getattr(_load(module), function)(arguments)
        sys.stdout.flush()
    except Failure as failure:
        print(f"nextwar: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Whoever was reading has gone. Python would try the pipe again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0
