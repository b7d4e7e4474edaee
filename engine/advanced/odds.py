"""The odds of special forces and of electronic detection."""

from collections.abc import Iterator
from fractions import Fraction

from engine.advanced.decisions import SpecialOperations
from engine.advanced.detection import LISTENING_FINDS, listening_modifiers
from engine.advanced.orders import Listen, Mark, Raid, Recon
from engine.advanced.special_forces import SURVIVAL_ROLL, Send, markers, operation_aim, survival_modifiers
from engine.advanced.state import SOF_MARKERS, SpecialForces
from engine.advanced.strikes.odds import RESULTS, all_told
from engine.advanced.targets import known
from engine.core.choices import answer_to, owed
from engine.core.view import View
from engine.forecasts.forecast import Forecast, at_most, one_roll, rolls_of
from engine.forecasts.unused import in_hand

FINDINGS = RESULTS | {"D": "detected", "T": "targeted"}


@rolls_of.register(Recon)
@rolls_of.register(Mark)
@rolls_of.register(Raid)
def _operation(order: Recon | Mark | Raid, view: View) -> Iterator[Forecast]:
    answer, target = answer_to(view, type(order)), known(view, order.target)
    assert isinstance(answer, Send)
    operation = answer.operation(view, owed(view).side, order)
    sight = operation_aim(view, operation)
    title = f"{operation.errand.capitalize()}: {target.name} (column {sight.column})"
    yield one_roll(title, sight.modifiers, lambda total: FINDINGS[view.charts.result(sight.chart, sight.column, total)])
    if operation.errand == "raid":
        yield all_told(view, operation.side, target, [([sight], Fraction(1))])
    what, results = f"Survival of the {operation.nation} special forces", ("they get away", "they are lost")
    yield at_most(what, view.const(SURVIVAL_ROLL), results, survival_modifiers(view, operation))


@rolls_of.register
def _listen(order: Listen, view: View) -> Iterator[Forecast]:
    side = owed(view).side
    for target in (known(view, id) for id in order.targets):
        results = ("it is revealed" if target.kind == "ssm" else "it is detected", "nothing is heard")
        most = view.const(LISTENING_FINDS[view.camp(side)])
        modifiers = listening_modifiers(view, side, target.place)
        yield at_most(f"Electronic detection of {target.name}", most, results, modifiers)


@in_hand.register
def _markers_left(decision: SpecialOperations, view: View) -> Iterator[tuple[str, list[str]]]:
    busy = [operation.nation for operation in view.get(SpecialForces).declared]
    free = [
        f"{view.track(SOF_MARKERS, nation) - busy.count(nation)} {nation}" for nation in markers(view, decision.side)
    ]
    yield "Special forces without a mission", free
