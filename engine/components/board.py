"""The Operational Map and the Strategic Display. A place is a hex number or a box's id."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, wraps
from types import MethodType
from typing import Any, Literal, TypeVar, TypeVarTuple, get_args

from engine.components.provenance import Provenance

A = TypeVarTuple("A")
T = TypeVar("T")

Terrain = Literal["sea", "flat", "rough", "marsh", "highland", "mountain", "urban"]
Feature = Literal["highway", "primary", "secondary", "river", "bridge", "all_sea", "crossing", "city_link", "strait"]
BoxKind = Literal["at-sea", "inshore", "holding", "off-map", "island", "boats", "strait"]
PlaceKind = BoxKind | Literal["land", "sea", "nowhere"]

ROADS: tuple[Feature, ...] = ("highway", "primary", "secondary")

# The two hexes that share a hexside, the lower number first.
Span = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Hex:
    """`zone` is the gulf that it lies in or on, and `off_map` the Off Map Zone beyond its edge."""

    id: str
    terrain: Terrain
    nation: str
    landmass: str
    coastal: bool
    beach: bool
    zone: str
    place: str
    size: Literal["", "town", "city"]
    port: str
    air: Literal["", "airfield", "airbase"]
    air_name: str
    installation: Literal["", "petroleum", "nuclear"]
    installation_name: str
    off_map: str
    provenance: Provenance
    printed_fields: tuple[str, ...]
    estimated_fields: tuple[str, ...]
    # Whether its airbase is a hardened one (SR 23.4.3).
    hardened: bool = False

    @property
    def column(self) -> int:
        return int(self.id[:2])

    @property
    def row(self) -> int:
        return int(self.id[2:])

    @property
    def land(self) -> bool:
        return self.terrain != "sea"

    @property
    def city_or_urban(self) -> bool:
        return self.size == "city" or self.terrain == "urban"

    @property
    def name(self) -> str:
        return self.place or self.installation_name or (f"{self.air_name} {self.air}" if self.air else "")

    @property
    def installations(self) -> int:
        """Count the things in the hex that must be cleared (SR 8.3.1.2)."""
        return bool(self.port) + (self.air == "airbase") + bool(self.installation)


@dataclass(frozen=True, slots=True)
class Box:
    """`adjacent` boxes are a ship's step or, between Off Map Zones, a unit's; `arrows` are a helicopter's."""

    id: str
    name: str
    kind: BoxKind
    zone: str
    nation: str
    adjacent: tuple[str, ...]
    arrows: tuple[str, ...]
    installation: Literal["", "petroleum"]
    aliases: tuple[str, ...]
    provenance: Provenance


