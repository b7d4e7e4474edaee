"""Carries an owner's corrections from one release's data to another's."""

from collections.abc import Iterator

from scenarios.loader import Bundle
from scenarios.packs.applying import merge_sheets, play_trials
from scenarios.packs.layouts import LAYOUTS, REMOVE, Layout, Record
from scenarios.packs.records import records
from scenarios.packs.sheets import Sheet


def carry(corrected: Bundle, origin: Bundle, onto: Bundle) -> Bundle:
    """Carry the cells in which `corrected` differs from `origin`. Raises PackError if they do not suit `onto`."""
    sheets = [
        Sheet(layout.file, layout, list(enumerate(_corrections(layout, origin, corrected), 2))) for layout in LAYOUTS
    ]
    applied = merge_sheets(onto, sheets)
    play_trials(applied.bundle, applied.trials)
    return applied.bundle


def _corrections(layout: Layout, origin: Bundle, corrected: Bundle) -> Iterator[Record]:
    if origin.get(layout.file) == corrected.get(layout.file):
        return
    before, after = ({layout.key_of(row): row for row in records(each, layout)} for each in (origin, corrected))
    yield from ({**row, REMOVE: "yes"} for key, row in before.items() if key not in after)
    for key, row in after.items():
        if row != (old := before.get(key, {})):
            yield {column: cell for column, cell in row.items() if column in layout.key or cell != old.get(column)}
