"""The data of a game that began under release 0.1: its own map, counters and schedule, under the present rules."""

from collections.abc import Iterator

from scenarios.loader import Bundle, completed, release
from scenarios.packs import first_release
from scenarios.packs.layouts import LAYOUTS, Layout, Record
from scenarios.packs.own_sequences import grouped, rebuilt
from scenarios.packs.records import by_key, headings, records, written
from scenarios.tables import cells

# A game keeps these files. Every other is a part of the rules.
KEPT = (
    "nations", "boxes", "hexes", "hexsides", "units", "aircraft", "installations",
    "scenarios", "schedule", "allocations", "special-rules", "playbook",
)  # fmt: skip
# By file, the columns that say what kind of thing a row gives. A game gains the kinds that release 0.1 never had.
_KINDS = {
    "units": ("id",),
    "aircraft": ("id",),
    "allocations": ("track",),
    "special-rules": ("name",),
}


def with_present_rules(old: Bundle) -> Bundle:
    """Return the release's data with the old bundle's own files, and with any sequence that its owner wrote."""
    bundle = dict(release())
    whole = completed(old) if "aircraft.csv" not in old else old
    for layout in LAYOUTS:
        if layout.name in KEPT and layout.file in whole:
            rows = [*_kept_rows(whole, layout), *_gained_rows(whole, layout)]
        elif layout.name == "sequences":
            rows = [*records(release(), layout), *_own_sequences(whole, layout)]
        else:
            continue
        columns = headings(release(), layout)
        if (text := written(columns, rows)) != written(columns, records(release(), layout)):
            bundle[layout.file] = text
    return bundle


def _kept_rows(old: Bundle, layout: Layout) -> Iterator[Record]:
    """A column that is new takes the value that the release gives that row."""
    present = by_key(release(), layout)
    for row in records(old, layout):
        respelt = first_release.respelt(layout.file, row)
        yield {**present.get(layout.key_of(respelt), {}), **respelt}


def _gained_rows(old: Bundle, layout: Layout) -> Iterator[Record]:
    """Yield the release's rows that the present rules need, and that the old data could not have had."""
    if (columns := _KINDS.get(layout.name)) is None:
        return
    earlier = (*_kept_rows(first_release.data(), layout), *_kept_rows(old, layout))
    known = {tuple(row[column] for column in columns) for row in earlier}
    ids = {file: {row["id"] for _, row in cells(old, f"{file}s.csv")} for file in ("scenario", "nation")}
    for row in records(release(), layout):
        belongs = all(row[column] in ids[column] for column in ids.keys() & row.keys())
        if belongs and tuple(row[column] for column in columns) not in known:
            yield row


def _own_sequences(old: Bundle, layout: Layout) -> Iterator[Record]:
    for name, rows in grouped(records(old, layout)).items():
        if name not in first_release.sequences():
            yield from rebuilt(name, rows).rows
