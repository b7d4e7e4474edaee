"""Where the ground units go. Tasks take the units that they need, the most pressing first, and the rest close up."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from engine.advanced.air.advice import air_at_hand
from engine.advanced.supply.lines import traces_to_a_source
from engine.core.dice import net
from engine.core.orders import Order
from engine.core.view import Unit, View
from engine.iran.crossing import far_side
from engine.series.clearing import CLEARING_MODIFIERS, Operation, shortfall
from engine.series.decisions import Combat, Movement
from engine.series.ground.advice.aims import (
    BEACH,
    FAR,
    THREAT,
    Aims,
    aims_of,
    danger,
    playbook,
    same_shore,
    surroundings,
    trek,
)
from engine.series.ground.advice.attack_value import WORTHWHILE, AttackValue, attack_value
from engine.series.ground.advice.denial import denial_tasks
from engine.series.ground.advice.move_plan import MANNERS, PICKET, MovePlan, Posting, Task
from engine.series.ground.advice.rear import follow_the_army
from engine.series.ground.stacking import has_room, overstacked, points
from engine.series.ground.support import air_limit
from engine.series.ground.zones import ZONE_STACKING
from engine.series.naval.ports import harbors
from engine.series.naval.shores import shores
from engine.series.orders import Attack, Move
from engine.series.territory import enemies_at, enemy_held, ground_units, in_play, is_clearing, must_clear, uncleared

# A defender's garrison of a key, in stacking points.
STRONGPOINT = 3
# An attack with this chance of taking the hex needs nobody more.
ENOUGH = 0.9
# Troops from afar land within this trek of their goal.
LANDING = 5


def maneuvers(view: View, decision: Movement) -> Iterator[Order]:
    aims = aims_of(view, decision.side)
    plan = MovePlan(view, decision, outflown=aims.denying)
    yield from _make_room(plan)
    free = list(plan.free.values())
    for task in denial_tasks(view, aims, decision) if aims.denying else _tasks(view, aims, decision, free):
        if not plan.free:
            return
        posted = len(plan.postings)
        plan = task(plan)
        yield from plan.orders(posted)


def garrison(view: View, aims: Aims, place: str) -> float:
    """Return the stacking points that should stand on an aim."""
    safe = shortfall(view, Operation(place, (), 0)) if must_clear(view, aims.side, place) else 0
    if place in aims.keys:
        return max(safe, view.const(ZONE_STACKING) if aims.invading else STRONGPOINT)
    return max(safe, PICKET)


def _tasks(view: View, aims: Aims, decision: Movement, free: list[Unit]) -> Iterator[Task]:
    held, wanted = enemy_held(view, aims.side), aims.wanted(view)
    open_aims = [place for place in aims.places if place not in held]
    # An invader keeps its few units together until it is about to be the enemy's move, and clearing is rolled.
    settling = decision.kind == "basic" or not aims.invading
    # A flight under the enemy's air superiority is worth its losses only with the turn's last word.
    daring = decision.kind == "basic"
    last = settling and view.turn == view.last_turn
    for place in aims.places:
        exposed = view.fixed("victory") == "points" and danger(view, aims.side, place) <= THREAT
        # Whoever gives up a Clearing marker gets no other in the same turn (SR 8.4.1.3).
        begun = is_clearing(view, aims.side, place)
        if place in aims.keys or not aims.invading or last or exposed or begun or (settling and place in wanted):
            yield partial(_hold, place=place, need=garrison(view, aims, place), only_there=True)
    # A clearing roll comes once a turn and may fail, so where every objective is needed it can't be put off.
    for place in open_aims if settling and view.fixed("victory") == "landmass" else ():
        if must_clear(view, aims.side, place):
            yield partial(_hold, place=place, need=garrison(view, aims, place), daring=daring)
    for place in aims.places:
        if place in held:
            yield partial(_storm, aims=aims, target=place)
        elif place in aims.keys or (place in wanted and settling):
            yield partial(_hold, place=place, need=garrison(view, aims, place), daring=daring and place in wanted)
    for place in sorted(open_aims, key=lambda place: place not in wanted):
        yield partial(_hold, place=place, need=garrison(view, aims, place))
    for place in open_aims:
        if settling and must_clear(view, aims.side, place):
            yield partial(_help_to_clear, place=place)
    for place in sorted(held):
        beside = (aim for aim in view.board.neighbours(place) if aim in aims.places)
        if place not in aims.places and any(view.board.joined_by_land(place, aim) for aim in beside):
            yield partial(_storm, aims=aims, target=place)
    for place in open_aims:
        if danger(view, aims.side, place) <= THREAT and (place in aims.keys or aims.invading):
            yield partial(_hold, place=place, need=STRONGPOINT if place in aims.keys else view.const(ZONE_STACKING))
    for place in dict.fromkeys(unit.at for unit in free):
        yield partial(_close_up, aims=aims, start=place)
    yield partial(follow_the_army, aims=aims)


def _effort(view: View, unit: Unit, place: str) -> tuple[bool, int]:
    """Rank a unit for a place: those on the spot first, then those with nothing else to do, then the nearest."""
    waiting = view.board.kind(unit.at) not in ("land", "island", "off-map")
    return unit.at != place, 2 if waiting else trek(view, unit.at, place)


def _hold(plan: MovePlan, place: str, need: float, only_there: bool = False, daring: bool = False) -> MovePlan:
    view = plan.view
    recruits = [unit for unit in plan.fighters() if unit.at == place or not only_there]
    # A picket is the weakest unit that will do.
    recruits.sort(key=lambda unit: (*_effort(view, unit, place), unit.face.defense * (1 if need <= PICKET else -1)))
    short = need - points(plan.settled(place))
    for unit in recruits:
        if short <= 0:
            break
        if posting := plan.way(unit, place, daring):
            plan.post(posting)
            short -= unit.face.stacking
    return plan


def _help_to_clear(plan: MovePlan, place: str) -> MovePlan:
    """Send in the unit that adds most to a clearing roll, as a better lead or as combined arms."""
    view = plan.view
    there = [unit for unit in plan.settled(place) if unit.counter.combatant]
    if not there:
        return plan

    def modifier(*joining: Unit) -> int:
        return net(CLEARING_MODIFIERS(view, Operation(place, (*there, *joining), 0)))

    helpers = (unit for unit in plan.fighters() if modifier(unit) > modifier())
    for unit in sorted(helpers, key=lambda unit: (-modifier(unit), _effort(view, unit, place))):
        on_foot = unit.at == place or plan.could_march(unit, place)
        if on_foot and (posting := plan.way(unit, place)):
            plan.post(posting)
            break
    return plan


def _posts(view: View, aims: Aims, target: str) -> list[str]:
    """Return the hexes that a place is attacked from, the most useful to stand on first."""
    board, held, zones = view.board, enemy_held(view, aims.side), playbook(view, aims.side, "drop")
    if target not in board.hexes:
        return [target]
    beside = (place for place in board.neighbours(target) if board.joined_by_land(place, target))
    # Nobody attacks from under a Clearing marker (SR 8.4.1.5).
    barred = held | uncleared(view, aims.side)
    posts = [place for place in (*beside, *far_side(view, target)) if place not in barred and in_play(view, place)]
    # The defender's ferry is no place for an invader to attack from: it would be alone on the far shore.
    posts = [place for place in posts if not (aims.invading and place in far_side(view, target))] or posts
    wanted = aims.wanted(view)
    return sorted(posts, key=lambda place: (place not in wanted, place not in zones, place not in aims.places))


def _storm(plan: MovePlan, aims: Aims, target: str) -> MovePlan:
    """Bring up enough to attack at good odds, or leave everyone free if there is not enough."""
    view, trial, posts = plan.view, plan.trial(), _posts(plan.view, aims, target)
    force = [unit for place in posts for unit in trial.settled(place) if _may_attack_from(view, unit, place, target)]
    outlook = _outlook(trial, aims, target, force)
    # Those who are clearing a key would leave it weaker, for the sake of a lesser place.
    spare = (unit for unit in trial.fighters() if not (unit.at in aims.keys and is_clearing(view, aims.side, unit.at)))
    recruits = sorted(spare, key=lambda unit: (unit.at not in posts, _effort(view, unit, target)))
    for unit in recruits:
        if outlook and outlook.chance >= ENOUGH:
            break
        usable = [place for place in posts if _may_attack_from(view, unit, place, target)]
        ways = filter(None, (trial.way(unit, place) for place in ([unit.at] if unit.at in usable else usable)))
        posting = min(ways, key=_risk, default=None) if unit.at in view.units else next(ways, None)
        if not posting and unit.at in view.units and target in shores(view, view.units[unit.at]):
            posting = trial.way(unit, target)
        if posting:
            trial.post(posting)
            force.append(unit)
            outlook = _outlook(trial, aims, target, force)
    return trial if outlook and outlook.worth >= WORTHWHILE else plan


def _risk(posting: Posting) -> int:
    return MANNERS.index(posting.manner) if posting.manner else -1


def _may_attack_from(view: View, unit: Unit, post: str, target: str) -> bool:
    return unit.counter.combatant and (unit.counter.on_foot or target not in far_side(view, post))


def _outlook(plan: MovePlan, aims: Aims, target: str, force: list[Unit]) -> AttackValue | None:
    view = plan.view
    if not force:
        return None
    air = min(air_limit(view, "attacking"), air_at_hand(view, aims.side)) if aims.invading else 0
    combat = Combat(aims.side, "exploitation" if plan.decision.kind == "exploitation" else "basic")
    return attack_value(view, aims, combat, Attack(target, tuple(unit.id for unit in force), air=air))


def _close_up(plan: MovePlan, aims: Aims, start: str) -> MovePlan:
    view = plan.view
    for unit in [unit for unit in plan.fighters() if unit.at == start and aims.places]:
        on_foot = unit.at in view.board.hexes or view.board.kind(unit.at) == "off-map"
        places = _marches(plan, aims, unit) if on_foot else _landings(view, aims, unit)
        posting = next(filter(None, (plan.way(unit, place) for place in places)), None)
        plan.post(posting or Posting(unit, unit.at))
    return plan


def _goal(view: View, aims: Aims, unit: Unit) -> str:
    """Return the nearest aim that is lost or threatened, or else the nearest of all."""
    pressing = aims.wanted(view)
    if not aims.invading or not pressing:
        pressing += [place for place in aims.places if danger(view, aims.side, place) <= THREAT]
    pressing = [place for place in pressing if place in view.board.hexes] or list(aims.places)
    return min(pressing, key=lambda place: trek(view, unit.at, place))


def _marches(plan: MovePlan, aims: Aims, unit: Unit) -> list[str]:
    """Return the hexes that are nearer the unit's goal, the nearest first."""
    view = plan.view
    goal = _goal(view, aims, unit)
    now = trek(view, unit.at, goal)
    if now <= 1 or (now == FAR and unit.at in view.board.hexes):
        return []
    nearer = [place for place in plan.halts(unit) if trek(view, place, goal) < now]
    if view.scenario.advanced and traces_to_a_source(view, unit):
        nearer = [place for place in nearer if traces_to_a_source(view, replace(unit, at=place))]
    # Vehicles would fill the ferry's landing, from which only infantry can attack.
    useful = (
        place
        for place in nearer
        if unit.counter.on_foot or not any(enemies_at(view, shore, aims.side) for shore in far_side(view, place))
    )
    by_air = [goal] if now > 3 * THREAT else []
    return [*by_air, *sorted(useful, key=lambda place: trek(view, place, goal))]


