"""Where the army goes that guards the petroleum. Tasks take the units that they need, the most pressing first."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from engine.core.orders import Order
from engine.core.view import Unit, View
from engine.iran.crossing import far_side
from engine.players.advice import recovery
from engine.players.advice.aims import FAR, aims_of, same_shore, trek
from engine.players.advice.counterattacks import yield_of
from engine.players.advice.manoeuvre import manoeuvres
from engine.players.advice.muster import Muster, Posting
from engine.players.advice.oilfields import Post, bombed, posts
from engine.players.advice.rear import follow_the_army
from engine.series.decisions import Combat, Movement, Replacements
from engine.series.ground.paths import routes
from engine.series.ground.stacking import overstacked, points
from engine.series.orders import Attack, Rebuild
from engine.series.scoring import worth_of_unit
from engine.series.territory import enemy_held, in_play

# In victory points: an attack worth marching up for, and what one more unit has to add to it.
WORTH_A_MARCH, WORTH_A_UNIT = 0.5, 0.05
# The most units that are brought up against one hex.
STORMERS = 6
# The reserve hunts an invader within the first of these treks of a post, and otherwise waits within the second.
HUNT, AT_HAND = 16, 4


def marches(view: View, decision: Movement) -> Iterator[Order]:
    # That adviser begins by making room, without which the segment cannot end.
    if overstacked(view, decision.side):
        yield from manoeuvres(view, decision)
    muster = Muster(view, decision)
    for task in _tasks(view, decision.side):
        if not muster.free:
            return
        posted, muster = len(muster.postings), task(muster)
        yield from muster.orders(posted)


def _tasks(view: View, side: str) -> Iterator[Callable[[Muster], Muster]]:
    guarded, held = posts(view, side), enemy_held(view, side)
    # Both sides can stand on an island (GSR 6.1.1.1).
    free = [post for post in guarded if post.place not in held or post.place not in view.board.hexes]
    yield from (partial(_man, place=post.place, need=post.least, on_the_spot=True) for post in free if post.scores)
    yield from (partial(_man, place=post.place, need=post.least) for post in free)
    yield from (partial(_storm, guarded=guarded, target=target) for target in _intruders(view, guarded, held))
    yield from (partial(_man, place=post.place, need=post.full) for post in free)
    ashore = [post for post in guarded if post.place in view.board.hexes]
    yield from (partial(_send_for, post=post) for post in ashore)
    if ashore and not bombed(view):
        yield partial(_hunt, places=[post.place for post in ashore])
    yield _staff


def _fighters(muster: Muster, place: str) -> list[Unit]:
    """The nearest first, and the stoutest of those."""
    free = (unit for unit in muster.free.values() if unit.counter.combatant)
    return sorted(free, key=lambda unit: (unit.at != place, trek(muster.view, unit.at, place), -unit.face.defense))


def _man(muster: Muster, place: str, need: float, on_the_spot: bool = False) -> Muster:
    short = need - points(muster.settled(place))
    for unit in _fighters(muster, place):
        if short <= 0 or (on_the_spot and unit.at != place):
            break
        if posting := muster.way(unit, place):
            muster.post(posting)
            short -= unit.face.stacking
    return muster


def _intruders(view: View, guarded: list[Post], held: frozenset[str]) -> list[str]:
    """The nearest to a post first."""
    off = {
        at: min((trek(view, at, post.place) for post in guarded), default=FAR) for at in held if at in view.board.hexes
    }
    return sorted(off, key=lambda at: (off[at], at))


def _storm(muster: Muster, guarded: list[Post], target: str) -> Muster:
    """Brings up those that improve an attack, or leaves everyone free if it would still be a poor one."""
    view, trial, held = muster.view, muster.trial(), enemy_held(muster.view, muster.side)
    beside = (place for place in view.board.neighbours(target) if view.board.joined_by_land(place, target))
    stands = [place for place in (*beside, *far_side(view, target)) if place not in held and in_play(view, place)]
    stands.sort(key=lambda place: (place in far_side(view, target), all(post.place != place for post in guarded)))

    def may_attack(unit: Unit, place: str) -> bool:
        return unit.counter.combatant and (unit.counter.on_foot or place not in far_side(view, target))

    def worth(ids: tuple[str, ...]) -> float:
        found = yield_of(view, guarded, Combat(muster.side, "basic"), Attack(target, ids)) if ids else None
        return -FAR if found is None else found

    force = tuple(unit.id for place in stands for unit in trial.settled(place) if may_attack(unit, place))
    best, most = muster, max(worth(force), WORTH_A_MARCH - WORTH_A_UNIT)
    for unit in _fighters(trial, target):
        if len(force) >= STORMERS:
            break
        usable = [place for place in stands if may_attack(unit, place)]
        ways = (trial.way(unit, place) for place in ([unit.at] if unit.at in usable else usable))
        if posting := next((way for way in ways if way and way.manner in (None, "march")), None):
            trial.post(posting)
            force = (*force, unit.id)
            if (now := worth(force)) >= most + WORTH_A_UNIT:
                best, most = trial.trial(), now
    return best


def _send_for(muster: Muster, post: Post) -> Muster:
    """The nearest of those that are too far off to get there in this segment."""
    short = post.full - points(muster.settled(post.place))
    for unit in _fighters(muster, post.place):
        if short > 0:
            short -= unit.face.stacking
            _head_for(muster, unit, post.place)
    return muster


def _hunt(muster: Muster, places: list[str]) -> Muster:
    """The rest make for an invader on their own shore, or wait near a post."""
    view = muster.view
    prey = [at for at in sorted(enemy_held(view, muster.side)) if any(trek(view, at, to) <= HUNT for to in places)]
    for unit in [unit for unit in muster.free.values() if unit.counter.combatant]:
        near = [at for at in prey if same_shore(view, at, unit.at)]
        goal = min(near or places, key=partial(trek, view, unit.at))
        if near or trek(view, unit.at, goal) > AT_HAND:
            _head_for(muster, unit, goal)
    return muster


def _head_for(muster: Muster, unit: Unit, goal: str) -> None:
    view, now = muster.view, trek(muster.view, unit.at, goal)
    on_land = unit.at in view.board.hexes or view.board.kind(unit.at) == "off-map"
    reached = routes(view, unit.id, muster.decision.kind) if on_land and now > 1 else ()
    nearer = sorted((at for at in reached if 0 < trek(view, at, goal) < now), key=lambda at: trek(view, at, goal))
    muster.post(next(filter(None, (muster.way(unit, place) for place in nearer)), None) or Posting(unit, unit.at))


def _staff(muster: Muster) -> Muster:
    """An HQ is worth more to the enemy's bombers than its support is to the army, so no more are brought on."""
    view = muster.view
    for unit in [unit for unit in muster.free.values() if unit.counter.kind == "hq"]:
        if bombed(view) or unit.at not in view.board.hexes:
            muster.post(Posting(unit, unit.at))
    return follow_the_army(muster, aims_of(view, muster.side))


def replacements(view: View, decision: Replacements, rng: Random) -> Iterator[Order]:
    """Under the enemy's bombers, an HQ or a division that is rebuilt only scores for it again."""
    for order in recovery.replacements(view, decision, rng):
        if not (
            isinstance(order, Rebuild)
            and bombed(view)
            and worth_of_unit(view, view.units[order.unit]) > view.const("vp-brigade")
        ):
            yield order
