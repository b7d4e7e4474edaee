"""The missions that are in the air, from their launch until they come home (SR 22.4, 23.2)."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from engine.advanced.air import forces
from engine.advanced.air.mission_events import MissionFlown
from engine.advanced.air.package import MISSILES, InFlight, Package
from engine.core.game import Game
from engine.core.ruleset import Trigger, Value, Verdict
from engine.core.state import Step
from engine.core.view import View

# A strike or support mission as it is formed, and any mission just before its detection, or else as it is disclosed.
FORMED: Value[None, Package] = Value()
SETTING_OUT: Verdict[None, Package] = Verdict()
# By the mission and how it was seen: whether it can be intercepted.
INTERCEPTABLE: Value[tuple[Package, str], bool] = Value()
# SAMs or AAA have stopped a mining mission (SR 23.6).
MINE_LOST: Trigger[Package] = Trigger()


@dataclass(frozen=True, slots=True)
class Delivery(Step):
    """A delivery is what a flyer does once it is through the defenses. A transport mission has one, with no `flyer`."""

    mission: int = field(default=0, kw_only=True)
    flyer: str = field(default="", kw_only=True)


def missions(view: View, side: str = "") -> list[Package]:
    return [package for package in view.get(InFlight).missions if side in ("", package.side)]


def mission(view: View, number: int) -> Package:
    return next(package for package in view.get(InFlight).missions if package.number == number)


def airborne(view: View) -> Package:
    """Return the mission that was launched last."""
    return view.get(InFlight).missions[-1]


def update(game: Game, package: Package) -> None:
    game.put(InFlight(tuple(package if each.number == package.number else each for each in missions(game))))


def launch(game: Game, package: Package) -> int:
    """Put a mission in the air, and return its number."""
    aloft = missions(game)
    number = max((each.number for each in aloft), default=0) + 1
    game.put(InFlight((*aloft, replace(package, number=number))))
    if not package.concealed:
        _take_off(game, mission(game, number))
    return number


def disclose(game: Game, number: int) -> None:
    """Show what a concealed mission is made of (SR 29.2.1)."""
    if (package := mission(game, number)).concealed:
        update(game, replace(package, concealed=False))
        _take_off(game, mission(game, number))
        update(game, SETTING_OUT(game, None, mission(game, number)))


def _take_off(game: Game, package: Package) -> None:
    """A missile's launch is told by whoever fires it, and a patrol stays in its box."""
    if package.task not in (*MISSILES, "patrol"):
        game.tell(MissionFlown(package))
        flying = (id for id in (*package.flyers, *package.escorts) if id in forces.planes(game))
        forces.change_planes(game, flying, box="mission")


def come_home(game: Game, number: int) -> Package:
    """End a mission, and return what was left of it."""
    package = mission(game, number)
    game.put(InFlight(tuple(each for each in missions(game) if each.number != package.number)))
    if package.task != "patrol":
        forces.land(game, (*package.flyers, *package.escorts))
    return package


def without(package: Package, out: Iterable[str]) -> Package:
    gone = set(out)
    parts = (package.flyers, package.escorts, package.weasels)
    flyers, escorts, weasels = (tuple(id for id in ids if id not in gone) for ids in parts)
    left = (id for id in (*package.flyers, *package.escorts) if id in gone)
    return replace(package, flyers=flyers, escorts=escorts, weasels=weasels, gone=(*package.gone, *left))
