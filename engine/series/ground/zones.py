"""Zones of control (BR 2.3)."""

from engine.components.vocabulary import Constant
from engine.core.view import Unit, View, remembered, unchanging

ZONE_STACKING = Constant("zone-stacking")


@remembered
def enemy_zones(view: View, side: str) -> frozenset[str]:
    enemies, zones, least = view.scenario.enemies(side), set(), view.const(ZONE_STACKING)
    stacked: dict[str, float] = {}
    for unit in view.units.values():
        if unit.side in enemies and unit.counter.ground:
            stacked[unit.at] = stacked.get(unit.at, 0) + unit.face.stacking
    for place, points in stacked.items():
        if view.board.kind(place) == "island":
            zones.add(place)  # GSR 6.1.1.1
        elif points >= least:
            zones.update(_zone_around(view, place))
    return frozenset(zones)


def in_enemy_zone(view: View, unit: Unit) -> bool:
    return unit.at in enemy_zones(view, unit.side)


@unchanging
def _zone_around(view: View, place: str) -> list[str]:
    return [id for id in view.board.neighbours(place) if view.board.joined_by_land(place, id) and _open(view, id)]


def _open(view: View, id: str) -> bool:
    hex = view.board.hexes[id]
    return hex.size != "city" and hex.terrain != "urban" and (hex.terrain != "mountain" or id in view.board.roads)
