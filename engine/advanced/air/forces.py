"""Air units: their ratings, what they can fly, and their losses (SR 15.2, 22.1 to 22.4, GSR 13.3, 13.4)."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, Literal

from engine.advanced.air.events import AircraftHit, AircraftMoved
from engine.advanced.air.state import AirBox, AirForces, Squadron
from engine.advanced.nations import bloc
from engine.advanced.state import HOME_BASE, IRAN_BASE, ISRAEL_BASE
from engine.components.aircraft import Aircraft, AirTrait, Ratings
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Gather, Trigger, Value, allowed
from engine.core.view import View, remembered
from engine.iran.state import DIEGO_GARCIA, IRAN
from engine.series.naval.loading import in_port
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
# The Basing Boxes that have a Recovery Box (SR 22.1.3, GSR 17.6).
DISTANT_BASES = (DIEGO_GARCIA, HOME_BASE)

Rating = Literal["air_combat", "support", "strike"]
RATING_NAMES: dict[Rating, str] = {"air_combat": "air combat", "support": "combat support", "strike": "strike"}

VP_AIR_IRAN = Constant("vp-air-iran")
VP_AIR_US = Constant("vp-air-us")
VP_AIR_OTHER = Constant("vp-air-other")


@dataclass(frozen=True, slots=True)
class Plane:
    """A plane is an air unit with its counter.

    One that is `stretched` flies from a ship in the Indian Ocean, and one that is `weathered` has its ratings halved by
    the weather. It is `naval` while it is based on a ship (SR 30.2). `skill` is what it drew by lot (SR 15.2.4).
    """

    id: str
    side: str
    counter: Aircraft
    base: str
    box: AirBox
    reduced: bool
    stretched: bool
    weathered: bool = False
    naval: bool = False
    skill: int | None = None

    def has(self, trait: AirTrait) -> bool:
        return trait in self.counter.traits

    def stands_off(self, rating: Literal["strike", "support"]) -> bool:
        """Return whether that rating has an asterisk (SR 15.2.8)."""
        return self.has("standoff" if rating == "strike" else "standoff-support")

    @property
    def printed(self) -> Ratings:
        return self.counter.reduced if self.reduced and self.counter.reduced else self.counter.full

    @property
    def ratings(self) -> Ratings:
        """Return the ratings that it flies with. They are halved only once (SR 22.2.1)."""
        face = self.printed
        if self.weathered:  # SR 22.2.1.1, 22.2.1.2
            return Ratings(face.air_combat // 2, face.support // 2, face.strike // 2)
        if self.stretched:  # GSR 13.3.1
            return Ratings(ceil(face.air_combat / 2), ceil(face.support / 2), ceil(face.strike / 2))
        return face

    @property
    def pilot(self) -> int:
        return (self.counter.pilot if self.skill is None else self.skill) + self.reduced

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
# Air units that are back from a mission or an interception, in whatever state.
RETURNED: Trigger[tuple[str, ...]] = Trigger()


def air_counters(view: View) -> Mapping[str, Aircraft]:
    counters = AIRCRAFT(view, None, view.components.aircraft)
    if moved := view.get(AirForces).carriers:
        return {**counters, **{id: replace(counters[id], carrier=ship) for id, ship in moved.items()}}
    return counters


def _in_the_indian_ocean(view: View, place: str) -> bool:
    return place in view.board.boxes and view.board.kind(place) == "at-sea" and not view.board.zone(place)


@remembered
def planes(view: View) -> dict[str, Plane]:
    found = {}
    counters = air_counters(view)
    forces = view.get(AirForces)
    now = weather(view)
    for id, squadron in forces.units.items():
        counter = counters[id]
        base = squadron.base
        ship = view.units.get(base)
        far = bool(ship and _in_the_indian_ocean(view, ship.at)) and counter.range in ("short", "medium")
        weathered = now == "storm" or (now == "overcast" and "fair-weather" in counter.traits)
        naval = base in view.components.counters
        side = view.scenario.side_of[counter.nation]
        skill = forces.pilots.get(id)
        found[id] = Plane(id, side, counter, base, squadron.box, squadron.reduced, far, weathered, naval, skill)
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


def require_among(ids: Sequence[str], able: Container[str], act: str, rule: str, advice: str) -> None:
    """Refuse air units that are named twice, or are not among those that can do the `act`."""
    for id in ids:
        if id not in able:
            raise Illegal(f"{id[:40]} can't {act}", rule, advice)
        if ids.count(id) > 1:
            raise Illegal(f"{id} is named twice", rule, advice)


def set_aside(view: View, plane: Plane) -> bool:
    """Return whether the ship that an air unit is based on is out of play (SR 27.4.1)."""
    return plane.naval and not (plane.base in view.units and view.units[plane.base].in_play)


def require_in_range(view: View, plane: Plane) -> None:
    """Refuse an air unit that can't fly from where it is based, in any weather."""
    if plane.base in DISTANT_BASES and plane.counter.range in ("short", "medium"):
        raise Illegal(f"{plane.id} lacks the range to fly from {base_name(view, plane.base)}", "GSR 13.3")
    if set_aside(view, plane):
        raise Illegal(f"{plane.id} is set aside until {view.name(plane.base)} returns", "SR 27.4.1")
    if plane.naval and in_port(view, view.units[plane.base]):
        raise Illegal(f"{plane.id} can't fly while {view.name(plane.base)} is in port", "SR 22.2.2")
    if plane.stretched and plane.counter.range == "short":
        raise Illegal(f"{plane.id} lacks the range to fly from the Indian Ocean", "GSR 13.3.1")


