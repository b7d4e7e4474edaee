"""SS4 4.11: the air wing of a carrier that is in port or sunk can fly from land until the carrier is fit."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.advanced.air.bases import BASES
from engine.advanced.air.events import AircraftStationed
from engine.advanced.air.forces import Plane, change_planes, planes
from engine.advanced.air.orders import Relocating
from engine.advanced.air.rebasing import REBASED, REBASING_BEGINS
from engine.advanced.nations import withdrawing
from engine.advanced.targets import level
from engine.components.aircraft import Aircraft
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer
from engine.core.state import Decision
from engine.core.view import View
from engine.iran.state import DIEGO_GARCIA, Diplomacy
from engine.options.common import air_option
from engine.players.advice import ADVISED_FIRST
from engine.series import limits
from engine.series.naval.loading import in_port

OPTION = air_option(
    "4.11",
    "Carrier air wings ashore",
    "The air wing of a carrier that is in port or sunk can rebase to land, and fly from there.",
    "air-war",
    rank=610,
)
RULE = "SS4 4.11"


@dataclass(frozen=True, slots=True)
class Ashore(Order):
    tag = "ashore"
    summary = "Rebase the air wing of a carrier that is in port or sunk (SS4 4.11)"
    example = "ashore CVN1 at uae"
    grammar = (Slot("carrier", "unit", "the carrier"), Slot("to", "place", "the Basing Box", ("at", "to", "in")))
    carrier: str
    to: str


def wing(view: View, carrier: str) -> list[Plane]:
    return [plane for plane in planes(view).values() if plane.counter.carrier == carrier and plane.steps]


def land_bases(view: View) -> list[str]:
    hosts = (box for box in view.get(Diplomacy).basing if not withdrawing(view, view.board.boxes[box].nation))
    return [*hosts, DIEGO_GARCIA]


def _move(game: Game, flight: list[Plane], base: str) -> None:
    ids = tuple(plane.id for plane in flight)
    change_planes(game, ids, base=base, box="ready")
    game.tell(AircraftStationed(flight[0].side, ids, base, arriving=False))


def _rebase(game: Game, flight: list[Plane], base: str) -> None:
    _move(game, flight, base)
    for plane in flight:
        limits.spend(game, REBASED[plane.id])


def _fit(view: View, carrier: str) -> bool:
    return carrier in view.units and view.units[carrier].in_play and not level(view, carrier)


def _laid_up(view: View, carrier: str) -> bool:
    ship = view.units.get(carrier)
    return ship is None or not ship.in_play or in_port(view, ship)


def _carriers(view: View, side: str) -> list[str]:
    flight = (plane for plane in planes(view).values() if plane.side == side and plane.steps)
    return list(dict.fromkeys(plane.counter.carrier for plane in flight if plane.counter.carrier))


@OPTION.rules.answer(Relocating, Ashore)
class FlyAshore(Answer[Relocating, Ashore]):
    def check(self, view: View, decision: Relocating, order: Ashore) -> None:
        name = view.name(order.carrier)
        if order.carrier not in _carriers(view, decision.side):
            raise Illegal(f"{name} has no air wing of yours", RULE)
        flight = wing(view, order.carrier)
        if flight[0].naval and not _laid_up(view, order.carrier):
            raise Illegal(f"{name} is not in port", RULE)
        if any(limits.used(view, REBASED[plane.id]) for plane in flight):
            raise Illegal(f"The wing of {name} has already rebased this turn", "SR 25.2")
        if order.to not in (bases := [base for base in land_bases(view) if base != flight[0].base]):
            advice = f"It can go to {listed(bases)}." if bases else ""
            raise Illegal(f"The wing of {name} can't rebase to {view.name(order.to)}", "GSR 13.6", advice)

    def apply(self, game: Game, decision: Relocating, order: Ashore) -> None:
        _rebase(game, wing(game, order.carrier), order.to)

    def offer(self, view: View, decision: Relocating, draft: Draft, slot: str) -> Iterable[str]:
        return land_bases(view) if slot == "to" else _carriers(view, decision.side)


@OPTION.rules.on(BASES)
def all_together(view: View, counter: Aircraft, bases: list[str]) -> list[str]:
    """An air unit of a wing that is ashore goes nowhere by itself, and is rebuilt where the rest are."""
    flight = wing(view, counter.carrier) if counter.carrier else []
    return [flight[0].base] if flight and flight[0].base in land_bases(view) else bases


@OPTION.rules.on(REBASING_BEGINS)
def back_aboard(game: Game, _: None) -> None:
    """A wing goes back at its first chance once its carrier has returned to play, or is fully repaired.

    Until then, one whose host is withdrawing goes to another base, which its owner can still change (GSR 14.3.9.7).
    """
    for carrier in _carriers(game, game.allied):
        flight = [plane for plane in wing(game, carrier) if not plane.naval]
        if flight and _fit(game, carrier):
            _rebase(game, flight, carrier)
        elif flight and flight[0].base not in land_bases(game):
            _move(game, flight, land_bases(game)[0])


@OPTION.rules.on(ADVISED_FIRST)
def advice(view: View, decision: Decision) -> Iterator[Order]:
    for carrier in _carriers(view, decision.side) if isinstance(decision, Relocating) else ():
        if not _fit(view, carrier) and wing(view, carrier)[0].naval:
            yield from (Ashore(carrier, base) for base in land_bases(view)[:-1])
