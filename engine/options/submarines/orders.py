"""What is asked about submarine markers, and the orders that answer it."""

from dataclasses import dataclass

from engine.advanced.slots import TARGET
from engine.core.orders import Order, Slot
from engine.core.state import Decision
from engine.series.naval.voyages import Voyage

_WORDS = ("sub", "submarine", "marker")
WHICH = Slot("submarine", "number", "your marker's number", _WORDS)
ANY = Slot("submarine", "number", "your marker's number, if not the safest", _WORDS, optional=True)


@dataclass(frozen=True, slots=True)
class Patrols(Decision):
    """The side places or moves one marker, or is done with them all. It answers with `dive`, `minelay` or `done`."""

    tag = "submarine-patrols"


@dataclass(frozen=True, slots=True)
class Surfacing(Decision):
    """The side may use markers on a `voyage`'s next roll, on detection if `searching`, or else on sea control.

    It answers with `reveal`, `picket` or `done`.
    """

    tag = "submarine-reveals"
    voyage: Voyage | None = None
    searching: bool = False


@dataclass(frozen=True, slots=True)
class Torpedoes(Decision):
    """Each face-down marker may attack once. The side answers with `torpedo` or `done`."""

    tag = "submarine-attacks"


@dataclass(frozen=True, slots=True)
class Limping(Decision):
    """The marker that was just `hit` may go to its Holding Box. The side answers with `homeport` or `done`."""

    tag = "submarine-damage"


@dataclass(frozen=True, slots=True)
class Dive(Order):
    tag = "dive"
    summary = "Place or move a submarine marker"
    example = "dive sub 3 to gulf-sea"
    grammar = (
        WHICH,
        Slot("to", "place", "the At Sea Box", ("to", "in", "at")),
    )
    submarine: int
    to: str


@dataclass(frozen=True, slots=True)
class Minelay(Order):
    tag = "minelay"
    summary = "Lay a mine from a submarine, once a turn"
    example = "minelay 3919"
    grammar = (
        Slot("place", "place", "where"),
        Slot("thicken", "flag", "thicken a marker in place of adding one", ("thicken", "denser"), optional=True),
    )
    place: str
    thicken: bool = False


@dataclass(frozen=True, slots=True)
class Reveal(Order):
    tag = "reveal"
    summary = "Turn up a submarine marker to sway the roll"
    example = "reveal sub 3"
    grammar = (WHICH,)
    submarine: int


@dataclass(frozen=True, slots=True)
class Picket(Order):
    tag = "picket"
    summary = "Have a submarine marker help to find ships, and do nothing else this turn"
    example = "picket sub 3"
    grammar = (WHICH,)
    submarine: int


@dataclass(frozen=True, slots=True)
class Torpedo(Order):
    tag = "torpedo"
    summary = "Attack a detected ship with a submarine marker"
    example = "torpedo CVN1 sub 3"
    grammar = (Slot("target", "target", "the ship"), ANY)
    target: str
    submarine: int = 0


@dataclass(frozen=True, slots=True)
class Subcruise(Order):
    tag = "subcruise"
    summary = "Fire a cruise missile from a submarine marker, for no Cruise Missile Point"
    example = "subcruise on iran-sams sub 3"
    grammar = (TARGET, ANY)
    target: str
    submarine: int = 0


@dataclass(frozen=True, slots=True)
class Homeport(Order):
    tag = "homeport"
    summary = "Send the damaged submarine marker to its Holding Box to be mended"
    example = "homeport"
