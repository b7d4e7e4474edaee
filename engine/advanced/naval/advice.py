"""Advice for ships: when to sail on under fire, and when to fall back."""

from collections.abc import Iterator
from random import Random

from engine.advanced.naval.orders import Continue, Disengage, Gauntlet
from engine.advanced.naval.passage import bearers
from engine.advanced.naval.retreat import destinations
from engine.advanced.targets import level
from engine.core.orders import Done, Order
from engine.core.view import View
from engine.players.advice import advises
from engine.series.ground.advice.landings import keeps_a_beachhead
from engine.series.naval.shores import troops_aboard
from engine.series.orders import Sail
from engine.series.territory import DESTROYED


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
