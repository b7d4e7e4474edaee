"""GSR 16.4 and 16.5: stealth fighters and Marine helicopters against the air defense tracks."""

from collections.abc import Iterator

from engine.advanced.air.defenses import DETECTION_WEASEL, MODIFIERS, SAM_WEASEL
from engine.advanced.air.forces import Plane, planes
from engine.advanced.air.package import Package
from engine.advanced.strikes.air import STANDS_OFF, TRACK_HUNTERS
from engine.advanced.strikes.orders import Airstrike
from engine.advanced.strikes.table import STRIKE_ROW, WEASEL, Blow
from engine.advanced.targets import AIR_DEFENSES, known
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


def _hunter(plane: Plane | None) -> bool:
    return bool(plane and plane.counter.nation == "US" and plane.counter.type.startswith(("F-22", "F-35")))


@STEALTH.rules.on(STRIKE_ROW)
def close_in(view: View, blow: Blow, row: str) -> str:
    return WEASEL if blow.target.kind in AIR_DEFENSES and _hunter(blow.plane) and not blow.standoff else row


@STEALTH.rules.on(STANDS_OFF)
def unless_told(view: View, order: Airstrike, standoff: bool) -> bool:
    hunting = known(view, order.target).kind in AIR_DEFENSES
    return standoff and not (hunting and any(_hunter(planes(view).get(id)) for id in order.aircraft))


def _viper(unit: Unit | None) -> bool:
    return bool(unit and unit.counter.helicopter and unit.id.startswith("AH-1Z"))


@VIPERS.rules.on(TRACK_HUNTERS)
def based_near_enough(view: View, side: str) -> Iterator[Unit]:
    for unit in filter(_viper, view.forces(side)):
        place = view.place_of(unit)
        near = place in view.board.hexes or place in gulf_boxes(view) or view.board.kind(place) == "inshore"
        if near and berths(view, side, unit.at) and allowed(require_mission, view, unit):
            yield unit


@VIPERS.rules.on(STRIKE_ROW)
def anti_radiation_missiles(view: View, blow: Blow, row: str) -> str:
    return WEASEL if blow.target.kind in AIR_DEFENSES and _viper(blow.unit) else row


def _weasel_mission(view: View, package: Package) -> bool:
    return package.task == "strike" and not package.place and any(_viper(view.units.get(id)) for id in package.flyers)


@VIPERS.rules.on(MODIFIERS["detection"])
def jamming(view: View, package: Package) -> Iterator[Modifier]:
    yield modifier(view, DETECTION_WEASEL, "Wild Weasels", "GSR 16.5", _weasel_mission(view, package))


@VIPERS.rules.on(MODIFIERS["sam"])
def suppression(view: View, package: Package) -> Iterator[Modifier]:
    yield modifier(view, SAM_WEASEL, "Wild Weasels", "GSR 16.5", _weasel_mission(view, package))
