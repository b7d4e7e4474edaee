"""Advice on calling in friends, finding the enemy, special forces, strikes by HQs and artillery, and infiltration."""

from collections.abc import Iterator
from random import Random

from engine.advanced.decisions import (
    ArtilleryStrikes,
    Gunfire,
    HqStrikes,
    InterventionChoice,
    Listening,
    NextMission,
    SpecialOperations,
)
from engine.advanced.detection import detected, listening_targets
from engine.advanced.gunfire import in_range, ready_guns
from engine.advanced.headquarters import uses_left
from engine.advanced.hq_bridges import Bridge
from engine.advanced.infiltration import infiltration_modifiers, ways_through
from engine.advanced.intervention import DISTRACTION_LEVEL, distracted
from engine.advanced.naval.search import in_port
from engine.advanced.orders import Infiltrate, Intervene, Listen, Mark, Raid, Recon, Resolve
from engine.advanced.special_forces import SURVIVAL_ROLL, already_tried, markers, operation_aim, survival_modifiers
from engine.advanced.state import Errand, Operation, SpecialForces
from engine.advanced.strikes.advice import damage, effect, results, shortlist
from engine.advanced.strikes.orders import Bombard
from engine.advanced.strikes.table import by_unit
from engine.advanced.targets import GROUND, INSTALLATIONS, Target, candidates, known
from engine.core.dice import FACES, net
from engine.core.errors import Refusal
from engine.core.orders import Done, Order
from engine.core.ruleset import Proposals, Rules
from engine.core.state import Decision
from engine.core.view import View
from engine.iran.state import DETECTION_ATTEMPTS, Missiles
from engine.players.advice import ADVISED_FIRST, ADVISED_LAST, advises
from engine.series.decisions import Movement
from engine.series.ground.advice.aims import THREAT, aims_of, danger
from engine.series.ground.bridges import broken_bridges
from engine.series.ground.efficiency import efficiency
from engine.series.territory import controller, enemy_held

RULES = Rules()
ORDERS: dict[Errand, type[Recon | Mark | Raid]] = {"recon": Recon, "targeting": Mark, "raid": Raid}
# What a marker would still do if it lived. The parts of a target's worth that finding it, and marking it, bring.
MARKER, FOUND, MARKED = 1.0, 0.5, 0.15
# The least that a strike by an HQ should bring, and the least chance at which an infiltration is tried.
SHELLING = 0.2
SLIPS = 0.7
# By side: looks that cost nothing, and so come before the detection attempts.
FREE_LOOKS: Proposals[str] = Proposals()


def listening_choice(view: View, side: str, first: str = "ssm") -> tuple[str, ...]:
    """Return as many targets as there are attempts, with that kind of target first."""
    ids = sorted(listening_targets(view, side), key=lambda id: known(view, id).kind != first)
    return tuple(ids[: view.track(DETECTION_ATTEMPTS, side)])


@advises(Listening)
def listening(view: View, decision: Listening, rng: Random) -> Iterator[Order]:
    yield from FREE_LOOKS(view, decision.side)
    yield Listen(listening_choice(view, decision.side))


@advises(SpecialOperations)
def operations(view: View, decision: SpecialOperations, rng: Random, only: str = "") -> Iterator[Order]:
    """Send one marker to each target. With `only`, every marker goes on that errand whatever the risk."""
    side, rated = decision.side, list[tuple[float, Order]]()
    if not (free := markers(view, side)):
        return
    busy = {operation.target for operation in view.get(SpecialForces).declared}
    open_to_it = [target for target in candidates(view, side) if target.id not in busy]
    seen = {target.id for target in open_to_it if detected(view, side, target)}
    # A marker that is known to be real comes before one that may be a dummy.
    hidden = sorted((target for target in open_to_it if target.id not in seen), key=lambda t: _doubtful(view, t))
    found = [target.id for target in open_to_it if target.id in seen and _approachable(view, target)]
    lists = {
        "recon": shortlist(view, side, (target.id for target in hidden), (*GROUND, "ssm")),
        "targeting": shortlist(view, side, found, (*GROUND, *INSTALLATIONS, "ssm")),
        "raid": shortlist(view, side, found),
    }
    for errand, kind in ORDERS.items():
        for target, value in lists[errand].items() if only in ("", errand) else ():
            rated.append((_outlook(view, Operation(side, free[0], errand, target.id), value), kind(target.id)))
    yield from (order for value, order in sorted(rated, key=lambda each: -each[0]) if only or value > 0)


