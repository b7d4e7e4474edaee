"""A bundle as files for a spreadsheet."""

import io
import zipfile
from collections.abc import Mapping

from scenarios.loader import Bundle
from scenarios.packs.layouts import (
    FORMAT,
    FORMAT_HEADING,
    LAYOUTS,
    MANIFEST,
    ORDER,
    ORIGINAL,
    PROVENANCE,
    Layout,
    Record,
)
from scenarios.packs.records import headings, records, written
from scenarios.packs.shielding import shielded


def export(bundle: Bundle) -> dict[str, bytes]:
    """Return each CSV file by its name. Read back unchanged, they give the same bundle."""
    texts = {layout.file: _table(bundle, layout) for layout in LAYOUTS}
    texts[MANIFEST.file] = written(MANIFEST.key, [{"format": str(FORMAT)}], "\r\n")
    # Without a byte-order mark Excel takes UTF-8 for its own code page.
    return {file: text.encode("ascii" if text.isascii() else "utf-8-sig") for file, text in texts.items()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            # A bare ZipInfo has a fixed date, so the same data gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _table(bundle: Bundle, layout: Layout) -> str:
    columns = headings(bundle, layout)
    if ORDER in layout.columns:
        columns.insert(1, ORDER)
    if layout.movable:
        columns.append(ORIGINAL)
    columns.append(FORMAT_HEADING)
    rows = ({**row, ORIGINAL: layout.original(row)} for row in sorted(records(bundle, layout), key=_certainty))
    return written(columns, ({column: shielded(cell) for column, cell in row.items()} for row in rows), "\r\n")


def _certainty(row: Record) -> int:
    """Estimates come first, since they are what an owner is likeliest to correct."""
    return 0 if row.get(PROVENANCE) == "estimated" else 1 if row.get("estimated_fields") else 2
