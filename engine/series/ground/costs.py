"""What it costs to go from one hex to the next (SR 8.3), in sixths of a movement point."""

from dataclasses import dataclass, field
from math import ceil

from engine.components import Components
from engine.components.board import Board, Span, kept_with_board, span
from engine.components.charts import SIXTHS
from engine.components.counters import Mobility
from engine.components.vocabulary import Constant
from engine.core.ruleset import Gather, Value
from engine.core.view import Unit, View, unchanging
from engine.series.state import HALF_MOVE
from engine.series.weather import weather

ROAD_ROWS = {"highway": "highway", "primary": "primary road", "secondary": "secondary road"}
HEIGHTS = ("highland", "mountain")

# A unit's column of the terrain chart, by the chart's rows. None is prohibited.
Costs = dict[str, int | None]

COSTS: Value[Unit, Costs] = Value()
RIVERS: Value[None, bool] = Value()
ALLOWANCE: Value[Unit, int] = Value()
# What is left of that to a unit that is short of supplies. Markers that subtract come first (SR 27.3).
HALVED_ALLOWANCE: Value[Unit, int] = Value()
# What it costs a kind of mobility to enter a hex, on top of the terrain.
TOLLS: Gather[Mobility, tuple[str, int]] = Gather()
# What it costs anyone to leave a hex.
EXIT_TOLLS: Gather[None, tuple[str, int]] = Gather()
# Hexes whose roads are interdicted, and what each adds to a move that enters it or starts in it (SR 23.4.4).
INTERDICTED: Gather[None, tuple[str, int]] = Gather()
BROKEN_BRIDGES: Gather[None, Span] = Gather()
# Bridges that are not printed on the map. One that replaces a broken bridge joins its road again.
BUILT_BRIDGES: Gather[None, Span] = Gather()

AIR_ASSAULT_MARCH = Constant("air-assault-march")
MOUNTAIN_INFANTRY = Constant("mountain-infantry")
MOUNTAIN_INFANTRY_STORM = Constant("mountain-infantry-storm")


def costs(view: View, unit: Unit) -> Costs:
    return COSTS(view, unit, chart_costs(view, unit.counter.movement_class, "mountain" in unit.counter.traits))


def chart_costs(view: View, mobility: Mobility, mountain_troops: bool = False) -> Costs:
    return _column(view, mobility, weather(view) == "storm", mountain_troops)


@unchanging
def _column(view: View, mobility: Mobility, storm: bool, mountain_troops: bool) -> Costs:
    return terrain_column(view.components, mobility, storm, mountain_troops)


def terrain_column(components: Components, mobility: str, storm: bool, mountain_troops: bool) -> Costs:
    """Return a column of the terrain chart. Mountain infantry has a cost of its own on the heights."""
    heading = f"{mobility}_storm" if storm else mobility
    column = {way: row[heading] for way, row in components.charts.movement_costs.items()}
    if mountain_troops and mobility in ("leg", "light"):
        cost = components.constants[MOUNTAIN_INFANTRY_STORM if storm else MOUNTAIN_INFANTRY].value
        column |= dict.fromkeys(HEIGHTS, SIXTHS * cost)
    return column


def allowance(view: View, unit: Unit) -> int:
    """Return what a unit can spend on the ground. An air assault unit's printed allowance is for flying (SR 8.5.1)."""
    printed = view.const(AIR_ASSAULT_MARCH) if unit.counter.kind == "air-assault" else unit.face.movement
    points = HALVED_ALLOWANCE(view, unit, ALLOWANCE(view, unit, printed))
    return SIXTHS * (ceil(points / 2) if HALF_MOVE in unit.marks else points)  # SR 8.5.2, 8.5.7.1


def bridged(view: View, a: str, b: str) -> bool:
    printed = "bridge" in view.board.between(a, b) and span(a, b) not in BROKEN_BRIDGES(view, None)
    return printed or span(a, b) in BUILT_BRIDGES(view, None)


def river_between(view: View, a: str, b: str) -> bool:
    return "river" in view.board.between(a, b) and RIVERS(view, None, True)


def joined_by_road(view: View, a: str, b: str) -> bool:
    """A road is cut where its bridge is down (SR 8.3.4.1.2)."""
    return bool(view.board.road_between(a, b)) and (bridged(view, a, b) or not river_between(view, a, b))


def unbridged_water(view: View, a: str, b: str) -> bool:
    """Return whether a hexside is one that only light infantry can retreat across (SR 8.3.1.1, GSR 2.6.1)."""
    wet = river_between(view, a, b) or not view.board.joined_by_land(a, b)
    return wet and not bridged(view, a, b)


def passable(view: View, unit: Unit, place: str) -> bool:
    """Return whether the unit could ever stand in a place (SR 8.3.3)."""
    hex = view.board.hexes.get(place)
    return hex is None or (hex.land and (place in view.board.roads or costs(view, unit)[hex.terrain] is not None))


