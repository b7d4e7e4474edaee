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
