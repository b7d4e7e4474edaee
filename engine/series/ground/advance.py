"""Advance after combat (BR 2.10)."""

from collections.abc import Iterable

from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.view import Unit, View
from engine.series.casualties import survivors
from engine.series.decisions import Pursuit
from engine.series.ground.attack import battle
from engine.series.ground.costs import going
from engine.series.ground.stacking import has_room, require_room
from engine.series.limits import require_within_limits, use_limits
from engine.series.orders import Advance
from engine.series.territory import MAY_ENTER, Visit, enemies_at, relocate
from engine.series.weather import weather

RULES = Rules(rank=130)
RULES.may_decline(Pursuit)


@RULES.step("advance")
def advance(game: Game, side: str) -> None:
    fought = battle(game)
    if not enemies_at(game, fought.target, side):
        able = tuple(
            unit.id for unit in survivors(game, fought.attacker.units) if _can_enter(game, unit, fought.target)
        )
        if able:
            game.ask(Pursuit(side, fought.target, able))


def _can_enter(view: View, unit: Unit, target: str) -> bool:
    return target in going(view, unit).strides(unit.at)


def beyond(view: View, unit: Unit, target: str) -> list[str]:
    """Return the hexes beyond the target that a vehicle can go on to."""
    if unit.counter.on_foot or weather(view) == "storm":
        return []
    return [hex for hex in going(view, unit).strides(target) if hex != unit.at]


def advancing(view: View, decision: Pursuit, order: Advance) -> list[Unit]:
    """Return the units that advance. If none is named, they are as many as there is room for."""
    if order.units:
        return view.own(decision.side, order.units)
    to, units = order.to or decision.target, list[Unit]()
    for unit in view.pick(decision.units):
        able = to == decision.target or to in beyond(view, unit, decision.target)
        carried = allowed(require_within_limits, view, [*units, unit], "advance", decision.target)
        if able and carried and has_room(view, to, [*units, unit]):
            units.append(unit)
    return units


@RULES.answer(Pursuit, Advance)
class Pursue(Answer[Pursuit, Advance]):
    def check(self, view: View, decision: Pursuit, order: Advance) -> None:
        to, units = order.to or decision.target, advancing(view, decision, order)
        if not units:
            raise Illegal(f"None of your attackers can advance to {view.name(to)}", "BR 2.10")
        for unit in units:
            if unit.id not in decision.units:
                raise Illegal(f"{unit.name} can't advance", "BR 2.10", f"These can: {listed(decision.units, 'and')}.")
            if to != decision.target and to not in beyond(view, unit, decision.target):
                reason = "only motorized and mechanized units go one hex further, and not in a storm"
                raise Illegal(f"{unit.name} can't advance to {view.name(to)}: {reason}", "BR 2.10")
            MAY_ENTER(view, Visit(unit, to))
        require_within_limits(view, units, "advance", decision.target)
        require_room(view, to, units)

    def apply(self, game: Game, decision: Pursuit, order: Advance) -> None:
        game.close(decision)
        units = advancing(game, decision, order)
        use_limits(game, units, "advance", decision.target)
        path = tuple(dict.fromkeys((decision.target, order.to or decision.target)))
        for origin in dict.fromkeys(unit.at for unit in units):
            relocate(game, [unit.id for unit in units if unit.at == origin], (origin, *path), "advance")
        # Once vehicles have gone on through, the rest may still follow into the hex.
        rest = tuple(id for id in decision.units if all(unit.id != id for unit in units))
        if rest and len(path) > 1:
            game.ask(Pursuit(decision.side, decision.target, rest))

    def offer(self, view: View, decision: Pursuit, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "units":
            return decision.units if len(decision.units) > 1 else ()
        units = view.pick(id for id in draft.all("units") or decision.units if id in decision.units)
        return dict.fromkeys(hex for unit in units for hex in beyond(view, unit, decision.target))
