"""Words for sea control, mines, voyages and landings."""

from collections.abc import Iterator

from bot.text.phrases import capital, densities, holder, name, names, place, rolled, side_title
from bot.text.registry import tells
from engine.components import Components
from engine.series import events


@tells(events.SeaControlRolled)
def sea_control_rolled(components: Components, event: events.SeaControlRolled) -> Iterator[str]:
    yield f"Control of {place(components, event.box)}:"
    capped = ", since it can be no better than its At Sea Box (BR 4.2)" * event.capped
    yield from rolled(event.roll, holder(event.control) + capped)


@tells(events.MinesChanged)
def mines_changed(components: Components, event: events.MinesChanged) -> Iterator[str]:
    if not event.markers:
        yield f"{capital(name(components, event.place))}: clear of mines."
    else:
        what = "laid" if event.laid else "swept"
        yield f"Mines {what} in {place(components, event.place)}: density now {densities(event.markers)}."


@tells(events.VoyageRolled)
def voyage_rolled(components: Components, event: events.VoyageRolled) -> Iterator[str]:
    who = names(components, event.units) or "patrol boats"
    yield f"Contested sea movement of {who} to {place(components, event.to)} (BR 4.3):"
    results = {"arrives": "through", "aborts": "turned back", "aborts-with-loss": "turned back under heavy fire"}
    if event.may_continue:
        results |= {"aborts": "turn back or take Strike 1", "aborts-with-loss": "turn back or take Strike 2"}
    yield from rolled(event.roll, results[event.result])


@tells(events.AssaultDeclared)
def assault_declared(components: Components, event: events.AssaultDeclared) -> Iterator[str]:
    yield (
        f"{names(components, event.units)} will assault {place(components, event.target)} from the sea "
        "in the combat segment (BR 4.6)."
    )


@tells(events.AssaultFailed)
def assault_failed(components: Components, event: events.AssaultFailed) -> Iterator[str]:
    fate = "was thrown back" if event.repulsed else "was called off"
    yield f"The assault on {place(components, event.target)} by {names(components, event.units)} {fate} (BR 4.6)."


@tells(events.BeachheadChanged)
def beachhead_changed(components: Components, event: events.BeachheadChanged) -> Iterator[str]:
    what = "placed" if event.placed else f"removed: {event.why}" if event.why else "lost"
    again = f" It may be placed again from turn {event.back}." if event.back else ""
    yield f"{side_title(event.side)} beachhead at {place(components, event.at)} {what}.{again}"
