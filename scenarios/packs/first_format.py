"""Reads the sheets of release 0.1's packs, in which a cell that repeats that release's own value corrects nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scenarios.loader import Bundle, release
from scenarios.packs import first_release
from scenarios.packs.corrections import corrected_cells, described, suited
from scenarios.packs.edits import Edit, SheetReader, same
from scenarios.packs.layouts import FORMAT, LAYOUTS, MANIFEST, ORIGINAL, REMOVE, Key, Layout, Record
from scenarios.packs.merging import spellings_of, trace
from scenarios.packs.problems import PackError
from scenarios.packs.records import by_key
from scenarios.packs.sheets import Sheet
from scenarios.tables import DataError

# Fewer rows than this may well have been typed with those values on purpose.
_FEWEST_STALE_ROWS = 5

_READ_AS_FIRST = (
    "This pack is from release 0.1, so only the cells that differ from that release's data are corrections."
    f" To use every cell of a file, add an empty column headed 'format {FORMAT}'."
)


def brought_up_to_date(sheets: Sequence[Sheet], base: Bundle) -> tuple[list[Sheet], list[str]]:
    """Return the sheets with those of release 0.1 cut down to their corrections, and notes. Raises PackError."""
    stated = {sheet.format for sheet in sheets if sheet.layout is MANIFEST} - {0}
    tables = [sheet for sheet in sheets if sheet.layout is not MANIFEST]
    verdicts = [_is_of_the_first(sheet, stated) for sheet in tables]
    old = [sheet for sheet, first in zip(tables, verdicts, strict=True) if first]
    new = [sheet for sheet, first in zip(tables, verdicts, strict=True) if not first]
    if not old:
        return new, []
    kept, lost = suited([_corrections(sheet) for sheet in old], first_release.data(), base)
    notes = [f"The rules no longer have these, so their corrections are left out. {'; '.join(described(lost))}."]
    return [*kept, *new], [*notes, _READ_AS_FIRST] if lost else [_READ_AS_FIRST]


def _is_of_the_first(sheet: Sheet, stated: set[int]) -> bool:
    """Go by what the file says, then by pack.csv. Single files of release 0.1 said nothing, so go by their looks."""
    if sheet.layout not in LAYOUTS:
        return True
    if sheet.layout.file not in first_release.data() or not sheet.rows:
        return False
    if sheet.format or stated:
        return (sheet.format or min(stated)) == first_release.FORMAT
    return _looks_like_the_first(sheet)


def _looks_like_the_first(sheet: Sheet) -> bool:
    """Return whether it names a constant that has gone, or repeats release 0.1's values rather than the present."""
    layout = sheet.layout
    was = by_key(first_release.data(), layout)
    now = by_key(release(), layout)
    if was == now:
        return False
    read = SheetReader(sheet, was, spellings_of(first_release.data(), layout)).edits()
    edits = [each for each in read if isinstance(each, Edit)]
    if layout.closed and any(edit.key in was and edit.key not in now for edit in edits):
        return True
    stale = sum(_repeats(layout, edit, was, now) for edit in edits)
    fresh = sum(_repeats(layout, edit, now, was) for edit in edits)
    exported = sheet.rows[0][1].keys() >= set(first_release.headings(layout.file))
    return stale > fresh and (exported or stale >= _FEWEST_STALE_ROWS)


def _repeats(layout: Layout, edit: Edit, own: dict[Key, Record], other: dict[Key, Record]) -> bool:
    """Return whether the edit gives a value that its row has in one release's data, and not in the other's."""
    row = own.get(edit.key, {})
    rival = other.get(edit.key, {})
    cells = ((column, cell) for column, cell in edit.cells.items() if column not in layout.key)
    return any(cell == row.get(column) and cell != rival.get(column) for column, cell in cells)


def _corrections(sheet: Sheet) -> Sheet:
    layout = sheet.layout
    before = by_key(first_release.data(), layout)
    spellings = spellings_of(first_release.data(), layout)
    read = list(SheetReader(sheet, before, spellings).edits())
    if errors := [each for each in read if isinstance(each, DataError)]:
        raise PackError(errors)
    edits = [each for each in read if isinstance(each, Edit)]
    # A row that is in the pack is not replaced by a copy of it, even though it is about to be left out.
    staying = {trace(layout, edit.cells, layout.original(edit.cells)) for edit in edits if edit.key in before}

    def rows() -> Iterator[tuple[int, Record]]:
        for edit in edits:
            old = before.get(edit.key)
            if old is None or edit.remove:
                yield edit.line, _whole(layout, edit, staying)
                continue
            changed = [
                column
                for column, cell in edit.cells.items()
                if column not in layout.key
                and not same(layout.column(column, edit.cells), old.get(column, ""), cell, spellings[column])
            ]
            if row := corrected_cells(layout, edit.cells, changed, edit.confirmed):
                yield edit.line, row

    return replace(sheet, rows=list(rows()))


def _whole(layout: Layout, edit: Edit, staying: set[Key]) -> Record:
    """Return a row that is added, moved or removed."""
    row = {**edit.cells, REMOVE: "yes" if edit.remove else ""}
    return row if trace(layout, edit.cells, edit.original) in staying else {**row, ORIGINAL: edit.original}
