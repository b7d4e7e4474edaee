"""Efficiency Ratings."""

from collections.abc import Iterable

from engine.core.ruleset import Value
from engine.core.view import Unit, View

EFFICIENCY: Value[Unit, int] = Value()


def efficiency(view: View, unit: Unit) -> int:
    return EFFICIENCY(view, unit, unit.face.efficiency)


def best(view: View, units: Iterable[Unit]) -> Unit:
    """Return the natural lead: the most efficient, then one that can take a loss and live."""
    return max(units, key=lambda unit: (efficiency(view, unit), unit.steps))
