"""Sentences for the air options."""

from collections.abc import Iterator

from bot.text.narration.sentences import tells
from bot.text.phrases import capital, cited, count, place, rolled, side_title
from bot.text.targets import flyers
from engine.components import Components
from engine.options.air.common import AirChecked, AirNoted
from engine.options.air.counter_air.markers import MarkerChanged
from engine.options.air.drones import DronesRolled
from engine.options.air.missile_hunting import MissileEngaged


@tells(AirChecked)
def air_checked(components: Components, event: AirChecked) -> Iterator[str]:
    yield f"{cited(event.what, event.rule)}:"
    yield from rolled(event.roll, event.result)


@tells(AirNoted)
def air_noted(components: Components, event: AirNoted) -> Iterator[str]:
    yield f"{cited(capital(event.what), event.rule)}."


@tells(DronesRolled)
def drones_rolled(components: Components, event: DronesRolled) -> Iterator[str]:
    yield f"The {side_title(event.side)} side has {count(event.drones, 'Drone Strike')} (SS4 4.1.10):"
    for roll in event.rolls:
        yield from rolled(roll, "added up" if event.stock is None else f"taken from its {event.stock} cruise missiles")


@tells(MissileEngaged)
def missile_engaged(components: Components, event: MissileEngaged) -> Iterator[str]:
    yield f"{event.firer} fires at the {event.weapon}, {event.round}, column {event.column} (BR 5.7):"
    yield from rolled(event.roll, "shot down" if event.downed else "a miss")


@tells(MarkerChanged)
def marker_changed(components: Components, event: MarkerChanged) -> Iterator[str]:
    where = place(components, event.place)
    what = {
        "placed": f"is placed at {where}",
        "opened": f"at {where} is opened: {flyers(components, event.aircraft) or 'it is empty'}",
        "removed": f"at {where} has no air units left, and is removed",
        "split": f"splits off from {event.other}",
        "attacks": f"attacks {event.other} at {where}",
    }[event.change]
    yield f"{side_title(event.side)} {event.label} {what}."
