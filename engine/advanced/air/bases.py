"""Basing Boxes: arriving, rebasing, being grounded and recovering (GSR 8.4, 13.6, 13.7, SR 22.6, 22.1)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from engine.advanced.air import forces
from engine.advanced.air.events import AircraftDrawn, AircraftStationed
from engine.advanced.air.orders import Station, Stationing
from engine.advanced.air.state import AirBox, AirForces, Squadron
from engine.advanced.nations import POWERS, western, withdrawing
from engine.advanced.state import HOME_BASE, IRAN_BASE, ISRAEL_BASE, REFITTED
from engine.advanced.targets import level, runways_in
from engine.components.aircraft import Aircraft
from engine.components.scenario import Arrival
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import INVARIANTS, Answer, Gather, Modifiers, Rules, Trigger, Value
from engine.core.state import Decision
from engine.core.view import Unit, View
from engine.iran.gulf_allies import gulf_boxes
from engine.iran.state import DIEGO_GARCIA, Diplomacy
from engine.series import limits
from engine.series.air.airmobile_points import AIRMOBILE_POOL
from engine.series.decisions import Replacements
from engine.series.reinforcements import due
from engine.series.rolls import roll_at_most
from engine.series.state import AIRMOBILE_POINTS, NON_ALLIED, Coalition
from engine.series.territory import owner

RULES = Rules(rank=70)
RULES.may_decline(Stationing)

BASES: Value[Aircraft, list[str]] = Value()
# Air units that come to a side besides those of the schedule.
EXTRA_AIRCRAFT: Gather[str, str] = Gather()
AIRCRAFT_ARRIVED: Trigger[list[str]] = Trigger()
RECOVERY_MODIFIERS: Modifiers[None] = Modifiers()

# The scenario's arrivals of air units, for an option to patch, and the moment before a side's are read.
AIR_SCHEDULE: Value[None, tuple[Arrival, ...]] = Value()
AIRCRAFT_DUE: Trigger[str] = Trigger()
# Where an air unit may base if its owner sends it there.
EXTRA_BASES: Gather[Aircraft, str] = Gather()

RECOVERY_WESTERN = Constant("recovery-western")
RECOVERY_OTHER = Constant("recovery-other")


def air_schedule(view: View) -> tuple[Arrival, ...]:
    return AIR_SCHEDULE(view, None, view.scenario.air_arrivals)


def bases_for(view: View, counter: Aircraft) -> list[str]:
    """Return where an air unit may base, with its home last (GSR 13.6)."""
    return [*EXTRA_BASES(view, counter), *BASES(view, counter, _usual_bases(view, counter))]


def _usual_bases(view: View, counter: Aircraft) -> list[str]:
    if counter.carrier:
        return [counter.carrier]
    if counter.nation in POWERS:
        zones = (box for box, guest in view.scenario.guests.items() if guest == view.scenario.side_of[counter.nation])
        return [HOME_BASE] if counter.range == "unlimited" else [next(zones, IRAN_BASE), HOME_BASE]
    if counter.nation == "IS":
        return [ISRAEL_BASE]
    if view.scenario.side_of[counter.nation] != view.allied:
        return [IRAN_BASE]
    if not western(view, counter.nation):
        return [box for box in gulf_boxes(view) if view.board.boxes[box].nation == counter.nation]
    hosts = [box for box in view.get(Diplomacy).basing if not withdrawing(view, view.board.boxes[box].nation)]
    return [DIEGO_GARCIA] if counter.range == "unlimited" else [*hosts, DIEGO_GARCIA]


def natural_base(view: View, counter: Aircraft) -> str:
    """Return the emptiest of the bases near the fighting, if there is one."""
    *near, home = _usual_bases(view, counter)
    return min(near, key=lambda base: len(forces.based_at(view, base)), default=home)


def base_of(view: View, place: str) -> str:
    """Return the Basing Box whose air units use the runways of a place."""
    return IRAN_BASE if owner(view, place) == NON_ALLIED else place


def require_runway(view: View, unit: Unit) -> None:
    """A box's nominal airbase lets a helicopter rebase, but not fly missions (GSR 6.2.1)."""
    sites = runways_in(view, unit.at) if unit.counter.helicopter and unit.at in view.board.boxes else []
    if sites and all(level(view, site.id) >= 2 for site in sites):
        raise Illegal(f"{unit.name} has no working runway in {view.name(unit.at)}", "GSR 6.2.1", "It can still rebase.")


@RULES.step("air-arrivals")
def air_arrivals(game: Game, side: str) -> None:
    """A wing comes with its carrier (GSR 8.4.3, 8.4.4)."""
    AIRCRAFT_DUE(game, side)
    aircraft = forces.air_counters(game)
    boxes = {a.unit: cast(AirBox, a.where[0]) for a in air_schedule(game) if due(game, (a.turn,), a.needs)}
    ships = {unit.id for unit in game.forces(side)}
    boxes |= {id: "ready" for id, counter in aircraft.items() if counter.carrier in ships}
    boxes |= dict.fromkeys(EXTRA_AIRCRAFT(game, side), "ready")
    placed: dict[str, list[str]] = {}
    for id, box in boxes.items():
        awaited = id not in game.get(AirForces).units and id not in game.get(Coalition).diverted
        if game.scenario.side_of[aircraft[id].nation] == side and awaited:
            base = natural_base(game, aircraft[id])
            forces.add_plane(game, id, Squadron(base, box))
            placed.setdefault(base, []).append(id)
    for base, ids in placed.items():
        game.tell(AircraftStationed(side, tuple(ids), base, arriving=True))
        AIRCRAFT_ARRIVED(game, ids)


