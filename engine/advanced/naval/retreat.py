"""Ships that retreat after a hit, stay in a lost box, or leave a destroyed port (SR 17.4.1, 27.4, 27.7.2)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from engine.advanced.damage.hits import SHIP_HIT, WRECKED, Result, harm
from engine.advanced.naval.orders import Disengage
from engine.advanced.targets import Target, known
from engine.components.vocabulary import Limits
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.state import Step
from engine.core.view import Unit, View
from engine.iran.state import DIEGO_GARCIA
from engine.series import limits
from engine.series.casualties import survivors
from engine.series.naval.control import enemy_waters, friendly_waters, ships
from engine.series.naval.retreat import MAY_STAY, SHIPS_RETREATED, STAYED, NavalRetreat
from engine.series.naval.ships import harbours, require_berth
from engine.series.naval.voyages import sea_box
from engine.series.orders import Sail
from engine.series.segments import MAY_MOVE, Departure
from engine.series.territory import relocate

RULES = Rules(rank=215)
RULE = "SR 27.4"

# By ship and phase, since a strike phase has no segment of its own.
WAS_HIT = Limits[tuple[str, str]]("segment", "{} was hit in {}")
LAID_UP = Limits[str]("turn", "{} is laid up")


@RULES.on(SHIP_HIT)
def note_the_hit(game: Game, result: Result) -> None:
    limits.spend(game, WAS_HIT[result.target.id, game.phase])


def forget_the_hit(game: Game, ship: str) -> None:
    """Take away a ship's claim to a retreat."""
    key = WAS_HIT[ship, game.phase]
    limits.spend(game, key, -limits.used(game, key))


def _location(view: View, place: str) -> str:
    """Return a box, or for a hex its gulf, which stands for all of that gulf's hexes."""
    return view.board.zone(place) if place in view.board.hexes else place


def _open_waters(view: View, ship: Unit) -> dict[str, int]:
    """Return each location that a retreat can reach, and how many it enters on the way.

    It keeps out of the enemy's boxes, but sea hexes are always friendly, so it can go round them by the coast.
    """
    board = view.board
    inshore = {box.zone: box.id for box in board.boxes_of("inshore")}

    def onward(location: str) -> tuple[str, ...]:
        if location in inshore:
            return inshore[location], *inshore
        box = board.boxes[location]
        return (*box.adjacent, box.zone) if box.kind == "inshore" else tuple(box.adjacent)

    reached = [_location(view, ship.at)]
    entered = {reached[0]: 0}
    for location in reached:
        for other in onward(location):
            if other not in entered and (other in inshore or not enemy_waters(view, ship.side, other)):
                entered[other] = entered[location] + 1
                reached.append(other)
    return entered


def havens(view: View, ship: Unit) -> list[str]:
    """Return where a ship that was hit may go.

    That is its friendly Inshore Box if it is in a sea hex, the nearest other friendly At Sea Box, and the nearest port.
    """
    board = view.board
    entered = _open_waters(view, ship)

    def how_far(place: str) -> int:
        by_hexes = {ship.at, place} <= board.hexes.keys()
        return board.distance(ship.at, place) if by_hexes else entered[_location(view, place)]

    def nearest(places: Iterable[str]) -> list[str]:
        open_to_it = [place for place in places if _location(view, place) in entered]
        return [place for place in open_to_it if how_far(place) == min(map(how_far, open_to_it))]

    inshore = [sea_box(board, ship.at)] if board.kind(ship.at) == "sea" else []
    boxes = (box.id for box in board.boxes_of("at-sea") if box.id != ship.at)
    ports = [DIEGO_GARCIA] if ship.side == view.allied else harbours(view, ship)
    return [
        *(box for box in inshore if friendly_waters(view, ship.side, box)),
        *nearest(box for box in boxes if friendly_waters(view, ship.side, box)),
        *(port for port in nearest(ports) if port != ship.at),
    ]


def roadsteads(view: View, ship: Unit) -> list[str]:
    """Return the free sea hexes next to a ship's port or, failing any, its Inshore Box."""
    board = view.board
    hexes = (hex for hex in board.neighbours(ship.at) if board.kind(hex) == "sea")
    return [hex for hex in hexes if allowed(require_berth, view, ship, hex)] or [sea_box(board, ship.at)]


