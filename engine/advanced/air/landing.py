"""The paradrop chart's Advanced columns, which give Strike markers in place of step losses (BR 3.2)."""

from engine.advanced.strikes.damage import LEVELS, harm
from engine.advanced.targets import known
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import View
from engine.series.air.lift import LANDING, Lift
from engine.series.air.paradrop import DROP_MODIFIERS
from engine.series.events import ParadropRolled
from engine.series.ground.column import terrain_of

RULES = Rules(rank=130)


def drop_marker(view: View, to: str, total: int) -> int:
    return LEVELS[view.charts.result("advanced-paradrop", f"{terrain_of(view, to)} strike", total)]


@RULES.on(LANDING)
def scattered(game: Game, lift: Lift) -> None:
    if lift.manner == "paradrop":
        roll = game.roll(DROP_MODIFIERS(game, lift))
        marker, target = drop_marker(game, lift.to, roll.total), known(game, lift.unit)
        game.tell(ParadropRolled(lift.unit, lift.to, terrain_of(game, lift.to), roll, False, marker))
        harm(game, game.enemy(target.side), target, marker, "scattered in the drop", "BR 3.2")
