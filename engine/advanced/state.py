"""The Advanced Game's corners of the state, and the words that they are written in."""

from dataclasses import dataclass, field, replace
from typing import Literal

from engine.components.vocabulary import Limit, Limits, Mark, Track
from engine.core.dice import Modifier
from engine.core.state import Corner

# The Basing Boxes that are no place on the board: Iran's, Russia's or China's own, and Israel's.
IRAN_BASE, HOME_BASE, ISRAEL_BASE = "iran", "home", "israel"
# What flies in a mission that has no counter: a missile, or a ship's salvo.
MISSILE = "missile"

# Marks on a unit. A ship is DETECTED for point detection, and AREA_DETECTED for area detection.
STRIKE_MARKS = (Mark("strike-1"), Mark("strike-2"))
DETECTED = Mark("detected")
AREA_DETECTED = Mark("area-detected")
UNSUPPLIED = Mark("unsupplied")
ISOLATED = Mark("isolated")

AirBox = Literal["ready", "superiority", "mission", "flown", "aborted", "recovery", "eliminated"]
Task = Literal[
    "strike", "support", "paradrop", "airlift", "airmobile", "rebase", "cruise", "salvo", "ballistic", "drone", "patrol"
]
Errand = Literal["recon", "targeting", "raid"]

SUPPLY_POINTS = Track("supply-points")
SOF_MARKERS = Track("sof")
BALLISTIC_MISSILES = Track("ballistic-missiles")
CRUISE_MISSILES = Track("cruise-missiles")
NUCLEAR_WEAPONS = Track("nuclear-weapons")
DETECTION_TRACK = Track("detection")
SAMS = Track("sams")
AAA = Track("aaa")
AWACS = Track("awacs")
BOAT_RESERVE = Track("boat-reserve")
PORTS_DESTROYED = Track("ports-destroyed")
REFITTED = Limits[str]("phase", "refitted {}")
HQ_CALLED = Limits[str]("turn", "hq {}")
SORTIES_A_TURN = Limits[str]("turn", "sortie {}")
ENGAGED = Limits[str]("phase", "engaged {}")
NUCLEAR_ATTACKS = Limit("phase", "nuclear")
MISSILES_FIRED = Limit("phase", "missiles")
LAUNCHED = Limits[str]("phase", "launched {}")


@dataclass(frozen=True, slots=True)
class Squadron:
    """`base` is a Holding Box, a carrier, IRAN_BASE or HOME_BASE."""

    base: str
    box: AirBox = "ready"
    reduced: bool = False


@dataclass(frozen=True, slots=True)
class AirForces(Corner):
    """`committed` is each side's secret choice of fighters until both have chosen; `pairs` are about to fight."""

    tag = "air-forces"
    units: dict[str, Squadron] = field(default_factory=dict)
    committed: dict[str, tuple[str, ...]] = field(default_factory=dict)
    pairs: tuple[tuple[str, str], ...] = ()
    without_runways: tuple[str, ...] = ()

    def seen_by(self, side: str | None) -> "AirForces":
        return replace(self, committed={owner: ids for owner, ids in self.committed.items() if owner == side})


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


@dataclass(frozen=True, slots=True)
class Hit:
    """A hit is the worst marker that a target took in this phase, 3 for destroyed, and who gave it."""

    side: str
    level: int
    nuclear: bool = False


@dataclass(frozen=True, slots=True)
class Damage(Corner):
    """Damage is kept by target.

    `levels` has the markers on all but units, 3 for destroyed; what is `ruined` is never repaired. `dock_closed` is
    whether Diego Garcia's port has had Strike 2 or worse, and is not yet fully repaired. `scored` has the
    installations that have been destroyed and not yet fully repaired, so that destroying them again pays nothing.
    """

    tag = "damage"
    levels: dict[str, int] = field(default_factory=dict)
    targeted: dict[str, int] = field(default_factory=dict)
    ruined: tuple[str, ...] = ()
    collateral: dict[str, Hit] = field(default_factory=dict)
    dock_closed: bool = False
    scored: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Operation:
    side: str
    nation: str
    errand: Errand
    target: str


@dataclass(frozen=True, slots=True)
class SpecialForces(Corner):
    """This holds the missions that are declared and not yet rolled, and the turn each lost Israeli marker returns."""

    tag = "special-forces"
    declared: tuple[Operation, ...] = ()
    israelis_return: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Intentions(Corner):
    """This holds each side's Intervention Levels, by nation, until both have chosen."""

    tag = "intentions"
    levels: dict[str, dict[str, int]] = field(default_factory=dict)

    def seen_by(self, side: str | None) -> "Intentions":
        return Intentions({owner: levels for owner, levels in self.levels.items() if owner == side})


@dataclass(frozen=True, slots=True)
class Nuclear(Corner):
    """`markers` are the places of full yields. `affected` nations were hit before the one withdrawal check."""

    tag = "nuclear"
    released: bool = False
    markers: tuple[str, ...] = ()
    detonated: bool = False
    affected: tuple[str, ...] = ()
    checked: bool = False
    withdrawing: tuple[str, ...] = ()
