"""Attack helicopters: their bases, their missions, and what happens when a base falls (BR 2.6, 3.4)."""

from collections.abc import Sequence
from math import inf

from engine.components.vocabulary import Constant, Constants
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules, allowed
from engine.core.view import Unit, View, remembered
from engine.series import territory
from engine.series.air.defense import AIRMOBILE_POOL
from engine.series.air.flights import flight_length, require_reach
from engine.series.air.points import lose_air_point
from engine.series.casualties import eliminate, lose_step
from engine.series.events import Tested
from engine.series.ground.stacking import together
from engine.series.rolls import roll_at_most
from engine.series.state import AIR_POINTS_LEFT, AIRMOBILE_POINTS, CAPTURED_POINT_LOST, FLOWN, FLOWN_TWICE
from engine.series.weather import forbid_in_storm, weather

RULES = Rules(rank=170)

HELICOPTER_MISSIONS = Constant("helicopter-missions")
HELICOPTER_MISSIONS_OVERCAST = Constant("helicopter-missions-overcast")
CAPTURED_HELICOPTER_DESTROYED = Constant("captured-helicopter-destroyed")
CAPTURED_HELICOPTER_DAMAGED = Constant("captured-helicopter-damaged")
HELICOPTER_ROOM = Constants("helicopters-{}", ("airfield", "airbase", "city"))
AMPH_HELICOPTERS = Constant("amph-helicopters")


def berths(view: View, side: str, place: str) -> float:
    """Return how many of a side's helicopters can base there."""
    if ship := view.units.get(place):
        return view.const(AMPH_HELICOPTERS) * (ship.counter.kind == "amph" and ship.side == side)
    if place in territory.holding_boxes(view, side):
        return inf
    hex = view.board.hexes.get(place)
    if hex is None or territory.controller(view, place) != side:
        return 0
    if hex.air and territory.working(view, place, "air"):
        return view.const(HELICOPTER_ROOM[hex.air])
    return view.const(HELICOPTER_ROOM["city"]) * hex.city_or_urban


@remembered
def bases(view: View, side: str) -> list[str]:
    hexes = territory.held_by(view, sorted({*view.board.runways, *view.board.cities}), side)
    ships = (unit.id for unit in view.forces(side) if unit.counter.ship)
    return [place for place in (*hexes, *territory.holding_boxes(view, side), *ships) if berths(view, side, place)]


def require_berths(view: View, place: str, arriving: Sequence[Unit]) -> None:
    helicopters = [unit for unit in arriving if unit.counter.helicopter]
    if not helicopters:
        return
    most = berths(view, helicopters[0].side, place)
    if not most:
        advice = "They need a friendly airfield, airbase, city, Holding Box or AMPH."
        raise Illegal(f"Helicopters can't base at {view.name(place)}", "BR 3.4", advice)
    if sum(unit.counter.helicopter for unit in together(view, place, helicopters)) > most:
        raise Illegal(f"{view.name(place)} has room for {most:g} helicopter{'s' * (most != 1)}", "BR 3.4")


def missions_left(view: View, unit: Unit) -> int:
    most = view.const(HELICOPTER_MISSIONS_OVERCAST if weather(view) == "overcast" else HELICOPTER_MISSIONS)
    return 0 if weather(view) == "storm" else max(0, most - (FLOWN in unit.marks) - (FLOWN_TWICE in unit.marks))


def require_mission(view: View, unit: Unit) -> None:
    forbid_in_storm(view, "helicopter flying")
    if not missions_left(view, unit):
        raise Illegal(f"{unit.name} has flown all the missions that {weather(view)} weather allows a turn", "BR 1.3")


def require_in_range(view: View, unit: Unit, target: str) -> None:
    require_mission(view, unit)
    if not berths(view, unit.side, unit.at):
        raise Illegal(f"{unit.name} is not at a base", "BR 3.4", "Fly it to one first.")
    require_reach(view, unit, target, unit.face.range, "BR 3.4")


def fly_mission(game: Game, unit: Unit) -> None:
    game.mark([unit.id], FLOWN_TWICE if FLOWN in unit.marks else FLOWN)


@RULES.on(territory.CAPTURED)
def airfield_captured(game: Game, presence: territory.Presence) -> None:
    hex, loser = game.board.hexes.get(presence.place), game.enemy(presence.side)
    if not (hex and hex.air):
        return
    most, why = game.const(CAPTURED_POINT_LOST), f"the fall of {game.name(hex.id)}"
    results = ("one is lost", "none is lost")
    if roll_at_most(game, most, f"Air Points caught on the ground at {game.name(hex.id)}", results, "BR 2.6"):
        game.add_to_track(AIR_POINTS_LEFT, loser, -1, why, "BR 2.6")
        lose_air_point(game, loser, why, "BR 2.6")
    pools = (AIRMOBILE_POOL(game, None, nation) for nation, side in game.scenario.side_of.items() if side == loser)
    pool = next((pool for pool in pools if game.track(AIRMOBILE_POINTS, pool)), None)
    if pool and roll_at_most(game, most, "Airmobile Points caught there", results, "BR 2.6"):
        game.add_to_track(AIRMOBILE_POINTS, pool, -1, why, "BR 2.6")


@RULES.on(territory.ENTERED)
def helicopters_overrun(game: Game, presence: territory.Presence) -> None:
    destroyed, damaged = game.const(CAPTURED_HELICOPTER_DESTROYED), game.const(CAPTURED_HELICOPTER_DAMAGED)
    for unit in game.at(presence.place):
        if unit.counter.helicopter and game.hostile(presence.side, unit.side):
            roll = game.roll()
            fate = (
                "it is destroyed" if roll.total <= destroyed else "it is hit" if roll.total <= damaged else "it escapes"
            )
            game.tell(Tested(f"{unit.name} overrun at {game.name(unit.at)}", roll, damaged, fate, "BR 2.6"))
            if roll.total <= damaged:
                (eliminate if roll.total <= destroyed else lose_step)(game, unit.id, "overrun", "BR 2.6")
            if game.units[unit.id].in_play:
                _flee(game, unit)


def _flee(game: Game, unit: Unit) -> None:
    """Move a helicopter to the nearest base with room."""
    lengths = {
        base: flight_length(game, unit.at, game.units[base].at if base in game.units else base)
        for base in bases(game, unit.side)
        if allowed(territory.MAY_ENTER, game, territory.Visit(unit, base))
        and allowed(require_berths, game, base, [unit])
    }
    reachable = [(length, base) for base, length in lengths.items() if length is not None and base != unit.at]
    if reachable:
        territory.relocate(game, [unit.id], (unit.at, min(reachable)[1]), "rebase", "its base was overrun", "BR 2.6")
    else:
        eliminate(game, unit.id, "no base left to fly to", "BR 2.6")
