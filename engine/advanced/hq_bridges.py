"""Each HQ can keep one bridge across a river (SR 18.2.5). It is built as a movement segment ends."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.advanced.supply.bridges import gets_to
from engine.advanced.supply.lines import reach, traces_to_a_source
from engine.components.board import Span, span
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal, Refusal, listed
from engine.core.events import Event
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer, Rules
from engine.core.state import Corner
from engine.core.view import Unit, View
from engine.series.decisions import Movement
from engine.series.ground.bridges import (
    BUILT_BRIDGE_DESTROYED,
    BUILT_BRIDGE_GONE,
    MAY_REPAIR,
    Attempt,
    Bridges,
    chance,
    contested,
    crew,
)
from engine.series.ground.costs import BUILT_BRIDGES, RIVERS, bridged, river_between
from engine.series.ground.zones import in_enemy_zone
from engine.series.rolls import roll_at_most
from engine.series.segments import MOVEMENT_ENDED
from engine.series.shown import MAP_MARKERS, MapMarker
from engine.series.territory import ground_units, under_clearing_marker

RULES = Rules(rank=256)
RULE = "SR 18.2.5"
RESULTS = ("it is built", "it is not ready")

HQ_BRIDGE_LINE = Constant("hq-bridge-line")


@dataclass(frozen=True, slots=True)
class HqBridges(Corner):
    """Each field is by HQ. Those `ordered` and `lifting` wait for the segment to end. The `lost` never return."""

    tag = "hq-bridges"
    standing: dict[str, Span] = field(default_factory=dict)
    ordered: dict[str, Span] = field(default_factory=dict)
    lifting: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Bridge(Order):
    tag = "bridge"
    summary = "Have an HQ try to bridge a river when this movement segment ends"
    example = "bridge 2207 to 2208 with HQ-82"
    grammar = (
        Slot("bank", "place", "the hex on one bank"),
        Slot("far_bank", "place", "the hex on the other", ("to", "and")),
        Slot("hq", "unit", "the HQ", ("with", "using")),
    )
    bank: str
    far_bank: str
    hq: str


@dataclass(frozen=True, slots=True)
class Unbridge(Order):
    tag = "unbridge"
    summary = "Take up an HQ's bridge when this movement segment ends"
    example = "unbridge HQ-82"
    grammar = (Slot("hq", "unit", "the HQ"),)
    hq: str


@dataclass(frozen=True, slots=True)
class HqBridgeChanged(Event):
    tag = "hq-bridge-changed"
    hq: str
    bridge: Span
    change: Literal["ordered", "called off", "lifting", "lifted", "lost"]
    why: str = ""


@RULES.on(BUILT_BRIDGES)
def standing_bridges(view: View, _: None) -> Iterable[Span]:
    return view.get(HqBridges).standing.values()


def _has_a_line(view: View, hq: Unit, bridge: Span) -> bool:
    most = view.const(HQ_BRIDGE_LINE)
    return hq.in_play and any(hq.at in reach(view, hq.side, bank, most) for bank in bridge)


def require_bridgeable(view: View, hq: Unit, bridge: Span) -> None:
    """The conditions are those for a repair (SR 27.10.2), and the HQ's own."""
    banks = listed(map(view.name, bridge), "and")
    if not RIVERS(view, None, True):
        raise Illegal("The rivers are dry in this season, so there is nothing to bridge", "GSR 2.9")
    if not (river_between(view, *bridge) and view.board.joined_by_land(*bridge)):
        raise Illegal(f"No river runs between {banks}", RULE)
    if bridged(view, *bridge):
        raise Illegal(f"There is a bridge between {banks} already", RULE)
    if in_enemy_zone(view, hq):
        raise Illegal(f"{hq.name} is in an enemy zone of control", RULE)
    if under_clearing_marker(view, hq):
        raise Illegal(f"{hq.name} is under a Clearing marker", "SR 8.3.4.2")
    if not _has_a_line(view, hq, bridge):
        raise Illegal(f"{hq.name} is not within {view.const(HQ_BRIDGE_LINE)} motorized movement points of a bank", RULE)
    if not any(gets_to(view, hq, bank) for bank in bridge):
        raise Illegal(f"{hq.name} has a line to no bank within its range of {hq.face.range} hexes", RULE)
    if hq.counter.airborne and not traces_to_a_source(view, hq, airheads=False):
        raise Illegal(f"{hq.name} is airborne, and needs supply other than by air to build a bridge", RULE)
    attempt = Attempt(hq.side, bridge, repair=True)
    if contested(view, attempt) and all(unit.counter.kind == "hq" for unit in crew(view, attempt)):
        raise Illegal("With the enemy on one bank, it takes a unit other than an HQ on the other", "SR 27.10.2")


