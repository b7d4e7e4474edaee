"""Why a command is refused, as its caller is told in private."""

from collections.abc import Iterable

from bot.examples import with_examples
from bot.messages import MOST_BUTTONS, Button, ErrorKind, Span, fitting
from bot.workers import Rejected
from engine.core.errors import Ambiguous, Malformed, OutOfTurn, Refusal

_KINDS: dict[type[Refusal], ErrorKind] = {Malformed: "malformed", Ambiguous: "ambiguous", OutOfTurn: "forbidden"}


class Refused(Exception):
    """It is raised before the command has changed anything."""

    def __init__(self, kind: ErrorKind, *text: Span, buttons: Iterable[Button] = ()) -> None:
        super().__init__(kind)
        self.kind: ErrorKind = kind
        self.text = text
        self.buttons = fitting(buttons)[:MOST_BUTTONS]

    @classmethod
    def of(cls, refusal: Refusal | Rejected, buttons: Iterable[Button] = ()) -> "Refused":
        if isinstance(refusal, Rejected):
            return cls(refusal.kind, refusal.reason, buttons=buttons)
        kinds = [kind for error, kind in _KINDS.items() if isinstance(refusal, error)]
        advice = with_examples(f" {refusal.advice}") if refusal.advice else ()
        return cls(kinds[0] if kinds else "illegal", refusal.cause, *advice, buttons=buttons)
