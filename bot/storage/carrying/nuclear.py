"""Release 0.1 gave each side one turn at nuclear attacks, unless an option had them alternate. Now they always do."""

from dataclasses import replace

from engine.advanced.nuclear.attacks import Burst, Chance, Salvo
from engine.advanced.nuclear.orders import NuclearStrikes
from engine.core.game import Game
from engine.core.state import Run, Waiting
from engine.series.state import ALLIED, NON_ALLIED

_ALLIED_TURN = Run("nuclear-strikes", ALLIED)


def alternate(game: Game) -> None:
    """Go on from the side whose turn it is. One that has had its own is asked again only if the other attacks."""
    if Run("nuclear-strikes", NON_ALLIED) in game.agenda or any(isinstance(s, Chance | Burst) for s in game.agenda):
        return
    for index, step in enumerate(game.agenda):
        if isinstance(step, Waiting) and isinstance(decision := step.decisions[0], NuclearStrikes):
            declined = (NON_ALLIED, ALLIED) if decision.side == ALLIED else (NON_ALLIED,)
            game.put(replace(game.get(Salvo), declined=declined))
            game.agenda.insert(index, Chance(game.enemy(decision.side)))
            return
    if _ALLIED_TURN in game.agenda and game.option("ss4-3.1.3") is None:
        game.put(Salvo(declined=(NON_ALLIED,)))
        game.agenda.insert(game.agenda.index(_ALLIED_TURN) + 1, Chance(ALLIED))
