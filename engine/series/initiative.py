"""Who has the initiative (SR 5.1)."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import View
from engine.series.events import InitiativeSet
from engine.series.state import CONTESTED, TURN_POINTS, Conditions

RULES = Rules(rank=30)


@RULES.step("initiative")
def determine_initiative(game: Game, _: str) -> None:
    result = initiative(game)
    before = game.get(Conditions)
    game.put(replace(before, initiative=result.side, last_initiative=before.initiative or before.last_initiative))
    game.tell(result)
    for side in game.scenario.sides:
        game.set_track(TURN_POINTS, side, 0)


def points_needed(view: View, turn: int) -> int | None:
    """Return the points that win the coming turn's initiative: 0 if the higher score does, None if it is fixed."""
    if fixed := view.scenario.fixed("initiative", turn):
        return 0 if fixed == "most-points" else None
    return int(view.scenario.fixed("initiative-points", turn) or 0) if view.get(Conditions).initiative else 0


def initiative(view: View) -> InitiativeSet:
    fixed = view.fixed("initiative")
    needed = points_needed(view, view.turn)
    if needed is None:
        return InitiativeSet("" if fixed == CONTESTED else fixed, "the scenario says so", view.scenario.rule)
    leader = max(view.scenario.sides, key=lambda side: view.track(TURN_POINTS, side))
    most = view.track(TURN_POINTS, leader)
    fewest = view.track(TURN_POINTS, view.enemy(leader))
    score = f"last turn's victory points were {most} to {fewest}"
    if not needed:
        return InitiativeSet(leader if most > fewest else "", score, view.scenario.rule if fixed else "SR 5.1.2")
    if most < needed:
        return InitiativeSet("", f"{score}, and it takes {needed}", "SR 5.1.1")
    if fewest >= needed:
        return InitiativeSet("", f"{score}, so both sides reached {needed}", "SR 5.1.1")
    return InitiativeSet(leader, score, "SR 5.1.1")
