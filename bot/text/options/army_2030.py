"""Words for the US Army of 2030 (SS4 4.25)."""

from collections.abc import Iterator

from bot.text.advanced.status import MORE_RESOURCES
from bot.text.phrases import Line
from bot.text.registry import MARKS, tells
from engine.components import Components
from engine.core.errors import listed
from engine.core.view import View
from engine.options.ground.army_2030 import CORPS, CorpsAssigned, under_the_corps
from engine.options.ground.light_artillery import NO_TRUCKS

MARKS[NO_TRUCKS] = "without its trucks"


@tells(CorpsAssigned)
def corps_assigned(components: Components, event: CorpsAssigned) -> Iterator[str]:
    yield f"Divisions now under the corps HQ: {listed(event.divisions, 'and')} (SS4 4.25.1.2)."


@MORE_RESOURCES.add
def the_corps(view: View, _: None) -> Iterator[Line]:
    if any(id in view.units and view.units[id].in_play for id in CORPS.values()):
        yield f"Divisions under the corps HQ: {listed(under_the_corps(view), 'and')}."
