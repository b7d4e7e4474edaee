"""Moving ships, and where they can be (SR 7.3.5, 8.5.6.1 to 8.5.6.5)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from engine.components.board import Board
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Check, Rules, allowed
from engine.core.view import Unit, View
from engine.series.decisions import Movement
from engine.series.naval.amphibious import require_beach, require_ready
from engine.series.naval.coasting import by_the_coast, require_coast
from engine.series.naval.mines import minefields
from engine.series.naval.shores import troops_aboard
from engine.series.naval.voyages import Voyage, plot, put_to_sea, sea_box
from engine.series.orders import Sail
from engine.series.segments import MAY_MOVE, Departure, free_to_move, require_may_go
from engine.series.state import DAMAGED, MOVED, Seas
from engine.series.territory import Visit, controller, destroyed, enemies_at, in_play
from engine.series.weather import weather

RULES = Rules(rank=230)
RULE = "SR 8.5.6.4"

# A game's own limits on which of the map's friendly ports a ship may use.
MAY_DOCK: Check[Visit] = Check()
# How far from the first ship's hex the rest of an assault group spreads when it is not told where.
SPREAD = 4


@RULES.on(MAY_MOVE)
def fit_to_sail(view: View, departure: Departure) -> None:
    ship = departure.unit
    if not ship.counter.ship:
        return
    if weather(view) == "storm":
        raise Illegal("No ship moves in a storm", "SR 8.5.6.5")
    if DAMAGED in ship.marks:
        raise Illegal(f"{ship.name} was damaged, and sails again next turn", "GSR 5.5.4.1")


def is_berth(board: Board, place: str) -> bool:
    """Return whether a place is of a kind that ships use (SR 8.5.6.3)."""
    kind = board.kind(place)
    if kind == "holding":
        return bool(board.boxes[place].adjacent)
    return kind in ("at-sea", "inshore", "sea") or place in board.ports


def require_berth(view: View, ship: Unit, place: str) -> None:
    """Refuse a place where this ship can't be (SR 7.3.5, 8.5.6.3)."""
    board = view.board
    kind = board.kind(place)
    if kind == "sea":
        if not in_play(view, place):
            raise Illegal(f"{view.name(place)} is outside this scenario's play area", view.scenario.rule)
        if there := view.at(place):
            raise Illegal(f"A sea hex holds one ship, and {there[0].name} is at {place}", "SR 7.3.5")
    elif place in board.ports:
        MAY_DOCK(view, Visit(ship, place))
        held = controller(view, place) == ship.side and not enemies_at(view, place, ship.side)
        if not (held and not destroyed(view, place, "port")):
            raise Illegal(f"{view.name(place)} is not a working, friendly port", "SR 8.5.6.3")
    elif not is_berth(board, place):
        advice = "They use the sea boxes, the all-sea hexes and friendly ports."
        raise Illegal(f"Ships can't go to {view.name(place)}", "SR 8.5.6.3", advice)


def harbours(view: View, ship: Unit) -> list[str]:
    """Return the ports on the map that a ship may lie in."""
    return [port for port in view.board.ports if in_play(view, port) and allowed(require_berth, view, ship, port)]


def farthest(view: View, places: Sequence[str]) -> str:
    """Return the last of a route's places that a ship reaches in one segment: it enters only one At Sea Box."""
    open_seas = [index for index, place in enumerate(places) if view.board.kind(place) == "at-sea"]
    return places[open_seas[1] - 1] if len(open_seas) > 1 else places[-1]


def _require_range(view: View, voyage: Voyage) -> None:
    if (stop := farthest(view, voyage.places)) != voyage.to:
        raise Illegal("Ships enter only one At Sea Box in a segment", RULE, f"Sail to {stop} first.")


def _route(view: View, side: str, order: Sail) -> Voyage:
    """Ships keep to the coast if they are told to, or if that is the only way to arrive in one segment."""
    voyage = plot(view, side, order.units, "sail", order.to)
    if not order.coast and allowed(_require_range, view, voyage):
        return voyage
    coasting = by_the_coast(view, voyage)
    return coasting if coasting and (order.coast or allowed(_require_range, view, coasting)) else voyage


def _can_assault_from(view: View, ship: Unit, hex: str) -> bool:
    """Return whether a ship has marines who could assault a beach, were it to sail to that sea hex (SR 8.5.8)."""
    board = view.board
    if board.kind(hex) != "sea" or ship.at != sea_box(board, hex):
        return False
    marines = [unit for unit in troops_aboard(view, ship) if unit.counter.combatant]
    beaches = (shore for shore in board.neighbours(hex) if marines and board.hexes[shore].beach)
    open_beaches = (beach for beach in beaches if allowed(require_beach, view, beach))
    return any(allowed(require_ready, view, unit, beach) for beach in open_beaches for unit in marines)


def _free_hexes(view: View, ship: Unit, hex: str) -> Iterator[str]:
    """Yield the other sea hexes of that zone where a ship can lie, the nearest first and the mined ones last."""
    board = view.board
    mined = minefields(board, view.get(Seas).mines)
    near = (at for at in board.within(hex, SPREAD)[1:] if board.kind(at) == "sea" and board.zone(at) == board.zone(hex))
    return (at for at in sorted(near, key=mined.__contains__) if allowed(require_berth, view, ship, at))


