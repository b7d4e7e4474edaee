"""A voyage's other way: by the map's hexes in place of the sea boxes, or the reverse (SR 8.5.6.4, 8.5.7)."""

from dataclasses import replace

from engine.components.board import Board, kept_with_board
from engine.core.errors import Illegal
from engine.core.view import View
from engine.series.naval.control import enemy_ships
from engine.series.naval.mines import minefields
from engine.series.naval.voyages import Voyage, course
from engine.series.state import Seas
from engine.series.territory import in_play


@kept_with_board(most=16)
def _border(board: Board, zone: str, other: str) -> tuple[str, ...]:
    """Return a zone's sea hexes that adjoin the other's."""
    beyond = set(board.waters(other))
    return tuple(hex for hex in board.waters(zone) if beyond.intersection(board.neighbours(hex)))


def _safest_border_hex(view: View, side: str, zone: str, other: str) -> str:
    mined = minefields(view.board, view.get(Seas).mines)
    watched = {ship.at for ship in enemy_ships(view, side)}
    hexes = (hex for hex in _border(view.board, zone, other) if in_play(view, hex))
    return min(hexes, key=lambda hex: (mined.get(hex, 0), hex in watched), default="")


def by_the_coast(view: View, voyage: Voyage) -> Voyage | None:
    """Return the voyage as it would go by the coast, if it joins a hex of one zone to a box that is beyond another."""
    board = view.board
    start = view.place_of(view.units[voyage.units[0]])
    hexes = [end for end in (start, voyage.to) if end in board.hexes]
    if voyage.via or len(hexes) != 1 or not (home := board.zone(hexes[0])):
        return None
    zone = next((zone for zone in map(board.zone, voyage.waters) if zone not in ("", home)), "")
    if not zone or not (border := _safest_border_hex(view, voyage.side, zone, home)):
        return None
    inshore = board.box_in(zone, "inshore")
    if start in board.hexes:
        entered = course(board, inshore, voyage.to)
        via = (border, *entered, voyage.to)
    else:
        entered = tuple(box for box in course(board, start, inshore) if box != start)
        via = (*entered, border, voyage.to)
    return replace(voyage, entered=entered, via=tuple(dict.fromkeys(via)))


def require_coast(view: View, voyage: Voyage, rule: str) -> None:
    if not by_the_coast(view, voyage):
        advice = "'coast' is for a voyage between a hex and a box that passes from one gulf to the other."
        raise Illegal("This voyage has no other way along the coast", rule, advice)


def by_the_boxes(voyage: Voyage) -> Voyage | None:
    """Return sea transport as it would go through the sea boxes, if it would otherwise keep to the hexes (SR 8.5.7)."""
    return None if voyage.via or voyage.entered else replace(voyage, entered=voyage.waters)


def require_boxes(voyage: Voyage, rule: str) -> None:
    if not by_the_boxes(voyage):
        advice = "'offshore' is for a voyage from one hex to another."
        raise Illegal("This voyage has no other way through the sea boxes", rule, advice)
