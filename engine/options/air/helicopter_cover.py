"""SS4 4.1.6: whether helicopters face normal air defense. Without the option they do (SR 24.0)."""

from engine.advanced.air.defenses import COVER, Cover, by_helicopter
from engine.advanced.air.package import Package
from engine.core.view import View
from engine.options.common import air_option

OPTION = air_option(
    "4.1.6",
    "Helicopters and air defense",
    "Helicopters face normal air defense, as they do without this; 'local' spares them all but local fire.",
    "air-defense",
    values=("normal", "local"),
    rank=420,
)


@OPTION.rules.on(COVER)
def under_the_radar(view: View, package: Package, cover: Cover) -> Cover:
    return "local" if cover and view.option(OPTION.id) == "local" and by_helicopter(view, package) else cover
