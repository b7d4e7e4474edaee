"""Words for Air Points, air defense, paradrops and helicopters that must rebase."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.phrases import Line, count, holder, modifier_list, name, names, place, rolled, side_title
from bot.text.registry import MARKS, asks, tells
from bot.text.targets import target_name
from engine.components import Components
from engine.core.errors import listed
from engine.core.state import SECOND_FORM
from engine.core.view import View
from engine.series.air.advance import ways_in
from engine.series.air.defense import column_words
from engine.series.air.forms import FormChanged
from engine.series.air.helicopters import OVERRUN
from engine.series.air.lost_bases import Rebasing, refuges
from engine.series.events import AirDefenseFired, AirPointsSet, AirSuperioritySet, Flight, ParadropRolled
from engine.series.state import AIR_POINTS_LEFT, CROWDING, HALF_MOVE, MAY_ADVANCE, MOVED, side_name

MARKS.update(
    {
        HALF_MOVE: "has half its move left",
        MAY_ADVANCE: "may advance",
        CROWDING: "fled to a full base",
        OVERRUN: "in an overrun",
        SECOND_FORM: "motorized",
    }
)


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
    "helicopter-strike": "{unit}, striking at",
    "mining": "the minelayers over",
}


@tells(AirDefenseFired)
def air_defense_fired(components: Components, event: AirDefenseFired) -> Iterator[str]:
    flyers = names(components, (event.unit, *event.others)) if event.unit else ""
    pattern = "{unit}, leaving" if event.leaving else _FLIGHTS[event.flight]
    flight = pattern.format(unit=flyers, side=side_name(event.side))
    on_a_track = components.board.kind(event.target) == "nowhere"
    target = target_name(components, event.target) if on_a_track else place(components, event.target)
    yield f"Air defense against {flight} {target} ({column_words(event.column)}):"
    yield from rolled(event.roll, _fire_effect(event))


def _fire_effect(event: AirDefenseFired) -> str:
    if not event.result.points:
        return "no effect"
    support = event.flight in ("air-support", "helicopter-support", "strike", "helicopter-strike")
    effect = f"up to {count(event.result.points, 'point')} turned back" if support else "aborted"
    if event.pressed_on:
        effect = "it flies on"
    return f"{effect}, with a loss" if event.result.loss and not event.spared else effect


@tells(ParadropRolled)
def paradrop_rolled(components: Components, event: ParadropRolled) -> Iterator[str]:
    yield f"Landing of {name(components, event.unit)} in {event.terrain} terrain (SR 8.5.3):"
    harm = "a step is lost" if event.step_lost else f"Strike {event.marker}" if event.marker else "safe"
    yield from rolled(event.roll, harm)


@tells(FormChanged)
def form_changed(components: Components, event: FormChanged) -> Iterator[str]:
    yield f"{name(components, event.unit)} is now {event.form} (SR 2.8.5)."


@asks(Rebasing, lambda _, decision: f"find a new base for {listed(decision.units, 'and')}", done="Stay")
def rebasing(view: View, decision: Rebasing) -> Iterator[Line]:
    base = view.name(view.units[decision.units[0]].at)
    yield {
        "overrun": f"The enemy has entered {base}. You may fly out now, through the air defenses (SR 6.5.1.3). "
        "Helicopters that stay can go on flying, but may be destroyed when control of the hex passes.",
        "lost": f"The enemy has entered {base}, and no base is left there (SR 6.5.1.3).",
        "captured": f"The enemy now controls {base} (SR 6.5.4).",
        "crowded": f"Helicopters that overfilled {base} as they fled have to rebase again (SR 6.5.1.1).",
    }[decision.cause]
    for unit in view.pick(decision.units):
        yield f"{unit.name} can reach {listed(map(view.name, refuges(view, unit, decision.cause)))}."


def landing_reminders(view: View, side: str) -> Iterator[Line]:
    """Yield what units that have just been carried can still do."""
    for unit in view.forces(side):
        if MAY_ADVANCE in unit.marks:
            order = Code(f"advance {unit.id} to {ways_in(view, unit, unit.at)[0]}")
            yield [f"{unit.name} has landed unopposed, and may ", order, "."]
        elif HALF_MOVE in unit.marks and MOVED not in unit.marks:
            yield f"{unit.name} came by air or sea transport, and may still move half its allowance."


def air_points_left(view: View, side: str) -> str:
    return f"You have {count(view.track(AIR_POINTS_LEFT, side), 'Air Point')} left this turn."
