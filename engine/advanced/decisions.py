"""What the Advanced Game can ask of a side."""

from dataclasses import dataclass
from typing import Literal

from engine.core.state import Decision
from engine.series.naval.voyages import Voyage


@dataclass(frozen=True, slots=True)
class InterventionChoice(Decision):
    """Choose the Intervention Levels of the side's friends, in secret: intervene, done."""

    tag = "intervention"


@dataclass(frozen=True, slots=True)
class Stationing(Decision):
    """Change the Basing Boxes that air units were set up in: station, done."""

    tag = "stationing"


@dataclass(frozen=True, slots=True)
class Listening(Decision):
    """Use the attempts on the `detection-attempts` track against HQs and Naval SSMs: listen, auto, done."""

    tag = "listening"


@dataclass(frozen=True, slots=True)
class SpecialOperations(Decision):
    """Give each special forces marker a mission; all are rolled at the end: recon, mark, raid, done."""

    tag = "special-operations"


@dataclass(frozen=True, slots=True)
class Picking(Decision):
    """Choose `count` of these air units, which may be the enemy's, to be grounded or lose a step: pick, auto."""

    tag = "picking"
    aircraft: tuple[str, ...]
    count: int
    fate: Literal["ground", "damage", "abort"]
    why: str
    rule: str


@dataclass(frozen=True, slots=True)
class Commitment(Decision):
    """Send fighters to the Air Superiority Box, in secret: commit, auto, done."""

    tag = "commitment"


@dataclass(frozen=True, slots=True)
class Pairing(Decision):
    """Match one of the side's unpaired fighters with one of the enemy's: pair, auto."""

    tag = "pairing"


@dataclass(frozen=True, slots=True)
class Scramble(Decision):
    """Meet the mission in `InFlight` with fighters from the Air Superiority Box: intercept, done."""

    tag = "scramble"


@dataclass(frozen=True, slots=True)
class SurfaceAction(Decision):
    """Each warship may strike once: engage, done."""

    tag = "surface-action"


@dataclass(frozen=True, slots=True)
class Gauntlet(Decision):
    """Take a Strike marker of this `level` on each unit and arrive, or turn back: continue, done."""

    tag = "gauntlet"
    voyage: Voyage
    level: int


@dataclass(frozen=True, slots=True)
class NuclearStrikes(Decision):
    """nuke, done."""

    tag = "nuclear-strikes"


@dataclass(frozen=True, slots=True)
class MissileStrikes(Decision):
    """ballistic, cruise, fire, done."""

    tag = "missile-strikes"


@dataclass(frozen=True, slots=True)
class AirStrikes(Decision):
    """Wild Weasels, other air units, helicopters, HQs and ships, in that order: airstrike, bombard, engage, done."""

    tag = "air-strikes"


@dataclass(frozen=True, slots=True)
class Logistics(Decision):
    """Spend Supply Points in a supply phase: resupply, build, done."""

    tag = "logistics"
