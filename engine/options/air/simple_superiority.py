"""SS4 4.5.3.1: fighters face normal air defense in place of each other, and every detection is an early one."""

from collections.abc import Sequence

from engine.advanced.air.defenses import SIGHTING, cover
from engine.advanced.air.forces import Plane
from engine.advanced.air.package import Package
from engine.advanced.air.superiority import PLACED_ALOFT
from engine.core.game import Game
from engine.core.view import View
from engine.options.air import strain
from engine.options.common import air_option

OPTION = air_option(
    "4.5.3.1",
    "Simple local air superiority",
    "Fighters face SAMs in place of air superiority combat, and any mission that is detected can be intercepted.",
    "air-war",
    strain.RULES,
    excludes=("4.5.1.1", "4.5.1.2", "4.5.2", "4.5.3.2"),
    rank=530,
)


@OPTION.rules.on(PLACED_ALOFT)
def into_the_sams(game: Game, flight: Sequence[Plane]) -> None:
    patrols = (Package(plane.side, "patrol", "", (plane.id,)) for plane in flight)
    game.push(*(step for patrol in patrols for step in strain.under_fire(patrol, strains=False)))


@OPTION.rules.step("air-combat")
def no_air_combat(game: Game, _: str) -> None:
    """The level is worked out from the fighters that the SAMs have left."""


@OPTION.rules.on(SIGHTING)
def always_early(view: View, package: Package, seen: str) -> str:
    return "ED" if seen and package.task in ("strike", "support") and cover(view, package) == "normal" else seen
