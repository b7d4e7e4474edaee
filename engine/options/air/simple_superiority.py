"""SS4 4.5.3.1: fighters face normal air defense in place of each other, and every detection is an early one."""

from engine.advanced.air.defenses import SIGHTING, cover
from engine.advanced.air.forces import in_box
from engine.advanced.air.package import Package
from engine.advanced.air.superiority import open_commitments
from engine.core.game import Game
from engine.core.view import View
from engine.options.air.strain import run_the_defenses
from engine.options.common import air_option

OPTION = air_option(
    "4.5.3.1",
    "Simple local air superiority",
    "Fighters face SAMs in place of air superiority combat, and any mission that is detected can be intercepted.",
    "air-war",
    excludes=("4.5.1.1", "4.5.1.2", "4.5.2", "4.5.3.2"),
    rank=530,
)


@OPTION.rules.step("open-commitments")
def into_the_sams(game: Game, _: str) -> None:
    open_commitments(game, "")
    for side in game.scenario.sides:
        for plane in in_box(game, side, "superiority"):
            run_the_defenses(game, Package(side, "patrol", "", (plane.id,)), strains=False)


@OPTION.rules.step("air-combat")
def no_air_combat(game: Game, _: str) -> None:
    """The level is worked out from the fighters that the SAMs have left."""


@OPTION.rules.on(SIGHTING)
def always_early(view: View, package: Package, seen: str) -> str:
    return "ED" if seen and package.task in ("strike", "support") and cover(view, package) == "normal" else seen
