"""GSR 16.9: the Marines' F-35B can base at sea."""

from collections.abc import Iterator

from engine.advanced.air.bases import EXTRA_BASES
from engine.advanced.nations import withdrawing
from engine.components.aircraft import Aircraft
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import advanced_war
from engine.series.state import ALLIED

OPTION = Option(
    "gsr-16.9",
    "F-35B basing at sea",
    "The Marines' F-35B can be stationed on a US AMPH or the British carrier.",
    advanced_war,
    chosen_by=ALLIED,
    group="forces",
    rank=220,
)
DECKS = (("US", "amph"), ("UK", "cv"))


@OPTION.rules.on(EXTRA_BASES)
def short_decks(view: View, counter: Aircraft) -> Iterator[str]:
    for ship in view.forces(view.allied) if (counter.type, counter.service) == ("F-35B", "USMC") else ():
        if (ship.counter.nation, ship.counter.kind) in DECKS and not withdrawing(view, ship.counter.nation):
            yield ship.id
