"""From a bundle of files to components. A game pins its bundle by digest, so later data never changes it."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import resources
from types import MappingProxyType

from engine.components import Components
from engine.components.charts import Figure, TrackScale
from engine.components.counters import SHIPS, Nation
from engine.components.vocabulary import Track, missing_rows
from scenarios.board import read_board
from scenarios.charts import read_charts
from scenarios.forces import motorized_forms, read_aircraft, read_counters, read_installations
from scenarios.rows import AircraftRow, ConstantRow, NationRow, TrackRow, UnitRow
from scenarios.schedules import read_scenarios
from scenarios.tables import DataError, rows

# Each file's text, by its name.
Bundle = Mapping[str, str]


@cache
def release() -> Bundle:
    """Return the data that came with this release."""
    files = sorted((resources.files("scenarios") / "data").iterdir(), key=lambda file: file.name)
    return MappingProxyType({file.name: file.read_text("utf-8") for file in files if file.name.endswith(".csv")})


def digest(bundle: Bundle) -> str:
    return hashlib.sha256(json.dumps(dict(bundle), sort_keys=True).encode()).hexdigest()


def completed(bundle: Bundle) -> Bundle:
    """Add the files that are newer than a bundle. It gains those of the release's air units that it can hold."""
    whole = {**release(), **bundle}
    if "aircraft.csv" not in bundle and {"units.csv", "nations.csv"} & bundle.keys():
        nations = {row.id for row in rows(whole, "nations.csv", NationRow)}
        units = rows(whole, "units.csv", UnitRow)
        ships, taken = {(row.id, row.nation) for row in units if row.kind in SHIPS}, {row.id for row in units}
        header, *lines = whole["aircraft.csv"].splitlines(keepends=True)
        whole["aircraft.csv"] = header + "".join(
            line
            for line, row in zip(lines, rows(whole, "aircraft.csv", AircraftRow), strict=True)
            if row.nation in nations and row.id not in taken and (not row.carrier or (row.carrier, row.nation) in ships)
        )
    return whole


def load(bundle: Bundle | None = None) -> Components:
    """Raises DataError. The same data gives the same object, so whatever is cached for it is shared."""
    files = tuple(sorted((bundle or release()).items()))
    return _load_release(files) if not bundle or bundle == release() else _load_other(files)


def _load(files: tuple[tuple[str, str], ...]) -> Components:
    # A later release may have files, constants and tracks that an older bundle could not know of.
    bundle = completed(dict(files))
    editions = (release(), bundle)
    constants = {
        row.name: Figure(row.value, row.rule, row.provenance, row.meaning)
        for edition in editions
        for row in rows(edition, "constants.csv", ConstantRow)
    }
    tracks = {
        row.id: TrackScale(Track.stored(row.id), row.name, row.most)
        for edition in editions
        for row in rows(edition, "tracks.csv", TrackRow)
    }
    for file, names in missing_rows(constants, tracks).items():
        raise DataError(file, f"the rules need a row for {', '.join(names)}")
    nations = {row.id: Nation(**row.model_dump(exclude={"line"})) for row in rows(bundle, "nations.csv", NationRow)}
    counters, board = read_counters(bundle, nations), read_board(bundle, nations)
    aircraft = read_aircraft(bundle, nations, counters)
    return Components(
        digest=digest(dict(files)),
        board=board,
        nations=nations,
        counters=counters,
        charts=read_charts(bundle),
        constants=constants,
        tracks=tracks,
        scenarios=read_scenarios(bundle, board, nations, counters, tracks, aircraft),
        aircraft=aircraft,
        installations=read_installations(bundle, board),
        second_forms=motorized_forms(counters, constants),
    )


# The release's data is kept apart, so that no run of packs pushes it out.
_load_release = lru_cache(maxsize=1)(_load)
_load_other = lru_cache(maxsize=4)(_load)
