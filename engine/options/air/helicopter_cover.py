"""SS4 4.1.6: attack helicopters and airmobile moves face the same air defense as aircraft and transports."""

from engine.advanced.air.defenses import FLIES_LOW
from engine.advanced.air.package import Package
from engine.core.view import View
from engine.options.common import air_option

OPTION = air_option(
    "4.1.6",
    "Helicopters and air defense",
    "Helicopters face normal air defense and interceptors, as aircraft do. 'local' leaves the usual rule.",
    "air-defense",
    values=("normal", "local"),
    rank=420,
)


@OPTION.rules.on(FLIES_LOW)
def on_the_radar(view: View, package: Package, so_far: bool) -> bool:
    return so_far and view.option(OPTION.id) == "local"
