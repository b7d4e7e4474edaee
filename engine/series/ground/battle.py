"""Resolving a combat (SR 9.2.5 to 9.2.8, 9.7): air defense, the roll, then losses, retreat and advance."""

from dataclasses import replace

from engine.components.charts import CombatResult
from engine.components.vocabulary import Constant
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.state import Run
from engine.core.view import View
from engine.series.casualties import TakeLosses
from engine.series.events import BattleFought
from engine.series.ground.attack import battle
from engine.series.ground.column import work_out
from engine.series.ground.support import under_fire
from engine.series.state import Battle, Fighting, Force

RULES = Rules(rank=110)

OVERKILL_COLUMN = Constant("overkill-column")


def steps_of(view: View, force: Force) -> int:
    return sum(unit.steps for unit in view.pick(force.units))


def result_of(view: View, fought: Battle, column: int, total: int) -> CombatResult:
    """Return the chart's result for a modified roll, less a step for a side whose enemy runs out of them (SR 9.7.1.1).

    The defender's losses come first (SR 9.2.7), so an attacker that is spared its last step spares the defender none.
    """
    result = view.charts.combat_result(column, total)
    overwhelmed = result.defender > steps_of(view, fought.defender)
    if overwhelmed and result.attacker and column >= view.const(OVERKILL_COLUMN):
        result = replace(result, attacker=result.attacker - 1)
    if result.defender and result.attacker >= steps_of(view, fought.attacker):
        result = replace(result, defender=result.defender - 1)
    return result


@RULES.step("support-fire")
def support_fire(game: Game, _: str) -> None:
    fought = battle(game)
    attacker = under_fire(game, fought.attacker, fought.target)
    defender = under_fire(game, fought.defender, fought.target)
    game.put(Fighting(replace(fought, attacker=attacker, defender=defender)))


@RULES.step("combat-roll")
def combat_roll(game: Game, _: str) -> None:
    fought = battle(game)
    attacker, defender = fought.attacker, fought.defender
    odds = work_out(game, fought)
    roll = game.roll(odds.modifiers)
    printed = game.charts.combat_result(odds.column, roll.total)
    result = result_of(game, fought, odds.column, roll.total)
    spared = result.attacker < printed.attacker
    reprieved = result.defender < printed.defender
    origins = tuple(dict.fromkeys(game.place_of(unit) for unit in game.pick(attacker.units)))
    game.put(Fighting(replace(fought, origins=origins)))
    game.tell(BattleFought(attacker.side, fought.target, origins, odds, roll, printed, spared, reprieved))
    # Nobody retreats from an island (GSR 6.1.1.2), but its defenders give up the beaches.
    retreat = "retreat" if fought.target in game.board.hexes else "beaches-yielded"
    game.push(
        TakeLosses(defender.units, result.defender, defender.lead),
        TakeLosses(attacker.units, result.attacker, attacker.lead),
        Run("overrun-the-retreated", defender.side),
        *([Run(retreat, defender.side), Run("uncover-the-retreated", defender.side)] if result.retreat else []),
        Run("storm-the-beach", attacker.side),
        Run("advance", attacker.side),
    )


@RULES.step("end-battle")
def end_battle(game: Game, _: str) -> None:
    game.put(Fighting())
