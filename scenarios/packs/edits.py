"""Reads a sheet's rows as edits: which row of the data each is, and its cells as the data would spell them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from engine.core.errors import listed
from scenarios.packs.columns import FLAG, Column, Spellings, folded
from scenarios.packs.dates import Calendar, Numbers, is_date
from scenarios.packs.layouts import FACES, ORIGINAL, PROVENANCE, REMOVE, Key, Layout, Record
from scenarios.packs.problems import echo
from scenarios.packs.sheets import Sheet
from scenarios.tables import DataError

_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[?!A]|Err:\d+|#+")


@dataclass(frozen=True, slots=True)
class Edit:
    """`cells` leaves out the `blanks`, which change nothing. An owner has checked a `confirmed` row."""

    file: str
    line: int
    key: Key
    cells: Record
    blanks: tuple[str, ...]
    original: str
    remove: bool
    confirmed: bool

    def error(self, column: str, problem: str) -> DataError:
        return DataError(self.file, problem, self.line, column)


def same(column: Column, old: str, new: str, spellings: Spellings) -> bool:
    """Tell whether a cell that has been read says what the data does already."""
    if old == new or not (old and new):
        return old == new or (new == "0" and not column.optional)
    return column.read(old, spellings).casefold() == new.casefold()


class SheetReader:
    """`spellings` are by column."""

    def __init__(self, sheet: Sheet, rows: Mapping[Key, Record], spellings: Mapping[str, Spellings]) -> None:
        self._file, self._layout, self._rows, self._spellings = sheet.file, sheet.layout, rows, spellings
        self._given = list(_one_unit_a_row(sheet))
        self._calendar = Calendar()
        # A date is not a unit that has a row of its own.
        self._listed = {row["id"] for _, row in self._given} if sheet.layout.name == "units" else set()

    def edits(self) -> Iterator[Edit | DataError]:
        layout, named = self._layout, []
        for _, row in self._given:
            for heading in row.keys() & layout.key:
                self._calendar.observe(row[heading], partial(self._is_known, heading))
        for line, row in self._given:
            try:
                key = layout.respelt({heading: self._key_cell(line, heading, row) for heading in layout.key})
            except DataError as error:
                yield error
                continue
            old = self._rows.get(layout.key_of(key), {})
            named.append((line, {**row, **key}, old))
            for heading in row.keys() & old.keys() & layout.columns.keys() - key.keys():
                self._calendar.observe(row[heading], partial(_spells, layout.columns[heading], old[heading]))
        for line, row, old in named:
            try:
                yield self._edit(line, row, old)
            except DataError as error:
                yield error

    def _is_known(self, heading: str, numbers: Numbers) -> bool:
        return folded(_joined(self._layout.columns[heading], numbers)) in self._spellings[heading]

    def _key_cell(self, line: int, heading: str, row: Record) -> str:
        if cell := row.get(heading, ""):
            return self._cell(line, heading, self._layout.columns[heading], cell, "")
        if heading in self._layout.naming:
            raise DataError(self._file, "this says which row it is: fill it in, or delete the row", line, heading)
        return ""

    def _edit(self, line: int, row: Record, old: Record) -> Edit:
        layout = self._layout
        cells, blanks = {heading: row[heading] for heading in layout.key}, []
        for heading in (heading for heading in row if heading in layout.columns and heading not in layout.key):
            column = layout.column(heading, row)
            if row[heading] and row[heading] != old.get(heading):
                cells[heading] = self._cell(line, heading, column, row[heading], old.get(heading, ""))
            elif row[heading] or column.optional:
                cells[heading] = row[heading]
            elif old.get(heading, "") not in ("", "0"):
                blanks.append(heading)
        for heading, figures in FACES.items():
            for figure, value in zip(figures, cells.pop(heading, "").split("-"), strict=False):
                if value and cells.get(figure, value) not in (value, old.get(figure)):
                    raise DataError(self._file, f"this disagrees with {figure}: keep one of the two", line, heading)
                if value:
                    cells[figure] = value
        remove = bool(row.get(REMOVE)) and self._cell(line, REMOVE, FLAG, row[REMOVE], "") == "1"
        confirmed = row.get(PROVENANCE, "").lower() == "owner"
        return Edit(
            self._file, line, layout.key_of(row), cells, tuple(blanks), row.get(ORIGINAL, ""), remove, confirmed
        )

    def _cell(self, line: int, heading: str, column: Column, cell: str, old: str) -> str:
        if cell.startswith("=") or _SPREADSHEET_ERROR.fullmatch(cell):
            problem = f"'{echo(cell)}' is a formula or its error: type the value itself, after an apostrophe"
            raise DataError(self._file, problem, line, heading)
        if is_date(cell) and folded(cell) not in self._spellings.get(heading, ()):
            return self._undated(line, heading, column, cell, old)
        try:
            return column.read(cell, self._spellings.get(heading, {}))
        except ValueError:
            raise DataError(self._file, f"write {column.wanted} (it is '{echo(cell)}')", line, heading) from None

    def _undated(self, line: int, heading: str, column: Column, cell: str, old: str) -> str:
        spellings = self._spellings.get(heading, {})

        def possible(numbers: Numbers) -> bool:
            typed = _joined(column, numbers)
            if _is_a_unit(self._layout, heading):
                return self._is_known(heading, numbers) and typed not in self._listed
            return _reads(column, typed) if column.strict else typed == old

        readings = [_joined(column, numbers) for numbers in self._calendar.readings(cell, possible)]
        if len(readings) == 1:
            return column.read(readings[0], spellings)
        if cell.isdigit() and not readings:
            raise DataError(self._file, f"write {column.wanted} (it is '{cell}')", line, heading)
        what = f"it could have been {listed(readings)}" if readings else f"it should be {column.wanted}"
        fix = f"Type it again after an apostrophe, as in '{readings[0] if readings else old or '1/7'}"
        problem = f"a spreadsheet made the date '{echo(cell)}' of this, and {what}. {fix}"
        raise DataError(self._file, problem, line, heading)


def _is_a_unit(layout: Layout, heading: str) -> bool:
    return (layout.name, heading) in (("units", "id"), ("schedule", "units"))


def _joined(column: Column, numbers: Numbers) -> str:
    return column.joiner.join(map(str, numbers))


def _spells(column: Column, cell: str, numbers: Numbers) -> bool:
    return _joined(column, numbers) == cell


def _reads(column: Column, cell: str) -> bool:
    try:
        column.read(cell, {})
    except ValueError:
        return False
    return True


def units_in(cell: str) -> list[str]:
    """Split a cell of the schedule. A spreadsheet may have written the unit 173 as `173,00`."""
    return re.findall(r"(?:[^\s,;]|,0+\b)+", cell)


def _one_unit_a_row(sheet: Sheet) -> Iterator[tuple[int, Record]]:
    for line, row in sheet.rows:
        if sheet.layout.name == "schedule" and row["units"] and not is_date(row["units"]):
            yield from ((line, {**row, "units": unit}) for unit in units_in(row["units"]))
        else:
            yield line, row
