"""Words for persistent chemicals (SS4 4.22)."""

from collections.abc import Iterator

from bot.text.advanced.status import MORE_RESOURCES
from bot.text.phrases import Line, names, place
from bot.text.registry import tells
from engine.components import Components
from engine.core.view import View
from engine.options.ground.persistent_chemicals import Contaminated, Contamination


@tells(Contaminated)
def contaminated(components: Components, event: Contaminated) -> Iterator[str]:
    yield f"A Persistent Chemical Weapon marker lies on {place(components, event.place)} for good (SS4 4.22)."


@MORE_RESOURCES.add
def contamination(view: View, _: None) -> Iterator[Line]:
    if places := view.get(Contamination).places:
        yield f"Persistent chemicals: {names(view.components, places)}."
