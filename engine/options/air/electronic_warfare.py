"""SS4 4.1.1: jamming near an HQ spoils guided weapons."""

from collections.abc import Iterator

from engine.advanced.air.defenses import hqs_in_range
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
    if (blow.plane and blow.standoff) or blow.guns:
        strike = Package(blow.side, "strike", blow.target.place, (), target=blow.target.id)
        near = bool(hqs_in_range(view, strike, JAMMING_RANGE))
        yield modifier(view, STRIKE_JAMMED, "jamming", "SS4 4.1.1", near)
