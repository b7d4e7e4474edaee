"""The damage that stands on the map."""

from dataclasses import dataclass, field

from engine.core.state import Corner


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
