"""GSR 16.20: stealth counts for less against detection, on both sides."""

from collections.abc import Iterator

from engine.advanced.air.defenses import DETECTION_STEALTH, MODIFIERS, unseen
from engine.advanced.air.package import Package
from engine.advanced.nations import power_level
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import advanced_war
from engine.series.state import NON_ALLIED

OPTION = Option(
    "gsr-16.20",
    "Low frequency radar",
    "Stealth missions are easier to detect, if Russia or China starts at level 2 or more.",
    advanced_war,
    chosen_by=NON_ALLIED,
    group="intervention",
    levels=("RU:2", "PRC:2"),
    rank=260,
)

DETECTION_STEALTH_LOW_FREQUENCY = Constant("detection-stealth-low-frequency")


@OPTION.rules.on(MODIFIERS["detection"])
def long_waves(view: View, package: Package) -> Iterator[Modifier]:
    if OPTION.in_play(view) and power_level(view) >= 2 and unseen(view, package):
        change = view.const(DETECTION_STEALTH_LOW_FREQUENCY) - view.const(DETECTION_STEALTH)
        yield Modifier(change, "low frequency radar", "GSR 16.20")
