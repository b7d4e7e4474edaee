"""Laying and clearing mines (BR 4.8)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.ruleset import Gather, Rules
from engine.core.view import View
from engine.series.events import MinesChanged
from engine.series.naval.control import sea_control, warships
from engine.series.naval.voyages import sea_box
from engine.series.rolls import roll_at_most
from engine.series.state import Seas

RULES = Rules(rank=260)

MINE_CLEARED = Constant("mine-cleared")
MINE_SHIP = Constant("mine-ship")


@dataclass(frozen=True, slots=True)
class Sweep:
    """A sweep is one roll against the densest marker in a place. `ship` is whether a ship helps."""

    place: str
    ship: bool
    rule: str


SWEEPS: Gather[str, Sweep] = Gather()


def mines(view: View, place: str) -> tuple[int, ...]:
    return view.get(Seas).mines.get(place, ())


def set_mines(game: Game, place: str, markers: tuple[int, ...]) -> None:
    seas, markers = game.get(Seas), tuple(sorted(filter(None, markers), reverse=True))
    game.put(replace(seas, mines={at: there for at, there in {**seas.mines, place: markers}.items() if there}))
    game.tell(MinesChanged(place, markers, laid=sum(markers) > sum(seas.mines.get(place, ()))))


@RULES.on(SWEEPS)
def open_water(view: View, side: str) -> Iterator[Sweep]:
    """Yield one roll for each mined box or hex where the side has control or a ship."""
    for place in view.get(Seas).mines:
        ship = any(unit.side == side and unit.at == place for unit in warships(view))
        if view.board.zone(place) and (ship or sea_control(view, sea_box(view.board, place)) == side):
            yield Sweep(place, ship, "BR 4.8")


@RULES.step("clear-mines")
def clear_mines(game: Game, side: str) -> None:
    for sweep in SWEEPS(game, side):
        roll_to_clear(game, sweep)


def roll_to_clear(game: Game, sweep: Sweep) -> None:
    if markers := mines(game, sweep.place):
        modifiers = (Modifier(game.const(MINE_SHIP), "ship there", sweep.rule),) if sweep.ship else ()
        what, results = f"Mine clearing, {game.name(sweep.place)}", ("a marker falls a level", "no effect")
        if roll_at_most(game, game.const(MINE_CLEARED), what, results, sweep.rule, modifiers):
            set_mines(game, sweep.place, (markers[0] - 1, *markers[1:]))
