"""What air units do at their bases and in air combat."""

from dataclasses import dataclass
from typing import Literal

from engine.advanced.air.package import Package
from engine.advanced.air.state import AirBox
from engine.core.dice import Roll
from engine.core.events import Event

Round = Literal["long range", "stand-off", "dogfight"]


@dataclass(frozen=True, slots=True)
class AircraftStationed(Event):
    tag = "aircraft-stationed"
    side: str
    aircraft: tuple[str, ...]
    base: str
    arriving: bool


@dataclass(frozen=True, slots=True)
class AircraftMoved(Event):
    """Air units went to another box, other than by flying a mission and coming back."""

    tag = "aircraft-moved"
    side: str
    aircraft: tuple[str, ...]
    box: AirBox
    why: str
    rule: str


@dataclass(frozen=True, slots=True)
class AircraftHit(Event):
    tag = "aircraft-hit"
    aircraft: str
    eliminated: bool
    why: str
    rule: str


@dataclass(frozen=True, slots=True)
class AircraftDrawn(Event):
    tag = "aircraft-drawn"
    aircraft: str
    among: tuple[str, ...]
    lot: Roll


@dataclass(frozen=True, slots=True)
class PilotsDrawn(Event):
    """Each of the air units has drawn a pilot skill, with the lot in the same place."""

    tag = "pilots-drawn"
    aircraft: tuple[str, ...]
    skills: tuple[int, ...]
    lots: tuple[Roll, ...]


@dataclass(frozen=True, slots=True)
class Scrambled(Event):
    tag = "scrambled"
    side: str
    aircraft: tuple[str, ...]
    package: Package


@dataclass(frozen=True, slots=True)
class BrokeOff(Event):
    tag = "broke-off"
    side: str
    flyers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Paired(Event):
    tag = "paired"
    first: str
    second: str


@dataclass(frozen=True, slots=True)
class ShotFired(Event):
    """`target` is any flyer. `result` is X, DA, D, A, Ad or nothing."""

    tag = "shot-fired"
    firer: str
    target: str
    round: Round
    column: str
    roll: Roll
    result: str
