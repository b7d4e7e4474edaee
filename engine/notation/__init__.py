"""Orders to and from text. Each order's `grammar` drives all of it, so a new order needs no change here."""

from engine.notation.autocomplete import complete
from engine.notation.names import find_place, find_places, find_unit
from engine.notation.parsing import outline, parse, parse_draft
from engine.notation.spelling import clean, did_you_mean, quoted
from engine.notation.targets import find_target
from engine.notation.verbs import order_kind, with_verb, write

__all__ = [
    "clean",
    "complete",
    "did_you_mean",
    "find_place",
    "find_places",
    "find_target",
    "find_unit",
    "order_kind",
    "outline",
    "parse",
    "parse_draft",
    "quoted",
    "with_verb",
    "write",
]
