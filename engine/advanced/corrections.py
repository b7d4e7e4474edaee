"""Which of the Advanced Game's refused orders can be carried out all the same."""

from engine.advanced import orders
from engine.advanced.air.forces import own_planes, planes
from engine.advanced.special_forces import Send, operation_aim
from engine.advanced.state import HOME_BASE, IRAN_BASE
from engine.advanced.supply.phase import BUILT, spare
from engine.advanced.supply.repair import repair_bill
from engine.advanced.targets import GROUND, INSTALLATIONS, known, stands
from engine.core.choices import answer_to, owed
from engine.core.orders import Order
from engine.core.ruleset import allowed
from engine.core.view import View
from engine.iran.patrol_boats import tracks
from engine.series.corrections.units import require_element


def can_fly(view: View, order: Order) -> bool:
    """Return whether the air units that an order names, if any, can fly."""
    named = [getattr(order, slot.name) for slot in order.grammar if slot.kind == "aircraft"]
    ids = [id for each in named for id in ((each,) if isinstance(each, str) else each) if id]
    flight = own_planes(view, owed(view).side, ids)
    return isinstance(order, orders.Refit) or all(plane.steps and plane.box != "mission" for plane in flight)


def _kind(view: View, id: str) -> str:
    """Return the kind of a target, if it is the enemy's and is there."""
    target = known(view, id)
    return target.kind if target.side != owed(view).side and stands(view, target) else ""


def can_be_done(view: View, order: Order) -> bool:
    side = owed(view).side
    kinds = {unit.id: unit.counter for unit in view.forces(owed(view).side)}
    match order:
        case orders.Airstrike(target=target, approach=approach):
            return bool(_kind(view, target)) and approach in ("", "standoff", "close")
        case orders.Bombard(target=target, unit=id):
            return (
                id in kinds and kinds[id].kind in ("helicopter", "hq") and _kind(view, target) not in ("", "minefield")
            )
        case orders.Engage(target=target, ship=id):
            return id in kinds and kinds[id].ship and _kind(view, target) in ("ship", "boats")
        case orders.Ballistic(target=target):
            return _kind(view, target) not in ("", "minefield")
        case orders.Cruise(target=target, ship=id):
            return _kind(view, target) not in ("", "minefield") and (not id or (id in kinds and kinds[id].ship))
        case orders.Nuke(target=target, confirmed=confirmed):
            return confirmed and _kind(view, target) in (*GROUND, *INSTALLATIONS, "ssm", "ship")
        case orders.Recon() | orders.Mark() | orders.Raid():
            answer = answer_to(view, type(order))
            assert isinstance(answer, Send)
            return bool(_kind(view, order.target)) and allowed(operation_aim, view, answer.operation(view, side, order))
        case orders.Listen(targets=targets):
            return all(_kind(view, id) in ("hq", "ssm") for id in targets)
        case orders.Station(base=base):
            return view.board.kind(base) == "holding" if side == view.allied else base in (IRAN_BASE, HOME_BASE)
        case orders.Refit(aircraft=ids):
            flight = [planes(view)[id] for id in ids]
            return all(p.reduced if p.steps else p.counter.carrier in ("", *kinds) for p in flight)
        case orders.Build(what=what, to=to):
            unit = spare(view, side, what) if what in BUILT else None
            return bool(unit and allowed(require_element, view, unit.id, to))
        case orders.Repair(target=target):
            return allowed(repair_bill, view, side, known(view, target))
        case orders.Demolish(target=target):
            return known(view, target).kind in INSTALLATIONS and stands(view, known(view, target))
        case orders.Reserve(to=to):
            return side != view.allied and to in tracks(view)
    return isinstance(order, orders.Resupply | orders.Intercept)
