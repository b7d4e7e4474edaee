"""Light infantry slips through a hex that the enemy holds (SR 16.1)."""

from collections.abc import Iterable, Iterator

from engine.advanced.damage.hits import harm
from engine.advanced.orders import Infiltrate
from engine.advanced.targets import known
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import Unit, View
from engine.series.decisions import Movement
from engine.series.events import Tested
from engine.series.ground.costs import HEIGHTS, going
from engine.series.ground.efficiency import efficiency
from engine.series.rolls import effective, modifier
from engine.series.segments import MAY_GO, Trip, may_move, require_may_go
from engine.series.state import HALF_MOVE, MOVED
from engine.series.territory import enemies_at, enemy_held, must_clear, relocate
from engine.series.weather import weather

RULES = Rules(rank=55)
RULE = "SR 16.1"
RESULTS = ("it slips through", "it stays, with Strike 1", "it stays, with Strike 2")

INFILTRATION_HEIGHTS = Constant("infiltration-heights")
INFILTRATION_OPEN = Constant("infiltration-open")
INFILTRATION_WEATHER = Constant("infiltration-weather")


def infiltration_modifiers(view: View, through: str) -> tuple[Modifier, ...]:
    """The terrain that counts is that of the enemy's hex."""
    terrain = view.board.hexes[through].terrain
    return effective(
        modifier(view, INFILTRATION_HEIGHTS, terrain, RULE, terrain in HEIGHTS),
        modifier(view, INFILTRATION_OPEN, terrain, RULE, terrain in ("flat", "rough")),
        modifier(view, INFILTRATION_WEATHER, weather(view), RULE, weather(view) != "clear"),
    )


def marker_for(rating: int, total: int) -> int:
    """Return the Strike marker that a modified roll brings, which is none if the check is passed."""
    return max(0, min(2, total - rating))


def _over_land(view: View, unit: Unit, start: str, end: str) -> bool:
    return view.board.joined_by_land(start, end) and end in going(view, unit).strides(start)


def _enemy_hexes(view: View, unit: Unit) -> Iterator[str]:
    """Yield the hexes beside a unit that hold an enemy ground unit, with no water in the way."""
    held = enemy_held(view, unit.side)
    for hex in view.board.neighbours(unit.at):
        manned = hex in held and any(enemy.counter.ground for enemy in enemies_at(view, hex, unit.side))
        if manned and _over_land(view, unit, unit.at, hex):
            yield hex


def ways_through(view: View, order: Infiltrate) -> list[str]:
    """Return the enemy hexes that all the units could pass through to get there, the easiest first."""
    first, *others = units = view.pick(order.units)
    shared = (hex for hex in _enemy_hexes(view, first) if all(hex in _enemy_hexes(view, unit) for unit in others))
    beside = (hex for hex in shared if order.to in view.board.neighbours(hex))
    ways = [hex for hex in beside if all(_over_land(view, unit, hex, order.to) for unit in units)]
    return sorted(ways, key=lambda hex: sum(each.amount for each in infiltration_modifiers(view, hex)))


def way_through(view: View, order: Infiltrate) -> str:
    ways = ways_through(view, order)
    if not ways or (order.through and order.through not in ways):
        reason = f"The way to {view.name(order.to)} must lead over land through one enemy hex next to every unit"
        raise Illegal(reason, RULE, f"They can go through {listed(ways)}." if ways else "")
    return order.through or ways[0]


def _require_infiltrator(view: View, unit: Unit) -> None:
    if not unit.counter.light:
        raise Illegal(f"{unit.name} is not light infantry", RULE)
    if HALF_MOVE in unit.marks or not any(_enemy_hexes(view, unit)):
        raise Illegal(f"{unit.name} did not begin this segment next to an enemy unit, with land between", RULE)


@RULES.answer(Movement, Infiltrate)
class SlipThrough(Answer[Movement, Infiltrate]):
    def check(self, view: View, decision: Movement, order: Infiltrate) -> None:
        for unit in view.own(decision.side, order.units):
            _require_infiltrator(view, unit)
            require_may_go(view, decision, unit, "march", order.to)
        through = way_through(view, order)
        for unit in view.pick(order.units):
            MAY_GO(view, Trip(unit, through, "march"))
        if any(unit.counter.holds_ground for unit in view.at(order.to)):
            advice = "Units that are to end up together must be named in one order."
            raise Illegal(f"{view.name(order.to)} is not vacant", RULE, advice)
        if must_clear(view, decision.side, order.to):
            raise Illegal(f"{view.name(order.to)} would need a Clearing Operation", RULE)

    def spend(self, game: Game, decision: Movement, order: Infiltrate) -> None:
        game.mark(order.units, MOVED)

    def apply(self, game: Game, decision: Movement, order: Infiltrate) -> None:
        through = order.through or way_through(game, order)
        modifiers = infiltration_modifiers(game, through)
        ratings = {unit.id: efficiency(game, unit) for unit in game.pick(order.units)}
        self.spend(game, decision, order)
        for id, rating in ratings.items():
            roll = game.roll(modifiers)
            marker = marker_for(rating, roll.total)
            what = f"Infiltration of {game.name(through)} by {game.name(id)}"
            game.tell(Tested(what, roll, rating, RESULTS[marker], RULE))
            if marker:
                harm(game, game.enemy(decision.side), known(game, id), marker, "a failed infiltration", RULE)
            else:
                relocate(game, [id], (game.units[id].at, order.to), "march", "infiltrating", RULE)

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        chosen = view.pick(draft.all("units"))
        if slot == "units":
            light = (unit for unit in view.forces(decision.side) if unit.counter.light and unit.at in view.board.hexes)
            facing = (unit for unit in light if any(_enemy_hexes(view, unit)))
            return (unit.id for unit in facing if may_move(view, decision, "march", unit))
        if slot == "to":
            return dict.fromkeys(to for hex in _enemy_hexes(view, chosen[0]) for to in view.board.neighbours(hex))
        ways = ways_through(view, Infiltrate(draft.all("units"), draft.one("to")))
        return ways if len(ways) > 1 else ()
