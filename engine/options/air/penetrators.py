"""SS4 4.1.7: B-2s carry the GBU-57 against hardened targets."""

from engine.advanced.strikes.table import BONUS, Blow
from engine.components.vocabulary import Constant
from engine.core.view import View
from engine.options.common import air_option
from engine.series.state import ALLIED

OPTION = air_option(
    "4.1.7",
    "Massive Ordnance Penetrator",
    "A B-2's result against a nuclear site, a hardened airbase, a Naval SSM or the missile stock is one level better.",
    "air-defense",
    chosen_by=ALLIED,
    rank=430,
)

# Of the hardened targets, those that the bomb is for, besides hardened airbases.
DEEP_TARGETS = ("nuclear", "missiles", "ssm")

PENETRATOR_LEVELS = Constant("penetrator-levels")


@OPTION.rules.on(BONUS)
def one_level_more(view: View, blow: Blow, bonus: int) -> int:
    """The bomb has no drawback, so it is carried whenever it can be."""
    deep = blow.target.kind in DEEP_TARGETS or blow.target.sheltered
    armed = deep and blow.plane and blow.plane.counter.type == "B-2"
    return bonus + view.const(PENETRATOR_LEVELS) if armed else bonus
