"""Which ships can support a combat (SR 2.4.3, 7.3.6)."""

from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.view import Unit, View
from engine.series.naval.control import enemy_ships
from engine.series.state import FOUGHT

RULE = "SR 7.3.6"

GUNFIRE_ENEMY_DISTANCE = Constant("gunfire-enemy-distance")


def require_gunfire(view: View, ship: Unit, target: str) -> None:
    """Refuse a ship that can't support a combat at that place."""
    board = view.board
    enemies = enemy_ships(view, ship.side)
    if board.kind(target) == "island":
        if ship.at != (inshore := board.box_in(board.zone(target), "inshore")):
            raise Illegal(f"{ship.name} must be in the {view.name(inshore)} to give support", "GSR 6.1.1.2")
        near = [enemy for enemy in enemies if enemy.at == ship.at]
    else:
        reach = ship.face.range
        if board.kind(ship.at) != "sea" or target not in board.hexes or board.distance(ship.at, target) > reach:
            raise Illegal(f"{ship.name} must be in a sea hex within {reach} of {view.name(target)} to support", RULE)
        most = view.const(GUNFIRE_ENEMY_DISTANCE)
        near = [e for e in enemies if board.kind(e.at) == "sea" and board.distance(ship.at, e.at) <= most]
    if near:
        raise Illegal(f"{ship.name} can't give support with {near[0].name} so near", RULE)
    if FOUGHT in ship.marks:
        raise Illegal(f"{ship.name} has already given support in this segment", RULE)
