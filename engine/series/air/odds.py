"""The odds of air defense fire and of paradrops."""

from collections.abc import Iterable

from engine.advanced.air.odds import flight
from engine.components.charts import FireResult
from engine.core.choices import owed
from engine.core.dice import FACES, net
from engine.core.view import View
from engine.forecasts.forecast import Forecast, one_roll, rolls_of
from engine.series.air.defense import FIRE_MODIFIERS, NO_FIRE, Mission, draws_fire, fire_column, fire_result
from engine.series.air.lift import ByAir, Lift
from engine.series.air.paradrop import DROP_MODIFIERS, scatters
from engine.series.orders import Airlift, Drop, Fly


def fire_results(view: View, mission: Mission) -> list[FireResult]:
    """Return the result of air defense fire for each face of the die."""
    if not draws_fire(view, mission):
        return [NO_FIRE] * FACES
    modifier = net(FIRE_MODIFIERS(view, mission))
    return [fire_result(view, mission.side, die + modifier) for die in range(FACES)]


def fire_words(mission: Mission, result: FireResult) -> str:
    if not result.points:
        return "gets through"
    carried = mission.flight in ("paradrop", "airmobile", "airlift", "rebase")
    turned = "turned back" if carried else f"{result.points} turned back"
    return f"{turned}, with a loss" if result.loss else turned


def under_fire(view: View, mission: Mission) -> list[Forecast]:
    if not draws_fire(view, mission):
        return []
    what = view.name(mission.unit) if mission.unit else "the strike" if mission.flight == "strike" else "the Air Points"
    results = tuple(fire_words(mission, result) for result in fire_results(view, mission))
    title = f"Air defense against {what} ({fire_column(view, mission.side)})"
    return [Forecast(title, FIRE_MODIFIERS(view, mission), results)]


def _drop(view: View, lift: Lift) -> Forecast:
    title, results = f"{view.name(lift.unit)} dropping on {view.name(lift.to)}", ("lands whole", "loses a step")
    return one_roll(title, DROP_MODIFIERS(view, lift), lambda total: results[scatters(view, lift.to, total)])


@rolls_of.register(Airlift)
@rolls_of.register(Drop)
@rolls_of.register(Fly)
def _flight(order: Airlift | Drop | Fly, view: View) -> Iterable[Forecast]:
    answer = view.rules.answers[type(owed(view))][type(order)]
    assert isinstance(answer, ByAir)
    if view.scenario.advanced:
        return flight(view, answer.lifts(view, order))
    forecasts = []
    for lift in answer.lifts(view, order):
        forecasts += under_fire(view, lift.mission(view))
        forecasts += [_drop(view, lift)] if lift.manner == "paradrop" else []
    return forecasts
