"""Where the ships and helicopters go: to within reach of the next effort."""

from collections.abc import Iterator
from itertools import islice

from engine.advanced.targets import level
from engine.core.choices import check
from engine.core.orders import Order
from engine.core.ruleset import allowed
from engine.core.view import Unit, View
from engine.iran.patrol_boats import boats
from engine.iran.state import DIEGO_GARCIA, GULF_OF_OMAN
from engine.series.air.flights import flight_length
from engine.series.air.helicopters import bases
from engine.series.decisions import Movement
from engine.series.ground.advice.aims import BEACH, Aims, aims_of, danger, playbook, same_shore, surroundings, trek
from engine.series.naval.voyages import course, sea_box
from engine.series.orders import Fly, Sail
from engine.series.segments import free_to_move
from engine.series.territory import enemy_held, ground_units

# A helicopter's base needs a guard if an enemy is within this trek.
SAFE = 6


def sailings(view: View, decision: Movement) -> Iterator[Order]:
    """Ships keep together as far as they can, since warships ease the others' way."""
    ships = free_to_move(view, decision, "sail", (unit for unit in view.forces(decision.side) if unit.counter.ship))
    aims = aims_of(view, decision.side)
    if not ships or not aims.places:
        return
    fleets: dict[tuple[str, str], list[str]] = {}
    for ship in sorted(ships, key=lambda ship: not troops_aboard(view, ship)):
        legs = (leg for leg in _legs(view, aims, ship) if leg == ship.at or allowed(check, view, Sail((ship.id,), leg)))
        if (leg := next(legs, ship.at)) != ship.at:
            fleets.setdefault((ship.at, leg), []).append(ship.id)
    yield from (Sail(tuple(ids), leg) for (_, leg), ids in fleets.items())


def troops_aboard(view: View, ship: Unit) -> list[Unit]:
    return [unit for unit in view.at(ship.id) if unit.counter.ground]


def _legs(view: View, aims: Aims, ship: Unit) -> list[str]:
    """Return a ship's stations, the best first, then the boxes on the way to them from the furthest back."""
    board, focus = view.board, aims.focus(view)
    # One more hit would sink it, and only Diego Garcia can mend it.
    if ship.side == view.allied and level(view, ship.id) > (ship.at != DIEGO_GARCIA) and not troops_aboard(view, ship):
        return [DIEGO_GARCIA, *reversed(course(board, ship.at, DIEGO_GARCIA))]
    # A wing flies at full strength from anywhere in the gulfs, so its carrier keeps away from the coast.
    if view.scenario.advanced and ship.counter.kind in ("cvn", "cv"):
        offing = board.box_in(board.zone(ship.at) or GULF_OF_OMAN, "at-sea")
        return [offing, *reversed(course(board, ship.at, offing))]
    # Only troops are worth taking from one gulf to the other.
    if board.zone(focus) != board.zone(aims.places[0]) and not troops_aboard(view, ship):
        focus = aims.places[0]
    coast = next((place for place in surroundings(view, focus, BEACH) if board.zone(place)), "")
    if not coast:
        return []
    inshore = sea_box(board, coast)
    stations: list[str] = []
    if focus in board.hexes and ship.counter.kind in ("amph", "sag") and sea_box(board, ship.at) == inshore:
        shores = _beaches(view, aims, focus) if troops_aboard(view, ship) else _targets(view, aims)
        for shore in shores:
            waters = [hex for hex in board.neighbours(shore) if not board.hexes[hex].land]
            stations += sorted(waters, key=lambda hex: hex != ship.at)
        if ship.at in board.hexes:
            stations.append(ship.at)
    return [*stations, *reversed(course(board, ship.at, inshore))]


def _beaches(view: View, aims: Aims, focus: str) -> list[str]:
    """Return the open beaches on the goal's own shore, the playbook's before others as near."""
    hexes, held, known = view.board.hexes, enemy_held(view, aims.side), playbook(view, aims.side, "beach")
    beaches = [hex for hex in surroundings(view, focus, BEACH) if hexes[hex].beach and same_shore(view, hex, focus)]
    return sorted(beaches, key=lambda beach: (beach in held, trek(view, beach, focus) - (beach in known)))


def _targets(view: View, aims: Aims) -> list[str]:
    """Return the aims to bombard or to cover, once patrol boats no longer make it a risk to go in."""
    held = enemy_held(view, aims.side)
    coastal = (place for place in aims.places if not boats(view, view.board.zone(place)))
    return sorted(coastal, key=lambda place: place not in held)


def rebasings(view: View, decision: Movement) -> Iterator[Order]:
    """A move costs a mission, so only a helicopter that is out of range makes one."""
    side = decision.side
    focus = aims_of(view, side).focus(view)
    helicopters = (unit for unit in view.forces(side) if unit.counter.helicopter and unit.at not in view.units)
    for unit in free_to_move(view, decision, "rebase", helicopters) if focus else ():
        if not _in_range(view, unit, unit.at, focus):
            near = (base for base in bases(view, side) if base not in view.units and _in_range(view, unit, base, focus))
            safe = (base for base in near if ground_units(view, base, side) or danger(view, side, base) > SAFE)
            flights = (Fly((unit.id,), base) for base in safe)
            yield from islice((flight for flight in flights if allowed(check, view, flight)), 1)


def _in_range(view: View, unit: Unit, base: str, place: str) -> bool:
    length = flight_length(view, base, place)
    return length is not None and length <= unit.face.range
