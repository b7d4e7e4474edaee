"""Doctrine for spending Supply Points."""

from collections.abc import Iterable, Iterator

from engine.advanced.state import SUPPLY_POINTS
from engine.advanced.supply import advice
from engine.advanced.supply.depots import BUILD_COST
from engine.advanced.supply.orders import Logistics, Repairs, Resupply
from engine.core.orders import Done, Order
from engine.core.view import View
from engine.players.doctrine.consulting import Reply, answers, first_legal
from engine.players.doctrine.instructions import Doctrine
from engine.series.replacements import Bill


def _kept(doctrine: Doctrine, otherwise: int) -> int:
    return told.number if (told := doctrine.first("stock")) else otherwise


@answers(Logistics, "supply")
def supply(view: View, decision: Logistics, doctrine: Doctrine) -> Reply:
    side = decision.side
    told = doctrine.first("resupply")
    whom = told.word if told else "all"
    if order := first_legal(view, advice.airheads(view, side)):
        return order, "it supplies air troops for nothing"
    if whom == "none":
        return Done(), "you said to spend nothing on it"

    def wanted(order: Order) -> bool:
        return whom == "all" or (isinstance(order, Resupply) and view.units[order.units[0]].counter.kind == "hq")

    # Emergency supply lasts a turn, so unless the player asks for it, it goes only where there may be fighting.
    rolls = advice.emergencies(view, side, _kept(doctrine, 0), threatened=not told)
    if order := first_legal(view, filter(wanted, rolls)):
        return order, "it is out of supply"
    kept = _kept(doctrine, advice.RESERVE)
    affordable = advice.supply_points(view, side) - view.const(BUILD_COST["depot"]) >= kept
    if whom == "all" and affordable and (order := first_legal(view, advice.depots(view, decision))):
        return order, "it reaches units that have no line of supply"
    return Done(), "there is no more supply to try for"


def can_pay(view: View, bills: Iterable[Bill], doctrine: Doctrine) -> bool:
    """HQs and helicopters cost Supply Points, of which some are kept."""
    supplies = (bill for bill in bills if bill.track == SUPPLY_POINTS and bill.cost)
    return all(view.track(bill.track, bill.nation) - bill.cost >= _kept(doctrine, advice.RESERVE) for bill in supplies)


def _spend(view: View, side: str, doctrine: Doctrine, kinds: tuple[str, ...]) -> Reply | None:
    wishes = doctrine.said("repair", "neglect")
    kept = _kept(doctrine, advice.RESERVE)
    refused = {told.word for told in wishes if told.verb == "neglect"}
    first = [told.word for told in reversed(wishes) if told.verb == "repair" and told.word in kinds]

    def orders() -> Iterator[Order]:
        for what in dict.fromkeys((*first, *kinds)):
            # 'no repairs' names nothing, and leaves refits alone.
            if what in first or not (what in refused or ("" in refused and what != "aircraft")):
                yield from advice.repairs(view, side, what, kept)

    order = first_legal(view, orders())
    return (order, f"it leaves {kept} Supply Points or more") if order else None


@answers(Repairs, "repairs")
def repair(view: View, decision: Repairs, doctrine: Doctrine) -> Reply:
    return _spend(view, decision.side, doctrine, advice.MENDED) or (Done(), "there is nothing more to repair")


def mend(view: View, side: str, doctrine: Doctrine) -> Reply | None:
    """Choose what Supply Points buy with the replacements."""
    if order := first_legal(view, advice.reserves(view, side)):
        return order, "reserves are no use where they are"
    return _spend(view, side, doctrine, advice.BOUGHT)
