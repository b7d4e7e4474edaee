"""What release 0.1's data was, and what its files, columns and words have become."""

import csv
import json
import lzma
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib import resources
from types import MappingProxyType

from scenarios.loader import Bundle
from scenarios.packs.columns import TEXT, keyword
from scenarios.packs.layouts import FIELD_PROVENANCE, LAYOUTS, PROVENANCE, Layout, Record
from scenarios.tables import cells

FORMAT = 1

# The constants that have another name now, or have become several.
RENAMED: dict[str, tuple[str, ...]] = {
    "amph-capacity": ("amph-capacity-us",),
    "recovery-western": ("aborted-ready-gulf", "aborted-ready-diego-garcia", "aborted-ready-ship"),
    "recovery-other": ("aborted-ready-iran", "aborted-ready-home"),
}
# By file, the rows that still have their names but mean something else, so that no correction to them holds.
REDEFINED: dict[str, tuple[str, ...]] = {"constants.csv": ("port-capacity", "build-msu", "demolition-enemy")}
# By a step of the present sequences, the old one that did its work.
SPLIT_FROM = {
    "second-special-operations": "special-operations",
    **dict.fromkeys(("naval-bombardment", "hq-strikes", "artillery-strikes", "aerial-mining"), "air-strikes"),
    **dict.fromkeys(("rebase-aircraft", "deliberate-damage", "repairs"), "replacements"),
}


@cache
def data() -> Bundle:
    """Return the release's own files. Only what differs from them is an owner's correction."""
    packed = (resources.files("scenarios.packs") / "release-0.1.json.xz").read_bytes()
    return MappingProxyType(json.loads(lzma.decompress(packed)))


def headings(file: str) -> list[str]:
    """Return the columns that the file had, without those that say where its values came from."""
    header = next(csv.reader([data().get(file, "").partition("\n")[0]]))
    return [heading for heading in header if heading not in (PROVENANCE, *FIELD_PROVENANCE)]


@cache
def layouts() -> tuple[Layout, ...]:
    """Return the layout of each file. It is the present one unless the file has gone, or has lost a column."""
    return tuple(_layouts())


def _layouts() -> Iterator[Layout]:
    present = {layout.file: layout for layout in LAYOUTS}
    for file in sorted(data(), key=lambda file: [*present, file].index(file)):
        columns = headings(file)
        layout = present.get(file)
        if layout is None or not set(layout.key) <= set(columns):
            cells = {**dict.fromkeys(columns, TEXT), columns[0]: keyword()}
            yield Layout(file.removesuffix(".csv"), (columns[0],), cells)
        elif gone := [column for column in columns if column not in layout.columns]:
            yield replace(layout, columns={**layout.columns, **dict.fromkeys(gone, TEXT)})
        else:
            yield layout


def respelt(file: str, row: Record) -> list[Record]:
    """Return the rows that say the same in the present words."""
    if file == "constants.csv" and row["name"] in RENAMED:
        return [{**row, "name": name} for name in RENAMED[row["name"]]]
    return [row]


@cache
def sequences() -> frozenset[str]:
    return frozenset(row["sequence"] for _, row in cells(data(), "sequences.csv"))
