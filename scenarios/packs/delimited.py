"""The cells of a CSV file, whatever its encoding and separator."""

import codecs
import csv
import io
from itertools import islice

from scenarios.packs.limits import MOST_COLUMNS, Allowance
from scenarios.packs.sheets import DEEPEST_HEADER, Grid, header_strength
from scenarios.tables import DataError, Oversized

_SEPARATORS = ",;\t|"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Enough for a title and a header.
_SAMPLE = 8000
NOT_A_TABLE = "this is not a CSV file, an XLSX workbook or a zip of them: save it as CSV or XLSX"


def read_grid(file: str, data: bytes, allowance: Allowance) -> Grid:
    allowance.open_table(file)
    text = _decoded(file, data)
    strength, separator = _separator(text)
    if strength < 2 and text.lstrip().startswith('"'):
        # A spreadsheet that expects semicolons opens each line as one cell, and saves it in quotes.
        lines = "\n".join("".join(cells) for _, cells in _grid(file, text, ";", Allowance()))
        if (inner := _separator(lines))[0] > strength:
            text, separator = lines, inner[1]
    return _grid(file, text, separator, allowance)


def _decoded(file: str, data: bytes) -> str:
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "")
    if not encoding and b"\0" in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    for each in (encoding,) if encoding else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(each)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text
    raise DataError(file, NOT_A_TABLE)


def _separator(text: str) -> tuple[int, str]:
    """The one that brings out the most column names, and how many."""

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
