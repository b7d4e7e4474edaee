"""SS4 4.4.3, SS4 4.13.1 and SS4 4.13.2: one more air unit each, ready from when its nation's air force is."""

from collections.abc import Iterator

from engine.advanced.air.bases import EXTRA_AIRCRAFT, air_schedule
from engine.advanced.air.forces import air_counters
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import air_option
from engine.series.reinforcements import in_effect
from engine.series.state import ALLIED, NON_ALLIED


def _option(number: str, name: str, summary: str, side: str, id: str, rank: int) -> Option:
    option = air_option(number, name, summary, "aircraft", chosen_by=side, rank=rank)

    @option.rules.on(EXTRA_AIRCRAFT)
    def joins(view: View, _: str) -> Iterator[str]:
        counters = air_counters(view)
        compatriots = (
            a for a in air_schedule(view) if id in counters and counters[a.unit].nation == counters[id].nation
        )
        if any(in_effect(view, arrival.needs) for arrival in compatriots):
            yield id

    return option


NGAD = _option(
    "4.4.3", "Next Generation Air Dominance", "The US starts with an F-47 stealth fighter.", ALLIED, "F-47/1", rank=490
)
H_20 = _option(
    "4.13.1", "H-20 stealth bomber", "China has an H-20, if it sends air units.", NON_ALLIED, "H-20/1", rank=620
)
J_36 = _option(
    "4.13.2", "J-36 stealth fighter", "China has a J-36, if it sends air units.", NON_ALLIED, "J-36/1", rank=630
)
