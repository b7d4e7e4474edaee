"""What the series' rules can ask of a side."""

from dataclasses import dataclass
from typing import Literal

from engine.core.state import Decision

MovementKind = Literal["pregame", "initiative", "elite", "exploitation", "reaction", "basic"]
CombatKind = Literal["initiative", "exploitation", "reaction", "basic"]


@dataclass(frozen=True, slots=True)
class Placement(Decision):
    """The side sets up these units, or brings them in as reinforcements. It answers with `place`, `auto` or `done`."""

    tag = "placement"
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Movement(Decision):
    """The side has a movement segment.

    It answers with `move`, `drop`, `fly`, `airlift`, `ship`, `sail`, `assault`, `embark`, `rebase` or `done`.
    """

    tag = "movement"
    kind: MovementKind

    @property
    def stage(self) -> str:
        return self.kind if self.kind in ("elite", "exploitation") else self.tag


@dataclass(frozen=True, slots=True)
class Combat(Decision):
    """The side has a combat segment. It answers with `attack` or `done`."""

    tag = "combat"
    kind: CombatKind


@dataclass(frozen=True, slots=True)
class Defense(Decision):
    """The side names a lead unit and commits support to the battle in `Fighting`. It answers with `defend`.

    Against an attacker that names its support later, it is asked twice, and first for the `lead_only`.
    """

    tag = "defense"
    target: str
    lead_only: bool = False


@dataclass(frozen=True, slots=True)
class AttackSupport(Decision):
    """The attacker knows the defender's lead unit, and names its support. It answers with `support` or `done`."""

    tag = "attack-support"
    target: str


@dataclass(frozen=True, slots=True)
class Losses(Decision):
    """The side shares step losses among the units, with `lose`. `why` is empty for an ordinary combat loss."""

    tag = "losses"
    units: tuple[str, ...]
    steps: int
    why: str = ""
    rule: str = ""


@dataclass(frozen=True, slots=True)
class Withdrawal(Decision):
    """The defenders have a retreat result: retreat, stand, lose or done. `Fighting.retreating` have a way out.

    The stack `may_stand` before any of it has gone, and `may_pay` a step to stay once that has failed.
    """

    tag = "withdrawal"
    target: str
    may_stand: bool
    may_pay: bool = False


@dataclass(frozen=True, slots=True)
class Pursuit(Decision):
    """These units can enter the emptied hex: advance, or done once some stacking points have `advanced`."""

    tag = "pursuit"
    target: str
    units: tuple[str, ...]
    advanced: float = 0


@dataclass(frozen=True, slots=True)
class Foothold(Decision):
    """The side may place a beachhead, with `beachhead` or `done`.

    Either marines have just `landed` there by assault, or it holds the beach in the enemy's combat segment.
    """

    tag = "beachhead"
    target: str
    landed: bool = True


@dataclass(frozen=True, slots=True)
class Replacements(Decision):
    """The side spends Replacement Points.

    It answers with `restore`, `rebuild`, `done` or an order that the theater adds.
    """

    tag = "replacements"
