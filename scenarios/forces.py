"""Build the counters, the air units, and the installations in the boxes."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product

from engine.components.aircraft import Aircraft, Installation, Ratings
from engine.components.board import Board
from engine.components.charts import Figure
from engine.components.counters import SHIPS, Counter, Face, Nation
from engine.components.vocabulary import Constants
from scenarios.rows import HARDENED_AIRBASE, AircraftRow, InstallationRow, UnitRow
from scenarios.tables import require, rows

_MOUNTED = ("attack", "defense", "movement")
MOTORIZED = Constants("motorized-{}-{}", product(("full", "reduced"), _MOUNTED))


def read_counters(bundle: Mapping[str, str], nations: Mapping[str, Nation]) -> dict[str, Counter]:
    file = "units.csv"
    counters: dict[str, Counter] = {}
    for row in rows(bundle, file, UnitRow):
        require(row.id not in counters, file, row, "id", f"{row.id} is listed twice")
        require(row.nation in nations, file, row, "nation", f"write one of {', '.join(nations)}")
        ground = row.kind not in (*SHIPS, "helicopter", "beachhead")
        require(ground == bool(row.mobility), file, row, "mobility", "ground units have a mobility, and others none")
        needed = ["size", "defense", "stacking", *(("reduced_defense", "reduced_stacking") if row.steps == 2 else ())]
        for column in needed if ground else ():
            require(getattr(row, column), file, row, column, "a ground unit needs this, and it can't be 0")
        counters[row.id] = _counter(row)
    return counters


def _counter(row: UnitRow) -> Counter:
    full = Face(row.attack, row.defense, row.movement, row.efficiency, row.stacking, row.support, row.range)
    reduced = Face(
        row.reduced_attack,
        row.reduced_defense,
        row.reduced_movement,
        row.reduced_efficiency,
        row.reduced_stacking,
        row.reduced_support,
        row.range,
    )
    shared = row.model_dump(include=set(Counter.__dataclass_fields__))
    return Counter(**shared, full=full, reduced=reduced if row.steps == 2 else None)


def motorized_forms(counters: Mapping[str, Counter], constants: Mapping[str, Figure]) -> dict[str, Counter]:
    """Make the second counter of each Russian airborne or air assault combat unit (SR 2.8.5)."""

    def mounted(face: Face, side: str) -> Face:
        attack, defense, movement = (constants[MOTORIZED[side, value]].value for value in _MOUNTED)
        return replace(face, attack=attack, defense=defense, movement=movement)

    return {
        id: replace(
            light,
            kind="airborne",
            mobility="motorized",
            full=mounted(light.full, "full"),
            reduced=light.reduced and mounted(light.reduced, "reduced"),
            provenance="estimated",
        )
        for id, light in counters.items()
        if light.nation == "RU" and light.kind in ("airborne", "air-assault") and light.on_foot
    }


def read_aircraft(
    bundle: Mapping[str, str], nations: Mapping[str, Nation], counters: Mapping[str, Counter]
) -> dict[str, Aircraft]:
    file = "aircraft.csv"
    aircraft: dict[str, Aircraft] = {}
    for row in rows(bundle, file, AircraftRow):
        require(row.id not in aircraft and row.id not in counters, file, row, "id", f"{row.id} is listed twice")
        require(row.nation in nations, file, row, "nation", f"write one of {', '.join(nations)}")
        afloat = row.carrier in counters and counters[row.carrier].ship and counters[row.carrier].nation == row.nation
        require(not row.carrier or afloat, file, row, "carrier", f"{row.carrier} is not a ship of {row.nation}")
        reduced = Ratings(row.reduced_air_combat, row.reduced_support, row.reduced_strike)
        aircraft[row.id] = Aircraft(
            **row.model_dump(include=set(Aircraft.__dataclass_fields__)),
            full=Ratings(row.air_combat, row.support, row.strike),
            reduced=reduced if row.steps == 2 else None,
        )
    return aircraft


def read_installations(bundle: Mapping[str, str], board: Board) -> dict[str, Installation]:
    file = "installations.csv"
    installations: dict[str, Installation] = {}
    for row in rows(bundle, file, InstallationRow):
        require(row.id not in installations, file, row, "id", f"{row.id} is listed twice")
        inland = board.kind(row.box) in ("holding", "off-map")
        require(inland, file, row, "box", f"{row.box} is not a Holding Box or an Off Map Zone")
        require(row.terrain != "sea", file, row, "terrain", "an installation stands on land")
        fields = row.model_dump(exclude={"line"})
        if row.kind == HARDENED_AIRBASE:
            fields.update(kind="airbase", hardened=True)
        installations[row.id] = Installation(**fields)
    return installations