def require_flyable(view: View, plane: Plane) -> None:
    if plane.has("fair-weather") and weather(view) == "storm":
        raise Illegal(f"{plane.id} is not all-weather, and stays down in a storm", "SR 22.2.1.2")
    require_in_range(view, plane)


def require_rating(plane: Plane, rating: Rating) -> None:
    if not getattr(plane.ratings, rating):
        cause = " in this weather" if getattr(plane.printed, rating) else ""
        raise Illegal(f"{plane.id} has no {RATING_NAMES[rating]} rating{cause}", "SR 22.2")


def require_fighter(view: View, plane: Plane) -> None:
    """Refuse an air unit that can't fly air superiority, escort or intercept."""
    require_flyable(view, plane)
    if plane.has("defensive"):
        raise Illegal(f"{plane.id} can't fire in air combat", "SR 15.2.3")
    require_rating(plane, "air_combat")


def fit_for(plane: Plane, task: str) -> bool:
    """Return whether an air unit still has the rating for a `strike`, for `support`, or else for air combat.

    A Wild Weasel needs none (SR 22.2.1.3).
    """
    ratings = plane.ratings
    needed = {"strike": ratings.strike, "support": ratings.support}.get(task, ratings.air_combat)
    return plane.has("weasel") or bool(needed)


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
    aloft = [plane for plane in in_box(view, side, "superiority") if allowed(require_fighter, view, plane)]
    return ON_STATION(view, place, aloft) if place else aloft


def require_coordinated(view: View, flight: Iterable[Plane]) -> None:
    if len({bloc(view, plane.counter.nation) for plane in flight}) > 1:
        raise Illegal("Only US, Commonwealth and French air units strike or support with another nation's", "GSR 13.4")


def require_escort(plane: Plane) -> None:
    if plane.has("home-defense"):
        raise Illegal(f"{plane.id} flies only air superiority and interception", "GSR 3.5")
    require_rating(plane, "air_combat")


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


def box_after_flying(plane: Plane) -> AirBox:
    return "recovery" if plane.base in DISTANT_BASES else "flown"


def land(game: Game, ids: Iterable[str]) -> None:
    """Bring air units home from a mission, to the Recovery Box if their base has one (SR 22.1.3, 22.4)."""
    flight = [planes(game)[id] for id in ids if id in planes(game)]
    for plane in flight:
        if plane.box == "mission":
            change_planes(game, [plane.id], box=box_after_flying(plane))
    RETURNED(game, tuple(plane.id for plane in flight))


def abort(game: Game, ids: Iterable[str]) -> None:
    """Put the air units that survive in their Aborted Boxes (SR 22.4)."""
    change_planes(game, [id for id in ids if id in planes(game) and planes(game)[id].steps], box="aborted")


def worth_of_plane(view: View, plane: Plane) -> int:
    return view.const({IRAN: VP_AIR_IRAN, "US": VP_AIR_US}.get(plane.counter.nation, VP_AIR_OTHER))


def damage_plane(game: Game, id: str, why: str, rule: str, *, destroy: bool = False, this_turn: bool = True) -> None:
    plane = planes(game)[id]
    lost = destroy or plane.steps == 1
    change_planes(game, [id], **({"box": "eliminated"} if lost else {"reduced": True}))
    game.tell(AircraftHit(id, lost, why, rule))
    if lost:
        score(game, game.enemy(plane.side), worth_of_plane(game, plane), f"destroying {id}", this_turn=this_turn)
