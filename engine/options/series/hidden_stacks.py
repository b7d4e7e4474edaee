"""SR 13.2: a side sees only the top unit of each enemy stack.

The others are taken out of its views and out of the public events. A unit that fights or rolls is shown while it does.
"""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.advanced.supply.events import SupplyChanged
from engine.core.choices import CAUTIONS, Caution
from engine.core.events import Event, Notice
from engine.core.game import ASKED_ANYWAY, TOLD, VEILED, Game
from engine.core.option import Option
from engine.core.orders import Order
from engine.core.state import ARRIVING, Corner, Decision
from engine.core.view import Unit, View
from engine.options.common import standard_game
from engine.options.ground.common import UnitsChanged
from engine.series.air.forms import FormChanged
from engine.series.covered import Covered, Pile, covered_at
from engine.series.decisions import Combat, Defense, Movement, Placement, Replacements
from engine.series.events import Manner, Moved, Placed, Replaced
from engine.series.ground.bridges import BridgeWork
from engine.series.ground.zones import stacks_with_zones
from engine.series.orders import Assault, Attack
from engine.series.shown import TRAILS, Trail
from engine.series.state import FOUGHT, MOVED, REPLACEMENT_POINTS, Assaults, Fighting
from engine.series.territory import enemy_held

RULE = "SR 13.2"
OPTION = Option(
    "sr-13.2",
    "Hidden stacks",
    "A side sees only the top unit of each enemy stack, and how many are under it.",
    standard_game,
)


@dataclass(frozen=True, slots=True)
class StackOrder(Corner):
    """This lists each side's units with their places, in the order in which they came there."""

    tag = "stack-order"
    arrivals: dict[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)

    def seen_by(self, side: str | None) -> "StackOrder":
        return StackOrder({owner: order for owner, order in self.arrivals.items() if owner == side})


@dataclass(frozen=True, slots=True)
class UnseenActed(Event):
    """This is all that is public of what some units did under the top of a stack. The `path` ends at that stack."""

    tag = "unseen-acted"
    side: str
    count: int
    what: Manner | Literal["placed", "replaced"]
    path: tuple[str, ...]


def _in_order(view: View, side: str, newcomers: tuple[str, ...] = ()) -> list[Unit]:
    """Return a side's ground units on the map and the islands. Those that have just come go under the rest."""
    stacked = (each for each in view.forces(side) if view.board.kind(each.at) in ("land", "island"))
    units = {unit.id: unit for unit in stacked if unit.counter.ground}
    earlier = (id for id, at in view.get(StackOrder).arrivals.get(side, ()) if id in units and units[id].at == at)
    return [units[id] for id in dict.fromkeys((*earlier, *newcomers, *units)) if id in units]


def stacks(view: View, side: str) -> dict[str, list[Unit]]:
    """Return a side's stacks, each from the top down."""
    found: dict[str, list[Unit]] = {}
    for unit in _in_order(view, side):
        found.setdefault(unit.at, []).append(unit)
    return found


def _engaged(view: View) -> set[str]:
    """Return the units that are face up because they are fighting, landing, clearing or taking losses."""
    ids = {id for each in view.pending if not isinstance(each, Placement) for id in getattr(each, "units", ())}
    ids.update(view.get(Assaults).targets)
    if battle := view.get(Fighting).battle:
        ids.update(id for force in (battle.attacker, battle.defender) for id in (*force.units, *force.support))
        ids.update(unit.id for unit in view.at(battle.target))
    return ids


def covered(view: View, side: str) -> list[Unit]:
    engaged = _engaged(view)
    return [unit for stack in stacks(view, side).values() for unit in stack[1:] if unit.id not in engaged]


