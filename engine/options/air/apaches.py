"""SS4 4.1.9: AH-64s strike from stand-off range, and at ships."""

from engine.advanced.strikes.air import HELICOPTER_MAY_STRIKE, MAY_STAND_OFF
from engine.advanced.targets import Target
from engine.core.view import Unit, View
from engine.options.common import air_option
from engine.series.state import ALLIED

OPTION = air_option(
    "4.1.9",
    "Apache stand-off strikes",
    "AH-64s can strike from beyond AAA, and can strike ships in all-sea hexes.",
    "air-defense",
    chosen_by=ALLIED,
    rank=440,
)


def _apache(unit: Unit | None) -> bool:
    return bool(unit and unit.counter.helicopter and unit.id.startswith("AH-64"))


@OPTION.rules.on(MAY_STAND_OFF)
def beyond_the_guns(view: View, strike: tuple[str, Target], so_far: bool) -> bool:
    return so_far or _apache(view.units.get(strike[0]))


@OPTION.rules.on(HELICOPTER_MAY_STRIKE)
def against_ships(view: View, strike: tuple[Unit, Target], so_far: bool) -> bool:
    unit, target = strike
    return so_far or (_apache(unit) and target.kind == "ship" and view.board.kind(target.place) == "sea")
