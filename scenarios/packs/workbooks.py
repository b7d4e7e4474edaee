"""The cells of an XLSX workbook, as the text that its CSV would have."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from datetime import date, time, timedelta
from typing import Any

from scenarios.packs.limits import MOST_COLUMNS, MOST_ROWS, Allowance
from scenarios.packs.problems import echo
from scenarios.packs.sheets import Grid
from scenarios.tables import DataError


def is_workbook(members: Mapping[str, bytes]) -> bool:
    return "xl/workbook.xml" in members


def worksheets(file: str, members: Mapping[str, bytes], allowance: Allowance) -> dict[str, Grid]:
    """Return each sheet by its title. A formula gives its saved value, or stays a formula if it has none."""
    tags = {name: data.count(b"<") for name, data in members.items()}
    styles = tags.pop("xl/styles.xml", 0)
    allowance.parse(file, sum(tags.values()), styles)
    # openpyxl gets only what has been measured, so it has nothing left to unpack.
    checked = io.BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    try:
        grids = _read(file, checked, allowance, values=False)
        if any(cell.startswith("=") for grid in grids.values() for _, cells in grid for cell in cells):
            for title, grid in _read(file, checked, Allowance(), values=True).items():
                values = dict(grid)
                for line, cells in grids[title]:
                    cells[:] = [value or cell for cell, value in zip(cells, values.get(line, cells), strict=True)]
    except (DataError, MemoryError):
        raise
    except Exception:  # openpyxl lets through whatever its parsers raise
        raise DataError(file, "this workbook is damaged: save it again, as XLSX or CSV") from None
    return grids


def _read(file: str, data: io.BytesIO, allowance: Allowance, values: bool) -> dict[str, Grid]:
    # Importing it takes as long as the rest of start-up.
    from openpyxl.reader.excel import ExcelReader

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")
        reader = ExcelReader(data, read_only=True, data_only=values, keep_links=False)
        reader.read()
        sheets: list[Any] = reader.wb.worksheets
        parts = [relationship.target for _, relationship in reader.parser.find_sheets()]
        if len(set(parts)) < len(parts):
            raise ValueError("one part, measured once, would be read for several sheets")
        grids = {}
        for sheet in sheets:
            allowance.open_table(file)
            grids[sheet.title] = list(_rows(f"{file}, sheet {echo(sheet.title)}", sheet, allowance))
        return grids


def _rows(file: str, sheet: Any, allowance: Allowance) -> Iterator[tuple[int, list[str]]]:
    # Some programs state a sheet's size wrongly.
    sheet.reset_dimensions()
    last, blank = 0, (None,) * MOST_COLUMNS
    for line, row in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), 1):
        if tuple(row) != blank:
            cells = list(map(_text, row))
            allowance.read_row(file, cells)
            last = line
            yield line, cells
        elif line > last + MOST_ROWS:
            # Formatting a whole column leaves a million empty rows.
            return


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(int(value))
        case float():
            return f"{value:.10g}"
        case date():
            return f"{value.year}-{value.month:02}-{value.day:02}"
        case time():
            return f"{value.hour}:{value.minute:02}:{value.second:02}"
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)
