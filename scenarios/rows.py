"""Each model here lists the columns of one data file."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from engine.components.aircraft import AirTrait, Reach
from engine.components.board import BoxKind, Feature, Terrain
from engine.components.counters import Kind, Mobility, Size, Trait
from engine.components.provenance import Provenance
from engine.components.scenario import Advice
from scenarios.tables import Row

LAST_TURN = 99

Words = Annotated[tuple[str, ...], BeforeValidator(str.split)]
Names = Annotated[tuple[str, ...], BeforeValidator(lambda cell: [name.strip() for name in cell.split("|")])]
HexId = Annotated[str, Field(pattern=r"^\d{4}$")]
Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9/.-]{0,23}$")]
Figure = Annotated[int, Field(ge=0, le=99)]
Rating = Annotated[int, Field(ge=0, le=6)]
Stacking = Annotated[float, Field(ge=0, le=6, multiple_of=0.5)]
Turns = Annotated[str, Field(pattern=r"^(\d{1,2}(-\d{1,2}|\+)?)?$")]


def turns(cell: str) -> range:
    """Read `3`, `2-3` or `7+`. An empty cell means the whole game."""
    first, _, last = cell.rstrip("+").partition("-")
    return range(int(first or 0), (LAST_TURN if not cell or cell.endswith("+") else int(last or first)) + 1)


HARDENED_AIRBASE = "hardened-airbase"


class HexRow(Row):
    id: HexId
    terrain: Terrain
    nation: str = ""
    landmass: str = ""
    coastal: bool = False
    beach: bool = False
    zone: str = ""
    place: str = ""
    size: Literal["", "town", "city"] = ""
    port: str = ""
    air: Literal["", "airfield", "airbase", "hardened-airbase"] = ""
    air_name: str = ""
    installation: Literal["", "petroleum", "nuclear"] = ""
    installation_name: str = ""
    off_map: str = ""
    provenance: Provenance
    printed_fields: Words = ()
    estimated_fields: Words = ()


class HexsideRow(Row):
    a: HexId
    b: str
    feature: Feature
    provenance: Provenance


class BoxRow(Row):
    id: Id
    name: str
    kind: BoxKind
    zone: str = ""
    nation: str = ""
    adjacent: Words = ()
    arrows: Words = ()
    installation: Literal["", "petroleum"] = ""
    aliases: Names = ()
    provenance: Provenance


class GateRow(Row):
    """`hexes` may be `sea`, for the sea hexes of the box's gulf, or `edge`, for an Off Map Zone's edge."""

    box: str
    hexes: Words
    cost: Figure
    rule: str
    provenance: Provenance


class NationRow(Row):
    id: Id
    name: str
    side: str
    bloc: str
    pool: str


class UnitRow(Row):
    id: Id
    name: str
    nation: str
    branch: str = ""
    kind: Kind
    size: Size = ""
    mobility: Mobility = ""
    traits: Annotated[tuple[Trait, ...], BeforeValidator(str.split)] = ()
    division: str = ""
    formation: str = ""
    corps: str = ""
    steps: Annotated[int, Field(ge=1, le=2)]
    attack: Figure = 0
    defense: Figure = 0
    movement: Figure = 0
    efficiency: Figure = 0
    stacking: Stacking = 0
    support: Figure = 0
    range: Figure = 0
    reduced_attack: Figure = 0
    reduced_defense: Figure = 0
    reduced_movement: Figure = 0
    reduced_efficiency: Figure = 0
    reduced_stacking: Stacking = 0
    reduced_support: Figure = 0
    aliases: Names = ()
    provenance: Provenance


def _air_traits(cell: str) -> list[str]:
    """Release 0.1's data marks some counters as naval, which now goes by where they are based (SR 30.2)."""
    return [word for word in cell.split() if word != "naval"]


class AircraftRow(Row):
    id: Id
    type: str
    nation: str
    service: str = ""
    steps: Annotated[int, Field(ge=1, le=2)]
    air_combat: Rating = 0
    support: Rating = 0
    strike: Rating = 0
    reduced_air_combat: Rating = 0
    reduced_support: Rating = 0
    reduced_strike: Rating = 0
    range: Reach
    pilot: Annotated[int, Field(ge=-3, le=3)] = 0
    traits: Annotated[tuple[AirTrait, ...], BeforeValidator(_air_traits)] = ()
    carrier: str = ""
    provenance: Provenance


class InstallationRow(Row):
    id: Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]{0,31}$")]
    name: str
    box: str
    kind: Literal["airbase", "hardened-airbase", "airfield", "port", "nuclear"]
    terrain: Terrain
    provenance: Provenance


class ConstantRow(Row):
    name: str
    value: Annotated[int, Field(ge=-999, le=999)]
    rule: str
    provenance: Provenance
    meaning: str


class TrackRow(Row):
    id: Id
    name: str
    most: Annotated[int, Field(ge=1)]


class ScenarioRow(Row):
    id: Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]{0,31}$")]
    name: str
    rule: str = ""
    turns: Annotated[int, Field(ge=1, le=LAST_TURN)]
    sides: Words
    setup: str
    sequence: str
    summary: str = ""
    # An earlier scenario whose schedule, allocations, special rules and playbook it starts from.
    like: str = ""


class SequenceRow(Row):
    sequence: str
    phase: str
    step: str
    who: str = ""
    only: Literal["", "initiative"] = ""


class ScheduleRow(Row):
    scenario: str
    turn: Figure
    units: Words
    where: Words
    default: str = ""
    needs: str = ""
    provenance: Provenance


class AllocationRow(Row):
    scenario: str
    turns: Turns = ""
    track: str
    owner: str
    amount: Annotated[int, Field(ge=-99, le=99)]
    needs: str = ""
    provenance: Provenance


class SpecialRuleRow(Row):
    scenario: str
    turns: Turns = ""
    name: str
    owner: str = ""
    value: str
    provenance: Provenance


class PlaybookRow(Row):
    scenario: str
    side: str
    advice: Advice
    places: Words
    provenance: Provenance
