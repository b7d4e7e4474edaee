"""The cheapest legal path (BR 2.1, 2.3)."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from heapq import heappop, heappush
from itertools import chain
from math import inf
from operator import contains
from typing import NamedTuple

from engine.components.charts import SIXTHS
from engine.components.vocabulary import Constant
from engine.core.ruleset import Gather
from engine.core.view import Unit, View, remembered
from engine.series.decisions import MovementKind
from engine.series.ground.costs import Going, allowance, going
from engine.series.ground.zones import enemy_zones
from engine.series.segments import Departure
from engine.series.territory import enemy_held, out_of_play

# Places that a unit can reach in one bound, for its whole move.
LEAPS: Gather[Departure, str] = Gather()

ZONE_ENTER = Constant("zone-enter")
ZONE_LEAVE = Constant("zone-leave")


@dataclass(frozen=True, slots=True)
class Route:
    """The `path` begins where the unit is. A route that `infiltrates` needs an Efficiency check."""

    path: tuple[str, ...]
    cost: int
    infiltrates: bool = False


# A route's cost, the number of its places, its places, and whether it infiltrates. The least is the best.
_Trail = tuple[int, int, tuple[str, ...], bool]


class Routes(Mapping[str, Route]):
    """Routes are keyed by their end, nearest first. The search goes only as far as it is asked, which is seldom far."""

    def __init__(self, trails: Iterator[_Trail]) -> None:
        self._trails = trails
        self._found: dict[str, _Trail] = {}
        self._places: list[str] = []

    def __contains__(self, place: object) -> bool:
        while place not in self._found:
            if not self._search_on():
                return False
        return True

    def __getitem__(self, place: str) -> Route:
        if place not in self:
            raise KeyError(place)
        cost, _, path, infiltrates = self._found[place]
        return Route(path, cost, infiltrates)

    def __iter__(self) -> Iterator[str]:
        given = 0
        while given < len(self._places) or self._search_on():
            yield self._places[given]
            given += 1

    def __len__(self) -> int:
        while self._search_on():
            pass
        return len(self._places)

    def _search_on(self) -> bool:
        for trail in self._trails:
            if (place := trail[2][-1]) not in self._found:
                self._found[place] = trail
                self._places.append(place)
                return True
        return False


def in_all(places: Iterable[str], others: Iterable[Container[str]]) -> Iterable[str]:
    for other in others:
        places = filter(partial(contains, other), places)
    return places


@remembered
def routes(view: View, id: str, segment: MovementKind) -> Routes:
    """Return a route to every place that a ground unit can reach."""
    unit = view.units[id]
    ground, most = _Ground.of(view, unit, segment), allowance(view, unit)
    leaps = LEAPS(view, Departure(unit, "march", segment))
    return Routes(chain(ground.search(Route((unit.at,), 0), most), ground.bounds(unit, leaps, most)))


def route_via(view: View, unit: Unit, segment: MovementKind, stops: Sequence[str], most: float = inf) -> Route | None:
    """Find a route through each stop in turn that costs at most so many sixths."""
    ground, route = _Ground.of(view, unit, segment), Route((unit.at,), 0)
    for stop in stops:
        if stop != route.path[-1]:
            onward = Routes(ground.search(route, most)).get(stop)
            if onward is None:
                return None
            route = onward
    return route


class _Ground(NamedTuple):
    """This holds all that a search needs of the position, since the game may have changed before it goes on."""

    terrain: Going
    zones: frozenset[str]
    closed: frozenset[str]
    friends: frozenset[str]
    leaving: int
    entering: int
    zone_to_zone: bool

    @classmethod
    def of(cls, view: View, unit: Unit, segment: MovementKind) -> "_Ground":
        leaving, entering = view.const(ZONE_LEAVE) * SIXTHS, view.const(ZONE_ENTER) * SIXTHS
        return cls(going(view, unit), *_obstacles(view, unit.side), leaving, entering, segment == "initiative")

    def search(self, so_far: Route, most: float) -> Iterator[_Trail]:
        terrain, zones, closed, friends, leaving, entering, zone_to_zone = self
        found: set[str] = set()
        cheapest: dict[str, float] = {}
        frontier = [(so_far.cost, len(so_far.path), so_far.path, False)]
        while frontier:
            cost, length, path, _ = trail = heappop(frontier)
            if (here := path[-1]) in found:
                continue
            if found:
                yield trail
            found.add(here)
            if (engaged := here in zones) and length > 1:
                continue
            for there, stride in terrain.strides(here).items():
                if there in found or there in closed:
                    continue
                total = cost + stride + leaving * engaged
                if there in zones:
                    if engaged and not zone_to_zone:
                        continue
                    total += entering * (there not in friends)
                if total <= cheapest.get(there, most):
                    cheapest[there] = total
                    heappush(frontier, (total, length + 1, (*path, there), False))

    def bounds(self, unit: Unit, leaps: Iterable[str], whole_move: int) -> Iterator[_Trail]:
        """A minimum move is always possible, and a leap is priced like one."""
        for place in (*self.terrain.strides(unit.at), *leaps):
            barred = unit.at in self.zones and place in self.zones and not self.zone_to_zone
            if place not in self.closed and (not barred or unit.counter.mobility == "light"):
                yield whole_move, 2, (unit.at, place), barred


@remembered
def _obstacles(view: View, side: str) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """Return the enemy's zones of control, the places that it can't enter, and those where it has ground units."""
    friends = frozenset([unit.at for unit in view.forces(side) if unit.counter.ground])
    return enemy_zones(view, side), out_of_play(view) | enemy_held(view, side), friends
