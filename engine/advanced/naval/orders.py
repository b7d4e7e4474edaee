"""The orders and decisions of the Advanced Game at sea."""

from dataclasses import dataclass
from typing import Literal

from engine.advanced.slots import PLAIN_TARGET
from engine.core.orders import Order, Slot
from engine.core.state import Decision
from engine.series.naval.voyages import Voyage

# The ships whose turn it is to fire in surface combat. Empty stands for all of them.
Wave = Literal["undetected", "detected", ""]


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
class Exchange(Order):
    tag = "exchange"
    summary = "Keep an air unit of a sunken carrier's wing in play, and set aside one from another wing"
    example = "exchange FA-18E/1 for FA-18E/2"
    grammar = (
        Slot("kept", "aircraft", "the air unit to keep"),
        Slot("given", "aircraft", "the one to set aside", ("for", "with")),
    )
    kept: str
    given: str


@dataclass(frozen=True, slots=True)
class Reserve(Order):
    tag = "reserve"
    summary = "Send patrol boats from the reserve to a track"
    example = "reserve gulf-boats"
    grammar = (Slot("to", "place", "the Patrol Boat Track"),)
    to: str


@dataclass(frozen=True, slots=True)
class SurfaceAction(Decision):
    """The ships of this `wave` may each declare a strike, in one Inshore `box` or anywhere.

    The side answers with `engage` or `done`.
    """

    tag = "surface-action"
    wave: Wave = ""
    box: str = ""


@dataclass(frozen=True, slots=True)
class BoatsReply(Decision):
    """The patrol boats of a gulf have been attacked, and pick the ship that they fire back at, with `sortie`."""

    tag = "boats-reply"
    zone: str


@dataclass(frozen=True, slots=True)
class NavalBombardment(Decision):
    """Each ship may bombard once. The side answers with `bombard` or `done`."""

    tag = "naval-bombardment"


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


@dataclass(frozen=True, slots=True)
class WingChoice(Decision):
    """The side picks the air units that are set aside with a sunken carrier. It answers with `exchange` or `done`."""

    tag = "wing-choice"
    carrier: str
