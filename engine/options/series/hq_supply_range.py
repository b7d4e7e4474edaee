"""SR 29.5: an HQ passes supply on as far as its own range."""

from engine.advanced.supply.lines import HQ_SUPPLY_RANGE
from engine.components.vocabulary import Constant
from engine.core.option import Option
from engine.core.view import Unit, View
from engine.options.common import advanced_game

OPTION = Option(
    "sr-29.5",
    "HQ supply range",
    "An HQ supplies its units over as many movement points as its range, in place of the same 4 for all.",
    advanced_game,
)

WITHOUT_RANGE = Constant("supply-hq-without-range")


@OPTION.rules.on(HQ_SUPPLY_RANGE)
def by_its_range(view: View, hq: Unit, _: int) -> int:
    return hq.face.range if hq.face.support and hq.face.range else view.const(WITHOUT_RANGE)
