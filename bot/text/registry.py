"""Where a feature's words go. Its file registers them here, and the rest of this package names no option."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.text.phrases import Line
from engine.components import Components
from engine.core.events import Event
from engine.core.orders import Order
from engine.core.state import Decision
from engine.core.view import View

E = TypeVar("E", bound=Event)
Sentence = Callable[[Components, E], Iterable[Line]]
Merger = Callable[[E, E], E | None]

SENTENCES: dict[type[Event], Sentence[Any]] = {}
MERGERS: dict[type[Event], Merger[Any]] = {}
S = TypeVar("S")
T = TypeVar("T")
Section = Callable[[View], Iterable[Line]]
SECTIONS: list[tuple[int, str, Section]] = []
# The kinds of event that may come in the middle of a mission's summary, and are told after it.
ASIDES: set[type[Event]] = set()
# What a button says for an order that is given with no further word, and for a word that is an abbreviation.
BARE: dict[type[Order], str] = {}
SPELT_OUT: dict[str, str] = {}
# What a list of units says for a mark.
MARKS: dict[str, str] = {}
# By verb, why the computer would give it: a clause that can follow "because".
REASONS: dict[str, str] = {}


def tells(kind: type[E]) -> Callable[[Sentence[E]], Sentence[E]]:
    """Register a function that yields the event's lines."""

    def add(sentence: Sentence[E]) -> Sentence[E]:
        SENTENCES[kind] = sentence
        return sentence

    return add


def merges(kind: type[E]) -> Callable[[Merger[E]], Merger[E]]:
    """Register a function that returns one event that says as much as two in a row, if there is one."""

    def add(merger: Merger[E]) -> Merger[E]:
        MERGERS[kind] = merger
        return merger

    return add


D = TypeVar("D", bound=Decision)
Facts = Callable[[View, D], Iterable[Line]]


@dataclass(frozen=True, slots=True)
class Question:
    """`brief` is public, and so may read only the decision and public facts. `facts` are for the side itself."""

    brief: Callable[[View, Any], str]
    facts: Facts[Any]
    done: str
    auto: str


QUESTIONS: dict[type[Decision], Question] = {}


def asks(
    kind: type[D], brief: str | Callable[[View, D], str], done: str = "Done", auto: str = ""
) -> Callable[[Facts[D]], Facts[D]]:
    """Register a function that yields what a player needs to know to make the decision.

    `brief` is a few words for it. `done` and `auto` are what the buttons for those orders say.
    """

    def add(facts: Facts[D]) -> Facts[D]:
        QUESTIONS[kind] = Question((lambda *_: brief) if isinstance(brief, str) else brief, facts, done, auto)
        return facts

    return add


class Additions(Generic[S, T]):
    """This is a point in a message where features have their say, in the alphabetical order of their files."""

    def __init__(self) -> None:
        self._parts: list[Callable[[View, S], Iterable[T]]] = []

    def add(self, part: Callable[[View, S], Iterable[T]]) -> Callable[[View, S], Iterable[T]]:
        self._parts.append(part)
        return part

    def __call__(self, view: View, subject: S) -> list[T]:
        return [said for part in self._parts for said in part(view, subject)]


def section(title: str, rank: int) -> Callable[[Section], Section]:
    """Register a function that yields the lines of that section of the status, which is left out if there are none."""

    def add(lines: Section) -> Section:
        SECTIONS.append((rank, title, lines))
        return lines

    return add
