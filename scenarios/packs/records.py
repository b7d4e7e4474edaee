"""A bundle's files as rows that stand alone, and back again."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from scenarios.loader import Bundle, completed, release
from scenarios.packs.layouts import ORDER, Key, Layout, Record

# Room is left between steps for an owner's own.
ORDER_GAP = 10


def _text(bundle: Bundle, layout: Layout) -> str:
    """An old bundle takes the release's copy of a file that it lacks, as it does when it is loaded."""
    return bundle.get(layout.file) or completed(bundle)[layout.file]


def headings(bundle: Bundle, layout: Layout) -> list[str]:
    own, latest = (next(csv.reader(io.StringIO(_text(each, layout)))) for each in (bundle, release()))
    return list(dict.fromkeys((*own, *latest)))


def records(bundle: Bundle, layout: Layout) -> list[Record]:
    rows = _rows(bundle, layout)
    if layout.name in ("constants", "tracks"):
        # The loader fills these in from the release row by row.
        known = set(map(layout.key_of, rows))
        return [*rows, *(row for row in _rows(release(), layout) if layout.key_of(row) not in known)]
    if layout.name == "schedule":
        return [{**row, "units": unit} for row in rows for unit in row["units"].split()]
    if layout.name == "sequences":
        steps: Counter[str] = Counter()
        for row in rows:
            steps[row["sequence"]] += 1
            row[ORDER] = str(steps[row["sequence"]] * ORDER_GAP)
    return rows


def by_key(bundle: Bundle, layout: Layout) -> dict[Key, Record]:
    return {layout.key_of(row): row for row in records(bundle, layout)}


def _rows(bundle: Bundle, layout: Layout) -> list[Record]:
    return list(csv.DictReader(io.StringIO(_text(bundle, layout)), restval=""))


def written(columns: Sequence[str], rows: Iterable[Mapping[str, str]], newline: str = "\n") -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator=newline).writerows([columns, *([row.get(c, "") for c in columns] for row in rows)])
    return text.getvalue()
