"""GSR 16.7: escorts can come from the Ready Box."""

from engine.advanced.air.company import SPARE_ESCORTS
from engine.advanced.air.forces import Plane
from engine.advanced.air.superiority import fighters
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import advanced_war

OPTION = Option(
    "gsr-16.7",
    "Ready escorts",
    "Fighters can escort from the Ready Box as well as from the Air Superiority Box.",
    advanced_war,
    group="air-war",
    rank=210,
)


@OPTION.rules.on(SPARE_ESCORTS)
def from_the_ready_box(view: View, side: str) -> list[Plane]:
    return fighters(view, side)
