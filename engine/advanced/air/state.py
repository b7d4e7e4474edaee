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
    """`committed` is each side's secret choice of fighters until both have chosen; `pairs` are engaged.

    `runways_lost` have been captured or destroyed since air units were last grounded for that (SR 22.6.1). `pilots` has
    each skill that was drawn by lot (SR 15.2.4), and `carriers` the ship of each air unit that has changed wings. The
    air units of the `sunk` ships are set aside (SR 27.4.1).
    """

    tag = "air-forces"
    units: dict[str, Squadron] = field(default_factory=dict)
    committed: dict[str, tuple[str, ...]] = field(default_factory=dict)
    pairs: tuple[tuple[str, str], ...] = ()
    without_runways: tuple[str, ...] = ()
    runways_lost: tuple[str, ...] = ()
    pilots: dict[str, int] = field(default_factory=dict)
    carriers: dict[str, str] = field(default_factory=dict)
    sunk: tuple[str, ...] = ()

    def seen_by(self, side: str | None) -> "AirForces":
        return replace(self, committed={owner: ids for owner, ids in self.committed.items() if owner == side})
