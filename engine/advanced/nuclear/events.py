"""What nuclear weapons report."""

from dataclasses import dataclass

from engine.core.dice import Roll
from engine.core.events import Event


@dataclass(frozen=True, slots=True)
class ReleaseGranted(Event):
    tag = "release-granted"
    why: str


@dataclass(frozen=True, slots=True)
class NuclearAttack(Event):
    """The second of the `rolls` is the Allies' after a failure."""

    tag = "nuclear-attack"
    side: str
    target: str
    place: str
    rolls: tuple[Roll, ...]
    full_yield: bool


@dataclass(frozen=True, slots=True)
class Withdrew(Event):
    """At the end of the turn, the nation's counters leave the game."""

    tag = "withdrew"
    nation: str
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Warhead:
    side: str
    target: str
    place: str


@dataclass(frozen=True, slots=True)
class WarheadPlaced(Event):
    tag = "warhead-placed"
    warhead: Warhead
    number: int
