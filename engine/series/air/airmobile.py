"""Airmobile movement (SR 8.5.4), and helicopters flying to a new base (SR 6.5.1.2). `fly` orders both."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, filterfalse
from typing import NamedTuple

from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Check, Rules, Value, allowed
from engine.core.state import SECOND_FORM
from engine.core.view import Unit, View
from engine.series.air.airmobile_points import pool_carrying, require_airmobile_points, spend_airmobile_points
from engine.series.air.flights import (
    AIRMOBILE_HEXES,
    AIRMOBILE_RANGE,
    TRANSPORT_RANGE,
    flight_length,
    pickup_length,
    require_flight_deck,
    within_flight,
)
from engine.series.air.helicopters import bases, fly_mission, require_berths, require_rebasing_reach, require_unflown
from engine.series.air.lift import AirManner, ByAir, Lift
from engine.series.decisions import Movement
from engine.series.ground.paths import ZONE_ENTER, ZONE_LEAVE
from engine.series.ground.zones import enemy_zones
from engine.series.orders import Fly, Retreat
from engine.series.territory import Visit, ground_units, must_clear, out_of_play, working
from engine.series.weather import forbid_in_storm

RULES = Rules(rank=190)
RULE = "SR 8.5.4.3"
# What a trip goes `by` when no ship is to lift it.
POINTS = "points"


class Trip(NamedTuple):
    """A trip is an airmobile move by units of one stack. `to` is a place or a ship, or empty while it is not known.

    `by` is the AMPH that is to lift it, or POINTS, or empty if that is left to the bot.
    """

    units: tuple[Unit, ...]
    to: str
    by: str = ""


class Lifter:
    """A lifter is one source of transport helicopters."""

    def reach(self, view: View, trip: Trip) -> int:
        """Return the hexes that they can still fly once they have picked the units up, or refuse to carry them."""
        raise NotImplementedError

    def spend(self, game: Game, trip: Trip) -> None:
        raise NotImplementedError

    def pool(self, view: View, trip: Trip) -> str:
        """Return the nation that loses an Airmobile Point to an asterisk, if any does (SR 8.5.4.2)."""
        return ""


class FromRunway(Lifter):
    """These are Airmobile Points or a unit's own helicopters, which set out from a friendly runway (SR 8.5.4.3)."""

    def reach(self, view: View, trip: Trip) -> int:
        first = trip.units[0]
        if first.at in view.units or trip.to in view.units:
            raise Illegal("Only an AMPH's own helicopters fly troops to or from it", "SR 8.5.5")
        require_airmobile_points(view, trip.units)
        most = airmobile_range(view, trip)
        fetch = pickup_length(view, first.side, first.at)
        if fetch is None or fetch > most:
            raise Illegal(f"No friendly airfield or airbase is within {most} hexes of {view.name(first.at)}", RULE)
        return most - fetch

    def spend(self, game: Game, trip: Trip) -> None:
        spend_airmobile_points(game, trip.units)

    def pool(self, view: View, trip: Trip) -> str:
        return pool_carrying(view, trip.units)


FROM_RUNWAY = FromRunway()
# Those that might make a trip. The first that can is used, and the first refusal is the one given.
LIFTERS: Value[Trip, tuple[Lifter, ...]] = Value()
AIRMOBILE_CAPABLE: Value[Unit, bool] = Value()
# Asked of troops that are airmobile-capable, whether they move or retreat.
MAY_BE_LIFTED: Check[Unit] = Check()


def airmobile_capable(view: View, unit: Unit) -> bool:
    """Light infantry can go by helicopter (SR 8.5.4), and so can Russia's motorized airborne (SR 2.8.5.1)."""
    return AIRMOBILE_CAPABLE(view, unit, unit.counter.light or SECOND_FORM in unit.marks)


def airmobile_range(view: View, trip: Trip) -> int:
    usual = view.const(AIRMOBILE_HEXES)
    visits = (Visit(unit, trip.to) for unit in trip.units)
    return min(AIRMOBILE_RANGE(view, visit, TRANSPORT_RANGE(view, visit, usual)) for visit in visits)


def trips(units: Sequence[Unit], to: str, by: str = "") -> list[Trip]:
    troops = [unit for unit in units if unit.counter.ground]
    starts = dict.fromkeys(unit.at for unit in troops)
    return [Trip(tuple(unit for unit in troops if unit.at == start), to, by) for start in starts]


