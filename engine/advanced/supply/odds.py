"""The odds of emergency supply and of demolition."""

from collections.abc import Iterator

from engine.advanced.orders import Demolish
from engine.advanced.supply.orders import Resupply
from engine.advanced.supply.phase import emergency_most
from engine.advanced.supply.repair import demolition_modifiers, demolition_result
from engine.advanced.targets import known
from engine.core.view import View
from engine.forecasts.forecast import Forecast, at_most, one_roll, rolls_of

DEMOLITIONS = ("no effect", "Strike 1", "Strike 2", "it is destroyed")


@rolls_of.register
def _resupply(order: Resupply, view: View) -> Iterator[Forecast]:
    for unit in view.pick(order.units):
        yield at_most(f"Emergency supply for {unit.name}", emergency_most(view, unit), ("it gets through", "it fails"))


@rolls_of.register
def _demolish(order: Demolish, view: View) -> Iterator[Forecast]:
    target = known(view, order.target)
    modifiers = demolition_modifiers(view, target)
    yield one_roll(f"Demolition of {target.name}", modifiers, lambda total: DEMOLITIONS[demolition_result(view, total)])
