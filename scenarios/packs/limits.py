"""How large a pack may be. A whole export is about 0.2 MB in 4,000 rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from scenarios.checks.sizes import MOST_ARRIVALS
from scenarios.tables import Oversized

MEGABYTE = 1 << 20
MOST_BYTES = 2 * MEGABYTE
MOST_UNPACKED_BYTES = 8 * MEGABYTE
MOST_FILES = 50
MOST_ZIP_ENTRIES = 500
MOST_ROWS = 10_000
MOST_COLUMNS = 64
LONGEST_CELL = 500
# Enough for the most scenarios at their longest, each with two sets of options.
MOST_TRIAL_TURNS = 2000
# openpyxl's time goes by tags, not bytes, and a style costs it far more than a cell.
MOST_TAGS, MOST_STYLE_TAGS = 500_000, 50_000

TOO_LARGE = f"this is too large: a pack's files are at most {MOST_BYTES // MEGABYTE} MB together"
TOO_MANY = f"there are too many files: a pack has at most {MOST_FILES} files and worksheets"


@dataclass(slots=True)
class Allowance:
    """Counts what is left for the rest of one pack, so that many small files cannot add up to a large one."""

    unpacked: int = MOST_UNPACKED_BYTES
    tables: int = MOST_FILES
    rows: int = MOST_ROWS
    tags: int = MOST_TAGS
    characters: int = MOST_UNPACKED_BYTES
    arrivals: int = MOST_ARRIVALS

    @property
    def spent(self) -> bool:
        return min(self.unpacked, self.tables, self.rows, self.tags, self.characters, self.arrivals) < 0

    def unpack(self, file: str, size: int) -> None:
        self.unpacked -= size
        if self.unpacked < 0:
            most = MOST_UNPACKED_BYTES // MEGABYTE
            raise Oversized(file, f"this is too large: a pack unpacks to at most {most} MB. Send only its tables")

    def parse(self, file: str, tags: int, style_tags: int) -> None:
        self.tags -= tags + style_tags * (MOST_TAGS // MOST_STYLE_TAGS)
        if self.tags < 0:
            raise Oversized(file, "this workbook has too many cells or styles: save its tables as CSV")

    def open_table(self, file: str) -> None:
        self.tables -= 1
        if self.tables < 0:
            raise Oversized(file, TOO_MANY)

    def read_row(self, file: str, cells: Sequence[str]) -> None:
        """Count a row and its text. A workbook can store a long text once, and show it in every cell."""
        self.rows -= 1
        self.characters -= sum(map(len, cells))
        if self.rows < 0:
            raise Oversized(file, f"this is too long: a pack has at most {MOST_ROWS:,} rows. Send those that change")
        if self.characters < 0:
            raise Oversized(
                file, f"this is too large: a pack's cells hold at most {MOST_UNPACKED_BYTES // MEGABYTE} MB"
            )

    def schedule(self, file: str, units: int) -> None:
        """Count the units in a cell of the schedule, since each becomes a row of its own."""
        self.arrivals -= units
        if self.arrivals < 0:
            raise Oversized(file, f"this is too long: a pack's schedule lists at most {MOST_ARRIVALS:,} units")
