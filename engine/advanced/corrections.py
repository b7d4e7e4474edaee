"""Which of the Advanced Game's refused orders can be carried out all the same."""

from engine.advanced import orders
from engine.advanced.air.forces import own_planes
from engine.advanced.air.orders import Intercept, Station
from engine.advanced.naval.orders import Engage, Reserve
from engine.advanced.nuclear.orders import Nuke
from engine.advanced.special_forces import Send, operation_aim
from engine.advanced.state import HOME_BASE, IRAN_BASE
from engine.advanced.strikes.air import APPROACHES, strike_package
from engine.advanced.strikes.orders import Airstrike, Ballistic, Bombard, Cruise
from engine.advanced.supply.orders import Refit
from engine.advanced.targets import GROUND, INSTALLATIONS, known, stands
from engine.components.counters import Counter
from engine.core.choices import answer_to, owed
from engine.core.orders import Order
from engine.core.ruleset import allowed
from engine.core.view import View
from engine.iran.patrol_boats import tracks
from engine.umpire.feasibility import can_be_done


def can_fly(view: View, order: Order) -> bool:
    """Return whether the air units that an order names, if any, can fly."""
    named = [getattr(order, slot.name) for slot in order.grammar if slot.kind == "aircraft"]
    ids = [id for each in named for id in ((each,) if isinstance(each, str) else each) if id]
    flight = own_planes(view, owed(view).side, ids)
    return isinstance(order, Refit) or all(plane.steps and plane.box != "mission" for plane in flight)


def _kind(view: View, id: str) -> str:
    """Return the kind of a target, if it is the enemy's and is there."""
    target = known(view, id)
    return target.kind if target.side != owed(view).side and stands(view, target) else ""


def _counters(view: View, side: str) -> dict[str, Counter]:
    return {unit.id: unit.counter for unit in view.forces(side)}


@can_be_done.register
def _always(order: Intercept, view: View, side: str) -> bool:
    return True


@can_be_done.register
def _airstrike(order: Airstrike, view: View, side: str) -> bool:
    targets = (order.target, order.second or order.target)
    there = all(_kind(view, id) not in ("", "minefield") for id in targets)
    return there and order.approach in ("", *APPROACHES) and bool(strike_package(view, side, order).strikers)


@can_be_done.register
def _bombard(order: Bombard, view: View, side: str) -> bool:
    firer = _counters(view, side).get(order.unit)
    armed = firer is not None and (firer.helicopter or firer.guns or firer.warship)
    return armed and _kind(view, order.target) not in ("", "minefield")


@can_be_done.register
def _engage(order: Engage, view: View, side: str) -> bool:
    firer = _counters(view, side).get(order.ship)
    return firer is not None and firer.ship and _kind(view, order.target) in ("ship", "boats")


@can_be_done.register
def _ballistic(order: Ballistic, view: View, side: str) -> bool:
    return _kind(view, order.target) not in ("", "minefield")


@can_be_done.register
def _cruise(order: Cruise, view: View, side: str) -> bool:
    firer = _counters(view, side).get(order.ship)
    return _kind(view, order.target) not in ("", "minefield") and (not order.ship or (firer is not None and firer.ship))


@can_be_done.register
def _nuke(order: Nuke, view: View, side: str) -> bool:
    return order.confirmed and _kind(view, order.target) in (*GROUND, *INSTALLATIONS, "ssm", "ship")


@can_be_done.register
def _operation(order: orders.Recon | orders.Mark | orders.Raid, view: View, side: str) -> bool:
    answer = answer_to(view, type(order))
    assert isinstance(answer, Send)
    return bool(_kind(view, order.target)) and allowed(operation_aim, view, answer.operation(view, side, order))


@can_be_done.register
def _listen(order: orders.Listen, view: View, side: str) -> bool:
    return all(_kind(view, id) in ("hq", "ssm") for id in order.targets)


@can_be_done.register
def _station(order: Station, view: View, side: str) -> bool:
    return view.board.kind(order.base) == "holding" if side == view.allied else order.base in (IRAN_BASE, HOME_BASE)


@can_be_done.register
def _reserve(order: Reserve, view: View, side: str) -> bool:
    return side != view.allied and order.to in tracks(view)
