"""The range of each constant, track and chart that the rules can work with."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from engine.advanced.intervention import FULL
from engine.components import Components
from engine.iran.state import BOAT_BOXES
from scenarios.charts import COLUMNS, RESULTS
from scenarios.loader import Bundle, load
from scenarios.rows import ConstantRow, TrackRow
from scenarios.tables import DataError, cells, rows

# The first pattern that a constant's name fits gives its least and its most.
_RANGES = (
    # A helicopter has a mark for each of two missions.
    (r"helicopter-missions.*", 0, 2),
    (r".*-percent", 1, 999),
    (r"air-ratio-.*", 100, 999),
    (r"intervention-[A-Z]+-\d|cost-.*", 0, 999),
    (r"listening-storm-divisor|malware-.*-divisor|ports-a-reserve|supply-a-stacking-point", 1, 99),
    (r"mission-strikers|aircraft-attacking|aircraft-defending", 1, 12),
    (r"counter-air-markers|counter-air-fighters", 1, 10),
    (r"counter-air-spacing|penetrator-levels", 0, 6),
    (r"distraction-level", 1, FULL),
    (r"oil-entry-die|oil-entry-earliest|oil-set-up-range", 1, 10),
    (r"sub-.*-survivability", 1, 9),
    (r"sub-.*-cruise", 0, 1),
    (r"sub-.*-markers|submarine-dummies", 0, 5),
    # The rows of strike-columns.csv.
    (r"missile-strike|submarine-strike", 1, 3),
    (r"air-divisor-.*|strike-conversion|strike-most|stacking.*|zone-stacking", 1, 99),
    (r"motorized-(?!drop).*|airmobile-divisor-.*", 1, 99),
    (r"mine-most|strait-mine-boxes|retreat-vehicles", 1, 6),
    (r"missile-set|clearing-least|clearing-most", 1, 20),
    (r"(season|shift|combat|basing|intervention|commonwealth|chemical-efficiency)(-.*)?", -20, 20),
    (r"clearing-(extra|after|iran|combined|recapture).*", -20, 20),
    (r"fire-(?!.*range).*|mixed-stack|paradrop-zone|mine-ship|voyage-missile", -20, 20),
    # A roll of -1 or less never comes up.
    (r"automatic-victory-\d+|captured-.*|.*-hits|mine-cleared|missile-detected", -1, 20),
)
# The first of each may not exceed the second.
_ORDERED = (
    ("overcast-from", "storm-from"),
    ("clearing-least", "clearing-most"),
    ("air-advantage", "air-superiority"),
    ("air-superiority", "air-supremacy"),
    ("air-ratio-advantage", "air-ratio-superiority"),
    ("air-ratio-superiority", "air-ratio-supremacy"),
    ("search-point", "search-area"),
    ("demolition-destroyed", "demolition-strike-2"),
    ("demolition-strike-2", "demolition-strike-1"),
    ("sea-contested-from", "sea-allied-from"),
    ("voyage-arrives", "voyage-loss"),
    ("missile-exchange", "missile-set-real"),
    ("missile-set-real", "missile-set"),
    ("missile-west-column", "missile-east-column"),
)
_POINTS = ("air-points.csv", "combined-replacements.csv")
_ROLLED = ("combat-results.csv", "air-defense.csv", "paradrop.csv", *_POINTS, *(f"{n}.csv" for n in RESULTS))


def faults(bundle: Bundle, components: Components) -> Iterator[DataError]:
    yield from _constants(bundle, components)
    for track in rows(bundle, "tracks.csv", TrackRow):
        usual = load().tracks.get(track.id)
        most = len(BOAT_BOXES) - 1 if track.id == "patrol-boats" else max(99, usual.most if usual else 0)
        if track.id == "intervention" and track.most != FULL:
            yield DataError("tracks.csv", f"the rules have {FULL} levels: put that back", track.line, "most")
        elif track.most > most:
            yield DataError("tracks.csv", f"write a number from 1 to {most}", track.line, "most")
    for line, row in cells(bundle, "combat-columns.csv"):
        columns = components.charts.combat_columns[row["terrain"]]
        filled = sum(bool(cell) for heading, cell in row.items() if heading.isdigit())
        backward = [b for (_, a), (_, b) in pairwise(sorted(columns.items())) if b < a]
        if backward or len(columns) < filled:
            problem = "the odds must rise from left to right, each once"
            yield DataError("combat-columns.csv", problem, line, str(backward[0]) if backward else "")
    yield from _columns(bundle)
    for file in _ROLLED:
        for line, row in cells(bundle, file):
            for column, cell in row.items():
                least = 0 if file in _POINTS else -99
                if re.fullmatch(r"-?\d+", cell) and not least <= int(cell) <= 99:
                    yield DataError(file, f"write a number from {least} to 99", line, column)


def _columns(bundle: Bundle) -> Iterator[DataError]:
    """One chart gives the columns of both recon and raids, and recon has fewer."""
    for line, row in cells(bundle, "sof-columns.csv"):
        results = row["mission"].split()[0]
        letters = [heading for heading in RESULTS[results][0] if len(heading) == 1]
        for column in COLUMNS["sof-columns"][0]:
            if row[column] not in (*letters, "-"):
                problem = f"write a column of {results}.csv, {letters[0]} to {letters[-1]}, or -"
                yield DataError("sof-columns.csv", problem, line, column)


@lru_cache(maxsize=2048)
def _range(name: str) -> tuple[int, int]:
    usual = load().constants.get(name)
    signed = usual and (usual.value < 0 or "modifier" in usual.meaning.lower())
    otherwise = (-99 if signed else 0, 99)
    return next(((least, most) for pattern, least, most in _RANGES if re.fullmatch(pattern, name)), otherwise)


def _constants(bundle: Bundle, components: Components) -> Iterator[DataError]:
    file = "constants.csv"
    given = {row.name: row for row in rows(bundle, file, ConstantRow)}
    value = {name: constant.value for name, constant in components.constants.items()}

    def fault(problem: str, *names: str) -> DataError:
        row = max((given[name] for name in names if name in given), key=lambda row: row.provenance == "owner")
        return DataError(file, problem, row.line, "value")

    for name in given:
        least, most = _range(name)
        if not least <= value[name] <= most:
            yield fault(f"write a number from {least} to {most} for {name} (it is {value[name]})", name)
    for low, high in _ORDERED:
        if value[low] > value[high]:
            yield fault(f"{low} ({value[low]}) can't be more than {high} ({value[high]}): change one", low, high)
