"""What a nuclear marker does for the rest of the game (GSR 14.3.5)."""

from collections.abc import Iterator

from engine.advanced.state import Nuclear
from engine.components.charts import SIXTHS
from engine.components.counters import Mobility
from engine.components.vocabulary import Constant
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.series.ground.costs import TOLLS
from engine.series.ground.efficiency import EFFICIENCY
from engine.series.state import ALLIED

RULES = Rules(rank=270)
# More than anyone has, so that only a minimum move gets in.
WHOLE_MOVE = 99

GROUND_ZERO_ALLIED = Constant("ground-zero-allied")
GROUND_ZERO_NON_ALLIED = Constant("ground-zero-non-allied")
FALLOUT_MODIFIER = Constant("fallout")
GROUND_ZERO_MOVEMENT = Constant("ground-zero-movement")


@RULES.on(EFFICIENCY)
def radiation(view: View, unit: Unit, rating: int) -> int:
    markers = view.get(Nuclear).markers
    if unit.at in markers and view.board.kind(unit.at) in ("land", "island"):
        return rating + view.const(GROUND_ZERO_ALLIED if unit.side == ALLIED else GROUND_ZERO_NON_ALLIED)
    beside = any(hex in markers for hex in view.board.neighbours(unit.at))
    return rating + view.const(FALLOUT_MODIFIER) if beside else rating


@RULES.on(TOLLS)
def rubble(view: View, mobility: Mobility) -> Iterator[tuple[str, int]]:
    points = WHOLE_MOVE if mobility in ("leg", "light") else view.const(GROUND_ZERO_MOVEMENT)
    hexes = (place for place in dict.fromkeys(view.get(Nuclear).markers) if view.board.kind(place) == "land")
    yield from ((hex, points * SIXTHS) for hex in hexes)
