"""SS4 4.1.2: near some HQs, installations and ships, SAMs engage any missile and fighters cruise missiles."""

from dataclasses import replace

from engine.advanced.air.defenses import (
    DEFENSES,
    Defenses,
    against_aircraft,
    enemies_near,
    hqs_in_range,
    near_installation,
)
from engine.advanced.air.forces import Plane
from engine.advanced.air.interception import HUNTERS
from engine.advanced.air.missions import INTERCEPTABLE
from engine.advanced.air.package import Package
from engine.advanced.strikes.modifiers import MISSILE_DEFENSE_NATIONS
from engine.components.vocabulary import Constant
from engine.core.view import View
from engine.options.air import missile_hunting
from engine.options.common import air_option

OPTION = air_option(
    "4.1.2",
    "Air defense against theater weapons",
    "Near an installation, a ship or some HQs, SAMs can stop missiles and fighters can stop cruise missiles.",
    "air-defense",
    missile_hunting.RULES,
    rank=390,
)

MISSILE_DEFENSE_RANGE = Constant("missile-defense-range")


def shielded(view: View, package: Package) -> bool:
    """Return whether a missile's target is near an HQ with missile defenses, an installation or a naval unit."""
    hqs = (hq for hq in hqs_in_range(view, package) if hq.counter.nation in MISSILE_DEFENSE_NATIONS)
    ships = (unit for unit in enemies_near(view, package, view.const(MISSILE_DEFENSE_RANGE)) if unit.counter.ship)
    return any(hqs) or near_installation(view, package) or any(ships)


@OPTION.rules.on(DEFENSES)
def detection_and_sams(view: View, package: Package, usual: Defenses) -> Defenses:
    if package.task in ("cruise", "ballistic") and shielded(view, package):
        return replace(against_aircraft(view, package), aaa=False)
    return usual


@OPTION.rules.on(INTERCEPTABLE)
def seen_in_time(view: View, sighting: tuple[Package, str], so_far: bool) -> bool:
    package, seen = sighting
    return so_far or (package.task == "cruise" and seen == "ED")


@OPTION.rules.on(HUNTERS)
def one_missile_each(view: View, package: Package, hunters: list[Plane]) -> list[Plane]:
    return missile_hunting.unspent(view, package, hunters) if package.task == "cruise" else hunters
