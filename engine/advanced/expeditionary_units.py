"""The HQ of a Marine Expeditionary Unit may merge into the MEF's, and come back with a landing (SR 30.4, GSR 3.4)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.advanced.headquarters import is_meu, lose_use, uses_left
from engine.advanced.supply.lines import served, tracer_of
from engine.advanced.supply.sources import Source
from engine.components.vocabulary import Constant, Limits
from engine.core.errors import Illegal, listed
from engine.core.events import Event
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer, Rules
from engine.core.state import Corner
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.decisions import Combat, Movement
from engine.series.events import Placed
from engine.series.ground.stacking import MARINE_CORPS, require_room_to_deploy
from engine.series.naval.amphibious import WENT_ASHORE
from engine.series.state import BY_ASSAULT
from engine.series.territory import Presence

RULES = Rules(rank=57)
RULE = "SR 30.4"

MEU_MERGE = Constant("meu-merge")
MERGED_SPENT = Limits[str]("turn", "{} merged without a use")
# By beach.
MARINES_LANDED = Limits[str]("segment", "marines landed at {}")
DETACHED = Limits[str]("segment", "detached to {}")


@dataclass(frozen=True, slots=True)
class Merged(Corner):
    """These HQs are off the map, and may come back."""

    tag = "merged"
    units: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Merge(Order):
    tag = "merge"
    summary = "Take a MEU's HQ off the map near the MEF's, so that it can come back with a later landing"
    example = "merge HQ-11MEU"
    grammar = (Slot("hq", "unit", "the MEU's HQ"),)
    hq: str


@dataclass(frozen=True, slots=True)
class Detach(Order):
    tag = "detach"
    summary = "Put a merged MEU's HQ with US marines who have just landed by assault"
    example = "detach at 2608"
    grammar = (Slot("to", "place", "the beach", ("at", "to", "on")),)
    to: str


@dataclass(frozen=True, slots=True)
class HqMerged(Event):
    tag = "hq-merged"
    unit: str


def _ashore(view: View, unit: Unit) -> bool:
    return view.board.kind(unit.at) in ("land", "island")


def _marine_hqs(view: View, side: str) -> list[Unit]:
    hqs = (unit for unit in view.forces(side) if unit.counter.kind == "hq" and unit.counter.branch == MARINE_CORPS)
    return [hq for hq in hqs if _ashore(view, hq)]


@RULES.answer(Movement, Merge)
class Fold(Answer[Movement, Merge]):
    def check(self, view: View, decision: Movement, order: Merge) -> None:
        (unit,) = view.own(decision.side, [order.hq])
        if not is_meu(unit.counter):
            raise Illegal(f"{unit.name} is not the HQ of a MEU", RULE)
        most = view.const(MEU_MERGE)
        ends = frozenset(Source(hq.at, most) for hq in _marine_hqs(view, decision.side) if not is_meu(hq.counter))
        if not (_ashore(view, unit) and unit.at in served(view, tracer_of(unit), ends)):
            reason = f"{unit.name} must be ashore, and next to the MEF's HQ or within {most} motorized movement points"
            raise Illegal(reason, RULE)

    def spend(self, game: Game, decision: Movement, order: Merge) -> None:
        if not uses_left(game, game.units[order.hq]):
            limits.spend(game, MERGED_SPENT[order.hq])
        game.discard(order.hq)
        game.put(Merged((*game.get(Merged).units, order.hq)))

    def apply(self, game: Game, decision: Movement, order: Merge) -> None:
        self.spend(game, decision, order)
        game.tell(HqMerged(order.hq))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        return [hq.id for hq in _marine_hqs(view, decision.side) if is_meu(hq.counter)]


@RULES.on(WENT_ASHORE)
def note_the_landing(game: Game, landing: Presence) -> None:
    if any(unit.counter.branch == MARINE_CORPS for unit in game.pick(landing.units)):
        limits.spend(game, MARINES_LANDED[landing.place])


def merged(view: View, side: str) -> list[str]:
    """Return the side's HQs that are off the map, first any that has not given its support in this turn."""
    own = (id for id in view.get(Merged).units if view.side_of(view.components.counters[id]) == side)
    return sorted((id for id in own if id not in view.units), key=lambda id: limits.used(view, MERGED_SPENT[id]))


def beaches(view: View, side: str) -> list[str]:
    """Return where US marines have landed in this segment, and have not yet been given an HQ."""
    places = dict.fromkeys(unit.at for unit in view.forces(side) if BY_ASSAULT in unit.marks and _ashore(view, unit))
    return [at for at in places if limits.used(view, MARINES_LANDED[at]) and not limits.used(view, DETACHED[at])]


@RULES.answer(Combat, Detach)
class BringBack(Answer[Combat, Detach]):
    def check(self, view: View, decision: Combat, order: Detach) -> None:
        side = decision.side
        if not (waiting := merged(view, side)):
            raise Illegal("You have no MEU's HQ off the map", RULE)
        if order.to not in (places := beaches(view, side)):
            reason = "One MEU's HQ may join US marines who have landed by assault in this segment"
            raise Illegal(reason, RULE, f"You can at {listed(places)}." if places else "")
        counter = view.components.counters[waiting[0]]
        require_room_to_deploy(view, order.to, [Unit(counter.id, side, counter, order.to, False, ())])

    def apply(self, game: Game, decision: Combat, order: Detach) -> None:
        id = merged(game, decision.side)[0]
        game.put(replace(game.get(Merged), units=tuple(other for other in game.get(Merged).units if other != id)))
        limits.spend(game, DETACHED[order.to])
        game.add(id, order.to)
        game.mark([id], BY_ASSAULT)
        if limits.used(game, MERGED_SPENT[id]):
            lose_use(game, id)
        game.tell(Placed(decision.side, (id,), order.to))

    def offer(self, view: View, decision: Combat, draft: Draft, slot: str) -> Iterable[str]:
        return beaches(view, decision.side) if merged(view, decision.side) else ()
