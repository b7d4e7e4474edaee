"""Maps what is left of a turn onto the present sequence of play, so that no step runs twice and none is missed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.components.scenario import SequenceStep
from engine.core.game import Game
from engine.core.state import Run, State, Step
from engine.series.sequence import STEPS, Phase, Turn, due, runs
from scenarios import Bundle
from scenarios.tables import cells

_END = Run("end-phase")
# Each of these steps does a part of what the old step did, so it has been played if and only if that one has.
_SPLIT_FROM: dict[str, str] = {}


@dataclass(frozen=True, slots=True)
class OldCourse:
    """These are the sequences that a scenario had for its set-up and for each turn."""

    setup: tuple[SequenceStep, ...]
    turn: tuple[SequenceStep, ...]

    @classmethod
    def of(cls, bundle: Bundle, scenario: str) -> "OldCourse":
        head = next(row for _, row in cells(bundle, "scenarios.csv") if row["id"] == scenario)
        rows = [row for _, row in cells(bundle, "sequences.csv")]

        def steps(name: str) -> tuple[SequenceStep, ...]:
            own = (row for row in rows if row["sequence"] == name)
            return tuple(SequenceStep(row["phase"], row["step"], row["who"], row["only"]) for row in own)

        return cls(steps(head["setup"]), steps(head["sequence"]))


def resumed(game: Game, course: OldCourse) -> State:
    """Return the game's state with the present sequence on its agenda. Whatever is under way stays on top."""
    old = course.turn if game.turn else course.setup
    new = game.scenario.sequence if game.turn else game.scenario.setup
    if game.outcome or old == new:
        return game.state
    point = _Point(game, old, new)
    return replace(game.state, phase=point.phase, agenda=point.agenda())


def _phases(rows: Iterable[SequenceStep]) -> list[str]:
    return list(dict.fromkeys(row.phase for row in rows))


class _Point:
    """This is how far a game had got through the `old` sequence, which gives what it has to do of the `new`."""

    def __init__(self, game: Game, old: Sequence[SequenceStep], new: Sequence[SequenceStep]) -> None:
        self._game = game
        self._old = old
        self._new = new
        self.phase = self._successor(game.phase)
        self._inside = _END in game.agenda
        names = _phases(old)
        self._earlier = [row for row in old if names.index(row.phase) < names.index(game.phase)]
        self._later = [row for row in old if names.index(row.phase) > names.index(game.phase)]
        self._own = runs(game, due(game, (row for row in old if row.phase == game.phase)))
        self._left, self._under_way = self._split_agenda()
        waiting = {run.name for run in self._left}
        self._played = {row.step for row in due(game, self._earlier)} | {run.name for run in self._own} - waiting
        self._waiting = waiting | {row.step for row in self._later}

    def agenda(self) -> tuple[Step, ...]:
        """Return the agenda, whose last step is the next to run."""
        names = _phases(self._new)
        now = names.index(self.phase)
        ahead = [self._phase_ahead(name) for name in names[now + 1 :]]
        overdue = [row for row in self._new if names.index(row.phase) < now and self._is_overdue(row)]
        if self._inside:
            steps: list[Step] = [*runs(self._game, due(self._game, overdue)), *self._rest_of_phase(), _END]
        elif self._merged():
            steps = [*(self._phase_for(name, overdue) for name in _phases(overdue)), self._phase_resumed()]
        else:
            overdue += (row for row in self._new if row.phase == self.phase and self._is_overdue(row))
            steps = [self._phase_for(name, overdue) for name in _phases(overdue)]
        return (Turn(), *reversed([*steps, *ahead]), *self._under_way)

    def _successor(self, phase: str) -> str:
        """Return the phase of that name, or else the one that has most of its steps."""
        if phase in _phases(self._new):
            return phase
        steps = {row.step for row in self._old if row.phase == phase}
        return max(_phases(self._new), key=lambda name: sum(r.step in steps for r in self._new if r.phase == name))

    def _split_agenda(self) -> tuple[list[Run], list[Step]]:
        """Return the steps that the phase has left, next first, and those that a step under way has pushed."""
        if not self._inside:
            return [], []
        above = self._game.agenda[self._game.agenda.index(_END) + 1 :]
        listed = {run.name for run in (*self._own, *STEPS(self._game, self.phase, list(self._own)), *self._unrolled())}
        left: list[Run] = []
        for step in above:
            if not (isinstance(step, Run) and step.name in listed):
                break
            left.insert(0, step)
        return left, above[len(left) :]

    def _unrolled(self) -> list[Run]:
        """Return all the steps of the present phase, with those that options add."""
        rows = due(self._game, (row for row in self._new if row.phase == self.phase))
        return STEPS(self._game, self.phase, runs(self._game, rows))

    def _merged(self) -> list[SequenceStep]:
        """Return the steps of later phases that have become a part of the present one."""
        return [row for row in self._later if self._successor(row.phase) == self.phase]

    def _phase_resumed(self) -> Phase:
        steps = (row.step for row in self._new if row.phase == self.phase)
        return Phase(self.phase, tuple(step for step in steps if _SPLIT_FROM.get(step, step) in self._played))

    def _rest_of_phase(self) -> list[Run]:
        left = list(self._left)
        if merged := self._merged():
            left += STEPS(self._game, self.phase, runs(self._game, due(self._game, merged)))
        steps = self._unrolled()
        # A step that comes more than once is matched from the end, since the last of them are those that are left.
        rest: list[Run] = []
        past_the_point = False
        for step in reversed(steps):
            if step in left:
                left.remove(step)
                rest.append(step)
            elif step in self._own:
                past_the_point = past_the_point or self._is_latest(step)
            elif self._is_still_to_come(step.name, past_the_point):
                rest.append(step)
        return rest[::-1]

    def _is_latest(self, step: Run) -> bool:
        """Return whether it is the step that is under way."""
        played = self._own[: len(self._own) - sum(run in self._own for run in self._left)]
        return step in played[-1:]

    def _is_still_to_come(self, name: str, behind: bool) -> bool:
        """Judge a step that the old phase did not have. One that is wholly new is played unless it is `behind`."""
        if name not in {row.step for row in self._new}:
            return False
        origin = _SPLIT_FROM.get(name, name)
        if origin in {row.step for row in self._old}:
            return origin in self._waiting and origin not in self._played
        return not behind

    def _has_moved(self, row: SequenceStep) -> bool:
        """Return whether the step was in another phase, or in a part of this one that was a phase of its own."""
        return not any(each.step == row.step and each.phase == row.phase for each in self._old)

    def _is_overdue(self, row: SequenceStep) -> bool:
        """Return whether the game has yet to play a step that now lies behind it, and comes nowhere ahead."""
        names = _phases(self._new)
        ahead = {each.step for each in self._new if names.index(each.phase) > names.index(self.phase)}
        origin = _SPLIT_FROM.get(row.step, row.step)
        return self._has_moved(row) and origin in self._waiting - self._played and row.step not in ahead

    def _phase_ahead(self, name: str) -> Phase:
        rows = (row for row in self._new if row.phase == name and self._has_moved(row))
        played = (row.step for row in rows if _SPLIT_FROM.get(row.step, row.step) in self._played)
        return Phase(name, tuple(dict.fromkeys(played)))

    def _phase_for(self, name: str, rows: Sequence[SequenceStep]) -> Phase:
        """Return a phase that plays nothing but those rows."""
        others = (row.step for row in self._new if row.phase == name and row not in rows)
        return Phase(name, tuple(dict.fromkeys(others)))
