"""From the files that someone hands over to the tables in them."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from scenarios.packs import archives, workbooks
from scenarios.packs.delimited import NOT_A_TABLE, read_grid
from scenarios.packs.edits import units_in
from scenarios.packs.limits import MOST_BYTES, MOST_FILES, MOST_ZIP_ENTRIES, TOO_LARGE, TOO_MANY, Allowance
from scenarios.packs.problems import PackError, echo
from scenarios.packs.sheets import Sheet, Unrecognised, read_sheet
from scenarios.tables import DataError, Oversized

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".zip", ".xls", ".ods", ".numbers")
_LONGEST_FILE_NAME = 80


@dataclass(frozen=True, slots=True)
class Upload:
    """One that is `incidental` came in a folder or a zip, where things that are no tables may lie as well."""

    name: str
    data: bytes
    incidental: bool = False


def read_paths(paths: Iterable[Path]) -> list[Upload]:
    """Read files, and the files in directories. Raises PackError."""
    uploads: list[Upload] = []
    left = MOST_BYTES
    for path in paths:
        try:
            for file in _files_in(path) if path.is_dir() else [path]:
                with file.open("rb") as stream:
                    uploads.append(Upload(file.name, stream.read(left + 1), incidental=file != path))
                left -= len(uploads[-1].data)
                require_within_limits([(upload.name, len(upload.data)) for upload in uploads])
        except OSError as error:
            raise PackError([DataError(str(path), f"this cannot be read: {error.strerror}")]) from None
    return uploads


def _files_in(directory: Path) -> list[Path]:
    walk = (Path(folder, name) for folder, _, names in os.walk(directory) for name in names)
    files = sorted(islice(walk, MOST_ZIP_ENTRIES + 1))
    if len(files) > MOST_ZIP_ENTRIES:
        raise PackError([Oversized(str(directory), TOO_MANY)])
    return [file for file in files if _may_be_a_table(str(file.relative_to(directory))) and file.is_file()]


def _may_be_a_table(path: str) -> bool:
    """macOS and office programs leave files of their own beside the real ones."""
    litter = any(re.match(r"\.[^.]|~\$|__MACOSX$", part) for part in re.split(r"[/\\]", path))
    return not litter and path.lower().endswith((*_TABLES, ".txt"))


def require_within_limits(sizes: Sequence[tuple[str, int]]) -> None:
    """Judge from names and sizes alone, so that nothing too large need be fetched. Raises PackError."""
    total = 0
    for count, (name, size) in enumerate(sizes, 1):
        total += size
        if total > MOST_BYTES or count > MOST_FILES:
            raise PackError([Oversized(_shown(name), TOO_LARGE if total > MOST_BYTES else TOO_MANY)])


def read_sheets(uploads: Sequence[Upload]) -> tuple[list[Sheet], list[str]]:
    """Return the tables, and a note of whatever was passed over. Raises PackError."""
    require_within_limits([(upload.name, len(upload.data)) for upload in uploads])
    allowance = Allowance()
    found = [item for upload in uploads for item in _contents(upload, allowance)]
    sheets = [item for item in found if isinstance(item, Sheet)]
    errors = [item for item in found if isinstance(item, DataError)]
    if not (sheets or errors):
        where = _shown(uploads[0].name) if len(uploads) == 1 else "The pack"
        errors.append(DataError(where, "there is no table of a pack here, such as units.csv: start from an export"))
    if errors:
        raise PackError(errors)
    notes = [item for item in found if isinstance(item, str)]
    return sheets, [*notes, *(note for sheet in sheets for note in sheet.notes)]


def _shown(path: str) -> str:
    return echo(re.split(r"[/\\]", path)[-1], _LONGEST_FILE_NAME)


def _contents(upload: Upload, allowance: Allowance, zipped: bool = False) -> Iterator[Sheet | DataError | str]:
    file = _shown(upload.name)
    if allowance.spent:
        return
    try:
        if not archives.is_archive(upload.data):
            if not (grid := read_grid(file, upload.data, allowance)):
                raise Unrecognised(file, "this is empty: it needs a header, and the rows that change")
            yield _counted(read_sheet(file, [file], grid), allowance)
            return
        members = archives.members(file, upload.data, allowance)
        if workbooks.is_workbook(members):
            yield from _worksheets(file, members, allowance)
        elif file.lower().endswith((".ods", ".numbers")) or "mimetype" in members:
            raise DataError(file, NOT_A_TABLE)
        elif zipped:
            raise DataError(file, "this is a zip inside a zip: put the tables themselves in one zip")
        else:
            for name in filter(_may_be_a_table, members):
                yield from _contents(Upload(name, members[name], incidental=True), allowance, zipped=True)
    except Unrecognised as error:
        passed_over = upload.incidental and not upload.name.lower().endswith(_TABLES)
        yield f"{file} is no table of a pack, so it was passed over." if passed_over else error
    except DataError as error:
        yield error


def _worksheets(file: str, members: dict[str, bytes], allowance: Allowance) -> Iterator[Sheet | DataError | str]:
    grids = {title: grid for title, grid in workbooks.worksheets(file, members, allowance).items() if grid}
    for title, grid in grids.items():
        where = f"{file}, sheet {echo(title)}" if len(grids) > 1 else file
        try:
            yield _counted(read_sheet(where, [title, file] if len(grids) == 1 else [title], grid), allowance)
        except Unrecognised as error:
            yield f"{where} is no table of a pack, so it was passed over." if len(grids) > 1 else error
        except DataError as error:
            yield error


def _counted(sheet: Sheet, allowance: Allowance) -> Sheet:
    if sheet.layout.name == "schedule":
        for _, row in sheet.rows:
            allowance.schedule(sheet.file, len(units_in(row["units"])))
    return sheet
