"""Advice on the fight for the air, and on where air units are based."""

from collections.abc import Iterator
from random import Random

from engine.advanced.air.bases import natural_base
from engine.advanced.air.forces import Plane, in_box, planes, ready
from engine.advanced.air.missions import airborne, could_intercept, interception_order, most_hunters
from engine.advanced.air.orders import Commitment, Intercept, Pairing, Pick, Picking, Scramble, Station, Stationing
from engine.advanced.air.picking import natural_picks
from engine.advanced.air.superiority import natural_pair
from engine.advanced.air.support import free_escorts
from engine.advanced.state import HOME_BASE
from engine.core.orders import Done, Order
from engine.core.state import Decision
from engine.core.view import View
from engine.iran.state import DIEGO_GARCIA
from engine.players.advice import advises
from engine.series.air.defense import ESCORTS_MOST
from engine.series.orders import Auto
from engine.series.state import AIR_POINTS_LEFT


def air_at_hand(view: View, side: str) -> int:
    """Count the Air Points, or the air units, that could support a combat."""
    if view.scenario.advanced:
        return sum(bool(plane.ratings.support) for plane in ready(view, side))
    return view.track(AIR_POINTS_LEFT, side)


def escorts_wanted(view: View, side: str) -> int:
    """Count the Advanced Game's escorts: one for each fighter that could come up, as far as there are any."""
    threat = max(len(in_box(view, enemy, "superiority")) for enemy in view.scenario.enemies(side))
    return min(threat, len(free_escorts(view, side)), view.const(ESCORTS_MOST)) if threat else 0


@advises(Pairing)
def pairings(view: View, decision: Pairing, rng: Random) -> Iterator[Order]:
    yield from (natural_pair(view, decision.side), Auto())


@advises(Picking)
def picks(view: View, decision: Picking, rng: Random) -> Iterator[Order]:
    yield Pick(natural_picks(view, decision))


def hunters(view: View, *, even: bool) -> tuple[str, ...]:
    """Return the fighters that can meet the mission. With `even`, stop at one that its opponent outrates."""
    chosen: list[str] = []
    package = airborne(view)
    for own, id in zip(
        could_intercept(view, package)[: most_hunters(view, package)], interception_order(view, package), strict=False
    ):
        if even and id in planes(view) and own.ratings.air_combat < planes(view)[id].ratings.air_combat:
            break
        chosen.append(own.id)
    return tuple(chosen)


@advises(Scramble)
def scrambles(view: View, decision: Scramble, rng: Random) -> Iterator[Order]:
    yield from (Intercept(hunters(view, even=True)), Done())
    yield Intercept(hunters(view, even=False))


def _stranded(plane: Plane) -> bool:
    return bool(plane.steps) and plane.base in (DIEGO_GARCIA, HOME_BASE) and plane.counter.range in ("short", "medium")


@advises(Stationing)
def stations(view: View, decision: Decision, rng: Random) -> Iterator[Order]:
    """Only an air unit that can't fly from where it is has a reason to move."""
    for plane in planes(view).values():
        if plane.side == decision.side and _stranded(plane):
            yield Station((plane.id,), natural_base(view, plane.counter))


@advises(Commitment)
def commitments(view: View, decision: Commitment, rng: Random) -> Iterator[Order]:
    yield Auto()