def _berths(view: View, order: Sail) -> tuple[str, ...]:
    """Return a hex for each ship of a stack that sails to a sea hex, while any is free.

    After those named come the nearest, and for an AMPH the nearest from which it can assault.
    """
    if len(order.units) == 1 or view.board.kind(order.to) != "sea":
        return ()
    hexes = list(dict.fromkeys((order.to, *order.escorts)))[: len(order.units)]
    waiting = view.pick(order.units[len(hexes) :])
    free = [hex for hex in _free_hexes(view, waiting[0], order.to) if hex not in hexes] if waiting else []
    if len(free) < len(waiting):
        return tuple(hexes)
    found: dict[str, str] = {}
    for ship in sorted(waiting, key=lambda ship: not troops_aboard(view, ship)):
        found[ship.id] = next((hex for hex in free if _can_assault_from(view, ship, hex)), free[0])
        free.remove(found[ship.id])
    return (*hexes, *(found[ship.id] for ship in waiting))


def _require_assault_group(view: View, fleet: Sequence[Unit], order: Sail) -> None:
    berths = _berths(view, order)
    if len(berths) < len(fleet):
        raise Illegal(f"There are too few free sea hexes near {order.to}", "SR 7.3.5", "Name them after 'escorts'.")
    if not any(_can_assault_from(view, ship, hex) for ship, hex in zip(fleet, berths, strict=True)):
        advice = "Only an AMPH that leaves the Inshore Box for a beach that it can assault takes other ships along."
        raise Illegal("A sea hex holds one ship", "SR 7.3.5", advice)


def _require_spread(view: View, fleet: Sequence[Unit], order: Sail) -> None:
    board = view.board
    spreads = len(fleet) > 1 and board.kind(order.to) == "sea"
    if len(order.escorts) > (len(fleet) - 1 if spreads else 0):
        raise Illegal("A stack ends in one place, unless it spreads out over sea hexes, one for each ship", RULE)
    for hex in order.escorts:
        if board.kind(hex) != "sea" or board.zone(hex) != board.zone(order.to):
            raise Illegal(f"{view.name(hex)} is not a sea hex of the same zone as {order.to}", RULE)
        if (order.to, *order.escorts).count(hex) > 1:
            raise Illegal(f"A sea hex holds one ship, and {hex} is named twice", "SR 7.3.5")
        require_berth(view, fleet[0], hex)
    if spreads:
        _require_assault_group(view, fleet, order)


def sailing(view: View, side: str, order: Sail) -> Voyage:
    voyage = _route(view, side, order)
    return replace(voyage, berths=berths) if (berths := _berths(view, order)) else voyage


@RULES.answer(Movement, Sail)
class ShipMove(Answer[Movement, Sail]):
    def check(self, view: View, decision: Movement, order: Sail) -> None:
        fleet = view.own(decision.side, order.units)
        for ship in fleet:
            if not ship.counter.ship:
                advice = "Sail the ship that carries it, or use 'ship'."
                raise Illegal(f"{ship.name} is not a ship", "SR 8.5.6.1", advice)
            if ship.at != fleet[0].at:
                raise Illegal("Ships that sail together must start together", RULE, "Give each place its own order.")
            require_may_go(view, decision, ship, "sail", order.to)
            require_berth(view, ship, order.to)
        _require_spread(view, fleet, order)
        if order.coast:
            require_coast(view, plot(view, decision.side, order.units, "sail", order.to), RULE)
        _require_range(view, _route(view, decision.side, order))

    def apply(self, game: Game, decision: Movement, order: Sail) -> None:
        game.mark(order.units, MOVED)
        put_to_sea(game, sailing(game, decision.side, order))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[Word]:
        chosen = view.pick(draft.all("units"))
        if slot == "units":
            units = view.at(chosen[0].at) if chosen else view.forces(decision.side)
            fleet = (unit for unit in units if unit.counter.ship and unit.side == decision.side)
            return [ship.id for ship in free_to_move(view, decision, "sail", fleet)]
        if slot == "to":
            return _destinations(view, chosen)
        if slot == "coast":
            usual = _route(view, decision.side, Sail(draft.all("units"), draft.one("to")))
            return [True] if by_the_coast(view, usual) else []
        spreading = len(draft.all("escorts")) < len(chosen) - 1 and view.board.kind(draft.one("to")) == "sea"
        return _free_hexes(view, chosen[0], draft.one("to")) if spreading else ()


def _destinations(view: View, fleet: Sequence[Unit]) -> Iterator[str]:
    board = view.board
    ship = fleet[0]
    yield from (id for id in board.boxes if allowed(require_berth, view, ship, id))
    yield from harbours(view, ship)
    for inshore in sorted(board.boxes_of("inshore"), key=lambda box: box.zone != board.zone(ship.at)):
        hexes = board.waters(inshore.zone)
        if len(fleet) > 1:
            landing = [each for each in fleet if each.at == inshore.id and troops_aboard(view, each)]
            yield from (hex for hex in hexes if any(_can_assault_from(view, each, hex) for each in landing))
        elif hexes and allowed(_require_reach, view, ship, hexes[0]):
            yield from hexes


def _require_reach(view: View, ship: Unit, to: str) -> None:
    _require_range(view, _route(view, ship.side, Sail((ship.id,), to)))
