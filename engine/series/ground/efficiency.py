"""Efficiency Ratings (SR 2.3.3)."""

from collections.abc import Iterable

from engine.components.vocabulary import Constant
from engine.core.ruleset import Value
from engine.core.view import Unit, View
from engine.series.beachheads import beachhead_efficiency
from engine.series.ground.stacking import excess

EFFICIENCY: Value[Unit, int] = Value()

ELITE_EFFICIENCY = Constant("elite-efficiency")
LEAST_EFFICIENCY = Constant("least-efficiency")


def efficiency(view: View, unit: Unit) -> int:
    """Return a unit's rating as things stand. Each stacking point too many in its hex costs one (SR 8.1.1.1)."""
    if unit.counter.beachhead:
        return beachhead_efficiency(view, unit)
    return floored(view, EFFICIENCY(view, unit, unit.face.efficiency) - excess(view, unit.at, unit.side))


def floored(view: View, rating: int) -> int:
    """Return a reduced rating, held at the floor that nothing can take it below."""
    return max(view.const(LEAST_EFFICIENCY), rating)


def elite(view: View, unit: Unit) -> bool:
    return efficiency(view, unit) >= view.const(ELITE_EFFICIENCY)


def best(view: View, units: Iterable[Unit]) -> Unit:
    """Return the natural lead: the most efficient unit, and among equals one that can take a loss and live."""
    return max(units, key=lambda unit: (efficiency(view, unit), unit.steps))
