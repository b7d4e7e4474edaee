"""Advice for submarine markers."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from engine.advanced.detection import strike_targets
from engine.advanced.strikes.advice import FIRST_MISSILES, Wanted, effect, shortlist
from engine.advanced.strikes.table import CRUISE, Blow
from engine.core.orders import Done, Order
from engine.core.state import ARRIVING
from engine.core.view import Unit, View
from engine.options.submarines import OPTION, orders
from engine.options.submarines.navies import NAVIES, area, areas, at_sea
from engine.options.submarines.patrols import destinations, movable
from engine.options.submarines.pool import Marker, markers
from engine.options.submarines.survival import risk
from engine.players.advice import advises
from engine.series.naval.advice import worth_mining
from engine.series.naval.control import boxes_to_roll, ships
from engine.series.naval.odds import sea_control_forecast
from engine.series.naval.voyages import cargo

# The most chance of being sunk that is worth running to sway a roll, and to strike at ships or troops.
SWAYING, STRIKING = Fraction(1, 10), Fraction(1, 2)


def _real(view: View, side: str, most: Fraction) -> list[Marker]:
    """Return the real markers whose risk is at most that much, the safest first."""
    real = (marker for marker in at_sea(view, side) if marker.boat and not marker.dummy)
    return sorted((marker for marker in real if risk(view, marker) <= most), key=lambda marker: risk(view, marker))


@advises(orders.Patrols)
def patrols(view: View, decision: orders.Patrols, rng: Random) -> Iterator[Order]:
    """Whatever is mended comes up to the gulfs, dummies at the same pace as the rest."""
    board = view.board
    for marker in movable(view, decision.side):
        if marker.at != ARRIVING and not (marker.strikes or board.zone(marker.at)):
            onward = (box for box in board.boxes[marker.at].adjacent if box in destinations(view, marker))
            yield from (orders.Dive(marker.number, box) for box in onward)
    if not any(NAVIES[marker.nation].ocean for marker in markers(view, decision.side)):
        yield from map(orders.Minelay, worth_mining(view, decision.side))
    yield Done()


@advises(orders.Surfacing)
def reveals(view: View, decision: orders.Surfacing, rng: Random) -> Iterator[Order]:
    side = decision.side
    dummies = [marker for marker in at_sea(view, side) if marker.dummy]
    if decision.voyage:
        troops = any(unit.counter.ground for unit in cargo(view, decision.voyage))
        useful = [*dummies, *_real(view, side, STRIKING)] if troops else _real(view, side, Fraction(0))
        yield from (orders.Reveal(marker.number) for marker in useful)
        return
    if decision.searching:
        # Real ones that would not survive an attack listen too, so a picket is not known for a dummy.
        idle = (marker for marker in at_sea(view, side) if marker not in _real(view, side, STRIKING))
        yield from (orders.Picket(marker.number) for marker in idle)
        return
    doubtful = areas(view, tuple(b for b in boxes_to_roll(view) if len(sea_control_forecast(view, b).chances) > 1))
    for marker in _real(view, side, SWAYING):
        # One that is revealed can't attack.
        if marker.at in doubtful and not _ships_in_reach(view, marker):
            yield orders.Reveal(marker.number)


def _ships_in_reach(view: View, marker: Marker) -> list[Unit]:
    """Return the ships in a marker's reach, troop ships first and then carriers."""
    near = (ship for ship in ships(view) if view.hostile(marker.side, ship.side) and area(view, ship.at) == marker.at)
    return sorted(near, key=lambda ship: (-len(view.at(ship.id)), ship.counter.kind not in ("cvn", "cv")))


@advises(orders.Torpedoes)
def torpedoes(view: View, decision: orders.Torpedoes, rng: Random) -> Iterator[Order]:
    for marker in _real(view, decision.side, STRIKING):
        yield from (orders.Torpedo(ship.id, marker.number) for ship in _ships_in_reach(view, marker))


@OPTION.rules.on(FIRST_MISSILES)
def cruise_missiles(view: View, wanted: Wanted) -> Iterator[Order]:
    """Cruise missiles go only from markers that the check can't sink."""
    side, kinds = wanted
    if armed := [marker for marker in _real(view, side, Fraction(0)) if marker.face.cruise]:
        gains = {
            target.id: value * effect(view, Blow(side, CRUISE, CRUISE, target, armed[0].nation, cruise=True))
            for target, value in shortlist(view, side, strike_targets(view, side), kinds).items()
        }
        for id in sorted(filter(gains.get, gains), key=lambda id: -gains[id]):
            yield from (orders.Subcruise(id, marker.number) for marker in armed)


@advises(orders.Limping)
def damage(view: View, decision: orders.Limping, rng: Random) -> Iterator[Order]:
    yield orders.Homeport()
