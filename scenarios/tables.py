"""Read one CSV file into validated rows. An error names the file, the row and the column."""

import csv
import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar, cast

from pydantic import BaseModel, ConfigDict, ValidationError


class DataError(Exception):
    def __init__(self, file: str, problem: str, row: int | None = None, column: str = "") -> None:
        where = ", ".join(filter(None, (file, f"row {row}" if row else "", f"column {column}" if column else "")))
        super().__init__(f"{where}: {problem}")
        self.file = file
        self.problem = problem
        self.row = row
        self.column = column


class Oversized(DataError):
    """The data is past one of the limits."""


class Row(BaseModel):
    """`line` is its row in the file, counting the header as 1."""

    model_config = ConfigDict(frozen=True)
    line: int


R = TypeVar("R", bound=Row)


def cells(bundle: Mapping[str, str], file: str) -> list[tuple[int, dict[str, str]]]:
    if file not in bundle:
        raise DataError(file, "the file is missing")
    # Spreadsheets begin a file with a byte order mark, and may end its lines in any of three ways.
    text = io.StringIO(bundle[file].removeprefix("\ufeff"), newline=None)
    try:
        read = list(enumerate(csv.DictReader(text, restval=""), start=2))
    except csv.Error as error:
        raise DataError(file, f"it can't be read as CSV ({error})") from None
    for line, row in read:
        if any(row.pop(None, ())):
            raise DataError(file, "there are more cells than columns: put quotes around text with a comma", line)
    return read


def rows(bundle: Mapping[str, str], file: str, model: type[R]) -> list[R]:
    """An empty cell takes the field's default."""
    if file not in bundle:
        raise DataError(file, "the file is missing")
    return cast(list[R], list(_validated(file, bundle[file], model)))


# A pack leaves most files as they were, and its checks read each of them again.
@lru_cache(maxsize=48)
def _validated(file: str, text: str, model: type[Row]) -> list[Row]:
    read = []
    for line, row in cells({file: text}, file):
        try:
            read.append(model.model_validate({**{name: cell for name, cell in row.items() if cell}, "line": line}))
        except ValidationError as invalid:
            error = invalid.errors()[0]
            column = str(error["loc"][0]) if error["loc"] else ""
            found = f" (it is {row[column]!r})" if row.get(column) else ""
            raise DataError(file, error["msg"].removeprefix("Value error, ") + found, line, column) from None
    return read


@contextmanager
def reading(file: str, line: int, column: str, wanted: str) -> Iterator[None]:
    """Turn a failure to parse a cell into a DataError that says what is wanted there."""
    try:
        yield
    except (ValueError, KeyError, ZeroDivisionError):
        raise DataError(file, f"write {wanted}", line, column) from None


def require(condition: object, file: str, row: Row, column: str, problem: str) -> None:
    if not condition:
        raise DataError(file, problem, row.line, column)
