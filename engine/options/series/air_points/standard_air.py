"""The Standard air rules in the place of the Advanced ones (SR 29.1, 29.1.1, 29.1.3)."""

from collections.abc import Iterator

from engine.advanced.air import support, transports
from engine.advanced.air.superiority import set_air_level
from engine.advanced.damage.collateral import AIR_POINT, COLLATERAL_RESULT
from engine.advanced.supply.repair import TRACK_CEILING
from engine.advanced.targets import AIR_DEFENSES, MAY_ATTACK, TRACKS, Target
from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.state import Run
from engine.core.view import View
from engine.options.common import STRIKE_PHASE, inserted
from engine.series.air.defense import ESCORTED, air_points_as_escorts
from engine.series.air.lost_bases import airbase_captured
from engine.series.air.points import AIR_POINTS, AIR_UNITS, CHART_BONUS, superiority
from engine.series.ground.battle import support_fire
from engine.series.ground.evacuation import FLOWN_OUT, fire_at_the_retreat
from engine.series.ground.support import BACKINGS, SUPPORT_OFFERS, enough_air_points, offer_air_points
from engine.series.sequence import OPENED, STEPS
from engine.series.state import AIR_POINTS_LEFT, INTERVENTION_LEVEL
from engine.series.territory import CAPTURED

RULES = Rules()
POWERS = ("UK", "FR", "RU", "PRC")

CHART_TIMES = Constant("points-chart-times")
AIR_FORCE_LEVEL = Constant("points-air-force-level")
POWER_POINTS = Constants("points-from-{}", POWERS)

REPLACED = (
    support.best_suited,
    support.enough_air_units,
    support.offer_air_units,
    support.take_off,
    support.by_their_ratings,
    transports.from_the_air_superiority_box,
    transports.offer_escorts_and_screens,
    transports.enough_escorts,
    transports.stack_by_stack,
    transports.fired_at_as_they_go,
)
RULES.on(BACKINGS)(enough_air_points)
RULES.on(SUPPORT_OFFERS)(offer_air_points)
RULES.on(ESCORTED)(air_points_as_escorts)
RULES.on(FLOWN_OUT)(fire_at_the_retreat)
RULES.on(CAPTURED)(airbase_captured)
RULES.step("support-fire")(support_fire)

_STANDARD_STEPS = {"commit-fighters": "air-points", "air-level": "air-superiority"}
_IDLE_STEPS = (
    *("air-arrivals", "stationing", "ground-aircraft", "air-combat", "divert-bombers"),
    *("weasel-missions", "recover-aircraft", "check-runways"),
)


@RULES.on(AIR_UNITS)
def no_air_units(view: View, _: None, so_far: bool) -> bool:
    return False


@RULES.on(STEPS)
def standard_steps(view: View, phase: str, steps: list[Run]) -> list[Run]:
    """A scenario that has no Air/Naval Phase rolls for its points as the turn's strikes begin (SS4 7.3)."""
    if all(row.step != "commit-fighters" for row in view.scenario.sequence):
        steps = inserted(steps, "air-points", STRIKE_PHASE)
    kept = (step for step in steps if step.name not in _IDLE_STEPS)
    return [Run(_STANDARD_STEPS[step.name]) if step.name in _STANDARD_STEPS else step for step in kept]


@RULES.on(CHART_BONUS)
def doubled(view: View, charted: int) -> Iterator[Modifier]:
    yield Modifier(charted * (view.const(CHART_TIMES) - 1), "doubled", "SR 29.1.1")


@RULES.on(AIR_POINTS)
def foreign_air_forces(view: View, side: str) -> Iterator[Modifier]:
    """A nation gives its Standard Game's points from the level at which it would send air units (GSR 17.3.2.3)."""
    for nation in POWERS:
        if view.scenario.side_of[nation] == side and view.track(INTERVENTION_LEVEL, nation) >= view.const(
            AIR_FORCE_LEVEL
        ):
            yield Modifier(view.const(POWER_POINTS[nation]), f"{nation} intervention", "GSR 16.13")


@RULES.step("air-superiority")
def air_superiority(game: Game, _: str) -> None:
    """The level still moves the AWACS marker, which detection on land and at sea reads (SR 22.6.2)."""
    set_air_level(game, superiority(game, {side: game.track(AIR_POINTS_LEFT, side) for side in game.scenario.sides}))


@RULES.on(COLLATERAL_RESULT)
def points_for_steps(view: View, _: None, result: str) -> str:
    """It is one Air Point, whoever would have chosen the air unit (SR 29.1.3)."""
    return " ".join(AIR_POINT if word in ("Air", "Air*") else word for word in result.split())


@RULES.on(OPENED)
def put_the_tracks_away(game: Game, _: None) -> None:
    for side in game.scenario.belligerents:
        for kind in AIR_DEFENSES:
            game.set_track(TRACKS[kind][0], side, 0)


@RULES.on(MAY_ATTACK)
def not_a_track(view: View, target: Target) -> None:
    if target.kind in AIR_DEFENSES:
        raise Illegal("With Air Points there are no air defense tracks", "SR 29.1")


@RULES.on(TRACK_CEILING)
def nothing_to_repair(view: View, target: Target, most: int) -> int:
    not_a_track(view, target)
    return most
