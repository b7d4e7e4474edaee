"""Everything that a campaign is at one moment. All of it can be saved, so a new field needs a default."""

from dataclasses import dataclass, field
from typing import Literal

from engine.campaign.theaters import HOME, NATIONS, SIDES
from engine.options.submarines.pool import Hunters, Marker

Kind = Literal["foot", "heavy", "helicopter", "air", "ship"]
Lift = Literal["", "air", "sea"]
Points = Literal["sof", "cruise-missiles", "ballistic-missiles", "supply-points", "replacements"]
Stage = Literal["lobby", "season", "war", "over"]
# How reinforcements are scheduled: by each theater's own list, by SS4 2.5.1.1 or by SS4 2.5.1.2.
Scheduling = Literal["printed", "master", "free"]


@dataclass(frozen=True, slots=True)
class Force:
    """A force is one counter.

    With `due` it is on its way, and arrives in that turn's Reinforcement Phase; 0 is the set-up. One that has an
    `origin` left that theater, and ties up `bulk` stacking points of its `lift` at both ends. `listed` has the turn
    that each theater's own schedule gives it. `like` is the counter of Iran whose values it would have there. A bomber
    that is `lent` goes back to its national box at the end of the turn. It can fly again after the turn `flown`.
    """

    id: str
    nation: str
    kind: Kind
    type: str = ""
    service: str = ""
    formation: str = ""
    bulk: float = 0
    theater: str = HOME
    due: int | None = None
    origin: str = ""
    lift: Lift = ""
    box: str = ""
    aboard: str = ""
    reduced: bool = False
    lost: bool = False
    marks: tuple[str, ...] = ()
    listed: tuple[tuple[str, int], ...] = ()
    like: str = ""
    flown: int = 0
    lent: bool = False

    @property
    def side(self) -> str:
        return NATIONS[self.nation].side

    @property
    def power(self) -> str:
        return NATIONS[self.nation].power

    @property
    def ground(self) -> bool:
        return self.kind not in ("air", "ship")

    @property
    def in_wing(self) -> bool:
        """Return whether this air unit belongs to its ship. The Marines' F-35B is only a guest (GSR 16.9)."""
        return self.kind == "air" and bool(self.aboard) and (self.nation, self.type) != ("US", "F-35B")

    @property
    def scheduled(self) -> bool:
        """Return whether this is a reinforcement that has been in no theater yet."""
        return self.due is not None and not self.origin


@dataclass(frozen=True, slots=True)
class Shipment:
    """A shipment is points that are on their way."""

    what: str
    nation: str
    amount: int
    origin: str
    theater: str
    due: int


@dataclass(frozen=True, slots=True)
class Verdict:
    """A verdict without a `winner` is a draw."""

    winner: str
    automatic: bool = False


@dataclass(slots=True)
class Front:
    """A front is one theater.

    Iran's is a copy of what its game says, except that the set-up begins when it is `open`. `ready` has the sides that
    have finished the turn, and `claims` the verdict that each has stated. `gauges` are a companion's tracks, such as
    `asw`; `stock` is Iran's points, by `track nation`.
    """

    scenario: str
    open: bool = False
    turn: int = 0
    weather: str = "clear"
    score: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 0))
    levels: dict[str, int] = field(default_factory=dict)
    since: dict[str, int] = field(default_factory=dict)
    ready: list[str] = field(default_factory=list)
    claims: dict[str, Verdict] = field(default_factory=dict)
    verdict: Verdict | None = None
    gauges: dict[str, int] = field(default_factory=dict)
    stock: dict[str, int] = field(default_factory=dict)
    shipments: list[Shipment] = field(default_factory=list)
    suppressed: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    ticked: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Ocean:
    """This holds the submarine markers of the Pacific or the Atlantic.

    `combined` is SS1 2.0, and `bluffs` the option of SS1 1.4. `dealt` is how many each nation has been owed, and
    `hunters` what a side has reported in a box, by `side box`.
    """

    markers: tuple[Marker, ...] = ()
    combined: bool = False
    bluffs: bool = False
    dealt: dict[str, int] = field(default_factory=dict)
    hunters: dict[str, Hunters] = field(default_factory=dict)


@dataclass(slots=True)
class Campaign:
    """`choosers` are the roles that have still to speak on the season, and `draws` counts each stream of the dice.

    `excluded` powers take no part. `paid` has the theater that paid for each option that applies to all, `sent` the
    missiles and the shipping of each turn, and `damage` the strikes on the shared boxes.
    """

    fronts: dict[str, Front] = field(default_factory=dict)
    scenario: str = ""
    stage: Stage = "lobby"
    season: str = ""
    choosers: list[str] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)
    scheduling: Scheduling = "printed"
    forces: dict[str, Force] = field(default_factory=dict)
    paid: dict[str, str] = field(default_factory=dict)
    sent: dict[str, int] = field(default_factory=dict)
    damage: dict[str, int] = field(default_factory=dict)
    oceans: dict[str, Ocean] = field(default_factory=dict)
    draws: dict[str, int] = field(default_factory=dict)