def building_title(view: View, hq: str, bridge: Span) -> str:
    return f"The bridge of {view.name(hq)} between {bridge[0]} and {bridge[1]}"


def _idle_hqs(view: View, side: str) -> list[Unit]:
    bridges = view.get(HqBridges)
    busy = {*bridges.standing, *bridges.ordered, *bridges.lost}
    hqs = (unit for unit in view.forces(side) if unit.counter.kind == "hq" and unit.at in view.board.hexes)
    return [hq for hq in hqs if hq.id not in busy]


def _crossings(view: View, bank: str) -> Iterator[str]:
    return (other for other in view.board.neighbours(bank) if "river" in view.board.between(bank, other))


@RULES.answer(Movement, Bridge)
class OrderBridge(Answer[Movement, Bridge]):
    def check(self, view: View, decision: Movement, order: Bridge) -> None:
        (hq,) = view.own(decision.side, [order.hq])
        bridge = span(order.bank, order.far_bank)
        bridges = view.get(HqBridges)
        if decision.kind == "pregame":
            raise Illegal("No bridge can be built before the war begins", view.scenario.rule)
        if hq.counter.kind != "hq":
            raise Illegal(f"{hq.name} is not an HQ", RULE)
        if hq.id in bridges.lost:
            raise Illegal(f"{hq.name} has lost its bridge for good", RULE)
        if hq.id in bridges.standing:
            advice = f"Give 'unbridge {hq.id}', and build it again in your next movement segment."
            raise Illegal(f"{hq.name} has its one bridge in place", RULE, advice)
        if hq.id in bridges.ordered:
            raise Illegal(f"{hq.name} has already been told where to build", RULE)
        if bridge in bridges.ordered.values() or Attempt(hq.side, bridge, True) in view.get(Bridges).attempts:
            raise Illegal("You have already ordered this segment's one attempt there", "SR 8.3.4.2")
        require_bridgeable(view, hq, bridge)

    def spend(self, game: Game, decision: Movement, order: Bridge) -> None:
        bridges = game.get(HqBridges)
        game.put(replace(bridges, ordered={**bridges.ordered, order.hq: span(order.bank, order.far_bank)}))

    def apply(self, game: Game, decision: Movement, order: Bridge) -> None:
        self.spend(game, decision, order)
        game.tell(HqBridgeChanged(order.hq, span(order.bank, order.far_bank), "ordered"))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        if not RIVERS(view, None, True) or decision.kind == "pregame":
            return ()
        if slot == "far_bank":
            return _crossings(view, draft.one("bank"))
        hqs = _idle_hqs(view, decision.side)
        if slot == "hq":
            return [hq.id for hq in hqs]
        most = view.const(HQ_BRIDGE_LINE)
        near = (hex for hq in hqs for hex in sorted(reach(view, hq.side, hq.at, most)))
        return dict.fromkeys(hex for hex in near if any(_crossings(view, hex)))


@RULES.on(MAY_REPAIR)
def one_attempt_a_hexside(view: View, attempt: Attempt) -> None:
    if attempt.bridge in view.get(HqBridges).ordered.values():
        raise Illegal("You have already ordered this segment's one attempt there", "SR 8.3.4.2")


