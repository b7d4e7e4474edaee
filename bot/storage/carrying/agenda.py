"""Maps what is left of a turn onto the present sequence of play, so that no step runs twice and none is missed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.storage.carrying.phases import Remainder, rest_of
from bot.storage.carrying.ships import SURFACE_STEPS
from bot.storage.carrying.states import GONE_STEPS
from engine.components.scenario import SequenceStep
from engine.core.game import Game
from engine.core.state import Run, State, Step
from engine.series.sequence import STEPS, Phase, Turn, due, runs
from scenarios import Bundle
from scenarios.tables import cells

_END = Run("end-phase")


@dataclass(frozen=True, slots=True)
class OldCourse:
    """These are the sequences that a scenario had for its set-up and for each turn."""

    setup: tuple[SequenceStep, ...]
    turn: tuple[SequenceStep, ...]

    @classmethod
    def of(cls, bundle: Bundle, scenario: str) -> "OldCourse":
        head = next(row for _, row in cells(bundle, "scenarios.csv") if row["id"] == scenario)
        rows = [row for _, row in cells(bundle, "sequences.csv") if row["step"] not in GONE_STEPS]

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
    return replace(game.state, agenda=_Point(game, old, new).agenda())


def _phases(rows: Iterable[SequenceStep]) -> list[str]:
    return list(dict.fromkeys(row.phase for row in rows))


class _Point:
    """This is how far a game had got through the `old` sequence, which gives what it has to do of the `new`.

    The two have the same phases. Within them steps have changed places, come and gone, and some have moved later.
    """

    def __init__(self, game: Game, old: Sequence[SequenceStep], new: Sequence[SequenceStep]) -> None:
        self._game = game
        self._old = old
        self._new = new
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
        ahead = [self._phase_ahead(name) for name in names[names.index(self._game.phase) + 1 :]]
        steps: list[Step] = [*self._rest_of_phase(), _END] if self._inside else []
        return (Turn(), *reversed([*steps, *ahead]), *self._under_way)

    def _split_agenda(self) -> tuple[list[Run], list[Step]]:
        """Return the steps that the phase has left, next first, and those that a step under way has pushed."""
        if not self._inside:
            return [], []
        above = self._game.agenda[self._game.agenda.index(_END) + 1 :]
        listed = {
            run.name for run in (*self._own, *STEPS(self._game, self._game.phase, list(self._own)), *self._unrolled())
        }
        left: list[Run] = []
        for step in above:
            if not (isinstance(step, Run) and step.name in (*listed, *SURFACE_STEPS)):
                break
            left.insert(0, step)
        return left, above[len(left) :]

    def _unrolled(self) -> list[Run]:
        """Return all the steps of the present phase, with those that options add."""
        rows = due(self._game, (row for row in self._new if row.phase == self._game.phase))
        return STEPS(self._game, self._game.phase, runs(self._game, rows))

    def _rest_of_phase(self) -> list[Run]:
        steps = self._unrolled()
        was, now = ({row.step for row in rows if row.phase == self._game.phase} for rows in (self._old, self._new))
        if (rebuilt := rest_of(self._game, Remainder(self._own, self._left, steps, now - was))) is not None:
            return rebuilt
        left = [step for step in self._left if not (self._game.scenario.advanced and step.name in SURFACE_STEPS)]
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
        # A step that has moved to a later phase is played there. Any other that found no match is still owed.
        elsewhere = {row.step for row in self._new} - {step.name for step in steps}
        return [*(step for step in left if step.name not in elsewhere), *reversed(rest)]

    def _is_latest(self, step: Run) -> bool:
        """Return whether it is the step that is under way."""
        played = self._own[: len(self._own) - sum(run in self._own for run in self._left)]
        return step in played[-1:]

    def _is_still_to_come(self, name: str, behind: bool) -> bool:
        """Judge a step that the old phase did not have. One that is wholly new is played unless it is `behind`."""
        if name not in {row.step for row in self._new}:
            return False
        if name in {row.step for row in self._old}:
            return name in self._waiting - self._played
        return not behind

    def _has_moved(self, row: SequenceStep) -> bool:
        """Return whether the old sequence did not have the step in that phase."""
        return not any(each.step == row.step and each.phase == row.phase for each in self._old)

    def _phase_ahead(self, name: str) -> Phase:
        rows = (row for row in self._new if row.phase == name and self._has_moved(row))
        played = (row.step for row in rows if row.step in self._played)
        return Phase(name, tuple(dict.fromkeys(played)))
