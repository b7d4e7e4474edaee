"""SS4 4.5.2: a mission's detection decides only interception. Each of its strikers then meets the defenses alone."""

from dataclasses import dataclass, replace

from engine.advanced.air.defenses import flight, weasels
from engine.advanced.air.missions import EXPOSED, GUNFIRE, airborne, detect, shoot, without
from engine.advanced.air.odds import SEPARATE_TARGETS
from engine.advanced.air.package import InFlight, Package
from engine.advanced.strikes.air import strikers
from engine.advanced.targets import known
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.state import Step
from engine.core.view import View
from engine.options.air.common import support_left
from engine.options.common import air_option

OPTION = air_option(
    "4.5.2",
    "Air defense unit by unit",
    "After any interception, each striking air unit faces detection, SAMs and AAA by itself.",
    "air-war",
    excludes=("4.5.3.1", "4.5.3.2"),
    rank=520,
)


def _strikers(view: View, package: Package) -> tuple[str, ...]:
    """Return a mission's strikers, or none if the option leaves the mission as it is."""
    if package.task not in ("strike", "support"):
        return ()
    aloft = [plane for plane in flight(view, package) if plane.id not in package.weasels]
    return tuple(plane.id for plane in (strikers(known(view, package.target), aloft) if package.target else aloft))


def alone(view: View, package: Package, id: str) -> Package:
    """Return one striker's own mission, which the Wild Weasels still screen."""
    screens = tuple(other for other in weasels(view, package) if other != id)
    return replace(package, flyers=(id,), escorts=(), weasels=screens, penalty=0)


@OPTION.rules.on(SEPARATE_TARGETS)
def parts(view: View, package: Package) -> list[Package]:
    return [alone(view, package, id) for id in _strikers(view, package)]


@OPTION.rules.inner_step
@dataclass(frozen=True, slots=True)
class FireAtOne(Step):
    tag = "fire-at-one"
    aircraft: str

    def run(self, game: Game) -> None:
        package, id = airborne(game), self.aircraft
        if id not in (*package.flyers, *package.escorts):
            return
        part = alone(game, package, id)
        part = replace(part, detected=bool(detect(game, part, (id,))))
        if part.detected:
            part = shoot(game, part, "sam", (id,))
        if id in package.flyers:
            part = shoot(game, part, "aaa", (id,))
            most = support_left(game, package, id) if package.task == "support" else part.penalty
            package = package.burdened(id, Modifier(min(part.penalty, most), "SAMs and AAA", "SS4 4.5.2"))
        game.put(InFlight(package if part.flyers else without(package, [id])))


@OPTION.rules.on(GUNFIRE)
def one_by_one(view: View, package: Package, steps: list[Step]) -> list[Step]:
    ids = _strikers(view, package)
    return [FireAtOne(id) for id in EXPOSED(view, (package, "sam"), ids)] if ids else steps
