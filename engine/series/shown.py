"""A feature says here, as plain data, what pictures show of it. The art is in `render/`."""

from typing import Literal, NamedTuple

from engine.components.vocabulary import Mark
from engine.core.events import Event
from engine.core.ruleset import Gather, Value
from engine.series.events import Manner

# A `chemical` marker is a persistent one, and `gas` lasts for a turn.
MarkerKind = Literal[
    "counter-air", "chemical", "gas", "HQ bridge", "special forces", "nuclear", "submarine", "THAAD", "airhead"
]


class MapMarker(NamedTuple):
    """A marker has a `number` and a `face` if it is told from others of its kind. `badges` are marks that lie on it."""

    place: str
    kind: MarkerKind
    side: str = ""
    number: int | None = None
    face: str = ""
    badges: tuple[str, ...] = ()


class Badge(NamedTuple):
    """A badge shows a mark on a unit. The lower its `rank`, the graver it is."""

    words: str
    shape: Literal["triangle", "trench", "half trench"]
    rank: int
    letter: str = ""


class Trail(NamedTuple):
    """A trail is where an event took place. With a `manner`, it is drawn as an arrow."""

    side: str
    path: tuple[str, ...]
    manner: Manner | None


class SupplyArea(NamedTuple):
    """These are the hexes where a side is in supply, and its units that are not."""

    hexes: frozenset[str]
    cut_off: frozenset[str]


MAP_MARKERS: Gather[None, MapMarker] = Gather()
TRAILS: Gather[Event, Trail] = Gather()
# A game that has its own way of tracing supply gives this for a side.
SUPPLY_AREA: Value[str, SupplyArea | None] = Value()
# The legend is of no one game, so these are not among a game's rules.
BADGES: dict[Mark, Badge] = {}
