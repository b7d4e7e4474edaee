"""Words for Air Points, air defense and paradrops."""

from collections.abc import Iterator

from bot.text.phrases import count, holder, modifier_list, name, place, rolled, side_title
from bot.text.registry import tells
from engine.components import Components
from engine.core.view import View
from engine.series.events import AirDefenseFired, AirPointsSet, AirSuperioritySet, Flight, ParadropRolled
from engine.series.state import AIR_POINTS_LEFT, side_name


@tells(AirPointsSet)
def air_points_set(components: Components, event: AirPointsSet) -> Iterator[str]:
    yield f"{side_title(event.side)} Air Points: {event.points}."
    if event.roll:
        yield from rolled(event.roll, modifier_list(event.parts) or str(event.points))


@tells(AirSuperioritySet)
def air_superiority_set(components: Components, event: AirSuperioritySet) -> Iterator[str]:
    yield f"In the air: {f'{holder(event.side)} {event.level}' if event.side else 'contested'}."


_FLIGHTS: dict[Flight, str] = {
    "paradrop": "{unit}, dropping on",
    "airmobile": "{unit}, flying to",
    "airlift": "{unit}, flying to",
    "rebase": "{unit}, rebasing to",
    "air-support": "{side} air support over",
    "helicopter-support": "{unit}, supporting at",
    "strike": "the strike on",
}


@tells(AirDefenseFired)
def air_defense_fired(components: Components, event: AirDefenseFired) -> Iterator[str]:
    flight = _FLIGHTS[event.flight].format(unit=name(components, event.unit), side=side_name(event.side))
    yield f"Air defense against {flight} {place(components, event.target)} ({event.column}):"
    yield from rolled(event.roll, _fire_effect(event))


def _fire_effect(event: AirDefenseFired) -> str:
    if not event.result.points:
        return "no effect"
    support = event.flight in ("air-support", "helicopter-support", "strike")
    effect = f"up to {count(event.result.points, 'point')} turned back" if support else "aborted"
    return f"{event.result}: {effect}{', with a loss' * event.result.loss}"


@tells(ParadropRolled)
def paradrop_rolled(components: Components, event: ParadropRolled) -> Iterator[str]:
    yield f"Landing of {name(components, event.unit)} in {event.terrain} terrain (BR 3.2):"
    harm = "a step is lost" if event.step_lost else f"Strike {event.marker}" if event.marker else "safe"
    yield from rolled(event.roll, harm)


def air_points_left(view: View, side: str) -> str:
    return f"You have {count(view.track(AIR_POINTS_LEFT, side), 'Air Point')} left this turn."
