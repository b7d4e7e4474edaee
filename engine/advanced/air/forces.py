"""Air units as they stand: their ratings, what they can fly, and their losses (GSR 13.3, 13.4, SR 22.1)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from engine.advanced.air.events import AircraftHit, AircraftMoved
from engine.advanced.air.state import AirBox, AirForces, Squadron
from engine.advanced.nations import bloc
from engine.advanced.state import HOME_BASE, IRAN_BASE, ISRAEL_BASE
from engine.components.aircraft import Aircraft, AirTrait, Ratings
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Gather, Value, allowed
from engine.core.view import View, remembered
from engine.iran.state import DIEGO_GARCIA, IRAN
from engine.series.scoring import score
from engine.series.weather import weather

BOX_NAMES: dict[AirBox, str] = {
    "ready": "in the Ready Box",
    "superiority": "in the Air Superiority Box",
    "mission": "on a mission",
    "flown": "in the Flown Box",
    "aborted": "in the Aborted Box",
    "recovery": "in the Recovery Box",
    "eliminated": "eliminated",
}

VP_AIR_IRAN = Constant("vp-air-iran")
VP_AIR_US = Constant("vp-air-us")
VP_AIR_OTHER = Constant("vp-air-other")


@dataclass(frozen=True, slots=True)
class Plane:
    """A plane is an air unit with its counter. One that is `stretched` flies from a carrier in the Indian Ocean."""

    id: str
    side: str
    counter: Aircraft
    base: str
    box: AirBox
    reduced: bool
    stretched: bool

    def has(self, trait: AirTrait) -> bool:
        return trait in self.counter.traits

    @property
    def ratings(self) -> Ratings:
        face = self.counter.reduced if self.reduced and self.counter.reduced else self.counter.full
        if self.stretched:  # GSR 13.3.1
            return Ratings(ceil(face.air_combat / 2), ceil(face.support / 2), ceil(face.strike / 2))
        return face

    @property
    def pilot(self) -> int:
        return self.counter.pilot + self.reduced

    @property
    def steps(self) -> int:
        return 0 if self.box == "eliminated" else 2 if self.counter.reduced and not self.reduced else 1

    @property
    def fighter_rank(self) -> tuple[int, ...]:
        """Return a key for ranking fighters, in which higher is better."""
        reach = 2 if self.has("long-range") else self.has("missiles")
        return self.has("stealth"), self.ratings.air_combat, reach, -self.pilot


# The air units' counters by id, for an option to patch.
AIRCRAFT: Value[None, Mapping[str, Aircraft]] = Value()


def air_counters(view: View) -> Mapping[str, Aircraft]:
    return AIRCRAFT(view, None, view.components.aircraft)


@remembered
def planes(view: View) -> dict[str, Plane]:
    found, counters = {}, air_counters(view)
    for id, squadron in view.get(AirForces).units.items():
        counter, carrier = counters[id], view.units.get(squadron.base)
        far = bool(carrier and not view.board.zone(carrier.at)) and counter.range in ("short", "medium")
        side = view.scenario.side_of[counter.nation]
        found[id] = Plane(id, side, counter, squadron.base, squadron.box, squadron.reduced, far)
    return found


def base_name(view: View, base: str) -> str:
    return {IRAN_BASE: "Iran", HOME_BASE: "Russia/PRC", ISRAEL_BASE: "Israel"}.get(base) or view.name(base)


def in_box(view: View, side: str, box: AirBox) -> list[Plane]:
    return [plane for plane in planes(view).values() if plane.side == side and plane.box == box]


def based_at(view: View, base: str) -> list[Plane]:
    return [plane for plane in planes(view).values() if plane.base == base and plane.steps]


def own_planes(view: View, side: str, ids: Sequence[str], box: AirBox | None = None) -> list[Plane]:
    """Return the air units that an order names, if they are that side's and in that box."""
    for id in ids:
        plane = planes(view).get(id)
        if plane is None or plane.side != side:
            raise Illegal(f"{id[:40]} is not one of your air units in play")
        if ids.count(id) > 1:
            raise Illegal(f"{id} is named twice")
        if box and plane.box != box:
            raise Illegal(f"{id} is {BOX_NAMES[plane.box]}, and must be {BOX_NAMES[box]}", "SR 22.1")
    return [planes(view)[id] for id in ids]


