"""Standard Air Points and air superiority (BR 3.5)."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import cast

from engine.components.charts import row
from engine.components.vocabulary import Constants
from engine.core.dice import Modifier, net
from engine.core.game import Game
from engine.core.ruleset import Gather, Modifiers, Rules
from engine.core.view import View
from engine.series import limits
from engine.series.events import AirPointsSet, AirSuperioritySet
from engine.series.state import AIR_POINTS_LEFT, EXTRA_AIR_POINTS, LOST_AIR_POINTS, AirLevel, Conditions
from engine.series.weather import weather

RULES = Rules(rank=150)

# Counted for the turn when Air Points are given up, which voids a printed level.
CONVERTED = "air points converted"
LEVELS: tuple[AirLevel, ...] = ("supremacy", "superiority", "advantage")

AIR_POINTS: Modifiers[str] = Modifiers()
# The sides with limited all-weather ability.
FAIR_WEATHER_SIDES: Gather[None, str] = Gather()

AIR_DIVISOR = Constants("air-divisor-{}", ("overcast", "storm"))
AIR_PIPS = Constants("air-pips-{}", ("allied", "non-allied"))
AIR_LEAD = Constants("air-{}", ("advantage", "superiority", "supremacy"))


def air_level(view: View, side: str) -> AirLevel:
    """Return the level that a side holds, which is contested if it holds none."""
    conditions = view.get(Conditions)
    return conditions.air_level if conditions.air_holder == side else "contested"


def chart_points(view: View, side: str, die: int) -> int:
    """The chart's figure is for a roll of 4 or 5."""
    chart = view.charts.air_points
    return max(0, chart[row(chart, view.turn)][side] + (2 - die // 2) * view.const(AIR_PIPS[side]))


@RULES.on(AIR_POINTS)
def allies_and_losses(view: View, side: str) -> Iterator[Modifier]:
    yield Modifier(view.track(EXTRA_AIR_POINTS, side), "intervention", "GSR 16.13")
    yield Modifier(-view.track(LOST_AIR_POINTS, side), "lost for good", "BR 3.5")


@RULES.step("air-points")
def air_points(game: Game, _: str) -> None:
    for side in game.scenario.sides:
        fixed = game.fixed("air-points", side)
        event = AirPointsSet(side, int(fixed)) if fixed else _rolled(game, side)
        game.set_track(AIR_POINTS_LEFT, side, event.points)
        game.tell(event)


def _rolled(game: Game, side: str) -> AirPointsSet:
    roll = game.roll()
    parts = (Modifier(chart_points(game, side, roll.value), "chart", "BR 3.5"), *AIR_POINTS(game, side))
    points = max(0, net(parts))
    if points and weather(game) != "clear" and side in FAIR_WEATHER_SIDES(game, None):
        flying = ceil(points / game.const(AIR_DIVISOR[weather(game)]))
        parts, points = (*parts, Modifier(flying - points, weather(game), "BR 1.3")), flying
    return AirPointsSet(side, points, roll, parts)


def superiority(view: View, points: dict[str, int]) -> AirSuperioritySet:
    leader = max(points, key=points.__getitem__)
    lead = points[leader] - points[view.enemy(leader)]
    level = next((level for level in LEVELS if lead >= view.const(AIR_LEAD[level])), None)
    return AirSuperioritySet(leader, level) if level else AirSuperioritySet("", "contested")


@RULES.step("air-superiority")
def air_superiority(game: Game, _: str) -> None:
    sides = game.scenario.sides
    result = superiority(game, {side: game.track(AIR_POINTS_LEFT, side) for side in sides})
    for side in sides:
        if (printed := game.fixed("air-superiority", side)) and not limits.used(game, "turn", CONVERTED):
            result = AirSuperioritySet(side, cast(AirLevel, printed))
    game.put(replace(game.get(Conditions), air_holder=result.side, air_level=result.level))
    game.tell(result)


def lose_air_point(game: Game, side: str, why: str, rule: str) -> None:
    """Take away an Air Point for good, except where the scenario fixes each turn's points."""
    if not game.fixed("air-points", side):
        game.add_to_track(LOST_AIR_POINTS, side, 1, why, rule)
