"""A file beside the database says how far it has got, so that an older copy put in its place is noticed."""

from contextlib import suppress
from pathlib import Path

ENDING = ".progress"
# Every roll is posted, so this count rises with every roll, and it never falls.
COUNT = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'outbox'"


def read(database: Path) -> int:
    """Return the count that was last noted, or 0 if none can be read."""
    try:
        return int(Path(f"{database.resolve()}{ENDING}").read_bytes())
    except (OSError, ValueError):
        return 0


def write(database: Path, count: int) -> None:
    """Note the count. A note that is missed only leaves a lower one, so a full disk is no failure."""
    with suppress(OSError):
        note = Path(f"{database.resolve()}{ENDING}")
        note.touch(mode=0o600)
        note.write_bytes(b"%d\n" % count)
