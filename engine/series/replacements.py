"""Spending Replacement Points to restore a step or rebuild a unit (SR 11.0)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from engine.components.vocabulary import Constant, Constants, Limit, Limits, Track
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Check, Gather, Rules, Trigger, Value, allowed
from engine.core.state import ELIMINATED
from engine.core.view import Unit, View, remembered, unchanging
from engine.series import limits
from engine.series.air.helicopters import require_berths
from engine.series.decisions import Replacements
from engine.series.events import Replaced
from engine.series.ground.costs import going, passable
from engine.series.ground.stacking import require_room, require_room_to_deploy
from engine.series.ground.zones import enemy_zones, in_enemy_zone
from engine.series.orders import Rebuild, Restore
from engine.series.state import REPLACEMENT_POINTS
from engine.series.territory import (
    EMPLACEMENTS,
    MAY_ENTER,
    Visit,
    enemy_occupied,
    enter,
    held_by,
    holding_boxes,
    in_play,
    installations,
    must_clear,
    owner,
)

RULES = Rules(rank=280)
RULES.may_decline(Replacements)

# The rows of the Replacement/Reconstitution table. A row that is missing is not allowed.
_BRIGADES = ("infantry", "armored", "airborne", "air-assault")
RESTORE_COST = Constants("restore-{}", (*_BRIGADES, "infantry-division", "armored-division", "airborne-division", "hq"))
REBUILD_COST = Constants("rebuild-{}", (*_BRIGADES, "infantry-division", "armored-division", "hq"))
REBUILD_DISTANCE = Constant("rebuild-distance")
REBUILT = Limits[str]("turn", "rebuilt {}")
BATTALIONS_REBUILT = Limits[tuple[str, str]]("turn", "battalions rebuilt {} {}")
MOST_SUGGESTED = 6


@dataclass(frozen=True, slots=True)
class Bill:
    track: Track
    nation: str
    cost: int


class Muster(NamedTuple):
    """These are the places where a unit can be rebuilt, with a clause that says what such a place has to be."""

    places: list[str]
    requirement: str
    rule: str


# For a unit, as it will stand, and `restore` or `rebuild`: all that it costs, where the usual price does not apply.
BILLS: Gather[tuple[Unit, str], Bill] = Gather()
# Asked of a unit where it stands, or where it would be rebuilt.
MAY_REPLACE: Check[Unit] = Check()
# Where an eliminated unit is rebuilt, in a game that has its own rule for that.
MUSTER: Value[Unit, Muster | None] = Value()
# Whether an eliminated unit comes back at full strength.
RETURNS_WHOLE: Value[Unit, bool] = Value()
# A unit has been restored or rebuilt.
REPLACED: Trigger[Unit] = Trigger()


@RULES.step("replacements")
def replacements(game: Game, side: str) -> None:
    """Nothing that is done after the last turn's fighting can change the result, so nobody waits for it."""
    if game.turn < game.last_turn:
        game.ask(Replacements(side))


def pool(view: View, unit: Unit) -> str:
    """Return the pool that pays for a unit. Each nation has its own points (GSR 8.7)."""
    return view.components.nations[unit.counter.nation].pool


def price_row(unit: Unit) -> str:
    """Airborne units and marines have one row, whatever they ride in."""
    counter = unit.counter
    if counter.kind == "air-assault":
        kind = "air-assault"
    elif counter.kind == "airborne" or "parachute" in counter.traits or "marine" in counter.traits:
        kind = "airborne"
    else:
        kind = "armored" if counter.armored else "infantry"
    return f"{kind}-division" if counter.size == "division" else kind


def _pair(view: View, unit: Unit) -> Limit:
    return BATTALIONS_REBUILT[pool(view, unit), price_row(unit)]


def price(view: View, unit: Unit, what: str) -> int:
    """Return the Replacement Points that it costs to `restore` a step or `rebuild` the unit.

    Two battalions are rebuilt for half of a brigade's price (SR 11.2). The first pays, and the second is free.
    """
    costs = RESTORE_COST if what == "restore" else REBUILD_COST
    if not unit.counter.troops or price_row(unit) not in costs:
        raise Illegal(f"Replacement Points can't {what} {unit.name}", "SR 11.0")
    cost = view.const(costs[price_row(unit)])
    if what == "rebuild" and unit.counter.size == "battalion":
        return 0 if limits.used(view, _pair(view, unit)) % 2 else ceil(cost / 2)
    return cost


