"""What several air options share: two events, and what one flyer still brings to a combat."""

from dataclasses import dataclass

from engine.advanced.air.forces import planes
from engine.advanced.air.package import Package
from engine.advanced.air.support import support_value
from engine.core.dice import Roll, net
from engine.core.events import Event
from engine.core.view import View
from engine.series.ground.attack import battle
from engine.series.state import Force


@dataclass(frozen=True, slots=True)
class AirChecked(Event):
    """A roll was made in the course of a mission or a fight. One that is `quiet` changed nothing."""

    tag = "air-checked"
    what: str
    roll: Roll
    result: str
    rule: str
    quiet: bool = False


@dataclass(frozen=True, slots=True)
class AirNoted(Event):
    """An air option brought something about without a roll. `what` is a clause."""

    tag = "air-noted"
    what: str
    rule: str


def supported(view: View, package: Package) -> Force:
    fought = battle(view)
    return fought.attacker if fought.attacker.side == package.side else fought.defender


def support_left(view: View, package: Package, id: str) -> int:
    if plane := planes(view).get(id):
        nation, rating = plane.counter.nation, plane.ratings.support
    else:
        nation, rating = view.units[id].counter.nation, view.units[id].face.support
    return max(0, support_value(view, supported(view, package), nation, rating) - net(package.borne_by(id)))
