"""What the Advanced Game can ask of a side."""

from dataclasses import dataclass
from typing import Literal

from engine.core.state import Decision
from engine.series.naval.voyages import Voyage


@dataclass(frozen=True, slots=True)
class InterventionChoice(Decision):
    """The side chooses its friends' Intervention Levels in secret. It answers with `intervene` or `done`."""

    tag = "intervention"


@dataclass(frozen=True, slots=True)
class Stationing(Decision):
    """The side may change the Basing Boxes that air units were set up in. It answers with `station` or `done`."""

    tag = "stationing"


@dataclass(frozen=True, slots=True)
class Listening(Decision):
    """The side spends its detection attempts on HQs and Naval SSMs. It answers with `listen`, `auto` or `done`."""

    tag = "listening"


@dataclass(frozen=True, slots=True)
class SpecialOperations(Decision):
    """Special forces get missions, all rolled at the end. The side answers with `recon`, `mark`, `raid` or `done`."""

    tag = "special-operations"


@dataclass(frozen=True, slots=True)
class Picking(Decision):
    """The side picks `count` of these air units, which may be the enemy's, to be grounded or lose a step.

    It answers with `pick` or `auto`.
    """

    tag = "picking"
    aircraft: tuple[str, ...]
    count: int
    fate: Literal["ground", "damage", "abort"]
    why: str
    rule: str


@dataclass(frozen=True, slots=True)
class Commitment(Decision):
    """The side sends fighters to the Air Superiority Box in secret. It answers with `commit`, `auto` or `done`."""

    tag = "commitment"


@dataclass(frozen=True, slots=True)
class Pairing(Decision):
    """The side matches one of its unpaired fighters with one of the enemy's. It answers with `pair` or `auto`."""

    tag = "pairing"


@dataclass(frozen=True, slots=True)
class Scramble(Decision):
    """Fighters in the Air Superiority Box may meet the mission in `InFlight`. The answer is `intercept` or `done`."""

    tag = "scramble"


@dataclass(frozen=True, slots=True)
class SurfaceAction(Decision):
    """Each warship may strike once. The side answers with `engage` or `done`."""

    tag = "surface-action"


@dataclass(frozen=True, slots=True)
class Gauntlet(Decision):
    """The units may `continue`, each with a Strike marker of this `level`, or turn back with `done`."""

    tag = "gauntlet"
    voyage: Voyage
    level: int


@dataclass(frozen=True, slots=True)
class NuclearStrikes(Decision):
    """The side may make nuclear attacks. It answers with `nuke` or `done`."""

    tag = "nuclear-strikes"


@dataclass(frozen=True, slots=True)
class MissileStrikes(Decision):
    """The side may launch missiles. It answers with `ballistic`, `cruise`, `fire` or `done`."""

    tag = "missile-strikes"


@dataclass(frozen=True, slots=True)
class AirStrikes(Decision):
    """Wild Weasels, other air units, helicopters, HQs and ships strike, in that order.

    The side answers with `airstrike`, `bombard`, `engage` or `done`.
    """

    tag = "air-strikes"


@dataclass(frozen=True, slots=True)
class Logistics(Decision):
    """The side spends Supply Points in a supply phase. It answers with `resupply`, `build` or `done`."""

    tag = "logistics"
