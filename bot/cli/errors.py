"""A subcommand tells the host through these that something is wrong."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.cli.arguments import Failure
from bot.connections import CannotConnect
from bot.paths import tilde_warning
from bot.settings import BadSettings, Settings
from bot.storage import StorageError


@contextmanager
def explained() -> Iterator[None]:
    """End the program with the cause, and no traceback, on an error that the host can mend."""
    try:
        yield
    except (BadSettings, CannotConnect, StorageError) as error:
        raise Failure(str(error)) from None


def warn(text: str) -> None:
    """Write to standard error directly, so that no log level hides it."""
    print(f"nextwar: warning: {text}", file=sys.stderr, flush=True)


def read_settings() -> Settings:
    """Read the settings, and warn of each that does not do what was meant."""
    settings = Settings.read()
    for finding in settings.findings():
        warn(finding.text)
    return settings


def warn_of_tilde(database: Path | None) -> None:
    if database and (warning := tilde_warning("--db", database)):
        warn(warning)
