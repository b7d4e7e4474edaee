"""Answering for a side that is not at the table: by its plan first, then by its doctrine."""

from dataclasses import dataclass
from random import Random
from typing import Literal

from engine.core.choices import owed
from engine.core.orders import Order
from engine.core.view import View
from engine.notation import write
from engine.players.doctrine import Doctrine, Referral, Ruling, consult
from engine.players.plans import Plan, follow, stage_title
from engine.series.state import Fighting


@dataclass(frozen=True, slots=True)
class Proxy:
    """No `order` means that the player must be asked. `plan` is what is left of it; `notes` are for that side alone."""

    order: Order | None
    by: Literal["plan", "doctrine", ""]
    plan: Plan
    notes: tuple[str, ...]


def answer_for(
    view: View, doctrine: Doctrine, plan: Plan, rng: Random, *, present: bool = False, absent: bool = False
) -> Proxy:
    """`present`, `absent` and `rng` are as for `consult`."""
    advice = follow(view, plan)
    if advice.order:
        return Proxy(advice.order, "plan", advice.plan, (*advice.notes, f"Your plan gave “{write(advice.order)}”."))
    verdict = None if advice.stopped and not absent else consult(view, doctrine, rng, present=present, absent=absent)
    if isinstance(verdict, Ruling):
        note = f"Your doctrine gave “{write(verdict.order)}”{_occasion(view)}: {verdict.why}."
        return Proxy(verdict.order, "doctrine", advice.plan, (*advice.notes, note))
    return Proxy(None, "", advice.plan, (*advice.notes, *((verdict.why,) if isinstance(verdict, Referral) else ())))


def _occasion(view: View) -> str:
    """A report is read long afterwards, and a bare `done` or `defend` would not say what it answered."""
    battle = view.get(Fighting).battle
    return f" at {view.name(battle.target)}" if battle else f" for {stage_title(owed(view).stage)}"
