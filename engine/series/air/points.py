"""Standard Air Points and air superiority (SR 6.1 to 6.4)."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import cast

from engine.components.charts import Charts, row
from engine.components.vocabulary import Constant, Constants, Limit
from engine.core.dice import Modifier, net
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Gather, Modifiers, Rules, Value
from engine.core.view import View
from engine.series import limits
from engine.series.events import AirPointsSet, AirSuperioritySet
from engine.series.sequence import RECOVERED, in_turn_order
from engine.series.state import AIR_POINTS_LEFT, EXTRA_AIR_POINTS, LOST_AIR_POINTS, AirLevel, Conditions
from engine.series.territory import controller, owner
from engine.series.weather import weather

RULES = Rules(rank=150)

# Counted for the turn when Air Points are given up, which voids a printed level.
CONVERTED = Limit("turn", "air points converted")
LEVELS: tuple[AirLevel, ...] = ("supremacy", "superiority", "advantage")

AIR_UNITS: Value[None, bool] = Value()
# What is added for the chart's own number, and then what is added for a side.
CHART_BONUS: Modifiers[int] = Modifiers()
AIR_POINTS: Modifiers[str] = Modifiers()
# The sides with limited all-weather ability.
FAIR_WEATHER_SIDES: Gather[None, str] = Gather()

AIR_DIVISOR = Constants("air-divisor-{}", ("overcast", "storm"))
AIRBASE_LOST = Constant("air-airbase-lost")
AIR_LEAD = Constants("air-{}", ("advantage", "superiority", "supremacy"))


def has_air_units(view: View) -> bool:
    """Return whether the air war is fought with air units, and not with Air Points."""
    return AIR_UNITS(view, None, view.scenario.advanced)


def air_level(view: View, side: str) -> AirLevel:
    """Return the level that a side holds, which is contested if it holds none."""
    conditions = view.get(Conditions)
    return conditions.air_level if conditions.air_holder == side else "contested"


def chart_points(charts: Charts, camp: str, turn: int, total: int) -> int:
    """Read the Air Points chart, whose columns are each headed by their first turn (SR 6.1)."""
    by_turn = charts.air_points[row(charts.air_points, total)][camp]
    return by_turn[row(by_turn, turn)]


def lost_airbases(view: View, side: str) -> tuple[Modifier, ...]:
    """Return the modifier to a side's roll for its airbases that the enemy controls."""
    own = (id for id in view.board.runways if view.board.hexes[id].air == "airbase" and owner(view, id) == side)
    lost = sum(controller(view, id) != side for id in own)
    return (Modifier(lost * view.const(AIRBASE_LOST), "airbases in enemy hands", "SR 6.1"),) if lost else ()


def require_air_points(view: View, side: str, needed: int) -> None:
    if needed > (left := view.track(AIR_POINTS_LEFT, side)):
        points = "1 Air Point" if left == 1 else f"{left} Air Points"
        raise Illegal(f"You have {points} left this turn, and this needs {needed}", "SR 6.2")


@RULES.on(AIR_POINTS)
def allies_and_losses(view: View, side: str) -> Iterator[Modifier]:
    yield Modifier(view.track(EXTRA_AIR_POINTS, side), "intervention", "GSR 16.13")
    yield Modifier(-view.track(LOST_AIR_POINTS, side), "lost for good", "SR 6.3")


@RULES.step("air-points")
def air_points(game: Game, _: str) -> None:
    for side in in_turn_order(game):  # SR 3.0
        if fixed := game.fixed("air-points", side):
            event = AirPointsSet(side, max(0, int(fixed) - game.track(LOST_AIR_POINTS, side)))
        else:
            event = roll_air_points(game, side, game.turn, side in FAIR_WEATHER_SIDES(game, None))
        game.set_track(AIR_POINTS_LEFT, side, event.points)
        game.tell(event)


def roll_air_points(game: Game, side: str, turn: int, fair_weather: bool) -> AirPointsSet:
    """Roll in a turn's column. The weather comes last, and cuts only a `fair_weather` side (SR 4.1.2, 4.1.3, 6.1)."""
    roll = game.roll(lost_airbases(game, side))
    charted = Modifier(chart_points(game.charts, game.camp(side), turn, roll.total), "chart", "SR 6.1")
    parts = (charted, *CHART_BONUS(game, charted.amount), *AIR_POINTS(game, side))
    points = max(0, net(parts))
    if points and fair_weather and weather(game) != "clear":
        flying = ceil(points / game.const(AIR_DIVISOR[weather(game)]))
        rule = "SR 4.1.3" if weather(game) == "storm" else "SR 4.1.2"
        parts = (*parts, Modifier(flying - points, weather(game), rule))
        points = flying
    return AirPointsSet(side, points, roll, parts)


def superiority(view: View, points: dict[str, int]) -> AirSuperioritySet:
    """Compare the sides' points (SR 6.4). Neither counts as having less than one (SR 6.3)."""
    leader = max(points, key=points.__getitem__)
    lead = max(1, points[leader]) - max(1, *(count for side, count in points.items() if side != leader))
    level = next((level for level in LEVELS if lead >= view.const(AIR_LEAD[level])), None)
    return AirSuperioritySet(leader, level) if level else AirSuperioritySet("", "contested")


@RULES.step("air-superiority")
def air_superiority(game: Game, _: str) -> None:
    sides = game.scenario.sides
    result = superiority(game, {side: game.track(AIR_POINTS_LEFT, side) for side in sides})
    for side in sides:
        if (printed := game.fixed("air-superiority", side)) and not limits.used(game, CONVERTED):
            result = AirSuperioritySet(side, cast(AirLevel, printed))
    game.put(replace(game.get(Conditions), air_holder=result.side, air_level=result.level))
    game.tell(result)


@RULES.on(RECOVERED)
def unused_points_lapse(game: Game, _: None) -> None:
    """They go before control changes, so none escorts a helicopter from a captured base (SR 6.2, the sequence card)."""
    for side in game.scenario.sides:
        game.set_track(AIR_POINTS_LEFT, side, 0)


def lose_air_point(game: Game, side: str, why: str, rule: str) -> None:
    game.add_to_track(LOST_AIR_POINTS, side, 1, why, rule)
