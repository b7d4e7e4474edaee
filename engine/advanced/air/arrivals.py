"""Air units coming into play: their pilots by lot, and their first bases (SR 15.2.4, 22.4, 30.1, GSR 8.4)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from engine.advanced.air import forces
from engine.advanced.air.bases import (
    AIRCRAFT_ARRIVED,
    AIRCRAFT_DUE,
    air_schedule,
    natural_base,
)
from engine.advanced.air.events import AircraftStationed, PilotsDrawn
from engine.advanced.air.orders import Receiving, Stationing
from engine.advanced.air.state import AirBox, AirForces, Squadron
from engine.components.aircraft import Aircraft
from engine.core.dice import Roll
from engine.core.game import Game
from engine.core.ruleset import Gather, Rules, Value
from engine.core.view import View
from engine.series.reinforcements import due
from engine.series.state import Coalition

RULES = Rules(rank=71)

# The base that an air unit has to begin at, if its rule names one.
PRINTED_BASE: Value[Aircraft, str] = Value()
# Counters that can be drawn by lot, though no schedule or carrier brings their names.
UNNAMED_IN_THE_MIX: Gather[None, str] = Gather()


def _due(view: View, side: str) -> dict[str, AirBox]:
    """Return the side's air units that come now, with their boxes. A wing comes with its carrier (SR 30.1)."""
    counters = forces.air_counters(view)
    boxes = {a.unit: cast(AirBox, a.where[0]) for a in air_schedule(view) if due(view, (a.turn,), a.needs)}
    ships = {unit.id for unit in view.forces(side)}
    boxes |= {id: "ready" for id, counter in counters.items() if counter.carrier in ships}
    taken = {*view.get(AirForces).units, *view.get(Coalition).diverted}
    return {
        id: box for id, box in boxes.items() if id not in taken and view.scenario.side_of[counters[id].nation] == side
    }


def _kind(counter: Aircraft) -> tuple[str, str, str]:
    return counter.nation, counter.service, counter.type


def _skills_left(view: View, counters: Mapping[str, Aircraft], like: Aircraft, coming: Sequence[str]) -> list[int]:
    """Return the pilot skills of the counters of one type that are in the mix and not in play."""
    air = view.get(AirForces)
    listed = {*coming, *air.units, *(arrival.unit for arrival in air_schedule(view)), *UNNAMED_IN_THE_MIX(view, None)}
    mix = [each for each in counters.values() if _kind(each) == _kind(like) and (each.carrier or each.id in listed)]
    in_play = Counter(air.pilots.get(each.id, each.pilot) for each in mix if each.id in air.units)
    return sorted((Counter(each.pilot for each in mix) - in_play).elements())


def _draw_pilots(game: Game, coming: Sequence[str]) -> None:
    """Counters of a type differ only in their pilots, so each name is dealt the skill of one that is not in play.

    No lot is needed where all that are left come together, unless to different ships.
    """
    counters = forces.air_counters(game)
    skills: dict[str, int] = {}
    lots: dict[str, Roll] = {}
    for kind in dict.fromkeys(_kind(counters[id]) for id in coming):
        flight = [counters[id] for id in coming if _kind(counters[id]) == kind]
        left = _skills_left(game, counters, flight[0], coming)
        by_lot = len(left) > len(flight) or len({each.carrier for each in flight}) > 1
        for counter in flight if by_lot else sorted(flight, key=lambda each: each.pilot):
            if by_lot and len(set(left)) > 1:
                lots[counter.id] = game.roll(faces=len(left))
            skills[counter.id] = left.pop(lots[counter.id].value if counter.id in lots else 0)
    changed = {id: skill for id, skill in skills.items() if skill != counters[id].pilot}
    game.put(replace(game.get(AirForces), pilots=game.get(AirForces).pilots | changed))
    if lots:
        game.tell(PilotsDrawn(tuple(lots), tuple(skills[id] for id in lots), tuple(lots.values())))


def _wings_return(game: Game, side: str) -> None:
    """The air units that were set aside are ready again when their ship is back (SR 27.4.1)."""
    for ship in game.forces(side):
        air = game.get(AirForces)
        if ship.id in air.sunk:
            game.put(replace(air, sunk=tuple(id for id in air.sunk if id != ship.id)))
            forces.send(game, forces.based_at(game, ship.id), "ready", f"{ship.name} is back", "SR 27.4.1")


@RULES.step("air-arrivals")
def air_arrivals(game: Game, side: str) -> None:
    AIRCRAFT_DUE(game, side)
    _wings_return(game, side)
    if not (boxes := _due(game, side)):
        return
    _draw_pilots(game, list(boxes))
    counters = forces.air_counters(game)
    placed: dict[str, list[str]] = {}
    for id, box in boxes.items():
        base = PRINTED_BASE(game, counters[id], "") or natural_base(game, counters[id])
        forces.add_plane(game, id, Squadron(base, box))
        placed.setdefault(base, []).append(id)
    for base, ids in placed.items():
        game.tell(AircraftStationed(side, tuple(ids), base, arriving=True))
        AIRCRAFT_ARRIVED(game, ids)
    if game.turn:
        game.ask(Receiving(side, tuple(boxes)))


@RULES.step("stationing")
def stationing(game: Game, side: str) -> None:
    game.ask(Stationing(side))
