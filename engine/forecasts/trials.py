"""Exact chances, found by running the rules themselves with every fall of the dice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import fields
from fractions import Fraction
from typing import TypeVar

from engine.core.dice import FACES, Dice, Modifier, Roll
from engine.core.game import Game
from engine.core.state import Ledger, Step, Waiting
from engine.core.view import View, known_state

T = TypeVar("T", bound=Hashable)


class _Unrolled(Exception):
    def __init__(self, faces: int) -> None:
        self.faces = faces


class Trial(Game):
    """A trial is a game that knows no more than a view, and whose rolls are dictated."""

    script: tuple[int, ...] = ()
    rolled = 0

    @classmethod
    def of(cls, view: View) -> "Trial":
        return cls(view.components, view.rules, known_state(view), Dice(""), Ledger())

    def fork(self, script: tuple[int, ...] = ()) -> "Trial":
        other = self._copy()
        other.script = script
        other.rolled = 0
        other._notices = []
        return other

    def roll(self, modifiers: tuple[Modifier, ...] = (), faces: int = FACES) -> Roll:
        if self.rolled == len(self.script):
            raise _Unrolled(faces)
        self.rolled += 1
        return Roll(self.rolled, self.script[self.rolled - 1], modifiers, faces)

    def story(self) -> Hashable:
        """Return what has happened, apart from the dice. A roll that has not been told of yet may still matter."""
        told = [[getattr(notice.event, field.name) for field in fields(notice.event)] for notice in self._notices]  # type: ignore[arg-type]
        numbers = {value.number for values in told for value in values if isinstance(value, Roll)}
        untold = [face for number, face in enumerate(self.script, 1) if number not in numbers]
        return repr(([[value for value in values if not isinstance(value, Roll)] for values in told], untold))


Ways = list[tuple[Trial, Fraction]]


def every_way(trial: Trial, work: Callable[[Trial], object], script: tuple[int, ...] = (), faces: int = 0) -> Ways:
    """Of the faces that bring the same result, only one is followed up."""
    alike: dict[Hashable, list[tuple[Trial, int]]] = defaultdict(list)
    for rolls in [(*script, face) for face in range(faces)] or [script]:
        fork = trial.fork(rolls)
        wanted = 0
        try:
            work(fork)
        except _Unrolled as unrolled:
            wanted = unrolled.faces
        alike[fork.story()].append((fork, wanted))
    ways = []
    for (fork, wanted), *others in alike.values():
        share = Fraction(1 + len(others), faces or 1)
        onward = every_way(trial, work, fork.script, wanted) if wanted else [(fork, Fraction(1))]
        ways += [(end, share * chance) for end, chance in onward]
    return ways


def after(trial: Trial, step: Step, key: Callable[[Trial], Hashable]) -> Ways:
    """Run the step and those that it pushes, with nobody answering any question. Trials of one `key` are merged."""
    start = trial.fork()
    start.agenda = [step]
    ways = [(start, Fraction(1))]
    while any(each.agenda for each, _ in ways):
        onward = ((end, chance * share) for each, chance in ways for end, share in every_way(each, _next_step))
        ways = merged(onward, lambda each: (repr(each.agenda), key(each)))
    return ways


def _next_step(trial: Trial) -> None:
    if trial.agenda and not isinstance(step := trial.agenda.pop(), Waiting):
        step.run(trial)


def merged(ways: Iterable[tuple[Trial, Fraction]], key: Callable[[Trial], Hashable]) -> Ways:
    found: dict[Hashable, tuple[Trial, Fraction]] = {}
    for trial, chance in ways:
        first, so_far = found.get(name := key(trial), (trial, Fraction(0)))
        found[name] = first, so_far + chance
    return list(found.values())


def totals(chances: Iterable[tuple[T, Fraction]]) -> Iterator[tuple[T, Fraction]]:
    summed: dict[T, Fraction] = defaultdict(Fraction)
    for result, chance in chances:
        summed[result] += chance
    return iter(summed.items())