def require_flyable(view: View, plane: Plane) -> None:
    if plane.has("fair-weather") and weather(view) == "storm":
        raise Illegal(f"{plane.id} is not all-weather, and stays down in a storm", "SR 4.1.3")
    if plane.base in (DIEGO_GARCIA, HOME_BASE) and plane.counter.range in ("short", "medium"):
        raise Illegal(f"{plane.id} lacks the range to fly from {base_name(view, plane.base)}", "GSR 13.3")
    if carrier := view.units.get(plane.base):
        if view.board.kind(carrier.at) == "holding":
            raise Illegal(f"{plane.id} can't fly while {carrier.name} is in port", "GSR 13.3")
        if plane.stretched and plane.counter.range == "short":
            raise Illegal(f"{plane.id} lacks the range to fly from the Indian Ocean", "GSR 13.3.1")


@remembered
def ready(view: View, side: str) -> list[Plane]:
    return [plane for plane in in_box(view, side, "ready") if allowed(require_flyable, view, plane)]


# Air units outside the Ready Box that may strike or support all the same.
SPARE: Gather[str, Plane] = Gather()
# Of a side's fighters in the Air Superiority Box, those that can get to a place.
ON_STATION: Value[str, list[Plane]] = Value()


def available(view: View, side: str) -> list[Plane]:
    """Return the air units that are free to strike or support."""
    return [*ready(view, side), *(plane for plane in SPARE(view, side) if allowed(require_flyable, view, plane))]


def own_flight(view: View, side: str, ids: Sequence[str]) -> list[Plane]:
    """Return the air units that an order names to strike or support."""
    spare = {plane.id for plane in SPARE(view, side)}
    own_planes(view, side, [id for id in ids if id not in spare], "ready")
    return own_planes(view, side, ids)


def on_station(view: View, side: str, place: str) -> list[Plane]:
    """Return the side's fighters that can reach a place. A track, which has no place, is within the reach of all."""
    aloft = in_box(view, side, "superiority")
    return ON_STATION(view, place, aloft) if place else aloft


def require_coordinated(view: View, flight: Iterable[Plane]) -> None:
    if len({bloc(view, plane.counter.nation) for plane in flight}) > 1:
        raise Illegal("Only US, Commonwealth and French air units fly a mission with another nation's", "GSR 13.4")


def require_escort(plane: Plane) -> None:
    if plane.has("home-defense"):
        raise Illegal(f"{plane.id} flies only air superiority and interception", "GSR 3.5")


def one_of_each(ranked: Iterable[Plane], taken: Iterable[str] = ()) -> list[str]:
    """Return the first of each type to offer, leaving out those already named, since the rest are no better."""
    first, named = dict[tuple[str, str], str](), set(taken)
    for plane in ranked:
        if plane.id not in named:
            first.setdefault((plane.counter.nation, plane.counter.type), plane.id)
    return list(first.values())


def best_fighters(flight: Iterable[Plane]) -> list[Plane]:
    return sorted(flight, key=lambda plane: plane.fighter_rank, reverse=True)


def change_planes(game: Game, ids: Iterable[str], **changes: Any) -> None:
    forces = game.get(AirForces)
    game.put(replace(forces, units=forces.units | {id: replace(forces.units[id], **changes) for id in ids}))


def add_plane(game: Game, id: str, squadron: Squadron) -> None:
    forces = game.get(AirForces)
    game.put(replace(forces, units=forces.units | {id: squadron}))


def discard_planes(game: Game, ids: Sequence[str]) -> None:
    forces = game.get(AirForces)
    game.put(replace(forces, units={id: squadron for id, squadron in forces.units.items() if id not in ids}))


def send(game: Game, flight: Sequence[Plane], box: AirBox, why: str, rule: str) -> None:
    """Move air units, all of one side, to a box."""
    if flight:
        change_planes(game, (plane.id for plane in flight), box=box)
        game.tell(AircraftMoved(flight[0].side, tuple(plane.id for plane in flight), box, why, rule))


def worth_of_plane(view: View, plane: Plane) -> int:
    return view.const({IRAN: VP_AIR_IRAN, "US": VP_AIR_US}.get(plane.counter.nation, VP_AIR_OTHER))


def damage_plane(game: Game, id: str, why: str, rule: str, *, destroy: bool = False, this_turn: bool = True) -> None:
    plane = planes(game)[id]
    lost = destroy or plane.steps == 1
    change_planes(game, [id], **({"box": "eliminated"} if lost else {"reduced": True}))
    game.tell(AircraftHit(id, lost, why, rule))
    if lost:
        score(game, game.enemy(plane.side), worth_of_plane(game, plane), f"destroying {id}", this_turn=this_turn)
