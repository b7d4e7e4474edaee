"""Routes over the Strategic Display, and the rolls of a voyage, place by place (SR 8.5.6.2, 8.5.6.4.1)."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from engine.components.board import Board, kept_with_board
from engine.components.vocabulary import Constant
from engine.core.game import Game
from engine.core.ruleset import Gather, Modifiers, Rules, Trigger, Value
from engine.core.state import Step
from engine.core.view import Unit, View
from engine.series.casualties import TakeLosses
from engine.series.events import VoyageRolled
from engine.series.territory import relocate

RULES = Rules(rank=220)
RULE = "SR 8.5.6.4.1"

Manner = Literal["sail", "sealift"]
Result = Literal["arrives", "aborts", "aborts-with-loss"]

VOYAGE_ARRIVES = Constant("voyage-arrives")
VOYAGE_LOSS = Constant("voyage-loss")


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Voyage(Step):
    """The units stay where they are until the last roll is passed.

    `waters` is the chain of sea boxes between its two ends, and `entered` has those that it really enters. One with a
    `via` goes by exactly those places. `berths` has a sea hex for each ship of a stack that spreads out at the end.
    `passed` counts the stages that are behind it. `quay` is the port or the beachhead, if its cargo was sent to one.
    `prepared` counts the stages that have had what comes before their roll.
    """

    tag = "voyage"
    side: str
    units: tuple[str, ...]
    manner: Manner
    to: str
    waters: tuple[str, ...]
    entered: tuple[str, ...]
    via: tuple[str, ...] = ()
    berths: tuple[str, ...] = ()
    passed: int = 0
    quay: str = ""
    prepared: int = 0

    @property
    def places(self) -> tuple[str, ...]:
        return self.via or tuple(dict.fromkeys((*self.entered, self.to)))

    def run(self, game: Game) -> None:
        if not (self.passed or self.prepared):
            game.push(VoyageEnd(self))
        for stage in contested_stages(game, self):
            if stage.number >= self.prepared and (steps := BEFORE_THE_ROLL(game, stage)):
                game.push(*steps, replace(self, passed=stage.number, prepared=stage.number + 1))
                return
            if (result := contested_roll(game, stage)) != "arrives":
                TURNED_BACK(game, (replace(self, passed=stage.number + 1), result))
                return
        self._arrive(game)

    def _arrive(self, game: Game) -> None:
        start = game.units[self.units[0]].at
        if legs := LEGS(game, self):
            game.push(*legs)
        elif self.berths:
            for id, berth in zip(self.units, self.berths, strict=True):
                relocate(game, [id], (start, berth), self.manner)
        else:
            relocate(game, self.units, (start, *self.places), self.manner)


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class VoyageEnd(Step):
    """This waits under all that a voyage brings on, whether it arrives or not."""

    tag = "voyage-end"
    voyage: Voyage

    def run(self, game: Game) -> None:
        VOYAGE_ENDED(game, self.voyage)


@dataclass(frozen=True, slots=True)
class Stage:
    """A voyage enters one location in each stage, and makes at most one roll for it.

    The location is a box, or else the `places` that it enters along one zone's coast.
    """

    voyage: Voyage
    number: int
    start: str
    places: tuple[str, ...]

    @property
    def to(self) -> str:
        return self.places[-1]

    @property
    def ends(self) -> tuple[str, ...]:
        """Return the places that can make it contested. Any start but the first has had a roll of its own."""
        return self.places if self.number else (self.start, *self.places)


# For an option to send a voyage another way, or refuse it.
ROUTE: Value[None, Voyage] = Value()
# Steps that take a voyage to its end, in place of one move.
LEGS: Gather[Voyage, Step] = Gather()
# Each thing that makes a stage contested.
HAZARDS: Gather[Stage, str] = Gather()
# Whether a voyage makes no roll whatever it meets.
MOVES_FREELY: Value[Voyage, bool] = Value()
# After a failed roll: whether it can go on at a price, and whether the worst result costs its cargo a step.
MAY_SAIL_ON: Value[Voyage, bool] = Value()
LOSES_CARGO: Value[Voyage, bool] = Value()
BEFORE_THE_ROLL: Gather[Stage, Step] = Gather()
VOYAGE_MODIFIERS: Modifiers[Stage] = Modifiers()
PUTTING_TO_SEA: Trigger[Voyage] = Trigger()
VOYAGE_ENDED: Trigger[Voyage] = Trigger()
TURNED_BACK: Trigger[tuple[Voyage, Result]] = Trigger()


def sea_box(board: Board, place: str) -> str:
    """Return the box that a place opens on."""
    kind = board.kind(place)
    if kind in ("land", "sea", "island"):
        return board.box_in(board.zone(place), "inshore")
    return board.box_in(board.zone(place), "at-sea") if kind == "holding" and board.zone(place) else place


def course(board: Board, start: str, end: str) -> tuple[str, ...]:
    """Return the boxes from one place's to another's, both included, or none if they are not joined."""
    return _chain(board, sea_box(board, start), sea_box(board, end))


@kept_with_board(most=1024)
def _chain(board: Board, first: str, last: str) -> tuple[str, ...]:
    paths: list[tuple[str, ...]] = [(first,)]
    for path in paths:
        if path[-1] == last:
            return path
        box = board.boxes.get(path[-1])
        paths += ((*path, onward) for onward in (box.adjacent if box else ()) if onward not in path)
    return ()


def plot(view: View, side: str, units: tuple[str, ...], manner: Manner, to: str) -> Voyage:
    """Return the voyage of units that are together. From one hex to another it keeps to the coast (SR 8.5.6.4)."""
    start = view.place_of(view.units[units[0]])
    waters = course(view.board, start, to)
    coasting = start in view.board.hexes and to in view.board.hexes
    entered = () if coasting else tuple(box for box in waters if box != start)
    return ROUTE(view, None, Voyage(side, units, manner, to, waters, entered))


def stages(view: View, voyage: Voyage) -> list[Stage]:
    board = view.board

    def location(place: str) -> str:
        return f"coast of {board.zone(place)}" if place in board.hexes else place

    start = view.place_of(view.units[voyage.units[0]]) if voyage.units else voyage.waters[0]
    found: list[Stage] = []
    # The way to a helicopter's base inland is not by sea (SR 6.5.6).
    by_sea = (at for at in (*voyage.places, *voyage.berths) if at not in board.hexes or board.zone(at))
    for _, places in groupby(dict.fromkeys(by_sea), location):
        found.append(Stage(voyage, len(found), start, tuple(places)))
        start = found[-1].to
    return found


def contested_stages(view: View, voyage: Voyage) -> list[Stage]:
    """Return the stages still ahead of a voyage that take a roll."""
    if MOVES_FREELY(view, voyage, False):
        return []
    return [stage for stage in stages(view, voyage)[voyage.passed :] if HAZARDS(view, stage)]


def cargo(view: View, voyage: Voyage) -> list[Unit]:
    return view.pick(voyage.units) if voyage.manner == "sealift" else [u for id in voyage.units for u in view.at(id)]


def loses_cargo(view: View, voyage: Voyage) -> bool:
    return LOSES_CARGO(view, voyage, bool(cargo(view, voyage)))


def put_to_sea(game: Game, voyage: Voyage) -> None:
    game.push(voyage)
    PUTTING_TO_SEA(game, voyage)


def result_for(view: View, total: int) -> Result:
    if total <= view.const(VOYAGE_ARRIVES):
        return "arrives"
    return "aborts-with-loss" if total >= view.const(VOYAGE_LOSS) else "aborts"


def contested_roll(game: Game, stage: Stage) -> Result:
    voyage = stage.voyage
    roll = game.roll(VOYAGE_MODIFIERS(game, stage))
    result = result_for(game, roll.total)
    may_continue = MAY_SAIL_ON(game, voyage, False)
    if result == "aborts-with-loss" and not (loses_cargo(game, voyage) or may_continue):
        result = "aborts"
    game.tell(VoyageRolled(voyage.side, voyage.units, stage.places[0], roll, result, may_continue))
    return result


@RULES.on(TURNED_BACK)
def lost_at_sea(game: Game, outcome: tuple[Voyage, Result]) -> None:
    """The loss falls on what is carried, since ships take none (SR 7.3.4)."""
    voyage, result = outcome
    if result == "aborts-with-loss":
        game.push(TakeLosses(tuple(unit.id for unit in cargo(game, voyage)), 1, "", "lost at sea", RULE))
