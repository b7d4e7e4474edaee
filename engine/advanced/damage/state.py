"""The damage that stands on the map."""

from dataclasses import dataclass, field

from engine.components.vocabulary import Mark
from engine.core.state import Corner
from engine.series.territory import DESTROYED

# On a beachhead that strikes have turned to its No Supply side, until the Reorganization Phase (SR 27.7.3).
NO_SUPPLY = Mark("no-supply")


@dataclass(frozen=True, slots=True)
class Hit:
    """A hit is a runway's Collateral Damage marker: the sum of this phase's results on it, and who got them.

    `level` is 3 for Destroyed, and 0 where no roll is due but its helicopters may still have to leave.
    """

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

    def under_repair(self, id: str) -> bool:
        """Return whether an installation was destroyed, and has been rebuilt but still has a marker (SR 27.9.1)."""
        return id in self.scored and self.levels.get(id, 0) < DESTROYED
