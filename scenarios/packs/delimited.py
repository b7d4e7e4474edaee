"""The cells of a CSV file, whatever its encoding and separator."""

import csv
import io
from itertools import islice

from scenarios.packs.limits import MOST_COLUMNS, Allowance
from scenarios.packs.sheets import DEEPEST_HEADER, Grid, header_strength
from scenarios.tables import DataError, Oversized
from scenarios.text import decode

_SEPARATORS = ",;\t|"
# Enough for a title and a header.
_SAMPLE = 8000
NOT_A_TABLE = "this is not a CSV file, an XLSX workbook or a zip of them: save it as CSV or XLSX"


def read_grid(file: str, data: bytes, allowance: Allowance) -> Grid:
    allowance.open_table(file)
    text = decode(data)
    if text is None or "\0" in text:
        raise DataError(file, NOT_A_TABLE)
    strength, separator = _separator(text)
    if strength < 2 and text.lstrip().startswith('"'):
        # A spreadsheet that expects semicolons opens each line as one cell, and saves it in quotes.
        lines = "\n".join("".join(cells) for _, cells in _grid(file, text, ";", Allowance()))
        if (inner := _separator(lines))[0] > strength:
            text, separator = lines, inner[1]
    return _grid(file, text, separator, allowance)


def _separator(text: str) -> tuple[int, str]:
    """Return how many column names the best separator brings out, and that separator."""

    def strength(separator: str) -> int:
        rows = csv.reader(io.StringIO(text[:_SAMPLE], newline=None), delimiter=separator, skipinitialspace=True)
        return max(map(header_strength, islice(rows, DEEPEST_HEADER)), default=0)

    return max(((strength(separator), separator) for separator in _SEPARATORS), key=lambda found: found[0])


def _grid(file: str, text: str, separator: str, allowance: Allowance) -> Grid:
    grid: Grid = []
    line = 0
    # Strictly, since a quote that is left open would swallow every row after it.
    lines = (each.rstrip(" \n") + "\n" for each in io.StringIO(text, newline=None))
    try:
        for line, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1):
            if any(cells):
                allowance.read_row(file, cells)
                if any(cells[MOST_COLUMNS:]):
                    raise Oversized(file, f"this is too wide: a table has at most {MOST_COLUMNS} columns", line)
                grid.append((line, cells[:MOST_COLUMNS]))
    except csv.Error:
        problem = "a quotation mark is out of place, or a cell is far too long: save the file again from a spreadsheet"
        raise DataError(file, problem, line + 1) from None
    return grid
