"""What supply keeps between phases."""

from dataclasses import dataclass, field

from engine.components.vocabulary import Mark
from engine.core.state import Corner

EMERGENCY = Mark("emergency-supply")
# On an eliminated unit that can never be rebuilt.
SURRENDERED = Mark("surrendered")
# On a Russian or Chinese unit that was rebuilt at home, and has yet to make its move to the Off Map Zone.
AT_HOME = Mark("at-home")


@dataclass(frozen=True, slots=True)
class Supplies(Corner):
    """`airheads` has the hex of each nation's Airborne Supply marker.

    The units `on_rations` are in supply only by emergency resupply, their own or their HQ's.
    """

    tag = "supplies"
    airheads: dict[str, str] = field(default_factory=dict)
    on_rations: tuple[str, ...] = ()
