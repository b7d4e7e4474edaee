"""The Out of Supply and Isolated markers: when they count, and putting them on and off."""

from collections.abc import Sequence
from typing import Literal

from engine.advanced.state import ISOLATED, UNSUPPLIED
from engine.advanced.supply.events import SupplyChanged
from engine.core.game import Game
from engine.core.view import Unit, View
from engine.series.state import BY_AIR, BY_ASSAULT


def in_the_field(view: View, place: str) -> bool:
    """Return whether supply matters in a place. It does not in a box or aboard ship (SR 19.1.3, GSR 11.3)."""
    return view.board.kind(place) in ("land", "island")


def out_of_supply(view: View, unit: Unit) -> bool:
    """Return whether a unit has an Out of Supply marker that counts."""
    return UNSUPPLIED in unit.marks and in_the_field(view, unit.at)


def isolated(view: View, unit: Unit) -> bool:
    """Return whether a unit has an Isolated marker that counts."""
    return ISOLATED in unit.marks and in_the_field(view, unit.at)


def just_landed(unit: Unit) -> bool:
    """Return whether a unit has dropped, flown by helicopter or assaulted a beach in this turn."""
    return BY_AIR in unit.marks or BY_ASSAULT in unit.marks


def set_marks(
    game: Game,
    units: Sequence[Unit],
    state: Literal["supplied", "unsupplied", "isolated", "relieved"],
    rule: str = "SR 19.5",
) -> None:
    """Put a marker on units that are all of one side, or take it off."""
    marker = UNSUPPLIED if state in ("supplied", "unsupplied") else ISOLATED
    for unit in units:
        if state in ("unsupplied", "isolated"):
            game.mark([unit.id], marker)
        else:
            game.unmark(unit.id, marker)
    if units:
        game.tell(SupplyChanged(units[0].side, tuple(unit.id for unit in units), state, rule))
