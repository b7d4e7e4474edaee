"""Corrections to mines and beachheads."""

import re

from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.view import View
from engine.notation import find_place
from engine.series.beachheads import BEACHHEAD_REMOVED, beachheads, spare_beachheads
from engine.series.corrections.units import require_element, require_unengaged
from engine.series.naval.mines import MINE_MOST, mine_room, set_mines
from engine.series.state import Seas
from engine.umpire.correction import Correction, form


@form(r"(?:set )?mines (?:at |in )?(.+?) (?:to )?(none|\d(?: \d)?)", "mines strait 2 1", "the markers there, or 'none'")
def mines(view: View, found: re.Match[str]) -> Correction:
    place, markers = find_place(view, found[1]), tuple(int(word) for word in re.findall(r"[1-9]", found[2]))
    room = mine_room(view, place)
    most = view.const(MINE_MOST)
    if not (room or view.get(Seas).mines.get(place)):
        raise Illegal(f"There can be no mines at {view.name(place)}", "SR 7.5.1")
    if len(markers) > room or max(markers, default=0) > most:
        holds = f"{room} marker{'' if room == 1 else 's'}"
        raise Illegal(f"{view.name(place)} holds {holds}, of density up to {most}", "SR 7.5.1")
    what = f"Set the mines at {view.name(place)} to {listed(map(str, markers), 'and') or 'none'}"
    return Correction(what, lambda game: set_mines(game, place, markers), basis=str(view.get(Seas).mines.get(place)))


@form(r"(?:set )?beachhead (?:at )?(.+?)(?: (on|off))?", "beachhead 2608", "or 'beachhead 2608 off'")
def beachhead(view: View, found: re.Match[str]) -> Correction:
    place, placed = find_place(view, found[1]), found[2] != "off"
    if view.board.kind(place) != "land" or not view.board.zone(place):
        raise Illegal(f"{view.name(place)} is not on the coast")
    if placed == (place in beachheads(view)):
        raise Illegal(f"There is {'already a' if placed else 'no'} beachhead at {view.name(place)}")
    if not placed:
        id = beachheads(view)[place].id
        require_unengaged(view, id)
        return Correction(f"Remove the beachhead at {view.name(place)}", lambda game: _take_back(game, id))
    counters = view.components.counters.values()
    unused = [counter.id for counter in counters if counter.beachhead and counter.id not in view.units]
    if not unused:
        raise Illegal("Every beachhead is on the map", "SR 8.5.8.2", "Remove one first.")
    id = next(iter(spare_beachheads(view, view.allied)), unused[0])
    require_element(view, id, place)
    return Correction(f"Place a beachhead at {view.name(place)}", lambda game: game.add(id, place))


def _take_back(game: Game, id: str) -> None:
    """Remove a beachhead so that it may be placed again at once."""
    game.discard(id)
    BEACHHEAD_REMOVED(game, None)
