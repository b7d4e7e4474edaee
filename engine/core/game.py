"""The game itself, secrets and all. Rules change it; only its views and notices leave the engine."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Self

from engine.components import Components
from engine.components.vocabulary import Mark, Track
from engine.core.choices import answer_to, check, forced, owed
from engine.core.dice import FACES, PUBLIC, Dice, Modifier, Roll, seal_digest
from engine.core.events import Event, GameEnded, Notice, PhaseEnded, Sealed, StepSkipped, TrackChanged, Unsealed
from engine.core.orders import Order
from engine.core.ruleset import INVARIANTS, Rules, Value, Verdict
from engine.core.state import (
    Asked,
    Corner,
    Decision,
    Excused,
    Ledger,
    Outcome,
    Piece,
    Seal,
    Seals,
    State,
    Step,
    Tracks,
    Waiting,
)
from engine.core.view import Unit, View, known_state


@dataclass(frozen=True, slots=True)
class Report:
    """A report says what followed from an order.

    `checkpoints` has the state at each `PhaseEnded` among the notices. `trace` names the steps that ran and the orders
    that were applied. An order is `settled` if it led to a roll or a revelation, and `reversible` if it led to neither
    and to no hand-off.
    """

    notices: tuple[Notice, ...]
    checkpoints: tuple[State, ...]
    trace: tuple[str, ...]
    reversible: bool
    settled: bool = False


# A view, less the units that its side may not see.
VEILED: Value[None, View] = Value()
# What is told in the place of a notice, where a part of it is secret.
TOLD: Verdict[Notice, tuple[Notice, ...]] = Verdict()
# Whether a decision is put to its side even if it has only one answer, because that would give a secret away.
ASKED_ANYWAY: Value[Decision, bool] = Value()

_blank = lru_cache(maxsize=256)(State)
_FAILED_IN = "in the step "


def failed_step(error: BaseException) -> str:
    """Return the title of the step that an exception came from, if it came from one."""
    notes: list[str] = getattr(error, "__notes__", [])
    return next((note.removeprefix(_FAILED_IN) for note in notes if note.startswith(_FAILED_IN)), "")


class Game(View):
    def __init__(self, components: Components, rules: Rules, state: State, dice: Dice, ledger: Ledger) -> None:
        self.dice = dice
        self._load(components, rules, state, ledger)

    def _load(self, components: Components, rules: Rules, state: State, ledger: Ledger) -> None:
        self.components = components
        self.rules = rules
        self._restore(state)
        self._draws, self._serials = dict(ledger.draws), dict(ledger.serials)
        self._notices: list[Notice] = []
        self._checkpoints: list[State] = []
        self._trace: list[str] = []
        self._irreversible = False

    def _restore(self, state: State) -> None:
        rules = self.rules.for_options(state.options) if self.rules.for_options else self.rules
        super().__init__(self.components, rules, state)
        self.agenda = list(state.agenda)
        self._note_decisions()

    # What the outside sees and does.

    @property
    def state(self) -> State:
        pieces = tuple(unit.piece for unit in self.units.values())
        agenda, corners = tuple(self.agenda), tuple(self.corners.values())
        return State(self.scenario.id, self.options, self.turn, self.phase, agenda, pieces, corners, self.outcome)

    @property
    def ledger(self) -> Ledger:
        return Ledger(dict(self._draws), dict(self._serials))

    def view(self, side: str | None = None) -> View:
        """Return what a side may know. A finished game has no secrets."""
        view = self._with_every_unit(side)
        return view if self.outcome else VEILED(self, None, view)

    def _with_every_unit(self, side: str | None) -> View:
        view = View(self.components, self.rules, _blank(self.scenario.id, self.options, self.turn, self.phase))
        view.side = side
        view.serial = self._serials.get(side or "", 0)
        view.outcome = self.outcome
        view.decisions = self.decisions
        view.memory = self.memory
        view.units = dict(self.units)
        view.pending = self.pending
        view.corners = {tag: corner if self.outcome else corner.seen_by(side) for tag, corner in self.corners.items()}
        return view

    def play(self, side: str, order: Order) -> Report:
        """Apply an order and run on to the next decision. If anything is raised, the game is as it was."""
        view = self.view(side)
        check(view, order)
        return self.act(lambda: self._apply(view, order), side)

    def act(self, change: Callable[[], None] = lambda: None, side: str | None = None) -> Report:
        """Make any change, then run the agenda until somebody owes a decision."""
        earlier = self._copy()
        ledger = self.ledger
        before = self.decisions
        try:
            change()
            self._run()
        except BaseException:
            self._load(self.components, self.rules, earlier.state, ledger)
            raise
        # A side's number moves on only for what it did or was asked, so it tells nothing of another's secret orders.
        self.renumber({side, *(decision.side for decision in self.decisions if decision not in before)})
        handed_off = side not in self.waiting or any(d.side != side and d not in before for d in self.decisions)
        reversible = not (self._irreversible or handed_off)
        report = Report(
            tuple(self._notices), tuple(self._checkpoints), tuple(self._trace), reversible, self._irreversible
        )
        self._notices = []
        self._checkpoints = []
        self._trace = []
        self._irreversible = False
        return report

    def rewind(self, state: State) -> None:
        """Go back to an earlier state. No roll is ever repeated, and earlier buttons go stale."""
        self._load(self.components, self.rules, state, self.ledger)
        self.renumber(self.waiting)

    def audit(self) -> list[str]:
        """Return the invariants that are broken."""
        tracks = self.get(Tracks).values
        faults = [
            f"{track} of {owner} is {value}"
            for track, values in tracks.items()
            for owner, value in values.items()
            if not 0 <= value <= self.components.tracks[track].most
        ]
        return [*faults, *INVARIANTS(self, None)]

    def _copy(self) -> Self:
        """Copy the position, which is far quicker than making its `state`."""
        other = copy(self)
        other.units = dict(self.units)
        other.corners = dict(self.corners)
        other.agenda = list(self.agenda)
        return other

    def _apply(self, view: View, order: Order) -> None:
        self._trace.append(f"order:{order.tag}")
        answer_to(view, type(order)).apply(self, owed(view), order)

    def _run(self) -> None:
        while self.agenda and not self.outcome:
            self._note_decisions()
            if self.decisions:
                if not any(self._guarded(owed.tag, partial(self._answer_if_forced, owed)) for owed in self.decisions):
                    break
            else:
                step = self.agenda.pop()
                self._trace.append(step.title)
                if not self._guarded(step.title, partial(self._run_step, step)):
                    self.tell(StepSkipped(step.title))
                    step.skip(self)
        self._note_decisions()

    def _run_step(self, step: Step) -> bool:
        step.run(self)
        return True

    def _answer_if_forced(self, decision: Decision) -> bool:
        """Give the only legal answer, judged on the public view so that skipping a question gives nothing away."""
        if ASKED_ANYWAY(self, decision, False):
            return False
        view = self._with_every_unit(None)
        view.side = decision.side
        view = VEILED(self, None, view)
        if order := forced(view):
            self._apply(view, order)
        return order is not None

    def _guarded(self, title: str, work: Callable[[], bool]) -> bool:
        """Work that fails comes to nothing if an umpire has excused it. Otherwise the error says where it was."""
        before = (self.state, len(self._notices), len(self._checkpoints)) if title in self.get(Excused).steps else None
        draws = dict(self._draws) if before else {}
        try:
            return work()
        except Exception as error:
            if before is None:
                error.add_note(_FAILED_IN + title)
                raise
            self._restore(before[0])
            # Nobody has seen its rolls, and a gap in their numbers would look like a roll kept out of the record.
            self._draws = draws
            del self._notices[before[1] :], self._checkpoints[before[2] :]
            return False

    def _note_decisions(self) -> None:
        frames = [step for step in self.agenda if isinstance(step, Waiting)] if not self.outcome else []
        self.pending = tuple(decision for frame in frames for decision in frame.decisions)
        self.decisions = frames[-1].decisions if frames and frames[-1] is self.agenda[-1] else ()

    def renumber(self, sides: Iterable[str | None]) -> None:
        for side in filter(None, sides):
            self._serials[side] = self._serials.get(side, 0) + 1

    # The agenda.

    def push(self, *steps: Step) -> None:
        """Put steps on the agenda, to run next and in this order."""
        self.agenda.extend(reversed(steps))
        for decision in (decision for step in steps if isinstance(step, Waiting) for decision in step.decisions):
            self.corners[Asked.tag] = self.get(Asked).plus(decision)

    def ask(self, *decisions: Decision) -> None:
        self.push(Waiting(decisions))

    def close(self, decision: Decision) -> None:
        for index, step in reversed(list(enumerate(self.agenda))):
            if isinstance(step, Waiting) and decision in step.decisions:
                rest = tuple(other for other in step.decisions if other != decision)
                self.agenda[index : index + 1] = [Waiting(rest)] if rest else []
                return

    def end_phase(self) -> None:
        self.tell(PhaseEnded(self.phase))
        self._checkpoints.append(self.state)

    def end(self, winner: str | None, reason: str, rule: str) -> None:
        sealed = self.get(Seals)
        for seal in (*sealed.void, *sealed.seals):
            self.tell(Unsealed(seal.side, seal.what, seal.value, seal.salt, void=seal in sealed.void))
        self.outcome = Outcome(winner, reason, rule)
        self.agenda = []
        self.end_phase()
        self.tell(GameEnded(winner, reason, rule))

    # The position.

    def set_options(self, options: tuple[str, ...]) -> None:
        self._restore(replace(self.state, options=options))

    def put(self, corner: Corner) -> None:
        self.corners[corner.tag] = corner
        self.memory = {}

    def add(self, id: str, at: str, reduced: bool = False) -> None:
        self.units[id] = self._unit(Piece(id, at, reduced))
        self.memory = {}

    def discard(self, id: str) -> None:
        """Remove a piece as if it had never come."""
        del self.units[id]
        self.memory = {}

    def change(
        self, id: str, *, at: str | None = None, reduced: bool | None = None, marks: tuple[Mark, ...] | None = None
    ) -> Unit:
        was = self.units[id]
        reduced = was.reduced if reduced is None else reduced
        marks = was.marks if marks is None else marks
        self.units[id] = Unit(id, was.side, self._counter(id, marks), at or was.at, reduced, marks)
        self.memory = {}
        return self.units[id]

    def mark(self, ids: Iterable[str], *marks: Mark) -> None:
        for id in ids:
            self.change(id, marks=tuple(sorted({*self.units[id].marks, *marks})))

    def unmark(self, id: str, *marks: Mark) -> None:
        self.change(id, marks=tuple(mark for mark in self.units[id].marks if mark not in marks))

    def unmark_all(self, *marks: Mark) -> None:
        for unit in list(self.units.values()):
            if unit.marks and any(mark in unit.marks for mark in marks):
                self.unmark(unit.id, *marks)

    def set_track(self, track: Track, owner: str, value: int) -> None:
        """Set a marker, which stops at either end of its track."""
        values = self.get(Tracks).values
        value = max(0, min(value, self.components.tracks[track].most))
        self.put(Tracks({**values, track: {**values.get(track, {}), owner: value}}))

    def add_to_track(self, track: Track, owner: str, amount: int, why: str = "", rule: str = "") -> None:
        """Move a track's marker, and announce the change if a reason is given."""
        before = self.track(track, owner)
        self.set_track(track, owner, before + amount)
        if why and (after := self.track(track, owner)) != before:
            self.tell(TrackChanged(track, owner, after - before, after, why, rule))

    # Events, dice and secrets.

    def tell(self, event: Event, only: Iterable[str] | None = None) -> None:
        notice = Notice(event, self.turn, None if only is None else tuple(only))
        self._notices += TOLD(self, notice, (notice,))

    def reveal(self, event: Event) -> None:
        """Tell everyone something that was secret, which cannot be taken back."""
        self._irreversible = True
        self.tell(event)

    def roll(self, modifiers: tuple[Modifier, ...] = (), faces: int = FACES) -> Roll:
        """Roll a public die. The caller shows it in a public event."""
        number = self._next(PUBLIC)
        return Roll(number, self.dice.draw(PUBLIC, number, faces), modifiers, faces)

    def draw_secretly(self, side: str, faces: int) -> int:
        stream = f"hidden:{side}"
        return self.dice.draw(stream, self._next(stream), faces)

    def seal(self, side: str, what: str, value: str) -> None:
        """Announce a secret choice as a salted hash. It is opened when the game ends."""
        stream = f"salt:{side}"
        salt = self.dice.salt(stream, self._next(stream))
        seal = Seal(side, what, seal_digest(salt, value), value, salt)
        self.put(replace(self.get(Seals), seals=(*self.get(Seals).seals, seal)))
        self.tell(Sealed(side, what, seal.digest))

    def unseal(self, what: str) -> None:
        """Open every side's choice of that name before the game's end."""
        sealed = self.get(Seals)
        self.put(replace(sealed, seals=tuple(seal for seal in sealed.seals if seal.what != what)))
        for seal in sealed.seals:
            if seal.what == what:
                self.reveal(Unsealed(seal.side, seal.what, seal.value, seal.salt))

    def _next(self, stream: str) -> int:
        self._irreversible = True
        self._draws[stream] = self._draws.get(stream, 0) + 1
        return self._draws[stream]


def sketch_of(view: View) -> Game:
    """Return a game to try things on, which knows no more than the view."""
    return Game(view.components, view.rules, known_state(view), Dice(""), Ledger())
