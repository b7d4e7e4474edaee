"""Basing Boxes: where an air unit may base, and how it comes back to the Ready Box (SR 22.1 to 22.4, GSR 13.6)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.advanced.air import forces
from engine.advanced.air.events import AircraftDrawn, AircraftStationed
from engine.advanced.air.posts import grounded_in_its_box
from engine.advanced.air.state import AirForces
from engine.advanced.nations import POWERS, western, withdrawing
from engine.advanced.state import HOME_BASE, IRAN_BASE, ISRAEL_BASE
from engine.components.aircraft import Aircraft, Ratings
from engine.components.scenario import Arrival
from engine.components.vocabulary import Constant, Constants
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import INVARIANTS, Gather, Modifiers, Rules, Trigger, Value
from engine.core.view import Unit, View
from engine.iran.gulf_allies import gulf_boxes
from engine.iran.state import DIEGO_GARCIA, Diplomacy
from engine.series.air.airmobile_points import AIRMOBILE_POOL
from engine.series.rolls import roll_at_most
from engine.series.state import AIRMOBILE_POINTS, NON_ALLIED, Weather
from engine.series.territory import owner
from engine.series.weather import WEATHER_CHANGED

RULES = Rules(rank=70)

BASES: Value[Aircraft, list[str]] = Value()
AIRCRAFT_ARRIVED: Trigger[list[str]] = Trigger()
RECOVERY_MODIFIERS: Modifiers[None] = Modifiers()

# The scenario's arrivals of air units, for an option to patch, and the moment before a side's are read.
AIR_SCHEDULE: Value[None, tuple[Arrival, ...]] = Value()
AIRCRAFT_DUE: Trigger[str] = Trigger()
# Where an air unit may base if its owner sends it there.
EXTRA_BASES: Gather[Aircraft, str] = Gather()

# The highest roll that readies an air unit, by the kind of Basing Box (SR 22.4).
ABORTED_READY = Constants[str]("aborted-ready-{}", (IRAN_BASE, HOME_BASE, DIEGO_GARCIA, "gulf", "ship"))
RECOVERY_READY = Constants[str]("recovery-ready-{}", (HOME_BASE, DIEGO_GARCIA))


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
        stays = counter.nation == "RU" and counter.range == "unlimited"  # GSR 8.4.5
        return [HOME_BASE] if stays else [next(zones, IRAN_BASE), HOME_BASE]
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
    if counter.range == "unlimited":
        return home
    return min(near, key=lambda base: len(forces.based_at(view, base)), default=home)


def base_of(view: View, place: str) -> str:
    """Return the Basing Box whose air units use the runways of a place."""
    if owner(view, place) == NON_ALLIED:
        return IRAN_BASE
    hex = view.board.hexes.get(place)
    return next((box for box in gulf_boxes(view) if hex and view.board.boxes[box].nation == hex.nation), place)


def require_runway(view: View, unit: Unit) -> None:
    """A box's nominal airbase lets a helicopter rebase, but not fly missions (GSR 6.2.1)."""
    if grounded_in_its_box(view, unit):
        reason = f"{unit.name} is not at a working runway in {view.name(unit.at)}"
        raise Illegal(reason, "GSR 6.2.1", "It can still rebase.")


@RULES.on(WEATHER_CHANGED)
def grounded_by_weather(game: Game, now: Weather) -> None:
    """Ready air units that can fly no mission in this weather go to the Flown Box (SR 22.2.1)."""

    def idle(plane: forces.Plane) -> bool:
        if not plane.weathered or plane.has("cruise"):
            return False
        rated = plane.has("weasel") or plane.ratings != Ratings(0, 0, 0)
        return not rated or (now == "storm" and plane.has("fair-weather"))

    for side in game.scenario.sides:
        flight = [plane for plane in forces.in_box(game, side, "ready") if idle(plane)]
        forces.send(game, flight, "flown", "the storm" if now == "storm" else "the weather", "SR 22.2.1")


def readiness(view: View, plane: forces.Plane) -> Constant:
    """Return the maintenance number of the box that an air unit is in."""
    if plane.box == "recovery":
        return RECOVERY_READY[DIEGO_GARCIA if plane.side == view.allied else HOME_BASE]
    if plane.base in (IRAN_BASE, *forces.DISTANT_BASES):
        return ABORTED_READY[plane.base]
    return ABORTED_READY["ship" if plane.naval else "gulf" if plane.side == view.allied else IRAN_BASE]


@RULES.step("recover-aircraft")
def recover_aircraft(game: Game, _: str) -> None:
    """Those in the Aborted and Recovery Boxes roll, and spend the next turn in the Flown Box if they fail (SR 22.4)."""
    flight = [plane for plane in forces.planes(game).values() if plane.steps and not forces.set_aside(game, plane)]
    unfit = [plane for plane in flight if plane.box in ("aborted", "recovery")]
    forces.change_planes(game, [plane.id for plane in flight if plane not in unfit], box="ready")
    for plane in sorted(unfit, key=lambda plane: game.scenario.sides.index(plane.side)):
        most = game.const(readiness(game, plane))
        results = ("the Ready Box", "the Flown Box")
        back = roll_at_most(game, most, f"Recovery of {plane.id}", results, "SR 22.4", RECOVERY_MODIFIERS(game, None))
        forces.change_planes(game, [plane.id], box="ready" if back else "flown")


def homeless(view: View) -> list[forces.Plane]:
    """Return the air units whose bases are closing to them (GSR 14.3.9.7)."""
    flight = (plane for plane in forces.planes(view).values() if not forces.set_aside(view, plane))
    return [plane for plane in flight if plane.base not in bases_for(view, plane.counter)]


def leave_closed_bases(game: Game) -> None:
    """Move out whatever air units are still at a base as it closes."""
    for plane in homeless(game):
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
