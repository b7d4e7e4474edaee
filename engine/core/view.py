"""The state with the secrets taken out. Legality, paths and odds are all computed from one of these."""

from collections.abc import Callable, Hashable, Iterable
from copy import copy
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, TypeVarTuple, cast

from engine.components import Components
from engine.components.counters import Counter, Face
from engine.components.scenario import Fixed
from engine.components.vocabulary import Constant, Mark, Track
from engine.core.errors import Illegal
from engine.core.ruleset import Rules
from engine.core.state import (
    ARRIVING,
    ELIMINATED,
    SAG_SIDE,
    SECOND_FORM,
    Allegiances,
    Corner,
    Decision,
    Outcome,
    Overtime,
    Piece,
    State,
    Tracks,
    Waiting,
    read_option,
)

A = TypeVarTuple("A")
C = TypeVar("C", bound=Corner)
P = ParamSpec("P")
T = TypeVar("T")

_UNKNOWN = object()
_MOST_UNCHANGING = 4096


@dataclass(frozen=True, slots=True)
class Unit:
    """A unit is a piece together with its counter."""

    id: str
    side: str
    counter: Counter
    at: str
    reduced: bool
    marks: tuple[Mark, ...]

    @property
    def face(self) -> Face:
        return self.counter.reduced if self.reduced and self.counter.reduced else self.counter.full

    @property
    def name(self) -> str:
        return self.counter.name

    @property
    def steps(self) -> int:
        return 0 if self.at == ELIMINATED else 2 if self.counter.reduced and not self.reduced else 1

    @property
    def in_play(self) -> bool:
        return self.at not in (ARRIVING, ELIMINATED)

    @property
    def piece(self) -> Piece:
        return Piece(self.id, self.at, self.reduced, self.marks)


def remembered(fact: Callable[Concatenate["View", P], T]) -> Callable[Concatenate["View", P], T]:
    """Work a fact out once for a position. Every side's view shares the answer, so it must be a public fact."""

    @wraps(fact)
    def recall(view: "View", /, *arguments: P.args, **named: P.kwargs) -> T:
        key = (fact, arguments, *named.items()) if named else (fact, arguments)
        known: T = view.memory.get(key, _UNKNOWN)
        if known is _UNKNOWN:
            known = view.memory[key] = fact(view, *arguments, **named)
        return known

    return recall


def unchanging(fact: Callable[["View", *A], T]) -> Callable[["View", *A], T]:
    """Work a fact out once for every game of a scenario. It is shown an empty board, so it can hold nothing of one."""

    @wraps(fact)
    def recall(view: "View", /, *arguments: *A) -> T:
        memory, key = view.components.memory, (fact, view.rules, view.scenario.id, view.options, arguments)
        known: T = memory.get(key, _UNKNOWN)
        if known is _UNKNOWN:
            if len(memory) >= _MOST_UNCHANGING:
                memory.clear()
            empty = View(view.components, view.rules, State(view.scenario.id, view.options))
            known = memory[key] = fact(empty, *arguments)
        return known

    return recall


class _Untouched(dict[type[Corner], Corner]):
    """Corners never change, so one of each kind serves every game that has none of its own."""

    def __missing__(self, corner: type[Corner]) -> Corner:
        return self.setdefault(corner, corner())


_UNTOUCHED = _Untouched()


