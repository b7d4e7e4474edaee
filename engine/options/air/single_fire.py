"""SS4 4.5.2: a mission's detection decides only interception. Each of its strikers then meets the defenses alone."""

from engine.advanced.air.defenses import flight
from engine.advanced.air.gauntlet import SOUGHT_SINGLY
from engine.advanced.air.package import Package
from engine.core.view import View
from engine.options.common import air_option

OPTION = air_option(
    "4.5.2",
    "Air defense unit by unit",
    "After any interception, each striking air unit faces detection, SAMs and AAA by itself.",
    "air-war",
    excludes=("4.5.3.1", "4.5.3.2"),
    rank=520,
)


@OPTION.rules.on(SOUGHT_SINGLY)
def one_by_one(view: View, package: Package, so_far: bool) -> bool:
    """A helicopter flies alone anyway, and a transport has no striking air unit."""
    return so_far or (package.task in ("strike", "support") and bool(flight(view, package)))
