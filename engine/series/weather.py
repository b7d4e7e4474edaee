"""Weather (SR 4.0). Its effects are written with the rules that they change."""

from dataclasses import replace
from typing import cast

from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Gather, Modifiers, Rules, Trigger
from engine.core.view import View
from engine.series.events import WeatherSet
from engine.series.sequence import OPENED
from engine.series.state import Conditions, Season, Weather

RULES = Rules(rank=20)

WEATHER_MODIFIERS: Modifiers[None] = Modifiers()
# Each reason why a storm that is rolled now is only overcast.
CALMS: Gather[None, str] = Gather()
WEATHER_CHANGED: Trigger[Weather] = Trigger()

OVERCAST_FROM = Constant("overcast-from")
STORM_FROM = Constant("storm-from")


def weather(view: View) -> Weather:
    return view.get(Conditions).weather


def forbid_in_storm(view: View, what: str) -> None:
    if weather(view) == "storm":
        raise Illegal(f"There is no {what} in a storm", "SR 4.1.3")


def weather_for(view: View, total: int) -> Weather:
    return "storm" if total >= view.const(STORM_FROM) else "overcast" if total >= view.const(OVERCAST_FROM) else "clear"


@RULES.on(OPENED)
def fixed_season(game: Game, _: None) -> None:
    if season := game.fixed("season"):
        game.put(replace(game.get(Conditions), season=cast(Season, season)))


@RULES.step("weather")
def roll_weather(game: Game, _: str) -> None:
    """The first turn's weather is settled before play."""
    conditions, roll, note = game.get(Conditions), None, ""
    if game.fixed("weather") or game.turn == 1:
        now = cast(Weather, game.fixed("weather") or conditions.weather)
    else:
        roll = game.roll(WEATHER_MODIFIERS(game, None))
        now = weather_for(game, roll.total)
        if now == "storm" and (calms := CALMS(game, None)):
            now, note = "overcast", calms[0]
    game.put(replace(conditions, weather=now))
    game.tell(WeatherSet(now, conditions.season, roll, note))
    WEATHER_CHANGED(game, now)
