"""Zones of control: who has one, and where it reaches (SR 8.2). What they do to a move is in `paths`."""

from dataclasses import dataclass

from engine.components.vocabulary import Constant
from engine.core.state import Corner
from engine.core.view import Unit, View, remembered, unchanging
from engine.series.covered import Covered
from engine.series.events import Manner
from engine.series.ground.costs import RIVERS
from engine.series.state import Territory
from engine.series.territory import controller

ZONE_STACKING = Constant("zone-stacking")


@dataclass(frozen=True, slots=True)
class FirstMovement(Corner):
    """This records whether the first movement segment of turn 1 is over."""

    tag = "first-movement"
    over: bool = False


@remembered
def enemy_zones(view: View, side: str) -> frozenset[str]:
    """Return the places in the zones of a side's enemies, leaving out the hexes that project them."""
    rivers = RIVERS(view, None, True)
    opening = view.turn <= 1 and not view.get(FirstMovement).over
    zones: set[str] = set()
    for place, enemy in stacks_with_zones(view, view.scenario.enemies(side)):
        if view.board.kind(place) == "island":
            zones.add(place)  # GSR 6.1.1.1
        else:
            around = _zone_around(view, place, rivers)
            if opening:  # SR 8.2.3
                around = [hex for hex in around if not view.hostile(enemy, controller(view, hex))]
            zones.update(around)
    return frozenset(zones)


def stacks_with_zones(view: View, sides: tuple[str, ...]) -> list[tuple[str, str]]:
    """Return the place and side of each of these sides' stacks that is large enough to have a zone (SR 8.2.1)."""
    least = view.const(ZONE_STACKING)
    stacks = _combat_stacks(view, sides).items()
    seen = (stack for stack, points in stacks if points >= least or view.board.kind(stack[0]) == "island")
    unseen = ((pile.place, pile.side) for pile in view.get(Covered).piles if pile.zone and pile.side in sides)
    return [*seen, *unseen]


def _combat_stacks(view: View, sides: tuple[str, ...]) -> dict[tuple[str, str], float]:
    """Add up the stacking points of combat units, by place and side. Those under a Clearing marker have no zone."""
    clearing = view.get(Territory).clearing
    stacks: dict[tuple[str, str], float] = {}
    for unit in view.units.values():
        if unit.side in sides and unit.counter.combatant and unit.at not in clearing:
            stacks[unit.at, unit.side] = stacks.get((unit.at, unit.side), 0) + unit.face.stacking
    return stacks


@unchanging
def _zone_around(view: View, place: str, rivers: bool) -> list[str]:
    """Return the hexes that a zone reaches (SR 8.2.3). No road, bridge or ferry takes it any further."""
    board = view.board
    return [
        id
        for id in board.neighbours(place)
        if board.joined_by_land(place, id)
        and board.hexes[id].terrain not in ("mountain", "urban")
        and not (rivers and "river" in board.between(place, id))
    ]


def in_enemy_zone(view: View, unit: Unit) -> bool:
    return unit.at in enemy_zones(view, unit.side)


@remembered
def flat_zones(view: View, side: str) -> frozenset[str]:
    """Return the enemy zones that light infantry can't ignore (SR 8.2.4). An island is flat (GSR 6.1.1.2)."""
    hexes = view.board.hexes
    return frozenset([at for at in enemy_zones(view, side) if at not in hexes or hexes[at].terrain == "flat"])


def zones_off_road(view: View, unit: Unit) -> frozenset[str]:
    """Return the enemy zones that hinder a unit even when it keeps off the roads."""
    return flat_zones(view, unit.side) if unit.counter.light else enemy_zones(view, unit.side)


def zones_heeded(view: View, unit: Unit, manner: Manner) -> frozenset[str]:
    """Return the enemy zones that hinder a unit's move. In a flight even light infantry heeds them all (SR 8.2.4)."""
    flying = manner in ("airmobile", "paradrop", "airlift")
    return enemy_zones(view, unit.side) if flying else zones_off_road(view, unit)
