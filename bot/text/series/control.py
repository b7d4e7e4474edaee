"""Words for taking places: control, and Clearing Operations."""

from collections.abc import Iterator

from bot.text.phrases import Line, name, rolled, side_title
from bot.text.registry import REASONS, asks, tells
from engine.components import Components
from engine.core.errors import listed
from engine.core.view import View
from engine.series.clearing import ClearingLead, MarkerTurned
from engine.series.events import Captured, ClearingBegan, ClearingRolled
from engine.series.ground.efficiency import efficiency
from engine.series.state import side_name

REASONS.update(lead="the most efficient unit has the best chance of clearing")


@tells(Captured)
def captured(components: Components, event: Captured) -> Iterator[str]:
    yield f"{name(components, event.place)} is now in {side_name(event.side)} hands."


@tells(ClearingBegan)
def clearing_began(components: Components, event: ClearingBegan) -> Iterator[str]:
    yield (
        f"{name(components, event.place)} must be cleared before it is {side_name(event.side)}. "
        "The roll comes in Reorganization, and until then the units there can't attack (SR 8.4.1)."
    )


@tells(MarkerTurned)
def marker_turned(components: Components, event: MarkerTurned) -> Iterator[str]:
    yield f"The Clearing marker at {name(components, event.place)} is turned over (SR 8.4.1):"
    yield from rolled(event.draw, f"the marker is a {event.marker}")


@tells(ClearingRolled)
def clearing_rolled(components: Components, event: ClearingRolled) -> Iterator[str]:
    place = name(components, event.place)
    yield f"{side_title(event.side)} clearing of {place}, on {event.marker} or more (SR 8.4.1.2):"
    if event.draw:
        yield from rolled(event.draw, f"the marker is a {event.marker}")
    yield from rolled(event.roll, "cleared" if event.cleared else "not cleared")


@asks(ClearingLead, lambda view, decision: f"who leads the clearing of {view.name(decision.target)}?")
def clearing_lead(view: View, decision: ClearingLead) -> Iterator[Line]:
    operation = decision.operation(view)
    yield f"The marker is a {operation.marker}. The stack is too small to be safe, so a failure costs the lead a step."
    ratings = [f"{efficiency(view, unit)} for {unit.id}" for unit in operation.units]
    yield f"Its Efficiency adds to the roll: {listed(ratings, 'and')} (SR 8.4.1.2)."
