"""Words for random events (SS4 4.24)."""

from collections.abc import Iterator

from bot.text.phrases import rolled, side_title
from bot.text.registry import tells
from engine.components import Components
from engine.options.ground.random_events import EventRolled

_EVENTS = {
    "": "a quiet turn",
    "windfall": "extra supplies come in",
    "shortage": "supplies go astray",
    "volunteers": "volunteers come forward",
    "operatives": "a new special forces team is ready",
    "blackout": "a cyber attack blinds some radars",
    "batteries": "new SAM batteries are delivered",
    "missiles": "new missiles leave the factory",
    "breakdown": "an Iranian submarine breaks down",
    "sandstorm": "a sandstorm closes runways",
}


@tells(EventRolled)
def event_rolled(components: Components, event: EventRolled) -> Iterator[str]:
    yield f"{side_title(event.side)} random event (SS4 4.24):"
    yield from rolled(event.roll, _EVENTS[event.result])
