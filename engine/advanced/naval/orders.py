"""The orders and decisions of the Advanced Game at sea."""

from dataclasses import dataclass

from engine.advanced.slots import PLAIN_TARGET
from engine.core.orders import Order, Slot
from engine.core.state import Decision
from engine.series.naval.voyages import Voyage


@dataclass(frozen=True, slots=True)
class Engage(Order):
    tag = "engage"
    summary = "Strike a ship or patrol boats with a warship"
    example = "engage gulf-boats with SAG1"
    unused = "Targets that your ships could engage"
    grammar = (PLAIN_TARGET, Slot("ship", "unit", "your ship", ("with", "using")))
    target: str
    ship: str


@dataclass(frozen=True, slots=True)
class Continue(Order):
    tag = "continue"
    summary = "Sail on under fire, and take the Strike marker"
    example = "continue"
    grammar = (Slot("ship", "unit", "the ship that takes it", ("on", "with"), optional=True),)
    ship: str = ""


@dataclass(frozen=True, slots=True)
class Reserve(Order):
    tag = "reserve"
    summary = "Send patrol boats from the reserve to a track"
    example = "reserve gulf-boats"
    grammar = (Slot("to", "place", "the Patrol Boat Track"),)
    to: str


@dataclass(frozen=True, slots=True)
class SurfaceAction(Decision):
    """Each warship may strike once. The side answers with `engage` or `done`."""

    tag = "surface-action"


@dataclass(frozen=True, slots=True)
class Gauntlet(Decision):
    """The ships may `continue`, and one of them takes a result of this `level`, or turn back with `done`."""

    tag = "gauntlet"
    voyage: Voyage
    level: int


@dataclass(frozen=True, slots=True)
class Disengage(Decision):
    """These ships were hit, and may retreat with `sail` or stay with `done`. One whose port is destroyed `must` go."""

    tag = "disengage"
    units: tuple[str, ...]
    must: bool = False
