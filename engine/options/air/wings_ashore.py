"""SS4 4.11: the air wing of a carrier in port can fly from a land base until the carrier is fit again."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.advanced.air.bases import AIRCRAFT_DUE, BASES
from engine.advanced.air.events import AircraftStationed
from engine.advanced.air.forces import Plane, change_planes, planes
from engine.advanced.nations import withdrawing
from engine.advanced.targets import level
from engine.components.aircraft import Aircraft
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer
from engine.core.view import View
from engine.iran.state import DIEGO_GARCIA, Diplomacy
from engine.options.common import air_option
from engine.series.advice import MORE_REBASINGS
from engine.series.decisions import Replacements

OPTION = air_option(
    "4.11",
    "Carrier air wings ashore",
    "The air wing of a carrier in port can rebase to land, and fly from there.",
    "air-war",
    rank=610,
)
RULE = "SS4 4.11"


@dataclass(frozen=True, slots=True)
class Ashore(Order):
    tag = "ashore"
    summary = "Rebase the air wing of a carrier that is in port (SS4 4.11)"
    example = "ashore CVN1 at uae"
    grammar = (Slot("carrier", "unit", "the carrier"), Slot("to", "place", "the Basing Box", ("at", "to", "in")))
    carrier: str
    to: str


def wing(view: View, carrier: str) -> list[Plane]:
    return [plane for plane in planes(view).values() if plane.counter.carrier == carrier and plane.steps]


def land_bases(view: View) -> list[str]:
    hosts = (box for box in view.get(Diplomacy).basing if not withdrawing(view, view.board.boxes[box].nation))
    return [*hosts, DIEGO_GARCIA]


def _rebase(game: Game, flight: list[Plane], base: str) -> None:
    ids = tuple(plane.id for plane in flight)
    change_planes(game, ids, base=base, box="ready")
    game.tell(AircraftStationed(flight[0].side, ids, base, arriving=False))


@OPTION.rules.answer(Replacements, Ashore)
class FlyAshore(Answer[Replacements, Ashore]):
    def check(self, view: View, decision: Replacements, order: Ashore) -> None:
        (carrier,) = view.own(decision.side, [order.carrier])
        if not (flight := wing(view, carrier.id)):
            raise Illegal(f"{carrier.name} has no air wing", RULE)
        if view.board.kind(carrier.at) != "holding":
            raise Illegal(f"{carrier.name} is not in port", RULE)
        if order.to not in (bases := [base for base in land_bases(view) if base != flight[0].base]):
            advice = f"It can go to {listed(bases)}." if bases else ""
            raise Illegal(f"The wing of {carrier.name} can't rebase to {view.name(order.to)}", "GSR 13.6", advice)

    def apply(self, game: Game, decision: Replacements, order: Ashore) -> None:
        _rebase(game, wing(game, order.carrier), order.to)

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "to":
            return land_bases(view)
        return [unit.id for unit in view.forces(decision.side) if unit.counter.ship and wing(view, unit.id)]


@OPTION.rules.on(BASES)
def all_together(view: View, counter: Aircraft, bases: list[str]) -> list[str]:
    """An air unit of a wing that is ashore goes nowhere by itself."""
    plane = planes(view).get(counter.id)
    if not (plane and counter.carrier) or plane.base in view.components.counters:
        return bases
    return [plane.base if plane.base in land_bases(view) else DIEGO_GARCIA]


@OPTION.rules.on(AIRCRAFT_DUE)
def back_aboard(game: Game, side: str) -> None:
    for carrier in (unit for unit in game.forces(side) if unit.counter.ship):
        fit = game.board.kind(carrier.at) != "holding" or not level(game, carrier.id)
        if fit and (flight := [plane for plane in wing(game, carrier.id) if plane.base not in game.units]):
            _rebase(game, flight, carrier.id)


@OPTION.rules.on(MORE_REBASINGS)
def advice(view: View, side: str) -> Iterator[Order]:
    for ship in (unit for unit in view.forces(side) if unit.counter.ship and level(view, unit.id)):
        if any(plane.base == ship.id for plane in wing(view, ship.id)):
            yield from (Ashore(ship.id, base) for base in land_bases(view)[:-1])