def bills(view: View, unit: Unit, what: str) -> tuple[Bill, ...]:
    return BILLS(view, (unit, what)) or (Bill(REPLACEMENT_POINTS, pool(view, unit), price(view, unit, what)),)


def require_payable(view: View, owed: Iterable[Bill], rule: str = "SR 11.0") -> None:
    totals = Counter[tuple[Track, str]]()
    for each in owed:
        totals[each.track, each.nation] += each.cost
    for (track, nation), cost in totals.items():
        if cost > (left := view.track(track, nation)):
            points = view.components.tracks[track].name
            name = view.components.nations[nation].name
            raise Illegal(f"That costs {cost} of the {points} of {name}, and {left} are left", rule)


def _pay(game: Game, unit: Unit, what: str) -> None:
    first, *others = bills(game, unit, what)
    game.add_to_track(first.track, first.nation, -first.cost)
    game.tell(Replaced(unit.id, unit.at, what == "rebuild", first.cost, first.track))
    for other in others:
        game.add_to_track(other.track, other.nation, -other.cost, f"replacements for {unit.name}", "SR 11.0")


def surrounded(view: View, unit: Unit) -> bool:
    """Return whether each of the six hexes around a unit has an enemy, an enemy zone or terrain that it can't enter."""
    if len(view.board.neighbours(unit.at)) < 6 or not unit.counter.ground:
        return False
    shut = enemy_occupied(view, unit.side) | enemy_zones(view, unit.side)
    return shut.issuperset(going(view, unit).strides(unit.at))


def require_restorable(view: View, unit: Unit) -> None:
    if not unit.reduced:
        raise Illegal(f"{unit.name} is at full strength", "SR 11.1")
    if limits.used(view, REBUILT[unit.id]):
        raise Illegal(f"{unit.name} was rebuilt in this turn, and gets only one step a turn", "SR 11.2")
    if in_enemy_zone(view, unit):
        raise Illegal(f"{unit.name} can't take replacements in an enemy zone of control", "SR 11.1")
    if surrounded(view, unit):
        advice = "Every hex around it has an enemy, an enemy zone of control or terrain that it can't enter."
        raise Illegal(f"{unit.name} can't take replacements while it is surrounded", "SR 11.1", advice)
    MAY_REPLACE(view, unit)


@RULES.answer(Replacements, Restore)
class RestoreSteps(Answer[Replacements, Restore]):
    def check(self, view: View, decision: Replacements, order: Restore) -> None:
        units = view.own(decision.side, order.units)
        for unit in units:
            require_restorable(view, unit)
        require_payable(view, (bill for unit in units for bill in bills(view, unit, "restore")))
        for place in {unit.at for unit in units}:
            require_room(view, place, [replace(unit, reduced=False) for unit in units if unit.at == place])

    def spend(self, game: Game, decision: Replacements, order: Restore) -> None:
        for id in order.units:
            _pay(game, game.change(id, reduced=False), "restore")
            REPLACED(game, game.units[id])

    def apply(self, game: Game, decision: Replacements, order: Restore) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        return [unit.id for unit in view.forces(decision.side) if unit.reduced]


@unchanging
def _settled(view: View, side: str) -> list[str]:
    """Return the hexes of the side's own and allied countries that have a town, a city or an installation."""
    hexes = (hex for hex in view.board.hexes.values() if hex.size or hex.city_or_urban or hex.installations)
    return [hex.id for hex in sorted(hexes, key=lambda hex: not hex.city_or_urban) if owner(view, hex.id) == side]


def _standing(view: View, place: str) -> bool:
    hex = view.board.hexes[place]
    return bool(hex.size or hex.city_or_urban or installations(view, place))


@remembered
def _near_the_enemy(view: View, side: str) -> frozenset[str]:
    places = enemy_occupied(view, side).intersection(view.board.hexes)
    return frozenset(hex for place in places for hex in view.board.within(place, view.const(REBUILD_DISTANCE)))


