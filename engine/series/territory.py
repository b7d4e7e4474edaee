"""Who controls each place (SR 8.4), where Clearing markers lie, and where a unit may be at all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.components.vocabulary import Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Check, Gather, Rules, Trigger, Value
from engine.core.view import Unit, View, remembered, unchanging
from engine.series import limits
from engine.series.events import Captured, ClearingBegan, Manner, Moved
from engine.series.scoring import prizes, score
from engine.series.state import ClearingMarker, Coalition, Territory

RULES = Rules(rank=40)

WITHDREW = Limits[tuple[str, str]]("turn", "{}:withdrew from {}")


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
# Control of a place has passed to the side, which happens only in the Reorganization Phase.
CAPTURED: Trigger[Presence] = Trigger()
# The Strike markers on one thing in a place, such as ("2507", "port"). `air` is its airfield or airbase.
DAMAGE: Value[tuple[str, str], int] = Value()
DESTROYED = 3
NEEDS_CLEARING: Value[str, bool] = Value()
# The hexes that `NEEDS_CLEARING` may add to those with a city or a printed installation.
STRONGPOINTS: Gather[None, str] = Gather()
# The hexes that hold a counter which is itself an installation.
EMPLACEMENTS: Gather[None, str] = Gather()
# Whether a ground unit can take control of a place. Only combat units can, unless a rule says otherwise.
TAKES_CONTROL: Value[Unit, bool] = Value()

# Units that leave a Clearing marker in one of these ways were made to, so they did not withdraw (SR 8.4.1.3).
FORCED: tuple[Manner, ...] = ("retreat", "displace")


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


def friends_at(view: View, place: str, side: str) -> list[Unit]:
    """Return the side's ground units in a place, and its beachhead, which has a ground unit's numbers (SR 2.2.1)."""
    return [unit for unit in view.at(place) if unit.counter.holds_ground and unit.side == side]


def enemies_at(view: View, place: str, side: str) -> list[Unit]:
    """Return the enemy's ground units in a place, and its beachhead (SR 8.5.8.4). Helicopters hold nothing."""
    return [unit for unit in view.at(place) if unit.counter.holds_ground and view.hostile(side, unit.side)]


@remembered
def enemy_held(view: View, side: str) -> frozenset[str]:
    enemies = view.scenario.enemies(side)
    return frozenset([unit.at for unit in view.units.values() if unit.side in enemies and unit.counter.holds_ground])


@remembered
def enemy_occupied(view: View, side: str) -> frozenset[str]:
    """Return the places with an enemy unit of any kind, be it a ship or a helicopter."""
    return frozenset([unit.at for unit in view.units.values() if view.hostile(side, unit.side)])


def installations(view: View, place: str) -> list[str]:
    """Return the installations in a hex or on an island. One that is destroyed has no effect (SR 12.1.2)."""
    hex = view.board.hexes.get(place)
    if hex is None:
        printed = [view.board.boxes[place].installation]
        return [what for what in printed if what and not destroyed(view, place, what)]
    found = ("port" if hex.port else "", "air" if hex.air == "airbase" else "", hex.installation)
    return [what for what in found if what and not destroyed(view, place, what)]


def destroyed(view: View, place: str, what: str) -> bool:
    return DAMAGE(view, (place, what), 0) >= DESTROYED


def needs_clearing(view: View, place: str) -> bool:
    """Return whether a place changes hands only by a Clearing Operation (SR 8.4, GSR 6.1.1.4)."""
    hex = view.board.hexes.get(place)
    if hex is None:
        return view.board.kind(place) == "island"
    return NEEDS_CLEARING(view, place, hex.city_or_urban or bool(hex.installations and installations(view, place)))


def must_clear(view: View, side: str, place: str) -> bool:
    """Return whether the side's combat units would be put under a Clearing marker there (SR 8.4.1)."""
    return controller(view, place) != side and needs_clearing(view, place)


@remembered
def uncleared(view: View, side: str) -> frozenset[str]:
    """Return every place that the side `must_clear`."""
    places = (*_built_up(view), *STRONGPOINTS(view, None))
    return frozenset([place for place in places if must_clear(view, side, place)])


@unchanging
def _built_up(view: View) -> list[str]:
    hexes = (id for id, hex in view.board.hexes.items() if hex.city_or_urban or hex.installations)
    return [*hexes, *(box.id for box in view.board.boxes_of("island"))]


def is_clearing(view: View, side: str, place: str) -> bool:
    """Return whether the side has a Clearing marker in a place."""
    marker = view.get(Territory).clearing.get(place)
    return marker is not None and marker.side == side


def under_clearing_marker(view: View, unit: Unit) -> bool:
    return unit.counter.ground and is_clearing(view, unit.side, unit.at)


def takes_control(view: View, unit: Unit) -> bool:
    """Only a combat unit takes a hex, or counts in a Clearing Operation (SR 8.4, 8.4.1)."""
    return unit.counter.ground and TAKES_CONTROL(view, unit, unit.counter.combatant)


def claimant(view: View, place: str) -> str:
    """Return the side that will control a hex after this turn's Reorganization, unless another enters it first."""
    entered = view.get(Territory).entered.get(place)
    return entered if entered and not needs_clearing(view, place) else controller(view, place)


