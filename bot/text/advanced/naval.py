"""The words for the Advanced Game at sea."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.phrases import Line, name, names, place, rolled, side_title
from bot.text.prompts import example, first_words
from bot.text.registry import REASONS, asks, tells
from bot.text.targets import target_lines
from engine.advanced.naval.combat import engagements
from engine.advanced.naval.events import SalvoDeclared, ShipsSought, ShipsSpotted, WingsExchanged
from engine.advanced.naval.orders import (
    BoatsReply,
    Disengage,
    Engage,
    Exchange,
    Gauntlet,
    NavalBombardment,
    SurfaceAction,
    WingChoice,
)
from engine.advanced.naval.passage import bearers
from engine.advanced.naval.retreat import destinations
from engine.advanced.naval.sorties import sortied
from engine.advanced.naval.wings import exchanges
from engine.advanced.strikes.orders import Bombard
from engine.advanced.targets import level
from engine.components import Components
from engine.core.errors import listed
from engine.core.view import View
from engine.iran.orders import Sortie
from engine.iran.patrol_boats import tracks
from engine.series.orders import Sail

REASONS["exchange"] = "it keeps the better air unit in play"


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


@tells(SalvoDeclared)
def salvo_declared(components: Components, event: SalvoDeclared) -> Iterator[str]:
    yield f"Declared: {name(components, event.firer)} to fire on {name(components, event.target)} (SR 17.3)."


@asks(SurfaceAction, "strike with warships?", done="Hold fire")
def surface_action(view: View, decision: SurfaceAction) -> Iterator[Line]:
    yield "Each ship may declare one strike, and all are then rolled together (SR 17.3)."
    if decision.wave == "undetected":
        yield "Undetected ships fire first. One that does is point detected, and can then be fired on."
    orders = engagements(view, decision)
    for ship in dict.fromkeys(order.ship for order in orders):
        yield ["  ", Code(ship), f": {listed(order.target for order in orders if order.ship == ship)}"]
    if any(order.target in tracks(view) and not sortied(view, view.board.zone(order.target)) for order in orders):
        yield "Patrol boats that made no sortie fire back (GSR 5.5.2.3.2)."
    yield from example(view, Engage)


@asks(BoatsReply, "pick the ship that your patrol boats fire back at")
def boats_reply(view: View, decision: BoatsReply) -> Iterator[Line]:
    yield f"They fire at their strength before the attack. In reach: {listed(first_words(view, Sortie), 'and')}."
    yield from example(view, Sortie)


@asks(NavalBombardment, "bombard with warships?", done="Hold fire")
def naval_bombardment(view: View, decision: NavalBombardment) -> Iterator[Line]:
    yield "Each ship may bombard once, each at a different target. It is then at least area detected (SR 17.5)."
    yield from target_lines(view, first_words(view, Bombard))
    yield from example(view, Bombard)


@asks(
    Gauntlet,
    lambda view, asked: f"sail on to {place(view.components, asked.voyage.to)} under fire?",
    done="Turn back",
)
def gauntlet(view: View, decision: Gauntlet) -> Iterator[Line]:
    steps = "a step" if decision.level == 1 else "two steps"
    if not (fleet := bearers(view, decision)):
        yield f"To get through, the troops lose {steps} (SR 27.4)."
        return
    yield f"To get through, one ship takes Strike {decision.level}. Turning back avoids that (SR 25.4)."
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


@asks(WingChoice, "choose the air units to set aside", done="Keep the wings as they are")
def wing_choice(view: View, decision: WingChoice) -> Iterator[Line]:
    yield f"The wing of {view.name(decision.carrier)} is out of play until the carrier returns (SR 27.4.1)."
    pairs = exchanges(view, decision)
    for id in dict.fromkeys(kept.id for kept, _ in pairs):
        yield ["  ", Code(id), f" can take the place of {listed(given.id for kept, given in pairs if kept.id == id)}"]
    yield from example(view, Exchange)


@tells(WingsExchanged)
def wings_exchanged(components: Components, event: WingsExchanged) -> Iterator[str]:
    yield f"{event.kept} joins {name(components, event.carrier)}, and {event.given} is set aside instead (SR 27.4.1)."
