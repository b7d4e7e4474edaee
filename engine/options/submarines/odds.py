"""The odds of what a submarine marker does, and of the check that follows."""

from collections.abc import Iterator
from functools import partial

from engine.advanced.strikes.declared import Missile
from engine.advanced.strikes.odds import missile_odds, unopposed
from engine.core.choices import owed
from engine.core.state import Decision
from engine.core.view import View
from engine.forecasts.forecast import Forecast, one_roll, rolls_of
from engine.forecasts.trials import Trial
from engine.forecasts.what_if import MORE_STAGES
from engine.options.submarines import OPTION
from engine.options.submarines.attacks import attacker, torpedo_blow
from engine.options.submarines.navies import area, own_marker
from engine.options.submarines.orders import Reveal, Subcruise, Surfacing, Torpedo, Torpedoes
from engine.options.submarines.pool import Marker, change
from engine.options.submarines.survival import fate, modifiers
from engine.series.naval.control import boxes_to_roll
from engine.series.naval.odds import sea_control_forecast, voyage_forecasts


def survival(view: View, marker: Marker) -> Forecast:
    if marker.dummy:
        return Forecast(f"Sub {marker.number} is a dummy, and is then taken away")
    title = f"Survival of sub {marker.number}, {marker.boat}, with the ships where they are now"
    return one_roll(title, modifiers(view, marker), partial(fate, marker))


@rolls_of.register
def _reveal(order: Reveal, view: View) -> Iterator[Forecast]:
    decision, trial = owed(view), Trial.of(view)
    assert isinstance(decision, Surfacing)
    change(trial, marker := own_marker(view, decision.side, order.submarine), committed=True)
    if decision.voyage:
        yield from voyage_forecasts(trial, decision.voyage)
    else:
        yield from (sea_control_forecast(trial, box) for box in boxes_to_roll(view) if area(view, box) == marker.at)
    yield survival(view, marker)


@rolls_of.register
def _torpedo(order: Torpedo, view: View) -> Iterator[Forecast]:
    marker = attacker(view, owed(view).side, order)
    yield from unopposed(view, torpedo_blow(view, marker, order.target))
    yield survival(view, marker)


@rolls_of.register
def _subcruise(order: Subcruise, view: View) -> Iterator[Forecast]:
    marker = attacker(view, owed(view).side, order)
    yield from missile_odds(view, Missile(marker.side, "cruise", "a submarine", order.target, marker.nation))
    yield survival(view, marker)


@OPTION.rules.on(MORE_STAGES)
def their_stages(view: View, side: str) -> list[Decision]:
    return [Surfacing(side), Torpedoes(side)]
