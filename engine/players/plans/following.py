"""Playing a submitted plan, one order at a time."""

from dataclasses import dataclass

from engine.core.choices import check
from engine.core.errors import Refusal
from engine.core.orders import Order
from engine.core.view import View
from engine.notation import parse
from engine.players.plans.conditions import destroyed
from engine.players.plans.editor import text_of
from engine.players.plans.plan import BOMBARDMENTS, DONE, STAY, STRIKE_PHASE, Line, Plan, stage_title, upcoming
from engine.players.plans.preview import target_of
from engine.series.decisions import Combat, Pursuit
from engine.series.ground.advance import least_advance


@dataclass(frozen=True, slots=True)
class Advice:
    """Advice holds the order to give now, if any; the plan that is left once it is given; and sentences for its owner.

    `stopped` means that the player must be asked, whatever doctrine would do.
    """

    order: Order | None
    plan: Plan
    notes: tuple[str, ...] = ()
    stopped: bool = False


def follow(view: View, plan: Plan) -> Advice:
    """Follow a plan. Stop at a marked result or an order that has become illegal, and keep the rest as a draft."""
    if not plan.submitted or view.decision is None:
        return Advice(None, plan)
    passed = [line for line in plan.lines if line.number < upcoming(view, line.stage)]
    lines = [line for line in plan.lines if line not in passed]
    notes = []
    if why := next(filter(None, (_missed(view, line) for line in passed)), None):
        return Advice(None, Plan(tuple(lines)), (why,), stopped=bool(_due(view, lines)))
    pursuing = isinstance(view.decision, Pursuit)
    for line in _due(view, lines):
        rest = list(lines)
        rest.remove(line)
        if (line.condition and not line.condition.holds(view)) or (line.follows_attack and not pursuing):
            news = "is done with" if line.repeats else "left out"
            notes += [f"Your plan {news} “{text_of(line)}”."] if line.order else []
            lines = rest
        elif _needless(view, line):
            notes.append(f"Your plan left out “{text_of(line)}”: nothing is left there to strike.")
            lines = rest
        elif not line.order:
            return Advice(None, Plan(tuple(rest)), (*notes, f"Your plan stopped at “{text_of(line)}”."), stopped=True)
        else:
            try:
                order = _order_of(view, line)
                check(view, order)
            except Refusal as refusal:
                if line.repeats:
                    notes.append(f"Your plan could not go on with “{text_of(line)}”. {refusal}")
                    lines = rest
                    continue
                why = f"Your plan stopped at “{line.order}”. {refusal}"
                return Advice(None, Plan(tuple(lines)), (*notes, why), stopped=True)
            rest = lines if line.repeats else rest
            return Advice(order, Plan(tuple(rest), submitted=bool(rest)), tuple(notes))
    return Advice(None, Plan(tuple(lines), submitted=bool(lines)), tuple(notes))


def _order_of(view: View, line: Line) -> Order:
    """One attacker has to advance (SR 9.9), so `stay` keeps back all the others."""
    if line.order == STAY and isinstance(view.decision, Pursuit):
        return least_advance(view, view.decision)
    return parse(view, line.order)


def _needless(view: View, line: Line) -> bool:
    """An earlier strike that did better than was hoped is no reason to stop."""
    striking = line.stage in (*STRIKE_PHASE, *BOMBARDMENTS)
    return striking and bool(target := target_of(line.order)) and destroyed(view, target)


def _due(view: View, lines: list[Line]) -> list[Line]:
    """Return the lines for the open decision.

    After an attack, they run as far as the last `advance` or `stay` that follows it.
    """
    assert view.decision
    stage = Combat.tag if isinstance(view.decision, Pursuit) else view.decision.stage
    due = [line for line in lines if line.when == (stage, upcoming(view, stage))]
    if not isinstance(view.decision, Pursuit):
        return due
    del due[next((index for index, line in enumerate(due) if line.order and not line.follows_attack), len(due)) :]
    while due and not due[-1].follows_attack:
        due.pop()
    return due


def _missed(view: View, line: Line) -> str | None:
    """Return why the plan stops for a line whose stage ended before it was reached, if it does."""
    if line.order == DONE or line.follows_attack or (line.condition and not line.condition.holds(view)):
        return None
    if line.repeats or _needless(view, line):
        return None
    if not line.order:
        return f"Your plan stopped at “{text_of(line)}”."
    return f"Your plan stopped: there was no chance to give “{line.order}” during {stage_title(line.stage)}."
