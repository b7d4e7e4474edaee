"""The odds of air defense fire and of paradrops."""

from collections.abc import Iterable
from typing import Any

from engine.advanced.air.odds import flight, scatter_odds
from engine.components.charts import FireResult
from engine.core.choices import owed
from engine.core.dice import FACES, net
from engine.core.view import View
from engine.forecasts.forecast import Forecast, one_roll, rolls_of
from engine.series.air.defense import (
    FIRE_MODIFIERS,
    MOVES,
    Mission,
    column_words,
    exposures,
    fire_column,
    fire_result,
    is_spared,
)
from engine.series.air.lift import Lift, by_mission, mission_of
from engine.series.air.paradrop import DROP_MODIFIERS, scatters
from engine.series.air.points import has_air_units
from engine.series.air.switching import Switch
from engine.series.decisions import Placement
from engine.series.orders import Airlift, Drop, Fly


def fire_results(view: View, mission: Mission) -> list[FireResult]:
    """Return the result of one roll of air defense fire for each face of the die."""
    modifier = net(FIRE_MODIFIERS(view, mission))
    return [fire_result(view, mission.side, die + modifier) for die in range(FACES)]


def fire_words(view: View, mission: Mission, result: FireResult, ignoring_aborts: bool = False) -> str:
    if ignoring_aborts or not result.points:
        words = "gets through"
    else:
        words = "turned back" if mission.flight in (*MOVES, "mining") else f"{result.points} turned back"
    return f"{words}, with a loss" if result.loss and not is_spared(view, mission) else words


def under_fire(view: View, mission: Mission, ignoring_aborts: bool = False) -> list[Forecast]:
    """Return a forecast for each of the mission's rolls."""
    points = {"strike": "the strike", "mining": "the minelayers"}.get(mission.flight, "the Air Points")
    what = " and ".join(map(view.name, mission.units)) or points
    forecasts = []
    for exposure in exposures(view, mission):
        where = f" leaving {view.name(exposure.target)}" if exposure.leaving else ""
        title = f"Air defense against {what}{where} ({column_words(fire_column(view, mission.side))})"
        results = tuple(fire_words(view, mission, each, ignoring_aborts) for each in fire_results(view, exposure))
        forecasts.append(Forecast(title, FIRE_MODIFIERS(view, exposure), results))
    return forecasts


def _drop(view: View, lift: Lift) -> Forecast:
    if view.scenario.advanced:
        return scatter_odds(view, lift)
    title = f"{view.name(lift.unit)} dropping on {view.name(lift.to)}"
    results = ("lands whole", "loses a step")
    return one_roll(title, DROP_MODIFIERS(view, lift), lambda total: results[scatters(view, lift.to, total)])


def lift_forecasts(view: View, lifts: list[Lift]) -> Iterable[Forecast]:
    if has_air_units(view):
        return [forecast for group in by_mission(view, lifts) for forecast in flight(view, group)]
    forecasts = []
    for group in by_mission(view, lifts):
        forecasts += under_fire(view, mission_of(view, group), group[0].fleeing)
        jumping = (lift for lift in group if lift.manner == "paradrop" and view.units[lift.unit].at != lift.to)
        forecasts += [_drop(view, lift) for lift in jumping]
    return forecasts


@rolls_of.register(Airlift)
@rolls_of.register(Drop)
@rolls_of.register(Fly)
@rolls_of.register(Switch)
def _flight(order: Airlift | Drop | Fly | Switch, view: View) -> Iterable[Forecast]:
    decision = owed(view)
    answer: Any = view.rules.answers[type(decision)][type(order)]
    lifts = [] if isinstance(decision, Placement) else answer.lifts(view, decision, order)
    return lift_forecasts(view, lifts) if lifts else ()
