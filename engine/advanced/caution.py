"""When the computer keeps its troops out of harm's way in the Advanced Game, which has turns to spare."""

from dataclasses import replace

from engine.advanced.supply.lines import traces_to_a_source
from engine.core.view import Unit, View
from engine.iran.state import MISSILE_POINTS, Missiles, coast_side

# Troop ships wait for the Naval SSMs to come down to so many markers or missiles, but not beyond this turn.
FEW_MISSILES = 3
LAST_TURN_TO_WAIT = 6


def _patient(view: View, side: str) -> bool:
    long_game = view.scenario.advanced and view.fixed("victory") == "points" and not view.scenario.variant
    return long_game and side == view.allied


def missiles_bar_the_way(view: View, side: str) -> bool:
    """Return whether Naval SSMs would probably sink a troop ship that came into the gulfs."""
    if not _patient(view, side) or view.turn > LAST_TURN_TO_WAIT:
        return False
    # The Allies set up before the markers are hidden.
    markers = view.get(Missiles).real_left if view.turn else FEW_MISSILES + 1
    return min(markers, view.track(MISSILE_POINTS, coast_side(view))) > FEW_MISSILES


def stranded(view: View, unit: Unit, place: str) -> bool:
    """Return whether a unit that flew there would face the enemy's army with no line of supply."""
    hex = view.board.hexes.get(place)
    if not _patient(view, unit.side) or hex is None or hex.landmass != "mainland":
        return False
    return not traces_to_a_source(view, replace(unit, at=place))
