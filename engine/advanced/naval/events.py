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


@dataclass(frozen=True, slots=True)
class SalvoDeclared(Event):
    """`firer` is a ship's id, or words for patrol boats."""

    tag = "salvo-declared"
    side: str
    firer: str
    target: str


@dataclass(frozen=True, slots=True)
class WingsExchanged(Event):
    """`kept` joins the wing of `carrier`, and `given` is set aside in its place."""

    tag = "wings-exchanged"
    kept: str
    given: str
    carrier: str
