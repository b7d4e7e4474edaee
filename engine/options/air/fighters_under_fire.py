"""SS4 4.5.1.1: each fighter that is committed to air superiority faces local detection and SAMs."""

from collections.abc import Sequence

from engine.advanced.air.defenses import COVER, Cover
from engine.advanced.air.forces import Plane
from engine.advanced.air.package import Package
from engine.advanced.air.superiority import PLACED_ALOFT, air_level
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


@OPTION.rules.on(PLACED_ALOFT)
def into_the_sams(game: Game, flight: Sequence[Plane]) -> None:
    patrols = (Package(plane.side, "patrol", "", (plane.id,)) for plane in flight)
    game.push(*(step for patrol in patrols for step in strain.under_fire(patrol)))


@OPTION.rules.step("air-level")
def after_the_fight(game: Game, _: str) -> None:
    game.put(strain.Strain())
    air_level(game, "")
