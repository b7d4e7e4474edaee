"""What a strike phase has declared and not yet rolled, or rolled and not yet applied (SR 23.2, 26.1.2)."""

from dataclasses import dataclass
from typing import Literal

from engine.advanced.air.package import Package
from engine.core.state import Corner

Weapon = Literal["ballistic", "cruise", "anti-ship", "drone"]


@dataclass(frozen=True, slots=True)
class Missile:
    """`launcher` is a counter's id, words for it, or nothing. A `warhead` is named only if it is not the usual one."""

    side: str
    weapon: Weapon
    launcher: str
    target: str
    nation: str = ""
    warhead: str = ""


@dataclass(frozen=True, slots=True)
class MissileHit:
    missile: Missile
    amount: int


@dataclass(frozen=True, slots=True)
class HeldResult:
    """A flyer's result has yet to be applied. `package` is its mission as it attacked."""

    package: Package
    flyer: str
    target: str
    amount: int


@dataclass(frozen=True, slots=True)
class Declared(Corner):
    """The missions themselves are in the air from their declaration, so `InFlight` has them."""

    tag = "declared-strikes"
    missiles: tuple[Missile, ...] = ()
    hits: tuple[MissileHit, ...] = ()
    held: tuple[HeldResult, ...] = ()
