"""GSR 16.4 and 16.5: stealth fighters and Marine helicopters against the air defense tracks."""

from collections.abc import Iterator

from engine.advanced.air.forces import Plane, planes
from engine.advanced.strikes.air import MAY_STAND_OFF, TRACK_HUNTERS
from engine.advanced.strikes.table import STRIKE_MODIFIERS, STRIKE_ROW, WEASEL, Blow
from engine.advanced.targets import AIR_DEFENSES, Target
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.option import Option
from engine.core.ruleset import allowed
from engine.core.view import Unit, View
from engine.iran.gulf_allies import gulf_boxes
from engine.options.common import advanced_war
from engine.series.air.helicopters import berths, require_mission
from engine.series.rolls import modifier
from engine.series.state import ALLIED

STEALTH = Option(
    "gsr-16.4",
    "Additional US Wild Weasels",
    "US F-22s and F-35s strike the air defense tracks on the Wild Weasel column, but not from stand-off range.",
    advanced_war,
    chosen_by=ALLIED,
    group="forces",
    rank=180,
)
VIPERS = Option(
    "gsr-16.5",
    "AH-1Z Wild Weasels",
    "Marine AH-1Zs on the map, in a Gulf Ally or inshore can strike the air defense tracks as Wild Weasels.",
    advanced_war,
    chosen_by=ALLIED,
    group="forces",
    rank=190,
)

STRIKE_VIPER = Constant("strike-viper")


def _hunter(plane: Plane | None) -> bool:
    return bool(plane and plane.counter.nation == "US" and plane.counter.type.startswith(("F-22", "F-35")))


@STEALTH.rules.on(STRIKE_ROW)
def on_the_weasels_column(view: View, blow: Blow, row: str) -> str:
    """The mission is still an ordinary strike, so its result waits for the end of the phase."""
    return WEASEL if blow.target.kind in AIR_DEFENSES and _hunter(blow.plane) else row


@STEALTH.rules.on(MAY_STAND_OFF)
def from_close_in(view: View, strike: tuple[str, Target], so_far: bool) -> bool:
    flyer, target = strike
    return so_far and not (target.kind in AIR_DEFENSES and _hunter(planes(view).get(flyer)))


def _viper(unit: Unit | None) -> bool:
    return bool(unit and unit.counter.helicopter and unit.id.startswith("AH-1Z"))


@VIPERS.rules.on(TRACK_HUNTERS)
def based_near_enough(view: View, side: str) -> Iterator[Unit]:
    for unit in filter(_viper, view.forces(side)):
        place = view.place_of(unit)
        near = place in view.board.hexes or place in gulf_boxes(view) or view.board.kind(place) == "inshore"
        if near and berths(view, side, unit.at) and allowed(require_mission, view, unit):
            yield unit


@VIPERS.rules.on(STRIKE_MODIFIERS)
def lighter_missiles(view: View, blow: Blow) -> Iterator[Modifier]:
    yield modifier(view, STRIKE_VIPER, "AH-1Z", "GSR 16.5", blow.row == WEASEL and _viper(blow.unit))
