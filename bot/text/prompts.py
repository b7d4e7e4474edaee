"""What a side is asked, in a newcomer's words."""

from collections.abc import Iterator

from bot.messages import Bold, Code, Span
from bot.text.labels import pattern, verb_label
from bot.text.phrases import Line, capital, spans
from bot.text.registry import QUESTIONS, Additions
from engine.core.choices import completion, next_choices
from engine.core.errors import listed
from engine.core.orders import Done, Draft, Order
from engine.core.state import Decision
from engine.core.view import View
from engine.iran.decisions import MissilePlacement
from engine.notation import write
from engine.series.decisions import Placement
from engine.series.orders import Auto
from engine.series.state import side_name

# What a game with rules of its own adds to the series' questions.
REMINDERS: Additions[Decision, Line] = Additions()


def asked(view: View, decision: Decision) -> str:
    """Return the words that follow `Waiting for @ann: `. They have no full stop, but may be a question."""
    return QUESTIONS[type(decision)].brief(view, decision)


def prompt(view: View) -> list[Span]:
    """Write the prompt for the side whose view it is. If it owes nothing, this says who does."""
    decision = view.decision
    if decision is None:
        owed = (f"the {side_name(each.side)} side ({asked(view, each)})" for each in view.decisions)
        return [f"Waiting for {listed(owed, 'and')}." if view.decisions else "The game is over."]
    facts = QUESTIONS[type(decision)].facts(view, decision)
    return spans([[Bold(capital(asked(view, decision)))], *facts, *_verbs(view)])


def _verbs(view: View) -> Iterator[Line]:
    placing = isinstance(view.decision, Placement | MissilePlacement)
    for kind in sorted((choice.draft.kind for choice in next_choices(view)), key=lambda kind: kind is Done):
        summary = verb_label(view, kind) if kind is Done or (kind is Auto and not placing) else kind.summary
        yield [Code(pattern(kind)), f": {summary[:1].lower()}{summary[1:]}"]


def first_words(view: View, kind: type[Order]) -> list[str]:
    return [str(choice.word) for choice in next_choices(view, Draft(kind))]


def example(view: View, *kinds: type[Order]) -> Iterator[Line]:
    """Yield an example of the first kind of order that can be given."""
    if order := next(filter(None, (completion(view, Draft(kind)) for kind in kinds)), None):
        yield ["For example: ", Code(write(order))]
