"""Step losses, and who must take them (SR 9.7.1)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, Trigger
from engine.core.state import ELIMINATED, SAG_SIDE, Step
from engine.core.view import Unit, View
from engine.series.decisions import Losses
from engine.series.events import StepLost
from engine.series.orders import Lose
from engine.series.scoring import score, worth_of_unit
from engine.series.territory import settle_clearing_markers

RULES = Rules(rank=50)

# It is given the unit as it stood.
UNIT_ELIMINATED: Trigger[Unit] = Trigger()


def lose_step(game: Game, id: str, why: str = "", rule: str = "", at: str = "") -> None:
    """The loss happens `at` another place than the unit's own if it is on its way there."""
    unit = game.units[id]
    if unit.steps > 1:
        game.change(id, reduced=True)
        game.tell(StepLost(id, at or game.place_of(unit), False, why, rule))
    else:
        eliminate(game, id, why, rule, at)


def eliminate(game: Game, id: str, why: str = "", rule: str = "", at: str = "", *, times: int = 1) -> None:
    """Eliminate a unit, for so many `times` its victory points."""
    unit = game.units[id]
    game.tell(StepLost(id, at or game.place_of(unit), True, why, rule))
    game.change(id, at=ELIMINATED, marks=(SAG_SIDE,) if SAG_SIDE in unit.marks else ())
    score(game, game.enemy(unit.side), times * worth_of_unit(game, unit), f"eliminating {unit.name}")
    settle_clearing_markers(game)
    UNIT_ELIMINATED(game, unit)


def loss_takers(units: list[Unit]) -> list[Unit]:
    """Leave out depots and MSUs while any other unit can lose a step (SR 19.4.7)."""
    return [unit for unit in units if not unit.counter.supply_unit] or units


def survivors(view: View, ids: Iterable[str]) -> list[Unit]:
    return [unit for unit in view.pick(ids) if unit.in_play]


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class TakeLosses(Step):
    """The lead unit takes the first. After that nobody is eliminated until all are reduced.

    A single step with no lead unit is a first one too, so any of the units may take it.
    """

    tag = "take-losses"
    units: tuple[str, ...]
    steps: int
    lead: str = ""
    why: str = ""
    rule: str = ""

    def run(self, game: Game) -> None:
        owed = self.steps
        if owed and self.lead and game.units[self.lead] in loss_takers(survivors(game, (self.lead, *self.units))):
            lose_step(game, self.lead, self.why, self.rule)
            owed -= 1
        while owed and (alive := loss_takers(survivors(game, self.units))):
            free_choice = self.steps == 1 and not self.lead
            next_in_line = [unit for unit in alive if unit.steps > 1 or free_choice] or alive
            if owed < len(next_in_line):
                game.ask(Losses(alive[0].side, tuple(unit.id for unit in next_in_line), owed, self.why, self.rule))
                return
            for unit in next_in_line:
                lose_step(game, unit.id, self.why, self.rule)
            owed -= len(next_in_line)


@RULES.answer(Losses, Lose)
class ChooseLosses(Answer[Losses, Lose]):
    def check(self, view: View, decision: Losses, order: Lose) -> None:
        advice = f"Choose {decision.steps} from {listed(decision.units, 'and')}."
        for unit in view.own(decision.side, order.units):
            if unit.id not in decision.units:
                reason = "only units that were there can, and none is eliminated until all are reduced"
                raise Illegal(f"{unit.name} can't take this loss: {reason}", "SR 9.7.1", advice)
        if len(order.units) > decision.steps:
            raise Illegal("That is more steps than you have to lose", "SR 9.7.1", advice)

    def apply(self, game: Game, decision: Losses, order: Lose) -> None:
        game.close(decision)
        for id in order.units:
            lose_step(game, id, decision.why, decision.rule)
        if owed := decision.steps - len(order.units):
            game.ask(replace(decision, units=tuple(id for id in decision.units if id not in order.units), steps=owed))

    def offer(self, view: View, decision: Losses, draft: Draft, slot: str) -> Iterable[str]:
        return decision.units