class View:
    """A view belongs to a `side`, or to the public if that is None. `serial` numbers that side's present decision."""

    side: str | None = None
    serial = 0

    def __init__(self, components: Components, rules: Rules, state: State) -> None:
        self.components = components
        self.rules = rules
        self.board = components.board
        self.charts = components.charts
        self.scenario = components.scenarios[state.scenario].under(state.options)
        # The side that plays by the Allies' rules. Every other plays by the non-Allied ones.
        self.allied = self.scenario.side_of.get("US", "allied")
        self.options = state.options
        self.turn = state.turn
        self.phase = state.phase
        self.outcome: Outcome | None = state.outcome
        self.corners = {corner.tag: corner for corner in state.corners}
        self.units = {piece.id: self._unit(piece) for piece in state.pieces}
        self.decisions: tuple[Decision, ...] = ()
        # Those that are open, and those that they have interrupted.
        self.pending: tuple[Decision, ...] = ()
        self.memory: dict[Hashable, Any] = {}

    def _unit(self, piece: Piece) -> Unit:
        counter = self._counter(piece.id, piece.marks)
        marks = cast("tuple[Mark, ...]", piece.marks)
        return Unit(piece.id, self.side_of(counter), counter, piece.at, piece.reduced, marks)

    def _counter(self, id: str, marks: tuple[str, ...]) -> Counter:
        if SAG_SIDE in marks:
            return self.components.counters[id].as_sag()
        forms = self.components.second_forms
        return forms[id] if SECOND_FORM in marks and id in forms else self.components.counters[id]

    def side_of(self, counter: Counter) -> str:
        if Allegiances.tag in self.corners and (side := self.get(Allegiances).branches.get(counter.branch)):
            return side
        return self.scenario.side_of[counter.nation]

    def camp(self, side: str) -> str:
        """Return whose figures a side uses, where the rules give one for the Allies and one for the rest."""
        return "allied" if side == self.allied else "non-allied"

    @property
    def decision(self) -> Decision | None:
        """Return the decision that this view's side owes."""
        for decision in self.decisions:
            if decision.side == self.side:
                return decision
        return None

    @property
    def waiting(self) -> tuple[str, ...]:
        return tuple(decision.side for decision in self.decisions)

    @property
    def last_turn(self) -> int:
        return self.scenario.turns + self.get(Overtime).turns

    def get(self, corner: type[C]) -> C:
        return self.corners.get(corner.tag) or _UNTOUCHED[corner]  # type: ignore[return-value]

    def track(self, track: Track, owner: str) -> int:
        return self.get(Tracks).values.get(track, {}).get(owner, 0)

    def const(self, constant: Constant) -> int:
        return self.components.constants[constant].value

    def fixed(self, name: Fixed, owner: str = "") -> str:
        """Return what the scenario's special rules fix for this turn, or nothing."""
        return self.scenario.fixed(name, self.turn, owner)

    def option(self, id: str) -> str | None:
        """Return an option's value, which is empty where it has no choice, or None if it is off."""
        for option in self.options:
            name, value = read_option(option)
            if name == id:
                return value
        return None

    def enemy(self, side: str) -> str:
        """Return the side's first enemy, for the rules that are written for two sides."""
        return self.scenario.enemies(side)[0]

    def hostile(self, side: str, other: str) -> bool:
        return other != side and (other in self.scenario.sides or other in self.scenario.unseated)

    def at(self, place: str) -> tuple[Unit, ...]:
        """Return the units in a place, or aboard a ship."""
        return self.stacks().get(place, ())

    def stacks(self) -> dict[str, tuple[Unit, ...]]:
        # Remembered, but asked for too often to go through the decorator.
        stacks: dict[str, tuple[Unit, ...]] | None = self.memory.get(Unit)
        if stacks is None:
            stacks = {}
            for unit in self.units.values():
                stacks[unit.at] = stacks[unit.at] + (unit,) if unit.at in stacks else (unit,)
            self.memory[Unit] = stacks
        return stacks

    def forces(self, side: str) -> list[Unit]:
        return list(self._forces(side))

    @remembered
    def _forces(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side and unit.at not in (ARRIVING, ELIMINATED)]

    def place_of(self, unit: Unit) -> str:
        """Return where the unit is, or where its ship is."""
        return self.units[unit.at].at if unit.at in self.units else unit.at

    def pick(self, ids: Iterable[str]) -> list[Unit]:
        return [self.units[id] for id in ids]

    def own(self, side: str, ids: Iterable[str]) -> list[Unit]:
        """Return the units that an order names, if they are that side's to command."""
        units: dict[str, Unit] = {}
        for id in ids:
            counter, unit = self.components.counters.get(id), self.units.get(id)
            name = counter.name if counter else id
            if counter and self.side_of(counter) != side:
                raise Illegal(f"{name} is not your unit")
            if unit is None or not unit.in_play:
                raise Illegal(f"{name} {'has been eliminated' if unit and not unit.steps else 'is not in play'}")
            if id in units:
                raise Illegal(f"{name} is named twice")
            units[id] = unit
        return list(units.values())

    def name(self, id: str) -> str:
        """Return the name of a unit or a place."""
        counter = self.components.counters.get(id)
        return counter.name if counter else self.board.name(id)


def _fresh(view: View) -> View:
    other = copy(view)
    other.memory = {}
    return other


def known_state(view: View) -> State:
    """Return the state as the view knows it, with only the open and interrupted decisions on its agenda."""
    interrupted = tuple(decision for decision in view.pending if decision not in view.decisions)
    agenda = tuple(Waiting(decisions) for decisions in (interrupted, view.decisions) if decisions)
    units, corners = tuple(unit.piece for unit in view.units.values()), tuple(view.corners.values())
    return State(view.scenario.id, view.options, view.turn, view.phase, agenda, units, corners)


def as_side(view: View, side: str) -> View:
    """Return a view with the same knowledge, as if it were that side's."""
    other = copy(view)
    other.side = side
    return other


def with_units(view: View, units: Iterable[Unit]) -> View:
    other = _fresh(view)
    other.units = {**view.units, **{unit.id: unit for unit in units}}
    return other


def with_corner(view: View, *corners: Corner) -> View:
    other = _fresh(view)
    other.corners = view.corners | {corner.tag: corner for corner in corners}
    return other
