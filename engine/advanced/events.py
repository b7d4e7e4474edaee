"""What the Advanced Game reports. A `target` is an id that `targets.describe` can name."""

from dataclasses import dataclass

from engine.advanced.state import Operation
from engine.core.dice import Roll
from engine.core.events import Event


@dataclass(frozen=True, slots=True)
class InterventionSet(Event):
    """A nation's Intervention Level was set. A Gulf Ally is at 4 or 0, and UK stands for the Commonwealth."""

    tag = "intervention-set"
    nation: str
    level: int
    why: str
    rule: str


@dataclass(frozen=True, slots=True)
class ChoiceNoted(Event):
    """One side alone is told, in words, the secret order that it gave."""

    tag = "choice-noted"
    what: str


@dataclass(frozen=True, slots=True)
class SiteRevealed(Event):
    """A Naval SSM marker is turned over, and is not yet detected."""

    tag = "site-revealed"
    hex: str
    real: bool


@dataclass(frozen=True, slots=True)
class OperationDeclared(Event):
    tag = "operation-declared"
    operation: Operation


@dataclass(frozen=True, slots=True)
class OperationCalledOff(Event):
    """A mission makes no roll, since its target is `gone`, or else was not found."""

    tag = "operation-called-off"
    operation: Operation
    gone: bool


@dataclass(frozen=True, slots=True)
class OperationRolled(Event):
    """The `result` is D for detected, T for targeted, 1, 2, X or nothing."""

    tag = "operation-rolled"
    operation: Operation
    place: str
    column: str
    roll: Roll
    result: str


@dataclass(frozen=True, slots=True)
class CarrierSpared(Event):
    """The US has as many carriers as this war may have, so this one goes to Taiwan."""

    tag = "carrier-spared"
    ship: str
