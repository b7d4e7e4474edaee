"""Advice on spending Air Points in a strike phase."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from engine.advanced.air.package import Package
from engine.advanced.strikes.advice import (
    LOSS_CHANCE,
    MISSION,
    SAFE_TO_MINE,
    SERVICE,
    armies_close,
    effect,
    shortlist,
    unclaimed,
)
from engine.advanced.strikes.air import blow_of, open_targets
from engine.advanced.strikes.orders import AerialMining, AirStrikes
from engine.components.charts import FireResult
from engine.core.orders import Order
from engine.core.ruleset import Rules
from engine.core.state import Decision
from engine.core.view import View
from engine.iran.state import STRAIT
from engine.options.series.air_points.missions import mine_package, most_striking, point_package, standard_mission
from engine.options.series.air_points.orders import PointMine, PointStrike
from engine.players.advice import ADVISED_FIRST
from engine.series.air.defense import ESCORTS_MOST, exposures
from engine.series.air.odds import fire_results
from engine.series.ground.support import air_limit
from engine.series.naval.advice import worth_mining
from engine.series.state import AIR_POINTS_LEFT

RULES = Rules()
# The least that each Air Point of a mission should bring.
POINT = MISSION / 2


def _fire(view: View, package: Package) -> list[FireResult]:
    """Return a result for each face of the die, where the mission arrives."""
    mission = standard_mission(view, package)
    assert mission
    return fire_results(view, exposures(view, mission)[-1])


@RULES.on(LOSS_CHANCE)
def an_asterisk(view: View, package: Package, _: float) -> float:
    return fmean(result.loss for result in _fire(view, package))


def _worth(view: View, side: str, order: PointStrike, value: float) -> float:
    """Return what each of a strike's points should bring, less the risk of losing one for good."""

    def gain(points: int) -> float:
        left = point_package(view, side, replace(order, points=points))
        return value * effect(view, blow_of(view, left, left.flyers[0]))

    fire = _fire(view, point_package(view, side, order))
    gains = {lost: gain(order.points - lost) for lost in {each.points for each in fire} if lost < order.points}
    return fmean(gains.get(each.points, 0) - SERVICE * each.loss for each in fire) / (order.points + order.escort)


def _strikes(view: View, side: str) -> Iterator[Order]:
    """While the armies are close, one attack's worth of points and one defense's are kept for combat."""
    kept = air_limit(view, "defending") + (air_limit(view, "attacking") if side == view.allied else 0)
    spare = view.track(AIR_POINTS_LEFT, side) - (kept if armies_close(view, side) else 0)
    points = min(spare, most_striking(view, side))
    if points < 1:
        return
    rated = []
    for target, value in unclaimed(view, side, shortlist(view, side, open_targets(view, side))).items():
        orders = (PointStrike(target.id, points, n) for n in range(min(view.const(ESCORTS_MOST), spare - points) + 1))
        rated.append(max(((_worth(view, side, order, value), order) for order in orders), key=lambda each: each[0]))
    yield from (order for worth, order in sorted(rated, key=lambda each: -each[0]) if worth >= POINT)


def _mining(view: View, side: str) -> Iterator[Order]:
    """The marker takes the least escort with which it will probably get through."""
    for place in (STRAIT, *worth_mining(view, side)):
        for order in (PointMine(place, escort) for escort in range(view.const(ESCORTS_MOST) + 1)):
            if fmean(not result.points for result in _fire(view, mine_package(view, side, order))) >= SAFE_TO_MINE:
                yield order
                break


@RULES.on(ADVISED_FIRST)
def with_air_points(view: View, decision: Decision) -> Iterator[Order]:
    if isinstance(decision, AirStrikes):
        yield from _strikes(view, decision.side)
    elif isinstance(decision, AerialMining):
        yield from _mining(view, decision.side)
