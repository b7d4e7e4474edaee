"""Orders, and drafts of them. One grammar serves parsing, writing, buttons, autocomplete and the players."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any, ClassVar, Literal, NamedTuple

from engine.core.tagged import Tagged

Word = str | int


@dataclass(frozen=True, slots=True)
class Slot:
    """A slot is a field of an order. The first of its `keywords` is written; a `flag` is its keyword alone."""

    name: str
    kind: Literal["unit", "place", "number", "word", "flag", "aircraft", "target"]
    description: str
    keywords: tuple[str, ...] = ()
    many: bool = False
    optional: bool = False

    @property
    def keyword(self) -> str:
        return self.keywords[0] if self.keywords else ""


class Order(Tagged):
    """An order's `tag` is the verb that players type. It has a field for each slot of its `grammar`."""

    __slots__ = ()
    family: ClassVar[str] = "order"
    summary: ClassVar[str]
    example: ClassVar[str]
    synonyms: ClassVar[tuple[str, ...]] = ()
    grammar: ClassVar[tuple[Slot, ...]] = ()
    # When a side is done, this heads the list of first words that the order could still have begun with.
    unused: ClassVar[str] = ""
    # Whether it can bring on a roll or an enemy's answer, so that a player must insist on it against a caution.
    final: ClassVar[bool] = False
    # From the grammar. `following` has the slots that may follow a word in each slot, or the verb.
    following: ClassVar[dict[str, tuple[Slot, ...]]]
    needed: ClassVar[tuple[Slot, ...]]
    list_slots: ClassVar[frozenset[str]]
    unit_slots: ClassVar[frozenset[str]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.following = {"": _up_to_a_needed_one(cls.grammar)}
        for index, slot in enumerate(cls.grammar, 1):
            cls.following[slot.name] = ((slot,) if slot.many else ()) + _up_to_a_needed_one(cls.grammar[index:])
        cls.needed = tuple(slot for slot in cls.grammar if not slot.optional)
        cls.list_slots = frozenset(slot.name for slot in cls.grammar if slot.many)
        cls.unit_slots = frozenset(slot.name for slot in cls.grammar if slot.kind == "unit")


def _up_to_a_needed_one(slots: tuple[Slot, ...]) -> tuple[Slot, ...]:
    return slots[: len(list(takewhile(lambda slot: slot.optional, slots))) + 1]


@dataclass(frozen=True, slots=True)
class Done(Order):
    tag = "done"
    summary = "End your segment, or decline what you are offered"
    example = "done"
    synonyms = ("pass", "end", "skip", "decline", "stay")


class Draft(NamedTuple):
    """A draft is an order so far: its words, each with the name of its slot, in the grammar's order."""

    kind: type[Order]
    words: tuple[tuple[str, Word], ...] = ()

    @classmethod
    def of(cls, order: Order) -> "Draft":
        words: list[tuple[str, Word]] = []
        for slot in order.grammar:
            value = getattr(order, slot.name)
            if value or not (slot.optional or slot.many):
                words += ((slot.name, word) for word in (value if slot.many else (value,)))
        return cls(type(order), tuple(words))

    def all(self, slot: str) -> tuple[str, ...]:
        found: tuple[str, ...] = ()
        for name, word in self.words:
            if name == slot:
                found += (str(word),)
        return found

    def one(self, slot: str) -> str:
        for name, word in self.words:
            if name == slot:
                return str(word)
        return ""

    def number(self, slot: str) -> int:
        return int(self.one(slot) or 0)

    def plus(self, slot: Slot, word: Word) -> "Draft":
        return Draft(self.kind, (*self.words, (slot.name, word)))

    def missing(self) -> Slot | None:
        """Return the first empty slot that the order cannot do without."""
        for slot in self.kind.needed:
            for name, _ in self.words:
                if name == slot.name:
                    break
            else:
                return slot
        return None

    def open_slots(self) -> tuple[Slot, ...]:
        """Return the slots that the next word may go in."""
        return self.kind.following[self.words[-1][0] if self.words else ""]

    def order(self) -> Order:
        """Build the order from a draft that has nothing missing."""
        kind, words = self
        values: dict[str, Any] = {}
        for name, word in words:
            values[name] = (*values.get(name, ()), str(word)) if name in kind.list_slots else word
        return kind(**values)
