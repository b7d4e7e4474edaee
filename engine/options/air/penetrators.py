"""SS4 4.1.7: B-2s carry the GBU-57 against hardened targets."""

from engine.advanced.strikes.table import BONUS, Blow
from engine.advanced.targets import HARDENED
from engine.components.vocabulary import Constant
from engine.core.view import View
from engine.options.common import air_option
from engine.series.state import ALLIED

OPTION = air_option(
    "4.1.7",
    "Massive Ordnance Penetrator",
    "A B-2's result against a hardened target is one level better.",
    "air-defense",
    chosen_by=ALLIED,
    rank=430,
)

PENETRATOR_LEVELS = Constant("penetrator-levels")


@OPTION.rules.on(BONUS)
def one_level_more(view: View, blow: Blow, bonus: int) -> int:
    armed = blow.plane and blow.plane.counter.type == "B-2" and blow.target.kind in HARDENED
    return bonus + view.const(PENETRATOR_LEVELS) * bool(armed)
