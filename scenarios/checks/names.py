"""Names go into chat messages and pictures, and players have to be able to type them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from engine.advanced.targets import FEATURES, OWNERS, TRACKS
from engine.components import Components
from engine.core.orders import Order
from engine.core.state import ARRIVING, ELIMINATED
from engine.core.tagged import kinds
from engine.notation.spelling import clean, key, words_of
from scenarios.checks.schedules import AREAS
from scenarios.loader import Bundle
from scenarios.rows import AircraftRow, BoxRow, InstallationRow, NationRow, ScenarioRow, UnitRow
from scenarios.tables import DataError, cells, rows

# The most characters in each column of free text.
_LONGEST = {
    "units.csv": {"name": 24, "branch": 12, "division": 24, "formation": 24, "corps": 24, "aliases": 200},
    "aircraft.csv": {"type": 16, "service": 12},
    "installations.csv": {"name": 48},
    "hexes.csv": dict.fromkeys(("landmass", "place", "port", "air_name", "installation_name"), 48),
    "boxes.csv": {"name": 40, "aliases": 200},
    "gates.csv": {"rule": 24},
    "nations.csv": {"name": 40, "bloc": 24},
    "constants.csv": {"rule": 24, "meaning": 160},
    "tracks.csv": {"name": 40},
    "scenarios.csv": {"name": 60, "rule": 24, "summary": 300},
    "sequences.csv": {"sequence": 32, "phase": 40},
    "special-rules.csv": {"owner": 24, "value": 200},
}
_MARKUP = re.compile(r"[*_~`<>@#\\\[\]{}|=]|://|www\.|^[-+]", re.IGNORECASE)
_GRAMMAR = {word for kind in kinds(Order) for slot in kind.grammar for word in slot.keywords}


def faults(bundle: Bundle, components: Components) -> Iterator[DataError]:
    for file in _LONGEST:
        yield from _unplain(file, bundle[file])
    yield from _units(bundle, components)
    yield from _installations(bundle, components)
    spellings: dict[str, str] = {}
    for box in rows(bundle, "boxes.csv", BoxRow):
        for column, name in (("id", box.id), ("name", box.name), *(("aliases", alias) for alias in box.aliases)):
            if (other := spellings.setdefault(_typed(name), box.id)) != box.id:
                yield DataError("boxes.csv", f"'{name}' also names {other}: choose another", box.line, column)
    for scenario in rows(bundle, "scenarios.csv", ScenarioRow):
        for column, name in (("id", scenario.id), ("name", scenario.name)):
            if (other := spellings.setdefault(f"scenario {_typed(name)}", scenario.id)) != scenario.id:
                yield DataError("scenarios.csv", f"'{name}' also names {other}: choose another", scenario.line, column)
    for nation in rows(bundle, "nations.csv", NationRow):
        pool = components.nations.get(nation.pool)
        if pool is None or pool.side != nation.side or pool.pool != pool.id:
            problem = "write its own id, or that of a nation on its side which is its own pool"
            yield DataError("nations.csv", problem, nation.line, "pool")


@lru_cache(maxsize=8192)
def _typed(name: str) -> str:
    return key(clean(name))


@lru_cache(maxsize=32)
def _unplain(file: str, text: str) -> tuple[DataError, ...]:
    return tuple(_plain_text({file: text}))


def _plain_text(bundle: Bundle) -> Iterator[DataError]:
    for file in bundle:
        for line, row in cells(bundle, file):
            for column, longest in _LONGEST[file].items():
                text = row.get(column, "")
                plain = text.replace("|", " ") if column == "aliases" else text
                if len(text) > longest:
                    yield DataError(file, f"this is too long: write at most {longest} characters", line, column)
                elif not text.isprintable():
                    yield DataError(file, "this has a character that can't be shown: type it again", line, column)
                elif markup := _MARKUP.search(plain):
                    problem = f"chat or a spreadsheet would take '{markup[0]}' for markup: leave it out"
                    yield DataError(file, problem, line, column)


def _units(bundle: Bundle, components: Components) -> Iterator[DataError]:
    file = "units.csv"
    units = rows(bundle, file, UnitRow)
    numbers = (number for hex in components.board.hexes for number in (hex, hex.removeprefix("0")))
    reserved = set(map(_typed, (*numbers, *components.board.boxes, *AREAS, *_GRAMMAR, ARRIVING, ELIMINATED, "air")))
    spellings: dict[str, str] = {}
    aircraft = rows(bundle, "aircraft.csv", AircraftRow)
    pieces: list[tuple[str, UnitRow | AircraftRow]] = [(file, unit) for unit in units]
    pieces += (("aircraft.csv", plane) for plane in aircraft)
    for source, piece in sorted(pieces, key=lambda each: each[1].provenance == "owner"):
        if _typed(piece.id) in reserved or words_of(piece.id) != [piece.id.lower()]:
            problem = f"an order would read '{piece.id}' as a place or a word of its own: choose another id"
            yield DataError(source, problem, piece.line, "id")
        elif (other := spellings.setdefault(_typed(piece.id), piece.id)) != piece.id:
            yield DataError(source, f"an order could not tell this from {other}: choose another id", piece.line, "id")
    for plane in aircraft:
        if _typed(plane.type) in reserved or plane.type.isdigit() or not _typed(plane.type):
            problem = f"an order would read '{plane.type}' as a place, a number or a word of its own: choose another"
            yield DataError("aircraft.csv", problem, plane.line, "type")
    # The owner's rows last, so that a clash is laid at the row that brought it.
    for unit in sorted(units, key=lambda unit: unit.provenance == "owner"):
        for column, name in (("name", unit.name), *(("aliases", alias) for alias in unit.aliases)):
            if (other := spellings.setdefault(_typed(name), unit.id)) != unit.id:
                yield DataError(file, f"'{name}' also names the unit {other}: choose another", unit.line, column)


def _installations(bundle: Bundle, components: Components) -> Iterator[DataError]:
    file = "installations.csv"
    others = (
        *(*components.counters, *components.aircraft, *components.board.boxes),
        *(f"{box}-{thing}" for box in components.board.boxes for thing in (*FEATURES, "petroleum")),
        *(f"{owner}-{track}" for owner in OWNERS for track in TRACKS),
    )
    spellings = {_typed(id): id for id in others}
    for site in sorted(rows(bundle, file, InstallationRow), key=lambda site: site.provenance == "owner"):
        for column, name in (("id", site.id), ("name", site.name)):
            if (other := spellings.setdefault(_typed(name), site.id)) != site.id or site.id in others:
                yield DataError(file, f"'{name}' also names {other}: choose another", site.line, column)
