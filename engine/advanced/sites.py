"""Clearing a Naval SSM marker with ground units (GSR 5.5.3.4.2)."""

from engine.advanced.detection import detect_site
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.iran.events import SiteChanged
from engine.iran.missiles.sites import remove_site
from engine.iran.state import Missiles
from engine.series.casualties import TakeLosses
from engine.series.clearing import CLEARING_MODIFIERS, Operation, marker_values, shortfall
from engine.series.events import ClearingRolled
from engine.series.ground.efficiency import best
from engine.series.territory import ground_units

RULES = Rules(rank=60)


@RULES.step("clear-sites")
def clear_sites(game: Game, _: str) -> None:
    """Each try draws a fresh Clearing marker."""
    for hex in game.get(Missiles).sites:
        units = tuple(unit for unit in ground_units(game, hex, game.allied) if unit.counter.combatant)
        if units:
            detect_site(game, hex)
        if units and hex in game.get(Missiles).sites:
            draw = game.roll(faces=len(marker_values(game)))
            operation = Operation(hex, units, marker_values(game)[draw.value])
            roll = game.roll(CLEARING_MODIFIERS(game, operation))
            game.tell(ClearingRolled(game.allied, hex, draw, operation.marker, roll, roll.total >= operation.marker))
            if roll.total >= operation.marker:
                remove_site(game, SiteChanged(hex, "overrun"))
            elif shortfall(game, operation):
                why = "failing to clear with less than the safe stack"
                game.push(TakeLosses(tuple(unit.id for unit in units), 1, best(game, units).id, why, "BR 2.6"))
