"""Seasons, storms and rivers (GSR 2.9, 4.0, 4.2, 13.1)."""

from collections.abc import Iterator

from engine.components.vocabulary import Constants
from engine.core.dice import Modifier
from engine.core.ruleset import Rules
from engine.core.view import View
from engine.series.air.points import FAIR_WEATHER_SIDES
from engine.series.ground.costs import RIVERS
from engine.series.state import Conditions
from engine.series.weather import CALMS, WEATHER_MODIFIERS, weather

RULES = Rules(rank=30)

SEASON_MODIFIER = Constants("season-{}", ("dry", "wet"))


@RULES.on(WEATHER_MODIFIERS)
def season(view: View, _: None) -> Iterator[Modifier]:
    now = view.get(Conditions).season
    yield Modifier(view.const(SEASON_MODIFIER[now]), f"{now} season", "GSR 4.0")


@RULES.on(CALMS)
def short_storms(view: View, _: None) -> Iterator[str]:
    if view.fixed("no-storms"):
        yield f"this scenario has no storms ({view.scenario.rule})"
    if weather(view) == "storm":
        yield "a storm never lasts two turns (GSR 4.2)"


@RULES.on(RIVERS)
def dry_riverbeds(view: View, _: None, flowing: bool) -> bool:
    """Rivers flow only in the wet season (GSR 2.9)."""
    return flowing and view.get(Conditions).season == "wet"


@RULES.on(FAIR_WEATHER_SIDES)
def limited_all_weather(view: View, _: None) -> Iterator[str]:
    """The non-Allied side's aircraft have only a limited all-weather capability (GSR 13.1)."""
    yield from view.scenario.enemies(view.allied)
