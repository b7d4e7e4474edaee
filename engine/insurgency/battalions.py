"""Breakdown battalions (SS4 6.1.1)."""

from collections.abc import Iterator
from dataclasses import replace

from engine.advanced.headquarters import SUBORDINATE, subordinate
from engine.advanced.nations import bloc, western
from engine.components.counters import Counter
from engine.components.vocabulary import Constants
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import Unit, View
from engine.insurgency.orders import BreakDown, Regroup
from engine.insurgency.state import BrokenDown, Garrison
from engine.iran.gulf_allies import gulf_nations
from engine.iran.state import IRAN
from engine.series.decisions import Movement
from engine.series.ground.costs import passable
from engine.series.ground.stacking import require_fit
from engine.series.state import MOVED, Coalition
from engine.series.territory import ground_units

RULES = Rules(rank=30)
RULE = "SS4 6.1.1"
# The formation of the counters that stand for them.
BREAKDOWN = "Breakdown"

BREAKDOWN_BATTALIONS = Constants(
    "breakdown-{}", ("iran-armor", "iran-mechanized", "iran-division", "iran-brigade", "gulf", "western")
)


def _row(view: View, counter: Counter) -> str:
    """Return a counter's row in the list of breakdowns."""
    if not counter.combatant or counter.size == "battalion":
        return ""
    if counter.nation == IRAN:
        return "iran-" + ("division" if counter.size == "division" else counter.kind if counter.armored else "brigade")
    return "gulf" if counter.nation in gulf_nations(view) else "western" if western(view, counter.nation) else ""


def battalions_for(view: View, unit: Unit) -> list[Unit]:
    """Return the battalions that would take a unit's place, or raise Illegal if it can't break down."""
    if not (row := _row(view, unit.counter)):
        raise Illegal(f"{unit.name} is not on the list of units that break down", RULE)
    if unit.reduced or unit.at not in view.board.hexes:
        raise Illegal(f"{unit.name} must be at full strength and on the map to break down", RULE)
    wanted, own = view.const(BREAKDOWN_BATTALIONS[row]), bloc(view, unit.counter.nation)
    counters = (c for c in view.components.counters.values() if c.formation == BREAKDOWN and c.id not in view.units)
    free = [counter for counter in counters if bloc(view, counter.nation) == own][:wanted]
    if not free or len(free) < wanted:
        raise Illegal(f"{unit.name} needs {wanted} breakdown battalions, and {len(free)} are left", RULE)
    battalions = [replace(unit, id=counter.id, counter=counter) for counter in free]
    others = (other for other in ground_units(view, unit.at, unit.side) if other.id != unit.id)
    require_fit(view, unit.at, [*battalions, *others])
    return battalions


def break_down(game: Game, id: str) -> tuple[str, ...]:
    """Replace a unit with its battalions, which take over its markers."""
    unit = game.units[id]
    garrison = game.get(Garrison)
    coalition = game.get(Coalition)
    ids = tuple(battalion.id for battalion in battalions_for(game, unit))
    game.discard(id)
    for each in ids:
        game.add(each, unit.at)
    game.mark(ids, *unit.marks)
    game.put(replace(garrison, parents={**garrison.parents, **dict.fromkeys(ids, id)}))
    # One that came late would be taken for one that has still to come.
    game.put(replace(coalition, delayed=tuple(other for other in coalition.delayed if other != id)))
    game.tell(BrokenDown(id, unit.at, ids))
    return ids


@RULES.answer(Movement, BreakDown)
class BreakUp(Answer[Movement, BreakDown]):
    def check(self, view: View, decision: Movement, order: BreakDown) -> None:
        battalions_for(view, view.own(decision.side, [order.unit])[0])

    def apply(self, game: Game, decision: Movement, order: BreakDown) -> None:
        break_down(game, order.unit)

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterator[str]:
        return (unit.id for unit in view.forces(decision.side))


def _siblings(view: View, id: str) -> list[Unit]:
    parents = view.get(Garrison).parents
    return [view.units[other] for other, parent in parents.items() if parent == parents[id] and other in view.units]


@RULES.answer(Movement, Regroup)
class Recombine(Answer[Movement, Regroup]):
    """Regrouping ends the unit's move."""

    def check(self, view: View, decision: Movement, order: Regroup) -> None:
        (unit,) = view.own(decision.side, [order.unit])
        parents = view.get(Garrison).parents
        if unit.id not in parents:
            raise Illegal(f"{unit.name} is not a breakdown battalion", RULE)
        parent, battalions = view.components.counters[parents[unit.id]], _siblings(view, unit.id)
        if any(other.at != unit.at for other in battalions) or unit.at not in view.board.hexes:
            together = listed((other.id for other in battalions), "and")
            raise Illegal(f"{parent.name} regroups only from {together}, all in one hex", RULE)
        whole = replace(unit, id=parent.id, counter=parent)
        if not passable(view, whole, unit.at):
            raise Illegal(f"{parent.name} can't stand in the terrain of {view.name(unit.at)}", "SR 8.3.3")
        require_fit(view, unit.at, [whole, *(u for u in ground_units(view, unit.at, unit.side) if u not in battalions)])

    def apply(self, game: Game, decision: Movement, order: Regroup) -> None:
        garrison, battalions = game.get(Garrison), _siblings(game, order.unit)
        parent, at = garrison.parents[order.unit], battalions[0].at
        for battalion in battalions:
            game.discard(battalion.id)
        game.add(parent, at)
        game.mark([parent], MOVED, *(mark for battalion in battalions for mark in battalion.marks))
        game.put(replace(garrison, parents={id: of for id, of in garrison.parents.items() if of != parent}))
        game.tell(BrokenDown(parent, at, tuple(battalion.id for battalion in battalions), regrouped=True))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterator[str]:
        return iter({parent: id for id, parent in reversed(view.get(Garrison).parents.items())}.values())


@RULES.on(SUBORDINATE)
def under_its_parents_hq(view: View, pair: tuple[Counter, Counter], usual: bool) -> bool:
    parent = view.get(Garrison).parents.get(pair[0].id)
    return subordinate(view, view.components.counters[parent], pair[1]) if parent else usual
