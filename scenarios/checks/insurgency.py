"""The values that an insurgency's special rules can have."""

from engine.components import Components
from engine.components.scenario import Scenario
from engine.insurgency.packets import read_packet
from engine.insurgency.state import COIN

PACKET = "a price, then its units, 'each' and its units, 'sof' and a nation, or 'air' and a number,"


def unscheduled(components: Components, scenario: Scenario, ids: list[str] | tuple[str, ...]) -> bool:
    """Return whether all are COIN units that the schedule does not bring."""
    counters = components.counters
    coming = {arrival.unit for arrival in scenario.arrivals}
    return all(id in counters and scenario.side_of[counters[id].nation] == COIN and id not in coming for id in ids)


def is_packet(components: Components, scenario: Scenario, text: str) -> bool:
    try:
        packet = read_packet(text)
    except ValueError:
        return False
    owned = packet.track != "sof" or scenario.side_of.get(packet.owner) == COIN
    return owned and min(packet.cost, packet.amount) >= 0 and unscheduled(components, scenario, packet.units)
