"""What a scenario settles before its first turn (GSR 17.1)."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast, get_args

from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import View
from engine.iran.decisions import StagingChoice, WeatherChoice
from engine.iran.events import BaseChosen
from engine.iran.gulf_allies import closed_boxes, gulf_boxes, open_box, require_gulf_box
from engine.iran.orders import Base, ChooseWeather
from engine.iran.state import DIEGO_GARCIA, GULF_OF_OMAN
from engine.series.events import WeatherSet
from engine.series.naval.control import set_sea_control
from engine.series.reinforcements import arrival
from engine.series.segments import MAY_MOVE, Departure
from engine.series.sequence import OPENED
from engine.series.state import CONTESTED, NON_ALLIED, Coalition, Conditions, Season, Weather

RULES = Rules(rank=10)


@RULES.on(OPENED)
def home_boxes(game: Game, _: None) -> None:
    for box in (DIEGO_GARCIA, *(box.id for box in game.board.boxes_of("off-map"))):
        open_box(game, box)


@RULES.on(OPENED)
def opening_sea_control(game: Game, _: None) -> None:
    """Set the control of each sea box at the start of the game (GSR 5.5.1)."""
    for box in (*game.board.boxes_of("at-sea"), *game.board.boxes_of("inshore")):
        if box.zone:
            usual = CONTESTED if (box.zone, box.kind) == (GULF_OF_OMAN, "at-sea") else NON_ALLIED
            set_sea_control(game, box.id, game.fixed("sea-control", box.id) or usual)


@RULES.step("choose-staging")
def choose_staging(game: Game, side: str) -> None:
    game.ask(StagingChoice(side))


@RULES.answer(StagingChoice, Base)
class ChooseBase(Answer[StagingChoice, Base]):
    def check(self, view: View, decision: StagingChoice, order: Base) -> None:
        require_gulf_box(view, order.box)
        if order.box in view.get(Coalition).boxes and (closed := closed_boxes(view)):
            raise Illegal(f"{view.name(order.box)} is open already", view.scenario.rule, f"Choose {listed(closed)}.")

    def apply(self, game: Game, decision: StagingChoice, order: Base) -> None:
        game.close(decision)
        open_box(game, order.box)
        game.tell(BaseChosen(order.box))
        if decision.boxes > 1:
            game.ask(replace(decision, boxes=decision.boxes - 1))

    def offer(self, view: View, decision: StagingChoice, draft: Draft, slot: str) -> Iterable[str]:
        return gulf_boxes(view)


@RULES.step("choose-weather")
def choose_weather(game: Game, side: str) -> None:
    game.ask(WeatherChoice(side))


@RULES.answer(WeatherChoice, ChooseWeather)
class OpeningWeather(Answer[WeatherChoice, ChooseWeather]):
    """A player chooses the season and the first turn's weather (GSR 4.0)."""

    def check(self, view: View, decision: WeatherChoice, order: ChooseWeather) -> None:
        for slot, word in (("season", order.season), ("weather", order.weather)):
            if word not in (words := self.offer(view, decision, Draft(ChooseWeather), slot)):
                raise Illegal(f"The {slot} must be {listed(words)}", "GSR 4.0")

    def apply(self, game: Game, decision: WeatherChoice, order: ChooseWeather) -> None:
        game.close(decision)
        season, weather = cast(Season, order.season), cast(Weather, order.weather)
        game.put(replace(game.get(Conditions), season=season, weather=weather))
        game.tell(WeatherSet(weather, season))

    def offer(self, view: View, decision: WeatherChoice, draft: Draft, slot: str) -> tuple[str, ...]:
        return get_args(Season if slot == "season" else Weather)


@RULES.on(MAY_MOVE)
def pregame_movement(view: View, departure: Departure) -> None:
    unit = departure.unit
    if departure.segment != "pregame":
        return
    if departure.manner not in ("march", "airlift", "rebase"):
        raise Illegal("Before the game units only march, go by air transport or rebase", view.scenario.rule)
    if unit.counter.ground and not all(word in view.board.hexes for word in arrival(view, unit.id).where):
        raise Illegal(f"{unit.name} had a free set-up, so it does not move before the game", view.scenario.rule)
