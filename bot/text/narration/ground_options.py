"""Sentences for the options on land and sea (SS4 4)."""

from collections.abc import Iterator

from bot.text.narration.sentences import tells
from bot.text.phrases import names, place, rolled, side_title
from engine.components import Components
from engine.core.errors import listed
from engine.options.ground.army_2030 import CorpsAssigned
from engine.options.ground.command_checks import EFFECTS, SnafuRolled
from engine.options.ground.common import UnitsChanged
from engine.options.ground.persistent_chemicals import Contaminated
from engine.options.ground.random_events import EventRolled
from engine.options.ground.special_forces import Attached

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
_DUTIES = {
    "attack": "join the attack on",
    "defense": "join the defense of",
    "stay": "stay on to help clear",
    "clearing": "help to clear",
}


@tells(UnitsChanged)
def units_changed(components: Components, event: UnitsChanged) -> Iterator[str]:
    verb = "are" if len(event.units) > 1 else "is"
    yield f"{names(components, event.units)} {verb} now {event.state} ({event.rule})."


@tells(SnafuRolled)
def snafu_rolled(components: Components, event: SnafuRolled) -> Iterator[str]:
    yield f"{side_title(event.side)} SNAFU, column {event.column} (SS4 4.8.2):"
    yield from rolled(event.roll, EFFECTS[event.result])


@tells(Attached)
def attached(components: Components, event: Attached) -> Iterator[str]:
    it = event.detachment
    yield f"{it.nation} special forces {_DUTIES[it.duty]} {place(components, it.place)} (SS4 4.15)."


@tells(Contaminated)
def contaminated(components: Components, event: Contaminated) -> Iterator[str]:
    yield f"A Persistent Chemical Weapon marker lies on {place(components, event.place)} for good (SS4 4.22)."


@tells(EventRolled)
def event_rolled(components: Components, event: EventRolled) -> Iterator[str]:
    yield f"{side_title(event.side)} random event (SS4 4.24):"
    yield from rolled(event.roll, _EVENTS[event.result])


@tells(CorpsAssigned)
def corps_assigned(components: Components, event: CorpsAssigned) -> Iterator[str]:
    yield f"Divisions now under the corps HQ: {listed(event.divisions, 'and')} (SS4 4.25.1.2)."
