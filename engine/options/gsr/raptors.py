"""GSR 16.6: F-22s can be replaced, at a higher price."""

from engine.advanced.air.forces import Plane
from engine.advanced.supply.aircraft import REFIT_COST, REFITTABLE
from engine.components.vocabulary import Constant
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import advanced_war
from engine.series.state import ALLIED

OPTION = Option(
    "gsr-16.6",
    "F-22 replacement",
    "F-22 steps can be bought back, for more Supply Points than other air units.",
    advanced_war,
    chosen_by=ALLIED,
    group="forces",
    rank=200,
)

REPAIR_F_22 = Constant("repair-f-22")


@OPTION.rules.on(REFITTABLE)
def back_in_production(view: View, plane: Plane, so_far: bool) -> bool:
    return so_far or plane.counter.type == "F-22"


@OPTION.rules.on(REFIT_COST)
def at_a_price(view: View, plane: Plane, cost: int) -> int:
    return view.const(REPAIR_F_22) if plane.counter.type == "F-22" else cost
