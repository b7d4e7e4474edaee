"""Steps in which the sides alternate, an order at a time, until each is done."""

from engine.core.game import Game
from engine.core.state import Decision, Waiting
from engine.core.view import View


def non_allied_first(view: View) -> list[str]:
    return sorted(view.scenario.sides, key=lambda side: side == view.allied)


def take_turns(game: Game, *decisions: Decision) -> None:
    """Put the decisions in line. Each is asked only once, so a plan sees the whole step as one stage."""
    game.push(*(Waiting((decision,)) for decision in decisions))


def pass_the_turn(game: Game, decision: Decision) -> None:
    """Send the open decision to the back of the line. Call this before pushing what follows from the order."""
    line = [
        index
        for index, step in enumerate(game.agenda)
        if isinstance(step, Waiting) and any(type(other) is type(decision) for other in step.decisions)
    ]
    game.agenda.insert(line[0], game.agenda.pop(line[-1]))