def zone_costs(view: View, trip: Trip) -> int:
    """An enemy zone costs a hex to leave or to land in, unless another combat unit is there (SR 8.2.2)."""
    first = trip.units[0]
    zones = enemy_zones(view, first.side)
    going = {unit.id for unit in trip.units}

    def unguarded(place: str) -> bool:
        others = (unit for unit in ground_units(view, place, first.side) if unit.id not in going)
        return place in zones and not any(unit.counter.combatant for unit in others)

    if trip.to == first.at:
        return 0  # Only its vehicles fly, and the unit itself is there to meet them (SR 2.8.5.3).
    leaving = view.const(ZONE_LEAVE) if unguarded(first.at) else 0
    return leaving + (view.const(ZONE_ENTER) if unguarded(trip.to) else 0)


def _reach(view: View, lifter: Lifter, trip: Trip) -> int:
    """Return the hexes that a lifter has for the way to the landing, or refuse a landing that is too far."""
    left = lifter.reach(view, trip)
    if not trip.to:
        return left
    start = view.place_of(trip.units[0])
    length = flight_length(view, start, view.units[trip.to].at if trip.to in view.units else trip.to)
    if length is None:
        raise Illegal(f"Helicopters have no route from {view.name(start)} to {view.name(trip.to)}", "GSR 6.2.3")
    zones = zone_costs(view, trip)
    if length + zones > left:
        needed = f"{length} hexes' flight and {zones} for enemy zones" if zones else f"{length} hexes' flight"
        most = airmobile_range(view, trip)
        advice = f"They use {most - left} of their {most} to come from their base." if left < most else ""
        raise Illegal(f"{view.name(trip.to)} is {needed}, and the helicopters have {left}", RULE, advice)
    return left - zones


def _able_lifters(view: View, trip: Trip) -> Iterator[tuple[Lifter, int]]:
    """Yield each lifter that can make the trip, with its reach, or refuse the trip if there is none."""
    refusals = []
    lifters = LIFTERS(view, trip, (FROM_RUNWAY,))
    for lifter in lifters:
        try:
            yield lifter, _reach(view, lifter, trip)
        except Illegal as refusal:
            refusals.append(refusal)
    if len(refusals) == len(lifters):
        raise refusals[0]


def lifter_for(view: View, trip: Trip) -> tuple[Lifter, int]:
    """Return the helicopters that make a trip, and the hexes that they have for it, or refuse the trip."""
    return next(_able_lifters(view, trip))


def require_landing_zone(view: View, side: str, to: str) -> None:
    """Refuse a place where airmobile troops can't land (SR 8.5.4.3.1). An island is always open (GSR 6.1.1)."""
    if view.board.kind(to) not in ("land", "island", "holding", "off-map"):
        raise Illegal(f"There is nowhere to land at {view.name(to)}", RULE)
    hex = view.board.hexes.get(to)
    if hex and hex.terrain in ("highland", "mountain") and to not in view.board.roads:
        raise Illegal(f"Landing in {hex.terrain} needs a road, and {view.name(to)} has none", "SR 8.5.4.3.1")
    if hex and must_clear(view, side, to):
        reason = f"There is no landing in an enemy city or installation, as at {view.name(to)}"
        raise Illegal(reason, "SR 8.5.4.3.1", "Land next to it, and then 'advance'.")


def forbid_lifter(order: Fly, units: Sequence[Unit]) -> None:
    """Refuse to name a lift for helicopters, which need none."""
    if (order.by or order.points) and not any(unit.counter.ground for unit in units):
        raise Illegal(f"{units[0].name} flies by itself", "SR 6.5.1.2", "'by' and 'points' are for troops.")


def lift_named(order: Fly | Retreat) -> str:
    """Return what an order's trips go `by`."""
    return POINTS if order.points else order.by


def require_one_lift(view: View, side: str, order: Fly | Retreat) -> None:
    if order.by and order.points:
        raise Illegal("Troops fly by an AMPH's helicopters or by Airmobile Points, and not both", "SR 8.5.5")
    if order.by and view.own(side, [order.by])[0].counter.kind != "amph":
        raise Illegal(f"{view.name(order.by)} lifts no troops: only an AMPH does", "SR 8.5.5")


