"""The tables on the player aid cards, and the rules' single numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from engine.components.provenance import Provenance
from engine.components.vocabulary import Track

# Movement is counted in sixths of a point, so that halves and thirds are exact.
SIXTHS = 6


@dataclass(frozen=True, slots=True)
class Figure:
    """A figure is a constant's value, and where it comes from."""

    value: int
    rule: str
    provenance: Provenance
    meaning: str


@dataclass(frozen=True, slots=True)
class TrackScale:
    """A track is a number that the game keeps for a side, a nation or a gulf."""

    id: Track
    name: str
    most: int


@dataclass(frozen=True, slots=True)
class CombatResult:
    attacker: int
    defender: int
    retreat: bool

    def __str__(self) -> str:
        return f"{self.attacker or '-'}/{self.defender or '-'}{'R' if self.retreat else ''}"


@dataclass(frozen=True, slots=True)
class FireResult:
    """`points` of support turn back, and any at all abort a transport; `loss` is the chart's asterisk."""

    points: int
    loss: bool

    def __str__(self) -> str:
        return f"{'*' if self.loss else ''}{self.points or '-'}"


@dataclass(frozen=True, slots=True)
class Charts:
    """Rows are keyed by the modified roll; read them with `row`."""

    combat_columns: Mapping[str, Mapping[Fraction, int]]
    combat_results: Mapping[int, tuple[CombatResult, ...]]
    movement_costs: Mapping[str, Mapping[str, int | None]]
    air_defense: Mapping[int, Mapping[str, FireResult]]
    paradrop: Mapping[int, Mapping[str, bool]]
    # By the roll, then the side, then the first turn of each column.
    air_points: Mapping[int, Mapping[str, Mapping[int, int]]]
    # By the first turn of each row, then the power.
    combined_replacements: Mapping[int, Mapping[str, int]]
    # The Advanced Game's, by file name. `results` are read by a roll; `columns` say in which column to read it.
    results: Mapping[str, Mapping[int, Mapping[str, str]]]
    columns: Mapping[str, Mapping[str, Mapping[str, str]]]

    def result(self, chart: str, column: str, roll: int) -> str:
        """Return a chart's result, which is empty for no effect."""
        return self.results[chart][row(self.results[chart], roll)][column]

    def column_for(self, chart: str, value: int) -> str:
        """Return a value's column in a chart that heads each with the least value that uses it, as `value 5`."""
        headings = {int(name[6:]): name for name in next(iter(self.results[chart].values())) if name != "local"}
        return headings[row(headings, value)]

    def combat_result(self, column: int, roll: int) -> CombatResult:
        return self.combat_results[row(self.combat_results, roll)][column - 1]


def row(table: Mapping[int, object], value: int) -> int:
    """Return the last row that starts at or below a value. A roll past either end uses the end row."""
    return max((key for key in table if key <= value), default=min(table))
