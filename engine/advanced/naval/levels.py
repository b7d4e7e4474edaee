"""What the loss of ships and ports does to the Submarine Threat and ASW Levels (SR 7.4.3)."""

from dataclasses import dataclass, replace

from engine.advanced.damage.hits import STRIKE_LEVEL_SET, WRECKED
from engine.advanced.targets import Target, level
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.state import Corner
from engine.series.naval.levels import change_level
from engine.series.territory import CAPTURED, Presence, controller, destroyed, owner

RULES = Rules(rank=225)


@dataclass(frozen=True, slots=True)
class Dockyards(Corner):
    """`ports` has those that were destroyed and are not yet fully repaired."""

    tag = "dockyards"
    ports: tuple[str, ...] = ()


def _home_side(game: Game, place: str) -> str:
    """Return the side that began with a place, if it still holds it."""
    return side if (side := owner(game, place)) == controller(game, place) else ""


@RULES.on(WRECKED)
def ship_or_port_destroyed(game: Game, target: Target) -> None:
    if target.kind == "ship" and game.units[target.id].counter.warship:
        change_level(game, target.side, -1, f"the loss of {target.name}")
    elif target.kind == "port" and (side := _home_side(game, target.place)):
        dockyards = game.get(Dockyards)
        game.put(replace(dockyards, ports=tuple(dict.fromkeys((*dockyards.ports, target.id)))))
        change_level(game, side, -1, f"the destruction of {target.name}")


@RULES.on(STRIKE_LEVEL_SET)
def port_repaired(game: Game, target: Target) -> None:
    dockyards = game.get(Dockyards)
    if target.id in dockyards.ports and not level(game, target.id):
        game.put(replace(dockyards, ports=tuple(id for id in dockyards.ports if id != target.id)))
        if side := _home_side(game, target.place):
            change_level(game, side, 1, f"the repair of {target.name}")


@RULES.on(CAPTURED)
def port_captured(game: Game, capture: Presence) -> None:
    """A port that is destroyed has no effect (SR 12.1.2), so its capture costs nothing more."""
    standing = capture.place in game.board.ports and not destroyed(game, capture.place, "port")
    if standing and game.hostile(capture.side, side := owner(game, capture.place)):
        change_level(game, side, -1, f"the capture of {game.name(capture.place)}")
