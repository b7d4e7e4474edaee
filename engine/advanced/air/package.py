"""A mission, and those that are in the air."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.core.dice import Modifier
from engine.core.state import Corner

# What flies in a mission that has no counter: a missile, or a ship's salvo.
MISSILE = "missile"
Task = Literal[
    "strike", "support", "paradrop", "airlift", "airmobile", "rebase", "cruise", "salvo", "ballistic", "drone", "patrol"
]


@dataclass(frozen=True, slots=True)
class Package:
    """A package is one mission.

    `flyers` are the air units, helicopters, carried units or MISSILE that are still going on. `place` is empty for a
    target that is a track. `penalty` is what SAMs and AAA have added to its rolls, and `burdens` are what single flyers
    bear besides. `weasels` screen it without being Wild Weasels, or among its flyers.
    """

    side: str
    task: Task
    place: str
    flyers: tuple[str, ...]
    escorts: tuple[str, ...] = ()
    target: str = ""
    standoff: bool = False
    penalty: int = 0
    intercepted: tuple[str, ...] = ()
    burdens: tuple[tuple[str, Modifier], ...] = ()
    weasels: tuple[str, ...] = ()
    detected: bool = False

    def borne_by(self, id: str) -> tuple[Modifier, ...]:
        return tuple(burden for bearer, burden in self.burdens if bearer == id)

    def burdened(self, id: str, burden: Modifier) -> "Package":
        return replace(self, burdens=(*self.burdens, (id, burden))) if burden.amount else self


@dataclass(frozen=True, slots=True)
class InFlight(Corner):
    """This holds the mission that is in the air."""

    tag = "skies"
    package: Package | None = None
