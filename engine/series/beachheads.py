"""Beachheads as counters (SR 8.5.8.2, 8.5.8.4): where they are, which are free, and how they come and go.

A beachhead is a piece of its own kind. It holds and defends its hex as a ground unit does, but never moves.
"""

from dataclasses import dataclass, field

from engine.components.vocabulary import Constant
from engine.core.game import Game
from engine.core.ruleset import Trigger, Value
from engine.core.state import Corner
from engine.core.view import Unit, View, remembered
from engine.series.events import BeachheadChanged

BEACHHEAD_DELAY = Constant("beachhead-delay")
BEACHHEAD_UNSUPPLIED = Constant("beachhead-unsupplied")

# Whether a beachhead is on its supplied side, in a game that has supply.
BEACHHEAD_SUPPLIED: Value[Unit, bool] = Value()
BEACHHEAD_REMOVED: Trigger[None] = Trigger()


@dataclass(frozen=True, slots=True)
class SpentBeachheads(Corner):
    """This maps each beachhead that has been removed to the turn from which it may be placed again."""

    tag = "spent-beachheads"
    until: dict[str, int] = field(default_factory=dict)


@remembered
def beachheads(view: View) -> dict[str, Unit]:
    """Return the beachheads on the map, by their hexes."""
    return {unit.at: unit for unit in view.units.values() if unit.counter.beachhead and unit.in_play}


def has_beachhead(view: View, side: str, place: str) -> bool:
    found = beachheads(view).get(place)
    return found is not None and found.side == side


@remembered
def spare_beachheads(view: View, side: str) -> list[str]:
    """Return the side's beachheads that are neither on the map nor waiting to come back (SR 8.5.8.2.1)."""
    until = view.get(SpentBeachheads).until
    own = (each.id for each in view.components.counters.values() if each.beachhead and view.side_of(each) == side)
    return [id for id in own if id not in view.units and until.get(id, 0) <= view.turn]


def returned_beachheads(view: View, side: str) -> list[str]:
    """Return the spare ones that have been on the map before."""
    return [id for id in spare_beachheads(view, side) if id in view.get(SpentBeachheads).until]


def beachhead_efficiency(view: View, beachhead: Unit) -> int:
    """Return the rating on the side of the counter that is showing (SR 8.5.8.4)."""
    return beachhead.face.efficiency if BEACHHEAD_SUPPLIED(view, beachhead, True) else view.const(BEACHHEAD_UNSUPPLIED)


def place_beachhead(game: Game, side: str, place: str, returned: bool = False) -> None:
    """One that has `returned` can go to more places than a new one (SR 8.5.8.2.1), so it is otherwise kept for last."""
    back = returned_beachheads(game, side)
    new = [id for id in spare_beachheads(game, side) if id not in back]
    game.add((back if returned else new or back)[0], place)
    game.tell(BeachheadChanged(side, place, placed=True))


def remove_beachhead(game: Game, place: str, why: str = "") -> None:
    beachhead = beachheads(game)[place]
    game.tell(BeachheadChanged(beachhead.side, place, placed=False, why=why, back=return_turn(game)))
    set_aside(game, beachhead.id)


def return_turn(view: View) -> int:
    """Return the turn from which a beachhead that is removed now may be placed again."""
    return view.turn + view.const(BEACHHEAD_DELAY)


def set_aside(game: Game, id: str) -> None:
    """Take a beachhead out of the game until its turn comes round (SR 8.5.8.2.1)."""
    game.discard(id)
    game.put(SpentBeachheads({**game.get(SpentBeachheads).until, id: return_turn(game)}))
    BEACHHEAD_REMOVED(game, None)
