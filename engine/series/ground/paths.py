"""The cheapest legal path over land, through zones of control, crowds and enemy places (SR 8.2, 8.5.1)."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from heapq import heappop, heappush
from itertools import chain, filterfalse
from math import inf
from operator import contains
from typing import NamedTuple

from engine.components.charts import SIXTHS
from engine.components.vocabulary import Constant
from engine.core.ruleset import Gather, Value
from engine.core.state import ARRIVING
from engine.core.view import Unit, View, remembered, with_units
from engine.series import territory
from engine.series.decisions import MovementKind
from engine.series.ground.costs import Going, allowance, going
from engine.series.ground.stacking import overstacked
from engine.series.ground.zones import enemy_zones, zones_off_road
from engine.series.segments import PINNING, Departure
from engine.series.territory import enemy_held, out_of_play, under_clearing_marker

# Places that a unit can reach in one bound, for its whole move.
LEAPS: Gather[Departure, str] = Gather()
# Whether a unit's whole move is a single hex.
ONE_HEX: Value[Unit, bool] = Value()

ZONE_ENTER = Constant("zone-enter")
ZONE_LEAVE = Constant("zone-leave")


@dataclass(frozen=True, slots=True)
class Route:
    """A route's `path` begins where the unit is."""

    path: tuple[str, ...]
    cost: int


# A route's cost, the number of its places, its places, and whether it has to end there. The least is the best.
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
        cost, _, path, _ = self._found[place]
        return Route(path, cost)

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


def routes(view: View, id: str, segment: MovementKind, stack: Collection[str] = ()) -> Routes:
    """Return every place that a ground unit can reach, alone or with the `stack` that moves with it."""
    return _routes(view, id, segment, _pays_to_leave(view, view.units[id], stack))


@remembered
def _routes(view: View, id: str, segment: MovementKind, pays_to_leave: bool) -> Routes:
    unit = view.units[id]
    ground = _Ground.of(view, unit, segment, pays_to_leave)
    most = allowance(view, unit)
    leaps = LEAPS(view, Departure(unit, "march", segment))
    if under_clearing_marker(view, unit):  # SR 8.4.1.3
        # Light infantry ignores a zone only where it can do without the road (SR 8.2.4).
        ignored = ground.terrain.off_road(unit.at).keys() - ground.zones_off_road
        zones = ground.obstacles.zones - ignored
        return Routes(trail for trail in ground.bounds(unit.at, leaps, most) if trail[2][-1] not in zones)
    if ONE_HEX(view, unit, False):
        return Routes(ground.bounds(unit.at, leaps, most))
    return Routes(chain(ground.search((0, 1, (unit.at,), False), most), ground.bounds(unit.at, leaps, most)))


def route_via(
    view: View, unit: Unit, segment: MovementKind, stops: Sequence[str], stack: Collection[str] = (), most: float = inf
) -> Route | None:
    """Return the route through each stop in turn, if it costs at most so many sixths."""
    if under_clearing_marker(view, unit) or ONE_HEX(view, unit, False):
        return None
    ground = _Ground.of(view, unit, segment, _pays_to_leave(view, unit, stack))
    trail: _Trail = (0, 1, (unit.at,), False)
    for index, stop in enumerate(stops):
        if stop != trail[2][-1]:
            if stop == unit.at:  # Those that come back are no longer there to crowd the hex, or to hold it open.
                gone = [replace(other, at=ARRIVING) for other in view.pick({unit.id, *stack})]
                ground = ground._replace(obstacles=_obstacles(with_units(view, gone), unit.side))
            last = set(stops[index:]) == {stop}
            arrivals = (each for each in ground.search(trail, most) if each[2][-1] == stop and (last or not each[3]))
            if (onward := next(arrivals, None)) is None:
                return None
            trail = onward
    return Route(trail[2], trail[0])


def _pays_to_leave(view: View, unit: Unit, stack: Collection[str]) -> bool:
    """Return whether it starts in an enemy zone and leaves no combat unit behind (SR 8.2.2)."""
    if unit.at not in enemy_zones(view, unit.side):
        return False
    staying = (other for other in view.at(unit.at) if other.id != unit.id and other.id not in stack)
    return not any(other.side == unit.side and other.counter.combatant for other in staying)


class _Obstacles(NamedTuple):
    """These are the places that matter to one side's moves. The `awkward` ones can cost more than the chart says."""

    closed: frozenset[str]
    zones: frozenset[str]
    friends: frozenset[str]
    crowded: frozenset[str]
    uncleared: frozenset[str]
    awkward: frozenset[str]


@remembered
def _obstacles(view: View, side: str) -> _Obstacles:
    zones = enemy_zones(view, side)
    friends = frozenset([unit.at for unit in view.forces(side) if unit.counter.combatant])
    crowded = frozenset(overstacked(view, side))
    uncleared = territory.uncleared(view, side)
    closed = out_of_play(view) | enemy_held(view, side)
    return _Obstacles(closed, zones, friends, crowded, uncleared, zones | crowded | uncleared)


