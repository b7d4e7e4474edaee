"""One segment's plan as it is drawn up: who is still free, and what room and lift the others have taken."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace

from engine.advanced.air.advice import escorts_wanted, screens_wanted
from engine.advanced.caution import stranded
from engine.core.choices import check
from engine.core.orders import Order
from engine.core.ruleset import allowed
from engine.core.view import Unit, View
from engine.series.air.advance import ready_to_advance
from engine.series.air.airmobile import airmobile_capable
from engine.series.air.airmobile_points import require_airmobile_points
from engine.series.air.defense import escorts
from engine.series.air.points import air_level, has_air_units
from engine.series.air.ship_lift import airlift_of
from engine.series.decisions import Movement
from engine.series.events import Manner
from engine.series.ground.advice.air_assault import doorsteps
from engine.series.ground.paths import routes
from engine.series.ground.stacking import fit, points
from engine.series.ground.support import AIR_POINTS_MOST
from engine.series.ground.zones import enemy_zones
from engine.series.limits import LIMITS, Journey, TransportLimit, bulk
from engine.series.naval.loading import landing_places
from engine.series.naval.ports import harbors, ports
from engine.series.naval.shores import shores
from engine.series.orders import Advance, Airlift, Assault, Disembark, Drop, Fly, Move, Ship
from engine.series.segments import free_to_move
from engine.series.state import AIR_POINTS_LEFT, MAY_ADVANCE
from engine.series.territory import controller, ground_units, holding_boxes, uncleared

# The safest and cheapest first.
MANNERS: tuple[Manner, ...] = (
    "advance",
    "march",
    "disembark",
    "assault",
    "airlift",
    "paradrop",
    "airmobile",
    "sealift",
)
# Hexes of highway to a movement point, which bounds a march without searching for it.
FASTEST = 3
# Escorts fly only when a full combat's worth of Air Points is left after them.
ESCORT = 2
# The least garrison, in stacking points.
PICKET = 0.5


@dataclass(frozen=True, slots=True)
class Posting:
    """With no `manner`, the unit stays where it is. One that flies to a `doorstep` advances from there."""

    unit: Unit
    place: str
    manner: Manner | None = None
    doorstep: str = ""


def order_for(manner: Manner, ids: tuple[str, ...], place: str, escort: int = 0) -> Order:
    if manner == "advance":
        return Advance(ids, place)
    if manner == "assault":
        return Assault(place, ids)
    if manner == "disembark":
        return Disembark(ids, place)
    if manner in ("march", "sealift"):
        return Move(ids, place) if manner == "march" else Ship(ids, place)
    if manner == "paradrop":
        return Drop(ids, place, escort)
    return Airlift(ids, place, escort) if manner == "airlift" else Fly(ids, place, escort)


class MovePlan:
    """A side that is `outflown` escorts every flight that it can, since few get through alone."""

    def __init__(self, view: View, decision: Movement, outflown: bool = False) -> None:
        self.view, self.decision, self.side, self.outflown = view, decision, decision.side, outflown
        self.troops = [unit for unit in view.forces(self.side) if unit.counter.ground]
        self.free = {unit.id: unit for unit in free_to_move(view, decision, "march", self.troops)}
        self.free |= {unit.id: unit for unit in ready_to_advance(view, self.side)}
        self.postings: list[Posting] = []
        self._lift: dict[TransportLimit, float] = {}
        self._manners: dict[str, list[Manner]] = {}

    def trial(self) -> "MovePlan":
        """Return a copy to try postings on."""
        trial = copy(self)
        trial.free, trial.postings, trial._lift = dict(self.free), list(self.postings), dict(self._lift)
        return trial

    def fighters(self) -> list[Unit]:
        return [unit for unit in self.free.values() if unit.counter.combatant]

    def post(self, posting: Posting) -> None:
        del self.free[posting.unit.id]
        self.postings.append(posting)
        for limit in self._limits(posting):
            self._lift[limit] = self._lift.get(limit, 0) + bulk(self.view, posting.unit)

    def settled(self, place: str) -> list[Unit]:
        """Return the units that are sure to end the segment in a place."""
        staying = (unit for unit in ground_units(self.view, place, self.side) if unit.id not in self.free)
        leaving = {posting.unit.id for posting in self.postings if posting.manner}
        return [*(unit for unit in staying if unit.id not in leaving), *self._coming(place)]

    def way(self, unit: Unit, place: str, daring: bool = False) -> Posting | None:
        """Find how a free unit can end the segment there. Only a `daring` one flies under enemy air superiority."""
        if unit.at == place:
            return Posting(unit, place)
        # Nobody counts on those there leaving: their move may fail, or be advised only later.
        if not fit(self.view, place, [unit, *ground_units(self.view, place, self.side), *self._coming(place)]):
            return None
        for manner in self._manners_of(unit):
            posting = Posting(unit, place, manner)
            if not (self._plausible(posting, daring) and self._has_lift(posting)):
                continue
            if allowed(check, self.view, order_for(manner, (unit.id,), place)):
                return posting
            if manner in ("paradrop", "airmobile") and place in uncleared(self.view, self.side):
                for doorstep in doorsteps(self.view, unit, manner, place):
                    if allowed(check, self.view, order_for(manner, (unit.id,), doorstep)):
                        return Posting(unit, place, manner, doorstep)
        return None

    def halts(self, unit: Unit) -> list[str]:
        """Return where a unit can stop on its way to somewhere else. A Clearing marker would hold it up."""
        traps = uncleared(self.view, self.side)
        return [place for place in routes(self.view, unit.id, self.decision.kind) if place not in traps]

    def could_march(self, unit: Unit, place: str) -> bool:
        """Return whether the unit could march to a place if there were room."""
        posting = Posting(unit, place, "march")
        return "march" in self._manners_of(unit) and self._plausible(posting, False) and self._has_lift(posting)

    def orders(self, start: int) -> Iterator[Order]:
        """Yield the orders for the postings from `start` on. Units that go the same way go together."""
        groups: dict[tuple[Manner, str, str], list[str]] = {}
        for posting in self.postings[start:]:
            if posting.manner:
                first_stop = posting.doorstep or posting.place
                groups.setdefault((posting.manner, posting.unit.at, first_stop), []).append(posting.unit.id)
        spare = self.view.track(AIR_POINTS_LEFT, self.side) - self.view.const(AIR_POINTS_MOST["attacking"])
        for (manner, origin, place), ids in groups.items():
            escorted = len(ids) > 1 and spare >= ESCORT and air_level(self.view, self.side) != "supremacy"
            escort = escorts_wanted(self.view, self.side) if has_air_units(self.view) else ESCORT * escorted
            if self.outflown and not has_air_units(self.view):
                escort = max(escorts(self.view, self.side), default=0)
            if manner == "march" and origin in enemy_zones(self.view, self.side):
                # One at a time, only the last pays to leave the zone (SR 8.2.2).
                yield from (Move((id,), place) for id in ids)
            else:
                yield self._screened(order_for(manner, tuple(ids), place, escort))

    def _screened(self, order: Order) -> Order:
        """In the Advanced Game a paradrop takes Wild Weasels. Helicopters can't be intercepted, and need no escort."""
        if has_air_units(self.view) and isinstance(order, Drop):
            return replace(order, weasels=screens_wanted(self.view, self.side, order.escort))
        return replace(order, escort=0) if has_air_units(self.view) and isinstance(order, Fly) else order

    def _coming(self, place: str) -> list[Unit]:
        return [posting.unit for posting in self.postings if posting.manner and posting.place == place]

    def _limits(self, posting: Posting) -> tuple[TransportLimit, ...]:
        return LIMITS(self.view, Journey(posting.unit, posting.manner, posting.place)) if posting.manner else ()

    def _has_lift(self, posting: Posting) -> bool:
        if posting.manner == "airmobile" and posting.unit.at not in self.view.units:
            flying = [each.unit for each in (*self.postings, posting) if each.manner == "airmobile"]
            ashore = [unit for unit in flying if unit.at not in self.view.units]
            return allowed(require_airmobile_points, self.view, ashore)
        if posting.manner == "airmobile":
            ship = self.view.units[posting.unit.at]
            lifted = [each for each in self.postings if each.manner == "airmobile" and each.unit.at == ship.id]
            load = points(each.unit for each in (*lifted, posting))
            return load <= airlift_of(self.view, ship) and all(each.place == posting.place for each in lifted)
        needed = bulk(self.view, posting.unit)
        return all(self._lift.get(limit, 0) + needed <= limit.left(self.view) for limit in self._limits(posting))

    def _manners_of(self, unit: Unit) -> list[Manner]:
        """Return the ways that a unit might move, as a first sieve, since checking an order is far slower."""
        if MAY_ADVANCE in unit.marks:
            return ["advance"]
        if unit.id not in self._manners:
            view, hex, aboard = self.view, self.view.board.hexes.get(unit.at), unit.at in self.view.units
            boxed = unit.at in holding_boxes(view, self.side)
            able: dict[Manner, object] = {
                "march": hex or view.board.kind(unit.at) == "off-map",
                "disembark": aboard,
                "assault": aboard,
                "airlift": (unit.counter.on_foot or unit.counter.airborne) and (boxed or (hex and hex.air)),
                "paradrop": unit.counter.airborne and (boxed or (hex and hex.air == "airbase")),
                "airmobile": airmobile_capable(view, unit),
                "sealift": not hex and unit.at in ports(view, self.side),
            }
            self._manners[unit.id] = [
                m for m in MANNERS if able.get(m) and free_to_move(view, self.decision, m, [unit])
            ]
        return self._manners[unit.id]

    def _plausible(self, posting: Posting, daring: bool) -> bool:
        view, unit, place = self.view, posting.unit, posting.place
        hex = view.board.hexes.get(place)
        match posting.manner:
            case "march":
                reach = unit.face.movement * FASTEST
                near = hex is not None and (
                    unit.at not in view.board.hexes or view.board.distance(unit.at, place) <= reach
                )
                return near and place in routes(view, unit.id, self.decision.kind)
            case "advance":
                return place in view.board.neighbours(unit.at)
            case "assault":
                # An AMPH makes one assault a turn (SR 8.5.8).
                others = (each for each in self.postings if each.manner == "assault" and each.unit.at == unit.at)
                return place in shores(view, view.units[unit.at]) and all(each.place == place for each in others)
            case "disembark":
                return place in landing_places(view, view.units[unit.at])
            case "airlift":
                return bool(hex and hex.air) and controller(view, place) == self.side
            case "sealift":
                return place in harbors(view, self.side)
        if stranded(view, unit, place):
            return False
        return daring or all(
            air_level(view, enemy) in ("contested", "advantage") for enemy in view.scenario.enemies(self.side)
        )


Task = Callable[[MovePlan], MovePlan]
