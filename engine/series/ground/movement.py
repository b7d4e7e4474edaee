"""Moving on the ground (SR 8.5.1), and ending a movement segment."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from engine.components.charts import SIXTHS
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Check, Rules, allowed
from engine.core.view import Unit, View, with_units
from engine.series.decisions import Movement, MovementKind
from engine.series.ground.costs import allowance, costs
from engine.series.ground.half_move import party
from engine.series.ground.paths import Route, in_all, route_via, routes
from engine.series.ground.stacking import has_room, overstacked, require_room
from engine.series.ground.zones import zones_off_road
from engine.series.limits import require_within_limits, use_limits
from engine.series.orders import Move
from engine.series.segments import may_move, require_may_go
from engine.series.state import MOVED
from engine.series.territory import claimant, relocate, takes_control, uncleared, under_clearing_marker

RULES = Rules(rank=70)


@dataclass(frozen=True, slots=True)
class March:
    unit: Unit
    to: str
    segment: MovementKind


# Asked when there is no route, so that a theater can give the reason.
NO_ROUTE: Check[March] = Check()


def routes_for(view: View, segment: MovementKind, order: Move) -> dict[str, Route]:
    """Return the route of each unit. Those that start together go as a stack, and the stacks go one after another."""
    found: dict[str, Route] = {}
    units = view.pick(order.units)
    for start in dict.fromkeys(party(view, unit) for unit in units):
        stack = replace(order, units=tuple(unit.id for unit in units if party(view, unit) == start))
        found |= _stack_routes(_after(view, found, order.to), segment, stack)
    return found


def _after(view: View, ids: Iterable[str], to: str) -> View:
    arrived = [replace(unit, at=to) for unit in view.pick(ids)]
    return with_units(view, arrived) if arrived else view


def _stack_routes(view: View, segment: MovementKind, order: Move) -> dict[str, Route]:
    """A stack that overfills a hex keeps to one path, or else arrives in parts that can jam the road (SR 8.1.1.1)."""
    units = view.pick(order.units)
    own = {unit.id: _route(view, unit, segment, order) for unit in units}
    columns = _columns(own)
    if len(columns) == 1 or has_room(view, order.to, units):
        return own
    for path in columns:
        tried = {unit.id: route_via(view, unit, segment, path, order.units, allowance(view, unit)) for unit in units}
        shared = {id: route for id, route in tried.items() if route and route.path == path}
        if len(shared) == len(units):
            return shared
    found: dict[str, Route] = {}
    for ids in columns.values():
        now = _after(view, found, order.to)
        found |= {unit.id: _route(now, unit, segment, replace(order, units=tuple(ids))) for unit in view.pick(ids)}
    return found


def _columns(found: dict[str, Route]) -> dict[tuple[str, ...], list[str]]:
    columns: dict[tuple[str, ...], list[str]] = {}
    for id, route in found.items():
        columns.setdefault(route.path, []).append(id)
    return columns


def _detours(unit: Unit, order: Move) -> bool:
    return bool(set(order.via) - {unit.at, order.to})


def _route(view: View, unit: Unit, segment: MovementKind, order: Move) -> Route:
    reach = routes(view, unit.id, segment, order.units)
    if _detours(unit, order):
        route = route_via(view, unit, segment, (*order.via, order.to), order.units, allowance(view, unit))
    else:
        route = reach.get(order.to)
    if route:
        return route
    NO_ROUTE(view, March(unit, order.to, segment))
    reason, rule = next(_why_not(view, unit, segment, order))
    raise Illegal(reason, rule, f"It can reach {listed(reach)}." if reach else "It has nowhere to go.")


def _why_not(view: View, unit: Unit, segment: MovementKind, order: Move) -> Iterator[tuple[str, str]]:
    """Yield the reasons why a unit has no route, each with its rule, the most telling first."""
    hexes = view.board.hexes
    if under_clearing_marker(view, unit):
        yield f"{unit.name} can go only one hex from a Clearing marker, and not into an enemy zone", "SR 8.4.1.3"
    for stop in (stop for stop in order.via if stop not in (unit.at, order.to)):
        if stop in zones_off_road(view, unit):
            yield f"{unit.name} would have to stop in the enemy zone of control at {stop}", "SR 8.2.2"
        if stop in uncleared(view, unit.side) and hexes[stop].terrain == "urban":
            yield f"{unit.name} can't bypass the urban hex {view.name(stop)}", "SR 8.5.1.1"
    if route := route_via(view, unit, segment, (*order.via, order.to), order.units):
        needs = f"{unit.name} needs {_points(route.cost)} movement points for {view.name(order.to)}"
        yield f"{needs}, and has {_points(allowance(view, unit))}{_slowed_by(view, unit, route)}", "SR 8.5.1"
    if (hex := hexes.get(order.to)) and not hex.land:
        yield f"{unit.name} can't march into the sea at {hex.id}", "SR 8.3.3"
    if hex and costs(view, unit)[hex.terrain] is None:
        yield f"{unit.name} can enter the {hex.terrain} at {hex.id} only along a road, and has no way to", "SR 8.3.3"
    yield f"{unit.name} has no way over land to {view.name(order.to)}", "SR 8.5.1"


def _slowed_by(view: View, unit: Unit, route: Route) -> str:
    """Name what keeps a route off the road, which the map alone does not show."""
    if crowded := [hex for hex in route.path if hex in overstacked(view, unit.side)]:
        return f", with no road movement at overstacked {listed(crowded, 'and')}"
    if bypassed := [hex for hex in route.path[1:-1] if hex in uncleared(view, unit.side)]:
        return f", bypassing {listed(bypassed, 'and')} off the road"
    return ""


def _points(sixths: int) -> str:
    whole, part = divmod(sixths, SIXTHS)
    return " ".join(str(number) for number in (whole, Fraction(part, SIXTHS)) if number) or "0"


@RULES.answer(Movement, Move)
class GroundMove(Answer[Movement, Move]):
    def check(self, view: View, decision: Movement, order: Move) -> None:
        units = view.own(decision.side, order.units)
        for unit in units:
            if not unit.counter.ground:
                advice = f"Use '{'sail' if unit.counter.ship else 'fly'}'."
                raise Illegal(f"{unit.name} is not a ground unit", "SR 8.5.1", advice)
            if unit.at in view.units:
                raise Illegal(
                    f"{unit.name} is aboard {view.name(unit.at)}", "SR 8.5.8.3", "Use 'assault', 'disembark' or 'fly'."
                )
            require_may_go(view, decision, unit, "march", order.to, may_return=_detours(unit, order))
        routes_for(view, decision.kind, order)
        require_within_limits(view, units, "march", order.to)
        require_room(view, order.to, units)

    def spend(self, game: Game, decision: Movement, order: Move) -> None:
        game.mark(order.units, MOVED)
        use_limits(game, game.pick(order.units), "march", order.to)

    def apply(self, game: Game, decision: Movement, order: Move) -> None:
        columns = _columns(routes_for(game, decision.kind, order))
        self.spend(game, decision, order)
        for path, ids in columns.items():
            relocate(game, ids, path, "march")

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        chosen = view.pick(draft.all("units"))
        if slot == "units":
            ashore = (unit for unit in companions(view, decision.side, chosen) if unit.at not in view.units)
            return (unit.id for unit in ashore if unit.counter.ground and may_move(view, decision, "march", unit))
        if slot == "to" and all(unit.counter.ground for unit in chosen):
            first, *others = (routes(view, unit.id, decision.kind, draft.all("units")) for unit in chosen)
            return in_all(first, others)
        if slot == "via" and not draft.missing():
            order = Move(draft.all("units"), draft.one("to"), draft.all("via"))
            return _detours_of_note(view, decision.kind, order) if allowed(self.check, view, decision, order) else ()
        return ()


def _detours_of_note(view: View, segment: MovementKind, order: Move) -> list[str]:
    """Return the hexes in reach that a move misses, where passing through would make a difference."""
    takers = [unit for unit in view.pick(order.units) if takes_control(view, unit)]
    if not takers:
        return []
    passed = {hex for route in routes_for(view, segment, order).values() for hex in route.path}
    reach = routes(view, takers[0].id, segment, order.units)
    return [hex for hex in reach if hex not in passed and _worth_passing(view, takers[0].side, hex)]


def _worth_passing(view: View, side: str, place: str) -> bool:
    """Passing takes a town, an airfield or a beach (SR 8.4), and overruns a helicopter's base (SR 6.5.1.3)."""
    hex = view.board.hexes.get(place)
    if hex and (hex.name or hex.beach) and claimant(view, place) != side and place not in uncleared(view, side):
        return True
    return any(unit.counter.helicopter and view.hostile(side, unit.side) for unit in view.at(place))


def companions(view: View, side: str, chosen: list[Unit]) -> list[Unit]:
    """Any unit can begin a draft; only its stack is offered to join it."""
    return [unit for unit in view.at(chosen[0].at) if unit.side == side] if chosen else view.forces(side)


RULES.may_decline(Movement)
