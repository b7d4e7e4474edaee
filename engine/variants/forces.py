"""A variant's schedules: its own rows, and what it takes from the scenarios that its special rule `forces` names."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.advanced.nations import POWERS
from engine.advanced.state import AWACS, BOAT_RESERVE, NUCLEAR_WEAPONS
from engine.advanced.targets import AIR_DEFENSES
from engine.components.aircraft import Aircraft
from engine.components.board import Board
from engine.components.counters import Counter
from engine.components.scenario import Allocation, Arrival, Scenario, read_needs
from engine.iran.state import EXTRA_AIR_TRANSPORT, EXTRA_SEA_TRANSPORT, GULF_OF_OMAN, IRAN, MISSILE_POINTS, PATROL_BOATS
from engine.series.state import AIRMOBILE_POINTS, ALLIED, ASW, NON_ALLIED, REPLACEMENT_POINTS

SET_UP = "ss4-7.3"
US, RU, PRC = "us", "ru", "prc"
SIDES = {"bootless": (ALLIED,), "oil": (US, RU, PRC)}
# Bootless has no ground unit, and no ship moves in it.
_NOT_IN_BOOTLESS = (
    NUCLEAR_WEAPONS,
    ASW,
    REPLACEMENT_POINTS,
    AIRMOBILE_POINTS,
    EXTRA_AIR_TRANSPORT,
    EXTRA_SEA_TRANSPORT,
)
_COASTAL = (PATROL_BOATS, BOAT_RESERVE, MISSILE_POINTS)


@dataclass(frozen=True, slots=True)
class Stock:
    """The stock is what a variant's forces are taken from."""

    scenarios: Mapping[str, Scenario]
    counters: Mapping[str, Counter]
    aircraft: Mapping[str, Aircraft]
    board: Board


def lenders(own: Scenario) -> dict[str, list[str]]:
    """Return the scenarios that a variant takes from, by the side that they are for."""
    return {side: own.fixed("forces", 0, side).split() for side in own.sides}


def compose(own: Scenario, stock: Stock) -> Scenario:
    if own.variant == "oil":
        return _three_powers(own, stock)
    settings = {f"{SET_UP}={id}": _bootless(own, stock.scenarios[id], stock) for id in lenders(own)[ALLIED]}
    return replace(next(iter(settings.values())), settings=settings)


def _joined(taken: list[Arrival], own: tuple[Arrival, ...]) -> tuple[Arrival, ...]:
    return tuple({arrival.unit: arrival for arrival in (*taken, *own)}.values())


def _bootless(own: Scenario, lender: Scenario, stock: Stock) -> Scenario:
    def allied(nation: str) -> bool:
        return own.side_of.get(nation, nation) == ALLIED

    station = stock.board.box_in(GULF_OF_OMAN, "at-sea")
    afloat = (a for a in lender.arrivals if stock.counters[a.unit].ship and allied(stock.counters[a.unit].nation))
    points = (
        each
        for each in lender.allocations
        if each.track in (*AIR_DEFENSES, AWACS) or (allied(each.owner) and each.track not in _NOT_IN_BOOTLESS)
    )
    kept = {name: rules for name, rules in lender.special_rules.items() if name in ("carrier-roll", "distraction")}
    flying = [a for a in lender.air_arrivals if allied(stock.aircraft[a.unit].nation)]
    return replace(
        own,
        unseated=(NON_ALLIED,),
        arrivals=_joined([a if a.turn else replace(a, default=station) for a in afloat], own.arrivals),
        air_arrivals=_joined(flying, own.air_arrivals),
        allocations=(*points, *own.allocations),
        special_rules={**kept, **own.special_rules},
    )


def _three_powers(own: Scenario, stock: Stock) -> Scenario:
    """Iran's forces come from the US's scenario. Its territory, and whatever nobody bids for, is no player's."""
    side_of = {id: id.lower() if id in POWERS else US if side == ALLIED else side for id, side in own.side_of.items()}
    zones = {side: own.fixed("home-zone", 0, side) for side in (RU, PRC)}
    arrivals: list[Arrival] = []
    flying: list[Arrival] = []
    points: list[Allocation] = []
    for side, (id, *_) in lenders(own).items():
        lender = stock.scenarios[id]
        flying += (a for a in lender.air_arrivals if side_of[stock.aircraft[a.unit].nation] == side)
        points += filter(None, (_share(each, side, side_of) for each in lender.allocations))
        for arrival in lender.arrivals:
            counter = stock.counters[arrival.unit]
            if side == US and (side_of[counter.nation] == US or _of_a_branch(counter)):
                arrivals.append(arrival)
            elif side_of[counter.nation] == side and not counter.ship:
                arrivals.append(arrival if arrival.turn else replace(arrival, where=(zones[side],), default=""))
    return replace(
        own,
        side_of=side_of,
        unseated=(NON_ALLIED,),
        guests={zone: side for side, zone in zones.items()},
        arrivals=_joined(arrivals, own.arrivals),
        air_arrivals=_joined(flying, own.air_arrivals),
        allocations=(*points, *own.allocations),
    )


def _of_a_branch(counter: Counter) -> bool:
    return counter.nation == IRAN and counter.ground and bool(counter.branch)


def _share(allocation: Allocation, side: str, side_of: Mapping[str, str]) -> Allocation | None:
    """Return an allocation as it falls to that side, if it does.

    The scenario gives every air defense itself, and bars all that could release the US's nuclear weapons.
    """
    if allocation.track in (NUCLEAR_WEAPONS, *AIR_DEFENSES):
        return None
    if side_of.get(allocation.owner) == side or (side == US and allocation.track in _COASTAL):
        return allocation
    for_it = allocation.owner == ALLIED if side == US else side_of.get(read_needs(allocation.needs).name) == side
    return replace(allocation, owner=side) if for_it else None
