"""SS4 4.7: most air forces must pass an Efficiency check to give their full combat support."""

from math import ceil

from engine.advanced.air.defenses import flight
from engine.advanced.air.missions import SETTING_OUT
from engine.advanced.air.package import Package
from engine.advanced.air.support import AIR_SUPPORT, supported
from engine.advanced.headquarters import subordinate
from engine.advanced.nations import western
from engine.components.vocabulary import Constant, Limits
from engine.core.game import Game
from engine.core.view import View
from engine.options.air.common import AirChecked
from engine.options.common import air_option
from engine.series import limits
from engine.series.ground.efficiency import efficiency
from engine.series.state import ALLIED, Fighting, Force

OPTION = air_option(
    "4.7",
    "Combat support coordination",
    "Air units of all but the US, Commonwealth, France and the UAE pass an Efficiency check or give half support.",
    "air-war",
    chosen_by=ALLIED,
    rank=600,
)
RULE = "SS4 4.7"

COORDINATION_RANGE = Constant("coordination-range")
UNCOORDINATED = Limits[tuple[str, str]]("segment", "{} uncoordinated at {}")


def coordinator(view: View, package: Package) -> int:
    """Return the best Efficiency among the combat units and their HQs nearby. With none, no roll passes."""
    fighters = [unit for unit in view.pick(supported(view, package).units) if unit.counter.ground]
    near = (unit for at in view.board.within(package.place, view.const(COORDINATION_RANGE)) for unit in view.at(at))
    hqs = [
        hq for hq in near if hq.counter.kind == "hq" and any(subordinate(view, u.counter, hq.counter) for u in fighters)
    ]
    callers = [*(unit for unit in fighters if unit.counter.combatant), *(hq for hq in hqs if hq.side == package.side)]
    return max((efficiency(view, unit) for unit in callers), default=-1)


def _needs_the_roll(view: View, package: Package) -> bool:
    nations = (plane.counter.nation for plane in flight(view, package) if plane.id in package.strikers)
    return package.task == "support" and any(not western(view, nation) and nation != "UAE" for nation in nations)


@OPTION.rules.on(SETTING_OUT)
def called_in(game: Game, _: None, package: Package) -> Package:
    if _needs_the_roll(game, package):
        roll = game.roll()
        most = coordinator(game, package)
        passed = roll.total <= most
        what = f"Coordination of {' and '.join(package.strikers)}, on {most} or less"
        game.tell(AirChecked(what, roll, "full support" if passed else "half support", RULE, quiet=passed))
        if not passed:
            limits.spend(game, UNCOORDINATED[package.side, package.place])
    return package


@OPTION.rules.on(AIR_SUPPORT)
def halved(view: View, force: Force, value: int) -> int:
    """It is the total that is halved, rounding up (SS4 1.2)."""
    fought = view.get(Fighting).battle
    return ceil(value / 2) if fought and limits.used(view, UNCOORDINATED[force.side, fought.target]) else value
