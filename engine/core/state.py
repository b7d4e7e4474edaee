"""Everything that a game is at one moment. All of it can be saved."""

from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Annotated, ClassVar, NamedTuple, Self

from pydantic import PlainSerializer, PlainValidator

from engine.components.vocabulary import Mark
from engine.core.tagged import Tagged, dump, load

if TYPE_CHECKING:
    from engine.core.game import Game

# Where a piece is when it is nowhere on the board. One that has yet to come has no piece at all.
ARRIVING = "arriving"
ELIMINATED = "eliminated"

# On a piece that is played with its other counter, in `Components.second_forms`.
SECOND_FORM = Mark("second-form")
# On a ship that has been turned over to the SAG on its back, for good.
SAG_SIDE = Mark("sag-side")


class Step(Tagged):
    """A step is something left to do. Running it may push further steps, or ask for a decision."""

    __slots__ = ()
    family: ClassVar[str] = "step"

    def run(self, game: "Game") -> None:
        raise NotImplementedError

    def skip(self, game: "Game") -> None:
        """Do what must still happen, for the game to go on, when an umpire has the step passed over."""

    @property
    def title(self) -> str:
        """Return the name that traces and the umpire use for the step."""
        return self.tag


@dataclass(frozen=True, slots=True)
class Decision(Tagged):
    """A decision is something that a side owes. Everyone sees it, so it holds no secret."""

    family: ClassVar[str] = "decision"
    side: str

    @property
    def stage(self) -> str:
        """Return the name that a plan uses for the decision."""
        return self.tag


class Corner(Tagged):
    """A corner is one contributor's part of the state.

    Every field has a default, and its mappings are never changed in place.
    """

    __slots__ = ()
    family: ClassVar[str] = "corner"

    def seen_by(self, side: str | None) -> Self:
        """Return the corner without what that side may not know. A side of None is the public."""
        return self


SavedStep = Annotated[Step, PlainValidator(partial(load, Step)), PlainSerializer(dump)]
SavedDecision = Annotated[Decision, PlainValidator(partial(load, Decision)), PlainSerializer(dump)]
SavedCorner = Annotated[Corner, PlainValidator(partial(load, Corner)), PlainSerializer(dump)]


@dataclass(frozen=True, slots=True)
class Run(Step):
    """This runs a step by its name in the ruleset, where an option can replace it."""

    tag = "run"
    name: str
    side: str = ""

    def run(self, game: "Game") -> None:
        game.rules.steps[self.name](game, self.side)

    @property
    def title(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Waiting(Step):
    """The agenda stops here until each of the decisions is answered."""

    tag = "waiting"
    decisions: tuple[SavedDecision, ...]


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece is `at` a place, or the id of the ship that carries it. Its `marks` are kept sorted."""

    id: str
    at: str
    reduced: bool = False
    marks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: str | None
    reason: str
    rule: str


@dataclass(frozen=True, slots=True)
class Tracks(Corner):
    """The values are kept by track, then by owner."""

    tag = "tracks"
    values: dict[str, dict[str, int]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Allegiances(Corner):
    """Some branches fight for another side than their nation's. This is settled before any of them is in play."""

    tag = "allegiances"
    branches: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Asked(Corner):
    """This counts how often each side has come to each stage, so that a plan can tell one segment from the next."""

    tag = "asked"
    counts: dict[str, int] = field(default_factory=dict)

    def count(self, side: str, stage: str) -> int:
        return self.counts.get(f"{side} {stage}", 0)

    def plus(self, decision: Decision) -> "Asked":
        return Asked(
            {**self.counts, f"{decision.side} {decision.stage}": self.count(decision.side, decision.stage) + 1}
        )


@dataclass(frozen=True, slots=True)
class Excused(Corner):
    """The steps with these titles are passed over whenever they fail, by an umpire's ruling."""

    tag = "excused"
    steps: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Overtime(Corner):
    """The players have agreed to play so many turns more than the scenario has."""

    tag = "overtime"
    turns: int = 0


@dataclass(frozen=True, slots=True)
class Seal:
    side: str
    what: str
    digest: str
    value: str
    salt: str


@dataclass(frozen=True, slots=True)
class Seals(Corner):
    """These secret choices are still unopened. Those that were rolled back are `void`, and are opened all the same."""

    tag = "seals"
    seals: tuple[Seal, ...] = ()
    void: tuple[Seal, ...] = ()

    def seen_by(self, side: str | None) -> "Seals":
        return Seals(tuple(seal if seal.side == side else replace(seal, value="", salt="") for seal in self.seals))


class Chosen(NamedTuple):
    """An option that a game is played with. `value` is empty where it has no choice."""

    id: str
    value: str


@lru_cache(maxsize=1024)
def read_option(word: str) -> Chosen:
    """Read one of a state's `options`, which is `id` or `id=value`."""
    id, _, value = word.partition("=")
    return Chosen(id, value)


@dataclass(frozen=True, slots=True)
class State:
    """The last step of the agenda is the next to run."""

    scenario: str
    options: tuple[str, ...] = ()
    turn: int = 0
    phase: str = ""
    agenda: tuple[SavedStep, ...] = ()
    pieces: tuple[Piece, ...] = ()
    corners: tuple[SavedCorner, ...] = ()
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class Ledger:
    """The ledger holds what undo and rollback leave alone: each stream's draws, and each side's decision number."""

    draws: dict[str, int] = field(default_factory=dict)
    serials: dict[str, int] = field(default_factory=dict)
