"""Doctrine for spending Supply Points."""

from collections.abc import Iterable, Iterator
from random import Random

from engine.advanced.air.advice import stations
from engine.advanced.state import SUPPLY_POINTS
from engine.advanced.supply.advice import REPAIRS, RESERVE, depots, emergencies, repairs, reserves, supply_points
from engine.advanced.supply.orders import Logistics, Resupply
from engine.advanced.supply.phase import BUILD_COST
from engine.core.choices import owed
from engine.core.orders import Done, Order
from engine.core.view import View
from engine.players.doctrine.consulting import Reply, answers, first_legal
from engine.players.doctrine.instructions import Doctrine
from engine.series.replacements import Bill


def _kept(doctrine: Doctrine, otherwise: int) -> int:
    return told.number if (told := doctrine.first("stock")) else otherwise


@answers(Logistics, "supply")
def supply(view: View, decision: Logistics, doctrine: Doctrine) -> Reply:
    kept = _kept(doctrine, 0)
    whom = told.word if (told := doctrine.first("resupply")) else "all"
    if whom == "none":
        return Done(), "you said to spend nothing on it"
    affordable = supply_points(view, decision.side) - view.const(BUILD_COST["depot"]) >= kept
    if whom == "all" and affordable and (order := first_legal(view, depots(view, decision))):
        return order, "it reaches units that are out of supply"

    def wanted(order: Order) -> bool:
        return whom == "all" or (isinstance(order, Resupply) and view.units[order.units[0]].counter.kind == "hq")

    order = first_legal(view, filter(wanted, emergencies(view, decision.side, kept)))
    return (order, "it is out of supply") if order else (Done(), "there is no more supply to try for")


def can_pay(view: View, bills: Iterable[Bill], doctrine: Doctrine) -> bool:
    """HQs and helicopters cost Supply Points, of which some are kept."""
    supplies = (bill for bill in bills if bill.track == SUPPLY_POINTS and bill.cost)
    return all(view.track(bill.track, bill.nation) - bill.cost >= _kept(doctrine, RESERVE) for bill in supplies)


def mend(view: View, side: str, doctrine: Doctrine) -> Reply | None:
    """Choose what Supply Points buy with the replacements."""
    wishes, kept = doctrine.said("repair", "neglect"), _kept(doctrine, RESERVE)
    refused = {told.word for told in wishes if told.verb == "neglect"}
    first = [told.word for told in reversed(wishes) if told.verb == "repair"]

    def orders() -> Iterator[Order]:
        for what in dict.fromkeys((*first, *REPAIRS)):
            # 'no repairs' names nothing, and leaves refits alone.
            if what in first or not (what in refused or ("" in refused and what != "aircraft")):
                yield from repairs(view, side, what, kept)

    if order := first_legal(view, reserves(view, side)):
        return order, "reserves are no use where they are"
    if order := first_legal(view, stations(view, owed(view), Random(0))):
        return order, "it can't fly from where it is"
    order = first_legal(view, orders())
    return (order, f"it leaves {kept} Supply Points or more") if order else None
