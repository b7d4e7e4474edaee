"""The words for the Advanced Game at sea."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.phrases import Line, names, place, rolled, side_title
from bot.text.prompts import example, first_words
from bot.text.registry import asks, tells
from engine.advanced.naval.events import ShipsSought, ShipsSpotted
from engine.advanced.naval.orders import Disengage, Engage, Gauntlet, SurfaceAction
from engine.advanced.naval.passage import bearers
from engine.advanced.naval.retreat import destinations
from engine.advanced.targets import level
from engine.components import Components
from engine.core.errors import listed
from engine.core.view import View
from engine.series.orders import Sail


def sighting(event: ShipsSought) -> str:
    return f"{event.result} detected" if event.result else "not found"


@tells(ShipsSought)
def ships_sought(components: Components, event: ShipsSought) -> Iterator[str]:
    ships = names(components, event.ships)
    yield f"{side_title(event.side)} search for {ships} in {place(components, event.place)} (SR 17.1.2):"
    yield from rolled(event.roll, sighting(event))


@tells(ShipsSpotted)
def ships_spotted(components: Components, event: ShipsSpotted) -> Iterator[str]:
    yield f"Now {event.result} detected, for {event.why}: {names(components, event.ships)} (SR 17.1.2)."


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
    steps = "a step" if decision.level == 1 else "two steps"
    if not (fleet := bearers(view, decision)):
        yield f"Turning back costs nothing. To get through, the troops lose {steps} (SR 27.4)."
        return
    yield f"Turning back costs nothing. To get through, one ship takes Strike {decision.level} (SR 25.4)."
    yield f"Any troops aboard it lose {steps}. Markers add up, and a total of 3 sinks it."
    if len(fleet) > 1:
        yield [Code("continue"), f" puts it on {fleet[0].name}. To choose: ", Code(f"continue on {fleet[1].id}")]


@asks(
    Disengage,
    lambda _, asked: "take your ship out of its port" if asked.must else "retreat the ships that were hit?",
    done="Stay",
)
def disengage(view: View, decision: Disengage) -> Iterator[Line]:
    for ship in view.pick(decision.units):
        marker = f", at Strike {level(view, ship.id)}," if level(view, ship.id) else ""
        ways = listed(place(view.components, to) for to in destinations(view, decision, ship))
        yield [Code(ship.id), f"{marker} can go to {ways}."]
    if decision.must:
        yield "The port is destroyed (SR 27.7.2)."
    else:
        yield "There is no roll. Only Diego Garcia repairs ships. One that goes to port stays this turn (SR 27.4)."
    yield from example(view, Sail)
