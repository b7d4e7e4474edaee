"""Airmobile movement (BR 3.3), and helicopters flying to a new base (GSR 6.2.3.9)."""

from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse

from engine.core.errors import Illegal
from engine.core.ruleset import Check, Rules
from engine.core.view import Unit, View
from engine.series.air.defense import AIRMOBILE_HEXES, airmobile_limit
from engine.series.air.flights import AIRMOBILE_RANGE, Leg, require_flight_deck, require_reach, within_flight
from engine.series.air.helicopters import bases, require_mission
from engine.series.air.lift import AirManner, ByAir
from engine.series.decisions import Movement
from engine.series.limits import LIMITS, Journey, Limit
from engine.series.orders import Fly
from engine.series.territory import Visit, controller, out_of_play, working
from engine.series.weather import forbid_in_storm

RULES = Rules(rank=190)

# Helicopters rebase over any distance, unless a theater says otherwise.
REBASING: Check[Leg] = Check()


@RULES.on(LIMITS)
def airmobile_points(view: View, journey: Journey) -> Iterator[Limit]:
    """Air assault units bring their own helicopters."""
    if journey.manner == "airmobile" and journey.unit.counter.kind != "air-assault":
        yield airmobile_limit(view, journey.unit.counter.nation)


def _range(view: View, unit: Unit, to: str = "") -> int:
    usual = unit.face.movement if unit.counter.kind == "air-assault" else view.const(AIRMOBILE_HEXES)
    return AIRMOBILE_RANGE(view, Visit(unit, to), usual)


@RULES.answer(Movement, Fly)
class Airmobile(ByAir[Fly]):
    manner = "airmobile"

    def manner_of(self, unit: Unit) -> AirManner:
        return "rebase" if unit.counter.helicopter else "airmobile"

    def require_able(self, view: View, unit: Unit) -> None:
        if unit.counter.helicopter:
            require_mission(view, unit)
        elif unit.counter.on_foot:
            forbid_in_storm(view, "airmobile movement")
        else:
            raise Illegal(f"{unit.name} can't go by helicopter: only leg and light units can", "BR 3.3")
        if unit.counter.ground and view.board.kind(unit.at) == "off-map" and not working(view, unit.at, "air"):
            raise Illegal(f"There is no working runway at {view.name(unit.at)}", "GSR 6.2.2.1")
        if unit.at in view.units:
            require_flight_deck(view, view.units[unit.at])

    def require_landing(self, view: View, unit: Unit, to: str) -> None:
        if to in view.units:
            require_flight_deck(view, view.own(unit.side, [to])[0])
        if unit.counter.helicopter:
            REBASING(view, Leg(unit.at, to))
            return
        if to in view.units:
            if "marine" not in unit.counter.traits:
                raise Illegal(f"{unit.name} can't go aboard: only marines can", "BR 4.6")
        elif view.board.kind(to) not in ("land", "island", "holding", "off-map"):
            raise Illegal(f"There is nowhere to land at {view.name(to)}", "BR 3.3")
        elif hex := view.board.hexes.get(to):
            if hex.terrain in ("highland", "mountain") and to not in view.board.roads:
                raise Illegal(f"Landing in {hex.terrain} needs a road, and {view.name(to)} has none", "BR 3.3")
            built_up = hex.city_or_urban or hex.port or hex.air == "airbase"
            if built_up and controller(view, to) != unit.side:
                raise Illegal(f"There is no landing in an enemy city, port or airbase, as at {view.name(to)}", "BR 3.3")
        require_reach(view, unit, to, _range(view, unit, to), "BR 3.3")

    def landings(self, view: View, unit: Unit) -> Iterable[str]:
        if unit.counter.helicopter:
            return bases(view, unit.side)
        places = within_flight(view, view.place_of(unit), _range(view, unit))
        ships = (ship.id for ship in view.forces(unit.side) if ship.counter.kind == "amph")
        return chain(filterfalse(out_of_play(view).__contains__, places), ships)
