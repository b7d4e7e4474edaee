"""A forecast of one roll."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import singledispatch

from engine.core.choices import check
from engine.core.dice import FACES, Modifier, net
from engine.core.orders import Order
from engine.core.view import View
from engine.series.events import Odds


@dataclass(frozen=True, slots=True)
class Forecast:
    """`results` has what each face of the die brings. Where chances are compounded, `spread` has them instead."""

    title: str
    modifiers: tuple[Modifier, ...] = ()
    results: tuple[str, ...] = ()
    odds: Odds | None = None
    notes: tuple[str, ...] = ()
    spread: tuple[tuple[str, Fraction], ...] = ()

    @property
    def chances(self) -> dict[str, Fraction]:
        counted = {result: Fraction(self.results.count(result), FACES) for result in self.results}
        return counted or dict(self.spread)


def one_roll(title: str, modifiers: tuple[Modifier, ...], result: Callable[[int], str], *notes: str) -> Forecast:
    """Forecast a single roll. `result` is given the modified roll."""
    return Forecast(title, modifiers, tuple(result(die + net(modifiers)) for die in range(FACES)), notes=notes)


def at_most(title: str, most: int, results: tuple[str, str], modifiers: tuple[Modifier, ...] = ()) -> Forecast:
    return one_roll(title, modifiers, lambda total: results[total > most])


@singledispatch
def rolls_of(order: Order, view: View) -> Iterable[Forecast]:
    return []


def forecast(view: View, order: Order) -> list[Forecast]:
    """Return the rolls that a legal order leads to, in turn, or none if it is certain. Refuse any other order."""
    check(view, order)
    return list(rolls_of(order, view))


def is_rolled_for(view: View, order: Order) -> bool:
    """Return whether an order that is known to be legal leads to a roll."""
    return any(roll.chances for roll in rolls_of(order, view))
