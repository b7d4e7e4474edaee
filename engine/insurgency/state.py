"""Who is who in an insurgency, its corners of the state, and its events."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.components.board import Board
from engine.components.counters import Counter
from engine.components.scenario import Scenario
from engine.components.vocabulary import NumberedMark, Track
from engine.core.dice import Roll
from engine.core.events import Event
from engine.core.state import Corner
from engine.core.view import Unit, View
from engine.iran.state import IRAN

VARIANT = "insurgency"
COIN, INSURGENT = "coin", "insurgent"
NATION, DAC, PAC = "INS", "DAC", "PAC"
POINTS = Track("insurgency-points")
# The option under which the players resolve operations themselves.
MANUAL = "ss4-6.0"
HOUSE = "SS4 6.6"
# A cadre that is face up has this mark, followed by its strength.
ACTIVE = NumberedMark("active")


@dataclass(frozen=True, slots=True)
class Cadres(Corner):
    """This holds the strength on the Active side of each Direct Action Cadre that has been drawn."""

    tag = "cadres"
    strengths: dict[str, int] = field(default_factory=dict)

    def seen_by(self, side: str | None) -> "Cadres":
        return self if side == INSURGENT else Cadres()


@dataclass(frozen=True, slots=True)
class Garrison(Corner):
    """This holds the turn in which each unit was `called` in from outside the schedule, and each battalion's parent."""

    tag = "garrison"
    called: dict[str, int] = field(default_factory=dict)
    parents: dict[str, str] = field(default_factory=dict)


def is_insurgency(view: View) -> bool:
    return view.scenario.variant == VARIANT


def manual(view: View) -> bool:
    return view.option(MANUAL) is not None


def is_cadre(counter: Counter) -> bool:
    return counter.nation == NATION


def shown(unit: Unit) -> int | None:
    """Return the strength on a cadre's Active side, if that is up."""
    return ACTIVE.among(unit.marks)


def strength(view: View, unit: Unit) -> int | None:
    """Return a cadre's strength, as far as this view knows it."""
    return shown(unit) or (1 if unit.counter.branch == PAC else view.get(Cadres).strengths.get(unit.id))


def is_center(view: View, place: str) -> bool:
    """A Population Center is a town or a city."""
    hex = view.board.hexes.get(place)
    return bool(hex and (hex.size or hex.terrain == "urban"))


SIDES = (COIN, INSURGENT)


def occupied(own: Scenario, board: Board) -> Scenario:
    """The nations of the camp that the special rule `coin` names hold the map, and the insurgent the zones off it."""
    camp = own.fixed("coin", 0)
    side_of: Mapping[str, str] = {id: COIN if side == camp else side for id, side in own.side_of.items()}
    guests = {id: COIN for id, hex in board.hexes.items() if hex.land and hex.nation == IRAN}
    guests |= {box.id: INSURGENT for box in board.boxes_of("off-map")}
    return replace(own, side_of={**side_of, NATION: INSURGENT}, guests=guests)


@dataclass(frozen=True, slots=True)
class OperationsChosen(Event):
    """The players chose whether to resolve operations by hand or by the house rules."""

    tag = "operations-chosen"
    manual: bool


@dataclass(frozen=True, slots=True)
class AllyDrawn(Event):
    tag = "ally-drawn"
    unit: str
    roll: Roll


@dataclass(frozen=True, slots=True)
class AlterationsRolled(Event):
    tag = "alterations-rolled"
    units: int
    roll: Roll


@dataclass(frozen=True, slots=True)
class CadresDrawn(Event):
    """The insurgent alone is told each cadre's strength."""

    tag = "cadres-drawn"
    strengths: dict[str, int]


@dataclass(frozen=True, slots=True)
class CadreTurned(Event):
    """A cadre was turned over. Without a `strength` it is now face down."""

    tag = "cadre-turned"
    unit: str
    at: str
    strength: int | None


@dataclass(frozen=True, slots=True)
class Disbanded(Event):
    tag = "disbanded"
    unit: str
    at: str


@dataclass(frozen=True, slots=True)
class BrokenDown(Event):
    """A unit was broken down, or put together again if `regrouped`."""

    tag = "broken-down"
    unit: str
    at: str
    battalions: tuple[str, ...]
    regrouped: bool = False
