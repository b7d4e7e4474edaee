"""What several ground options share: marking units, and the cost of not having all arrived (SS4 4.18)."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.advanced.targets import level
from engine.core.events import Event
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.series.ground.column import STRENGTH, Fighter
from engine.series.ground.costs import ALLOWANCE
from engine.series.ground.efficiency import EFFICIENCY

WORST = 2


@dataclass(frozen=True, slots=True)
class UnitsChanged(Event):
    """`state` is a phrase for what they are now."""

    tag = "units-changed"
    units: tuple[str, ...]
    state: str
    rule: str


def weakening(marker: Callable[[Unit], int]) -> Rules:
    rules = Rules()

    def more(view: View, unit: Unit) -> int:
        return min(marker(unit), WORST - level(view, unit.id)) if marker(unit) else 0

    @rules.on(STRENGTH)
    def weakened(view: View, fighter: Fighter, strength: int) -> int:
        return max(min(1, strength), strength - more(view, fighter.unit))

    @rules.on(ALLOWANCE)
    def slowed(view: View, unit: Unit, points: int) -> int:
        return max(min(1, points), points - more(view, unit))

    @rules.on(EFFICIENCY)
    def shaken(view: View, unit: Unit, rating: int) -> int:
        return rating - more(view, unit)

    return rules
