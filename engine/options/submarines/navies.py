"""The submarine markers of this theater, and where they may be (SS1 1.1.5, 1.1.6, SS4 4.23)."""

from dataclasses import dataclass

from engine.components.vocabulary import Constant, Constants, Track
from engine.core.errors import Illegal, listed
from engine.core.state import ELIMINATED
from engine.core.view import View
from engine.iran.state import DIEGO_GARCIA, IRAN
from engine.options.submarines.pool import CUP, DUMMY, Boat, Marker, markers, numbered
from engine.series.naval.voyages import sea_box

MARKERS, DUMMIES, COMBINED = "ss1-1.0", "ss1-1.4", "ss1-2.0"
# The track on which the schedule hands out the US markers.
DUE = Track("submarine-markers")

SUBMARINE_DUMMIES = Constant("submarine-dummies")
CLASS_MARKERS = Constants[str]("sub-{}-markers")
CLASS_SURVIVABILITY = Constants[str]("sub-{}-survivability")
CLASS_CRUISE = Constants[str]("sub-{}-cruise")


@dataclass(frozen=True, slots=True)
class Navy:
    """A navy with an `ocean` gets its markers by the schedule, and they come in there. The others keep to the gulfs."""

    classes: tuple[str, ...]
    port: str = ""
    ocean: str = ""


NAVIES = {
    "US": Navy(("Los Angeles", "Virginia", "Ohio"), DIEGO_GARCIA, "indian-ocean"),
    IRAN: Navy(("Kilo", "Ghadir")),
}


def navies_of(view: View, side: str) -> list[str]:
    return [nation for nation in NAVIES if view.scenario.side_of[nation] == side]


def enemy_markers(view: View, side: str, box: str) -> list[Marker]:
    return [marker for marker in markers(view, at=box) if view.hostile(side, marker.side)]


def boats_of(view: View, nation: str) -> list[Boat]:
    boats = [DUMMY] * view.const(SUBMARINE_DUMMIES)
    for name in NAVIES[nation].classes:
        key = name.lower().replace(" ", "-")
        boat = Boat(name, view.const(CLASS_SURVIVABILITY[key]), bool(view.const(CLASS_CRUISE[key])))
        boats += [boat] * view.const(CLASS_MARKERS[key])
    return boats


def open_seas(view: View, nation: str) -> list[str]:
    return [box.id for box in view.board.boxes_of("at-sea") if box.zone or NAVIES[nation].ocean]


def area(view: View, place: str) -> str:
    """Return the At Sea Box whose markers act on a place at sea. A ship in port is in none."""
    board = view.board
    if board.kind(place) in ("inshore", "sea"):
        return board.box_in(board.zone(place), "at-sea")
    return place if board.kind(place) == "at-sea" else ""


def areas(view: View, places: tuple[str, ...]) -> list[str]:
    """Return the sea areas that a move to these places, ports among them, goes into."""
    return list(dict.fromkeys(filter(None, (area(view, sea_box(view.board, place)) for place in places))))


def at_sea(view: View, side: str = "") -> list[Marker]:
    return [marker for marker in markers(view, side) if view.board.kind(marker.at) == "at-sea"]


def in_hand(view: View, side: str) -> list[Marker]:
    """Return the markers that have been drawn and are not sunk."""
    return [marker for marker in markers(view, side) if marker.at not in (CUP, ELIMINATED)]


def own_marker(view: View, side: str, number: int) -> Marker:
    marker = numbered(view, side, number)
    if marker is None or marker.at in (CUP, ELIMINATED):
        numbers = listed((str(each.number) for each in in_hand(view, side)), "and", most=20)
        raise Illegal(f"You have no sub {number} in play", "SS1 1.1", f"You have {numbers or 'none'}.")
    return marker


def require_free(view: View, marker: Marker, rule: str, dummy: bool = False) -> None:
    """A marker whose face is unknown passes, so that the public can't tell whether its owner has a choice."""
    if view.board.kind(marker.at) != "at-sea":
        raise Illegal(f"Sub {marker.number} is not at sea", rule)
    if marker.picket:
        raise Illegal(f"Sub {marker.number} is a picket for the rest of this turn", "SS1 1.2.4")
    if marker.dummy and not dummy:
        raise Illegal(f"Sub {marker.number} is a dummy", "SS1 1.4")
