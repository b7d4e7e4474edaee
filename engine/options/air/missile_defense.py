"""SS4 4.1.2: near an HQ, an installation or a warship, SAMs engage ballistic missiles and fighters cruise missiles."""

from engine.advanced.air.defenses import FIRE, Fire, Stage, enemies_near, near_hq
from engine.advanced.air.forces import Plane
from engine.advanced.air.interception import HUNTERS
from engine.advanced.air.missions import INTERCEPTABLE
from engine.advanced.air.package import Package
from engine.advanced.targets import installations
from engine.components.vocabulary import Constant
from engine.core.view import View
from engine.options.air import missile_hunting
from engine.options.common import air_option
from engine.series.territory import controller

OPTION = air_option(
    "4.1.2",
    "Air defense against theater weapons",
    "Near an HQ, installation or warship, SAMs can stop ballistic missiles and fighters can stop cruise missiles.",
    "air-defense",
    missile_hunting.RULES,
    rank=390,
)

MISSILE_DEFENSE_RANGE = Constant("missile-defense-range")


def shielded(view: View, package: Package, _: bool) -> bool:
    reach = view.const(MISSILE_DEFENSE_RANGE)
    places = view.board.within(package.place, reach)
    sites = (site for site in installations(view.components).values() if site.place in places)
    return (
        near_hq(view, package)
        or any(site.kind != "airfield" and view.hostile(package.side, controller(view, site.place)) for site in sites)
        or any(unit.counter.warship for unit in enemies_near(view, package, reach))
    )


@OPTION.rules.on(FIRE)
def too_fast_for_guns(view: View, shot: tuple[Package, Stage], fire: Fire | None) -> Fire | None:
    return None if (shot[0].task, shot[1]) == ("ballistic", "aaa") else fire


@OPTION.rules.on(INTERCEPTABLE)
def seen_in_time(view: View, sighting: tuple[Package, str], so_far: bool) -> bool:
    package, seen = sighting
    return so_far or (package.task == "cruise" and seen == "ED" and shielded(view, package, False))


@OPTION.rules.on(HUNTERS)
def one_missile_each(view: View, package: Package, hunters: list[Plane]) -> list[Plane]:
    return missile_hunting.unspent(view, package, hunters) if package.task == "cruise" else hunters
