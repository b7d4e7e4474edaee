"""What must hold after every order. `nextwar simulate` checks it."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.core.ruleset import INVARIANTS, Gather, Rules
from engine.core.state import ARRIVING, Corner
from engine.core.view import View
from engine.series.decisions import Placement
from engine.series.ground.stacking import beyond_capacity
from engine.series.territory import enemies_at

RULES = Rules(rank=290)

# The units that may wait to be placed when no placement is under way.
AWAITED: Gather[None, str] = Gather()


@dataclass(frozen=True, slots=True)
class Overloaded(Corner):
    """These ships and islands held more than they can when the game was carried over from other rules."""

    tag = "overloaded"
    places: tuple[str, ...] = ()


@RULES.on(INVARIANTS)
def each_unit_in_its_element(view: View, _: None) -> Iterator[str]:
    placing = {id for decision in view.decisions if isinstance(decision, Placement) for id in decision.units}
    placing.update(AWAITED(view, None))
    for unit in view.units.values():
        kind = "ship" if unit.at in view.units else view.board.kind(unit.at)
        homes = (
            ("at-sea", "inshore", "sea", "holding", "land", "island")
            if unit.counter.ship
            else ("land", "island", "holding", "off-map", "ship")
        )
        if (unit.in_play and kind not in homes) or (unit.at == ARRIVING and unit.id not in placing):
            yield f"{unit.id} is at {unit.at}"
        if kind == "land" and unit.counter.holds_ground and enemies_at(view, unit.at, unit.side):
            yield f"{unit.id} shares {unit.at} with the enemy"
        if unit.reduced and not unit.counter.reduced:
            yield f"{unit.id} is on a side that it does not have"


@RULES.on(INVARIANTS)
def stacking_held(view: View, _: None) -> Iterator[str]:
    for side in view.scenario.sides:
        places = (place for place in beyond_capacity(view, side) if place not in view.get(Overloaded).places)
        yield from (f"{place} holds more than it can" for place in places)
