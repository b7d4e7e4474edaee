"""SS4 4.5.1.1: each fighter that is committed to air superiority faces local detection and SAMs."""

from engine.advanced.air.defenses import COVER, Cover
from engine.advanced.air.forces import in_box
from engine.advanced.air.package import Package
from engine.advanced.air.superiority import air_level, open_commitments
from engine.core.game import Game
from engine.core.view import View
from engine.options.air import strain
from engine.options.common import air_option

OPTION = air_option(
    "4.5.1.1",
    "Air superiority under fire",
    "Each fighter sent to the Air Superiority Box first faces local detection and SAMs.",
    "air-war",
    strain.RULES,
    excludes=("4.5.1.2", "4.5.3.1", "4.5.3.2"),
    rank=500,
)


@OPTION.rules.on(COVER)
def local(view: View, package: Package, cover: Cover) -> Cover:
    return "local" if package.task == "patrol" else cover


@OPTION.rules.step("open-commitments")
def into_the_sams(game: Game, _: str) -> None:
    open_commitments(game, "")
    for side in game.scenario.sides:
        for plane in in_box(game, side, "superiority"):
            strain.run_the_defenses(game, Package(side, "patrol", "", (plane.id,)))


@OPTION.rules.step("air-level")
def after_the_fight(game: Game, _: str) -> None:
    game.put(strain.Strain())
    air_level(game, "")
