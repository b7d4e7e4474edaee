"""Routes over the Strategic Display, and contested sea movement (BR 4.1, 4.3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from engine.components.board import Board
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.ruleset import Gather, Modifiers, Rules, Trigger, Value
from engine.core.state import Step
from engine.core.view import Unit, View
from engine.series.casualties import TakeLosses
from engine.series.events import VoyageRolled
from engine.series.naval.control import sea_control, warships
from engine.series.state import CONTESTED, Conditions, Seas
from engine.series.territory import relocate

RULES = Rules(rank=220)

Result = Literal["arrives", "aborts", "aborts-with-loss"]

VOYAGE_ARRIVES = Constant("voyage-arrives")
VOYAGE_LOSS = Constant("voyage-loss")
VOYAGE_WARSHIP = Constant("voyage-warship")
VOYAGE_INSHORE = Constant("voyage-inshore")
VOYAGE_SUPREMACY = Constant("voyage-supremacy")


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Voyage(Step):
    """`waters` is every sea box on the way, and `entered` those of them that it was not already in.

    One with a `via` goes by exactly those places, and does not have to stop in an Inshore Box.
    """

    tag = "voyage"
    side: str
    units: tuple[str, ...]
    manner: Literal["sail", "sealift"]
    to: str
    waters: tuple[str, ...]
    entered: tuple[str, ...]
    via: tuple[str, ...] = ()

    @property
    def places(self) -> tuple[str, ...]:
        return self.via or tuple(dict.fromkeys((*self.entered, self.to)))

    def run(self, game: Game) -> None:
        result = contested_roll(game, self) if HAZARDS(game, self) else "arrives"
        if result == "arrives":
            self.arrive(game)
        else:
            TURNED_BACK(game, (self, result))
        VOYAGE_ENDED(game, self)

    def arrive(self, game: Game) -> None:
        if legs := LEGS(game, self):
            game.push(*legs)
        else:
            relocate(game, self.units, (game.units[self.units[0]].at, *self.places), self.manner)


# For an option to send a voyage another way, or refuse it.
ROUTE: Value[None, Voyage] = Value()
# Steps that take a voyage to its end, in place of one move.
LEGS: Gather[Voyage, Step] = Gather()
# Each thing that makes a voyage contested.
HAZARDS: Gather[Voyage, str] = Gather()
HOSTILE_WATERS: Value[Voyage, list[str]] = Value()
VOYAGE_MODIFIERS: Modifiers[Voyage] = Modifiers()
# The places whose ships have a say in the roll.
COVERING_WATERS: Value[Voyage, set[str]] = Value()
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
    paths: list[tuple[str, ...]] = [(sea_box(board, start),)]
    last = sea_box(board, end)
    for path in paths:
        if path[-1] == last:
            return path
        box = board.boxes.get(path[-1])
        paths += ((*path, onward) for onward in (box.adjacent if box else ()) if onward not in path)
    return ()


def cargo(view: View, voyage: Voyage) -> list[Unit]:
    units = view.pick(voyage.units) if voyage.manner == "sealift" else [u for id in voyage.units for u in view.at(id)]
    return [unit for unit in units if unit.counter.ground] or units


def put_to_sea(game: Game, voyage: Voyage) -> None:
    game.push(voyage)
    PUTTING_TO_SEA(game, voyage)


def result_for(view: View, total: int) -> Result:
    if total <= view.const(VOYAGE_ARRIVES):
        return "arrives"
    return "aborts-with-loss" if total >= view.const(VOYAGE_LOSS) else "aborts"


def contested_roll(game: Game, voyage: Voyage) -> Result:
    roll = game.roll(VOYAGE_MODIFIERS(game, voyage))
    result = result_for(game, roll.total)
    may_continue = game.scenario.advanced and bool(voyage.units)
    if result == "aborts-with-loss" and not (cargo(game, voyage) or may_continue):
        result = "aborts"
    game.tell(VoyageRolled(voyage.side, voyage.units, voyage.to, roll, result, may_continue))
    return result


@RULES.on(TURNED_BACK)
def lost_at_sea(game: Game, outcome: tuple[Voyage, Result]) -> None:
    voyage, result = outcome
    if result == "aborts-with-loss":
        game.push(TakeLosses(tuple(unit.id for unit in cargo(game, voyage)), 1, "", "lost at sea", "BR 4.3"))


@RULES.on(HAZARDS)
def unfriendly_or_mined(view: View, voyage: Voyage) -> Iterator[str]:
    for box in HOSTILE_WATERS(view, voyage, [box for box in voyage.entered if sea_control(view, box) != voyage.side]):
        yield f"{view.name(box)} is not friendly"
    yield from (f"{view.name(place)} is mined" for place in _mined(view, voyage))


def _mined(view: View, voyage: Voyage) -> dict[str, int]:
    """A side knows the way through its own mines, and only the non-Allied side lays any (GSR 5.5.5)."""
    mines = view.get(Seas).mines if voyage.side == view.allied else {}
    return {place: sum(mines[place]) for place in voyage.places if place in mines}


@RULES.on(VOYAGE_MODIFIERS)
def contested_sea_movement_chart(view: View, voyage: Voyage) -> Iterator[Modifier]:
    def helping(side: str, constant: Constant) -> int:
        return view.const(constant) * (-1 if side == voyage.side else 1)

    inshore, conditions = view.board.box_in(view.board.zone(voyage.to), "inshore"), view.get(Conditions)
    waters = COVERING_WATERS(view, voyage, {voyage.to, inshore})
    for ship in warships(view):
        if ship.counter.kind != "amph" and (ship.id in voyage.units or ship.at in waters):
            yield Modifier(helping(ship.side, VOYAGE_WARSHIP), ship.name, "BR 4.3")
    if inshore and (control := sea_control(view, inshore)) != CONTESTED:
        yield Modifier(helping(control, VOYAGE_INSHORE), "control of the Inshore Box", "BR 4.3")
    if conditions.air_level == "supremacy":
        yield Modifier(helping(conditions.air_holder, VOYAGE_SUPREMACY), "air supremacy", "BR 4.3")
    for density in _mined(view, voyage).values():
        yield Modifier(density, "mines", "BR 4.8")
