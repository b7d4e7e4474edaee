"""Moving ships (BR 4.3)."""

from collections.abc import Iterable

from engine.components.board import Board
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Gather, Rules
from engine.core.view import Unit, View
from engine.series.decisions import Movement
from engine.series.ground.movement import companions
from engine.series.naval.control import sea_control, ships
from engine.series.naval.voyages import ROUTE, Voyage, course, put_to_sea, sea_box
from engine.series.orders import Sail
from engine.series.segments import free_to_move, require_may_go
from engine.series.state import DAMAGED, MOVED, Weather
from engine.series.territory import relocate
from engine.series.weather import WEATHER_CHANGED, weather

RULES = Rules(rank=230)

# Sea hexes that a ship can reach besides those of its own Inshore Box.
FARTHER_HEXES: Gather[Unit, str] = Gather()


def sailing(view: View, side: str, order: Sail) -> Voyage:
    start = view.units[order.units[0]].at
    waters = course(view.board, start, order.to)
    # A ship that comes off a sea hex enters the Inshore Box, unless it only changes hexes.
    comes_inshore = start in view.board.hexes and order.to not in view.board.hexes
    return ROUTE(
        view, None, Voyage(side, order.units, "sail", order.to, waters, waters if comes_inshore else waters[1:])
    )


@RULES.answer(Movement, Sail)
class ShipMove(Answer[Movement, Sail]):
    def check(self, view: View, decision: Movement, order: Sail) -> None:
        fleet = view.own(decision.side, order.units)
        for ship in fleet:
            if not ship.counter.ship:
                raise Illegal(f"{ship.name} is not a ship", "BR 4.3", "Sail the ship that carries it, or use 'ship'.")
            if DAMAGED in ship.marks:
                raise Illegal(f"{ship.name} was damaged, and sails again next turn", "BR 4.4")
            if ship.at != fleet[0].at:
                raise Illegal(
                    "Ships that sail together must start together", "BR 4.3", "Give each place its own order."
                )
            require_may_go(view, decision, ship, "sail", order.to)
        _require_berth(view, fleet[0], order.to)
        voyage = sailing(view, decision.side, order)
        for box in voyage.entered:
            passes = voyage.via and view.board.kind(box) == "inshore"
            if box != order.to and not passes and sea_control(view, box) != decision.side:
                advice = f"Sail to {box} first."
                raise Illegal(f"Ships must stop in the {view.name(box)}, which is not friendly", "BR 4.3", advice)

    def apply(self, game: Game, decision: Movement, order: Sail) -> None:
        game.mark(order.units, MOVED)
        put_to_sea(game, sailing(game, decision.side, order))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        chosen, board = view.pick(draft.all("units")), view.board
        if slot == "units":
            fleet = (unit for unit in companions(view, decision.side, chosen) if unit.counter.ship)
            return [ship.id for ship in free_to_move(view, decision, "sail", fleet)]
        near = board.waters(board.zone(chosen[0].at)) if board.kind(chosen[0].at) in ("inshore", "sea") else ()
        return (*(id for id in board.boxes if _takes_ships(board, id)), *near, *FARTHER_HEXES(view, chosen[0]))


def _takes_ships(board: Board, place: str) -> bool:
    kind = board.kind(place)
    return kind in ("at-sea", "inshore", "sea") or (kind == "holding" and bool(board.boxes[place].adjacent))


def _require_berth(view: View, ship: Unit, to: str) -> None:
    board, kind = view.board, view.board.kind(to)
    if not _takes_ships(board, to):
        raise Illegal(f"Ships can't go to {view.name(to)}", "BR 4.3", "They use the sea boxes and the all-sea hexes.")
    if kind in ("inshore", "sea") and weather(view) == "storm":
        raise Illegal("Ships stay out of Inshore Boxes and sea hexes in a storm", "BR 1.3")
    if kind == "sea":
        inshore = sea_box(board, to)
        if sea_box(board, ship.at) != inshore and to not in FARTHER_HEXES(view, ship):
            advice = f"Sail to {inshore}, and on in a later segment."
            raise Illegal(f"Sea hex {to} is entered only from the {view.name(inshore)}", "BR 4.3", advice)
        if view.hostile(ship.side, sea_control(view, inshore)):
            raise Illegal(f"The enemy controls the {view.name(inshore)}, so its sea hexes are closed", "BR 4.3")
        if any(view.hostile(ship.side, other.side) and other.at in (inshore, to) for other in ships(view)):
            raise Illegal(f"An enemy ship bars the way to {to}", "BR 4.3")


@RULES.on(WEATHER_CHANGED)
def ride_out_the_storm(game: Game, now: Weather) -> None:
    exposed = [ship for ship in ships(game) if now == "storm" and game.board.kind(ship.at) in ("inshore", "sea")]
    for place in dict.fromkeys(ship.at for ship in exposed):
        open_water = game.board.box_in(game.board.zone(place), "at-sea")
        relocate(game, [s.id for s in exposed if s.at == place], (place, open_water), "sail", "the storm", "BR 1.3")
