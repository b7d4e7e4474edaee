"""What the umpire can set of supply, and which of its refused orders can be carried out all the same."""

import re
from dataclasses import replace

from engine.advanced.air.forces import planes
from engine.advanced.state import UNSUPPLIED
from engine.advanced.supply import orders
from engine.advanced.supply.aircraft import short_of_lift
from engine.advanced.supply.depots import BUILT, spares
from engine.advanced.supply.repair import repair_cost
from engine.advanced.supply.sources import marker_nation
from engine.advanced.supply.state import EMERGENCY, Supplies
from engine.advanced.targets import known
from engine.core.choices import owed
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules, allowed
from engine.core.view import View
from engine.notation import find_place, find_unit
from engine.series.corrections.units import LASTING_MARKS, present, require_element
from engine.umpire.correction import Correction, form
from engine.umpire.feasibility import can_be_done

RULES = Rules()


@RULES.on(LASTING_MARKS)
def still_resupplied(view: View, _: None) -> tuple[str, ...]:
    return (EMERGENCY,)


@form(r"emergency (.+?) (on|off)", "emergency 173 on", "its Emergency Supply marker, or 'off'", advanced=True)
def emergency(view: View, found: re.Match[str]) -> Correction:
    unit = present(view, found[1])
    placed = found[2] == "on"
    if not unit.counter.ground or unit.counter.supply_unit:
        raise Illegal(f"{unit.name} can't have that marker")
    if placed == (EMERGENCY in unit.marks):
        raise Illegal(f"{unit.name} has {'that marker already' if placed else 'no such marker'}")

    def change(game: Game) -> None:
        supplies = game.get(Supplies)
        others = tuple(id for id in supplies.on_rations if id != unit.id)
        game.put(replace(supplies, on_rations=(*others, unit.id) if placed else others))
        game.unmark(unit.id, UNSUPPLIED if placed else EMERGENCY)
        if placed:
            game.mark([unit.id], EMERGENCY)

    what = "Put an Emergency Supply marker on" if placed else "Take the Emergency Supply marker off"
    return Correction(f"{what} {unit.name}", change)


@form(
    r"airhead (.+?) for (.+)",
    "airhead 2706 for 173",
    "the Airborne Supply marker of that unit's nation; 'off' for the hex removes it",
    advanced=True,
)
def airhead(view: View, found: re.Match[str]) -> Correction:
    nation = marker_nation(view, view.components.counters[find_unit(view, found[2])])
    place = "" if found[1] == "off" else find_place(view, found[1])
    if place and place not in view.board.runways:
        raise Illegal(f"There is no airbase or airfield on the map at {view.name(place)}")
    if place == view.get(Supplies).airheads.get(nation, ""):
        raise Illegal("That is how the marker is already")

    def change(game: Game) -> None:
        supplies = game.get(Supplies)
        marked = {whose: hex for whose, hex in {**supplies.airheads, nation: place}.items() if hex}
        game.put(replace(supplies, airheads=marked))

    where = f"on {view.name(place)}" if place else "off the map"
    return Correction(f"Put the Airborne Supply marker of {view.components.nations[nation].name} {where}", change)


def _kinds(view: View, side: str) -> dict[str, str]:
    return {unit.id: unit.counter.kind for unit in view.forces(side)}


@can_be_done.register
def _resupply(order: orders.Resupply, view: View, side: str) -> bool:
    return True


@can_be_done.register
def _refit(order: orders.Refit, view: View, side: str) -> bool:
    flight = [planes(view)[id] for id in order.aircraft]
    fit = (p.reduced if p.steps else p.counter.carrier in ("", *_kinds(view, side)) for p in flight)
    return not order.base and all(fit)


@can_be_done.register
def _consolidate(order: orders.Consolidate, view: View, side: str) -> bool:
    return order.aircraft != order.into and planes(view)[order.into].reduced


@can_be_done.register
def _build(order: orders.Build, view: View, side: str) -> bool:
    units = spares(view, side, order.what) if order.what in BUILT else []
    return bool(units) and allowed(require_element, view, units[0].id, order.to)


@can_be_done.register
def _split(order: orders.Split, view: View, side: str) -> bool:
    return _kinds(view, side).get(order.unit) == "depot" and bool(spares(view, side, "msu"))


@can_be_done.register
def _establish(order: orders.Establish, view: View, side: str) -> bool:
    ashore = _kinds(view, side).get(order.unit) == "msu" and view.units[order.unit].at not in view.units
    return ashore and bool(spares(view, side, "depot"))


@can_be_done.register
def _salvage(order: orders.Salvage, view: View, side: str) -> bool:
    return all(_kinds(view, side).get(id) in ("depot", "msu") for id in order.units)


@can_be_done.register
def _repair(order: orders.Repair, view: View, side: str) -> bool:
    target = known(view, order.target)
    if isinstance(owed(view), orders.Repairs):
        return allowed(repair_cost, view, side, target)
    return target.kind == "airmobile" and allowed(short_of_lift, view, side)
