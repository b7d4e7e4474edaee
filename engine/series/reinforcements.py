"""Set-up and reinforcements: what the schedule brings, and where it may be placed (GSR 8.1)."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from engine.components.board import Board
from engine.components.scenario import Allocation, Arrival, read_needs
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft
from engine.core.ruleset import Answer, Check, Gather, Rules, Trigger, Value, allowed
from engine.core.state import ARRIVING
from engine.core.view import Unit, View, remembered
from engine.series.air.helicopters import require_berths
from engine.series.decisions import Placement
from engine.series.events import Delayed, Placed
from engine.series.ground.costs import passable
from engine.series.ground.paths import in_all
from engine.series.ground.stacking import require_room_to_deploy
from engine.series.orders import Auto, Place
from engine.series.sequence import OPENED
from engine.series.state import INTERVENTION_LEVEL, Coalition

RULES = Rules(rank=270)

# The area of a unit whose schedule leaves its place to the theater's rules.
STANDARD = "standard"
# The area that takes a unit when every place that its schedule names is held or full.
LAST_RESORT = "last-resort"


@dataclass(frozen=True, slots=True)
class Area:
    unit: Unit
    name: str


@dataclass(frozen=True, slots=True)
class Deployment:
    units: tuple[Unit, ...]
    place: str
    group: tuple[str, ...]


# The places of an area that a schedule names, best first.
AREAS: Gather[Area, str] = Gather()
DEPLOYMENTS: Check[Deployment] = Check()
# The scenario's arrivals of ground units, helicopters and ships, for an option to patch.
SCHEDULE: Value[None, tuple[Arrival, ...]] = Value()
# At set-up, and before each turn's reinforcements arrive.
ALLOCATED: Trigger[None] = Trigger()
# The rules by which an allocation is not made.
WITHHELD: Gather[Allocation, str] = Gather()


def schedule(view: View) -> tuple[Arrival, ...]:
    return SCHEDULE(view, None, view.scenario.arrivals)


def in_effect(view: View, needs: str) -> bool:
    nation, level = read_needs(needs)
    if level is not None:
        return view.track(INTERVENTION_LEVEL, nation) >= level
    return not needs or view.option(needs) is not None or needs in view.get(Coalition).nations


def due(view: View, turns: Container[int], needs: str) -> bool:
    """Those who join in late count that turn as their first, and get their set-up forces in it (GSR 17.3.2.6)."""
    since = view.get(Coalition).since.get(needs)
    if since is None:
        return view.turn in turns and in_effect(view, needs)
    own = view.turn - since + 1
    return own > 0 and (own in turns or (own == 1 and 0 in turns)) and in_effect(view, needs)


def coming(view: View, side: str) -> tuple[str, ...]:
    """Return the units that arrive now."""
    coalition, counters = view.get(Coalition), view.components.counters
    return tuple(
        a.unit
        for a in schedule(view)
        if (due(view, (a.turn,), a.needs) or (a.unit in coalition.delayed and in_effect(view, a.needs)))
        and view.side_of(counters[a.unit]) == side
        and a.unit not in view.units
        and a.unit not in coalition.diverted
    )


def _delay(game: Game, id: str) -> None:
    game.discard(id)
    coalition = game.get(Coalition)
    game.put(replace(coalition, delayed=tuple(dict.fromkeys((*coalition.delayed, id)))))
    game.tell(Delayed(id))


def arrival(view: View, id: str) -> Arrival:
    return next(arrival for arrival in schedule(view) if arrival.unit == id)


@RULES.on(OPENED)
def opening_allocations(game: Game, _: None) -> None:
    allocate(game, "")


@RULES.step("allocations")
def allocate(game: Game, _: str) -> None:
    for allocation in game.scenario.allocations:
        if due(game, allocation.turns, allocation.needs) and not WITHHELD(game, allocation):
            why = "the reinforcement schedule" if game.turn else ""
            game.add_to_track(allocation.track, allocation.owner, allocation.amount, why, game.scenario.rule)
    ALLOCATED(game, None)


@RULES.step("arrivals")
def arrivals(game: Game, side: str) -> None:
    """A unit with only one place to go is put there, unless its owner has to choose who gets the room."""
    ids = coming(game, side)
    coalition = game.get(Coalition)
    game.put(replace(coalition, delayed=tuple(id for id in coalition.delayed if id not in ids)))
    for id in ids:
        game.add(id, ARRIVING)
    placed: dict[str, list[str]] = {}
    for id in ids:
        places = _open_places(game, ids, id, most=2)
        if not places:
            _delay(game, id)
        elif len(places) == 1 and not _in_demand(game, ids, id, places[0]):
            placed.setdefault(places[0], []).append(game.change(id, at=places[0]).id)
    _announce(game, side, placed)
    if free := tuple(id for id in ids if id in game.units and game.units[id].at == ARRIVING):
        game.ask(Placement(side, free))


def _in_demand(view: View, group: tuple[str, ...], id: str, place: str) -> bool:
    """Return whether another of the turn's reinforcements could use the same hex."""
    if not view.turn or place not in view.board.hexes:
        return False
    others = (other for other in group if other != id and other in view.units)
    return any(place in scheduled_places(view, other) for other in others)


def entry_words(view: View, id: str) -> Iterable[str]:
    """The set-up forces of a level that is reached in play come as reinforcements do (GSR 17.3.2.6)."""
    entry, unit = arrival(view, id), view.units[id]
    if entry.turn or not view.turn or ":" not in entry.needs or (unit.counter.ship and unit.side != view.allied):
        return entry.where
    return (STANDARD,)


