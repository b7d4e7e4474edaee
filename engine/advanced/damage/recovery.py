"""The fall of Strike markers in the Reorganization Phase (SR 27.4, 27.9.1, 27.10.2.1, GSR 2.7, 3.3, 6.2.7.1)."""

from dataclasses import replace

from engine.advanced.state import AREA_DETECTED, DETECTED
from engine.advanced.strikes.damage import record, set_level
from engine.advanced.strikes.state import NO_SUPPLY, Damage
from engine.advanced.targets import Target, known, level
from engine.components.board import Span
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import View
from engine.iran.state import Missiles
from engine.series.ground.bridges import REPAIRED, set_blown
from engine.series.territory import DESTROYED

RULES = Rules(rank=154)


def mends(view: View, target: Target) -> bool:
    """Return whether a target's marker falls. Only Diego Garcia mends ships, so China's never is."""
    return target.kind not in ("petroleum", "ship") and level(view, target.id) < DESTROYED


@RULES.step("lift-markers")
def lift_markers(game: Game, _: str) -> None:
    """Beachheads that were struck turn back to their supplied side, and every marker that can falls a level."""
    game.unmark_all(DETECTED, AREA_DETECTED, NO_SUPPLY)
    game.put(replace(game.get(Damage), targeted={}))
    marked = [known(game, id) for id in (*game.get(Damage).levels, *(id for id in game.units if level(game, id)))]
    for target in [target for target in marked if mends(game, target)]:
        if target.kind == "ssm" and target.place not in game.get(Missiles).sites:
            record(game, target.id, 0)
        else:
            set_level(game, target.id, level(game, target.id) - 1, "")


@RULES.on(REPAIRED)
def clear_the_wreck(game: Game, repaired: Span) -> None:
    """Take off the Destroyed marker (SR 27.10.2). Any other bridge that it stood for stays down."""
    for place in repaired:
        if level(game, id := f"{place}-bridge") >= DESTROYED:
            record(game, id, 0)
            for bridge in game.board.bridges:
                if place in bridge and bridge != repaired:
                    set_blown(game, bridge, down=True)