class _Ground(NamedTuple):
    """A search keeps all that it needs of the position here, since the game may change before it goes on.

    A unit that is `pinned` starts in a zone in a segment when it can move only by ignoring that zone (SR 8.2.4).
    """

    terrain: Going
    obstacles: _Obstacles
    zones_off_road: frozenset[str]
    leaving: int
    entering: int
    pinned: bool

    @classmethod
    def of(cls, view: View, unit: Unit, segment: MovementKind, pays_to_leave: bool) -> "_Ground":
        obstacles = _obstacles(view, unit.side)
        leaving = view.const(ZONE_LEAVE) * SIXTHS if pays_to_leave else 0
        entering = view.const(ZONE_ENTER) * SIXTHS
        pinned = segment in PINNING and unit.at in obstacles.zones
        return cls(going(view, unit), obstacles, zones_off_road(view, unit), leaving, entering, pinned)

    def search(self, start: _Trail, most: float) -> Iterator[_Trail]:
        """Yield the ways on from a trail, cheapest first. A hex can come twice: to stop in, and to pass through."""
        strides = self.terrain.strides
        closed = self.obstacles.closed
        awkward = self.obstacles.awkward
        passed: set[str] = set()
        cheapest: dict[str, float] = {}
        # A hex that it has entered is already paid for (SR 23.4.4).
        setting_out = self.terrain.interdicted.get(start[2][0], 0) if start[1] == 1 else 0
        frontier = [(start[0] + setting_out, *start[1:])]
        while frontier:
            cost, length, path, halts = trail = heappop(frontier)
            if (here := path[-1]) in passed:
                continue
            if passed:
                yield trail
            if halts:
                continue
            passed.add(here)
            hindered = here in awkward
            for there, stride in strides(here).items():
                if there in passed or there in closed:
                    continue
                if hindered or there in awkward:
                    for price, stops in self._ways(here, there, stride, length == 1):
                        if (total := cost + price) <= cheapest.get(there, most):
                            heappush(frontier, (total, length + 1, (*path, there), stops))
                            if not stops:
                                cheapest[there] = total
                elif (total := cost + stride) <= cheapest.get(there, most):
                    cheapest[there] = total
                    heappush(frontier, (total, length + 1, (*path, there), False))

    def _ways(self, here: str, there: str, stride: int, first: bool) -> list[tuple[int, bool]]:
        """Return the cost of a step by road and off it, each with whether the move has to end there."""
        _, zones, _, crowded, uncleared, _ = self.obstacles
        board = self.terrain.board
        if not first and here in uncleared and not board.joined_by_land(here, there):
            return []  # SR 8.5.1.1
        ways = []
        # A unit that is in a zone after its first step is ignoring it, and so has to keep off the road (SR 8.2.4).
        evading = here in zones and (self.pinned or not first)
        jammed = here in crowded or there in crowded  # SR 8.1.1.1
        if not (evading or jammed) and (toll := self._zone_cost(zones, here, there)) is not None:
            ways.append((stride + toll, there in zones or there in uncleared))
        across = self.terrain.off_road(here).get(there)
        if across is not None and (toll := self._zone_cost(self.zones_off_road, here, there)) is not None:
            blocked = there in uncleared and not self._may_bypass(here, there)
            ways.append((across + toll, there in self.zones_off_road or blocked))
        return ways

    def _zone_cost(self, zones: frozenset[str], here: str, there: str) -> int | None:
        """Return what zones add to a step, or None from one to another, which takes a whole move (SR 8.2.2)."""
        if here in zones:
            return None if there in zones else self.leaving
        return self.entering if there in zones and there not in self.obstacles.friends else 0

    def _may_bypass(self, here: str, there: str) -> bool:
        """Return whether a unit can pass through an enemy place that it enters from here (SR 8.5.1.1)."""
        board = self.terrain.board
        return board.hexes[there].terrain != "urban" and board.joined_by_land(here, there)

    def bounds(self, start: str, leaps: Iterable[str], whole_move: int) -> Iterator[_Trail]:
        """Yield what takes a whole move: one hex at any cost (SR 8.5.1.2) or from zone to zone, and the leaps."""
        off_road = self.terrain.off_road(start)
        # What only a road opens is closed while it is overstacked (SR 8.1.1.1, 8.3.3).
        jammed = self.obstacles.crowded.difference(off_road)
        beside = off_road if self.pinned else [hex for hex in self.terrain.strides(start) if hex not in jammed]
        for place in (*beside, *filterfalse(self._road_is_shut, leaps)):
            if place not in self.obstacles.closed:
                yield whole_move, 2, (start, place), True

    def _road_is_shut(self, place: str) -> bool:
        """Return whether a place is overstacked, and is one that the unit can enter only by road."""
        return place in self.obstacles.crowded and self.terrain.costs[self.terrain.board.hexes[place].terrain] is None
