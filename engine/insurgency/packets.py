"""Reinforcement packets, where they arrive, and what replacements cost (SS4 6.4, 6.5)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import ceil

from engine.advanced.special_forces import spare_counters
from engine.advanced.state import SOF_MARKERS
from engine.components.scenario import Allocation, Arrival
from engine.components.vocabulary import Constant, Limit, Mark, Track
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import View
from engine.insurgency.orders import Packets, Reinforce
from engine.insurgency.state import COIN, INSURGENT, Garrison
from engine.series import limits
from engine.series.decisions import Replacements
from engine.series.orders import Rebuild, Restore
from engine.series.reinforcements import AREAS, SCHEDULE, WITHHELD, Area
from engine.series.replacements import RebuildUnit, RestoreSteps
from engine.series.scoring import award
from engine.series.state import EXTRA_AIR_POINTS, REPLACEMENT_POINTS
from engine.series.territory import controller, in_play

RULES = Rules(rank=40)
RULES.may_decline(Packets)
# On a COIN unit whose loss has been scored.
COUNTED = Mark("counted")

REPLACEMENTS_A_POINT = Constant("replacements-a-point")
REPLACEMENTS_USED = Limit("turn", "replacement points used")


@dataclass(frozen=True, slots=True)
class Packet:
    """A packet brings `units`, all at once or `each` for the price, or `amount` on a track, up to `most` if any."""

    cost: int
    units: tuple[str, ...] = ()
    each: bool = False
    track: Track | None = None
    owner: str = ""
    amount: int = 0
    most: int = 0


def read_packet(text: str) -> Packet:
    """Read `8 UNIT…`, `2 each UNIT…`, `3 sof NATION [MOST]` or `10 air POINTS`, or raise ValueError."""
    cost, kind, *rest = text.split()
    if kind == "sof":
        nation, most = rest if len(rest) == 2 else (*rest, "0")
        return Packet(int(cost), track=SOF_MARKERS, owner=nation, amount=1, most=int(most))
    if kind == "air":
        (points,) = map(int, rest)
        return Packet(int(cost), track=EXTRA_AIR_POINTS, owner=COIN, amount=points, most=points)
    return Packet(int(cost), tuple(rest), each=True) if kind == "each" else Packet(int(cost), (kind, *rest))


def on_offer(view: View) -> dict[str, Packet]:
    """Return the packets on offer, each with only the units that taking it now would bring."""
    offered = {}
    for rule in view.scenario.special_rules.get("packet", ()):
        packet = read_packet(rule.value)
        left = tuple(id for id in packet.units if id not in view.get(Garrison).called and id not in view.units)
        most = packet.track and (packet.most or view.components.tracks[packet.track].most)
        if packet.track == SOF_MARKERS and not spare_counters(view, packet.owner):  # SR 20.4
            continue
        if left or (packet.track and most and view.track(packet.track, packet.owner) < most):
            offered[rule.owner] = replace(packet, units=left[:1] if packet.each else left)
    return offered


@RULES.on(WITHHELD)
def no_marker_left(view: View, allocation: Allocation) -> Iterator[str]:
    """A packet's `most` is all the markers that there are."""
    for packet in (read_packet(rule.value) for rule in view.scenario.special_rules.get("packet", ())):
        same = (packet.track, packet.owner) == (allocation.track, allocation.owner)
        if same and 0 < packet.most <= view.track(allocation.track, packet.owner):
            yield view.scenario.rule


def call(game: Game, ids: Iterable[str]) -> None:
    garrison = game.get(Garrison)
    game.put(replace(garrison, called={**garrison.called, **dict.fromkeys(ids, game.turn)}))


@RULES.on(SCHEDULE)
def with_those_called_in(view: View, _: None, arrivals: tuple[Arrival, ...]) -> tuple[Arrival, ...]:
    # A unit that was drawn for the set-up goes by default to the last of the objectives.
    near = "".join(view.fixed("objective").split()[-1:])
    called = view.get(Garrison).called.items()
    more = (Arrival(turn, id, ("standard" if turn else "iran",), near, "", "estimated") for id, turn in called)
    return (*arrivals, *more)


@RULES.on(AREAS)
def ports_runways_or_cities(view: View, area: Area) -> Iterator[str]:
    counter = area.unit.counter
    for id, hex in view.board.hexes.items() if area.name == "standard" else ():
        if counter.ship:
            fits = not hex.land and bool(hex.zone)
        elif view.fixed("arrive-in-cities"):
            fits = hex.size == "city"
        else:
            fits = bool(hex.air if counter.on_foot or counter.helicopter else hex.port)
        if fits and in_play(view, id) and (counter.ship or controller(view, id) == COIN):
            yield id


@RULES.step("packets")
def packets(game: Game, side: str) -> None:
    """Offer the packets, except after the last turn's fighting, when they could only lose the game."""
    if game.turn < game.scenario.turns:
        game.ask(Packets(side))


@RULES.answer(Packets, Reinforce)
class TakePacket(Answer[Packets, Reinforce]):
    def check(self, view: View, decision: Packets, order: Reinforce) -> None:
        if order.packet not in (offered := on_offer(view)):
            advice = f"You can take {listed(offered, most=len(offered))}."
            raise Illegal(f"The packet {order.packet} is not on offer", view.scenario.rule, advice)

    def apply(self, game: Game, decision: Packets, order: Reinforce) -> None:
        packet = on_offer(game)[order.packet]
        award(game, INSURGENT, packet.cost, f"the reinforcement packet {order.packet}", game.scenario.rule)
        call(game, packet.units)
        if packet.track:
            game.add_to_track(packet.track, packet.owner, packet.amount, "a reinforcement packet", game.scenario.rule)

    def offer(self, view: View, decision: Packets, draft: Draft, slot: str) -> Iterable[str]:
        return on_offer(view)


def _pools(view: View) -> list[str]:
    nations = view.components.nations
    return list(dict.fromkeys(nations[id].pool for id, side in view.scenario.side_of.items() if side == COIN))


def _points(view: View) -> int:
    return sum(view.track(REPLACEMENT_POINTS, pool) for pool in _pools(view))


@RULES.step("replacement-points")
def unlimited(game: Game, _: str) -> None:
    for pool in _pools(game) if game.fixed("unlimited-replacements") else ():
        game.set_track(REPLACEMENT_POINTS, pool, game.components.tracks[REPLACEMENT_POINTS].most)


def _charge(game: Game, points: int) -> None:
    """Charge for each two of the turn's points, or part of two."""
    before, per = int(limits.used(game, REPLACEMENTS_USED)), game.const(REPLACEMENTS_A_POINT)
    limits.spend(game, REPLACEMENTS_USED, points)
    owed = ceil((before + points) / per) - ceil(before / per)
    award(game, INSURGENT, owed, "the COIN side's replacements", game.scenario.rule)
    unlimited(game, COIN)


@RULES.answer(Replacements, Restore)
class RestoreAtAPrice(RestoreSteps):
    def apply(self, game: Game, decision: Replacements, order: Restore) -> None:
        before = _points(game)
        super().apply(game, decision, order)
        _charge(game, before - _points(game))


@RULES.answer(Replacements, Rebuild)
class RebuildAtAPrice(RebuildUnit):
    def apply(self, game: Game, decision: Replacements, order: Rebuild) -> None:
        before = _points(game)
        game.change(order.unit, marks=())
        super().apply(game, decision, order)
        _charge(game, before - _points(game))
