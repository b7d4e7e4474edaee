"""GSR 16.2: Allied support is not halved for other nations' troops."""

from engine.advanced.air.support import FULL_SUPPORT
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import advanced_war
from engine.series.state import ALLIED

OPTION = Option(
    "gsr-16.2",
    "Allied support restrictions lifted",
    "Allied air units and helicopters give any Ally's troops their full combat support.",
    advanced_war,
    chosen_by=ALLIED,
    group="forces",
    rank=160,
)


@OPTION.rules.on(FULL_SUPPORT)
def for_any_ally(view: View, nation: str, full: bool) -> bool:
    return full or view.scenario.side_of[nation] == ALLIED
