"""Words for fighters against cruise missiles and drones."""

from collections.abc import Iterator

from bot.text.advanced.air_combat import AGAINST_A_MISSILE
from bot.text.phrases import rolled
from bot.text.registry import ASIDES, tells
from engine.advanced.air.package import Package
from engine.components import Components
from engine.core.view import View
from engine.options.air.counter_air.duty import spoils_aim
from engine.options.air.missile_hunting import WEAPONS, MissileEngaged

ASIDES.add(MissileEngaged)


@tells(MissileEngaged)
def missile_engaged(components: Components, event: MissileEngaged) -> Iterator[str]:
    yield f"{event.firer} fires at the {event.weapon}, {event.round}, column {event.column} (SR 22.6.5):"
    yield from rolled(event.roll, "shot down" if event.downed else "a miss")


@AGAINST_A_MISSILE.add
def against_a_missile(view: View, package: Package) -> Iterator[str]:
    if not spoils_aim(view, package):
        rounds = "in all three rounds" if package.task == "drone" else "at long range and stand-off"
        yield f"Fighters fire {rounds}. Each stays up, but meets only one {WEAPONS[package.task]} in a strike phase."
