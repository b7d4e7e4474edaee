"""SS4 4.5.1.2: SAMs fire at escorts and interceptors too."""

from engine.advanced.air.defenses import COVER, Cover
from engine.advanced.air.fights.odds import BEFORE_INTERCEPTING
from engine.advanced.air.forces import RETURNED, Plane, planes
from engine.advanced.air.interception import BEFORE_THE_FIGHT, interceptors_of
from engine.advanced.air.odds import air_defenses
from engine.advanced.air.package import Package
from engine.advanced.air.results import ESCORTS_EXPOSED
from engine.core.state import Step
from engine.core.view import View
from engine.forecasts.forecast import Forecast
from engine.options.air import strain
from engine.options.common import air_option

OPTION = air_option(
    "4.5.1.2",
    "SAM confliction",
    "SAMs can hit a mission's escorts, and interceptors face detection and SAMs of their own.",
    "air-war",
    strain.RULES,
    excludes=("4.5.1.1", "4.5.3.1", "4.5.3.2"),
    rank=510,
)


@OPTION.rules.on(ESCORTS_EXPOSED)
def escorts_too(view: View, package: Package, so_far: bool) -> bool:
    return True


@OPTION.rules.on(COVER)
def at_least_local(view: View, package: Package, cover: Cover) -> Cover:
    """Those that defend an air defense track are over their own ground."""
    return "local" if package.task == "patrol" and not (cover and package.place) else cover


def sortie(package: Package, hunters: list[Plane]) -> Package:
    return Package(hunters[0].side, "patrol", package.place, tuple(plane.id for plane in hunters))


@OPTION.rules.on(BEFORE_THE_FIGHT)
def through_the_sams(view: View, package: Package) -> list[Step]:
    return strain.under_fire(sortie(package, [planes(view)[id] for id in interceptors_of(view, package.number)]))


OPTION.rules.on(RETURNED)(strain.relieve)


@OPTION.rules.on(BEFORE_INTERCEPTING)
def odds(view: View, meeting: tuple[Package, list[Plane]]) -> list[Forecast]:
    return air_defenses(view, sortie(*meeting))
