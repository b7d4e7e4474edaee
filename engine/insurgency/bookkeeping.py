"""Manual operations: the players resolve them from Supplement 2, and enter what came of them."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Rules
from engine.core.view import View
from engine.insurgency.cadres import cadres, return_to_the_cup, turn_down, turn_up
from engine.insurgency.operations import require_insurgent
from engine.insurgency.orders import Bookkeeping, Conceal, Disband, Expose, Tally
from engine.insurgency.state import INSURGENT, POINTS, Disbanded, shown
from engine.series.scoring import award

RULES = Rules(rank=70)
RULES.may_decline(Bookkeeping)
RULE = "SS4 6.0"
# More than one entry would ever be for, so that a slip of the finger is caught.
MOST, MOST_OFFERED = 30, 6

C = TypeVar("C", Expose, Conceal, Disband)


class Handle(Answer[Bookkeeping, C], Generic[C]):
    def check(self, view: View, decision: Bookkeeping, order: C) -> None:
        require_insurgent(decision)
        for unit in view.own(INSURGENT, order.cadres):
            if isinstance(order, Expose if shown(unit) else Conceal):
                raise Illegal(f"{unit.name} is already face {'up' if shown(unit) else 'down'}", RULE)

    def offer(self, view: View, decision: Bookkeeping, draft: Draft, slot: str) -> Iterator[str]:
        return (unit.id for unit in cadres(view) if decision.side == INSURGENT)


@RULES.answer(Bookkeeping, Expose)
class TurnUp(Handle[Expose]):
    def apply(self, game: Game, decision: Bookkeeping, order: Expose) -> None:
        for id in order.cadres:
            turn_up(game, id)


@RULES.answer(Bookkeeping, Conceal)
class TurnDown(Handle[Conceal]):
    def apply(self, game: Game, decision: Bookkeeping, order: Conceal) -> None:
        for id in order.cadres:
            turn_down(game, id)


@RULES.answer(Bookkeeping, Disband)
class TakeOff(Handle[Disband]):
    def apply(self, game: Game, decision: Bookkeeping, order: Disband) -> None:
        for unit in game.pick(order.cadres):
            game.tell(Disbanded(unit.id, unit.at))
            return_to_the_cup(game, unit.id)


@RULES.answer(Bookkeeping, Tally)
class KeepCount(Answer[Bookkeeping, Tally]):
    def check(self, view: View, decision: Bookkeeping, order: Tally) -> None:
        if not 0 < order.points <= MOST:
            raise Illegal(f"Tally from 1 to {MOST} points at a time", RULE)
        if order.what != "victory" and decision.side != INSURGENT:
            raise Illegal("Only the insurgent has Insurgency Points", RULE, f"Give 'tally {order.points} victory'.")
        if order.what == "spent" and order.points > (left := view.track(POINTS, INSURGENT)):
            raise Illegal(f"You have only {left} of them", RULE)

    def apply(self, game: Game, decision: Bookkeeping, order: Tally) -> None:
        if order.what == "victory":
            award(game, decision.side, order.points, "its own tally", RULE, this_turn=True)
        else:
            change = order.points if order.what == "earned" else -order.points
            game.add_to_track(POINTS, INSURGENT, change, "its own tally", RULE)

    def offer(self, view: View, decision: Bookkeeping, draft: Draft, slot: str) -> Iterable[Word]:
        return range(1, MOST_OFFERED + 1) if slot == "points" else ("victory", "earned", "spent")
