"""Words for Drone Strikes (SS4 4.1.10)."""

from collections.abc import Iterator

from bot.text.advanced.status import ARMS
from bot.text.advanced.strikes import MORE_MISSILES
from bot.text.phrases import Line, count, rolled, side_title
from bot.text.prompts import example
from bot.text.registry import tells
from engine.components import Components
from engine.core.view import View
from engine.options.air.drones import DRONE_STRIKES, DRONES_MOST, Drone, DronesRolled

ARMS[DRONE_STRIKES] = "Drone Strikes"


@tells(DronesRolled)
def drones_rolled(components: Components, event: DronesRolled) -> Iterator[str]:
    yield f"The {side_title(event.side)} side has {count(event.drones, 'Drone Strike')} (SS4 4.1.10):"
    for roll in event.rolls:
        yield from rolled(roll, "added up" if event.stock is None else f"taken from its {event.stock} cruise missiles")


@MORE_MISSILES.add
def drones_in_hand(view: View, side: str) -> Iterator[Line]:
    if left := view.track(DRONE_STRIKES, side):
        most = view.const(DRONES_MOST)
        yield f"{count(left, 'Drone Strike')}, at most {most} a phase. Fighters, SAMs and AAA may stop them."
        yield from example(view, Drone)
