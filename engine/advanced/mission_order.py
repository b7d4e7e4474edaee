"""The order in which special forces missions are rolled, once all are declared (SR 20.1.2, 20.2.2)."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from engine.advanced.decisions import NextMission, SpecialOperations
from engine.advanced.orders import Resolve, Stepwise
from engine.advanced.special_forces import Operate, scouted
from engine.advanced.state import Operation, SpecialForces
from engine.advanced.turns import non_allied_first
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.state import Run
from engine.core.view import View
from engine.series.orders import Auto

RULES = Rules(rank=46)
RULE = "SR 20.2.2"


def same_mission(one: Operation, other: Operation) -> bool:
    return (one.side, one.errand, one.target) == (other.side, other.errand, other.target)


def missions_left(view: View, side: str) -> list[list[Operation]]:
    """Return the side's missions that are yet to be rolled, in the order given, each with the markers that share it."""
    teams: list[list[Operation]] = []
    for operation in (each for each in view.get(SpecialForces).declared if each.side == side):
        alike = [team for team in teams if same_mission(team[0], operation)]
        if operation.joins and alike:
            alike[-1].append(operation)
        else:
            teams.append([operation])
    return teams


@RULES.step("roll-operations")
def roll_operations(game: Game, last: str) -> None:
    """The sides take turns to roll a mission, non-Allied first. `last` is the side that has just rolled one."""
    sides = non_allied_first(game)
    start = sides.index(last) + 1 if last in sides else 0
    side = next((side for side in sides[start:] + sides[:start] if missions_left(game, side)), "")
    if not side:
        game.put(replace(game.get(SpecialForces), stepwise=()))
        game.push(Run("withdraw-operations"))
        return
    game.push(Run("roll-operations", side))
    forces = game.get(SpecialForces)
    if side in forces.stepwise:
        # Only `resolve` renews the wish, so that a question which the umpire skips is not put again for ever.
        game.put(replace(forces, stepwise=tuple(other for other in forces.stepwise if other != side)))
        game.ask(NextMission(side))
    else:
        _begin(game, side, 0)


def _begin(game: Game, side: str, index: int) -> None:
    teams = missions_left(game, side)
    team = teams.pop(index)
    forces = game.get(SpecialForces)
    others = (each for each in forces.declared if each.side != side)
    game.put(replace(forces, declared=(*others, *chain.from_iterable(teams))))
    game.push(Operate(team[-1], tuple(team[:-1])))


@RULES.answer(SpecialOperations, Stepwise)
class OneAtATime(Answer[SpecialOperations, Stepwise]):
    shortcut = True

    def check(self, view: View, decision: SpecialOperations, order: Stepwise) -> None:
        if decision.side in view.get(SpecialForces).stepwise:
            raise Illegal("You will already be asked which mission to roll next", RULE)

    def spend(self, game: Game, decision: SpecialOperations, order: Stepwise) -> None:
        forces = game.get(SpecialForces)
        game.put(replace(forces, stepwise=(*forces.stepwise, decision.side)))

    def apply(self, game: Game, decision: SpecialOperations, order: Stepwise) -> None:
        self.spend(game, decision, order)


@RULES.answer(NextMission, Resolve)
class RollThisOne(Answer[NextMission, Resolve]):
    def check(self, view: View, decision: NextMission, order: Resolve) -> None:
        teams = missions_left(view, decision.side)
        if not 1 <= order.number <= len(teams):
            raise Illegal(f"Your missions are numbered 1 to {len(teams)}", RULE)
        operation = teams[order.number - 1][-1]
        if operation.blind and scouted(view, decision.side, operation.target):
            raise Illegal("The recon of that target has to be rolled first", "SR 20.1.2")

    def apply(self, game: Game, decision: NextMission, order: Resolve) -> None:
        game.close(decision)
        forces = game.get(SpecialForces)
        game.put(replace(forces, stepwise=(*forces.stepwise, decision.side)))
        _begin(game, decision.side, order.number - 1)

    def offer(self, view: View, decision: NextMission, draft: Draft, slot: str) -> Iterable[int]:
        return range(1, len(missions_left(view, decision.side)) + 1)


@RULES.answer(NextMission, Auto)
class RollTheRest(Answer[NextMission, Auto]):
    shortcut = True

    def apply(self, game: Game, decision: NextMission, order: Auto) -> None:
        game.close(decision)
        _begin(game, decision.side, 0)
