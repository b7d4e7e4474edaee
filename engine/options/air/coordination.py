"""SS4 4.7: most air forces must pass an Efficiency check to give their full combat support."""

from engine.advanced.air.defenses import flight
from engine.advanced.air.missions import SETTING_OUT
from engine.advanced.air.package import Package
from engine.advanced.headquarters import subordinate
from engine.advanced.nations import western
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.view import View
from engine.options.air.common import AirChecked, support_left, supported
from engine.options.common import air_option
from engine.series.ground.efficiency import efficiency
from engine.series.state import ALLIED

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


def coordinator(view: View, package: Package) -> int:
    """Return the best Efficiency among the units in the combat and their HQs nearby."""
    fighters = view.pick(supported(view, package).units)
    near = (unit for at in view.board.within(package.place, view.const(COORDINATION_RANGE)) for unit in view.at(at))
    hqs = [
        hq for hq in near if hq.counter.kind == "hq" and any(subordinate(view, u.counter, hq.counter) for u in fighters)
    ]
    return max(efficiency(view, unit) for unit in (*fighters, *hqs))


@OPTION.rules.on(SETTING_OUT)
def called_in(game: Game, _: None, package: Package) -> Package:
    aloft = [plane for plane in flight(game, package) if plane.id not in package.weasels]
    if package.task != "support" or all(western(game, p.counter.nation) or p.counter.nation == "UAE" for p in aloft):
        return package
    roll = game.roll()
    most = coordinator(game, package)
    passed = roll.total <= most
    what = f"Coordination of {' and '.join(plane.id for plane in aloft)}, on {most} or less"
    game.tell(AirChecked(what, roll, "full support" if passed else "half support", RULE, quiet=passed))
    if passed:
        return package
    for plane in aloft:
        package = package.burdened(plane.id, Modifier(support_left(game, package, plane.id) // 2, "coordination", RULE))
    return package
