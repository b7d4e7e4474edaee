"""One mission that is flown from start to finish, by itself."""

from dataclasses import dataclass

from engine.advanced.air.gauntlet import Detect, Penetrate
from engine.advanced.air.interception import Interception
from engine.advanced.air.missions import launch
from engine.advanced.air.package import Package
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.state import SavedStep, Step

RULES = Rules(rank=125)


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Approach(Step):
    tag = "approach"
    package: Package
    attack: SavedStep | None = None

    def run(self, game: Game) -> None:
        number = launch(game, self.package)
        game.push(Detect((number,)), Interception((number,)), Penetrate(number, self.attack))
