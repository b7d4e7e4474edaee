"""Moving on the ground, and ending a movement segment (BR 2.1-2.3)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from engine.components.charts import SIXTHS
from engine.components.vocabulary import Constant
from engine.core.choices import completion
from engine.core.dice import Modifier
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft
from engine.core.ruleset import Answer, Check, Modifiers, Rules
from engine.core.view import Unit, View
from engine.series.casualties import eliminate
from engine.series.decisions import Movement, MovementKind
from engine.series.ground.costs import allowance, going
from engine.series.ground.efficiency import efficiency
from engine.series.ground.paths import Route, in_all, route_via, routes
from engine.series.ground.stacking import has_room, overstacked
from engine.series.ground.zones import enemy_zones
from engine.series.limits import require_within_limits, use_limits
from engine.series.orders import Move
from engine.series.rolls import roll_at_most
from engine.series.segments import MOVEMENT_ENDED, free_to_move, may_move, require_may_go, require_room_by_the_end
from engine.series.state import MOVED
from engine.series.territory import enemy_held, ground_units, in_play, relocate
from engine.series.weather import weather

RULES = Rules(rank=70)

INFILTRATION_HEIGHTS = Constant("infiltration-heights")
INFILTRATION_OPEN = Constant("infiltration-open")
INFILTRATION_WEATHER = Constant("infiltration-weather")


@dataclass(frozen=True, slots=True)
class March:
    unit: Unit
    to: str
    segment: MovementKind


# Asked when there is no route, so that a theater can give the reason.
NO_ROUTE: Check[March] = Check()
INFILTRATION_MODIFIERS: Modifiers[str] = Modifiers()


@RULES.on(INFILTRATION_MODIFIERS)
def infiltration_chart(view: View, to: str) -> Iterator[Modifier]:
    terrain = view.board.hexes[to].terrain
    if terrain in ("highland", "mountain"):
        yield Modifier(view.const(INFILTRATION_HEIGHTS), terrain, "BR 2.3")
    if terrain in ("flat", "rough"):
        yield Modifier(view.const(INFILTRATION_OPEN), terrain, "BR 2.3")
    if weather(view) != "clear":
        yield Modifier(view.const(INFILTRATION_WEATHER), weather(view), "BR 2.3")


def route_for(view: View, unit: Unit, segment: MovementKind, order: Move) -> Route:
    stops = (*order.via, order.to)
    if set(order.via) - {unit.at, order.to}:
        route = route_via(view, unit, segment, stops, allowance(view, unit))
    else:
        route = routes(view, unit.id, segment).get(order.to)
    if route:
        return route
    NO_ROUTE(view, March(unit, order.to, segment))
    reach = routes(view, unit.id, segment)
    advice = f"It can reach {listed(reach)}." if reach else "It has nowhere to go."
    zones = enemy_zones(view, unit.side)
    if unit.at in zones and order.to in zones and order.to in going(view, unit).strides(unit.at):
        raise Illegal(f"{unit.name} can't move straight from one enemy zone of control to another", "BR 2.3", advice)
    if halt := next((stop for stop in order.via if stop in zones and stop != unit.at), None):
        raise Illegal(f"{unit.name} would have to stop in the enemy zone of control at {halt}", "BR 2.3", advice)
    if route := route_via(view, unit, segment, stops):
        needed, has = _points(route.cost), _points(allowance(view, unit))
        raise Illegal(
            f"{unit.name} needs {needed} movement points for {view.name(order.to)}, and has {has}", "BR 2.1", advice
        )
    raise Illegal(f"{unit.name} has no way over land to {view.name(order.to)}", "BR 2.1", advice)


def _points(sixths: int) -> str:
    whole, part = divmod(sixths, SIXTHS)
    return " ".join(str(number) for number in (whole, Fraction(part, SIXTHS)) if number) or "0"


@RULES.answer(Movement, Move)
class GroundMove(Answer[Movement, Move]):
    """Each unit finds its own way, from the position as it was before any of them moved."""

    def check(self, view: View, decision: Movement, order: Move) -> None:
        units = view.own(decision.side, order.units)
        for unit in units:
            if not unit.counter.ground:
                advice = f"Use '{'sail' if unit.counter.ship else 'fly'}'."
                raise Illegal(f"{unit.name} is not a ground unit", "BR 2.1", advice)
            if unit.at in view.units:
                raise Illegal(f"{unit.name} is aboard {view.name(unit.at)}", "BR 4.6", "Use 'assault' or 'fly'.")
            require_may_go(view, decision, unit, "march", order.to)
            route_for(view, unit, decision.kind, order)
        require_within_limits(view, units, "march", order.to)
        require_room_by_the_end(view, decision, units, order.to)

    def apply(self, game: Game, decision: Movement, order: Move) -> None:
        planned = [(unit, route_for(game, unit, decision.kind, order)) for unit in game.pick(order.units)]
        columns: dict[tuple[str, ...], list[str]] = {}
        game.mark(order.units, MOVED)
        for unit, route in planned:
            if not route.infiltrates or _infiltrates(game, unit, order.to):
                use_limits(game, [unit], "march", order.to)
                columns.setdefault(route.path, []).append(unit.id)
        for path, ids in columns.items():
            relocate(game, ids, path, "march")

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        chosen = view.pick(draft.all("units"))
        if slot == "units":
            ashore = (unit for unit in companions(view, decision.side, chosen) if unit.at not in view.units)
            return (unit.id for unit in ashore if unit.counter.ground and may_move(view, decision, "march", unit))
        if slot == "to" and all(unit.counter.ground for unit in chosen):
            first, *others = (routes(view, unit.id, decision.kind) for unit in chosen)
            return in_all(first, others)
        return ()


def companions(view: View, side: str, chosen: list[Unit]) -> list[Unit]:
    """Any unit can begin a draft; only its stack is offered to join it."""
    return [unit for unit in view.at(chosen[0].at) if unit.side == side] if chosen else view.forces(side)


def _infiltrates(game: Game, unit: Unit, to: str) -> bool:
    what, results = f"{unit.name} infiltrating {game.name(to)}", ("it slips through", "it stays where it is")
    return roll_at_most(game, efficiency(game, unit), what, results, "BR 2.3", INFILTRATION_MODIFIERS(game, to))


@RULES.answer(Movement, Done)
class EndMovement(Answer[Movement, Done]):
    def check(self, view: View, decision: Movement, order: Done) -> None:
        for place in overstacked(view, decision.side):
            able = [unit.id for unit in free_to_move(view, decision, "march", ground_units(view, place, decision.side))]
            if any(completion(view, Draft(Move, (("units", id),))) for id in able):
                raise Illegal(f"{view.name(place)} is overstacked", "BR 2.2", f"First move out {listed(able)}.")

    def apply(self, game: Game, decision: Movement, order: Done) -> None:
        game.close(decision)


@RULES.on(MOVEMENT_ENDED)
def displace_the_excess(game: Game, side: str) -> None:
    """Displace the last to arrive, where those who were to make room in a stack turned out unable to."""
    while places := overstacked(game, side):
        unit = max(ground_units(game, places[0], side), key=lambda unit: MOVED in unit.marks)
        refuges = (
            place
            for place in going(game, unit).strides(unit.at)
            if place not in enemy_held(game, side) and in_play(game, place) and has_room(game, place, [unit])
        )
        if refuge := min(refuges, key=lambda place: place in enemy_zones(game, side), default=None):
            relocate(game, [unit.id], (unit.at, refuge), "displace", "overstacked", "BR 2.2")
        else:
            eliminate(game, unit.id, "overstacked with nowhere to go", "BR 2.2")