def offer_lifts(view: View, units: Sequence[Unit], to: str, slot: str) -> Iterable[Word]:
    """Return the words for the slot `by` or `points`, if there is a choice of helicopters."""
    stacks = trips(units, to)
    if not stacks:
        return ()
    ships = (ship.id for ship in view.forces(units[0].side) if ship.counter.kind == "amph")
    able = [by for by in (*ships, POINTS) if allowed(lifter_for, view, stacks[0]._replace(by=by))]
    if len(able) < 2:
        return ()
    return [by for by in able if by != POINTS] if slot == "by" else [True for by in able if by == POINTS]


@RULES.answer(Movement, Fly)
class Airmobile(ByAir[Fly]):
    manner = "airmobile"

    def __init__(self, by: str = "") -> None:
        self.by = by

    def as_ordered(self, order: Fly) -> "Airmobile":
        return Airmobile(lift_named(order))

    def check(self, view: View, decision: Movement, order: Fly) -> None:
        forbid_lifter(order, view.own(decision.side, order.units))
        require_one_lift(view, decision.side, order)
        super().check(view, decision, order)

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[Word]:
        if slot not in ("by", "points"):
            return super().offer(view, decision, draft, slot)
        return offer_lifts(view, view.pick(draft.all("units")), draft.one("to"), slot)

    def manner_of(self, unit: Unit) -> AirManner:
        return "rebase" if unit.counter.helicopter else "airmobile"

    def require_able(self, view: View, unit: Unit) -> None:
        if unit.counter.helicopter:
            require_unflown(unit)
        elif not airmobile_capable(view, unit):
            raise Illegal(f"{unit.name} can't go by helicopter: only light infantry and air assault can", "SR 8.5.4")
        else:
            forbid_in_storm(view, "airmobile movement")
            MAY_BE_LIFTED(view, unit)
            if view.board.kind(unit.at) == "off-map" and not working(view, unit.at, "air"):
                raise Illegal(f"There is no working runway at {view.name(unit.at)}", "GSR 6.2.2.1")
        if unit.at in view.units:
            require_flight_deck(view, view.units[unit.at])

    def require_landing(self, view: View, unit: Unit, to: str) -> None:
        if unit.counter.helicopter:
            require_berths(view, to, [unit])
            require_rebasing_reach(view, unit, to)
        elif to in view.units:
            require_flight_deck(view, view.own(unit.side, [to])[0])
        else:
            require_landing_zone(view, unit.side, to)

    def require_lift(self, view: View, units: list[Unit], to: str) -> None:
        stacks = trips(units, to, self.by)
        shared = [unit for trip in stacks if lifter_for(view, trip)[0] is FROM_RUNWAY for unit in trip.units]
        require_airmobile_points(view, shared)
        if len(stacks) > 1 and len(shared) < sum(unit.counter.ground for unit in units):
            raise Illegal("An AMPH's helicopters take one stack at a time", "SR 8.5.5", "Give each its own order.")
        if to:
            require_berths(view, to, units)

    def lifts(self, view: View, decision: Movement, order: Fly) -> list[Lift]:
        flown: dict[str, tuple[str, int]] = {}
        for trip in trips(self.carried(view, order), order.to, self.as_ordered(order).by):
            lifter, reach = lifter_for(view, trip)
            flown |= {unit.id: (lifter.pool(view, trip), reach) for unit in trip.units}
        return [
            replace(lift, pool=flown[lift.unit][0], reach=flown[lift.unit][1]) if lift.unit in flown else lift
            for lift in super().lifts(view, decision, order)
        ]

    def use_lift(self, game: Game, units: list[Unit], to: str) -> None:
        for trip in trips(units, to, self.by):
            lifter_for(game, trip)[0].spend(game, trip)
        for unit in units:
            if unit.counter.helicopter:
                fly_mission(game, unit)

    def landings(self, view: View, units: list[Unit]) -> Iterable[str]:
        side = units[0].side
        if any(unit.counter.helicopter for unit in units):
            return bases(view, side)
        most = max(reach for _, reach in _able_lifters(view, trips(units, "")[0]))
        places = within_flight(view, view.place_of(units[0]), most)
        ships = (ship.id for ship in view.forces(side) if ship.counter.kind == "amph")
        return chain(filterfalse(out_of_play(view).__contains__, places), ships)