@advises(NextMission)
def next_mission(view: View, decision: NextMission, rng: Random) -> Iterator[Order]:
    yield Resolve(1)


def _doubtful(view: View, target: Target) -> bool:
    return target.kind == "ssm" and not view.get(Missiles).sites[target.place].revealed


def _approachable(view: View, target: Target) -> bool:
    if target.kind == "ship":
        return in_port(view, view.units[target.id])
    return not already_tried(view, "raid", target)


def _outlook(view: View, operation: Operation, value: float) -> float:
    target = known(view, operation.target)
    try:
        sight = operation_aim(view, operation)
    except Refusal:
        return -MARKER
    if operation.errand == "raid":
        share = damage(view, target, sight)
    else:
        share = sum(map(bool, results(view, sight.chart, sight.column, sight.modifiers))) / FACES
        share *= MARKED if operation.errand == "targeting" else FOUND / (1 + _doubtful(view, target))
    lives = (view.const(SURVIVAL_ROLL) + 1 - net(survival_modifiers(view, operation))) / FACES
    return value * share - MARKER * (1 - min(1, lives))


@advises(InterventionChoice)
def interventions(view: View, decision: InterventionChoice, rng: Random) -> Iterator[Order]:
    """The first level is cheap. Each after it gives the enemy more points than its forces are likely to win back."""
    if decision.side == view.allied:
        yield from (Intervene(cw=1, fr=1), Done(), Intervene(cw=2, fr=1))
    elif distracted(view):
        yield Intervene(prc=view.const(DISTRACTION_LEVEL))
    else:
        yield from (Intervene(ru=1), Done(), Intervene(ru=2))


@advises(HqStrikes)
@advises(ArtilleryStrikes)
def gunfire(view: View, decision: Gunfire, rng: Random) -> Iterator[Order]:
    """A unit that is near the enemy keeps its last use for a combat."""
    side = decision.side
    rated: list[tuple[float, Order]] = []
    for gun in ready_guns(view, side, decision.kind):
        if uses_left(view, gun) == 1 and danger(view, side, gun.at) <= THREAT:
            continue
        for target, value in shortlist(view, side, [each.id for each in in_range(view, gun)]).items():
            rated.append((value * effect(view, by_unit(gun, target)), Bombard(target.id, gun.id)))
    yield from (order for value, order in sorted(rated, key=lambda each: -each[0]) if value >= SHELLING)


@RULES.on(ADVISED_FIRST)
def infiltrations(view: View, decision: Decision) -> Iterator[Order]:
    """Light infantry that guards nothing goes for an objective behind the enemy, if it is likely to get through."""
    if not isinstance(decision, Movement):
        return
    side = decision.side
    held = enemy_held(view, side)
    light = (unit for unit in view.forces(side) if unit.counter.light and unit.counter.combatant)
    for unit in (unit for unit in light if not held.isdisjoint(view.board.neighbours(unit.at))):
        aims = aims_of(view, side).places
        for place in () if unit.at in aims else (place for place in aims if controller(view, place) != side):
            order = Infiltrate((unit.id,), place)
            for through in ways_through(view, order)[:1]:
                if (efficiency(view, unit) + 1 - net(infiltration_modifiers(view, through))) / FACES >= SLIPS:
                    yield order


@RULES.on(ADVISED_LAST)
def bridging(view: View, decision: Decision) -> Iterator[Order]:
    """An invader's HQ bridges a river where the road bridge is down."""
    if isinstance(decision, Movement) and (broken := broken_bridges(view)) and aims_of(view, decision.side).invading:
        hqs = [unit for unit in view.forces(decision.side) if unit.counter.kind == "hq"]
        yield from (Bridge(*bridge, hq.id) for bridge in broken for hq in hqs)
