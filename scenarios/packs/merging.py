"""Lays a pack's sheets over a bundle, row by row and cell by cell."""

import re
from collections.abc import Iterable, Iterator, Sequence

from engine.core.errors import listed
from engine.notation import did_you_mean
from scenarios.loader import Bundle, completed
from scenarios.packs.columns import Spellings, folded
from scenarios.packs.edits import Edit, SheetReader, same
from scenarios.packs.layouts import FIELD_PROVENANCE, LAYOUTS, ORDER, PROVENANCE, Key, Layout, Record, label
from scenarios.packs.problems import MOST_PROBLEMS, PackError, echo
from scenarios.packs.records import ORDER_GAP, by_key, headings, records, written
from scenarios.packs.sheets import Sheet
from scenarios.tables import DataError, cells

_BY_NAME = {layout.name: layout for layout in LAYOUTS}
_ONE_WORD = r"[A-Za-z0-9][A-Za-z0-9/.-]{0,23}", "up to 24 letters and digits with no space, such as 75Rgr or 2/75"
_NEW_IDS = {
    "units": _ONE_WORD,
    "aircraft": (_ONE_WORD[0], "up to 24 letters and digits with no space, such as F-15E/5"),
    "nations": _ONE_WORD,
    "installations": (r"[a-z][a-z0-9-]{0,31}", "up to 32 letters, digits and hyphens, such as tabriz-airbase"),
    "scenarios": (r"[a-z][a-z0-9-]{0,31}", "up to 32 letters, digits and hyphens, such as second-landing"),
}


class Merger:
    """`bundle` is the result. A file in which nothing changes keeps its text, and so the bundle its digest."""

    def __init__(self, base: Bundle, sheets: Sequence[Sheet]) -> None:
        """Raises PackError."""
        self.bundle = dict(base)
        self.notes: list[str] = []
        self._errors: list[DataError] = []
        # By file and key, the edit that last changed a row or else named it.
        self._sources: dict[tuple[str, Key], Edit] = {}
        for layout in LAYOUTS:
            if mine := [sheet for sheet in sheets if sheet.layout is layout]:
                self._merge(layout, mine)
        if self._errors:
            raise PackError(self._errors)

    def traced(self, error: DataError) -> DataError:
        """Restate a fault in the result in terms of the owner's own files."""
        layout = _BY_NAME.get(error.file.removesuffix(".csv"))
        if layout is None or error.row is None:
            return error
        row = next(row for line, row in self._lines(layout) if line == error.row)
        if edit := self._sources.get((layout.name, layout.key_of(row))):
            return type(error)(edit.file, error.problem, edit.line, error.column)
        where = f"{error.file}, the row for {label(layout.key_of(row))} (not in this pack)"
        return type(error)(where, error.problem, column=error.column)

    def _lines(self, layout: Layout) -> Iterator[tuple[int, Record]]:
        for line, row in cells(completed(self.bundle), layout.file):
            yield line, {**row, "units": row["units"].split()[0]} if layout.name == "schedule" else row

    def _merge(self, layout: Layout, sheets: Sequence[Sheet]) -> None:
        before = by_key(self.bundle, layout)
        spellings = spellings_of(self.bundle, layout)
        edits: list[Edit] = []
        for sheet in sheets:
            read = list(SheetReader(sheet, before, spellings).edits())
            self._errors += (each for each in read if isinstance(each, DataError))
            edits += (each for each in read if isinstance(each, Edit))
        table = _Table(layout, before, spellings, edits)
        for edit in edits:
            try:
                table.apply(edit)
            except DataError as error:
                self._errors.append(error)
                if len(self._errors) > MOST_PROBLEMS:
                    raise PackError(self._errors) from None
            self._sources.setdefault((layout.name, edit.key), edit)
        if blank := next((edit for edit in edits if edit.blanks), None):
            note = "a blank cell here keeps its value, as do any others like it. Write 0 for none."
            self.notes.append(str(blank.error(blank.blanks[0], note)))
        columns = headings(self.bundle, layout)
        if (text := written(columns, table.rows())) != written(columns, before.values()):
            self.bundle[layout.file] = text


def spellings_of(bundle: Bundle, layout: Layout) -> dict[str, Spellings]:
    """Return, for each column, the names that the bundle has for its cells."""
    rows = records(bundle, layout)
    return {heading: _spellings(bundle, layout, heading, rows) for heading in layout.columns}