@RULES.answer(Movement, Unbridge)
class OrderRemoval(Answer[Movement, Unbridge]):
    def check(self, view: View, decision: Movement, order: Unbridge) -> None:
        (hq,) = view.own(decision.side, [order.hq])
        if hq.id not in view.get(HqBridges).standing:
            raise Illegal(f"{hq.name} has no bridge in place", RULE)
        if hq.id in view.get(HqBridges).lifting:
            raise Illegal(f"{hq.name} has already been told to take its bridge up", RULE)

    def spend(self, game: Game, decision: Movement, order: Unbridge) -> None:
        bridges = game.get(HqBridges)
        game.put(replace(bridges, lifting=(*bridges.lifting, order.hq)))

    def apply(self, game: Game, decision: Movement, order: Unbridge) -> None:
        self.spend(game, decision, order)
        game.tell(HqBridgeChanged(order.hq, game.get(HqBridges).standing[order.hq], "lifting"))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        return view.get(HqBridges).standing


def place_bridge(game: Game, hq: str, bridge: Span) -> None:
    bridges = game.get(HqBridges)
    game.put(replace(bridges, standing={**bridges.standing, hq: bridge}))


def remove_bridge(game: Game, hq: str, why: str, for_good: bool = False) -> None:
    bridges = game.get(HqBridges)
    bridge = bridges.standing[hq]
    standing = {id: other for id, other in bridges.standing.items() if id != hq}
    game.put(replace(bridges, standing=standing, lost=(*bridges.lost, hq) if for_good else bridges.lost))
    game.tell(HqBridgeChanged(hq, bridge, "lost" if for_good else "lifted", why))
    BUILT_BRIDGE_GONE(game, bridge)


@RULES.on(BUILT_BRIDGE_DESTROYED)
def wrecked(game: Game, bridge: Span) -> None:
    for hq, other in game.get(HqBridges).standing.items():
        if other == bridge:
            remove_bridge(game, hq, "it has been destroyed", for_good=True)


def _overrun(view: View, side: str, bridge: Span, mover: str) -> bool:
    """Return whether an enemy that has just moved is at one end, with no combat unit of the side at the other."""
    return view.hostile(side, mover) and any(
        ground_units(view, near, mover) and not any(unit.counter.combatant for unit in ground_units(view, far, side))
        for near, far in (bridge, bridge[::-1])
    )


@RULES.on(MOVEMENT_ENDED)
def tend_the_bridges(game: Game, mover: str) -> None:
    bridges = game.get(HqBridges)
    if not (bridges.standing or bridges.ordered):
        return
    game.put(replace(bridges, ordered={}, lifting=()))
    for id, bridge in bridges.ordered.items():
        _build(game, id, bridge)
    for id, bridge in bridges.standing.items():
        if _overrun(game, game.side_of(game.components.counters[id]), bridge, mover):
            remove_bridge(game, id, "the enemy has overrun it", for_good=True)
        elif id in bridges.lifting:
            remove_bridge(game, id, "as ordered")
        elif id not in game.units or not _has_a_line(game, game.units[id], bridge):
            remove_bridge(game, id, "the HQ has no line to it")


def _build(game: Game, id: str, bridge: Span) -> None:
    try:
        (hq,) = game.own(game.side_of(game.components.counters[id]), [id])
        require_bridgeable(game, hq, bridge)
    except Refusal as refusal:
        game.tell(HqBridgeChanged(id, bridge, "called off", refusal.reason))
        return
    most, modifiers = chance(game, Attempt(hq.side, bridge, repair=True))
    if roll_at_most(game, most, building_title(game, id, bridge), RESULTS, RULE, modifiers):
        place_bridge(game, id, bridge)


@RULES.on(MAP_MARKERS)
def on_the_map(view: View, _: None) -> Iterator[MapMarker]:
    for id, (bank, far_bank) in view.get(HqBridges).standing.items():
        yield MapMarker(bank, "HQ bridge", view.side_of(view.components.counters[id]), face=far_bank)
