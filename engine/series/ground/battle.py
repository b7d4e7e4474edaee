"""Resolving a combat (BR 2.7): air defense, the roll, then losses, retreat and advance."""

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
from engine.series.state import Battle, Fighting

RULES = Rules(rank=110)

OVERKILL_COLUMN = Constant("overkill-column")


def spared(view: View, fought: Battle, column: int, result: CombatResult) -> bool:
    """On the last columns the attacker loses a step less if the defenders have too few to absorb theirs."""
    steps = sum(unit.steps for unit in view.pick(fought.defender.units))
    return column >= view.const(OVERKILL_COLUMN) and result.attacker > 0 and result.defender > steps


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
    odds = work_out(game, fought, declared=True)
    roll = game.roll(odds.modifiers)
    result = game.charts.combat_result(odds.column, roll.total)
    mercy = spared(game, fought, odds.column, result)
    origins = tuple(dict.fromkeys(game.place_of(unit) for unit in game.pick(attacker.units)))
    game.tell(BattleFought(attacker.side, fought.target, origins, odds, roll, result, mercy))
    # Nobody retreats from an island (GSR 6.1.1.2).
    retreats = result.retreat and fought.target in game.board.hexes
    game.push(
        TakeLosses(defender.units, result.defender, defender.lead),
        TakeLosses(attacker.units, result.attacker - mercy, attacker.lead),
        *([Run("retreat", defender.side)] if retreats else []),
        Run("storm-the-beach", attacker.side),
        Run("advance", attacker.side),
    )


@RULES.step("end-battle")
def end_battle(game: Game, _: str) -> None:
    game.put(Fighting())
