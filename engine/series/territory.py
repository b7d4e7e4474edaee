"""Who holds each place (BR 2.6), and where a unit may be at all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Check, Rules, Trigger, Value
from engine.core.view import Unit, View, remembered, unchanging
from engine.series.events import BeachheadChanged, Captured, ClearingBegan, Manner, Moved
from engine.series.scoring import score, worth_of_place
from engine.series.state import ClearingMarker, Coalition, Territory

RULES = Rules(rank=40)


@dataclass(frozen=True, slots=True)
class Presence:
    """The `units` are those that have just entered the place, whether or not they stopped there."""

    side: str
    place: str
    units: tuple[str, ...] = ()


class Visit(NamedTuple):
    unit: Unit
    place: str


MAY_ENTER: Check[Visit] = Check()
# Ground units have entered a land hex or an island, if only in passing.
ENTERED: Trigger[Presence] = Trigger()
# Units of any kind have been moved, and are where they stop.
RELOCATED: Trigger[Presence] = Trigger()
CAPTURED: Trigger[Presence] = Trigger()
# The Strike markers on one thing in a place, such as ("2507", "port"). `air` is its airfield or airbase.
DAMAGE: Value[tuple[str, str], int] = Value()
DESTROYED = 3
NEEDS_CLEARING: Value[str, bool] = Value()


def working(view: View, place: str, what: str) -> bool:
    """Whatever has a Strike 2 marker, or is destroyed, can't be used (GSR 8.2.1.2)."""
    return DAMAGE(view, (place, what), 0) < 2


def owner(view: View, place: str) -> str:
    """Return the side whose country it is, or nothing."""
    found = view.board.hexes.get(place) or view.board.boxes.get(place)
    return view.scenario.guests.get(place) or view.scenario.side_of.get(found.nation, "") if found else ""


def controller(view: View, place: str) -> str:
    return view.get(Territory).control.get(place) or owner(view, place)


def held_by(view: View, places: Iterable[str], *sides: str) -> list[str]:
    """Return the hexes and boxes that any of the sides controls."""
    taken, owners = view.get(Territory).control, _owners(view)
    return [place for place in places if (taken.get(place) or owners[place]) in sides]


@unchanging
def _owners(view: View) -> dict[str, str]:
    return {place: owner(view, place) for place in (*view.board.hexes, *view.board.boxes)}


def in_play(view: View, place: str) -> bool:
    return place not in out_of_play(view)


@remembered
def out_of_play(view: View) -> frozenset[str]:
    return _left_out(view, view.fixed("first-column"), view.fixed("out-of-play"))


@unchanging
def _left_out(view: View, first_column: str, named: str) -> frozenset[str]:
    west = (id for id, hex in view.board.hexes.items() if hex.column < int(first_column or 0))
    return frozenset((*named.split(), *west))


def holding_boxes(view: View, side: str) -> list[str]:
    """Return the Holding Boxes that the side may use, Off Map Zones among them."""
    return list(_holding_boxes(view, side))


@remembered
def _holding_boxes(view: View, side: str) -> list[str]:
    return [box for box in view.get(Coalition).boxes if owner(view, box) == side]


def ground_units(view: View, place: str, side: str) -> list[Unit]:
    return [unit for unit in view.at(place) if unit.counter.ground and unit.side == side]


def enemies_at(view: View, place: str, side: str) -> list[Unit]:
    """Return the enemy's ground units in a place. Helicopters hold nothing."""
    return [unit for unit in view.at(place) if unit.counter.ground and view.hostile(side, unit.side)]


@remembered
def enemy_held(view: View, side: str) -> frozenset[str]:
    enemies = view.scenario.enemies(side)
    return frozenset([unit.at for unit in view.units.values() if unit.side in enemies and unit.counter.ground])


def needs_clearing(view: View, place: str) -> bool:
    hex = view.board.hexes.get(place)
    if hex is None:
        return view.board.kind(place) == "island"
    return NEEDS_CLEARING(view, place, hex.city_or_urban or hex.installations > 0)


@RULES.on(MAY_ENTER)
def open_to_it(view: View, visit: Visit) -> None:
    """Helicopters may base outside a scenario's part of the map."""
    unit, place = visit.unit, visit.place
    kind = view.board.kind(place)
    if not in_play(view, place) and not (unit.counter.helicopter and kind == "land"):
        raise Illegal(f"{view.name(place)} is outside this scenario's play area", view.scenario.rule)
    if kind in ("holding", "off-map") and place not in holding_boxes(view, unit.side):
        raise Illegal(f"{view.name(place)} is not open to your units", "GSR 6.2.1")
    if kind == "land" and place in enemy_held(view, unit.side):
        raise Illegal(f"Enemy units hold {view.name(place)}", "BR 2.1")


def relocate(
    game: Game, ids: Iterable[str], path: Sequence[str], manner: Manner, why: str = "", rule: str = ""
) -> None:
    """Move units that are together. On the ground they take control of what they pass through."""
    units = [game.change(id, at=path[-1]) for id in ids]
    side = units[0].side
    game.tell(Moved(side, tuple(unit.id for unit in units), tuple(path), manner, why, rule))
    RELOCATED(game, Presence(side, path[-1], tuple(unit.id for unit in units)))
    if any(unit.counter.ground for unit in units):
        for place in path[1:]:
            enter(game, side, place, tuple(unit.id for unit in units))
        settle_clearing_markers(game)


def enter(game: Game, side: str, place: str, units: tuple[str, ...] = ()) -> None:
    if game.board.kind(place) not in ("land", "island"):
        return
    territory = game.get(Territory)
    if (builder := territory.beachheads.get(place, side)) != side:
        game.put(replace(territory, beachheads={at: by for at, by in territory.beachheads.items() if at != place}))
        game.tell(BeachheadChanged(builder, place, placed=False))
    if controller(game, place) != side and not needs_clearing(game, place):
        capture(game, side, place)
    ENTERED(game, Presence(side, place, units))


def capture(game: Game, side: str, place: str) -> None:
    """A place pays each side once."""
    territory = game.get(Territory)
    control = {at: by for at, by in {**territory.control, place: side}.items() if by != owner(game, at)}
    game.put(replace(territory, control=control))
    if points := worth_of_place(game, place):
        game.tell(Captured(side, place))
        if place not in (scored := territory.scored.get(side, ())):
            game.put(replace(game.get(Territory), scored={**territory.scored, side: (*scored, place)}))
            score(game, side, points, f"capturing {game.name(place)}")
    CAPTURED(game, Presence(side, place))


def settle_clearing_markers(game: Game) -> None:
    """A marker lies wherever a side alone stands in a place that it has yet to clear (GSR 6.1.1.4)."""
    territory, owners, markers = game.get(Territory), _owners(game), {}
    for unit in game.units.values():
        foreign = unit.counter.ground and (territory.control.get(unit.at) or owners.get(unit.at)) != unit.side
        uncleared = foreign and needs_clearing(game, unit.at)
        if uncleared and unit.at not in markers and not enemies_at(game, unit.at, unit.side):
            marker = territory.clearing.get(unit.at)
            if marker is None or marker.side != unit.side:
                marker = ClearingMarker(unit.side)
                game.tell(ClearingBegan(unit.side, unit.at))
            markers[unit.at] = marker
    if markers != territory.clearing:
        game.put(replace(territory, clearing=markers))
