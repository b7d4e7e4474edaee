"""SS4 3.6.1: Saudi Arabia has missile defenses too."""

from collections.abc import Iterator

from engine.advanced.strikes.table import STRIKE_MODIFIERS, Blow
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import advanced_war
from engine.series.rolls import modifier
from engine.series.shown import MAP_MARKERS, MapMarker

OPTION = Option(
    "ss4-3.6.1",
    "Saudi THAAD",
    "Ballistic and cruise missiles do less harm in Saudi Arabia.",
    advanced_war,
    group="updates",
    rank=360,
)

STRIKE_SAUDI_THAAD = Constant("strike-saudi-thaad")


@OPTION.rules.on(STRIKE_MODIFIERS)
def intercepted(view: View, blow: Blow) -> Iterator[Modifier]:
    if blow.missile and (box := view.board.boxes.get(blow.target.place)):
        yield modifier(view, STRIKE_SAUDI_THAAD, "Saudi THAAD", "SS4 3.6.1", box.nation == "SA")


@OPTION.rules.on(MAP_MARKERS)
def on_the_map(view: View, _: None) -> Iterator[MapMarker]:
    """The UAE's THAAD needs no marker (GSR 6.4)."""
    return (MapMarker(box.id, "THAAD", view.allied) for box in view.board.boxes_of("holding") if box.nation == "SA")
