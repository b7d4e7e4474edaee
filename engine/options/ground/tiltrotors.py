"""SS4 4.19: the MV-75 doubles the reach of US airmobile movement, except to and from ships."""

from engine.components.vocabulary import Constant
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import advanced_game
from engine.series.air.flights import TRANSPORT_RANGE
from engine.series.state import ALLIED
from engine.series.territory import Visit

OPTION = Option(
    "ss4-4.19",
    "MV-75 tiltrotors",
    "US airmobile moves reach 48 hexes, except to or from an AMPH.",
    advanced_game,
    chosen_by=ALLIED,
    group="sea",
    rank=750,
)

TILTROTOR_RANGE = Constant("tiltrotor-range")


@OPTION.rules.on(TRANSPORT_RANGE)
def longer_legs(view: View, visit: Visit, hexes: int) -> int:
    afloat = visit.unit.at in view.units or visit.place in view.units
    return view.const(TILTROTOR_RANGE) if visit.unit.counter.nation == "US" and not afloat else hexes
