"""What is asked about counter-air markers, and the orders that answer it."""

from dataclasses import dataclass

from engine.advanced.slots import AIRCRAFT, WITH_AIRCRAFT
from engine.core.orders import Order, Slot
from engine.core.state import Decision


@dataclass(frozen=True, slots=True)
class Patrolling(Decision):
    """The side places each of its counter-air markers. It answers with `patrol` or `auto`."""

    tag = "patrolling"


@dataclass(frozen=True, slots=True)
class Sweeping(Decision):
    """The side sends offensive counter-air markers against defensive ones, with `sweep`, `auto` or `done`."""

    tag = "sweeping"


MARKER = Slot("marker", "number", "the number of your marker")


@dataclass(frozen=True, slots=True)
class Assign(Order):
    tag = "assign"
    summary = "Put fighters in a counter-air marker, in secret (SS4 4.5.3.2)"
    example = "assign F-22/1 F-15C/1"
    grammar = (AIRCRAFT, Slot("marker", "number", "a marker that you have begun", ("to", "marker"), optional=True))
    aircraft: tuple[str, ...]
    marker: int = 0


@dataclass(frozen=True, slots=True)
class Patrol(Order):
    tag = "patrol"
    summary = "Place a counter-air marker (SS4 4.5.3.2)"
    example = "patrol 1 at 2507"
    grammar = (MARKER, Slot("to", "place", "where", ("at", "over", "in", "on")))
    marker: int
    to: str


@dataclass(frozen=True, slots=True)
class Sweep(Order):
    tag = "sweep"
    summary = "Attack a defensive counter-air marker with an offensive one (SS4 4.5.3.2)"
    example = "sweep 1 against 2"
    grammar = (
        MARKER,
        Slot("enemy", "number", "the number of the enemy's marker", ("against", "at", "on", "vs")),
        Slot("aircraft", "aircraft", "those to split off, if not all go", ("with", "using"), many=True, optional=True),
    )
    marker: int
    enemy: int
    aircraft: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Covering(Decision):
    """Having seen the interceptors, the side may give its mission more escorts. It answers with `cover` or `done`."""

    tag = "covering"
    mission: int


@dataclass(frozen=True, slots=True)
class Returning(Decision):
    """These fighters are back in their markers. The side may `retire` any to the Flown Box, or say `done`."""

    tag = "returning"
    aircraft: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CoverWith(Order):
    tag = "cover"
    summary = "Add escorts from your markers to a mission that is intercepted (SS4 4.5.3.2)"
    example = "cover with F-22/1"
    grammar = (WITH_AIRCRAFT,)
    aircraft: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Retire(Order):
    tag = "retire"
    summary = "Send fighters that have flown to the Flown Box, and not back to their marker (SS4 4.5.3.2)"
    example = "retire F-22/1"
    grammar = (AIRCRAFT,)
    aircraft: tuple[str, ...]
