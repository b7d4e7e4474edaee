"""The orders that fly Air Points in a strike phase. They can be typed as `airstrike` and `airmine`."""

from dataclasses import dataclass

from engine.advanced.slots import TARGET
from engine.advanced.strikes.orders import THICKEN
from engine.core.orders import Order, Slot
from engine.series.orders import ESCORT


@dataclass(frozen=True, slots=True)
class PointStrike(Order):
    tag = "pointstrike"
    summary = "Declare a strike or an interdiction by Air Points"
    example = "pointstrike on 2706-airbase with 4 escort 2"
    grammar = (TARGET, Slot("points", "number", "the Air Points that strike", ("with", "using")), ESCORT)
    target: str
    points: int
    escort: int = 0


@dataclass(frozen=True, slots=True)
class PointMine(Order):
    tag = "pointmine"
    summary = "Fly the strike phase's mining mission, in a game with Air Points"
    example = "pointmine strait escort 1"
    grammar = (Slot("place", "place", "where"), ESCORT, THICKEN)
    place: str
    escort: int = 0
    thicken: bool = False
