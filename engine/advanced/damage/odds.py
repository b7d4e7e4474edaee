"""The odds of deliberate damage."""

from collections.abc import Iterator

from engine.advanced.damage.demolition import OUTCOMES, demolition_modifiers, demolition_result
from engine.advanced.damage.orders import Demolish, Demolition
from engine.advanced.targets import known
from engine.core.ruleset import Rules
from engine.core.state import Decision
from engine.core.view import View
from engine.forecasts.forecast import Forecast, one_roll, rolls_of
from engine.forecasts.what_if import MORE_STAGES

RULES = Rules()


@rolls_of.register
def _demolish(order: Demolish, view: View) -> Iterator[Forecast]:
    target = known(view, order.target)
    modifiers = demolition_modifiers(view, target)
    yield one_roll(f"Demolition of {target.name}", modifiers, lambda total: OUTCOMES[demolition_result(view, total)])


@RULES.on(MORE_STAGES)
def before_its_time(view: View, side: str) -> list[Decision]:
    return [Demolition(side)]
