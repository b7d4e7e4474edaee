"""How one bundle differs from another, in words."""

from collections.abc import Iterator

from scenarios.loader import Bundle
from scenarios.packs.layouts import FIELD_PROVENANCE, LAYOUTS, ORDER, PROVENANCE, Key, Layout, Record, label
from scenarios.packs.records import by_key

_UNLISTED = (PROVENANCE, ORDER, *FIELD_PROVENANCE)


def changes(before: Bundle, after: Bundle) -> list[str]:
    """Return a line for each row, such as `units.csv, 1/7: attack 2 → 3`."""
    return [
        f"{layout.file}, {line}"
        for layout in LAYOUTS
        if before.get(layout.file) != after.get(layout.file)
        for line in _of_file(layout, by_key(before, layout), by_key(after, layout))
    ]


def _of_file(layout: Layout, before: dict[Key, Record], after: dict[Key, Record]) -> Iterator[str]:
    yield from (f"{label(key)}: removed" for key in before if key not in after)
    for key, row in after.items():
        old = before.get(key)
        columns = [column for column in row if column not in (*layout.key, *_UNLISTED)]
        if old is None:
            cells = ", ".join(f"{_named(column)} {row[column]}" for column in columns if row[column])
            yield f"{label(key)}: added" + f", with {cells}" * bool(cells)
        elif differing := [column for column in columns if row[column] != old.get(column, "")]:
            cells = ", ".join(f"{_named(c)} {old.get(c) or '(none)'} → {row[c] or '(none)'}" for c in differing)
            yield f"{label(key)}: {cells}"
        elif row.get(PROVENANCE) != old.get(PROVENANCE):
            yield f"{label(key)}: provenance {old.get(PROVENANCE)} → {row.get(PROVENANCE)}"
    if ORDER in layout.columns:
        kept = zip((key for key in before if key in after), (key for key in after if key in before), strict=True)
        moved = dict.fromkeys(new[0] for old, new in kept if old != new)
        yield from (f"{sequence}: its steps are in another order" for sequence in moved)


def _named(column: str) -> str:
    return f"column {column}" if column.isdigit() else column
