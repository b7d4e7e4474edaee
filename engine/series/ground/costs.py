"""What it costs to go from one hex to the next (BR 2.1), in sixths of a movement point."""

from dataclasses import dataclass, field
from functools import lru_cache

from engine.components.board import Board
from engine.components.charts import SIXTHS
from engine.components.counters import Mobility
from engine.components.vocabulary import Constant
from engine.core.ruleset import Gather, Value
from engine.core.view import Unit, View, unchanging
from engine.series.weather import weather

ROAD_ROWS = {"highway": "highway", "primary": "primary road", "secondary": "secondary road"}

# A unit's column of the movement chart, by the chart's rows. None is prohibited.
Costs = dict[str, int | None]

COSTS: Value[Unit, Costs] = Value()
RIVERS: Value[None, bool] = Value()
ALLOWANCE: Value[Unit, int] = Value()
# What it costs a kind of mobility to enter a hex, on top of the terrain.
TOLLS: Gather[Mobility, tuple[str, int]] = Gather()
# The hexes whose bridges are down.
BROKEN_BRIDGES: Gather[None, str] = Gather()

AIR_ASSAULT_MARCH = Constant("air-assault-march")


def costs(view: View, unit: Unit) -> Costs:
    return COSTS(view, unit, chart_costs(view, unit.counter.mobility))


def chart_costs(view: View, mobility: Mobility) -> Costs:
    return _column(view, mobility + "_storm" * (weather(view) == "storm"))


@unchanging
def _column(view: View, column: str) -> Costs:
    return {way: row[column] for way, row in view.charts.movement_costs.items()}


def allowance(view: View, unit: Unit) -> int:
    """An air assault unit's printed allowance is for flying."""
    printed = view.const(AIR_ASSAULT_MARCH) if unit.counter.kind == "air-assault" else unit.face.movement
    return SIXTHS * ALLOWANCE(view, unit, printed)


def bridged(view: View, a: str, b: str) -> bool:
    return "bridge" in view.board.between(a, b) and {a, b}.isdisjoint(BROKEN_BRIDGES(view, None))


def river_between(view: View, a: str, b: str) -> bool:
    return "river" in view.board.between(a, b) and RIVERS(view, None, True)


def passable(view: View, unit: Unit, place: str) -> bool:
    """Return whether the unit could ever stand in a place."""
    hex = view.board.hexes.get(place)
    return hex is None or (hex.land and (place in view.board.roads or costs(view, unit)[hex.terrain] is not None))


@dataclass(frozen=True, slots=True)
class Going:
    """This is the map as one kind of unit finds it."""

    board: Board
    costs: Costs
    rivers: bool
    tolls: tuple[tuple[str, int], ...]
    broken: tuple[str, ...]
    known: dict[str, dict[str, int]] = field(default_factory=dict)
    known_back: dict[str, list[tuple[str, int]]] = field(default_factory=dict)

    def strides(self, start: str) -> dict[str, int]:
        """Return the neighbours that the unit can enter, and the cost of each."""
        if start not in self.known:
            priced = ((end, self._cost(start, end)) for end in self.board.neighbours(start))
            self.known[start] = {
                end: cost + sum(toll for hex, toll in self.tolls if hex == end)
                for end, cost in priced
                if cost is not None
            }
        return self.known[start]

    def approaches(self, end: str) -> list[tuple[str, int]]:
        """Return the neighbours from which the unit can enter a hex, and the cost from each."""
        if end not in self.known_back:
            priced = ((start, self.strides(start).get(end)) for start in self.board.neighbours(end))
            self.known_back[end] = [(start, cost) for start, cost in priced if cost is not None]
        return self.known_back[end]

    def _cost(self, start: str, end: str) -> int | None:
        if not self.board.joined_by_land(start, end):
            return None
        features = self.board.between(start, end)
        if "city_link" in features:
            return self.costs["city link"]  # GSR 2.5
        road = self.board.road_between(start, end)
        ways = (self.board.hexes[end].terrain, *((ROAD_ROWS[road],) if road else ()))
        cheapest = min((cost for way in ways if (cost := self.costs[way]) is not None), default=None)
        bridge = "bridge" in features and start not in self.broken and end not in self.broken
        if cheapest is None or not self.rivers or "river" not in features or bridge:
            return cheapest
        wading = self.costs["river or ferry"]
        return None if wading is None else cheapest + wading


def going(view: View, unit: Unit) -> Going:
    return going_at(view, unit.counter.mobility, costs(view, unit))


def going_at(view: View, mobility: Mobility, column: Costs) -> Going:
    obstacles = (TOLLS(view, mobility), BROKEN_BRIDGES(view, None))
    return _going(view.board, tuple(column.items()), RIVERS(view, None, True), *obstacles)


@lru_cache(maxsize=256)
def _going(
    board: Board,
    column: tuple[tuple[str, int | None], ...],
    rivers: bool,
    tolls: tuple[tuple[str, int], ...],
    broken: tuple[str, ...],
) -> Going:
    return Going(board, dict(column), rivers, tolls, broken)
