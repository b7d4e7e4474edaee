"""What supply and replacements report."""

from dataclasses import dataclass
from typing import Literal

from engine.core.events import Event


@dataclass(frozen=True, slots=True)
class AircraftRefitted(Event):
    tag = "aircraft-refitted"
    aircraft: str
    rebuilt: bool
    cost: int


@dataclass(frozen=True, slots=True)
class SupplyChanged(Event):
    """The units have just come to be in that state of supply."""

    tag = "supply-changed"
    side: str
    units: tuple[str, ...]
    state: Literal["supplied", "unsupplied", "isolated", "relieved"]
    rule: str = "SR 19.0"


@dataclass(frozen=True, slots=True)
class AirheadMarked(Event):
    tag = "airhead-marked"
    side: str
    nation: str
    at: str


@dataclass(frozen=True, slots=True)
class SupplyUnitsConverted(Event):
    """A depot or an MSU has become other units or, if there are none, Supply Points."""

    tag = "supply-units-converted"
    side: str
    unit: str
    into: tuple[str, ...]
    at: str


@dataclass(frozen=True, slots=True)
class RepairWaived(Event):
    tag = "repair-waived"
    side: str
    target: str


@dataclass(frozen=True, slots=True)
class AircraftConsolidated(Event):
    tag = "aircraft-consolidated"
    aircraft: str
    into: str
