"""The Advanced Game's corners of the state, and the words that they are written in."""

from dataclasses import dataclass, field
from typing import Literal

from engine.components.vocabulary import Limit, Limits, Mark, Track
from engine.core.state import Corner

# The Basing Boxes that are no place on the board: Iran's, Russia's or China's own, and Israel's.
IRAN_BASE, HOME_BASE, ISRAEL_BASE = "iran", "home", "israel"

# Marks on a unit. A ship is DETECTED for point detection, and AREA_DETECTED for area detection.
STRIKE_MARKS = (Mark("strike-1"), Mark("strike-2"))
DETECTED = Mark("detected")
AREA_DETECTED = Mark("area-detected")
UNSUPPLIED = Mark("unsupplied")
ISOLATED = Mark("isolated")
# An HQ or artillery unit is short of one use, or of two.
USED_MARKS = (Mark("used-1"), Mark("used-2"))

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
HQ_STRUCK = Limits[str]("phase", "bombarded {}")
HQ_SUPPORTED = Limits[str]("segment", "{} gave support")
NUCLEAR_ATTACKS = Limit("phase", "nuclear")
LAUNCHED = Limits[str]("phase", "launched {}")


@dataclass(frozen=True, slots=True)
class Operation:
    """A `blind` one waits on a recon of its target. It `joins` so many markers that are on the same mission."""

    side: str
    nation: str
    errand: Errand
    target: str
    blind: bool = False
    joins: int = 0


@dataclass(frozen=True, slots=True)
class SpecialForces(Corner):
    """This holds the missions that are `declared` and not yet rolled, and the turn each lost Israeli marker returns.

    `idle` markers found nothing to do, and have yet to roll for survival. `used` has the nation of each marker in the
    Used box, and `targeted_by` the side that placed each Target marker. A side in `stepwise` picks each mission that
    it rolls in this phase.
    """

    tag = "special-forces"
    declared: tuple[Operation, ...] = ()
    israelis_return: tuple[int, ...] = ()
    idle: tuple[Operation, ...] = ()
    used: tuple[str, ...] = ()
    targeted_by: dict[str, str] = field(default_factory=dict)
    stepwise: tuple[str, ...] = ()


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
