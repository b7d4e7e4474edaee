"""What a strike reports."""

from dataclasses import dataclass
from typing import Literal

from engine.advanced.air.package import Package
from engine.core.dice import Roll
from engine.core.events import Event


@dataclass(frozen=True, slots=True)
class Launched(Event):
    """`launcher` is a ship, a bomber or nothing."""

    tag = "launched"
    side: str
    weapon: Literal["ballistic", "cruise", "anti-ship", "drone"]
    launcher: str
    target: str


@dataclass(frozen=True, slots=True)
class StrikeRolled(Event):
    """`striker` is a counter's id, or words such as `cruise missile`. `result` is 1, 2, X or nothing."""

    tag = "strike-rolled"
    side: str
    striker: str
    target: str
    place: str
    column: str
    roll: Roll
    result: str


@dataclass(frozen=True, slots=True)
class MineMarkerLost(Event):
    """A mining mission was stopped. So many unused markers are `left`."""

    tag = "mine-marker-lost"
    place: str
    left: int


@dataclass(frozen=True, slots=True)
class GoingIn(Event):
    """A declared mission, or a missile, now faces its defenses and strikes. `weapon` is the name of a missile."""

    tag = "going-in"
    package: Package
    weapon: str = ""
