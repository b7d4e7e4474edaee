"""What a side's plans last gave in each stage, so that it can be planned again."""

from dataclasses import replace

from engine.advanced.nuclear.orders import Nuke
from engine.core.errors import Illegal, listed
from engine.core.view import View
from engine.notation import outline
from engine.players.plans.plan import (
    ROUTINE,
    STAY,
    STRIKE_PHASE,
    STRIKES,
    Line,
    Plan,
    stage_called,
    stage_title,
    still_ahead,
    upcoming,
)


def remember(past: Plan, before: Plan, after: Plan) -> Plan:
    """Add to `past` the lines that have gone from a plan in being followed. Each stage keeps only its latest."""
    gone = list(before.lines)
    for line in after.lines:
        gone.remove(line)
    lines = (*past.lines, *gone)
    latest = {line.stage: line.number for line in lines}
    return Plan(tuple(line for line in lines if line.number == latest[line.stage]))


def forget(past: Plan, restored: Plan) -> Plan:
    """Drop from `past` the lines that an undo has put back in the plan."""
    return Plan(tuple(line for line in past.lines if line not in restored.lines))


def repeatable(view: View, past: Plan, plan: Plan) -> list[str]:
    """Return the routine stages that an earlier plan had, and this one has not."""
    had, has = ({line.stage for line in lines} for lines in (_earlier(view, past, plan), still_ahead(view, plan)))
    return [stage for stage in ROUTINE if stage in had - has]


def repeat(view: View, past: Plan, plan: Plan, name: str = "") -> Plan:
    """Add the stage that is named, or else each that is `repeatable`, with its air units by type."""
    earlier, lines = _earlier(view, past, plan), list(still_ahead(view, plan))
    wanted = [stage_called(view, name)] if name else repeatable(view, past, plan)
    wanted = list(STRIKE_PHASE) if wanted == [STRIKES] and view.scenario.advanced else wanted
    if not any(line.stage in wanted for line in earlier):
        had = listed(dict.fromkeys(f"'plan repeat {line.stage}'" for line in earlier))
        what = f" for {listed(map(stage_title, wanted))}" if name else ""
        raise Illegal(f"There is no earlier plan{what} to repeat", advice=f"There is {had}." if had else "")
    for stage in wanted:
        number = max([upcoming(view, stage), *(line.number + 1 for line in lines if line.stage == stage)])
        lines += (_afresh(view, line, number) for line in earlier if line.stage == stage)
    return Plan(tuple(lines))


def _earlier(view: View, past: Plan, plan: Plan) -> tuple[Line, ...]:
    """A nuclear attack is never repeated: each is confirmed by itself."""
    begun = {line.when for line in past.lines}
    ahead = still_ahead(view, plan)
    # What a plan stopped short of was meant for that time too.
    passed = tuple(line for line in plan.lines if line not in ahead and (plan.submitted or line.when in begun))
    lines = remember(past, Plan(passed), Plan()).lines
    return tuple(line for line in lines if not line.order.startswith(f"{Nuke.tag} "))


def _afresh(view: View, line: Line, number: int) -> Line:
    order = line.order if line.order in ("", STAY) else outline(view, line.order, by_type=True)
    return replace(line, number=number, order=order)
