"""What this theater's rules report."""

from dataclasses import dataclass
from typing import Literal

from engine.core.dice import Roll
from engine.core.events import Event


@dataclass(frozen=True, slots=True)
class BaseChosen(Event):
    tag = "base-chosen"
    box: str


@dataclass(frozen=True, slots=True)
class TargetChosen(Event):
    """The target port was chosen, which only the Allies are told."""

    tag = "target-chosen"
    port: str


@dataclass(frozen=True, slots=True)
class BoatsChanged(Event):
    """A patrol boat marker moved. `before` and `after` index `BOAT_BOXES`."""

    tag = "boats-changed"
    zone: str
    before: int
    after: int
    why: str


@dataclass(frozen=True, slots=True)
class Struck(Event):
    """`points` is what air defence left of those `assigned`; with none left there is no roll."""

    tag = "struck"
    target: str
    assigned: int
    points: int
    roll: Roll | None
    hits: int


@dataclass(frozen=True, slots=True)
class LayoutChanged(Event):
    """Iran alone is told where its Naval SSM markers are so far."""

    tag = "layout-changed"
    real: tuple[str, ...]
    dummy: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SitesPlaced(Event):
    tag = "sites-placed"
    hexes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SiteChanged(Event):
    """A `dummy` change is a dummy found and removed, and `overrun` is a real marker that a ground unit removed."""

    tag = "site-changed"
    hex: str
    change: Literal["detected", "dummy", "damaged", "destroyed", "overrun", "repaired"]


@dataclass(frozen=True, slots=True)
class MissileFired(Event):
    """`at` is the sea box whose control it contests, where the ships are bound, or the ship that it strikes."""

    tag = "missile-fired"
    site: str
    at: str
    against: Literal["sea-control", "movement", "ship"]
