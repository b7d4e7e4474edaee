"""The Strike marker that a unit is treated as having, which may be worse than its own (SR 27.3)."""

from engine.advanced.targets import level
from engine.core.ruleset import Value
from engine.core.view import Unit, View

STRIKE_EFFECT: Value[Unit, int] = Value()


def strike_effect(view: View, unit: Unit) -> int:
    return STRIKE_EFFECT(view, unit, level(view, unit.id))
