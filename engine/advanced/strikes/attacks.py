"""Flying the declared strike missions, and when their results count (SR 23.3, 23.4.1, 27.8)."""

from dataclasses import dataclass, replace

from engine.advanced.air.gauntlet import Detect, Penetrate
from engine.advanced.air.interception import Interception
from engine.advanced.air.missions import Delivery, come_home, disclose, mission, missions
from engine.advanced.air.package import Package
from engine.advanced.intervention import provoke
from engine.advanced.strikes.air import aims_of_strikers, blow_of
from engine.advanced.strikes.declared import Declared, HeldResult
from engine.advanced.strikes.events import GoingIn
from engine.advanced.strikes.table import apply_result, roll_strike
from engine.advanced.targets import AIR_DEFENSES, known
from engine.core.game import Game
from engine.core.ruleset import Gather, Rules
from engine.core.state import Run, Step

RULES = Rules(rank=185)
# What happens to a declared mission between its detection and any interception.
AFTER_DETECTION: Gather[Package, Step] = Gather()


def _fly(game: Game, packages: list[Package]) -> None:
    """All are looked for, and then all their interceptors are sent, before any mission goes in (SR 24.1, 24.4)."""
    if numbers := tuple(package.number for package in packages):
        between = (step for package in packages for step in AFTER_DETECTION(game, package))
        game.push(Detect(numbers), *between, Interception(numbers), *map(GoIn, numbers))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class GoIn(Step):
    tag = "go-in"
    number: int

    def run(self, game: Game) -> None:
        disclose(game, self.number)
        if (package := mission(game, self.number)).strikers:
            game.tell(GoingIn(package))
        game.push(Penetrate(self.number, Attack()))

    def skip(self, game: Game) -> None:
        come_home(game, self.number)


@RULES.step("weasel-missions")
def weasel_missions(game: Game, _: str) -> None:
    """The Allies' go first, and only an option gives another side any."""
    sides = sorted(game.scenario.sides, key=lambda side: side != game.allied)
    game.push(*(Run("side-weasel-missions", side) for side in sides), Run("track-losses"))


@RULES.step("side-weasel-missions")
def side_weasel_missions(game: Game, side: str) -> None:
    _fly(game, [package for package in missions(game, side) if package.weasel_strike])


@RULES.step("strike-missions")
def strike_missions(game: Game, side: str) -> None:
    fly_against_targets(game, missions(game, side))


def fly_against_targets(game: Game, packages: list[Package]) -> None:
    _fly(game, packages)
    for package in packages:
        provoke(game, known(game, package.target))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Attack(Delivery):
    """One striker rolls. Its result counts at once, unless it is against the air defenses."""

    tag = "air-attack"

    def run(self, game: Game) -> None:
        package = mission(game, self.mission)
        target = aims_of_strikers(package)[self.flyer]
        blow = blow_of(game, package, self.flyer, target)
        amount = roll_strike(game, blow)
        if amount and blow.target.kind in AIR_DEFENSES:
            declared = game.get(Declared)
            game.put(replace(declared, held=(*declared.held, HeldResult(package, self.flyer, target, amount))))
        else:
            apply_result(game, blow, amount)


@RULES.step("track-losses")
def track_losses(game: Game, _: str) -> None:
    """Apply the results that wait: the Wild Weasels' once all of them have struck, and others' as the phase ends."""
    declared = game.get(Declared)
    if declared.held:
        game.put(replace(declared, held=()))
    for held in declared.held:
        apply_result(game, blow_of(game, held.package, held.flyer, held.target), held.amount)
