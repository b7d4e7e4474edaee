"""Where the army goes that guards the petroleum. Tasks take the units that they need, the most pressing first."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from engine.core.orders import Order
from engine.core.view import Unit, View
from engine.iran.advice.petroleum import Post, bombed, guarding, posts, yield_of
from engine.iran.crossing import far_side
from engine.players.advice import advises
from engine.series import advice
from engine.series.advice import segment
from engine.series.decisions import Combat, Movement, Replacements
from engine.series.ground.advice.aims import FAR, aims_of, same_shore, trek
from engine.series.ground.advice.maneuvers import maneuvers
from engine.series.ground.advice.move_plan import MovePlan, Posting
from engine.series.ground.advice.rear import follow_the_army
from engine.series.ground.stacking import overstacked, points
from engine.series.orders import Attack, Rebuild
from engine.series.scoring import VP_UNIT, worth_of_unit
from engine.series.territory import enemy_held, in_play, uncleared

# In victory points: an attack worth marching up for, and what one more unit has to add to it.
WORTH_A_MARCH, WORTH_A_UNIT = 0.5, 0.05
# The most units that are brought up against one hex.
STORMERS = 6
# The reserve hunts an invader within the first of these treks of a post, and otherwise waits within the second.
HUNT, AT_HAND = 16, 4


@advises(Movement, when=guarding)
def movement(view: View, decision: Movement, rng: Random) -> Iterator[Order]:
    return segment(view, decision, marches)


def marches(view: View, decision: Movement) -> Iterator[Order]:
    # That adviser begins by thinning out the stacks that are too large.
    if overstacked(view, decision.side):
        yield from maneuvers(view, decision)
    plan = MovePlan(view, decision)
    for task in _tasks(view, decision.side):
        if not plan.free:
            return
        posted, plan = len(plan.postings), task(plan)
        yield from plan.orders(posted)


def _tasks(view: View, side: str) -> Iterator[Callable[[MovePlan], MovePlan]]:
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


def _fighters(plan: MovePlan, place: str) -> list[Unit]:
    """Return the units that are free to fight, the nearest first and then the stoutest."""
    free = (unit for unit in plan.free.values() if unit.counter.combatant)
    return sorted(free, key=lambda unit: (unit.at != place, trek(plan.view, unit.at, place), -unit.face.defense))


def _man(plan: MovePlan, place: str, need: float, on_the_spot: bool = False) -> MovePlan:
    short = need - points(plan.settled(place))
    for unit in _fighters(plan, place):
        if short <= 0 or (on_the_spot and unit.at != place):
            break
        if posting := plan.way(unit, place):
            plan.post(posting)
            short -= unit.face.stacking
    return plan


def _intruders(view: View, guarded: list[Post], held: frozenset[str]) -> list[str]:
    """Return the places that the enemy holds, the nearest to a post first."""
    off = {
        at: min((trek(view, at, post.place) for post in guarded), default=FAR) for at in held if at in view.board.hexes
    }
    return sorted(off, key=lambda at: (off[at], at))


def _storm(plan: MovePlan, guarded: list[Post], target: str) -> MovePlan:
    """Bring up the units that improve an attack, or leave everyone free if it would still be a poor one."""
    view = plan.view
    trial = plan.trial()
    barred = enemy_held(view, plan.side) | uncleared(view, plan.side)
    beside = (place for place in view.board.neighbours(target) if view.board.joined_by_land(place, target))
    stands = [place for place in (*beside, *far_side(view, target)) if place not in barred and in_play(view, place)]
    stands.sort(key=lambda place: (place in far_side(view, target), all(post.place != place for post in guarded)))

    def may_attack(unit: Unit, place: str) -> bool:
        return unit.counter.combatant and (unit.counter.on_foot or place not in far_side(view, target))

    def worth(ids: tuple[str, ...]) -> float:
        found = yield_of(view, guarded, Combat(plan.side, "basic"), Attack(target, ids)) if ids else None
        return -FAR if found is None else found

    force = tuple(unit.id for place in stands for unit in trial.settled(place) if may_attack(unit, place))
    best, most = plan, max(worth(force), WORTH_A_MARCH - WORTH_A_UNIT)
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


def _send_for(plan: MovePlan, post: Post) -> MovePlan:
    """Send for the nearest of the units that are too far off to reach the post in this segment."""
    short = post.full - points(plan.settled(post.place))
    for unit in _fighters(plan, post.place):
        if short > 0:
            short -= unit.face.stacking
            _head_for(plan, unit, post.place)
    return plan


def _hunt(plan: MovePlan, places: list[str]) -> MovePlan:
    """Send the remaining units against an invader on their own shore, or have them wait near a post."""
    view = plan.view
    prey = [at for at in sorted(enemy_held(view, plan.side)) if any(trek(view, at, to) <= HUNT for to in places)]
    for unit in [unit for unit in plan.free.values() if unit.counter.combatant]:
        near = [at for at in prey if same_shore(view, at, unit.at)]
        goal = min(near or places, key=partial(trek, view, unit.at))
        if near or trek(view, unit.at, goal) > AT_HAND:
            _head_for(plan, unit, goal)
    return plan


def _head_for(plan: MovePlan, unit: Unit, goal: str) -> None:
    view, now = plan.view, trek(plan.view, unit.at, goal)
    on_land = unit.at in view.board.hexes or view.board.kind(unit.at) == "off-map"
    reached = plan.halts(unit) if on_land and now > 1 else ()
    nearer = sorted((at for at in reached if 0 < trek(view, at, goal) < now), key=lambda at: trek(view, at, goal))
    plan.post(next(filter(None, (plan.way(unit, place) for place in nearer)), None) or Posting(unit, unit.at))


def _staff(plan: MovePlan) -> MovePlan:
    """An HQ is worth more to the enemy's bombers than its support is to the army, so no more are brought on."""
    view = plan.view
    for unit in [unit for unit in plan.free.values() if unit.counter.kind == "hq"]:
        if bombed(view) or unit.at not in view.board.hexes:
            plan.post(Posting(unit, unit.at))
    return follow_the_army(plan, aims_of(view, plan.side))


@advises(Replacements, when=guarding)
def replacements(view: View, decision: Replacements, rng: Random) -> Iterator[Order]:
    """Under the enemy's bombers, an HQ or a division that is rebuilt only scores for it again."""
    for order in advice.replacements(view, decision, rng):
        if not (
            isinstance(order, Rebuild)
            and bombed(view)
            and worth_of_unit(view, view.units[order.unit]) > view.const(VP_UNIT["brigade"])
        ):
            yield order
