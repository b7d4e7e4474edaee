"""The odds of what flies under Standard air defense in an Advanced scenario."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from engine.advanced.air.odds import OTHER_FIRE
from engine.advanced.air.package import Package
from engine.advanced.strikes.odds import mining_odds, strike_odds
from engine.core.choices import owed
from engine.core.dice import net
from engine.core.ruleset import Rules
from engine.core.view import View
from engine.forecasts.forecast import Forecast, rolls_of
from engine.forecasts.trials import Trial, every_way, totals
from engine.options.series.air_points.missions import mine_package, point_package, standard_mission
from engine.options.series.air_points.orders import PointMine, PointStrike
from engine.series.air.defense import air_defense
from engine.series.air.odds import under_fire
from engine.series.ground.attack import battle
from engine.series.ground.chart import capped_support
from engine.series.ground.odds import SUPPORT_LOST
from engine.series.ground.support import missions, support_modifiers
from engine.series.state import Battle, Fighting

RULES = Rules()
Spread = Iterable[tuple[int, Fraction]]


@RULES.on(OTHER_FIRE)
def standard_fire(view: View, package: Package) -> list[Forecast]:
    mission = standard_mission(view, package)
    return under_fire(view, mission) if mission else []


@rolls_of.register
def _strike(order: PointStrike, view: View) -> Iterator[Forecast]:
    return strike_odds(view, point_package(view, owed(view).side, order))


@rolls_of.register
def _mining(order: PointMine, view: View) -> Iterator[Forecast]:
    return mining_odds(view, mine_package(view, owed(view).side, order))


def _support(view: View, fought: Battle) -> int:
    attack = support_modifiers(view, fought.attacker, attacking=True)
    return net((*attack, *support_modifiers(view, fought.defender, attacking=False)))


def _fire_at(fought: Battle, attacking: bool, key: str, trial: Trial) -> None:
    force = fought.attacker if attacking else fought.defender
    force = replace(force, turned_back={key: air_defense(trial, missions(trial, force, fought.target)[key]).points})
    trial.put(Fighting(replace(fought, attacker=force) if attacking else replace(fought, defender=force)))


@RULES.on(SUPPORT_LOST)
def turned_back(view: View, fought: Battle, _: Spread) -> Spread:
    """Each mission's part is independent of the others'."""
    whole = _support(view, fought)
    sums = [(whole, Fraction(1))]
    for force in (fought.attacker, fought.defender):
        for key in missions(view, force, fought.target):
            ways = every_way(Trial.of(view), partial(_fire_at, fought, force is fought.attacker, key))
            parts = list(totals((_support(trial, battle(trial)) - whole, chance) for trial, chance in ways))
            sums = list(totals((total + part, p * q) for total, p in sums for part, q in parts))
    return totals((capped_support(view, total) - capped_support(view, whole), chance) for total, chance in sums)
