"""Corrections to submarine markers. A marker goes by its owner's number, which says nothing of what it is."""

import re
from typing import Any

from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.state import ELIMINATED
from engine.core.view import View
from engine.notation import find_place
from engine.options.submarines import OPTION, pool
from engine.options.submarines.navies import NAVIES, open_seas
from engine.series.state import side_name
from engine.umpire.correction import Correction, form, read_side

_MARKER = r"(?:sub|submarine) (\S+) (\d{1,3})"


def _correction(view: View, found: re.Match[str], what: str, **changes: Any) -> Correction:
    """Where a marker is and what it is are secrets, so nothing here may depend on them."""
    side, number = read_side(view, found[1]), int(found[2])
    if not pool.markers(view):
        raise Illegal("This game has no submarine markers")
    if not pool.numbered(view, side, number):
        raise Illegal(f"The {side_name(side)} markers are numbered 1 to {len(pool.markers(view, side))}")

    def change(game: Game) -> None:
        if marker := pool.numbered(game, side, number):
            pool.change(game, marker, **changes)

    return Correction(what.format(f"{side_name(side)} sub {number}"), change)


@form(
    rf"{_MARKER} (?:to|at|in) (.+)",
    "sub allied 3 to gulf-sea",
    "a submarine marker, even a sunken one",
    advanced=True,
    needs=OPTION.id,
)
def move(view: View, found: re.Match[str]) -> Correction:
    place = find_place(view, found[3])
    nations = {each.nation for each in pool.markers(view, read_side(view, found[1]))}
    if any(place not in (*open_seas(view, nation), NAVIES[nation].port) for nation in nations):
        raise Illegal(f"That side's submarine markers can't be in {view.name(place)}")
    return _correction(view, found, f"Put {{}} in {view.name(place)}", at=place, bound="", due=0)


@form(
    rf"{_MARKER} strike ([0-2])",
    "sub allied 3 strike 1",
    "0 takes its Strike marker off",
    advanced=True,
    needs=OPTION.id,
)
def strike(view: View, found: re.Match[str]) -> Correction:
    return _correction(view, found, f"Set the Strike marker of {{}} to {found[3]}", strikes=int(found[3]))


@form(
    rf"{_MARKER} (revealed|hidden|sunk)",
    "sub allied 3 hidden",
    "or revealed, or sunk for no points",
    advanced=True,
    needs=OPTION.id,
)
def turn(view: View, found: re.Match[str]) -> Correction:
    what = f"Mark {{}} as {found[3]}"
    if found[3] == "sunk":
        return _correction(view, found, what, at=ELIMINATED, bound="", committed=False, hit=False, picket=False)
    return _correction(view, found, what, revealed=found[3] == "revealed", picket=False)
