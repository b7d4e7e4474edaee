"""The counter-air markers, and who may know what is in them."""

from dataclasses import dataclass, field, replace

from engine.advanced.air.forces import Plane, change_planes, planes
from engine.advanced.air.state import Squadron
from engine.core.events import Event
from engine.core.game import Game
from engine.core.state import Corner
from engine.core.view import View


@dataclass(frozen=True, slots=True)
class MarkerChanged(Event):
    """A counter-air marker was `placed`, `sought`, `opened`, `removed`, `split` from another, or `attacks` another."""

    tag = "counter-air-marker"
    side: str
    label: str
    place: str
    change: str
    aircraft: tuple[str, ...] = ()
    other: str = ""


@dataclass(frozen=True, slots=True)
class Marker:
    """Until a marker is `opened`, its air units seem to be in the Ready Box. `attacks` is an enemy marker's number."""

    side: str
    number: int
    offensive: bool
    aircraft: tuple[str, ...] = ()
    place: str = ""
    opened: bool = False
    attacks: int = 0

    @property
    def label(self) -> str:
        return f"{'OCA' if self.offensive else 'DCA'} {self.number}"


@dataclass(frozen=True, slots=True)
class CounterAir(Corner):
    """Until they are `declared`, even how many markers a side has is its secret.

    `engaged` are the air units of the fight that is being paired, and `before` is every air unit as it was when the
    markers began to interact. `sent_against` has the side that each attacking air unit went for, and is in no view.
    """

    tag = "counter-air"
    markers: tuple[Marker, ...] = ()
    declared: bool = False
    engaged: tuple[str, ...] = ()
    before: dict[str, Squadron] = field(default_factory=dict)
    sent_against: dict[str, str] = field(default_factory=dict)

    def seen_by(self, side: str | None) -> "CounterAir":
        known = (marker for marker in self.markers if self.declared or marker.side == side)
        seen = tuple(m if m.side == side or m.opened else replace(m, aircraft=()) for m in known)
        return replace(self, markers=seen, sent_against={})


def markers(view: View, side: str) -> list[Marker]:
    return [marker for marker in view.get(CounterAir).markers if marker.side == side]


def enemy_markers(view: View, side: str) -> list[Marker]:
    return [marker for marker in view.get(CounterAir).markers if marker.side != side]


def enemy_numbered(view: View, side: str, number: int) -> Marker | None:
    """Where two sides defend, their markers have different numbers."""
    return next((marker for marker in enemy_markers(view, side) if marker.number == number), None)


def numbered(view: View, side: str, number: int) -> Marker | None:
    return next((marker for marker in markers(view, side) if marker.number == number), None)


def holding(view: View, id: str) -> Marker | None:
    return next((marker for marker in view.get(CounterAir).markers if id in marker.aircraft), None)


def members(view: View, marker: Marker) -> list[Plane]:
    """Return the air units that have not left a marker, as far as the viewer knows."""
    boxes = ("superiority", "mission") if marker.opened else ("ready",)
    return [planes(view)[id] for id in marker.aircraft if id in planes(view) and planes(view)[id].box in boxes]


def within(view: View, first: str, second: str, hexes: int) -> bool:
    """A box is within reach only of itself."""
    on_map = first in view.board.hexes and second in view.board.hexes
    return view.board.distance(first, second) <= hexes if on_map else first == second


def _others(view: View, marker: Marker) -> list[Marker]:
    return [each for each in view.get(CounterAir).markers if (each.side, each.number) != (marker.side, marker.number)]


def keep(game: Game, marker: Marker) -> Marker:
    kept = sorted((*_others(game, marker), marker), key=lambda each: (each.side, each.number))
    game.put(replace(game.get(CounterAir), markers=tuple(kept)))
    return marker


def announce(game: Game, marker: Marker, change: str, other: str = "") -> None:
    game.tell(MarkerChanged(marker.side, marker.label, marker.place, change, other=other))


def open_marker(game: Game, marker: Marker) -> Marker:
    if marker.opened:
        return marker
    ids = tuple(plane.id for plane in members(game, marker))
    change_planes(game, ids, box="superiority")
    game.reveal(MarkerChanged(marker.side, marker.label, marker.place, "opened", ids))
    return keep(game, replace(marker, aircraft=ids, opened=True))


def tidy(game: Game) -> None:
    """Air units that are down leave their markers, and an empty marker leaves the board."""
    for marker in (marker for marker in game.get(CounterAir).markers if marker.opened):
        if ids := tuple(plane.id for plane in members(game, marker)):
            keep(game, replace(marker, aircraft=ids))
        else:
            game.put(replace(game.get(CounterAir), markers=tuple(_others(game, marker))))
            announce(game, marker, "removed")