def _landings(view: View, aims: Aims, unit: Unit) -> list[str]:
    """Return where a unit in a Holding Box, on an island or afloat may land: by the fighting, or anywhere held."""
    held, focus = enemy_held(view, aims.side), aims.focus(view)
    if unit.at in aims.places and (unit.at in held or not aims.invading):
        return []
    beaches = shores(view, view.units[unit.at]) if unit.at in view.units else []
    ours = [place for place in aims.places if place in view.board.hexes and ground_units(view, place, aims.side)]
    near = surroundings(view, focus, LANDING) if focus in view.board.hexes else []
    near = [place for place in near if same_shore(view, place, focus)]
    useful = (beach for beach in beaches if same_shore(view, beach, focus) and trek(view, beach, focus) <= BEACH)
    places = (*sorted(useful, key=lambda beach: trek(view, beach, focus)), *near, *ours, *_beachheads(view, aims))
    return [place for place in dict.fromkeys(places) if place not in held]


def _beachheads(view: View, aims: Aims) -> list[str]:
    return [place for place in harbors(view, aims.side) if place in view.board.hexes] if aims.invading else []


def _make_room(plan: MovePlan) -> Iterator[Order]:
    """Thin out the overstacked hexes, where every unit loses Efficiency (SR 8.1.1.1)."""
    view = plan.view
    for place in overstacked(view, plan.side):
        for unit in sorted(ground_units(view, place, plan.side), key=lambda unit: unit.face.defense):
            roomy = (to for to in plan.halts(unit) if has_room(view, to, [unit]))
            yield from (Move((unit.id,), to) for to in islice(roomy, 1))
