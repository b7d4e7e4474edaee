"""What happened, and who may know."""

from dataclasses import dataclass
from typing import ClassVar

from engine.core.dice import Roll
from engine.core.tagged import Tagged


class Event(Tagged):
    __slots__ = ()
    family: ClassVar[str] = "event"


@dataclass(frozen=True, slots=True)
class Notice:
    """A notice goes to the sides in its `audience`, which can be empty. An audience of None is everyone."""

    event: Event
    turn: int
    audience: tuple[str, ...] | None = None

    def seen_by(self, side: str | None) -> bool:
        return self.audience is None or side in self.audience


@dataclass(frozen=True, slots=True)
class PhaseBegan(Event):
    tag = "phase-began"
    phase: str


@dataclass(frozen=True, slots=True)
class PhaseEnded(Event):
    tag = "phase-ended"
    phase: str


@dataclass(frozen=True, slots=True)
class TrackChanged(Event):
    tag = "track-changed"
    track: str
    owner: str
    change: int
    value: int
    why: str
    rule: str


@dataclass(frozen=True, slots=True)
class Sealed(Event):
    """A side made a secret choice, and is bound to it by the hash."""

    tag = "sealed"
    side: str
    what: str
    digest: str


@dataclass(frozen=True, slots=True)
class Unsealed(Event):
    tag = "unsealed"
    side: str
    what: str
    value: str
    salt: str
    void: bool = False


@dataclass(frozen=True, slots=True)
class Reseeded(Event):
    """The game was restored from a copy. From here on the dice come from the seed that has this SHA-256."""

    tag = "reseeded"
    commitment: str


@dataclass(frozen=True, slots=True)
class CarriedOver(Event):
    """The game goes on under corrected rules. `lost` names the owner's corrections that they have no place for."""

    tag = "carried-over"
    begun: bool
    lost: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    """The game ended. It is a draw if there is no winner."""

    tag = "game-ended"
    winner: str | None
    reason: str
    rule: str


@dataclass(frozen=True, slots=True)
class StepSkipped(Event):
    tag = "step-skipped"
    step: str


@dataclass(frozen=True, slots=True)
class Umpired(Event):
    """An umpire made a correction, which is told in words that give no secret away."""

    tag = "umpired"
    what: str
    roll: Roll | None = None


@dataclass(frozen=True, slots=True)
class RolledBack(Event):
    """The game went back to the start of a phase.

    This voids the `rolls`, and all that followed the public entry numbered `after`.
    """

    tag = "rolled-back"
    after: int
    turn: int
    phase: str
    from_turn: int
    rolls: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Drawn(Event):
    """An umpire made a secret draw, which is shown to the side that it was made for."""

    tag = "drawn"
    value: int
    faces: int


@dataclass(frozen=True, slots=True)
class Delegated(Event):
    """A side is told in private what its plan or doctrine did, or why it did not."""

    tag = "delegated"
    side: str
    note: str
