"""A scenario: who comes when, and what its special rules fix. Turn 0 is the set-up."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.components.provenance import Provenance
from engine.components.vocabulary import Track

# What a line of a playbook tells the hints. base: Gulf Allies to stage from. hold: places to garrison in strength.
# take: places to fight for, in order. drop, beach: where to land.
Advice = Literal["base", "hold", "take", "drop", "beach"]


class Needs(NamedTuple):
    """What a row of a schedule waits for: an option or a nation, and the nation's least Intervention Level, if any."""

    name: str
    level: int | None


def read_needs(needs: str) -> Needs:
    name, _, level = needs.partition(":")
    return Needs(name, int(level) if level else None)


# The rows of special-rules.csv that rules ask for by name.
Fixed = Literal[
    "air-points", "air-superiority", "allies", "arrive-in-cities", "automatic-victory", "campaign", "carrier-roll",
    "coin", "distraction", "draw-margin", "even-diplomacy", "first-column", "forces", "free-mine", "gulf-boxes",
    "home-zone", "initiative", "initiative-points", "mines", "no-battle-points", "no-conversion", "no-storms",
    "objective", "open-supply", "options", "out-of-play", "sea-control", "season", "strike-points",
    "unlimited-replacements", "variant", "victory", "weather", "western-half",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Arrival:
    """`where` lists places, ships and named areas.

    `needs` is an option, a nation that must be in the game, or a nation and its least Intervention Level, as `UK:2`.
    """

    turn: int
    unit: str
    where: tuple[str, ...]
    default: str
    needs: str
    provenance: Provenance


@dataclass(frozen=True, slots=True)
class Allocation:
    """An allocation adds points to a track, at set-up or with each of these turns' reinforcements."""

    turns: range
    track: Track
    owner: str
    amount: int
    needs: str
    provenance: Provenance


@dataclass(frozen=True, slots=True)
class SpecialRule:
    turns: range
    name: str
    owner: str
    value: str
    provenance: Provenance


@dataclass(frozen=True, slots=True)
class SequenceStep:
    """`who` is a side, `first`, `second` or nobody. With `only`, the phase needs that condition."""

    phase: str
    step: str
    who: str
    only: str


@dataclass(frozen=True, slots=True)
class Scenario:
    id: str
    name: str
    rule: str
    summary: str
    turns: int
    sides: tuple[str, ...]
    side_of: Mapping[str, str]
    setup: tuple[SequenceStep, ...]
    sequence: tuple[SequenceStep, ...]
    arrivals: tuple[Arrival, ...]
    allocations: tuple[Allocation, ...]
    special_rules: Mapping[str, tuple[SpecialRule, ...]]
    playbook: Mapping[tuple[str, Advice], tuple[str, ...]] = field(default_factory=dict)
    # An air unit's `where` is the box of its base that it starts in: ready, flown or recovery.
    air_arrivals: tuple[Arrival, ...] = ()
    # Sides that no player holds. They own places and tracks, and are never waited for.
    unseated: tuple[str, ...] = ()
    # The boxes that belong to another side than their nation's.
    guests: Mapping[str, str] = field(default_factory=dict)
    # The scenario as it is under an option that gives it other forces.
    settings: Mapping[str, "Scenario"] = field(default_factory=dict)

    @property
    def advanced(self) -> bool:
        return "advanced" in self.special_rules

    @property
    def variant(self) -> str:
        """Return the name of the rules that the scenario lays over the Advanced Game, or `insurgency`, if any."""
        return self.fixed("variant", 0)

    @property
    def belligerents(self) -> tuple[str, ...]:
        return (*self.sides, *self.unseated)

    def under(self, options: Iterable[str]) -> "Scenario":
        for word in options:
            if word in self.settings:
                return self.settings[word]
        return self

    def enemies(self, side: str) -> tuple[str, ...]:
        return tuple(other for other in self.sides + self.unseated if other != side)

    def fixed(self, name: Fixed, turn: int, owner: str = "") -> str:
        """Return what a special rule fixes for this turn, or nothing."""
        for rule in self.special_rules.get(name, ()):
            if turn in rule.turns and rule.owner == owner:
                return rule.value
        return ""
