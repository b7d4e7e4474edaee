"""A map altered to suit a test, and what a move on it costs.

Column 41 runs south through flat, roadless ground: 4101, 4102, 4103, 4104. Beside 4103 are 4202 and 4203, and beside
both of those is 4303. Beside 4102 are 4001, 4002 and 4202.
"""

from dataclasses import replace
from fractions import Fraction

import scenarios
from engine.components.board import Board
from engine.components.charts import SIXTHS
from engine.series.ground.paths import route_via

COLUMN = ("4101 4102", "4102 4103", "4103 4104")


def painted(hexes=None, sides=None):
    """Return the data with changes. `hexes` is {hex: terrain, or fields}, and `sides` is {"a b": "features"}."""
    data = scenarios.load()
    board = data.board
    changes = {id: {"terrain": it} if isinstance(it, str) else it for id, it in (hexes or {}).items()}
    features = [(a, b, feature) for (a, b), found in board.hexsides.items() for feature in found]
    features += [(*ends.split(), feature) for ends, words in (sides or {}).items() for feature in words.split()]
    land = [replace(hex, **changes.get(id, {})) for id, hex in board.hexes.items()]
    return replace(data, board=Board(land, board.boxes.values(), features, board.gates))


def road(kind="primary"):
    """Return the hexsides of a road down column 41."""
    return dict.fromkeys(COLUMN, kind)


def cost(game, id, path, stack=""):
    """Return the movement points for going through these hexes in turn, or None if the unit can't."""
    route = route_via(game.game, game.units[id], game.decisions[0].kind, path.split(), stack.split())
    return Fraction(route.cost, SIXTHS) if route and route.path[1:] == tuple(path.split()) else None
