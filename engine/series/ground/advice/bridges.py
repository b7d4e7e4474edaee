"""When to blow a bridge, and when to repair one."""

from collections.abc import Iterator
from random import Random

from engine.core.orders import Done, Order
from engine.core.view import View
from engine.players.advice import advises
from engine.series.ground.advice.aims import THREAT, aims_of, danger
from engine.series.ground.bridges import Blow, BridgeWork, Mend, all_bridges, broken_bridges
from engine.series.territory import ground_units


def bridge_work(view: View, side: str) -> Iterator[Order]:
    """A defender blows a bridge in the enemy's face, unless points decide the game. Any other is worth repairing."""
    if not all_bridges(view):
        return
    defending = not aims_of(view, side).invading
    for bridge in broken_bridges(view):
        if not defending or all(danger(view, side, bank) > THREAT for bank in bridge):
            yield Mend(*bridge)
    if defending and view.fixed("victory") != "points":
        for bridge in all_bridges(view):
            for near, far in (bridge, bridge[::-1]):
                guarded = ground_units(view, near, side) and not ground_units(view, far, side)
                if guarded and danger(view, side, far) < min(THREAT, danger(view, side, near)):
                    yield Blow(*bridge)


@advises(BridgeWork)
def further_attempts(view: View, decision: BridgeWork, rng: Random) -> Iterator[Order]:
    yield from bridge_work(view, decision.side)
    yield Done()
