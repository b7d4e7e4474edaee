"""An owner's corrections to one release's data, and which of them another release's data can take."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from scenarios.loader import Bundle
from scenarios.packs import first_release
from scenarios.packs.layouts import (
    FIELD_PROVENANCE,
    LAYOUTS,
    ORDER,
    ORIGINAL,
    PROVENANCE,
    REMOVE,
    Layout,
    Record,
    label,
)
from scenarios.packs.own_sequences import grouped, rebuilt
from scenarios.packs.problems import echo
from scenarios.packs.records import by_key, records
from scenarios.packs.sheets import Sheet

_PRESENT = {layout.name: layout for layout in LAYOUTS}
_ASIDES = (REMOVE, ORIGINAL, PROVENANCE, *FIELD_PROVENANCE)
# These describe a row, so an owner who confirms its values has not vouched for them.
_DESCRIPTIVE = ("rule", "meaning", "summary")


@dataclass(frozen=True, slots=True)
class Lost:
    """A correction that could not be carried over is known by its file, and by its row or cell."""

    file: str
    name: str


def described(lost: Iterable[Lost]) -> tuple[str, ...]:
    """Return a line for each file, such as `constants.csv: stacking, mine-ship`."""
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for each in lost:
        names[each.file][echo(each.name)] = None
    return tuple(f"{file}: {', '.join(rows)}" for file, rows in names.items())


def between(origin: Bundle, corrected: Bundle, layouts: Sequence[Layout] = LAYOUTS) -> list[Sheet]:
    """Return the sheets that make one bundle of the other."""
    differing = (each for each in layouts if corrected.get(each.file, origin.get(each.file)) != origin.get(each.file))
    return [Sheet(each.file, each, list(enumerate(_rows_between(each, origin, corrected), 2))) for each in differing]


def _rows_between(layout: Layout, origin: Bundle, corrected: Bundle) -> Iterator[Record]:
    before = by_key(origin, layout)
    after = by_key(corrected, layout)
    for key in (key for key in before if key not in after):
        yield {**{column: before[key][column] for column in layout.key}, REMOVE: "yes"}
    for key, row in after.items():
        old = before.get(key, {})
        cells = {column: cell for column, cell in row.items() if column not in _ASIDES}
        changed = [column for column, cell in cells.items() if cell != old.get(column)]
        confirmed = row.get(PROVENANCE) == "owner" and old.get(PROVENANCE) != "owner"
        if correction := corrected_cells(layout, cells, changed, confirmed):
            yield correction


def corrected_cells(layout: Layout, cells: Record, changed: Sequence[str], confirmed: bool) -> Record | None:
    """Return what an owner has said of a row: the cells that they changed or, if they only confirmed it, all."""
    if not (changed or confirmed):
        return None
    said = changed or [column for column in cells if column not in _DESCRIPTIVE]
    row = {column: cell for column, cell in cells.items() if column in (*layout.key, *said)}
    return {**row, PROVENANCE: "owner"} if confirmed else row


def suited(sheets: Sequence[Sheet], origin: Bundle, onto: Bundle) -> tuple[list[Sheet], list[Lost]]:
    """Sort corrections to `origin` into those that `onto` has a place for, and the rest."""
    kept: list[Sheet] = []
    lost: list[Lost] = []
    for sheet in (sheet for sheet in sheets if sheet.rows):
        layout = _PRESENT.get(sheet.layout.name)
        if layout is None or layout.key != sheet.layout.key:
            lost += lost_rows(sheet)
            continue
        sorter = _Sorter(layout, origin, onto)
        rows = [(line, cells) for line, row in sheet.rows for cells in sorter.suited(row)]
        if layout.name == "sequences" and origin is first_release.data():
            rows = list(_with_own_rebuilt(rows, lost))
        kept.append(replace(sheet, layout=layout, rows=rows))
        lost += sorter.lost
    return kept, lost


def _with_own_rebuilt(rows: Sequence[tuple[int, Record]], lost: list[Lost]) -> Iterator[tuple[int, Record]]:
    """Rebuild each sequence that an owner wrote, and note as `lost` those whose order could not be kept."""
    own = [
        (line, row) for line, row in rows if row["sequence"] not in first_release.sequences() and not row.get(REMOVE)
    ]
    yield from (each for each in rows if each not in own)
    for name, steps in grouped(row for _, row in own).items():
        result = rebuilt(name, sorted(steps, key=lambda row: float(row.get(ORDER) or inf)))
        line = next(line for line, row in own if row["sequence"] == name)
        yield from ((line, row) for row in result.rows)
        if not result.faithful:
            lost.append(Lost("sequences.csv", f"the order of {name}"))


def lost_rows(sheet: Sheet) -> list[Lost]:
    return [Lost(sheet.layout.file, label(sheet.layout.key_of(row))) for _, row in sheet.rows]


class _Sorter:
    """This judges the corrections to one file, and notes those that are `lost`."""

    def __init__(self, layout: Layout, origin: Bundle, onto: Bundle) -> None:
        self.lost: list[Lost] = []
        self._layout = layout
        self._origin = origin
        self._onto = onto
        self._is_first = origin is first_release.data()
        self._before = by_key(origin, layout)
        self._after = by_key(onto, layout)

    def suited(self, given: Record) -> list[Record]:
        rows = first_release.respelt(self._layout.file, given) if self._is_first else [given]
        return [cells for row in rows if (cells := self._suited(given, row))]

    def _suited(self, given: Record, row: Record) -> Record | None:
        layout = self._layout
        name = label(layout.key_of(given))
        gone = layout.key_of(given) in self._before and layout.key_of(row) not in self._after
        if gone and row.get(REMOVE):
            return None
        if layout.name == "sequences" and self._is_rewritten(row["sequence"]):
            return self._lose(row["sequence"])
        if gone or (self._is_first and name in first_release.REDEFINED.get(layout.file, ())):
            return self._lose(name)
        dropped = [column for column in row if column not in (*layout.columns, *_ASIDES)]
        for column in (column for column in dropped if row[column] or layout.key_of(row) in self._after):
            self._lose(f"{name} {column}")
        cells = {column: cell for column, cell in row.items() if column not in dropped}
        return None if dropped and cells.keys() <= {*layout.key, PROVENANCE} else cells

    def _is_rewritten(self, sequence: str) -> bool:
        """A change to a sequence is a change to the order of its steps, which means nothing once they are others."""
        was, now = (
            [row for row in records(bundle, self._layout) if row["sequence"] == sequence]
            for bundle in (self._origin, self._onto)
        )
        return bool(was) and was != now

    def _lose(self, name: str) -> Record | None:
        self.lost.append(Lost(self._layout.file, name))
        return None
