"""What the Advanced Game reports at sea."""

from dataclasses import dataclass
from typing import Literal

from engine.core.dice import Roll
from engine.core.events import Event


@dataclass(frozen=True, slots=True)
class ShipsSought(Event):
    tag = "ships-sought"
    side: str
    place: str
    ships: tuple[str, ...]
    roll: Roll
    result: Literal["point", "area", ""]


@dataclass(frozen=True, slots=True)
class ShipsSpotted(Event):
    """Ships gave themselves away by firing."""

    tag = "ships-spotted"
    ships: tuple[str, ...]
    result: Literal["point", "area"]
    why: str
