"""The counter-air markers on the map and on the air display."""

from collections.abc import Iterator

from engine.advanced.air.shown import AIR_DECISIONS, FORMATIONS, Formation
from engine.core.ruleset import Rules
from engine.core.state import Decision
from engine.core.view import View
from engine.options.air.counter_air.markers import CounterAir, members
from engine.options.air.counter_air.orders import Patrolling, Sweeping
from engine.options.air.strain import strain_of
from engine.series.shown import MAP_MARKERS, MapMarker

RULES = Rules()


@RULES.on(MAP_MARKERS)
def on_the_map(view: View, _: None) -> Iterator[MapMarker]:
    for marker in view.get(CounterAir).markers:
        if marker.place:
            yield MapMarker(marker.place, "counter-air", marker.side, marker.number, marker.label[:3])


@RULES.on(FORMATIONS)
def on_the_air_display(view: View, _: None) -> Iterator[Formation]:
    for marker in view.get(CounterAir).markers:
        names = ["On patrol" if marker.opened else "Secret", *(f"At +{strain}" for strain in range(1, 5))]
        flight = members(view, marker)
        rows = {name: [p for p in flight if strain_of(view, p.id) == strain] for strain, name in enumerate(names)}
        yield Formation(marker.side, marker.label, marker.place, marker.aircraft, rows)


@RULES.on(AIR_DECISIONS)
def asked_with_the_air_display(view: View, _: None) -> tuple[type[Decision], ...]:
    return Patrolling, Sweeping
