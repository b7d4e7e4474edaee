"""What damage reports."""

from dataclasses import dataclass

from engine.core.dice import Roll
from engine.core.events import Event


@dataclass(frozen=True, slots=True)
class Damaged(Event):
    """`level` is the marker that the target has now: 0 for none, 3 for destroyed."""

    tag = "damaged"
    target: str
    place: str
    level: int
    why: str
    rule: str


@dataclass(frozen=True, slots=True)
class CollateralRolled(Event):
    """`result` is the chart's words: Air, Air*, AmPt, Step, Elim, or nothing."""

    tag = "collateral-rolled"
    target: str
    column: str
    roll: Roll
    result: str


@dataclass(frozen=True, slots=True)
class BeachheadCutOff(Event):
    """Strikes have turned a beachhead to its No Supply side."""

    tag = "beachhead-cut-off"
    place: str
