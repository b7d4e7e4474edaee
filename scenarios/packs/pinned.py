"""The data of a game that began under release 0.1: its own map, counters and schedule, under the present rules."""

from collections.abc import Iterator

from engine.components.counters import SHIPS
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
    """A column that is new stays empty: those that say which fields are printed would be wrong of the old values."""
    present = by_key(release(), layout)
    for row in records(old, layout):
        if layout.name == "units" and row["kind"] in SHIPS and not row.get("range"):
            # No ship had a range, and without one it could give no support.
            row["range"] = present.get(layout.key_of(row), {}).get("range") or "1"
        if not (layout.name == "allocations" and _stood_in_for_a_rule(row)):
            yield row


def _stood_in_for_a_rule(allocation: Record) -> bool:
    """Ships raise the ASW Level as they arrive (SR 7.4.3), which release 0.1 estimated by turn."""
    return allocation["track"] == "asw" and allocation["turns"] != "0" and allocation["provenance"] == "estimated"


def _gained_rows(old: Bundle, layout: Layout) -> Iterator[Record]:
    """Yield the counters that release 0.1 did not have, such as beachheads."""
    if layout.name != "units":
        return
    known = {*by_key(first_release.data(), layout), *by_key(old, layout)}
    nations = {row["id"] for _, row in cells(old, "nations.csv")}
    yield from (row for key, row in by_key(release(), layout).items() if key not in known and row["nation"] in nations)


def _own_sequences(old: Bundle, layout: Layout) -> Iterator[Record]:
    for name, rows in grouped(records(old, layout)).items():
        if name not in first_release.sequences():
            yield from rebuilt(name, rows).rows
