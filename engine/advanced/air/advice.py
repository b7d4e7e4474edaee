"""Advice on the fight for the air, and on where air units are based."""

from collections.abc import Iterator
from random import Random

from engine.advanced.air.bases import homeless, natural_base
from engine.advanced.air.combat import rating
from engine.advanced.air.company import free_escorts, free_screens
from engine.advanced.air.defenses import land_and_naval_values
from engine.advanced.air.fights.breaking_off import fights_on, may_break_off
from engine.advanced.air.fights.engaging import natural_engagement
from engine.advanced.air.fights.odds import likely_opponents
from engine.advanced.air.fights.rounds import targets_of, undecided
from engine.advanced.air.fights.state import Fight, intercepted, opponents_of
from engine.advanced.air.forces import DISTANT_BASES, Plane, in_box, planes, ready
from engine.advanced.air.interception import could_intercept, most_hunters, unmet
from engine.advanced.air.mission_events import Batteries, Press, Pressing, TrackFrom
from engine.advanced.air.missions import mission
from engine.advanced.air.orders import (
    Aim,
    Aiming,
    BreakingOff,
    Commitment,
    Disengage,
    Evasion,
    Intercept,
    Pairing,
    Pick,
    Picking,
    Receiving,
    Relocating,
    Scramble,
    Station,
    Stationing,
)
from engine.advanced.air.package import Package
from engine.advanced.air.picking import natural_picks
from engine.advanced.air.rebasing import mobile
from engine.core.orders import Done, Order
from engine.core.state import Decision
from engine.core.view import View
from engine.players.advice import advises
from engine.series.air.defense import ESCORTS_MOST
from engine.series.air.points import has_air_units
from engine.series.orders import Auto
from engine.series.state import AIR_POINTS_LEFT

# A flyer breaks off from an opponent that outrates it by this much.
HOPELESS = 3
# The points of SAM value that it is worth to hit the air unit, and not only its weapons.
WORTH_A_HIT = 2


def air_at_hand(view: View, side: str) -> int:
    """Count the Air Points, or the air units, that could support a combat."""
    if has_air_units(view):
        return sum(bool(plane.ratings.support) for plane in ready(view, side))
    return view.track(AIR_POINTS_LEFT, side)


def escorts_wanted(view: View, side: str) -> int:
    """Count the Advanced Game's escorts: one for each fighter that could come up, as far as there are any."""
    threat = max(len(in_box(view, enemy, "superiority")) for enemy in view.scenario.enemies(side))
    return min(threat, len(free_escorts(view, side)), view.const(ESCORTS_MOST)) if threat else 0


@advises(Pairing)
def pairings(view: View, decision: Pairing, rng: Random) -> Iterator[Order]:
    yield from (natural_engagement(view, decision), Auto())


@advises(Picking)
def picks(view: View, decision: Picking, rng: Random) -> Iterator[Order]:
    yield Pick(natural_picks(view, decision))


@advises(Aiming)
def aims(view: View, decision: Aiming, rng: Random) -> Iterator[Order]:
    yield from (Aim(id, targets_of(view, id)[0]) for id in undecided(view, decision.side))


def _threats(view: View, id: str) -> list[str]:
    """Return a flyer's opponents, or the free interceptors if it is of their mission and has no escort."""
    package = intercepted(view)
    if package and not fights_on(view):
        return []
    exposed = package and not package.escorts and id not in view.get(Fight).interceptors
    hunters = view.get(Fight).interceptors if exposed else ()
    return opponents_of(view, id) or [hunter for hunter in hunters if not opponents_of(view, hunter)]


def breaking_off(view: View, side: str, margin: int = HOPELESS) -> Order:
    """Abort the flyers that an opponent outrates by the margin."""

    def outrated(id: str) -> bool:
        return any(rating(view, enemy) - rating(view, id) >= margin for enemy in _threats(view, id))

    ids = [id for id in may_break_off(view, side) if outrated(id)]
    aircraft = tuple(id for id in ids if id in planes(view))
    return Disengage(aircraft, mission=len(aircraft) < len(ids)) if ids else Done()


