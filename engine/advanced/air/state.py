"""Where each air unit is."""

from dataclasses import dataclass, field, replace
from typing import Literal

from engine.core.state import Corner

AirBox = Literal["ready", "superiority", "mission", "flown", "aborted", "recovery", "eliminated"]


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
