"""The odds of an insurgent's operations."""

from collections.abc import Iterator

from engine.core.view import View
from engine.forecasts.forecast import Forecast, at_most, rolls_of
from engine.insurgency.operations import AGITATE_MOST, agitation_modifiers, agitation_points
from engine.insurgency.orders import Agitate


@rolls_of.register
def _agitation(order: Agitate, view: View) -> Iterator[Forecast]:
    unit = view.units[order.cadre]
    title, results = (
        f"{unit.name} agitating in {view.name(unit.at)}",
        (f"{agitation_points(view, unit)} VP", "found out"),
    )
    yield at_most(title, view.const(AGITATE_MOST), results, agitation_modifiers(view, unit))
