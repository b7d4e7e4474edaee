"""Air transport (BR 3.1)."""

from collections.abc import Iterable

from engine.core.errors import Illegal
from engine.core.ruleset import Rules, Value
from engine.core.view import Unit, View
from engine.series.air.lift import ByAir, Lift
from engine.series.decisions import Movement
from engine.series.ground.zones import enemy_zones
from engine.series.orders import Airlift
from engine.series.territory import controller, held_by, holding_boxes, working

RULES = Rules(rank=200)
RULES.inner_step(Lift)
# Whether it fits in a transport aircraft.
AIR_CARGO: Value[Unit, bool] = Value()


def runways(view: View, side: str) -> list[str]:
    return [*held_by(view, view.board.runways, side), *holding_boxes(view, side)]


def _require_runway(view: View, side: str, place: str) -> None:
    hex = view.board.hexes.get(place)
    if not (hex.air and controller(view, place) == side if hex else place in holding_boxes(view, side)):
        raise Illegal(f"{view.name(place)} is not a friendly airfield, airbase or Holding Box", "BR 3.1")
    if not working(view, place, "air"):
        raise Illegal(f"There is no working runway at {view.name(place)}", "BR 5.10" if hex else "GSR 6.2.2.1")
    if place in enemy_zones(view, side):
        raise Illegal(f"Air transport can't use {view.name(place)}, which is in an enemy zone of control", "BR 3.1")


@RULES.answer(Movement, Airlift)
class AirTransport(ByAir[Airlift]):
    manner = "airlift"

    def require_able(self, view: View, unit: Unit) -> None:
        if not AIR_CARGO(view, unit, unit.counter.on_foot):
            raise Illegal(f"{unit.name} can't go by air transport: only leg, light and airborne units can", "BR 3.1")
        _require_runway(view, unit.side, unit.at)

    def require_landing(self, view: View, unit: Unit, to: str) -> None:
        _require_runway(view, unit.side, to)

    def landings(self, view: View, unit: Unit) -> Iterable[str]:
        return runways(view, unit.side)
