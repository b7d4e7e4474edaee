"""Rebuilding Russian and Chinese units at home, and bringing them to Iran (GSR 8.8.1)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.advanced.nations import POWERS
from engine.advanced.supply.state import AT_HOME
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer, Rules
from engine.core.state import ARRIVING, ELIMINATED
from engine.core.view import Unit, View
from engine.series.decisions import Movement, Replacements
from engine.series.events import Placed
from engine.series.invariants import AWAITED
from engine.series.orders import Place, Rebuild
from engine.series.replacements import MAY_REPLACE, RebuildUnit, bills, reborn, require_payable
from engine.series.state import MOVED
from engine.series.territory import holding_boxes

RULES = Rules(rank=253)
RULE = "GSR 8.8.1"


@dataclass(frozen=True, slots=True)
class Raise(Order):
    tag = "raise"
    summary = "Rebuild a Russian or Chinese unit at home, for no Supply Points"
    example = "raise 11Gds"
    grammar = (Slot("unit", "unit", "the unit"),)
    unit: str


def _fallen(view: View, side: str) -> list[str]:
    return [unit.id for unit in view.at(ELIMINATED) if unit.side == side and unit.counter.nation in POWERS]


def at_home(view: View, side: str) -> list[Unit]:
    return [unit for unit in view.at(ARRIVING) if unit.side == side and AT_HOME in unit.marks]


def zones(view: View, side: str) -> list[str]:
    return [box for box in holding_boxes(view, side) if view.board.kind(box) == "off-map"]


@RULES.answer(Replacements, Raise)
class RebuildAtHome(Answer[Replacements, Raise]):
    def check(self, view: View, decision: Replacements, order: Raise) -> None:
        if order.unit not in _fallen(view, decision.side):
            raise Illegal(f"{view.name(order.unit)} is not an eliminated Russian or Chinese unit of yours", RULE)
        unit = reborn(view, view.units[order.unit], ARRIVING)
        require_payable(view, bills(view, unit, "rebuild"))
        MAY_REPLACE(view, unit)

    def spend(self, game: Game, decision: Replacements, order: Raise) -> None:
        RebuildUnit().spend(game, decision, Rebuild(order.unit, ARRIVING))
        game.mark([order.unit], AT_HOME)

    def apply(self, game: Game, decision: Replacements, order: Raise) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        return _fallen(view, decision.side)


@RULES.answer(Movement, Place)
class ComeFromHome(Answer[Movement, Place]):
    """The journey is the unit's move for the segment."""

    def check(self, view: View, decision: Movement, order: Place) -> None:
        waiting = [unit.id for unit in at_home(view, decision.side)]
        for id in order.units:
            if id not in waiting:
                reason = f"{view.name(id)} is not waiting in Russia or China, so it can't be placed now"
                raise Illegal(reason, RULE, "Units that are in play go by 'move'.")
            if order.units.count(id) > 1:
                raise Illegal(f"{view.name(id)} is named twice")
        if order.to not in (open_zones := zones(view, decision.side)):
            raise Illegal("A unit from home goes to an Off Map Zone", RULE, f"Choose {listed(open_zones)}.")

    def spend(self, game: Game, decision: Movement, order: Place) -> None:
        for id in order.units:
            game.change(id, at=order.to)
            game.unmark(id, AT_HOME)
        game.mark(order.units, MOVED)

    def apply(self, game: Game, decision: Movement, order: Place) -> None:
        self.spend(game, decision, order)
        game.tell(Placed(decision.side, order.units, order.to))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        return [unit.id for unit in at_home(view, decision.side)] if slot == "units" else zones(view, decision.side)


@RULES.on(AWAITED)
def until_it_is_sent_for(view: View, _: None) -> Iterator[str]:
    return (unit.id for unit in view.at(ARRIVING) if AT_HOME in unit.marks)
