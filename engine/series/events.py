"""What the series' rules report. Units and places are ids; a `rule` is cited as `GSR 5.5.2` or `SR 8.2.3`."""

from dataclasses import dataclass
from typing import Literal

from engine.components.charts import CombatResult, FireResult
from engine.core.dice import Modifier, Roll
from engine.core.events import Event
from engine.series.state import AirLevel, Season, Weather

Manner = Literal[
    "march", "paradrop", "airmobile", "airlift", "sealift", "sail", "assault", "embark", "disembark", "rebase",
    "retreat", "advance", "displace",
]  # fmt: skip
Flight = Literal[
    "paradrop", "airmobile", "airlift", "rebase", "air-support", "helicopter-support",
    "strike", "helicopter-strike", "mining",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class TurnBegan(Event):
    tag = "turn-began"
    turn: int


@dataclass(frozen=True, slots=True)
class SegmentBegan(Event):
    """A segment began. Its `kind` is that of the Movement or Combat decision."""

    tag = "segment-began"
    side: str
    activity: Literal["movement", "combat"]
    kind: str


@dataclass(frozen=True, slots=True)
class WeatherSet(Event):
    """Without a roll, the scenario or a player fixed it. `note` says why a rolled storm is not one."""

    tag = "weather-set"
    weather: Weather
    season: Season
    roll: Roll | None = None
    note: str = ""


@dataclass(frozen=True, slots=True)
class InitiativeSet(Event):
    """The initiative was settled. The turn is contested if no side has it."""

    tag = "initiative-set"
    side: str
    why: str
    rule: str


@dataclass(frozen=True, slots=True)
class AirPointsSet(Event):
    """The `parts` add up to the points. Without a roll, the scenario fixed them."""

    tag = "air-points-set"
    side: str
    points: int
    roll: Roll | None = None
    parts: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True)
class AirSuperioritySet(Event):
    tag = "air-superiority-set"
    side: str
    level: AirLevel


@dataclass(frozen=True, slots=True)
class SeaControlRolled(Event):
    """`denied` is a roll that would have given the box to the side with no fleet in it. Only old logs have `capped`."""

    tag = "sea-control-rolled"
    box: str
    roll: Roll
    control: str
    capped: bool = False
    denied: bool = False


@dataclass(frozen=True, slots=True)
class Tested(Event):
    """A roll had to be `most` or less. `what` names the test, and `result` is a clause for what came of it."""

    tag = "tested"
    what: str
    roll: Roll
    most: int
    result: str
    rule: str


@dataclass(frozen=True, slots=True)
class MinesChanged(Event):
    """The mines in a place changed, and `markers` is what is there now."""

    tag = "mines-changed"
    place: str
    markers: tuple[int, ...]
    laid: bool


@dataclass(frozen=True, slots=True)
class Placed(Event):
    tag = "placed"
    side: str
    units: tuple[str, ...]
    at: str


@dataclass(frozen=True, slots=True)
class Delayed(Event):
    """A reinforcement has no place to arrive, and tries again next turn."""

    tag = "delayed"
    unit: str


@dataclass(frozen=True, slots=True)
class Moved(Event):
    """Units moved along a `path`, which begins where they were and may hold boxes and ships' ids.

    `why` explains a move that nobody ordered.
    """

    tag = "moved"
    side: str
    units: tuple[str, ...]
    path: tuple[str, ...]
    manner: Manner
    why: str = ""
    rule: str = ""


@dataclass(frozen=True, slots=True)
class AirDefenseFired(Event):
    """`side` is the flyer. `unit` is the unit carried or the helicopter, and empty for Air or Strike Points.

    `others` flew in its stack. A mission that was `leaving` was fired at where it took off, which is the `target`.
    One that `pressed_on` could not be aborted, and one that is `spared` loses nothing to an asterisk.
    """

    tag = "air-defense-fired"
    side: str
    flight: Flight
    unit: str
    target: str
    column: str
    roll: Roll
    result: FireResult
    others: tuple[str, ...] = ()
    leaving: bool = False
    pressed_on: bool = False
    spared: bool = False


