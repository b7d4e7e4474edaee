"""Initiative (BR 1.2)."""

from dataclasses import replace

from engine.components.vocabulary import Constant
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import View
from engine.series.events import InitiativeSet
from engine.series.state import CONTESTED, TURN_POINTS, Conditions

RULES = Rules(rank=30)

INITIATIVE_RATIO = Constant("initiative-ratio")


@RULES.step("initiative")
def determine_initiative(game: Game, _: str) -> None:
    result = initiative(game)
    game.put(replace(game.get(Conditions), initiative=result.side))
    game.tell(result)
    for side in game.scenario.sides:
        game.set_track(TURN_POINTS, side, 0)


def initiative(view: View) -> InitiativeSet:
    fixed = view.fixed("initiative")
    if fixed and fixed != "most-points":
        return InitiativeSet("" if fixed == CONTESTED else fixed, "the scenario says so", view.scenario.rule)
    leader = max(view.scenario.sides, key=lambda side: view.track(TURN_POINTS, side))
    best, other = view.track(TURN_POINTS, leader), view.track(TURN_POINTS, view.enemy(leader))
    score = f"last turn's victory points were {best} to {other}"
    if fixed:
        return InitiativeSet(leader if best > other else "", score, view.scenario.rule)
    needed = max(int(view.fixed("initiative-points") or 1), other * view.const(INITIATIVE_RATIO))
    if best < needed:
        return InitiativeSet("", f"{score}, and it takes {needed}", "BR 1.2")
    if view.get(Conditions).initiative not in ("", leader):
        return InitiativeSet("", f"{score}, but it never passes straight to the other side", "BR 1.2")
    return InitiativeSet(leader, score, "BR 1.2")
