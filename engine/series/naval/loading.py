"""Going aboard an AMPH, and ashore from one without an assault (SR 8.5.8.3)."""

from collections.abc import Iterable

from engine.components.vocabulary import Limits
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.air.helicopters import require_berths
from engine.series.decisions import Movement
from engine.series.ground.stacking import require_room
from engine.series.naval.shores import amphs, is_beach, shores, troops_aboard
from engine.series.orders import Disembark, Embark
from engine.series.segments import MAY_MOVE, Departure, require_may_go
from engine.series.state import MOVED
from engine.series.territory import controller, is_clearing, relocate

RULES = Rules(rank=248)
RULE = "SR 8.5.8.3"

WORKED_CARGO = Limits[str]("segment", "{} worked cargo before sailing")


def in_port(view: View, ship: Unit) -> bool:
    return view.board.kind(ship.at) in ("land", "holding")


def open_beach(view: View, side: str, place: str) -> bool:
    """Return whether the side can load and unload over a beach: it needs control or a Clearing marker."""
    return is_beach(view, place) and (controller(view, place) == side or is_clearing(view, side, place))


def landing_places(view: View, ship: Unit) -> list[str]:
    """Return where an AMPH can load and unload: its port, or the open beaches that it lies off."""
    if in_port(view, ship):
        return [ship.at]
    return [place for place in shores(view, ship) if open_beach(view, ship.side, place)]


def _require_alongside(view: View, ship: Unit, place: str) -> None:
    if place not in (places := landing_places(view, ship)):
        reason = f"{ship.name} works only its own port, or a beach next to it that you control or are clearing"
        raise Illegal(reason, RULE, f"Where it is, that means {listed(places)}." if places else "")
    if MOVED in ship.marks and limits.used(view, WORKED_CARGO[ship.id]):
        raise Illegal(f"{ship.name} can load and unload before it sails or after, but not both", RULE)


def _work_cargo(game: Game, ship: Unit, ids: Iterable[str]) -> None:
    game.mark(ids, MOVED)
    if MOVED not in ship.marks:
        limits.spend(game, WORKED_CARGO[ship.id])


def stay_put(game: Game, ship: Unit) -> None:
    """End a ship's move where it is. If it has not sailed, it can go on loading and unloading."""
    if MOVED not in ship.marks and (worked := limits.used(game, WORKED_CARGO[ship.id])):
        limits.spend(game, WORKED_CARGO[ship.id], -worked)
    game.mark([ship.id], MOVED)


def _require_may_board(view: View, unit: Unit, ship: Unit) -> None:
    counter = unit.counter
    if "marine" not in counter.traits and not counter.helicopter:
        raise Illegal(f"{unit.name} can't go aboard: only marines and their helicopters can", RULE)
    if in_port(view, ship):
        return
    if counter.helicopter:
        raise Illegal(f"{unit.name} is loaded only in a port", RULE, f"Use 'fly {unit.id} to {ship.id}'.")
    if "amphibious" in counter.traits and counter.kind != "hq":
        raise Illegal(f"{unit.name} has no anchor on its counter, and so goes aboard only in a port", RULE)


@RULES.answer(Movement, Embark)
class GoAboard(Answer[Movement, Embark]):
    def check(self, view: View, decision: Movement, order: Embark) -> None:
        units = view.own(decision.side, order.units)
        (ship,) = view.own(decision.side, [order.ship])
        if ship.counter.kind != "amph":
            raise Illegal(f"{ship.name} carries nothing: only an AMPH does", RULE)
        for unit in units:
            _require_may_board(view, unit, ship)
            MAY_MOVE(view, Departure(unit, "embark", decision.kind))
            _require_alongside(view, ship, unit.at)
        require_room(view, ship.id, units)
        require_berths(view, ship.id, units)

    def spend(self, game: Game, decision: Movement, order: Embark) -> None:
        _work_cargo(game, game.units[order.ship], order.units)

    def apply(self, game: Game, decision: Movement, order: Embark) -> None:
        units = game.pick(order.units)
        self.spend(game, decision, order)
        for place in dict.fromkeys(unit.at for unit in units):
            relocate(game, [unit.id for unit in units if unit.at == place], (place, order.ship), "embark")

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        ships = amphs(view, decision.side)
        if slot == "ship":
            return [ship.id for ship in ships]
        ashore = (unit for ship in ships for place in landing_places(view, ship) for unit in view.at(place))
        return dict.fromkeys(unit.id for unit in ashore if "marine" in unit.counter.traits or unit.counter.helicopter)


@RULES.answer(Movement, Disembark)
class GoAshore(Answer[Movement, Disembark]):
    def check(self, view: View, decision: Movement, order: Disembark) -> None:
        units = view.own(decision.side, order.units)
        for unit in units:
            ship = view.units.get(unit.at)
            if ship is None or ship.counter.kind != "amph":
                raise Illegal(f"{unit.name} is not aboard an AMPH", RULE)
            if unit.counter.helicopter and not in_port(view, ship):
                raise Illegal(f"{unit.name} is unloaded only in a port", RULE, "Use 'fly'.")
            _require_alongside(view, ship, order.to)
            require_may_go(view, decision, unit, "disembark", order.to)
        require_room(view, order.to, units)
        require_berths(view, order.to, units)

    def spend(self, game: Game, decision: Movement, order: Disembark) -> None:
        for unit in game.pick(order.units):
            _work_cargo(game, game.units[unit.at], [unit.id])

    def apply(self, game: Game, decision: Movement, order: Disembark) -> None:
        units = game.pick(order.units)
        self.spend(game, decision, order)
        for ship in dict.fromkeys(unit.at for unit in units):
            relocate(game, [unit.id for unit in units if unit.at == ship], (ship, order.to), "disembark")

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        ships = [ship for ship in amphs(view, decision.side) if view.at(ship.id) and landing_places(view, ship)]
        if slot == "to":
            return dict.fromkeys(place for ship in ships for place in landing_places(view, ship))
        cargo = (view.at(ship.id) if in_port(view, ship) else troops_aboard(view, ship) for ship in ships)
        return [unit.id for units in cargo for unit in units]