def changing_hands(view: View) -> dict[str, str]:
    """Map each town, airfield or other named place that has been entered, but not yet taken, to its `claimant`."""
    entered = sorted(view.get(Territory).entered)
    claims = {hex: claimant(view, hex) for hex in entered if view.board.hexes[hex].name or prizes(view, hex)}
    return {hex: side for hex, side in claims.items() if side != controller(view, hex)}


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
        raise Illegal(f"Enemy units hold {view.name(place)}", "SR 8.5.1")


def relocate(
    game: Game, ids: Iterable[str], path: Sequence[str], manner: Manner, why: str = "", rule: str = ""
) -> None:
    """Move units that are together. Ground units enter each place of the path after the first."""
    units = [game.change(id, at=path[-1]) for id in ids]
    side = units[0].side
    moved = tuple(unit.id for unit in units)
    game.tell(Moved(side, moved, tuple(path), manner, why, rule))
    was_clearing = is_clearing(game, side, path[0])
    RELOCATED(game, Presence(side, path[-1], moved))
    if any(unit.counter.ground for unit in units):
        for place in path[1:]:
            enter(game, side, place, moved)
        settle_clearing_markers(game)
        if was_clearing and manner not in FORCED and not is_clearing(game, side, path[0]):
            limits.spend(game, WITHDREW[side, path[0]])


def withdrew_from(view: View, side: str, place: str) -> bool:
    """Return whether the side gave up a Clearing marker there this turn, and so gets no new one (SR 8.4.1.3)."""
    return bool(limits.used(view, WITHDREW[side, place]))


def enter(game: Game, side: str, place: str, units: tuple[str, ...]) -> None:
    """Note that ground units have entered a place, if only in passing. Control waits for Reorganization (SR 8.4)."""
    if game.board.kind(place) not in ("land", "island"):
        return
    if any(takes_control(game, unit) for unit in game.pick(units)):
        claim(game, side, place)
    ENTERED(game, Presence(side, place, units))


def claim(game: Game, side: str, place: str) -> None:
    """Record the side as the last to have had a combat unit in a hex."""
    territory = game.get(Territory)
    entered = {at: by for at, by in territory.entered.items() if at != place}
    if controller(game, place) != side and not needs_clearing(game, place):
        entered[place] = side
    if entered != territory.entered:
        game.put(replace(territory, entered=entered))


def claim_occupied(game: Game) -> None:
    """Claim each hex in which a combat unit stands, however it came to be there."""
    for unit in list(game.units.values()):
        if game.board.kind(unit.at) == "land" and takes_control(game, unit):
            claim(game, unit.side, unit.at)


@RULES.step("hex-control")
def determine_control(game: Game, _: str) -> None:
    """A hex that needs no clearing goes to the side whose combat unit was the last to occupy or enter it (SR 8.4)."""
    claim_occupied(game)
    for place, side in sorted(game.get(Territory).entered.items()):
        if claimant(game, place) != controller(game, place):
            capture(game, side, place)
    game.put(replace(game.get(Territory), entered={}))


def set_control(game: Game, place: str, side: str) -> None:
    """Give a side control of a place, for no victory points."""
    territory = game.get(Territory)
    control = {at: by for at, by in {**territory.control, place: side}.items() if by != owner(game, at)}
    entered = {at: by for at, by in territory.entered.items() if at != place}
    game.put(replace(territory, control=control, entered=entered))


def worth_of_place(view: View, place: str) -> int:
    """Return a place's victory points, counting each thing in it that is not destroyed (SR 12.1.2)."""
    return sum(points for what, points in prizes(view, place).items() if not destroyed(view, place, what))


def capture(game: Game, side: str, place: str) -> None:
    """Pass control of a place. It scores every time that it is captured (SR 12.1)."""
    set_control(game, place, side)
    if prizes(game, place):
        game.tell(Captured(side, place))
        score(game, side, worth_of_place(game, place), f"capturing {game.name(place)}")
    CAPTURED(game, Presence(side, place))


def settle_clearing_markers(game: Game) -> None:
    """Keep a marker wherever a side's combat units stand in a place that it must clear, and nowhere else.

    That places them (SR 8.4.1) and removes them (SR 8.4.1.3, 8.4.1.7). On an island the side must be alone
    (GSR 6.1.1.4).
    """
    territory = game.get(Territory)
    owners = _owners(game)
    markers: dict[str, ClearingMarker] = {}
    for unit in game.units.values():
        place = unit.at
        foreign = unit.counter.ground and (territory.control.get(place) or owners.get(place)) != unit.side
        if not foreign or place in markers or not needs_clearing(game, place):
            continue
        if not takes_control(game, unit) or enemies_at(game, place, unit.side):
            continue
        if is_clearing(game, unit.side, place):
            markers[place] = territory.clearing[place]
        elif not withdrew_from(game, unit.side, place):
            markers[place] = ClearingMarker(unit.side)
            game.tell(ClearingBegan(unit.side, place))
    if markers != territory.clearing:
        game.put(replace(territory, clearing=markers))
    if any(not needs_clearing(game, place) for place in territory.clearing):
        claim_occupied(game)
