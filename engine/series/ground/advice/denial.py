"""The moves of a defender who wins by keeping any one objective from the invader.

It packs its keys, strikes at the landing while that is weak, and feeds in whatever can reach the fighting.
"""

from collections.abc import Iterator
from functools import partial

from engine.core.view import Unit, View
from engine.iran.crossing import far_side
from engine.iran.victory import objectives
from engine.series.air.flights import runways
from engine.series.decisions import Combat, Movement
from engine.series.ground.advice.aims import FAR, THREAT, Aims
from engine.series.ground.advice.approaches import march, posts
from engine.series.ground.advice.attack_value import WORTHWHILE, attack_value
from engine.series.ground.advice.move_plan import PICKET, MovePlan, Posting, Task
from engine.series.ground.stacking import STACKING_LIMIT, fit, points
from engine.series.ground.zones import ZONE_STACKING
from engine.series.orders import Attack
from engine.series.territory import controller, enemy_held, ground_units, needs_clearing

# The most that are prepared in one segment.
COUNTERATTACKS = 2


def denial_tasks(view: View, aims: Aims, decision: Movement) -> Iterator[Task]:
    held, full = enemy_held(view, aims.side), view.const(STACKING_LIMIT)
    open_ground = [place for place in aims.ground if place not in held]
    if view.turn == view.last_turn:
        # One unguarded objective wins the game, so it is worth any flight. Best is one that need not be cleared.
        lost = (place for place in aims.wanted(view) if place not in held)
        for place in sorted(lost, key=lambda place: needs_clearing(view, place)):
            yield partial(_fill, place=place, need=full, daring=decision.kind == "basic")
    # The landing may be a feint.
    yield from (partial(_picket, place=place) for place in objectives(view) if place not in aims.places)
    for place in aims.keys:
        if place not in held:
            yield partial(_relieve, aims=aims, place=place)
            yield partial(_fill, place=place, need=full, daring=controller(view, place) == aims.side)
    yield from (partial(_picket, place=place) for place in open_ground)
    yield from [partial(_counterattack, aims=aims)] * COUNTERATTACKS
    yield from (partial(_fill, place=place, need=full) for place in open_ground)
    # The invader can neither land on a hex that is held nor attack from it.
    for need in (PICKET, view.const(ZONE_STACKING)):
        yield from (partial(_fill, place=post, need=need) for key in aims.keys for post in posts(view, aims, key))
    yield partial(_close_up, aims=aims)


def _solidity(unit: Unit) -> float:
    """Return what a unit adds to a defense for the room that it takes."""
    return unit.face.defense / unit.face.stacking


def _picket(plan: MovePlan, place: str) -> MovePlan:
    """Keep the weakest of the units in a place there."""
    there = [unit for unit in plan.fighters() if unit.at == place]
    if there and not plan.settled(place):
        plan.post(Posting(min(there, key=lambda unit: unit.face.defense), place))
    return plan


def _fill(plan: MovePlan, place: str, need: float, daring: bool = False) -> MovePlan:
    """Fill a place with units on the spot, then the best that can come safely, and only then by a `daring` flight."""
    best = -1 if need > PICKET else 1
    recruits = sorted(plan.fighters(), key=lambda it: (it.at != place, best * _solidity(it), -it.face.efficiency))
    for flying in (False, True)[: 1 + daring]:
        for unit in recruits:
            if points(plan.settled(place)) >= need:
                return plan
            if unit.id in plan.free and (posting := plan.way(unit, place, flying)):
                plan.post(posting)
    return plan


def _relieve(plan: MovePlan, aims: Aims, place: str) -> MovePlan:
    """A weak unit steps out of a full hex for a stronger one, or for one as strong that would wait at the ferry."""
    view = plan.view
    there, ferries = ground_units(view, place, aims.side), far_side(view, place)
    outside = (unit for unit in plan.fighters() if unit.at != place and plan.could_march(unit, place))
    relief = max(outside, key=_solidity, default=None)
    if relief is None or fit(view, place, [relief, *there]):
        return plan
    lead = max(there, key=lambda unit: unit.face.efficiency)
    exits = [post for post in posts(view, aims, place) if post not in ferries]
    for unit in sorted(there, key=lambda unit: (unit is lead, _solidity(unit))):
        weaker = _solidity(unit) < _solidity(relief) + (relief.at in ferries)
        spare = unit.id in plan.free and weaker and (unit is not lead or unit.reduced)
        if spare and (posting := next(filter(None, (plan.way(unit, to) for to in exits)), None)):
            plan.post(posting)
            break
    return plan


def _counterattack(plan: MovePlan, aims: Aims) -> MovePlan:
    """Plan a counterattack against whichever stack near the aims would pay best."""
    view = plan.view
    near = (at for at in sorted(enemy_held(view, aims.side)) if march(view, aims, at) <= THREAT)
    plans = (_strike(plan, aims, target) for target in near if target in view.board.hexes)
    worth, best = max(plans, key=lambda rated: rated[0], default=(-FAR, plan))
    return best if worth >= WORTHWHILE else plan


def _strike(plan: MovePlan, aims: Aims, target: str) -> tuple[float, MovePlan]:
    """Bring up the hardest hitters for as long as they add to the attack, and spread them to cut off a retreat."""
    view, trial, around = plan.view, plan.trial(), posts(plan.view, aims, target)
    ferries = far_side(view, target)

    def rated(force: list[Unit]) -> float:
        order = Attack(target, tuple(unit.id for unit in force))
        outlook = attack_value(view, aims, Combat(aims.side, "basic"), order) if force else None
        return outlook.worth if outlook else -FAR

    force = [unit for post in around for unit in trial.settled(post) if unit.counter.on_foot or post not in ferries]
    worth, best = rated(force), plan
    for unit in sorted(trial.fighters(), key=lambda it: (-it.face.attack / it.face.stacking, -it.face.efficiency)):
        usable = [post for post in around if unit.counter.on_foot or post not in ferries]
        usable.sort(key=lambda post: (post in ferries, bool(trial.settled(post)), post != unit.at))
        if posting := next(filter(None, (trial.way(unit, post) for post in usable)), None):
            trial.post(posting)
            force.append(unit)
            if (better := rated(force)) > worth:
                worth, best = better, trial.trial()
    return (-FAR if best is plan else worth), best


def _close_up(plan: MovePlan, aims: Aims) -> MovePlan:
    """Bring units up by road or by air transport.

    Vehicles can't fly, so they wait behind a road head that the enemy holds.
    """
    view, held = plan.view, enemy_held(plan.view, aims.side)
    fields = runways(view, aims.side)
    for unit in sorted(plan.fighters(), key=lambda unit: (march(view, aims, unit.at), -unit.face.attack)):
        now = march(view, aims, unit.at, held if unit.counter.on_foot else ())
        places = (*plan.halts(unit), *fields)
        marches = {place: march(view, aims, place) for place in places if place in view.board.hexes}
        nearer = sorted((place for place in marches if marches[place] < now), key=marches.__getitem__)
        plan.post(next(filter(None, (plan.way(unit, place) for place in nearer)), None) or Posting(unit, unit.at))
    return plan
