"""Leaving an air combat by choice, and a transport's choice when it is caught (SR 22.6.5, 22.6.6, 24.4.1)."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.advanced.air.combat import LOAD
from engine.advanced.air.events import BrokeOff
from engine.advanced.air.fights.state import (
    Fight,
    charges,
    intercepted,
    least_aware_first,
    opponents_of,
    side_of,
    turn_back,
)
from engine.advanced.air.forces import planes, require_among
from engine.advanced.air.orders import BreakingOff, Disengage, Evasion
from engine.advanced.air.package import Package
from engine.core.errors import Illegal, Malformed, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft, Word
from engine.core.ruleset import Answer, Rules
from engine.core.state import Run, Step
from engine.core.view import View
from engine.series.casualties import TakeLosses, lose_step, survivors

RULES = Rules(rank=94)
RULES.may_decline(BreakingOff)
RULE = "SR 22.6.6"


def chances_to_break_off(view: View) -> list[Step]:
    """The intercepted side declares first, and in the fight for air superiority the one without the AWACS advantage."""
    package = intercepted(view)
    sides = sorted(least_aware_first(view), key=lambda side: package is not None and side != package.side)
    return [Run("break-off", side) for side in sides]


def fights_on(view: View) -> bool:
    """Return whether an interception has a round to come, and flyers on both sides for it."""
    fight = view.get(Fight)
    package = intercepted(view)
    return bool(fight.round != "dogfight" and fight.interceptors and package and (package.flyers or package.escorts))


def may_break_off(view: View, side: str) -> list[str]:
    """Return the side's flyers that can abort now. A fighter whose combat is over has no reason to."""
    fight = view.get(Fight)
    package = intercepted(view)
    if package is None:
        facing = (id for id in fight.under_fire if fight.round != "dogfight" and opponents_of(view, id))
        return [id for id in facing if side_of(view, id) == side]
    if side == package.side:
        going_on = charges(package) if package.strikers or fights_on(view) else ()
        return [*(package.escorts if fights_on(view) else ()), *(() if package.fleeing else going_on)]
    return [id for id in fight.interceptors if fights_on(view) and side_of(view, id) == side]


@RULES.step("break-off")
def break_off(game: Game, side: str) -> None:
    if may_break_off(game, side):
        game.ask(BreakingOff(side))


def _mission_itself(view: View, side: str) -> list[str]:
    package = intercepted(view)
    return [id for id in may_break_off(view, side) if package and id in charges(package)]


@RULES.answer(BreakingOff, Disengage)
class BreakOff(Answer[BreakingOff, Disengage]):
    def check(self, view: View, decision: BreakingOff, order: Disengage) -> None:
        able = may_break_off(view, decision.side)
        named = [id for id in able if id in planes(view)]
        advice = f"Choose from {listed(named, 'and', most=30)}." if named else "Give 'disengage mission'."
        if not (order.aircraft or order.mission):
            raise Malformed("Say what breaks off", advice=advice)
        if order.mission and not _mission_itself(view, decision.side):
            raise Illegal("You have no mission in this fight", RULE, advice)
        require_among(order.aircraft, named, "break off now", RULE, advice)

    def apply(self, game: Game, decision: BreakingOff, order: Disengage) -> None:
        game.close(decision)
        ids = tuple(dict.fromkeys((*order.aircraft, *(_mission_itself(game, decision.side) if order.mission else ()))))
        game.tell(BrokeOff(decision.side, ids))
        turn_back(game, ids)

    def offer(self, view: View, decision: BreakingOff, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "mission":
            return (True,)
        return [id for id in may_break_off(view, decision.side) if id in planes(view)]


def lose_carried_step(game: Game, package: Package) -> None:
    """A transport mission loses one step in all, which its owner picks."""
    ids = tuple(unit.id for unit in survivors(game, package.strikers))
    if len(ids) > 1:
        game.push(TakeLosses(ids, 1, why="air combat", rule="SR 22.6.5"))
    elif ids:
        lose_step(game, ids[0], "air combat", "SR 22.6.5")


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Evade(Step):
    """An advantage over transports is a step loss or an abort, as their owner chooses."""

    tag = "evade"

    def run(self, game: Game) -> None:
        if (package := intercepted(game)) and survivors(game, package.strikers):
            game.ask(Evasion(package.side))


@RULES.answer(Evasion, Disengage)
class TurnAway(Answer[Evasion, Disengage]):
    def check(self, view: View, decision: Evasion, order: Disengage) -> None:
        if order.aircraft or not order.mission:
            raise Illegal("This is about the transports alone", "SR 22.6.5", "Give 'disengage mission' or 'done'.")

    def apply(self, game: Game, decision: Evasion, order: Disengage) -> None:
        game.close(decision)
        game.tell(BrokeOff(decision.side, (LOAD,)))
        turn_back(game, [LOAD])

    def offer(self, view: View, decision: Evasion, draft: Draft, slot: str) -> Iterable[Word]:
        return (True,) if slot == "mission" else ()


@RULES.answer(Evasion, Done)
class FlyOn(Answer[Evasion, Done]):
    def apply(self, game: Game, decision: Evasion, order: Done) -> None:
        game.close(decision)
        if package := intercepted(game):
            lose_carried_step(game, package)
