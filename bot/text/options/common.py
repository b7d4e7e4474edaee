"""Words for the events that several options share."""

from collections.abc import Iterator

from bot.text.phrases import capital, cited, names, rolled
from bot.text.registry import ASIDES, tells
from engine.components import Components
from engine.options.air.common import AirChecked, AirNoted
from engine.options.ground.common import UnitsChanged

ASIDES.update((AirChecked, AirNoted))


@tells(AirChecked)
def air_checked(components: Components, event: AirChecked) -> Iterator[str]:
    yield f"{cited(event.what, event.rule)}:"
    yield from rolled(event.roll, event.result)


@tells(AirNoted)
def air_noted(components: Components, event: AirNoted) -> Iterator[str]:
    yield f"{cited(capital(event.what), event.rule)}."


@tells(UnitsChanged)
def units_changed(components: Components, event: UnitsChanged) -> Iterator[str]:
    verb = "are" if len(event.units) > 1 else "is"
    yield f"{names(components, event.units)} {verb} now {event.state} ({event.rule})."
