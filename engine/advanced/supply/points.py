"""Paying Supply Points (SR 19.3, GSR 11.2, 14.3.9.5)."""

from collections.abc import Iterable

from engine.advanced.nations import supply_pool, withdrawing
from engine.advanced.state import SUPPLY_POINTS
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.view import View
from engine.series.replacements import Bill, require_payable


def supply_bill(view: View, nation: str, cost: int) -> Bill:
    """Return the bill for something of a nation's, made out to the pool that pays for it."""
    return Bill(SUPPLY_POINTS, supply_pool(view, nation), cost)


def require_funds(view: View, bills: Iterable[Bill], rule: str) -> None:
    """Refuse unless the bills can all be paid together. A nation that is withdrawing spends nothing."""
    bills = list(bills)
    for bill in bills:
        if withdrawing(view, bill.nation):
            name = view.components.nations[bill.nation].name
            raise Illegal(f"{name} is withdrawing, and its points can't be spent", "GSR 14.3.9.5")
    require_payable(view, bills, rule)


def require_supply_points(view: View, nation: str, cost: int, rule: str) -> None:
    require_funds(view, [supply_bill(view, nation, cost)], rule)


def spend_supply_points(game: Game, nation: str, cost: int, why: str, rule: str) -> None:
    game.add_to_track(SUPPLY_POINTS, supply_pool(game, nation), -cost, why, rule)
