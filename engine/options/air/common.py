"""Two events that several air options share."""

from dataclasses import dataclass

from engine.core.dice import Roll
from engine.core.events import Event


@dataclass(frozen=True, slots=True)
class AirChecked(Event):
    """A roll was made in the course of a mission or a fight. One that is `quiet` changed nothing."""

    tag = "air-checked"
    what: str
    roll: Roll
    result: str
    rule: str
    quiet: bool = False


@dataclass(frozen=True, slots=True)
class AirNoted(Event):
    """An air option brought something about without a roll. `what` is a clause."""

    tag = "air-noted"
    what: str
    rule: str