@advises(BreakingOff)
def breaks(view: View, decision: BreakingOff, rng: Random) -> Iterator[Order]:
    yield breaking_off(view, decision.side)


@advises(Evasion)
def evasions(view: View, decision: Evasion, rng: Random) -> Iterator[Order]:
    """A step of the troops is worth more than a delay."""
    yield Disengage(mission=True)


def hunters(view: View, package: Package, *, even: bool) -> tuple[str, ...]:
    """Return the fighters to send against a mission, one for each of its flyers.

    With `even`, stop at one that its opponent outrates.
    """
    able = could_intercept(view, package)[: most_hunters(view, package)]
    if package.concealed:
        return tuple(plane.id for plane in able)
    chosen: list[str] = []
    for own, id in zip(able, likely_opponents(view, package), strict=False):
        if even and own.ratings.air_combat < rating(view, id):
            break
        chosen.append(own.id)
    return tuple(chosen)


def by_threat(view: View, decision: Scramble) -> list[Package]:
    """Return the missions that are left to meet, first those that would do most harm."""

    def weight(package: Package) -> int:
        return sum(planes(view)[id].ratings.strike if id in planes(view) else 1 for id in package.strikers)

    return sorted(unmet(view, decision.missions), key=weight, reverse=True)


def intercept_order(view: View, decision: Scramble, package: Package, ids: tuple[str, ...]) -> Intercept:
    return Intercept(ids, package.number if len(unmet(view, decision.missions)) > 1 else 0)


@advises(Scramble)
def scrambles(view: View, decision: Scramble, rng: Random) -> Iterator[Order]:
    waiting = by_threat(view, decision)
    yield from (intercept_order(view, decision, each, hunters(view, each, even=True)) for each in waiting)
    yield Done()
    yield from (intercept_order(view, decision, each, hunters(view, each, even=False)) for each in waiting)


def _stranded(plane: Plane) -> bool:
    return plane.base in DISTANT_BASES and plane.counter.range in ("short", "medium")


@advises(Relocating)
@advises(Receiving)
@advises(Stationing)
def stations(view: View, decision: Decision, rng: Random) -> Iterator[Order]:
    """Only an air unit that can't fly from where it is, or can't stay there, has a reason to move."""
    leaving = homeless(view)
    for plane in mobile(view, decision):
        if (_stranded(plane) and not plane.reduced) or plane in leaving:
            yield Station((plane.id,), natural_base(view, plane.counter))


@advises(Commitment)
def commitments(view: View, decision: Commitment, rng: Random) -> Iterator[Order]:
    yield Auto()


@advises(Pressing)
def pressing(view: View, decision: Pressing, rng: Random) -> Iterator[Order]:
    """An even chance of losing a step is too much to pay for one attack, but a step that is lost is paid already."""
    yield from (Press(), Done()) if decision.hit else (Done(), Press())


def better_source(view: View, decision: Batteries) -> str:
    """Ships' weaker radars are the better only if there are fighters to send."""
    land, naval = land_and_naval_values(view, mission(view, decision.mission), decision.roll)
    if decision.roll == "detection":
        return "ships" if in_box(view, decision.side, "superiority") else "land"
    return "land" if land >= naval - WORTH_A_HIT else "ships"


@advises(Batteries)
def batteries(view: View, decision: Batteries, rng: Random) -> Iterator[Order]:
    yield TrackFrom(better_source(view, decision))


def screens_wanted(view: View, side: str, escorts: int) -> tuple[str, ...]:
    """Return the Wild Weasels to send with a move by air, for which almost any result of SAMs is an abort."""
    fresh = tuple(plane.id for plane in free_screens(view, side) if plane.box == "ready")
    return fresh[: view.const(ESCORTS_MOST) - escorts]
