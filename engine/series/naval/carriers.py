"""The Air Points that carriers add in the Standard Game (SR 7.3.3)."""

from collections.abc import Iterator

from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.series.air.points import AIR_POINTS
from engine.series.naval.control import enemy_waters, friendly_waters, ships
from engine.series.naval.voyages import sea_box

RULES = Rules(rank=145)

AIR_CARRIER = Constant("air-carrier")
AIR_CARRIER_INSHORE = Constant("air-carrier-inshore")
AIR_CARRIER_OTHER = Constant("air-carrier-other")


def _air_points(view: View, carrier: Unit) -> int:
    """A sea hex is controlled as its Inshore Box is (SR 7.2.1)."""
    kind = view.board.kind(carrier.at)
    box = sea_box(view.board, carrier.at)
    american = carrier.counter.nation == "US"
    inshore = kind in ("inshore", "sea")
    if inshore and friendly_waters(view, carrier.side, box):
        return view.const(AIR_CARRIER_INSHORE if american else AIR_CARRIER_OTHER)
    standing_off = kind == "at-sea" or (inshore and not enemy_waters(view, carrier.side, box))
    return view.const(AIR_CARRIER) if standing_off and american and carrier.counter.kind == "cvn" else 0


@RULES.on(AIR_POINTS)
def carrier_air_wings(view: View, side: str) -> Iterator[Modifier]:
    for ship in ships(view):
        if ship.side == side and ship.counter.kind in ("cvn", "cv"):
            yield Modifier(_air_points(view, ship), ship.name, "SR 7.3.3")
