"""Finds the header in a grid of cells, and from it which of a pack's files this is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from engine.core.errors import listed
from scenarios.loader import release
from scenarios.packs import first_release
from scenarios.packs.layouts import (
    FIELD_PROVENANCE,
    FORMAT,
    LAYOUTS,
    MANIFEST,
    ORIGINAL,
    PROVENANCE,
    REMOVE,
    Layout,
    Record,
)
from scenarios.packs.limits import LONGEST_CELL
from scenarios.packs.problems import echo
from scenarios.packs.records import records
from scenarios.packs.shielding import bare
from scenarios.tables import DataError, Oversized

DEEPEST_HEADER = 30

# The rows that are not blank, each with the number that a spreadsheet shows beside it.
Grid = list[tuple[int, list[str]]]

# The files of release 0.1 that have gone since, or have lost a column.
_FORMER = tuple(layout for layout in first_release.layouts() if layout not in LAYOUTS)
_ALL = (*LAYOUTS, *_FORMER, MANIFEST)
_ASIDES = (REMOVE, ORIGINAL, PROVENANCE, *FIELD_PROVENANCE)
_FORMAT_HEADING = re.compile(r"format([0-9]+)")
_SYNONYMS = {"hex": "id", "unit": "id", "delete": REMOVE, "er": "efficiency"}


class Unrecognised(DataError):
    """It may be someone's notes, and no part of the pack."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """`file` is what its owner calls it. Its rows have only the columns that it gave.

    `format` is 0 if it does not say.
    """

    file: str
    layout: Layout
    rows: list[tuple[int, Record]]
    notes: tuple[str, ...] = ()
    format: int = 0


def _fold(heading: str) -> str:
    plain = re.sub(r"(?<=\d)[.,]0+$", "", bare(heading[:LONGEST_CELL]).lower())
    return re.sub(r"[\W_]", "", plain).replace("defence", "defense")


def _spellings(layout: Layout) -> dict[str, str]:
    columns = (*layout.columns, *_ASIDES)
    synonyms = {**_SYNONYMS, "unit": "units"} if "units" in columns else _SYNONYMS
    return {word: column for word, column in synonyms.items() if column in columns} | {_fold(c): c for c in columns}


_HEADINGS = {id(layout): _spellings(layout) for layout in _ALL}
_ANY_HEADING = {heading for headings in _HEADINGS.values() for heading in headings}


def header_strength(cells: Sequence[str]) -> int:
    return len(_ANY_HEADING.intersection(map(_fold, cells)))


def read_sheet(file: str, titles: Sequence[str], grid: Grid) -> Sheet:
    """`titles` are the names that may say which file it is, the likeliest first."""
    layout, start = _identify(file, titles, grid)
    line, header = grid[start]
    columns = [_HEADINGS[id(layout)].get(_fold(cell), "") for cell in header]
    notes = tuple(_strangers(file, layout, line, header, columns))
    rows = []
    for line, cells in grid[start + 1 :]:
        if any(map(str.strip, cells[len(header) :])) and not cells[0].startswith("#"):
            fix = "put quotes round a cell that has a comma in it, or give the extra column a name"
            raise DataError(file, f"there are more cells than column names: {fix}", line)
        row = dict.fromkeys(filter(None, columns), "")
        for column, cell in zip(columns, cells, strict=False):
            if column and len(cell) > LONGEST_CELL:
                raise Oversized(file, f"this is too long: a cell has at most {LONGEST_CELL} characters", line, column)
            if column:
                row[column] = bare(cell)
                if not row[column].isprintable():
                    raise DataError(file, "this has a character that can't be shown: type it again", line, column)
        if any(row.values()) and cells != header and not re.match(r"\s*#(?![A-Z/0]+[?!A]$)", cells[0]):
            rows.append((line, row))
    stated = [(grid[start][0], found[1]) for cell in header if (found := _FORMAT_HEADING.fullmatch(_fold(cell)))]
    stated += ((line, row["format"]) for line, row in rows if layout is MANIFEST)
    return Sheet(file, layout, rows, notes, min((_format(file, *each) for each in stated), default=0))


def _format(file: str, line: int, cell: str) -> int:
    found = re.fullmatch(r"([1-9][0-9]?)([.,]0+)?", cell)
    if found is None or int(found[1]) > FORMAT:
        problem = f"this nextwar reads packs of formats 1 to {FORMAT}, not '{echo(cell)}': upgrade it"
        raise DataError(file, problem, line, "format")
    return int(found[1])


def _identify(file: str, titles: Sequence[str], grid: Grid) -> tuple[Layout, int]:
    """Identify a table by its columns. Its name only settles a tie, since files get renamed."""
    names = next(filter(None, map(_named, titles)), [])
    files = [layout.file for layout in names]
    fits: list[tuple[tuple[int, int, bool, int], Layout]] = []
    for index, (_, cells) in enumerate(grid[:DEEPEST_HEADER]):
        folds = set(map(_fold, cells))
        for layout in _ALL:
            columns = {_HEADINGS[id(layout)].get(fold) for fold in folds}
            if columns.issuperset(layout.naming) and _has_its_own(layout, columns):
                rank = files.index(layout.file) if layout.file in files else -1
                fits.append(((len(columns & {*layout.columns}), rank, columns >= {*layout.columns}, -index), layout))
    best = max((score for score, _ in fits), default=None)
    likeliest = [layout for score, layout in fits if score == best]
    if best and len(likeliest) > 1:
        likeliest = [layout for layout in likeliest if _has_ids_of(layout, grid[-best[3] :])] or likeliest
    if best and len(likeliest) == 1 and (not names or any(each.file in files for _, each in fits) or best[0] > 3):
        return likeliest[0], -best[3]
    if names:
        line = max(grid[:DEEPEST_HEADER], key=lambda row: header_strength(row[1]), default=(1,))[0]
        needed = listed(names[-1].naming, "and")
        raise DataError(file, f"there is no header with the column {needed}: put it in the first row", line)
    if likeliest:
        raise Unrecognised(file, f"this could be {listed(each.file for each in likeliest)}: give it one of those names")
    raise Unrecognised(file, "this has neither the name nor the header of a pack's file: start from an exported one")


def _has_its_own(layout: Layout, columns: set[str | None]) -> bool:
    """A table has a former layout only if it has one of the columns that have gone."""
    present = next((each for each in (*LAYOUTS, MANIFEST) if each.name == layout.name), None)
    return present is layout or bool(columns & {*layout.columns} - {*(present.columns if present else layout.key)})


def _has_ids_of(layout: Layout, grid: Grid) -> bool:
    """`id,support` could head units or aircraft, and what is listed under it tells which."""
    headings = [_HEADINGS[id(layout)].get(_fold(cell)) for cell in grid[0][1]]
    if layout.key != ("id",):
        return False
    ids, at = {_fold(row["id"]) for row in records(release(), layout)}, headings.index("id")
    return any(_fold(cells[at]) in ids for _, cells in grid[1:] if len(cells) > at)


def _named(title: str) -> list[Layout]:
    """Return the files whose names are in a title, the likeliest last."""
    words = f"-{'-'.join(re.findall(r'[a-z]+', title.lower()))}-".replace("defence", "defense")
    found = [layout for layout in (*_FORMER, *LAYOUTS) if f"-{layout.name}-" in words]
    found.sort(key=lambda layout: (words.rfind(f"-{layout.name}-"), len(layout.name)))
    return [MANIFEST] if words == "-pack-csv-" else found


def _strangers(file: str, layout: Layout, line: int, header: Sequence[str], columns: Sequence[str]) -> Iterator[str]:
    """Yield a note for each column that is passed over. One that looks like a slip is an error."""
    missing = {fold: column for fold, column in _HEADINGS[id(layout)].items() if column not in columns}
    for heading, column in zip(header, columns, strict=True):
        if column and columns.count(column) > 1:
            raise DataError(file, "two columns have this name: delete one", line, column)
        if not column and (fold := _fold(heading)) and not _FORMAT_HEADING.fullmatch(fold):
            if near := get_close_matches(fold, [each for each in missing if missing[each] in layout.columns], 1, 0.75):
                raise DataError(file, f"there is no such column: did you mean {missing[near[0]]}?", line, echo(heading))
            yield f"{file}: the column '{echo(heading)}' is not one of {layout.file}, so it was passed over."
