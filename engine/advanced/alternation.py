"""The sides alternate at listening, and at sending special forces in a contested turn (SR 20.1.1, 21.3).

A side has a turn for each attempt or marker. It may take its turns early, which only shows the enemy more, and then
needs no further visit. One that wants to see the enemy's next choice before its own says `wait`.
"""

from engine.advanced.decisions import Listening, SpecialOperations
from engine.advanced.orders import Wait
from engine.advanced.turns import pass_the_turn
from engine.components.vocabulary import Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Answer, Rules
from engine.core.state import Decision
from engine.core.view import View
from engine.series import limits

RULES = Rules(rank=45)

# By side.
TURNS_TAKEN = Limits[str]("phase", "{} took a turn")
TURNS_GIVEN = Limits[str]("phase", "{} waited")


def note_a_turn(game: Game, side: str) -> None:
    limits.spend(game, TURNS_TAKEN[side])


def next_in_line(view: View, decision: Decision) -> bool:
    """Return whether another side is waiting for its turn at the same thing."""
    return any(type(other) is type(decision) and other not in view.decisions for other in view.pending)


@RULES.answer(Listening, Wait)
@RULES.answer(SpecialOperations, Wait)
class HandOver(Answer[Decision, Wait]):
    shortcut = True

    def check(self, view: View, decision: Decision, order: Wait) -> None:
        rule = "SR 21.3" if isinstance(decision, Listening) else "SR 20.1.1"
        if not next_in_line(view, decision):
            raise Illegal("No other side has a turn to come", rule, "Go on, or give 'done'.")
        if limits.used(view, TURNS_GIVEN[decision.side]) >= limits.used(view, TURNS_TAKEN[decision.side]):
            raise Illegal("It is your turn to act", rule, "Give one order and then 'wait', or finish with 'done'.")

    def apply(self, game: Game, decision: Decision, order: Wait) -> None:
        limits.spend(game, TURNS_GIVEN[decision.side])
        pass_the_turn(game, decision)
