"""An owner's own sequence of play from release 0.1 is rebuilt on the present version of the one that it was like."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from scenarios.loader import Bundle, release
from scenarios.packs import first_release
from scenarios.packs.layouts import ORDER, Record
from scenarios.packs.records import ORDER_GAP
from scenarios.tables import cells

_COLUMNS = ("phase", "step", "who", "only")


class Rebuilt(NamedTuple):
    """A sequence is `faithful` if its owner had only left steps out, and so has lost nothing."""

    rows: list[Record]
    faithful: bool


def grouped(rows: Iterable[Record]) -> dict[str, list[Record]]:
    sequences: dict[str, list[Record]] = defaultdict(list)
    for row in rows:
        sequences[row["sequence"]].append(row)
    return sequences


def _built_in(bundle: Bundle) -> dict[str, list[Record]]:
    return grouped(row for _, row in cells(bundle, "sequences.csv"))


def _course(rows: Iterable[Record]) -> list[tuple[str, ...]]:
    return [tuple(row.get(column, "") for column in _COLUMNS) for row in rows]


def rebuilt(name: str, rows: list[Record]) -> Rebuilt:
    """Return the present steps of its model, without those that the owner had left out."""
    steps = {row["step"] for row in rows}
    models = _built_in(first_release.data())
    model = min(models, key=lambda each: len(steps ^ {row["step"] for row in models[each]}))
    present = _built_in(release())[model]
    if _course(present) == _course(models[model]):
        return Rebuilt(rows, faithful=True)
    omitted = {row["step"] for row in models[model]} - steps
    kept = (row for row in present if first_release.SPLIT_FROM.get(row["step"], row["step"]) not in omitted)
    result = [{**row, "sequence": name, ORDER: str(place * ORDER_GAP)} for place, row in enumerate(kept, 1)]
    return Rebuilt(result, _course(rows) == _course(row for row in models[model] if row["step"] in steps))
