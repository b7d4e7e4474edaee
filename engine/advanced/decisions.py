"""What the Advanced Game can ask of a side."""

from dataclasses import dataclass
from typing import ClassVar

from engine.core.state import Decision


@dataclass(frozen=True, slots=True)
class InterventionChoice(Decision):
    """The side chooses its friends' Intervention Levels in secret. It answers with `intervene` or `done`."""

    tag = "intervention"


@dataclass(frozen=True, slots=True)
class Listening(Decision):
    """The side spends its detection attempts on HQs, artillery and Naval SSMs, with `listen`, `auto` or `done`."""

    tag = "listening"


@dataclass(frozen=True, slots=True)
class SpecialOperations(Decision):
    """Special forces get missions, all rolled at the end. The side answers with `recon`, `mark`, `raid` or `done`."""

    tag = "special-operations"


@dataclass(frozen=True, slots=True)
class NextMission(Decision):
    """A side that has said `stepwise` picks a mission to `resolve`, or rolls the rest in order with `auto`."""

    tag = "next-mission"


@dataclass(frozen=True, slots=True)
class Gunfire(Decision):
    """The sides take turns to `bombard` with one `kind` of unit. A side that says `done` makes no more such strikes."""

    kind: ClassVar[str]


@dataclass(frozen=True, slots=True)
class HqStrikes(Gunfire):
    tag = "hq-strikes"
    kind = "hq"


@dataclass(frozen=True, slots=True)
class ArtilleryStrikes(Gunfire):
    tag = "artillery-strikes"
    kind = "artillery"