@dataclass(frozen=True, slots=True)
class Going:
    """This is the map as one kind of unit finds it.

    Outside the `altered` hexes it is the `printed` map, which has no markers, so their costs are worked out only once.
    """

    board: Board
    costs: Costs
    rivers: bool
    tolls: tuple[tuple[str, int], ...]
    exit_tolls: dict[str, int]
    interdicted: dict[str, int]
    broken: tuple[Span, ...]
    built: tuple[Span, ...]
    printed: "Going | None" = None
    altered: frozenset[str] = frozenset()
    known: dict[str, dict[str, int]] = field(default_factory=dict)
    known_off_road: dict[str, dict[str, int]] = field(default_factory=dict)
    known_back: dict[str, list[tuple[str, int]]] = field(default_factory=dict)

    def strides(self, start: str) -> dict[str, int]:
        """Return the neighbours that the unit can enter, and the cost of each."""
        if self.printed and start not in self.altered:
            return self.printed.strides(start)
        if start not in self.known:
            self.known[start] = self._priced(start, roads=True)
        return self.known[start]

    def off_road(self, start: str) -> dict[str, int]:
        """Return the same for a unit that does without road movement. It can still use a bridge."""
        if self.printed and start not in self.altered:
            return self.printed.off_road(start)
        if start not in self.known_off_road:
            self.known_off_road[start] = self._priced(start, roads=False)
        return self.known_off_road[start]

    def approaches(self, end: str) -> list[tuple[str, int]]:
        """Return the neighbours from which the unit can enter a hex, and the cost from each."""
        if self.printed and end not in self.altered:
            return self.printed.approaches(end)
        if end not in self.known_back:
            priced = ((start, self.strides(start).get(end)) for start in self.board.neighbours(end))
            self.known_back[end] = [(start, cost) for start, cost in priced if cost is not None]
        return self.known_back[end]

    def _priced(self, start: str, roads: bool) -> dict[str, int]:
        priced = {}
        for end in self.board.neighbours(start):
            if (hexside := self._hexside(start, end)) is None:
                continue
            if (terrain := self._entry(start, end, roads and end not in self.interdicted)) is not None:
                tolls = sum(toll for hex, toll in self.tolls if hex == end) + self.interdicted.get(end, 0)
                priced[end] = terrain + hexside + tolls + self.exit_tolls.get(start, 0)
        return priced

    def _hexside(self, start: str, end: str) -> int | None:
        """Return what a hexside adds to the cost of the hex beyond it, or None if it can't be crossed."""
        board = self.board
        features = board.between(start, end)
        if not (board.hexes[start].land and board.hexes[end].land):
            return None  # SR 8.3.3
        if ("bridge" in features or (self.built and span(start, end) in self.built)) and not self._cut(start, end):
            return 0  # SR 8.3.1.1.4
        if "crossing" in features:
            return self.costs["crossing"]  # GSR 2.6.1
        if "all_sea" in features:
            return None  # SR 8.3.1.8
        return self.costs["river or ferry"] if self.rivers and "river" in features else 0  # SR 8.3.1.1.2

    def _entry(self, start: str, end: str, roads: bool) -> int | None:
        """Return the cost of a hex, by road where that is cheaper (SR 8.3.2), or None if it is prohibited."""
        board = self.board
        if "city_link" in board.between(start, end):
            return self.costs["city link"]  # GSR 2.5
        ways: list[str] = [board.hexes[end].terrain]
        if roads and board.hexes[start].terrain == board.hexes[end].terrain == "urban":
            ways.append(ROAD_ROWS["primary"])
        if roads and (road := board.road_between(start, end)) and not self._cut(start, end):
            ways.append(ROAD_ROWS[road])
        return min((cost for way in ways if (cost := self.costs[way]) is not None), default=None)

    def _cut(self, start: str, end: str) -> bool:
        """Return whether a bridge is down, which cuts the road too (SR 8.3.4.1.2)."""
        return self.rivers and span(start, end) in self.broken and span(start, end) not in self.built


def going(view: View, unit: Unit) -> Going:
    return going_at(view, unit.counter.movement_class, costs(view, unit))


def going_at(view: View, mobility: Mobility, column: Costs) -> Going:
    tolls = (TOLLS(view, mobility), EXIT_TOLLS(view, None), INTERDICTED(view, None))
    bridges = (BROKEN_BRIDGES(view, None), BUILT_BRIDGES(view, None))
    return _going(view.board, tuple(column.items()), RIVERS(view, None, True), *tolls, *bridges)


@kept_with_board(most=256)
def _going(
    board: Board,
    column: tuple[tuple[str, int | None], ...],
    rivers: bool,
    tolls: tuple[tuple[str, int], ...],
    exit_tolls: tuple[tuple[str, int], ...],
    interdicted: tuple[tuple[str, int], ...],
    broken: tuple[Span, ...],
    built: tuple[Span, ...],
) -> Going:
    printed = _printed_going(board, column, rivers)
    marked = {hex for hex, _ in (*tolls, *exit_tolls, *interdicted)}.union(*broken, *built)
    if not marked:
        return printed
    altered = frozenset(marked.union(*map(board.neighbours, marked)))
    markers = (tolls, dict(exit_tolls), dict(interdicted), broken, built)
    return Going(board, printed.costs, rivers, *markers, printed, altered)


@kept_with_board(most=32)
def _printed_going(board: Board, column: tuple[tuple[str, int | None], ...], rivers: bool) -> Going:
    return Going(board, dict(column), rivers, (), {}, {}, (), ())