@remembered
def scheduled_places(view: View, id: str) -> dict[str, None]:
    places: dict[str, None] = {}
    for word in entry_words(view, id):
        named = word in view.units or view.board.kind(word) != "nowhere"
        places.update(dict.fromkeys((word,) if named else AREAS(view, Area(view.units[id], word))))
    return places


@remembered
def entry_places(view: View, group: tuple[str, ...], id: str) -> Collection[str]:
    unit, scheduled = view.units[id], scheduled_places(view, id)
    if any(allowed(_require_space, view, group, [unit], place) for place in scheduled):
        return scheduled
    return AREAS(view, Area(unit, LAST_RESORT))


def _open_places(view: View, group: tuple[str, ...], id: str, most: int, near: str = "") -> list[str]:
    places = _nearest_first(view.board, entry_places(view, group, id), near)
    return list(islice((at for at in places if allowed(_require_space, view, group, [view.units[id]], at)), most))


def _nearest_first(board: Board, places: Collection[str], near: str) -> Iterator[str]:
    if near in places:
        yield near
    others = (place for place in places if place != near)
    if near in board.hexes:
        yield from sorted(others, key=lambda at: board.distance(near, at) if at in board.hexes else len(board.hexes))
    else:
        yield from others


def _require_space(view: View, group: tuple[str, ...], units: Sequence[Unit], place: str) -> None:
    there = () if view.board.kind(place) == "off-map" else view.at(place)
    if any(view.hostile(units[0].side, other.side) and not other.counter.ship for other in there):
        raise Illegal(f"Enemy units hold {view.name(place)}", "GSR 8.2")
    for unit in units:
        if unit.counter.ground and not passable(view, unit, place):
            raise Illegal(f"{unit.name} can't stand in the terrain of {view.name(place)}", "SR 8.3.3")
    require_room_to_deploy(view, place, units)
    require_berths(view, place, units)
    DEPLOYMENTS(view, Deployment(tuple(units), place, group))


def _announce(game: Game, side: str, placed: dict[str, list[str]]) -> None:
    for place, ids in placed.items():
        game.tell(Placed(side, tuple(ids), place))


def unplaced(view: View, decision: Placement) -> list[str]:
    return [id for id in decision.units if view.units[id].at == ARRIVING]


def _recall_the_shut_out(game: Game, decision: Placement) -> None:
    """Reinforcements that had to take a box are placed again once a port or an airbase has come free."""
    for unit in game.pick(decision.units):
        if unit.at in game.board.boxes and unit.at not in entry_places(game, decision.units, unit.id):
            game.change(unit.id, at=ARRIVING)


@RULES.answer(Placement, Place)
class PlaceUnits(Answer[Placement, Place]):
    """A unit can be placed again until its side is done."""

    def check(self, view: View, decision: Placement, order: Place) -> None:
        for id in order.units:
            if id not in decision.units:
                advice = f"These are: {listed(decision.units, 'and', most=30)}."
                raise Illegal(f"{view.name(id)} is not yours to place now", view.scenario.rule, advice)
            if order.units.count(id) > 1:
                raise Illegal(f"{view.name(id)} is named twice")
            if order.to not in entry_places(view, decision.units, id):
                advice = f"It can go to {listed(_open_places(view, decision.units, id, 6, order.to))}, for instance."
                if view.turn and order.to in AREAS(view, Area(view.units[id], LAST_RESORT)):
                    advice = f"It goes there only when its own places are shut or full. {advice}"
                rule = "GSR 8.2" if view.turn else view.scenario.rule
                raise Illegal(f"{view.name(id)} can't be placed at {view.name(order.to)}", rule, advice)
        _require_space(view, decision.units, view.pick(order.units), order.to)

    def apply(self, game: Game, decision: Placement, order: Place) -> None:
        vacated = any(unit.at in game.board.hexes for unit in game.pick(order.units))
        _announce(game, decision.side, {order.to: [game.change(id, at=order.to).id for id in order.units]})
        if game.turn and vacated:
            _recall_the_shut_out(game, decision)

    def offer(self, view: View, decision: Placement, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "units":
            return sorted(decision.units, key=lambda id: view.units[id].at != ARRIVING)
        chosen = draft.all("units")
        if not set(chosen) <= set(decision.units):
            return ()
        first, *others = (entry_places(view, decision.units, id) for id in chosen)
        return (place for place in in_all(first, others) if place != view.units[chosen[0]].at)


@RULES.answer(Placement, Auto)
class PlaceByDefault(Answer[Placement, Auto]):
    shortcut = True

    def apply(self, game: Game, decision: Placement, order: Auto) -> None:
        game.close(decision)
        placed: dict[str, list[str]] = {}
        for id in unplaced(game, decision):
            if places := _open_places(game, decision.units, id, 1, arrival(game, id).default):
                placed.setdefault(places[0], []).append(game.change(id, at=places[0]).id)
            else:
                _delay(game, id)
        _announce(game, decision.side, placed)


@RULES.answer(Placement, Done)
class EndPlacement(Answer[Placement, Done]):
    def check(self, view: View, decision: Placement, order: Done) -> None:
        if left := unplaced(view, decision):
            advice = "Place them, or give 'auto' for the default."
            raise Illegal(f"Still to be placed: {listed(left, 'and', most=30)}", "GSR 8.1", advice)

    def apply(self, game: Game, decision: Placement, order: Done) -> None:
        game.close(decision)
