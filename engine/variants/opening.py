"""What both variants settle before the first turn: the Allies' friends, and the weather."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random

from engine.advanced.events import InterventionSet
from engine.advanced.intervention import FULL, NATIONS, price
from engine.advanced.orders import Intervene
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Done, Draft, Order, Word
from engine.core.ruleset import Answer, Rules
from engine.core.state import Decision
from engine.core.view import View
from engine.iran.gulf_allies import intervene
from engine.players.advice import advises
from engine.series.events import Tested, WeatherSet
from engine.series.scoring import concede
from engine.series.state import INTERVENTION_LEVEL, Conditions, Season
from engine.series.weather import WEATHER_MODIFIERS, weather_for

RULES = Rules()


@dataclass(frozen=True, slots=True)
class Friends(Decision):
    """The side chooses openly whether the Commonwealth and France intervene. It answers with `intervene` or `done`."""

    tag = "friends"


RULES.may_decline(Friends)
FRIENDS = ("cw", "fr")


def join_at(game: Game, nation: str, level: int, why: str) -> None:
    game.set_track(INTERVENTION_LEVEL, nation, level)
    intervene(game, *(other.id for other in game.components.nations.values() if other.pool == nation))
    game.tell(InterventionSet(nation, level, why, game.scenario.rule))


@RULES.step("friends")
def friends(game: Game, side: str) -> None:
    game.ask(Friends(side))


@RULES.answer(Friends, Intervene)
class CallFriends(Answer[Friends, Intervene]):
    def check(self, view: View, decision: Friends, order: Intervene) -> None:
        if order.ru or order.prc:
            raise Illegal("You choose only for the Commonwealth and France", view.scenario.rule)
        if max(order.cw, order.fr) > FULL:
            raise Illegal(f"An Intervention Level is 0 to {FULL}", "GSR 17.3.2")

    def apply(self, game: Game, decision: Friends, order: Intervene) -> None:
        game.close(decision)
        for slot in FRIENDS:
            if level := getattr(order, slot):
                join_at(game, NATIONS[slot], level, "called in")
                why = f"intervention at level {level}"
                concede(game, decision.side, price(game, NATIONS[slot], level), why, game.scenario.rule)

    def offer(self, view: View, decision: Friends, draft: Draft, slot: str) -> Iterable[Word]:
        return range(1, FULL + 1) if slot in FRIENDS else ()


@RULES.step("roll-season")
def roll_season(game: Game, _: str) -> None:
    """Roll the season and the first turn's weather, since no Iranian player is there to choose them."""
    roll = game.roll()
    season: Season = "wet" if roll.value % 2 else "dry"
    game.tell(Tested("The season", roll, -1, f"{'odd' if roll.value % 2 else 'even'}, so {season}", game.scenario.rule))
    game.put(replace(game.get(Conditions), season=season))
    roll = game.roll(WEATHER_MODIFIERS(game, None))
    game.put(replace(game.get(Conditions), weather=weather_for(game, roll.total)))
    game.tell(WeatherSet(weather_for(game, roll.total), season, roll))


@advises(Friends)
def advice(view: View, decision: Friends, rng: Random) -> Iterator[Order]:
    """Neither is worth a level of victory, or the points that it gives away."""
    yield from (Done(), Intervene(cw=2 if len(view.scenario.sides) == 1 else 1))


def opened(advanced: Rules, own: Rules) -> Rules:
    """Lay a variant's rules over the Advanced Game."""
    return Rules(advanced, RULES, own)
