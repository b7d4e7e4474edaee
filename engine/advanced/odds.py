"""The odds of special forces, electronic detection, infiltration and the bridges of HQs."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from engine.advanced.decisions import SpecialOperations
from engine.advanced.detection import LISTENING_FINDS, chosen_listeners, listening_modifiers
from engine.advanced.hq_bridges import RESULTS as BRIDGE_RESULTS
from engine.advanced.hq_bridges import Bridge, building_title
from engine.advanced.infiltration import RESULTS as INFILTRATION_RESULTS
from engine.advanced.infiltration import infiltration_modifiers, marker_for, way_through
from engine.advanced.mission_order import missions_left
from engine.advanced.orders import Infiltrate, Listen, Mark, Raid, Recon, Resolve
from engine.advanced.special_forces import (
    SURVIVAL_ROLL,
    Send,
    can_go_ahead,
    free_markers,
    operation_aim,
    survival_modifiers,
)
from engine.advanced.state import Operation
from engine.advanced.strikes.odds import RESULTS, all_told
from engine.advanced.targets import known
from engine.components.board import span
from engine.core.choices import answer_to, owed
from engine.core.dice import FACES, net
from engine.core.view import View
from engine.forecasts.forecast import Forecast, at_most, one_roll, rolls_of
from engine.forecasts.unused import in_hand
from engine.series.ground.bridges import Attempt, chance
from engine.series.ground.efficiency import efficiency

FINDINGS = RESULTS | {"D": "detected", "T": "targeted"}


@rolls_of.register(Recon)
@rolls_of.register(Mark)
@rolls_of.register(Raid)
def _operation(order: Recon | Mark | Raid, view: View) -> Iterator[Forecast]:
    answer = answer_to(view, type(order))
    assert isinstance(answer, Send)
    yield from _mission(view, answer.operation(view, owed(view).side, order))


@rolls_of.register
def _resolve(order: Resolve, view: View) -> Iterator[Forecast]:
    operation = missions_left(view, owed(view).side)[order.number - 1][-1]
    if can_go_ahead(view, operation):
        yield from _mission(view, replace(operation, blind=False))
    else:
        yield _survival(view, operation)


def _mission(view: View, operation: Operation) -> Iterator[Forecast]:
    target = known(view, operation.target)
    sight = operation_aim(view, operation)
    caveat = ", if the recon finds it" if operation.blind else ""
    title = f"{operation.errand.capitalize()}: {target.name}{caveat} (column {sight.column})"
    yield one_roll(title, sight.modifiers, lambda total: FINDINGS[view.charts.result(sight.chart, sight.column, total)])
    if operation.errand == "raid" and not operation.blind:
        yield all_told(view, operation.side, target, [([sight], Fraction(1))])
    yield _survival(view, operation)


def _survival(view: View, operation: Operation) -> Forecast:
    what, results = f"Survival of the {operation.nation} special forces", ("they get away", "they are lost")
    return at_most(what, view.const(SURVIVAL_ROLL), results, survival_modifiers(view, operation))


@rolls_of.register
def _listen(order: Listen, view: View) -> Iterator[Forecast]:
    side = owed(view).side
    for id, nation in zip(order.targets, chosen_listeners(view, side, order), strict=False):
        target = known(view, id)
        results = ("it is revealed" if target.kind == "ssm" else "it is detected", "nothing is heard")
        most = view.const(LISTENING_FINDS[view.camp(side)])
        modifiers = listening_modifiers(view, side, target.place, nation)
        yield at_most(f"Electronic detection of {target.name}", most, results, modifiers)


@rolls_of.register
def _infiltrate(order: Infiltrate, view: View) -> Iterator[Forecast]:
    through = way_through(view, order)
    modifiers = infiltration_modifiers(view, through)
    for unit in view.pick(order.units):
        rating = efficiency(view, unit)
        results = tuple(INFILTRATION_RESULTS[marker_for(rating, die + net(modifiers))] for die in range(FACES))
        yield Forecast(f"Infiltration of {view.name(through)} by {unit.name}", modifiers, results)


@in_hand.register
def _markers_left(decision: SpecialOperations, view: View) -> Iterator[tuple[str, list[str]]]:
    free = free_markers(view, decision.side)
    yield "Special forces without a mission", [f"{count} {nation}" for nation, count in free.items()]


@rolls_of.register
def _bridge(order: Bridge, view: View) -> Iterator[Forecast]:
    bridge = span(order.bank, order.far_bank)
    most, modifiers = chance(view, Attempt(owed(view).side, bridge, repair=True))
    yield at_most(building_title(view, order.hq, bridge), most, BRIDGE_RESULTS, modifiers)
