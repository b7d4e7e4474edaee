"""What a side would leave undone by ending its decision now."""

from collections.abc import Container, Iterable
from functools import singledispatch

from engine.core.choices import Choice, next_choices, owed
from engine.core.errors import listed
from engine.core.orders import Draft, Order
from engine.core.state import Decision
from engine.core.view import View
from engine.series.air.lost_bases import Rebasing
from engine.series.decisions import Movement
from engine.series.orders import UNMOVED


@singledispatch
def in_hand(decision: Decision, view: View) -> Iterable[tuple[str, list[str]]]:
    """A decision whose weapons can reach too many targets to list registers headings with the weapons instead."""
    return ()


def _first_words(view: View, kind: type[Order], besides: Container[str]) -> list[str]:
    def narrow(choices: list[Choice]) -> None:
        choices[:] = [choice for choice in choices if choice.word not in besides]

    return [str(choice.word) for choice in next_choices(view, Draft(kind), narrow)]


def unused(view: View) -> list[str]:
    """Return a sentence for each heading that an order or the decision has anything under."""
    decision, left = owed(view), dict[str, list[str]]()
    if isinstance(decision, Rebasing):
        return []
    for kind in view.rules.answers[type(decision)]:
        if kind.unused:
            words = left.setdefault(kind.unused, [])
            words += _first_words(view, kind, words)
    if not isinstance(decision, Movement):
        # A ship that does not retreat, or a helicopter that does not rebase, has wasted nothing.
        left.pop(UNMOVED, None)
    if UNMOVED in left:
        left[UNMOVED] = [id for id in view.units if id in left[UNMOVED]]
    headings = (*left.items(), *in_hand(decision, view))
    return [f"{what}: {listed(words, 'and', most=12)}." for what, words in headings if words]
