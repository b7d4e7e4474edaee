"""A mission, and those that are in the air."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.core.dice import Modifier
from engine.core.state import Corner

# What flies in a mission that has no counter: a missile or a ship's salvo, and a Mine marker (SR 23.6).
MISSILE = "missile"
MINE = "mine"
Task = Literal[
    "strike", "support", "mining", "paradrop", "airlift", "airmobile", "rebase",
    "cruise", "salvo", "ballistic", "drone", "patrol",
]  # fmt: skip
Stage = Literal["detection", "sam", "aaa"]
TRANSPORTS = ("paradrop", "airlift", "airmobile")
MISSILES = ("cruise", "salvo", "ballistic", "drone")


@dataclass(frozen=True, slots=True)
class Package:
    """A package is one mission. Its `place` is empty for a target that is a track."""

    side: str
    task: Task
    place: str
    # All that are still going on, escorts apart: air units, a helicopter, carried units, MISSILE or MINE.
    flyers: tuple[str, ...]
    escorts: tuple[str, ...] = ()
    target: str = ""
    # Whether the strikers that can stand off do so, those that go in `close` apart (SR 15.2.8).
    standoff: bool = False
    intercepted: tuple[str, ...] = ()
    # Those that set out with it and have dropped out.
    gone: tuple[str, ...] = ()
    # The modifiers that each flyer has picked up on the way.
    burdens: tuple[tuple[str, Modifier], ...] = ()
    # Those of the flyers that are there for Defense Suppression.
    weasels: tuple[str, ...] = ()
    detected: bool = False
    # Whether it was detected in time to be intercepted.
    early: bool = False
    number: int = 0
    close: tuple[str, ...] = ()
    # Whether its strikers count as Wild Weasels, whatever their counters say.
    weasel_strike: bool = False
    # Each Wild Weasel that goes for another track than `target`, with that track (SR 23.3).
    other_targets: tuple[tuple[str, str], ...] = ()
    # Whether its air units are still a secret (SR 29.2.1).
    concealed: bool = False
    # The flyer that the defenses are firing at.
    facing: str = ""
    # The rolls for which a ship's side chose its track over its ships' own values (SR 17.1.5.1.3).
    by_land: tuple[Stage, ...] = ()
    # Of a move by air: where it set out, the hexes that it may fly, and the nation whose Airmobile Points carry it.
    origin: str = ""
    reach: int = 0
    pool: str = ""
    # One that is `leaving` is under fire where it takes off. Nothing turns back one that is `fleeing`.
    leaving: bool = False
    fleeing: bool = False
    # Under Standard air defense: the strike value that it still has, and the Air Points that escort it (SR 29.1.2).
    points: int = 0
    escort: int = 0

    @property
    def strikers(self) -> tuple[str, ...]:
        """Return the flyers that the mission is flown for."""
        return tuple(id for id in self.flyers if id not in self.weasels)

    def stands_off(self, id: str) -> bool:
        """Return whether a striker was told to stand off."""
        return self.standoff and id not in self.close

    def borne_by(self, id: str) -> tuple[Modifier, ...]:
        return tuple(burden for bearer, burden in self.burdens if bearer == id)

    def burdened(self, id: str, burden: Modifier) -> "Package":
        return replace(self, burdens=(*self.burdens, (id, burden))) if burden.amount else self

    def seen_by(self, side: str | None) -> "Package":
        if not self.concealed or side == self.side:
            return self
        shown = Package(self.side, self.task, self.place, (), (), self.target, number=self.number, concealed=True)
        return replace(shown, detected=self.detected, early=self.early)


@dataclass(frozen=True, slots=True)
class InFlight(Corner):
    """This holds the missions that are in the air, in the order of their launch."""

    tag = "skies"
    missions: tuple[Package, ...] = ()

    def seen_by(self, side: str | None) -> "InFlight":
        return InFlight(tuple(package.seen_by(side) for package in self.missions)) if self.missions else self
