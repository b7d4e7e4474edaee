"""The words for the Advanced Game at sea."""

from collections.abc import Iterator

from bot.text.phrases import Line, names, place, rolled, side_title
from bot.text.prompts import example, first_words
from bot.text.registry import asks, tells
from engine.advanced.naval.events import ShipsSought
from engine.advanced.naval.orders import Engage, Gauntlet, SurfaceAction
from engine.components import Components
from engine.core.errors import listed
from engine.core.view import View


def sighting(event: ShipsSought) -> str:
    return f"{event.result} detected" if event.result else "not found"


@tells(ShipsSought)
def ships_sought(components: Components, event: ShipsSought) -> Iterator[str]:
    ships = names(components, event.ships)
    yield f"{side_title(event.side)} search for {ships} in {place(components, event.place)} (SR 17.0):"
    yield from rolled(event.roll, sighting(event))


@asks(SurfaceAction, "strike with warships?", done="Hold fire")
def surface_action(view: View, decision: SurfaceAction) -> Iterator[Line]:
    yield f"Each warship may strike once. In reach: {listed(first_words(view, Engage), 'and') or 'nothing'}."
    yield "Patrol boats that made no sortie fire back (GSR 5.5.2.3.2)."
    yield from example(view, Engage)


@asks(
    Gauntlet,
    lambda view, asked: f"sail on to {place(view.components, asked.voyage.to)} under fire?",
    done="Turn back",
)
def gauntlet(view: View, decision: Gauntlet) -> Iterator[Line]:
    units = names(view.components, decision.voyage.units)
    yield f"Turning back costs nothing. To get through, each of these takes a Strike {decision.level} marker: {units}."
    yield "Markers add up, and a total of 3 sinks a ship with all aboard, or costs a ground unit a step (SR 27.0)."