@OPTION.rules.on(VEILED)
def only_the_tops(game: View, _: None, view: View) -> View:
    """Units that wait to be placed are left out too, or it would show which of them has just gone under a stack."""
    others = tuple(side for side in game.scenario.sides if side != view.side)
    under = [unit for side in others for unit in covered(game, side)]
    waiting = (unit for unit in game.at(ARRIVING) if unit.side in others and unit.counter.ground)
    hidden = frozenset(unit.id for unit in (*under, *waiting))
    if not hidden:
        return view
    zones = stacks_with_zones(game, others)
    counts = Counter((unit.side, unit.at) for unit in under)
    piles = (Pile(side, place, count, (place, side) in zones) for (side, place), count in counts.items())
    # A sketch that was made from a view has its own unseen units already.
    known = game.get(Covered)
    veiled = copy(view)
    veiled.units = {id: unit for id, unit in view.units.items() if id not in hidden}
    told = Covered(tuple(sorted({*known.units, *hidden})), tuple(sorted((*known.piles, *piles))))
    veiled.corners = view.corners | {Covered.tag: told}
    # What is remembered of the whole position would give the rest away.
    veiled.memory = game.memory.setdefault((Covered, hidden), {})
    return veiled


def _named(event: Event) -> tuple[str, ...]:
    """Return the units of an event that has no roll to show them."""
    if isinstance(event, Moved | Placed | SupplyChanged | UnitsChanged):
        return event.units
    return (event.unit,) if isinstance(event, Replaced | FormChanged) else ()


def _public_part(event: Event, side: str, hidden: tuple[str, ...]) -> Iterator[Event]:
    if isinstance(event, Moved | Placed | SupplyChanged | UnitsChanged) and len(event.units) > len(hidden):
        yield replace(event, units=tuple(id for id in event.units if id not in hidden))
    if isinstance(event, Moved):
        yield UnseenActed(side, len(hidden), event.manner, event.path)
    elif isinstance(event, Placed | Replaced):
        yield UnseenActed(side, len(hidden), "placed" if isinstance(event, Placed) else "replaced", (event.at,))


@OPTION.rules.on(TOLD)
def in_private(game: Game, notice: Notice, notices: tuple[Notice, ...]) -> tuple[Notice, ...]:
    event = notice.event
    ids = _named(event)
    if not ids or notice.audience is not None:
        return notices
    order = {side: tuple((each.id, each.at) for each in _in_order(game, side, ids)) for side in game.scenario.sides}
    game.put(StackOrder(order))
    side = game.side_of(game.components.counters[ids[0]])
    under = {unit.id for unit in covered(game, side)}
    hidden = tuple(id for id in ids if id in under)
    if not hidden:
        return notices
    own = replace(event, units=hidden) if isinstance(event, Moved | Placed | SupplyChanged | UnitsChanged) else event
    public = (replace(notice, event=part) for part in _public_part(event, side, hidden))
    return (*public, Notice(own, notice.turn, (side,)))


@OPTION.rules.on(ASKED_ANYWAY)
def whatever_is_underneath(view: View, decision: Decision, asked: bool) -> bool:
    """Passing over a decision would show that none of the covered units could have done anything."""
    side = decision.side
    if asked or not isinstance(decision, Movement | BridgeWork | Combat | Defense | Replacements):
        return asked
    under = covered(view, side)
    if isinstance(decision, Movement):
        return any(MOVED not in unit.marks for unit in under)
    if isinstance(decision, BridgeWork):
        return bool(under)
    if isinstance(decision, Combat):
        fresh = (unit.at for unit in under if FOUGHT not in unit.marks)
        return any(not enemy_held(view, side).isdisjoint((at, *view.board.neighbours(at))) for at in fresh)
    if isinstance(decision, Defense):
        return bool(under) and any(unit.counter.guns for unit in view.forces(side))
    pools = {view.components.nations[unit.counter.nation].pool for unit in view.forces(side)}
    return bool(under) and any(view.track(REPLACEMENT_POINTS, pool) for pool in pools)


@OPTION.rules.on(CAUTIONS)
def more_than_it_seems(view: View, order: Order) -> Iterator[Caution]:
    if not (view.side and isinstance(order, Attack | Assault)):
        return
    if under := covered_at(view, order.target, view.enemy(view.side)):
        units = "1 more unit is" if under == 1 else f"{under} more units are"
        brief = f"{units} hidden at {view.name(order.target)} ({RULE})."
        yield Caution(f"{brief} The odds count only the unit that you can see.", brief, "Hidden units")


@OPTION.rules.on(TRAILS)
def on_the_map(view: View, event: Event) -> Iterator[Trail]:
    if isinstance(event, UnseenActed):
        what = event.what
        yield Trail(event.side, event.path, None if what == "placed" or what == "replaced" else what)
