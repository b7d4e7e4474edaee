"""Air transport (SR 8.5.2)."""

from collections.abc import Iterable

from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules, Value
from engine.core.view import Unit, View
from engine.series.air.flights import is_airbase, runways
from engine.series.air.lift import LANDED, ByAir, Lift
from engine.series.decisions import Movement
from engine.series.ground.half_move import allow_half_move, number_airlifts
from engine.series.ground.zones import enemy_zones
from engine.series.orders import Airlift
from engine.series.territory import working
from engine.series.weather import forbid_in_storm

RULES = Rules(rank=200)
RULE = "SR 8.5.2"

# Whether a unit can go by air transport.
AIR_CARGO: Value[Unit, bool] = Value()


def require_runway(view: View, unit: Unit, place: str) -> None:
    """Refuse a place where the unit can't board or leave transport aircraft."""
    if place not in runways(view, unit.side):
        raise Illegal(f"{view.name(place)} is not a friendly airfield, airbase or Holding Box", RULE)
    if not working(view, place, "air"):
        rule = RULE if place in view.board.hexes else "GSR 6.2.2.1"
        raise Illegal(f"There is no working runway at {view.name(place)}", rule)
    if place in enemy_zones(view, unit.side):
        raise Illegal(f"Air transport can't use {view.name(place)}, which is in an enemy zone of control", RULE)
    if not unit.counter.on_foot and not is_airbase(view, unit.side, place):
        raise Illegal(f"{unit.name} has vehicles, and needs an airbase: {view.name(place)} is not one", "SR 8.5.2.2")


@RULES.answer(Movement, Airlift)
class AirTransport(ByAir[Airlift]):
    manner = "airlift"

    def require_able(self, view: View, unit: Unit) -> None:
        if not AIR_CARGO(view, unit, unit.counter.on_foot or unit.counter.airborne):
            raise Illegal(f"{unit.name} can't go by air transport: only leg, light and airborne units can", RULE)
        forbid_in_storm(view, "air transport")
        require_runway(view, unit, unit.at)

    def require_landing(self, view: View, unit: Unit, to: str) -> None:
        require_runway(view, unit, to)

    def use_lift(self, game: Game, units: list[Unit], to: str) -> None:
        super().use_lift(game, units, to)
        number_airlifts(game, units)

    def landings(self, view: View, units: list[Unit]) -> Iterable[str]:
        return runways(view, units[0].side)


@RULES.on(LANDED)
def free_to_march(game: Game, lift: Lift) -> None:
    """A unit may march on from where it lands. To leave a box takes a whole move (GSR 6.2.2), so there it stays."""
    if lift.manner == "airlift" and lift.to in game.board.hexes:
        allow_half_move(game, lift.unit)
