"""The odds of emergency supply and of demolition."""

from collections.abc import Iterator

from engine.advanced.supply.orders import Resupply
from engine.advanced.supply.phase import emergency_most
from engine.core.view import View
from engine.forecasts.forecast import Forecast, at_most, rolls_of


@rolls_of.register
def _resupply(order: Resupply, view: View) -> Iterator[Forecast]:
    for unit in view.pick(order.units):
        yield at_most(f"Emergency supply for {unit.name}", emergency_most(view, unit), ("it gets through", "it fails"))