def destinations(view: View, decision: Disengage, ship: Unit) -> list[str]:
    return roadsteads(view, ship) if decision.must else havens(view, ship)


@RULES.step("ship-retreats")
def ship_retreats(game: Game, _: str) -> None:
    """Every side is asked at once, about its ships that were hit in this strike phase or surface combat."""
    hit = [ship for ship in ships(game) if limits.used(game, WAS_HIT[ship.id, game.phase])]
    for ship in hit:
        forget_the_hit(game, ship.id)
    fleets = {side: tuple(s.id for s in hit if s.side == side and havens(game, s)) for side in game.scenario.sides}
    if decisions := [Disengage(side, ids) for side, ids in fleets.items() if ids]:
        game.ask(*decisions)


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class PutToSea(Step):
    tag = "put-to-sea"
    ship: str

    def run(self, game: Game) -> None:
        for ship in survivors(game, [self.ship]):
            game.ask(Disengage(ship.side, (ship.id,), must=True))


@RULES.on(WRECKED)
def out_of_a_destroyed_port(game: Game, target: Target) -> None:
    """A Holding Box has a nominal port besides (GSR 6.2.1)."""
    if target.kind == "port" and target.place in game.board.hexes:
        game.push(*(PutToSea(unit.id) for unit in game.at(target.place) if unit.counter.ship))


@RULES.answer(Disengage, Sail)
class FallBack(Answer[Disengage, Sail]):
    def check(self, view: View, decision: Disengage, order: Sail) -> None:
        rule = "SR 27.7.2" if decision.must else RULE
        for ship in view.own(decision.side, order.units):
            if ship.id not in decision.units:
                raise Illegal(f"{ship.name} can't retreat now", rule, f"Name {listed(decision.units)}.")
            if order.to not in (places := destinations(view, decision, ship)) or order.escorts:
                raise Illegal(f"{ship.name} can't retreat to {view.name(order.to)}", rule, f"Choose {listed(places)}.")

    def apply(self, game: Game, decision: Disengage, order: Sail) -> None:
        game.close(decision)
        if rest := tuple(id for id in decision.units if id not in order.units):
            game.ask(Disengage(decision.side, rest))
        why, rule = ("its port is destroyed", "SR 27.7.2") if decision.must else ("it was hit", RULE)
        for ship in game.pick(order.units):
            relocate(game, [ship.id], (ship.at, order.to), "retreat", why, rule)
            if game.board.kind(order.to) in ("holding", "land"):
                limits.spend(game, LAID_UP[ship.id])
        SHIPS_RETREATED(game, order.units)

    def offer(self, view: View, decision: Disengage, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "units":
            return decision.units
        fleet: Sequence[Unit] = view.pick(draft.all("units")) if slot == "to" else ()
        return dict.fromkeys(chain.from_iterable(destinations(view, decision, ship) for ship in fleet))


@RULES.answer(Disengage, Done)
class HoldStation(Answer[Disengage, Done]):
    def check(self, view: View, decision: Disengage, order: Done) -> None:
        if decision.must:
            raise Illegal("A ship can't stay in a destroyed port", "SR 27.7.2", "Use 'sail'.")

    def apply(self, game: Game, decision: Disengage, order: Done) -> None:
        game.close(decision)


@RULES.on(MAY_MOVE)
def laid_up(view: View, departure: Departure) -> None:
    if departure.unit.counter.ship and limits.used(view, LAID_UP[departure.unit.id]):
        raise Illegal(f"{departure.unit.name} retreated to port, and sails again next turn", RULE)


@RULES.on(MAY_STAY)
def at_a_price(view: View, _: None, may_stay: bool) -> bool:
    return True


@RULES.on(STAYED)
def automatic_hit(game: Game, ship: Unit) -> None:
    harm(game, game.enemy(ship.side), known(game, ship.id), 1, "staying in enemy waters", "SR 17.4.1")


@RULES.answer(NavalRetreat, Done)
class StayInEnemyWaters(Answer[NavalRetreat, Done]):
    def check(self, view: View, decision: NavalRetreat, order: Done) -> None:
        if not decision.may_stay:
            raise Illegal("Ships can stay only where sea control has been lost", "SR 17.4.1", "Use 'sail'.")

    def apply(self, game: Game, decision: NavalRetreat, order: Done) -> None:
        game.close(decision)
        for ship in game.pick(decision.units):
            STAYED(game, ship)
