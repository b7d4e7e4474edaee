"""The odds of the fire that a counter-air marker meets as it moves."""

from dataclasses import replace

from engine.advanced.air.odds import air_defenses
from engine.core.choices import owed
from engine.core.view import View
from engine.forecasts.forecast import Forecast, rolls_of
from engine.options.air.counter_air.battle import patrol_package
from engine.options.air.counter_air.markers import enemy_numbered, numbered
from engine.options.air.counter_air.orders import Patrol, Sweep


@rolls_of.register
def _patrol(order: Patrol, view: View) -> list[Forecast]:
    marker = numbered(view, owed(view).side, order.marker)
    return air_defenses(view, patrol_package(view, replace(marker, place=order.to))) if marker else []


@rolls_of.register
def _sweep(order: Sweep, view: View) -> list[Forecast]:
    side = owed(view).side
    marker, enemy = numbered(view, side, order.marker), enemy_numbered(view, side, order.enemy)
    assert marker and enemy
    moved = replace(marker, place=enemy.place, aircraft=order.aircraft or marker.aircraft)
    return air_defenses(view, patrol_package(view, moved))