class Board:
    """`gates` holds, for each box, the hexes where helicopters come onto the map and what that costs.

    `cities` includes the urban hexes.
    """

    def __init__(
        self,
        hexes: Iterable[Hex],
        boxes: Iterable[Box],
        hexsides: Iterable[tuple[str, str, Feature]],
        gates: Mapping[str, Mapping[str, int]],
    ) -> None:
        self.hexes = {hex.id: hex for hex in sorted(hexes, key=lambda hex: hex.id)}
        self.boxes = {box.id: box for box in boxes}
        self.gates = gates
        self.hexsides: dict[tuple[str, str], frozenset[Feature]] = {}
        for a, b, feature in hexsides:
            self.hexsides[a, b] = self.hexsides[b, a] = self.between(a, b) | {feature}
        for hexside, features in self.hexsides.items():
            if "river" in features and not features.isdisjoint(ROADS):
                self.hexsides[hexside] = features | {"bridge"}  # SR 8.3.4
        self.bridges = tuple(sorted({span(*ends) for ends, has in self.hexsides.items() if has >= {"river", "bridge"}}))
        self.roads = frozenset(a for (a, _), features in self.hexsides.items() if not features.isdisjoint(ROADS))
        self.land = tuple(id for id, hex in self.hexes.items() if hex.land)
        self.runways = tuple(id for id, hex in self.hexes.items() if hex.air)
        self.ports = tuple(id for id, hex in self.hexes.items() if hex.port)
        self.cities = tuple(id for id, hex in self.hexes.items() if hex.city_or_urban)
        self._kinds: dict[str, PlaceKind] = {id: box.kind for id, box in self.boxes.items()}
        self._kinds.update({id: "land" if hex.land else "sea" for id, hex in self.hexes.items()})
        self._boxes_of = {kind: tuple(b for b in self.boxes.values() if b.kind == kind) for kind in get_args(BoxKind)}
        self._box_in = {(box.zone, box.kind): box.id for box in reversed(self.boxes.values())}
        self._waters: dict[str, list[str]] = {}
        for hex in (hex for hex in self.hexes.values() if not hex.land):
            self._waters.setdefault(hex.zone, []).append(hex.id)
        self._around = {id: tuple(other for other in around(id) if other in self.hexes) for id in self.hexes}
        self._axial = {id: (hex.column, hex.row - (hex.column + 1) // 2) for id, hex in self.hexes.items()}
        # A cache for each function that is kept with the board.
        self.memory: dict[object, Callable[..., Any]] = {}

    def neighbours(self, place: str) -> tuple[str, ...]:
        """Return the hexes around a hex, clockwise from north. A box has none."""
        return self._around.get(place, ())

    def between(self, a: str, b: str) -> frozenset[Feature]:
        return self.hexsides.get((a, b), frozenset())

    def road_between(self, a: str, b: str) -> Feature | None:
        """Return the best road that joins two hexes."""
        features = self.between(a, b)
        return next((road for road in ROADS if road in features), None)

    def joined_by_land(self, a: str, b: str) -> bool:
        """Return whether two neighbouring hexes are joined by land."""
        return self.hexes[a].land and self.hexes[b].land and "all_sea" not in self.between(a, b)

    def distance(self, a: str, b: str) -> int:
        (qa, ra), (qb, rb) = self._axial[a], self._axial[b]
        return max(abs(qa - qb), abs(ra - rb), abs(qa + ra - qb - rb))

    def within(self, centre: str, hexes: int) -> list[str]:
        """Return the hexes within that distance of the centre, nearest first."""
        return list(_within(self, centre, hexes))

    def kind(self, place: str) -> PlaceKind:
        return self._kinds.get(place, "nowhere")

    def waters(self, zone: str) -> Sequence[str]:
        """Return a gulf's all-sea hexes."""
        return self._waters.get(zone, ())

    def zone(self, place: str) -> str:
        found = self.hexes.get(place) or self.boxes.get(place)
        return found.zone if found else ""

    def boxes_of(self, kind: BoxKind) -> tuple[Box, ...]:
        return self._boxes_of[kind]

    def box_in(self, zone: str, kind: BoxKind) -> str:
        """Return the id of a gulf's box of that kind, or nothing."""
        return self._box_in.get((zone, kind), "")

    def name(self, place: str) -> str:
        """Name a place as a sentence would: `Laft (2209)`, `2011`, `Persian Gulf Inshore Box`."""
        if hex := self.hexes.get(place):
            return f"{hex.name} ({hex.id})" if hex.name else hex.id
        return box.name if (box := self.boxes.get(place)) else place


def kept_with_board(most: int) -> Callable[[Callable[[Board, *A], T]], Callable[[Board, *A], T]]:
    """Keep a function's latest results with their board, so that no cache keeps a map in memory after its last use."""

    def decorate(work: Callable[[Board, *A], T]) -> Callable[[Board, *A], T]:
        @wraps(work)
        def recall(board: Board, /, *arguments: *A) -> T:
            try:
                cached: Callable[..., T] = board.memory[work]
            except KeyError:
                cached = board.memory[work] = lru_cache(most)(MethodType(work, board))
            return cached(*arguments)

        return recall

    return decorate


@kept_with_board(most=2048)
def _within(board: Board, centre: str, hexes: int) -> tuple[str, ...]:
    found, edge = {centre: None}, [centre]
    for _ in range(hexes):
        edge = list(dict.fromkeys(other for id in edge for other in board.neighbours(id) if other not in found))
        found.update(dict.fromkeys(edge))
    return tuple(found)


def span(a: str, b: str) -> Span:
    return (a, b) if a < b else (b, a)


def around(id: str) -> tuple[str, ...]:
    """Return the six hex numbers around one, on the map or not. Even columns sit half a hex lower."""
    column, row = int(id[:2]), int(id[2:])
    up = row - column % 2
    east, west = column + 1, column - 1
    ring = ((column, row - 1), (east, up), (east, up + 1), (column, row + 1), (west, up + 1), (west, up))
    return tuple(f"{c:02}{r:02}" for c, r in ring)
