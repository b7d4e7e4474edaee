"""SS4 4.4.3, SS4 4.13.1 and SS4 4.13.2: one more air unit each, ready from when its nation's air force is."""

from dataclasses import replace

from engine.advanced.air.arrivals import PRINTED_BASE
from engine.advanced.air.bases import AIR_SCHEDULE
from engine.advanced.state import HOME_BASE
from engine.components.aircraft import Aircraft
from engine.components.scenario import read_needs
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import Schedule, air_option
from engine.series.state import ALLIED, NON_ALLIED


def _option(number: str, name: str, summary: str, side: str, id: str, rank: int) -> Option:
    option = air_option(number, name, summary, "aircraft", chosen_by=side, rank=rank)

    @option.rules.on(AIR_SCHEDULE)
    def joins(view: View, _: None, schedule: Schedule) -> Schedule:
        counters = view.components.aircraft
        if id not in counters or any(arrival.unit == id for arrival in schedule):
            return schedule
        compatriots = [arrival for arrival in schedule if counters[arrival.unit].nation == counters[id].nation]
        first = min(compatriots, key=lambda arrival: read_needs(arrival.needs).level or 0, default=None)
        return (*schedule, replace(first, turn=0, unit=id, where=("ready",))) if first else schedule

    @option.rules.on(PRINTED_BASE)
    def starts_in_china(view: View, counter: Aircraft, base: str) -> str:
        return HOME_BASE if (counter.id, counter.nation) == (id, "PRC") else base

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
