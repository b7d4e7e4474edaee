"""Hints: what a competent player would do next. Features propose orders freely, and `check` has the last word."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from random import Random
from typing import Any, TypeVar

from engine.core.choices import check, owed
from engine.core.orders import Done, Order
from engine.core.ruleset import Proposals, allowed
from engine.core.state import Decision
from engine.core.view import View
from engine.players.simple import passive_order

MOST = 3

Adviser = Callable[[View, Any, Random], Iterable[Order]]
A = TypeVar("A", bound=Adviser)
# Whether an adviser is the one for that side in that position.
Occasion = Callable[[View, str], bool]

ADVISERS: dict[type[Decision], list[tuple[Occasion | None, Adviser]]] = {}
# What a feature adds to another's decision, before and after that decision's own advice.
ADVISED_FIRST: Proposals[Decision] = Proposals()
ADVISED_LAST: Proposals[Decision] = Proposals()


def advises(decision: type[Decision], when: Occasion | None = None) -> Callable[[A], A]:
    """Register a function that yields orders, best first. With `when`, it replaces the usual one on that occasion."""

    def register(adviser: A) -> A:
        advisers = ADVISERS.setdefault(decision, [])
        advisers.insert(0 if when else len(advisers), (when, adviser))
        return adviser

    return register


def hints(view: View, rng: Random) -> list[Order]:
    """Return legal orders for the decision that this view's side owes, the best first.

    Every order that is advised uses something up (a move, a point, the decision itself), so following them ends.
    """
    return list(islice(_advised(view, rng), MOST))


def computer_order(view: View, rng: Random) -> Order:
    """Return the first hint, without the work of finding the others."""
    owed(view)
    return next(_advised(view, rng))


def _advised(view: View, rng: Random) -> Iterator[Order]:
    if (decision := view.decision) is None:
        return
    advisers = (each for when, each in ADVISERS.get(type(decision), ()) if not when or when(view, decision.side))
    own = adviser(view, decision, rng) if (adviser := next(advisers, None)) else ()
    found: list[Order] = []
    for order in chain(ADVISED_FIRST(view, decision), own, ADVISED_LAST(view, decision), [Done()]):
        if order not in found and allowed(check, view, order):
            found.append(order)
            yield order
    if not found:
        yield passive_order(view)
