"""What a mission meets on its way, and the choices that this gives."""

from dataclasses import dataclass
from typing import Literal

from engine.advanced.air.package import Package, Stage
from engine.core.dice import Roll
from engine.core.events import Event
from engine.core.orders import Order, Slot
from engine.core.state import Decision

# What a result of SAMs or AAA comes to. A strike that is `spoilt` misses, and its flyer is unharmed.
Effect = Literal["none", "hindered", "hit", "aborted", "spoilt"]


@dataclass(frozen=True, slots=True)
class MissionFlown(Event):
    tag = "mission-flown"
    package: Package


@dataclass(frozen=True, slots=True)
class DefenseRolled(Event):
    """Air defense rolled against a mission of `side`. `result` is ED or D; or X, A, 1 or 2; or nothing.

    `against` names those that it was for. `victim` and `lot` are only in the logs of release 0.1, which have no
    `effect`.
    """

    tag = "defense-rolled"
    side: str
    stage: Stage
    column: str
    roll: Roll
    result: str
    victim: str = ""
    lot: Roll | None = None
    against: tuple[str, ...] = ()
    effect: Effect | None = None
    # Whether ships made the roll, whether the mission had already attacked, and whether it was combat support.
    naval: bool = False
    afterwards: bool = False
    support: bool = False
    # The target of a mission whose air units are a secret (SR 29.2.1).
    target: str = ""


@dataclass(frozen=True, slots=True)
class PressedOn(Event):
    """A flyer went on through an abort. It is `hit`, or else hindered."""

    tag = "pressed-on"
    flyer: str
    roll: Roll
    hit: bool


@dataclass(frozen=True, slots=True)
class TurnedBack(Event):
    tag = "turned-back"
    flyers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Pressing(Decision):
    """A flyer, or a whole transport mission, has been `hit` or else aborted. The answer is `press` or `done`."""

    tag = "pressing"
    mission: int
    flyer: str
    hit: bool


@dataclass(frozen=True, slots=True)
class Press(Order):
    tag = "press"
    summary = "Press on with a mission that SAMs or AAA have hit or aborted"
    example = "press"


@dataclass(frozen=True, slots=True)
class Batteries(Decision):
    """A ship in a sea hex is attacked, and its side says whose value a roll uses. The answer is `track`."""

    tag = "batteries"
    mission: int
    roll: Stage


@dataclass(frozen=True, slots=True)
class TrackFrom(Order):
    tag = "track"
    summary = "Defend a ship with the Detection or SAM value of your ships, or with that of your track"
    example = "track from ships"
    grammar = (Slot("source", "word", "ships or land", ("from",)),)
    source: str
