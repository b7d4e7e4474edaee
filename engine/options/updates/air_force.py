"""SS4 3.1.2: the US Air Force retires its A-10s and half of its F-15Es, and buys the F-15EX."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine.advanced.air.bases import AIR_SCHEDULE, AIRCRAFT_DUE, air_schedule
from engine.advanced.air.state import AirForces
from engine.core.dice import Roll
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.state import Corner
from engine.core.view import View
from engine.options.common import Schedule, alongside, brings, exchanged
from engine.series.reinforcements import due
from engine.series.sequence import OPENED

WARTHOGS = Option(
    "ss4-3.1.2.1",
    "A-10s retired",
    "An F-15E or F-16, drawn from those still to come, arrives in the place of each A-10.",
    brings("A-10/1"),
    group="updates",
    rank=280,
)
EAGLES = Option(
    "ss4-3.1.2.2",
    "F-15E fleet halved",
    "Half of the US F-15Es are removed by lot.",
    brings("F-15E/1"),
    group="updates",
    rank=270,
)
EAGLE_II = Option(
    "ss4-3.1.2.3",
    "F-15EX",
    "Two F-15EXs arrive with the first F-15E reinforcement.",
    brings("F-15E/1"),
    group="updates",
    rank=290,
)


@dataclass(frozen=True, slots=True)
class Retirements(Corner):
    """This holds the F-15Es that are `removed`, and what was drawn for each A-10 that has been due.

    Nothing was drawn if none was left.
    """

    tag = "retirements"
    removed: tuple[str, ...] = ()
    drawn: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class AircraftRetired(Event):
    """`lot` drew the `successor` if there is one, and otherwise the air unit itself."""

    tag = "aircraft-retired"
    aircraft: str
    successor: str
    lot: Roll | None
    rule: str


def _of_type(view: View, schedule: Schedule, *types: str) -> Schedule:
    """Return the US Air Force's arrivals of these types, the earliest first."""
    counters = view.components.aircraft
    own = (a for a in schedule if counters[a.unit].service == "USAF" and counters[a.unit].type in types)
    return tuple(sorted(own, key=lambda arrival: arrival.turn))


def _draw(game: Game, pool: Sequence[str]) -> tuple[str, Roll | None]:
    lot = game.roll(faces=len(pool)) if len(pool) > 1 else None
    return pool[lot.value if lot else 0] if pool else "", lot


@EAGLES.rules.on(OPENED)
def remove_half(game: Game, _: None) -> None:
    fleet = [arrival.unit for arrival in _of_type(game, game.scenario.air_arrivals, "F-15E")]
    for _count in range(len(fleet) // 2):
        state = game.get(Retirements)
        id, lot = _draw(game, [id for id in fleet if id not in state.removed])
        game.put(replace(state, removed=(*state.removed, id)))
        game.tell(AircraftRetired(id, "", lot, "SS4 3.1.2.2"))


@EAGLES.rules.on(AIR_SCHEDULE)
def the_rest_come_first(view: View, _: None, schedule: Schedule) -> Schedule:
    slots = [arrival.unit for arrival in _of_type(view, schedule, "F-15E")]
    kept = iter(id for id in slots if id not in view.get(Retirements).removed)
    return exchanged(schedule, {id: next(kept, "") for id in slots})


@WARTHOGS.rules.on(AIRCRAFT_DUE)
def draw_successors(game: Game, side: str) -> None:
    for warthog in _of_type(game, air_schedule(game), "A-10") if side == game.allied else ():
        if due(game, (warthog.turn,), warthog.needs):
            state, others = game.get(Retirements), _of_type(game, air_schedule(game), "F-15E", "F-16")
            taken = {*game.get(AirForces).units, *(a.unit for a in others if due(game, (a.turn,), a.needs))}
            pool = [arrival.unit for arrival in others if arrival.unit not in taken]
            drawn, lot = _draw(game, pool)
            # The counters of a type are alike until their pilots are drawn, so it is the last that goes unfulfilled.
            counters = game.components.aircraft
            id = next((id for id in reversed(pool) if counters[id].type == counters[drawn].type), "")
            game.put(replace(state, drawn={**state.drawn, warthog.unit: id}))
            game.tell(AircraftRetired(warthog.unit, id, lot, "SS4 3.1.2.1"))


@WARTHOGS.rules.on(AIR_SCHEDULE)
def in_their_place(view: View, _: None, schedule: Schedule) -> Schedule:
    return exchanged(schedule, view.get(Retirements).drawn)


@EAGLE_II.rules.on(AIR_SCHEDULE)
def with_the_first_reinforcement(view: View, _: None, schedule: Schedule) -> Schedule:
    """The first reinforcement is that of the scenario's own schedule, whatever the other updates have made of it."""
    eagles = _of_type(view, view.scenario.air_arrivals, "F-15E")
    first = tuple(arrival for arrival in eagles if arrival.turn)[:1] or eagles[:1]
    new = alongside(first, first[0].unit, ("F-15EX/1", "F-15EX/2"), view.components.aircraft)[1:] if first else ()
    return (*schedule, *(arrival for arrival in new if all(arrival.unit != other.unit for other in schedule)))
