"""Where the ships and helicopters go: to within reach of the next effort."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from engine.advanced.caution import missiles_bar_the_way
from engine.advanced.targets import level
from engine.core.choices import check
from engine.core.orders import Order
from engine.core.ruleset import allowed
from engine.core.view import Unit, View
from engine.iran.patrol_boats import boats
from engine.iran.state import DIEGO_GARCIA, GULF_OF_OMAN, INDIAN_OCEAN, STRAIT
from engine.players.advice import advises
from engine.series.air.flights import flight_length
from engine.series.air.helicopters import bases
from engine.series.decisions import Movement
from engine.series.ground.advice.aims import BEACH, Aims, aims_of, danger, surroundings, trek
from engine.series.ground.advice.landings import beaches_for, keeps_a_beachhead, landing_stations
from engine.series.naval.hazards import approaches
from engine.series.naval.mines import MINE_ATTEMPTS, SWEEPS, MineClearance, Minesweep, Sweep, minefields
from engine.series.naval.retreat import NavalRetreat, stacks, ways_out
from engine.series.naval.shores import troops_aboard
from engine.series.naval.voyages import course, sea_box
from engine.series.orders import Fly, Sail
from engine.series.segments import free_to_move
from engine.series.state import Seas
from engine.series.territory import enemy_held, ground_units

# A helicopter's base needs a guard if an enemy is within this trek.
SAFE = 6
# So many of the best beaches are kept open by an invader, and mined by a defender.
LANDING_PLACES = 2


def sailings(view: View, decision: Movement) -> Iterator[Order]:
    """Ships keep together as far as they can, since warships ease the others' way. Troops pick their hexes first."""
    ships = free_to_move(view, decision, "sail", (unit for unit in view.forces(decision.side) if unit.counter.ship))
    aims = aims_of(view, decision.side)
    if not ships or not aims.places:
        return
    fleets: dict[tuple[str, str], list[str]] = {}
    for ship in sorted(ships, key=lambda ship: not troops_aboard(view, ship)):
        legs = (leg for leg in _legs(view, aims, ship) if leg == ship.at or allowed(check, view, Sail((ship.id,), leg)))
        if (leg := next(legs, ship.at)) != ship.at:
            fleets.setdefault((ship.at, leg), []).append(ship.id)
    for (_, leg), ids in fleets.items():
        yield Sail(tuple(ids[:1] if leg in view.board.hexes else ids), leg)


def _toward(view: View, ship: Unit, box: str) -> list[str]:
    return list(reversed(course(view.board, ship.at, box)))


def _legs(view: View, aims: Aims, ship: Unit) -> Iterator[str]:
    """Yield a ship's stations, the best first, then the boxes on the way to them from the furthest back."""
    board = view.board
    focus = aims.focus(view)
    loaded = bool(troops_aboard(view, ship))
    # One more hit would sink it, and only Diego Garcia can mend it.
    if ship.side == view.allied and level(view, ship.id) > (ship.at != DIEGO_GARCIA) and not loaded:
        yield from _toward(view, ship, DIEGO_GARCIA)
        return
    if loaded and board.kind(ship.at) not in ("inshore", "sea") and missiles_bar_the_way(view, ship.side):
        yield from [ship.at] if not board.zone(ship.at) else _toward(view, ship, INDIAN_OCEAN)
        return
    # A wing flies at full strength from anywhere in the gulfs, so its carrier keeps away from the coast.
    if view.scenario.advanced and ship.counter.kind in ("cvn", "cv"):
        yield from _toward(view, ship, board.box_in(board.zone(ship.at) or GULF_OF_OMAN, "at-sea"))
        return
    # Only troops are worth taking from one gulf to the other.
    if board.zone(focus) != board.zone(aims.places[0]) and not loaded:
        focus = aims.places[0]
    coast = next((place for place in surroundings(view, focus, BEACH) if board.zone(place)), "")
    if not coast:
        return
    zone = board.zone(coast)
    if keeps_a_beachhead(view, ship) and not loaded:
        yield ship.at
    elif _boats_would_strike(view, ship, zone):
        # The submarines do not reach the Gulf of Oman's open sea, from which any Inshore Box is one move away.
        yield from _toward(view, ship, board.box_in(GULF_OF_OMAN if loaded else zone, "at-sea"))
        return
    if focus in board.hexes:
        yield from landing_stations(view, aims, ship, focus) if loaded else _gunfire_stations(view, aims, ship, zone)
    yield from _toward(view, ship, sea_box(board, coast))


