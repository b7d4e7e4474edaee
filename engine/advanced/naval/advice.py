"""Advice for ships: what to fire at, when to sail on under fire, and when to fall back."""

from collections.abc import Iterator
from random import Random

from engine.advanced.air.forces import Plane
from engine.advanced.naval.bombardment import gunships, shore_targets, within_range
from engine.advanced.naval.combat import engagements
from engine.advanced.naval.orders import (
    BoatsReply,
    Continue,
    Disengage,
    Engage,
    Exchange,
    Gauntlet,
    NavalBombardment,
    SurfaceAction,
    WingChoice,
)
from engine.advanced.naval.passage import bearers
from engine.advanced.naval.retreat import destinations
from engine.advanced.naval.salvoes import Salvoes
from engine.advanced.naval.search import ship_detected
from engine.advanced.naval.sorties import sortied
from engine.advanced.naval.wings import exchanges
from engine.advanced.strikes.advice import effect, shortlist
from engine.advanced.strikes.orders import Bombard
from engine.advanced.strikes.table import by_unit
from engine.advanced.targets import level
from engine.core.orders import Done, Order
from engine.core.view import Unit, View
from engine.iran.orders import Sortie
from engine.iran.patrol_boats import tracks
from engine.players.advice import advises
from engine.series.ground.advice.landings import keeps_a_beachhead
from engine.series.naval.control import enemy_ships
from engine.series.naval.shores import troops_aboard
from engine.series.orders import Sail
from engine.series.territory import DESTROYED

# The least that a strike should bring, in rough victory points, and what makes up for giving a ship away.
WORTH_FIRING = 0.2
WORTH_SHOWING = 2.0


def _precious(view: View, ship: Unit) -> bool:
    return ship.counter.kind in ("cvn", "cv") or bool(troops_aboard(view, ship))


def _least(view: View, ship: Unit) -> float:
    return WORTH_SHOWING if _precious(view, ship) and not ship_detected(view, ship) else WORTH_FIRING


def _draws_fire(view: View, order: Engage) -> bool:
    """Return whether a carrier or a troop ship would be the first to stir up patrol boats."""
    quiet = order.target in tracks(view) and not sortied(view, view.board.zone(order.target))
    stirred = any(salvo.target == order.target for salvo in view.get(Salvoes).declared)
    return quiet and not stirred and _precious(view, view.units[order.ship])


@advises(SurfaceAction)
def broadsides(view: View, decision: SurfaceAction, rng: Random) -> Iterator[Order]:
    orders = [order for order in engagements(view, decision) if not _draws_fire(view, order)]
    targets = shortlist(view, decision.side, dict.fromkeys(order.target for order in orders))
    gains = {
        order: value * effect(view, by_unit(view.units[order.ship], target))
        for target, value in targets.items()
        for order in orders
        if order.target == target.id
    }
    ranked = sorted(gains, key=lambda order: -gains[order])
    yield from (order for order in ranked if gains[order] >= _least(view, view.units[order.ship]))


@advises(BoatsReply)
def replies(view: View, decision: BoatsReply, rng: Random) -> Iterator[Order]:
    """The ship nearest to sinking comes first, and then one with much to lose."""
    fleet = sorted(enemy_ships(view, decision.side), key=lambda s: (-level(view, s.id), not _precious(view, s)))
    yield from (Sortie(ship.id) for ship in fleet)


@advises(NavalBombardment)
def bombardments(view: View, decision: NavalBombardment, rng: Random) -> Iterator[Order]:
    gains: dict[Order, float] = {}
    for target, value in shortlist(view, decision.side, shore_targets(view, decision.side)).items():
        for ship in (ship for ship in gunships(view, decision.side) if target.place in within_range(view, ship)):
            if (gain := value * effect(view, by_unit(ship, target))) >= _least(view, ship):
                gains[Bombard(target.id, ship.id)] = gain
    yield from sorted(gains, key=lambda order: -gains[order])


def worst_marker(view: View, decision: Gauntlet) -> int:
    """Return the marker that the best able of the ships would have if they sailed on."""
    return min((level(view, ship.id) for ship in bearers(view, decision)), default=0) + decision.level


@advises(Gauntlet)
def gauntlets(view: View, decision: Gauntlet, rng: Random) -> Iterator[Order]:
    """A landing is worth a first marker, and nothing is worth a sinking."""
    troops = any(unit.counter.ground or troops_aboard(view, unit) for unit in view.pick(decision.voyage.units))
    if not (troops and worst_marker(view, decision) == 1):
        yield Done()
    if worst_marker(view, decision) < DESTROYED:
        yield Continue()


@advises(Disengage)
def disengagements(view: View, decision: Disengage, rng: Random) -> Iterator[Order]:
    """A ship that one more hit would sink makes for port, unless a beachhead depends on it. The rest stay."""
    for ship in view.pick(decision.units):
        if decision.must or (level(view, ship.id) == DESTROYED - 1 and not keeps_a_beachhead(view, ship)):
            yield from (Sail((ship.id,), to) for to in reversed(destinations(view, decision, ship)))


def _merit(plane: Plane) -> tuple[int, int, bool]:
    """Rank an air unit by its strength, then its pilots, then whether it can still fly this turn."""
    return plane.steps, -plane.pilot, plane.box in ("ready", "superiority")


@advises(WingChoice)
def better_wings(view: View, decision: WingChoice, rng: Random) -> Iterator[Order]:
    pairs = sorted(exchanges(view, decision), key=lambda pair: (pair[1].steps - pair[0].steps, -pair[1].pilot))
    for kept, given in pairs:
        if kept.steps and _merit(kept) > _merit(given):
            yield Exchange(kept.id, given.id)
