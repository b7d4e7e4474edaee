"""Ports and beachheads as places to land, and how much each takes in a turn (SR 8.3.1.9, 8.5.7.4)."""

from typing import Literal

from engine.components.vocabulary import Constant, Constants
from engine.core.view import View, remembered
from engine.series.beachheads import beachheads
from engine.series.limits import TransportLimit
from engine.series.territory import DAMAGE, held_by, holding_boxes, in_play, working

# What a unit comes ashore through. A hex can have both.
Quay = Literal["port", "beachhead"]

PORT_CAPACITY = Constant("port-capacity")
# By hex, for the ports on the map, where each may show a figure of its own.
OWN_CAPACITY: Constants[str] = Constants("port-capacity-{}")
BEACHHEAD_CAPACITY = Constant("beachhead-capacity")


@remembered
def ports(view: View, side: str) -> list[str]:
    """Return the side's working ports. An island has one (GSR 6.1.1), and so has a Holding Box (GSR 6.2.1)."""
    board = view.board
    held = held_by(view, (*board.ports, *(box.id for box in board.boxes_of("island"))), side)
    boxes = (box for box in holding_boxes(view, side) if board.kind(box) == "holding")
    return [*(place for place in held if in_play(view, place) and working(view, place, "port")), *boxes]


@remembered
def harbors(view: View, side: str) -> list[str]:
    """Return everywhere that the side's sea transport calls: its beachheads, and then its ports."""
    own = (place for place, beachhead in beachheads(view).items() if beachhead.side == side)
    return list(dict.fromkeys((*own, *ports(view, side))))


def landing_limit(view: View, side: str, place: str, quay: Quay) -> TransportLimit:
    """Return what a port or a beachhead lands in a turn. Each level of Strike marker takes off a point."""
    usual = BEACHHEAD_CAPACITY
    if quay == "port":
        usual = OWN_CAPACITY[place] if OWN_CAPACITY[place] in view.components.constants else PORT_CAPACITY
    most = max(0, view.const(usual) - DAMAGE(view, (place, quay), 0))
    return TransportLimit(side, f"The {quay} at {view.name(place)}", most, "turn", "SR 8.5.7.4")
