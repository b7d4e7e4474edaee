"""Reaching an enemy city or installation from the air, and when Russia's airborne should take to its vehicles."""

from collections.abc import Iterator

from engine.core.orders import Order
from engine.core.view import Unit, View
from engine.series.air.advance import unopposed, ways_in
from engine.series.air.forms import LIGHT, form_of, has_two_forms
from engine.series.air.switching import Switch
from engine.series.events import Manner
from engine.series.ground.stacking import has_room


def doorsteps(view: View, unit: Unit, manner: Manner, place: str) -> list[str]:
    """Return the hexes where a unit might land and then step into a place. Flat ground is safest to drop on."""
    hexes = view.board.hexes
    beside = (hex for hex in view.board.neighbours(place) if hexes[hex].land and has_room(view, hex, [unit]))
    usable = (hex for hex in beside if unopposed(view, unit.side, manner, hex) and place in ways_in(view, unit, hex))
    return sorted(usable, key=lambda hex: hexes[hex].terrain != "flat")


def mountings(view: View, side: str) -> Iterator[Order]:
    """Vehicles are stronger and faster on the mainland's open ground. Elsewhere light infantry does better."""
    for unit in view.forces(side):
        hex = view.board.hexes.get(unit.at)
        if hex and has_two_forms(view, unit) and form_of(unit) == LIGHT:
            open_ground = hex.terrain in ("flat", "rough") and not hex.city_or_urban
            if open_ground and hex.landmass == "mainland":
                yield Switch(unit.id)
