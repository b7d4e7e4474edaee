"""Advice on landings: where a loaded AMPH goes, who follows the first wave ashore, and where beachheads go."""

from collections.abc import Iterator
from random import Random

from engine.core.orders import Done, Order
from engine.core.ruleset import allowed
from engine.core.view import Unit, View
from engine.players.advice import advises
from engine.series.beachheads import beachheads, has_beachhead
from engine.series.decisions import Foothold, Movement
from engine.series.ground.advice.aims import BEACH, Aims, aims_of, playbook, same_shore, surroundings, trek
from engine.series.naval.amphibious import require_beach, require_ready
from engine.series.naval.beachhead_placement import threatened
from engine.series.naval.hazards import approaches
from engine.series.naval.loading import open_beach
from engine.series.naval.mines import minefields
from engine.series.naval.shores import amphs, amphs_off, shores, troops_aboard
from engine.series.orders import Assault, Beachhead
from engine.series.segments import free_to_move
from engine.series.state import Assaults, Seas
from engine.series.territory import claimant, enemy_held


def beaches_for(view: View, aims: Aims, focus: str) -> list[str]:
    """Return the beaches on the goal's own shore: the open ones first, and the playbook's before others as near."""
    hexes = view.board.hexes
    held = enemy_held(view, aims.side)
    known = playbook(view, aims.side, "beach")
    beaches = [hex for hex in surroundings(view, focus, BEACH) if hexes[hex].beach and same_shore(view, hex, focus)]
    return sorted(beaches, key=lambda beach: (beach in held, trek(view, beach, focus) - (beach in known)))


def may_assault(view: View, ship: Unit, beach: str) -> bool:
    """Return whether some of a ship's troops could assault a beach, if it lay off it."""
    fighters = (unit for unit in troops_aboard(view, ship) if unit.counter.combatant)
    return allowed(require_beach, view, beach) and any(allowed(require_ready, view, unit, beach) for unit in fighters)


def landing_stations(view: View, aims: Aims, ship: Unit, focus: str) -> list[str]:
    """Return the sea hexes from which a ship could land its troops in this segment, the best first.

    If there is none, its place is the Inshore Box, where the next assault starts.
    """
    stations: list[str] = []
    mined = minefields(view.board, view.get(Seas).mines)
    beside_the_goal = approaches(view.board, focus)
    for beach in beaches_for(view, aims, focus):
        waters = approaches(view.board, beach)
        if not open_beach(view, ship.side, beach):
            if not may_assault(view, ship, beach):
                continue
            if ship.at in view.board.hexes:
                # It is trying the same beach again, and would lose the right to by moving.
                waters = [hex for hex in waters if hex == ship.at]
            waters = [hex for hex in waters if view.board.zone(hex) == view.board.zone(ship.at)]
        stations += sorted(waters, key=lambda hex: (hex != ship.at, mined.get(hex, 0), hex not in beside_the_goal))
    return stations


def keeps_a_beachhead(view: View, ship: Unit) -> bool:
    """Return whether a beachhead would be lost if the ship left."""
    served = (shore for shore in shores(view, ship) if has_beachhead(view, ship.side, shore))
    return any(amphs_off(view, ship.side, shore) == [ship] for shore in served)


def follow_up(view: View, decision: Movement) -> Iterator[Order]:
    """An AMPH makes one assault a turn, so all who are aboard join it."""
    side = decision.side
    named = view.get(Assaults).targets
    for ship in amphs(view, side):
        troops = troops_aboard(view, ship)
        beach = next((named[unit.id] for unit in troops if unit.id in named), "")
        idle = free_to_move(view, decision, "assault", troops) if beach in view.board.hexes else []
        if rest := tuple(unit.id for unit in idle if allowed(require_ready, view, unit, beach)):
            yield Assault(beach, rest)
    yield from open_a_beachhead(view, side)


def open_a_beachhead(view: View, side: str) -> Iterator[Order]:
    """An invader keeps a beachhead open."""
    for ship in amphs(view, side):
        if not beachheads(view) and shores(view, ship) and aims_of(view, side).invading:
            yield from (Beachhead(shore) for shore in shores(view, ship) if claimant(view, shore) == side)


@advises(Foothold)
def foothold(view: View, decision: Foothold, rng: Random) -> Iterator[Order]:
    yield Beachhead() if decision.landed or threatened(view, decision.side, decision.target) else Done()
