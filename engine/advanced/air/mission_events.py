"""What a mission meets on its way."""

from dataclasses import dataclass
from typing import Literal

from engine.advanced.air.package import Package
from engine.core.dice import Roll
from engine.core.events import Event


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