@dataclass(frozen=True, slots=True)
class ParadropRolled(Event):
    """The Advanced Game gives a Strike `marker` instead of a step loss."""

    tag = "paradrop-rolled"
    unit: str
    at: str
    terrain: str
    roll: Roll
    step_lost: bool
    marker: int = 0


@dataclass(frozen=True, slots=True)
class VoyageRolled(Event):
    """A contested sea movement was rolled for. Patrol boats make it with no units."""

    tag = "voyage-rolled"
    side: str
    units: tuple[str, ...]
    to: str
    roll: Roll
    result: Literal["arrives", "aborts", "aborts-with-loss"]
    may_continue: bool = False


@dataclass(frozen=True, slots=True)
class AssaultDeclared(Event):
    """Marines are bound for a beach. They stay aboard until the combat segment, and attack it if it is `opposed`."""

    tag = "assault-declared"
    side: str
    units: tuple[str, ...]
    target: str
    opposed: bool = True


@dataclass(frozen=True, slots=True)
class AssaultFailed(Event):
    """An assault was thrown back by defenders who stayed, or else called off because no attack could be made."""

    tag = "assault-failed"
    units: tuple[str, ...]
    target: str
    repulsed: bool


@dataclass(frozen=True, slots=True)
class BeachheadChanged(Event):
    """A beachhead was placed or removed. One that is removed may be placed again from turn `back`."""

    tag = "beachhead-changed"
    side: str
    at: str
    placed: bool
    why: str = ""
    back: int = 0


@dataclass(frozen=True, slots=True)
class Committed(Event):
    """A side brought these forces to a battle."""

    tag = "committed"
    side: str
    attacking: bool
    target: str
    units: tuple[str, ...]
    lead: str
    air: int
    escort: int
    support: tuple[str, ...]
    chemical: bool = False
    aircraft: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Odds:
    """`notes` explain doubled and halved strengths. `column` is the one used, after the `shifts`."""

    attack: int
    defense: int
    terrain: str
    ratio: str
    notes: tuple[str, ...]
    shifts: tuple[Modifier, ...]
    column: int
    modifiers: tuple[Modifier, ...]


@dataclass(frozen=True, slots=True)
class BattleFought(Event):
    """`origins` are the places attacked from, and `result` is as the chart prints it.

    An attacker that is `spared` loses one step less than that, and so does a defender that is `reprieved`.
    """

    tag = "battle-fought"
    side: str
    target: str
    origins: tuple[str, ...]
    odds: Odds
    roll: Roll
    result: CombatResult
    spared: bool = False
    reprieved: bool = False


@dataclass(frozen=True, slots=True)
class StepLost(Event):
    """A unit lost a step. `why` is empty for an ordinary combat loss."""

    tag = "step-lost"
    unit: str
    at: str
    eliminated: bool
    why: str = ""
    rule: str = ""


@dataclass(frozen=True, slots=True)
class Replaced(Event):
    tag = "replaced"
    unit: str
    at: str
    rebuilt: bool
    cost: int
    track: str = "replacements"


@dataclass(frozen=True, slots=True)
class Captured(Event):
    """A side took a place that matters: a town, city, airfield, installation or island."""

    tag = "captured"
    side: str
    place: str


@dataclass(frozen=True, slots=True)
class ClearingBegan(Event):
    tag = "clearing-began"
    side: str
    place: str


@dataclass(frozen=True, slots=True)
class ClearingRolled(Event):
    """A clearing roll succeeds on `marker` or more. `draw` picked the marker, if it was turned over just now."""

    tag = "clearing-rolled"
    side: str
    place: str
    draw: Roll | None
    marker: int
    roll: Roll
    cleared: bool


@dataclass(frozen=True, slots=True)
class Scored(Event):
    tag = "scored"
    side: str
    points: int
    total: int
    why: str
    rule: str
