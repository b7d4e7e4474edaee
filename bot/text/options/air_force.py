"""Words for the US Air Force's retirements (SS4 3.1.2)."""

from collections.abc import Iterator

from bot.text.phrases import Line, rolled
from bot.text.registry import tells
from engine.components import Components
from engine.options.updates.air_force import AircraftRetired


@tells(AircraftRetired)
def aircraft_retired(components: Components, event: AircraftRetired) -> Iterator[Line]:
    fate = f"{event.successor} comes in its place" if event.successor else "nothing comes in its place"
    yield f"{event.aircraft} is retired, and {fate} ({event.rule}){':' if event.lot else '.'}"
    if event.lot:
        yield from rolled(event.lot, f"the lot falls on {event.successor or event.aircraft}")
