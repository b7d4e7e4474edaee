"""SR 29.2.1: what a strike mission is made of stays secret until its detection, or until interceptors are sent."""

from dataclasses import dataclass, replace

from engine.advanced.air.forces import Plane, planes
from engine.advanced.air.interception import HUNTERS
from engine.advanced.air.missions import disclose, mission, missions
from engine.advanced.air.package import Package
from engine.advanced.strikes.air import DECLARED, FlyStrike, uncommitted
from engine.advanced.strikes.attacks import AFTER_DETECTION
from engine.advanced.strikes.orders import Airstrike, AirStrikes
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.state import Run, Seals, Step
from engine.core.view import View
from engine.series.sequence import STEPS

OPTION = Option(
    "sr-29.2.1",
    "Hidden strikes",
    "The enemy learns only a strike's target until it is detected, and only its size before sending interceptors.",
    lambda scenario: len(scenario.sides) > 1 and any(row.step == "strike-missions" for row in scenario.sequence),
    group="air-war",
)
SEALED = "the air units of strike"


@dataclass(frozen=True, slots=True)
class HiddenStrike(Event):
    """Only the side that declares it is told the `aircraft`."""

    tag = "hidden-strike"
    side: str
    target: str
    aircraft: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class StrikeCounted(Event):
    tag = "strike-counted"
    side: str
    target: str
    count: int
    weasel: bool


@OPTION.rules.answer(AirStrikes, Airstrike)
class FlyInSecret(FlyStrike):
    secret = True


@OPTION.rules.on(DECLARED)
def face_down(game: Game, _: None, package: Package) -> Package:
    if package.flyers[0] in game.units:
        return package
    side = package.side
    aircraft = (*package.flyers, *package.escorts)
    game.tell(HiddenStrike(side, package.target))
    game.tell(HiddenStrike(side, package.target, aircraft), only=[side])
    game.seal(side, f"{SEALED} {len(missions(game)) + 1}", " ".join(aircraft))
    return replace(package, concealed=True)


@OPTION.rules.on(AFTER_DETECTION)
def as_far_as_it_is_seen(view: View, package: Package) -> list[Step]:
    return [Glimpse(package.number)] if package.concealed else []


@OPTION.rules.inner_step
@dataclass(frozen=True, slots=True)
class Glimpse(Step):
    tag = "glimpse"
    number: int

    def run(self, game: Game) -> None:
        package = mission(game, self.number)
        if not package.early:
            disclose(game, self.number)
            return
        flight = [planes(game)[id] for id in (*package.flyers, *package.escorts)]
        weasel = package.weasel_strike or bool(package.weasels)
        game.reveal(StrikeCounted(package.side, package.target, len(flight), weasel))


@OPTION.rules.on(HUNTERS)
def not_those_on_a_hidden_mission(view: View, package: Package, hunters: list[Plane]) -> list[Plane]:
    """Only their owner's view leaves them out, so that it is asked even when all its fighters are away as escorts."""
    return uncommitted(view, view.side, hunters) if view.side else hunters


@OPTION.rules.on(STEPS)
def once_all_have_flown(view: View, phase: str, steps: list[Run]) -> list[Run]:
    after = max((index + 1 for index, step in enumerate(steps) if step.name == "strike-missions"), default=0)
    return [*steps[:after], Run("open-strikes"), *steps[after:]] if after else steps


@OPTION.rules.step("open-strikes")
def open_strikes(game: Game, _: str) -> None:
    for seal in game.get(Seals).seals:
        if seal.what.startswith(SEALED):
            game.unseal(seal.what)
