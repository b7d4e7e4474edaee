"""Corrections to nuclear release and Nuclear Attack markers."""

import re
from dataclasses import replace

from engine.advanced.state import Nuclear
from engine.core.errors import Illegal
from engine.core.view import View
from engine.notation import find_place
from engine.umpire.correction import Correction, form


@form(
    r"(?:set )?(?:nuclear )?release(?: (on|off))?", "release", "grant nuclear release, or 'release off'", advanced=True
)
def release(view: View, found: re.Match[str]) -> Correction:
    if (granted := found[1] != "off") == view.get(Nuclear).released:
        raise Illegal(f"The Allies have {'nuclear release already' if granted else 'no nuclear release'}")
    what = f"{'Grant' if granted else 'Withdraw'} the Allies' nuclear release"
    return Correction(what, lambda game: game.put(replace(game.get(Nuclear), released=granted)))


@form(
    r"nuclear (?!release|weapons)(?:marker )?(?:at |on )?(.+?)(?: (on|off))?",
    "nuclear 2706",
    "a Nuclear Attack marker, or 'nuclear 2706 off'",
    advanced=True,
)
def fallout(view: View, found: re.Match[str]) -> Correction:
    place = find_place(view, found[1])
    placed = found[2] != "off"
    markers = list(view.get(Nuclear).markers)
    if view.board.kind(place) not in ("land", "sea", "island", "holding", "off-map"):
        raise Illegal(f"No Nuclear Attack marker goes at {view.name(place)}")
    if not placed and place not in markers:
        raise Illegal(f"There is no Nuclear Attack marker at {view.name(place)}")
    basis = str(markers)
    (markers.append if placed else markers.remove)(place)
    what = f"{'Place' if placed else 'Remove'} a Nuclear Attack marker at {view.name(place)}"
    return Correction(what, lambda game: game.put(replace(game.get(Nuclear), markers=tuple(markers))), basis=basis)
