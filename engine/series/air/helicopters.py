"""Attack helicopters: their bases, their missions, and how far they rebase (SR 6.5)."""

from collections.abc import Sequence
from math import inf

from engine.components.vocabulary import Constant, Constants, Limit, Limits, Mark
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Value
from engine.core.view import Unit, View, remembered
from engine.series import limits, territory
from engine.series.air.flights import Leg, rebasing_range, require_flight_deck, require_reach
from engine.series.beachheads import beachheads, has_beachhead
from engine.series.ground.stacking import MARINE_CORPS, together
from engine.series.state import CROWDING, FLOWN, FLOWN_TWICE
from engine.series.weather import weather

# Whether a theater lets helicopters rebase between two places at any distance. It may also refuse the flight.
FERRY_ROUTE: Value[Leg, bool] = Value()

HELICOPTER_MISSIONS = Constant("helicopter-missions")
HELICOPTER_MISSIONS_OVERCAST = Constant("helicopter-missions-overcast")
HELICOPTER_ROOM = Constants("helicopters-{}", ("airfield", "airbase", "city", "beachhead"))
AMPH_HELICOPTERS = Constant("amph-helicopters")
FLEW = Limits[tuple[str, str]]("segment", "{} flew in {}")
# On helicopters and on the enemy units that have entered their base, until the owner has had its choice (SR 6.5.1.3).
OVERRUN = Mark("overrun")


def berths(view: View, side: str, place: str) -> float:
    """Return how many of a side's helicopters can base there (SR 6.5.1.1, 6.5.5)."""
    if ship := view.units.get(place):
        return view.const(AMPH_HELICOPTERS) if ship.counter.kind == "amph" and ship.side == side else 0
    if place in territory.holding_boxes(view, side):
        return inf if territory.working(view, place, "air") else 0  # GSR 6.2.1, 6.2.3.9
    hex = view.board.hexes.get(place)
    if hex and territory.controller(view, place) == side:
        if hex.air and territory.working(view, place, "air"):
            return view.const(HELICOPTER_ROOM[hex.air])
        if hex.city_or_urban and (not hex.air or territory.destroyed(view, place, "air")):
            return view.const(HELICOPTER_ROOM["city"])
    return view.const(HELICOPTER_ROOM["beachhead"]) if has_beachhead(view, side, place) else 0


@remembered
def bases(view: View, side: str) -> list[str]:
    hexes = territory.held_by(view, sorted({*view.board.runways, *view.board.cities}), side)
    ships = (unit.id for unit in view.forces(side) if unit.counter.ship)
    places = dict.fromkeys((*hexes, *beachheads(view), *territory.holding_boxes(view, side), *ships))
    return [place for place in places if berths(view, side, place)]


def require_base(view: View, unit: Unit, place: str) -> None:
    """Refuse a place where the helicopter could not base even if it were empty."""
    if not berths(view, unit.side, place):
        advice = "They need a friendly airfield, airbase, city, beachhead or Holding Box."
        raise Illegal(f"Helicopters can't base at {view.name(place)}", "SR 6.5.1", advice)
    if place in view.units and unit.counter.branch != MARINE_CORPS:
        raise Illegal(f"{unit.name} can't base on an AMPH: only the Marine Corps' helicopters can", "SR 6.5.5")


def require_berths(view: View, place: str, arriving: Sequence[Unit]) -> None:
    helicopters = [unit for unit in arriving if unit.counter.helicopter]
    for unit in helicopters:
        require_base(view, unit, place)
    if helicopters and overfills(view, place, helicopters):
        most = berths(view, helicopters[0].side, place)
        reason = f"{view.name(place)} has room for {most:g} helicopter{'' if most == 1 else 's'}"
        raise Illegal(reason, "SR 6.5.5" if place in view.units else "SR 6.5.1.1")


def overfills(view: View, place: str, helicopters: Sequence[Unit]) -> bool:
    """Return whether a base would be over its limit with these helicopters there."""
    based = sum(unit.counter.helicopter for unit in together(view, place, helicopters))
    return based > berths(view, helicopters[0].side, place)


def missions_left(view: View, unit: Unit) -> int:
    most = view.const(HELICOPTER_MISSIONS_OVERCAST if weather(view) == "overcast" else HELICOPTER_MISSIONS)
    return 0 if weather(view) == "storm" else max(0, most - (FLOWN in unit.marks) - (FLOWN_TWICE in unit.marks))


def _missions(view: View, unit: Unit) -> Limit:
    """The Advanced Game's strike phases have no segments, and are told apart by name."""
    return FLEW[unit.id, view.phase]


def require_mission(view: View, unit: Unit) -> None:
    if weather(view) == "storm":
        raise Illegal("Helicopters fly no missions in a storm, though they may rebase", "SR 4.1.3")
    if FLOWN_TWICE in unit.marks:
        raise Illegal(f"{unit.name} has no missions left this turn", "SR 6.5.2")
    if not missions_left(view, unit):
        rule = "SR 4.1.2" if weather(view) == "overcast" else "SR 6.5.2"
        raise Illegal(f"{unit.name} has flown all the missions that {weather(view)} weather allows a turn", rule)
    if limits.used(view, _missions(view, unit)):
        raise Illegal(f"{unit.name} has already flown a mission in this segment", "SR 6.5.2")
    if CROWDING in unit.marks:
        raise Illegal(f"{unit.name} must rebase again, since it overfilled {view.name(unit.at)}", "SR 6.5.1.1")


def require_in_range(view: View, unit: Unit, target: str) -> None:
    """Refuse a support mission that the helicopter can't fly (SR 6.5.3)."""
    require_mission(view, unit)
    if not berths(view, unit.side, unit.at):
        raise Illegal(f"{unit.name} is not at a base", "SR 6.5.1", "Fly it to one first.")
    require_reach(view, unit, target, unit.face.range, "SR 6.5.3")


def fly_mission(game: Game, unit: Unit) -> None:
    game.mark([unit.id], FLOWN_TWICE if FLOWN in unit.marks else FLOWN)
    limits.spend(game, _missions(game, unit))


def require_unflown(unit: Unit) -> None:
    if FLOWN in unit.marks:
        raise Illegal(f"{unit.name} has flown this turn, and so can't rebase", "SR 6.5.1.2")


def require_rebasing_reach(view: View, unit: Unit, to: str) -> None:
    """A helicopter rebases at up to twice its range (SR 6.5.1.2)."""
    if to in view.units:
        require_flight_deck(view, view.own(unit.side, [to])[0])
    if not FERRY_ROUTE(view, Leg(unit.at, to), False):
        require_reach(view, unit, to, rebasing_range(view, unit), "SR 6.5.1.2")
