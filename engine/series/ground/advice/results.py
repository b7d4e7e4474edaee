"""Advice after a combat: who loses steps, whether to stand, where to retreat and who advances."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.core.orders import Order
from engine.core.view import Unit, View
from engine.players.advice import advises
from engine.series.decisions import Losses, Pursuit, Withdrawal
from engine.series.ground.advance import least_advance, who_attacked
from engine.series.ground.advice.aims import Aims, aims_of, trek
from engine.series.ground.advice.maneuvers import garrison
from engine.series.ground.retreat import stack_under_attack
from engine.series.ground.retreat_paths import retreats
from engine.series.ground.stacking import has_room, points
from engine.series.orders import Advance, Lose, Retreat, Stand
from engine.series.state import Fighting
from engine.series.territory import ground_units


@advises(Losses)
def losses(view: View, decision: Losses, rng: Random) -> Iterator[Order]:
    weakest = sorted(
        view.pick(decision.units),
        key=lambda unit: (-unit.steps, unit.counter.helicopter, unit.face.defense, unit.face.efficiency),
    )
    for first in range(len(weakest) - decision.steps + 1):
        yield Lose(tuple(unit.id for unit in weakest[first : first + decision.steps]))


@advises(Withdrawal)
def withdrawals(view: View, decision: Withdrawal, rng: Random) -> Iterator[Order]:
    """Stand if it is allowed, and pay a step for an aim. Units with no way out by land stay rather than fly."""
    yield Stand()
    aims = aims_of(view, decision.side)
    stack = stack_under_attack(view)
    units = [unit for unit in view.pick(view.get(Fighting).retreating) if retreats(view, unit)]
    if units and decision.target in aims.places and sum(unit.steps for unit in stack) > 1:
        yield Lose((min(stack, key=lambda unit: (-unit.steps, unit.face.defense)).id,))

    def best_first(group: Sequence[Unit]) -> list[str]:
        shared = (to for to in retreats(view, group[0]) if all(to in retreats(view, unit) for unit in group))
        roomy = [to for to in shared if len(group) == 1 or has_room(view, to, group)]
        return sorted(
            roomy, key=lambda to: (not has_room(view, to, group), to not in aims.ground, _off(view, aims, to))
        )

    if len(units) == len(view.get(Fighting).retreating) > 0:
        yield from (Retreat(to) for to in best_first(units))
    if len(stack) > 1:
        yield from (Retreat(to, (unit.id,)) for unit in units for to in best_first([unit]))


def _off(view: View, aims: Aims, place: str) -> int:
    return min((trek(view, place, aim) for aim in aims.ground), default=0)


def advances(view: View, decision: Pursuit, going: Sequence[Unit]) -> Iterator[Order]:
    """Yield the advance of those units, then of fewer, and then the least that the rules allow."""
    if going and len(going) == len(who_attacked(view, view.pick(decision.units))):
        yield Advance()
    else:
        yield from (Advance(tuple(unit.id for unit in going[:most])) for most in range(len(going), 0, -1))
    yield from (least_advance(view, decision), Advance())


@advises(Pursuit)
def pursuits(view: View, decision: Pursuit, rng: Random) -> Iterator[Order]:
    """An aim is always entered in strength. Nothing else is worth stripping a garrison for."""
    aims = aims_of(view, decision.side)
    able = who_attacked(view, view.pick(decision.units))
    choose = _following_up if aims.denying else _pressing_on
    return advances(view, decision, choose(view, aims, decision.target, able))


def _pressing_on(view: View, aims: Aims, target: str, able: Sequence[Unit]) -> list[Unit]:
    need = garrison(view, aims, target) if target in aims.places else 0
    going: list[Unit] = []
    for unit in sorted(able, key=lambda unit: unit.at in aims.places):
        left = points(other for other in ground_units(view, unit.at, unit.side) if other not in (unit, *going))
        spare = unit.at not in aims.places or left >= garrison(view, aims, unit.at)
        needed = points(going) < need and (not going or (target in aims.keys and unit.at not in aims.keys))
        useful = _off(view, aims, target) <= _off(view, aims, unit.at)
        if (needed or (spare and useful)) and has_room(view, target, [*going, unit]):
            going.append(unit)
    return going


def _following_up(view: View, aims: Aims, target: str, able: Sequence[Unit]) -> list[Unit]:
    """A garrison spares at most its weakest unit, and only for another aim, unless it is a lesser one's for a key."""
    going: list[Unit] = []
    for unit in sorted(able, key=lambda unit: (unit.at in aims.ground, unit.face.defense)):
        if target in aims.keys:
            wanted = not going or unit.at not in aims.keys
        elif target in aims.ground:
            wanted = unit.at not in aims.ground or (not going and len(ground_units(view, unit.at, unit.side)) > 1)
        else:
            wanted = unit.at not in aims.ground and _off(view, aims, target) <= _off(view, aims, unit.at)
        if wanted and has_room(view, target, [*going, unit]):
            going.append(unit)
    return going
