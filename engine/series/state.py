"""The series' corners of the state, and the words that they are written in."""

from dataclasses import dataclass, field
from typing import Literal

from engine.components.vocabulary import Constant, Mark, Track
from engine.core.state import Corner

ALLIED, NON_ALLIED, CONTESTED = "allied", "non-allied", "contested"

Weather = Literal["clear", "overcast", "storm"]
Season = Literal["dry", "wet"]
AirLevel = Literal["contested", "advantage", "superiority", "supremacy"]

# Marks on a unit that last for a segment.
MOVED = Mark("moved")
FOUGHT = Mark("fought")
# A unit that has just landed may march half its allowance after transport, or step into a city after an air assault.
HALF_MOVE = Mark("half-move")
MAY_ADVANCE = Mark("may-advance")
RETREATED = Mark("retreated")
# Marks that last for a turn. A helicopter has a mark for each mission; DAMAGED is a ship sent home.
FLOWN = Mark("flown")
FLOWN_TWICE = Mark("flown-twice")
BY_AIR = Mark("by-air")
BY_ASSAULT = Mark("by-assault")
DAMAGED = Mark("damaged")
# On a helicopter that fled to a full base, until it has rebased again.
CROWDING = Mark("crowding")

VICTORY_POINTS = Track("victory-points")
TURN_POINTS = Track("turn-points")
AIR_POINTS_LEFT = Track("air-points")
EXTRA_AIR_POINTS = Track("extra-air-points")
LOST_AIR_POINTS = Track("lost-air-points")
AIRMOBILE_POINTS = Track("airmobile-points")
REPLACEMENT_POINTS = Track("replacements")
SUBMARINE_THREAT = Track("submarine-threat")
ASW = Track("asw")
CHEMICAL_POINTS = Track("chemical-points")
INTERVENTION_LEVEL = Track("intervention")

CAPTURED_POINT_LOST = Constant("captured-point-lost")


def side_name(side: str) -> str:
    """Return a side's name as it stands before a noun."""
    names = {ALLIED: "Allied", NON_ALLIED: "non-Allied", "us": "US", "ru": "Russian", "prc": "Chinese", "coin": "COIN"}
    return names.get(side, side)


@dataclass(frozen=True, slots=True)
class Conditions(Corner):
    """`initiative` and `air_holder` are a side, or empty when contested.

    `last_initiative` is the side that most lately had the initiative, before the present turn.
    """

    tag = "conditions"
    season: Season = "dry"
    weather: Weather = "clear"
    initiative: str = ""
    air_holder: str = ""
    air_level: AirLevel = "contested"
    last_initiative: str = ""


@dataclass(frozen=True, slots=True)
class Coalition(Corner):
    """The coalition is the nations that have joined in, and the Holding Boxes open besides a side's own.

    `since` has the turn in which a schedule's `needs` came to be met, if that was after set-up. Units that are
    `delayed` found no place to arrive, and try again each turn; those that are `diverted` never come.
    """

    tag = "coalition"
    nations: tuple[str, ...] = ()
    boxes: tuple[str, ...] = ()
    since: dict[str, int] = field(default_factory=dict)
    delayed: tuple[str, ...] = ()
    diverted: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ClearingMarker:
    """A marker's value is drawn when it is first turned over, so until then nobody can know it."""

    side: str
    value: int | None = None


@dataclass(frozen=True, slots=True)
class Territory(Corner):
    """`control` holds only the places that have changed hands.

    `entered` has the hexes that will change hands in Reorganization, with the last side to enter each (SR 8.4).
    """

    tag = "territory"
    control: dict[str, str] = field(default_factory=dict)
    clearing: dict[str, ClearingMarker] = field(default_factory=dict)
    entered: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Seas(Corner):
    """`control` is a side or CONTESTED, by box. `mines` has the density of each marker in a place."""

    tag = "seas"
    control: dict[str, str] = field(default_factory=dict)
    mines: dict[str, tuple[int, ...]] = field(default_factory=dict)
    # How many mine markers have been cleared, and so are out of the game.
    cleared: int = 0
    # The ships that have laid or thickened the marker in a place.
    laid_by: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Spent(Corner):
    """This records what has been used of each limit in this segment, this phase and this turn."""

    tag = "spent"
    segment: dict[str, float] = field(default_factory=dict)
    phase: dict[str, float] = field(default_factory=dict)
    turn: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Assaults(Corner):
    """Each field is keyed by units aboard an AMPH.

    `targets` has the beach that they are bound for, `inshore` the Inshore Box in which they began the movement segment,
    and `repulsed` the beach that threw them back, which they may try again.
    """

    tag = "assaults"
    targets: dict[str, str] = field(default_factory=dict)
    inshore: dict[str, str] = field(default_factory=dict)
    repulsed: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Force:
    """A force is one side of a battle. `turned_back` is the support, by helicopter or `air`, lost to air defence."""

    side: str
    units: tuple[str, ...]
    lead: str
    air: int = 0
    escort: int = 0
    support: tuple[str, ...] = ()
    turned_back: dict[str, int] = field(default_factory=dict)
    # The air units that the Advanced Game's `air` and `escort` stand for.
    aircraft: tuple[str, ...] = ()
    escorts: tuple[str, ...] = ()
    weasels: tuple[str, ...] = ()
    # The rating that each air unit and helicopter brought, once they have met the Advanced Game's air defense.
    arrived: dict[str, int] | None = None


@dataclass(frozen=True, slots=True)
class Battle:
    """`efficiency` holds ratings that were rolled for this battle alone."""

    target: str
    attacker: Force
    defender: Force
    exploitation: bool = False
    chemical: bool = False
    efficiency: dict[str, int] = field(default_factory=dict)
    # The attackers that come from the sea.
    amphibious: tuple[str, ...] = ()
    # Whether the defender has named its units and its lead ahead of any support (SR 9.2.3).
    leads_named: bool = False
    # Where the attackers stood when the die was rolled.
    origins: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Fighting(Corner):
    """This holds the battle that is being fought, and the defenders that have still to retreat from it.

    The `sheltering` units had retreated to its hex earlier in the segment, and have yet to check for that (SR 9.8.6).
    """

    tag = "fighting"
    battle: Battle | None = None
    retreating: tuple[str, ...] = ()
    sheltering: tuple[str, ...] = ()
