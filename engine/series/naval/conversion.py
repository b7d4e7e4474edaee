"""Turning an AMPH over to the SAG on its back (SR 7.3.1.1)."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.core.errors import Illegal
from engine.core.events import Event
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer, Rules
from engine.core.state import ARRIVING, SAG_SIDE, Decision
from engine.core.view import View
from engine.series.decisions import Movement, Placement
from engine.series.naval.shores import amphs

RULES = Rules(rank=232)
RULE = "SR 7.3.1.1"


@dataclass(frozen=True, slots=True)
class Repurpose(Order):
    tag = "repurpose"
    summary = "Turn an empty AMPH over to its SAG side, for good"
    example = "repurpose AMPH-UK"
    grammar = (Slot("ship", "unit", "the AMPH"),)
    ship: str


@dataclass(frozen=True, slots=True)
class Repurposed(Event):
    tag = "repurposed"
    ship: str


@RULES.answer(Movement, Repurpose)
class TurnOver(Answer[Decision, Repurpose]):
    """It is no move, so the ship may sail before or after."""

    def check(self, view: View, decision: Decision, order: Repurpose) -> None:
        (ship,) = view.own(decision.side, [order.ship])
        if SAG_SIDE in ship.marks:
            raise Illegal(f"{ship.name} is a SAG now, and can't be turned back", RULE)
        if ship.counter.kind != "amph" or "convertible" not in ship.counter.traits:
            raise Illegal(f"{ship.name} is not an AMPH with a SAG on its back", RULE)
        if aboard := view.at(ship.id):
            raise Illegal(f"{ship.name} must be empty, and {aboard[0].name} is aboard", RULE)

    def spend(self, game: Game, decision: Decision, order: Repurpose) -> None:
        game.mark([order.ship], SAG_SIDE)

    def apply(self, game: Game, decision: Decision, order: Repurpose) -> None:
        self.spend(game, decision, order)
        game.tell(Repurposed(order.ship))

    def offer(self, view: View, decision: Decision, draft: Draft, slot: str) -> Iterable[str]:
        return [ship.id for ship in amphs(view, decision.side) if "convertible" in ship.counter.traits]


@RULES.answer(Placement, Repurpose)
class EnterAsASag(TurnOver):
    """An AMPH that has just been placed may enter on its SAG side (GSR 17.3.2.3)."""

    shortcut = True

    def check(self, view: View, decision: Decision, order: Repurpose) -> None:
        assert isinstance(decision, Placement)
        if order.ship not in decision.units or view.units[order.ship].at == ARRIVING:
            raise Illegal("Only an AMPH that you have just placed can be turned over now", "GSR 17.3.2.3")
        super().check(view, decision, order)
