"""Retreating aboard ship, or by helicopter (SR 9.8.2)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules, Trigger, allowed
from engine.core.view import Unit, View
from engine.series.air.airmobile import Airmobile, Trip, lift_named, lifter_for
from engine.series.air.defense import ESCORTED, Mission, air_defense, exposures
from engine.series.air.flights import runways
from engine.series.beachheads import has_beachhead
from engine.series.casualties import survivors
from engine.series.ground.retreat_paths import exposed
from engine.series.ground.stacking import require_room
from engine.series.orders import Retreat
from engine.series.state import AIR_POINTS_LEFT, BY_AIR
from engine.series.territory import MAY_ENTER, Visit, destroyed, relocate, working

RULES = Rules()

# Helicopters take units out of an enemy zone of control, and air defense may fire.
FLOWN_OUT: Trigger[Mission] = Trigger()


@RULES.on(FLOWN_OUT)
def fire_at_the_retreat(game: Game, mission: Mission) -> None:
    air_defense(game, mission, ignoring_aborts=True)


def evacuations(view: View, unit: Unit) -> Iterator[str]:
    """Yield the ships and the runways that the unit could retreat to by itself."""
    places = (*_ships_offshore(view, unit), *_runways(view, unit))
    return (to for to in places if allowed(require_evacuation, view, [unit], to))


def _ships_offshore(view: View, unit: Unit) -> list[str]:
    port = view.board.hexes[unit.at].port and not destroyed(view, unit.at, "port")  # SR 27.7.2
    quay = port or has_beachhead(view, unit.side, unit.at)
    if not quay or "marine" not in unit.counter.traits:
        return []
    near = (ship for hex in view.board.neighbours(unit.at) for ship in view.at(hex))
    return [ship.id for ship in near if ship.counter.kind == "amph" and ship.side == unit.side]


def _runways(view: View, unit: Unit) -> list[str]:
    if not allowed(Airmobile().require_able, view, unit):
        return []
    usable = (place for place in runways(view, unit.side) if place != unit.at and working(view, place, "air"))
    return [place for place in usable if not exposed(view, unit.side, place)]  # SR 8.2.2


def require_evacuation(view: View, units: Sequence[Unit], to: str, by: str = "") -> None:
    """Refuse unless there is room for them all aboard, or the helicopters to carry them all. `by` is a `Trip`'s."""
    if to in view.units:
        require_room(view, to, units)
        return
    for unit in units:
        MAY_ENTER(view, Visit(unit, to))
        Airmobile().require_landing(view, unit, to)
    Airmobile(by).require_lift(view, list(units), to)


def missions_out(view: View, units: Sequence[Unit], order: Retreat) -> list[Mission]:
    """Return what air defense fires at as they take off, which it does as for any airmobile move (SR 8.5.4.3)."""
    first = units[0]
    if order.to in view.units:
        return []
    trip = Trip(tuple(units), order.to, lift_named(order))
    lifter, reach = lifter_for(view, trip)
    ids = tuple(unit.id for unit in units)
    flight = Mission(first.side, "airmobile", order.to, ids, order.escort, lifter.pool(view, trip), reach)
    flight = replace(flight, weasels=order.weasels, fighters=order.fighters)
    return [exposure for exposure in exposures(view, flight) if exposure.leaving]


def require_escort(view: View, units: Sequence[Unit], order: Retreat) -> None:
    """This may be escorted like any other airmobile mission (SR 6.2.2, 25.1)."""
    missions = missions_out(view, units, order) if units else []
    if not missions:
        raise Illegal("Only a retreat by helicopter that takes off under fire has use for an escort", "SR 6.2.2")
    ESCORTED(view, missions)


def evacuate(game: Game, units: Sequence[Unit], order: Retreat) -> None:
    """Air defense may cost a step, but turns nobody back."""
    to = order.to
    missions = missions_out(game, units, order)
    game.add_to_track(AIR_POINTS_LEFT, units[0].side, -order.escort)
    if to not in game.units:
        Airmobile(lift_named(order)).use_lift(game, list(units), to)
    for mission in missions:
        FLOWN_OUT(game, mission)
    if left := survivors(game, (unit.id for unit in units)):
        if to not in game.units:
            game.mark((unit.id for unit in left), BY_AIR)  # It is an airmobile move, for SR 8.4.1.1 and 13.1.4.
        how = "aboard ship" if to in game.units else "by helicopter"
        relocate(game, [unit.id for unit in left], (units[0].at, to), "retreat", how, "SR 9.8.2")