def _boats_would_strike(view: View, ship: Unit, zone: str) -> bool:
    """In the Standard Game a sortie after every combat segment soon sends home whatever comes inshore."""
    last_chance = view.turn == view.last_turn
    return ship.side == view.allied and not view.scenario.advanced and bool(boats(view, zone)) and not last_chance


def _gunfire_stations(view: View, aims: Aims, ship: Unit, zone: str) -> Iterator[str]:
    """A ship escorts the troops as far as the Inshore Box, and leaves the way to their beaches free."""
    board = view.board
    loaded = [other for other in view.forces(ship.side) if other.counter.ship and troops_aboard(view, other)]
    if board.kind(ship.at) not in ("inshore", "sea") and any(other.at == ship.at for other in loaded):
        return
    beaches = beaches_for(view, aims, aims.focus(view))[:LANDING_PLACES] if loaded else []
    kept = {hex for beach in beaches for hex in approaches(board, beach)[:1]}
    mined = minefields(board, view.get(Seas).mines)
    for target in _targets(view, aims):
        near = board.within(target, ship.face.range) if target in board.hexes else ()
        waters = (hex for hex in near if board.kind(hex) == "sea" and board.zone(hex) == zone and hex not in kept)
        yield from sorted(waters, key=lambda hex: (hex != ship.at, hex in mined))
    if ship.at in board.hexes and ship.at not in kept:
        yield ship.at


def worth_mining(view: View, side: str) -> list[str]:
    """Return the beaches nearest to what a side must hold. A marker on one covers every approach to it."""
    hexes = view.board.hexes
    aims = aims_of(view, side)
    keys = (key for key in (*aims.keys, *aims.places[:1]) if key in hexes)
    beaches = {hex: trek(view, hex, key) for key in keys for hex in surroundings(view, key, BEACH) if hexes[hex].beach}
    return sorted(beaches, key=beaches.__getitem__)[:LANDING_PLACES]


def sailing_to(view: View, fleet: Sequence[str], refuge: str) -> Sail:
    """Return the order that takes as many of a stack to a refuge as it holds."""
    return Sail(tuple(fleet[:1] if view.board.kind(refuge) == "sea" else fleet), refuge)


@advises(NavalRetreat)
def retreats(view: View, decision: NavalRetreat, rng: Random) -> Iterator[Order]:
    """Ships keep together in a box if they can, and out of minefields, which they would have to roll to leave."""
    fleet = stacks(view.pick(decision.units))[0]
    mined = minefields(view.board, view.get(Seas).mines)
    for refuge in sorted(ways_out(view, decision, view.units[fleet[0]]), key=mined.__contains__):
        yield sailing_to(view, fleet, refuge)


def best_sweeps(view: View, side: str, first: Sequence[str] = ()) -> Minesweep:
    """After those named comes the Strait, which every ship has to pass, and then markers that a ship can help with."""

    def rank(sweep: Sweep) -> tuple[int, bool, bool]:
        named = first.index(sweep.place) if sweep.place in first else len(first)
        return named, sweep.place != STRAIT, not sweep.ship

    best = sorted(SWEEPS(view, side), key=rank)[: view.const(MINE_ATTEMPTS)]
    return Minesweep(tuple(dict.fromkeys(sweep.place for sweep in best)))


@advises(MineClearance)
def sweeps(view: View, decision: MineClearance, rng: Random) -> Iterator[Order]:
    yield best_sweeps(view, decision.side)


def _targets(view: View, aims: Aims) -> list[str]:
    """Return the aims to bombard or to cover, once patrol boats no longer make it a risk to go in."""
    held = enemy_held(view, aims.side)
    coastal = (place for place in aims.places if not boats(view, view.board.zone(place)))
    return sorted(coastal, key=lambda place: place not in held)


def rebasings(view: View, decision: Movement) -> Iterator[Order]:
    """Rebasing costs a turn's missions, so only a helicopter that is out of range makes one."""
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
