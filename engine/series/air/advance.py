"""Stepping into an enemy city or installation after a paradrop or an airmobile landing (SR 8.5.3, 8.5.4.3)."""

from collections.abc import Iterable

from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.view import Unit, View
from engine.series.air.defense import beside_enemy_combat_unit
from engine.series.air.lift import LANDED, Lift
from engine.series.decisions import Movement
from engine.series.events import Manner
from engine.series.ground.costs import going
from engine.series.ground.zones import enemy_zones
from engine.series.orders import Advance
from engine.series.segments import MOVEMENT_ENDED
from engine.series.state import MAY_ADVANCE
from engine.series.territory import MAY_ENTER, Visit, must_clear, relocate

RULES = Rules(rank=195)
RULE = "SR 8.5.3"


def unopposed(view: View, side: str, manner: Manner, landing: str) -> bool:
    """Paratroops are stopped by an enemy zone of control, and airmobile troops by any adjacent combat unit."""
    if manner == "paradrop":
        return landing not in enemy_zones(view, side)
    return manner == "airmobile" and not beside_enemy_combat_unit(view, side, landing)


def ways_in(view: View, unit: Unit, landing: str) -> list[str]:
    """Return the enemy's empty cities and installations that the unit could walk into from a landing hex."""
    if landing not in view.board.hexes:
        return []
    beside = (hex for hex in going(view, unit).strides(landing) if view.board.joined_by_land(landing, hex))
    return [hex for hex in beside if must_clear(view, unit.side, hex) and allowed(MAY_ENTER, view, Visit(unit, hex))]


@RULES.on(LANDED)
def beside_an_objective(game: Game, lift: Lift) -> None:
    unit = game.units[lift.unit]
    if unopposed(game, unit.side, lift.manner, lift.to) and ways_in(game, unit, lift.to):
        game.mark([unit.id], MAY_ADVANCE)


@RULES.on(MOVEMENT_ENDED)
def chance_gone(game: Game, _: str) -> None:
    game.unmark_all(MAY_ADVANCE)


def ready_to_advance(view: View, side: str) -> list[Unit]:
    return [unit for unit in view.forces(side) if MAY_ADVANCE in unit.marks]


@RULES.answer(Movement, Advance)
class StepIn(Answer[Movement, Advance]):
    """Without units, the order is for all that can. Without a hex, it is for the only one that there is."""

    def _meaning(self, view: View, side: str, order: Advance) -> tuple[list[Unit], str]:
        units = view.own(side, order.units)
        if not units:
            ready = ready_to_advance(view, side)
            units = [unit for unit in ready if order.to in ways_in(view, unit, unit.at)] or ready
        if not units or any(MAY_ADVANCE not in unit.marks for unit in units):
            reason = "Only troops that have just landed from the air, unopposed, can advance in a movement segment"
            raise Illegal(reason, RULE, "They step into an adjacent enemy city or installation that is empty.")
        for unit in units:
            ways = ways_in(view, unit, unit.at)
            if order.to and order.to not in ways:
                advice = f"It can advance into {listed(ways)}."
                raise Illegal(f"{unit.name} can't advance into {view.name(order.to)}", RULE, advice)
        ends = [order.to] if order.to else sorted({hex for unit in units for hex in ways_in(view, unit, unit.at)})
        if len(ends) != 1:
            raise Illegal("Say which hex to advance into", RULE, f"Choose from {listed(ends, 'and')}.")
        return units, ends[0]

    def check(self, view: View, decision: Movement, order: Advance) -> None:
        self._meaning(view, decision.side, order)

    def apply(self, game: Game, decision: Movement, order: Advance) -> None:
        units, to = self._meaning(game, decision.side, order)
        for unit in units:
            game.unmark(unit.id, MAY_ADVANCE)
            relocate(game, [unit.id], (unit.at, to), "advance")

    def suppose(self, game: Game, decision: Movement, order: Advance) -> None:
        self.apply(game, decision, order)

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        ready = ready_to_advance(view, decision.side)
        if slot == "units":
            return [unit.id for unit in ready]
        chosen = view.pick(draft.all("units")) or ready
        return dict.fromkeys(hex for unit in chosen for hex in ways_in(view, unit, unit.at)) if slot == "to" else ()