@remembered
def rebuilding_places(view: View, side: str) -> list[str]:
    """Return where the side can rebuild a unit (SR 11.2). A Holding Box counts as an urban hex (GSR 8.8)."""
    board = view.board
    settled = (hex for hex in held_by(view, _settled(view, side), side) if _standing(view, hex))
    emplaced = (hex for hex in held_by(view, EMPLACEMENTS(view, None), side) if owner(view, hex) == side)
    friends = dict.fromkeys(unit.at for unit in view.forces(side))
    beside = dict.fromkeys(hex for place in friends for hex in board.neighbours(place) if board.hexes[hex].land)
    at_home = (hex for hex in beside if owner(view, hex) == side and not must_clear(view, side, hex))
    places = dict.fromkeys((*holding_boxes(view, side), *settled, *emplaced, *at_home))
    near = _near_the_enemy(view, side)
    return [place for place in places if place not in near and in_play(view, place)]


@remembered
def _muster(view: View, id: str) -> Muster | None:
    return MUSTER(view, view.units[id], None)


def places_to_rebuild(view: View, unit: Unit) -> list[str]:
    muster = _muster(view, unit.id)
    return muster.places if muster else rebuilding_places(view, unit.side)


def _require_a_place_to_rebuild(view: View, unit: Unit, place: str) -> None:
    side = unit.side
    if place in (places := places_to_rebuild(view, unit)):
        return
    advice = f"Choose {listed(places[:MOST_SUGGESTED])}, for instance." if places else ""
    if muster := _muster(view, unit.id):
        raise Illegal(f"{unit.name} can't be rebuilt at {view.name(place)}: {muster.requirement}", muster.rule, advice)
    if place in _near_the_enemy(view, side):
        reason = f"it is within {view.const(REBUILD_DISTANCE)} hexes of an enemy unit"
    else:
        reason = "it takes a Holding Box or, in a country of yours, your town or installation or a hex beside your unit"
    raise Illegal(f"Units can't be rebuilt at {view.name(place)}: {reason}", "SR 11.2", advice)


def reborn(view: View, unit: Unit, place: str) -> Unit:
    return replace(unit, at=place, reduced=unit.counter.reduced is not None and not RETURNS_WHOLE(view, unit, False))


@RULES.answer(Replacements, Rebuild)
class RebuildUnit(Answer[Replacements, Rebuild]):
    """A rebuilt unit comes back with one step, unless it `RETURNS_WHOLE`."""

    def check(self, view: View, decision: Replacements, order: Rebuild) -> None:
        unit = view.units.get(order.unit)
        if not unit or unit.side != decision.side or unit.at != ELIMINATED:
            raise Illegal(f"{view.name(order.unit)} is not one of your eliminated units", "SR 11.2")
        rebuilt = reborn(view, unit, order.to)
        require_payable(view, bills(view, rebuilt, "rebuild"))
        _require_a_place_to_rebuild(view, unit, order.to)
        if unit.counter.ground and not passable(view, unit, order.to):
            raise Illegal(f"{unit.name} can't stand in the terrain of {view.name(order.to)}", "SR 11.2")
        MAY_ENTER(view, Visit(unit, order.to))
        MAY_REPLACE(view, rebuilt)
        require_room_to_deploy(view, order.to, [rebuilt])
        require_berths(view, order.to, [unit])

    def spend(self, game: Game, decision: Replacements, order: Rebuild) -> None:
        unit = game.change(order.unit, at=order.to, reduced=reborn(game, game.units[order.unit], order.to).reduced)
        _pay(game, unit, "rebuild")
        limits.spend(game, REBUILT[unit.id])
        if unit.counter.size == "battalion":
            limits.spend(game, _pair(game, unit))
        REPLACED(game, game.units[unit.id])

    def apply(self, game: Game, decision: Replacements, order: Rebuild) -> None:
        self.spend(game, decision, order)
        if game.units[order.unit].counter.ground:
            enter(game, decision.side, order.to, (order.unit,))

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "to":
            unit = view.units[draft.one("unit")]
            return places_to_rebuild(view, unit) if unit.at == ELIMINATED and unit.side == decision.side else ()
        return (unit.id for unit in rebuildable(view, decision.side))


def rebuildable(view: View, side: str) -> list[Unit]:
    """Return the side's eliminated units that it can pay to rebuild somewhere. A price differs only in a box."""
    places = (ELIMINATED, *holding_boxes(view, side))
    dead = (unit for unit in view.at(ELIMINATED) if unit.side == side)
    return [unit for unit in dead if any(allowed(_require_points, view, reborn(view, unit, place)) for place in places)]


def _require_points(view: View, unit: Unit) -> None:
    require_payable(view, bills(view, unit, "rebuild"))
