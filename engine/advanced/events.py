"""What the Advanced Game reports. A `target` is an id that `targets.describe` can name."""

from dataclasses import dataclass
from typing import Literal

from engine.advanced.state import AirBox, Operation, Package
from engine.core.dice import Roll
from engine.core.events import Event

Round = Literal["long range", "stand-off", "dogfight"]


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
class AircraftRefitted(Event):
    tag = "aircraft-refitted"
    aircraft: str
    rebuilt: bool
    cost: int


@dataclass(frozen=True, slots=True)
class Paired(Event):
    tag = "paired"
    first: str
    second: str


@dataclass(frozen=True, slots=True)
class ShotFired(Event):
    """`target` is an air unit, a helicopter or a carried unit. `result` is X, DA, D, A, Ad or nothing."""

    tag = "shot-fired"
    firer: str
    target: str
    round: Round
    column: str
    roll: Roll
    result: str


@dataclass(frozen=True, slots=True)
class MissionFlown(Event):
    tag = "mission-flown"
    package: Package


@dataclass(frozen=True, slots=True)
class DefenseRolled(Event):
    """Air defense rolled against a mission of `side`.

    `result` is ED or D; or X, A, 1 or 2; or nothing. `lot` drew the `victim`. `against` names those that it was for,
    where that is not the whole of a mission.
    """

    tag = "defense-rolled"
    side: str
    stage: Literal["detection", "sam", "aaa"]
    column: str
    roll: Roll
    result: str
    victim: str = ""
    lot: Roll | None = None
    against: tuple[str, ...] = ()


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
class SiteRevealed(Event):
    """A Naval SSM marker is turned over, and is not yet detected."""

    tag = "site-revealed"
    hex: str
    real: bool


@dataclass(frozen=True, slots=True)
class ShipsSought(Event):
    tag = "ships-sought"
    side: str
    place: str
    ships: tuple[str, ...]
    roll: Roll
    result: Literal["point", "area", ""]


@dataclass(frozen=True, slots=True)
class OperationDeclared(Event):
    tag = "operation-declared"
    operation: Operation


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
class SupplyChanged(Event):
    """The units have just come to be in that state of supply."""

    tag = "supply-changed"
    side: str
    units: tuple[str, ...]
    state: Literal["supplied", "unsupplied", "isolated", "relieved"]
    rule: str = "SR 19.0"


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