@RULES.step("stationing")
def stationing(game: Game, side: str) -> None:
    game.ask(Stationing(side))


def _named(view: View, word: str) -> str:
    """A base is typed in lower case, which a ship's id is not."""
    return word.upper() if word.upper() in view.units else word


@RULES.answer(Replacements, Station)
@RULES.answer(Stationing, Station)
class Rebase(Answer[Decision, Station]):
    def check(self, view: View, decision: Decision, order: Station) -> None:
        for plane in forces.own_planes(view, decision.side, order.aircraft):
            others = [base for base in bases_for(view, plane.counter) if base != plane.base]
            if not plane.steps or _named(view, order.base) not in others:
                advice = f"It can go to {listed(others)}." if others and plane.steps else ""
                raise Illegal(f"{plane.id} can't rebase to {order.base[:40]}", "GSR 13.6", advice)
            if limits.used(view, REFITTED[plane.id]):
                raise Illegal(f"{plane.id} has just been given a step, and rebases next turn", "GSR 8.6")

    def apply(self, game: Game, decision: Decision, order: Station) -> None:
        base = _named(game, order.base)
        forces.change_planes(game, order.aircraft, base=base)
        game.tell(AircraftStationed(decision.side, order.aircraft, base, arriving=False))

    def offer(self, view: View, decision: Decision, draft: Draft, slot: str) -> Iterable[str]:
        own = [plane for plane in forces.planes(view).values() if plane.side == decision.side and plane.steps]
        if slot == "base":
            extra = {base.lower(): None for plane in own for base in EXTRA_BASES(view, plane.counter)}
            return (*view.get(Diplomacy).basing, DIEGO_GARCIA, IRAN_BASE, HOME_BASE, *view.scenario.guests, *extra)
        mobile = [plane for plane in own if len(bases_for(view, plane.counter)) > 1]
        bases = dict.fromkeys(plane.base for plane in mobile)
        return [
            id for at in bases for id in forces.one_of_each((p for p in mobile if p.base == at), draft.all("aircraft"))
        ]


@RULES.step("recover-aircraft")
def recover_aircraft(game: Game, _: str) -> None:
    rested = [plane.id for plane in forces.planes(game).values() if plane.box not in ("aborted", "eliminated")]
    forces.change_planes(game, rested, box="ready")
    for side in game.scenario.sides:
        for plane in forces.in_box(game, side, "aborted"):
            most = game.const(RECOVERY_WESTERN if western(game, plane.counter.nation) else RECOVERY_OTHER)
            what, results = f"Recovery of {plane.id}", ("it is ready", "it stays down")
            back = roll_at_most(game, most, what, results, "SR 22.1", RECOVERY_MODIFIERS(game, None))
            forces.change_planes(game, [plane.id], box="ready" if back else "flown")


def leave_closed_bases(game: Game) -> None:
    """Move air units out of the bases that have closed (GSR 14.3.9.7)."""
    for plane in list(forces.planes(game).values()):
        if plane.base not in bases_for(game, plane.counter):
            base = natural_base(game, plane.counter)
            forces.change_planes(game, [plane.id], base=base)
            game.tell(AircraftStationed(plane.side, (plane.id,), base, arriving=False))


def lose_the_wing(game: Game, ship: str) -> None:
    """Set a sunk ship's air units aside until it returns (SR 27.4.1). Those on a mission finish it."""
    if wing := forces.based_at(game, ship):
        game.put(replace(game.get(AirForces), sunk=(*game.get(AirForces).sunk, ship)))
        idle = [plane for plane in wing if plane.box != "mission"]
        forces.send(game, idle, "flown", f"set aside until {game.name(ship)} returns", "SR 27.4.1")


def draw_by_lot(game: Game, ids: Sequence[str]) -> str:
    """Draw one of these air units (SR 27.9.3.3)."""
    if len(ids) == 1:
        return ids[0]
    lot = game.roll(faces=len(ids))
    game.tell(AircraftDrawn(ids[lot.value], tuple(ids), lot))
    return ids[lot.value]


def lose_airmobile_point(game: Game, side: str, why: str, rule: str) -> None:
    pools = (AIRMOBILE_POOL(game, None, nation) for nation, whose in game.scenario.side_of.items() if whose == side)
    if pool := next((pool for pool in pools if game.track(AIRMOBILE_POINTS, pool)), None):
        game.add_to_track(AIRMOBILE_POINTS, pool, -1, why, rule)


@RULES.on(INVARIANTS)
def each_air_unit_on_a_side_that_it_has(view: View, _: None) -> Iterator[str]:
    for plane in forces.planes(view).values():
        if plane.reduced and not plane.counter.reduced:
            yield f"{plane.id} is on a side that it does not have"
        if plane.box == "mission" and view.phase == "Reinforcement and replacement":
            yield f"{plane.id} never came back from its mission"
