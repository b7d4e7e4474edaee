"""Which of the Advanced Game's refused orders can be carried out, and corrections to HQs and special forces."""

import re
from dataclasses import replace

from engine.advanced import orders
from engine.advanced.air.forces import own_planes
from engine.advanced.air.orders import Intercept, Station
from engine.advanced.decisions import Gunfire
from engine.advanced.detection import emits
from engine.advanced.headquarters import full_uses, set_uses
from engine.advanced.hq_bridges import HqBridges, place_bridge, remove_bridge
from engine.advanced.infiltration import way_through
from engine.advanced.naval.orders import Engage, Reserve
from engine.advanced.nuclear.orders import Nuke
from engine.advanced.special_forces import Send, operation_aim
from engine.advanced.state import HOME_BASE, IRAN_BASE, SOF_MARKERS, SpecialForces
from engine.advanced.strikes.air import APPROACHES, strike_package
from engine.advanced.strikes.orders import Airstrike, AirStrikes, Ballistic, Bombard, Cruise
from engine.advanced.supply.orders import Refit
from engine.advanced.targets import GROUND, INSTALLATIONS, known, stands
from engine.components.board import span
from engine.components.counters import Counter
from engine.core.choices import answer_to, owed
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Order
from engine.core.ruleset import allowed
from engine.core.view import View
from engine.iran.patrol_boats import tracks
from engine.notation import find_place
from engine.series.corrections.units import present, require_element
from engine.series.ground.costs import bridged, river_between
from engine.umpire.correction import Correction, form, one_of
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
    """Each kind of unit strikes in a step of its own."""
    firer = _counters(view, side).get(order.unit)
    decision = owed(view)
    if firer is None or _kind(view, order.target) in ("", "minefield"):
        return False
    if isinstance(decision, Gunfire):
        return firer.kind == decision.kind
    return firer.helicopter if isinstance(decision, AirStrikes) else firer.warship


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
    return all(_kind(view, id) and emits(view, known(view, id)) for id in order.targets)


@can_be_done.register
def _infiltrate(order: orders.Infiltrate, view: View, side: str) -> bool:
    own = _counters(view, side)
    if not view.scenario.advanced or not all(id in own and own[id].ground for id in order.units):
        return False
    return allowed(way_through, view, order) and allowed(require_element, view, order.units[0], order.to)


@can_be_done.register
def _station(order: Station, view: View, side: str) -> bool:
    return view.board.kind(order.base) == "holding" if side == view.allied else order.base in (IRAN_BASE, HOME_BASE)


@can_be_done.register
def _reserve(order: Reserve, view: View, side: str) -> bool:
    return side != view.allied and order.to in tracks(view)


@form(r"(?:set )?uses (?:of )?(.+?) (?:to )?(\d)", "uses HQ-82 1", "what an HQ or artillery has left", advanced=True)
def uses(view: View, found: re.Match[str]) -> Correction:
    unit = present(view, found[1])
    left = int(found[2])
    if not unit.counter.guns:
        raise Illegal(f"{unit.name} is neither an HQ nor artillery")
    if left > (most := full_uses(view, unit)):
        raise Illegal(f"{unit.name} has {most} at most")
    return Correction(f"Set the uses left to {unit.name} to {left}", lambda game: set_uses(game, unit.id, left))


@form(
    r"(?:set )?hq[- ]bridge (?:of )?(\S+) (?:(none|lost)|(?:at )?(\S+) (?:to |and )?(\S+))",
    "hq-bridge HQ-82 none",
    "or lost, or the two hexes that it joins",
    advanced=True,
)
def hq_bridge(view: View, found: re.Match[str]) -> Correction:
    hq = present(view, found[1])
    if hq.counter.kind != "hq":
        raise Illegal(f"{hq.name} is not an HQ")
    ends = None if found[2] else span(find_place(view, found[3]), find_place(view, found[4]))
    if ends and (not river_between(view, *ends) or bridged(view, *ends)):
        raise Illegal(f"No unbridged river flows between {view.name(ends[0])} and {view.name(ends[1])}")

    def change(game: Game) -> None:
        if hq.id in game.get(HqBridges).standing:
            remove_bridge(game, hq.id, "the umpire's ruling")
        bridges = game.get(HqBridges)
        lost = tuple(id for id in bridges.lost if id != hq.id)
        game.put(replace(bridges, lost=(*lost, hq.id) if found[2] == "lost" else lost))
        if ends:
            place_bridge(game, hq.id, ends)

    state = (
        f"between {ends[0]} and {ends[1]}" if ends else "lost for good" if found[2] == "lost" else "free to be built"
    )
    return Correction(f"Mark the bridge of {hq.name} as {state}", change)


@form(r"(?:set )?used[- ]sof (\S+) (?:to )?(\d\d?)", "used-sof us 0", "its markers in the Used box", advanced=True)
def used_markers(view: View, found: re.Match[str]) -> Correction:
    nation = one_of(found[1], list(view.scenario.side_of), "a nation")
    count = int(found[2])
    if count > (held := view.track(SOF_MARKERS, nation)):
        raise Illegal(f"{nation} has only {held} special forces in play")

    def change(game: Game) -> None:
        forces = game.get(SpecialForces)
        others = [other for other in forces.used if other != nation]
        game.put(replace(forces, used=(*others, *[nation] * count)))

    return Correction(f"Set the {nation} special forces in the Used box to {count}", change)
