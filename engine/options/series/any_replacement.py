"""SR 29.3: any air unit can be replaced, whatever its type."""

from engine.advanced.air.forces import Plane
from engine.advanced.supply.aircraft import REFITTABLE
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import advanced_war

OPTION = Option(
    "sr-29.3",
    "Replace any air unit",
    "Supply Points can restore or rebuild an air unit of any nation and type.",
    advanced_war,
    group="air-war",
)


@OPTION.rules.on(REFITTABLE)
def whatever_its_type(view: View, plane: Plane, _: bool) -> bool:
    return True
