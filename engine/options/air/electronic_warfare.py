"""SS4 4.1.1: jamming near an HQ spoils guided weapons."""

from collections.abc import Iterator

from engine.advanced.air.defenses import enemies_near
from engine.advanced.air.package import Package
from engine.advanced.strikes.table import STRIKE_MODIFIERS, Blow
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.view import View
from engine.options.common import air_option
from engine.series.rolls import modifier

OPTION = air_option(
    "4.1.1",
    "Advanced electronic warfare",
    "Stand-off, HQ and artillery strikes are less accurate near an enemy HQ.",
    "air-defense",
    rank=380,
)

STRIKE_JAMMED = Constant("strike-jammed")
JAMMING_RANGE = Constant("jamming-range")


@OPTION.rules.on(STRIKE_MODIFIERS)
def jammed(view: View, blow: Blow) -> Iterator[Modifier]:
    place = blow.target.place
    if blow.standoff or (blow.unit and blow.unit.counter.ground):
        near = enemies_near(view, Package(blow.side, "strike", place, ()), view.const(JAMMING_RANGE))
        # Everything in an Off Map Zone is near an HQ (GSR 6.2.6).
        guarded = view.board.kind(place) == "off-map" or any(unit.counter.kind == "hq" for unit in near)
        yield modifier(view, STRIKE_JAMMED, "jamming", "SS4 4.1.1", guarded)
