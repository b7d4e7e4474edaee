"""Clearing a Naval SSM marker with ground units (GSR 5.5.3.4.2)."""

from engine.advanced.detection import detect_site
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.iran.events import SiteChanged
from engine.iran.missiles.sites import remove_site
from engine.iran.state import Missiles
from engine.series.clearing import Operation, attempt, marker_values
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
            if attempt(game, Operation(hex, units, marker_values(game)[draw.value]), draw):
                remove_site(game, SiteChanged(hex, "overrun"))
