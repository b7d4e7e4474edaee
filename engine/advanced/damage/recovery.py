"""A struck bridge that is repaired has no marker at all (SR 27.10.2.1)."""

from engine.advanced.strikes.damage import record
from engine.advanced.targets import level
from engine.components.board import Span
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.series.ground.bridges import REPAIRED, set_blown
from engine.series.territory import DESTROYED

RULES = Rules(rank=154)


@RULES.on(REPAIRED)
def clear_the_wreck(game: Game, repaired: Span) -> None:
    """Take off the Destroyed marker (SR 27.10.2). Any other bridge that it stood for stays down."""
    for place in repaired:
        if level(game, id := f"{place}-bridge") >= DESTROYED:
            record(game, id, 0)
            for bridge in game.board.bridges:
                if place in bridge and bridge != repaired:
                    set_blown(game, bridge, down=True)
