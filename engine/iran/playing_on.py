"""Playing on after a campaign's last turn, when both sides want to (GSR 17.1.3, 17.6 to 17.8)."""

from dataclasses import dataclass

from engine.core.errors import Illegal
from engine.core.events import Event
from engine.core.game import Game
from engine.core.state import Overtime
from engine.core.view import View

# No schedule or chart changes this late, and a pack's scenario can be no longer.
MOST_TURNS = 40


@dataclass(frozen=True, slots=True)
class LastTurnSet(Event):
    tag = "last-turn-set"
    turn: int


def may_play_on(view: View) -> bool:
    """Return whether the scenario is one of those that are won on points."""
    return view.fixed("victory") == "points" and not view.scenario.variant


def require_last_turn(view: View, turn: int) -> None:
    scenario = view.scenario
    if not may_play_on(view):
        raise Illegal(f"{scenario.name} ends after turn {scenario.turns}, with no playing on", scenario.rule)
    if turn == view.last_turn:
        raise Illegal(f"Turn {turn} is the last already", scenario.rule)
    if not (earliest := max(scenario.turns, view.turn)) <= turn <= MOST_TURNS:
        raise Illegal(f"The last turn can be from {earliest} to {MOST_TURNS}", scenario.rule)


def set_last_turn(game: Game, turn: int) -> None:
    require_last_turn(game, turn)
    game.put(Overtime(turn - game.scenario.turns))
    game.tell(LastTurnSet(turn))
