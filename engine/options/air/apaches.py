"""SS4 4.1.9: AH-64s strike from stand-off range, and at ships."""

from engine.advanced.strikes.air import LONG_ARMED
from engine.advanced.strikes.table import STRIKE_ROW, Blow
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


@OPTION.rules.on(LONG_ARMED)
def apache(view: View, unit: Unit, so_far: bool) -> bool:
    return so_far or (unit.counter.helicopter and unit.id.startswith("AH-64"))


@OPTION.rules.on(STRIKE_ROW)
def against_ships(view: View, blow: Blow, row: str) -> str:
    """The helicopters' rows have no column for a ship, so an Apache strikes as an air unit of its rating."""
    at_sea = blow.target.kind == "ship" and view.board.kind(blow.target.place) == "sea"
    return f"air {min(6, blow.unit.face.support)}" if at_sea and blow.unit and apache(view, blow.unit, False) else row