def _spellings(bundle: Bundle, layout: Layout, heading: str, rows: Iterable[Record]) -> Spellings:
    names = [row.get(heading, "") for row in rows]
    refers = {*layout.columns[heading].refers, *layout.column(heading, {"name": "objective"}).refers}
    # Boxes last, so that the box `lavan` prevails over the landmass `Lavan`.
    for file, _, column in sorted((each.partition(":") for each in refers), reverse=True):
        names += (row[column] for row in records(bundle, _BY_NAME[file]))
    return {folded(name): name for name in dict.fromkeys(names) if name}


def trace(layout: Layout, row: Record, original: str) -> Key:
    """Return the part of a row's key that stays put, and the rest as it was exported."""
    stays = [row[column] for column in layout.key if column not in layout.movable]
    return (*sorted(stays), folded(original))


class _Table:
    def __init__(
        self, layout: Layout, before: dict[Key, Record], spellings: dict[str, Spellings], edits: Sequence[Edit]
    ) -> None:
        self._layout, self._before, self._spellings = layout, before, spellings
        # A row whose key is corrected stays where it was, under its old one.
        self._after = {key: dict(row) for key, row in before.items()}
        self._given: dict[Key, tuple[Edit, Record]] = {}
        named = {edit.key for edit in edits}
        self._replaceable = {
            trace(layout, row, layout.original(row)): key
            for key, row in before.items()
            if layout.movable and key not in named
        }

    def rows(self) -> list[Record]:
        rows = list(self._after.values())
        if ORDER in self._layout.columns:
            sequences = {name: index for index, name in enumerate(dict.fromkeys(row["sequence"] for row in rows))}
            rows.sort(key=lambda row: (sequences[row["sequence"]], int(row[ORDER])))
        return rows

    def apply(self, edit: Edit) -> None:
        layout, slot = self._layout, edit.key
        repeated = slot in self._given
        self._require_agreement(edit)
        if slot not in self._before and edit.original:
            slot = self._replaceable.pop(trace(layout, edit.cells, edit.original), slot)
        if repeated and slot not in self._after:
            return
        if edit.remove and (layout.closed or slot not in self._before):
            if layout.closed:
                raise edit.error("remove", f"the rules need every row of {layout.file}: leave this blank")
        elif edit.remove:
            del self._after[slot]
        elif slot in self._after:
            self._change(edit, self._after[slot], moved=slot != edit.key)
        else:
            self._after[slot] = self._new(edit)

    def _require_agreement(self, edit: Edit) -> None:
        first, said = self._given.setdefault(edit.key, (edit, {}))
        for heading, cell in {"remove": str(edit.remove), **edit.cells}.items():
            if heading not in self._layout.key and said.setdefault(heading, cell).casefold() != cell.casefold():
                where = f"row {first.line}" + f" of {first.file}" * (first.file != edit.file)
                raise edit.error(heading, f"{echo(label(edit.key))} is also in {where}, with another value: keep one")

    def _change(self, edit: Edit, row: Record, moved: bool) -> None:
        layout = self._layout
        changed = {
            heading: cell
            for heading, cell in edit.cells.items()
            if (heading not in layout.key or (moved and heading in layout.movable))
            and not same(layout.column(heading, edit.cells), row.get(heading, ""), cell, self._spellings[heading])
        }
        for heading in changed.keys() & layout.locked:
            raise edit.error(heading, f"the rules are built on this: put back '{row[heading]}'")
        row.update(changed)
        if (changed or edit.confirmed) and PROVENANCE in row:
            row[PROVENANCE] = "owner"
            for heading in row.keys() & FIELD_PROVENANCE:
                row[heading] = " ".join(field for field in row[heading].split() if field not in changed)

    def _new(self, edit: Edit) -> Record:
        layout = self._layout
        missing = [heading for heading in layout.needs if not edit.cells.get(heading)]
        if layout.closed or missing:
            name = label(edit.key)
            near = did_you_mean(name, map(label, self._before)) if len(layout.key) == 1 else ""
            fix = "Rows can't be added to it." if layout.closed else f"To add it, fill in {listed(missing, 'and')}."
            problem = " ".join(filter(None, (f"{layout.file} has no row for '{echo(name)}'.", near, fix)))
            raise edit.error(layout.key[-1] if len(layout.key) == 1 or not missing else missing[0], problem)
        pattern, wanted = _NEW_IDS.get(layout.name, (".*", ""))
        if not re.fullmatch(pattern, edit.key[0]):
            raise edit.error("id", f"write {wanted}")
        row = {**edit.cells, PROVENANCE: "owner"}
        if ORDER in layout.columns and ORDER not in row:
            orders = (int(other[ORDER]) for other in self._after.values() if other["sequence"] == row["sequence"])
            row[ORDER] = str(max(orders, default=0) + ORDER_GAP)
        return row
