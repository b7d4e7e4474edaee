"""SS4 3.1.4.2: Russia's 104th Guards Airborne Division can be called up, at a price."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from engine.advanced.nations import withdrawing
from engine.components.scenario import Arrival
from engine.components.vocabulary import Constant
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Done, Order
from engine.core.ruleset import Answer
from engine.core.state import Corner, Decision
from engine.core.view import View
from engine.options.common import Schedule, brings
from engine.players.advice import advises
from engine.series.reinforcements import ALLOCATED, SCHEDULE, in_effect
from engine.series.scoring import concede
from engine.series.state import VICTORY_POINTS, Coalition

RULE = "SS4 3.1.4.2"
HQ = "HQ-104Gds"
BRIGADES = ("328/104Gds", "337/104Gds", "345/104Gds")
# The reserve is on offer once Russia is sending divisions, of which this brigade's is the first.
FIRST_DIVISION = "108/7Gds"

OPTION = Option(
    "ss4-3.1.4.2",
    "104th Guards Airborne Division",
    "Russia's side can call up a fifth airborne division, for victory points unless it trails.",
    brings(FIRST_DIVISION),
    group="updates",
    rank=320,
)

VP_STRATEGIC_RESERVE = Constant("vp-strategic-reserve")


@dataclass(frozen=True, slots=True)
class Mobilized(Corner):
    """The division was called up in this turn."""

    tag = "mobilized"
    turn: int = 0


@dataclass(frozen=True, slots=True)
class StrategicReserve(Decision):
    """The side may bring the division in with this turn's reinforcements. It answers with `mobilize` or `done`."""

    tag = "strategic-reserve"


@dataclass(frozen=True, slots=True)
class Mobilize(Order):
    tag = "mobilize"
    summary = "Call up Russia's strategic reserve"
    example = "mobilize"
    synonyms = ("mobilise",)


OPTION.rules.may_decline(StrategicReserve)


def price(view: View) -> int:
    trailing = view.track(VICTORY_POINTS, view.allied) > view.track(VICTORY_POINTS, view.scenario.side_of["RU"])
    return 0 if trailing else view.const(VP_STRATEGIC_RESERVE)


def _first_division(view: View) -> Arrival:
    return next(arrival for arrival in view.scenario.arrivals if arrival.unit == FIRST_DIVISION)


@OPTION.rules.on(ALLOCATED)
def offer_the_reserve(game: Game, _: None) -> None:
    """Russia's side never begins with the initiative, so every turn comes after its losing it."""
    involved = in_effect(game, _first_division(game).needs) and not withdrawing(game, "RU")
    if game.turn and involved and not game.get(Mobilized).turn:
        game.ask(StrategicReserve(game.scenario.side_of["RU"]))


@OPTION.rules.answer(StrategicReserve, Mobilize)
class CallUp(Answer[StrategicReserve, Mobilize]):
    def apply(self, game: Game, decision: StrategicReserve, order: Mobilize) -> None:
        game.close(decision)
        concede(game, decision.side, price(game), "the call-up of Russia's strategic reserve", RULE)
        game.put(Mobilized(game.turn))


@OPTION.rules.on(SCHEDULE)
def once_called(view: View, _: None, schedule: Schedule) -> Schedule:
    """The division needs only Russia to be in the war, so that its turn is not counted from a change of level."""
    if not (turn := view.get(Mobilized).turn):
        return schedule
    # In The Oil Must Flow!, a row that needs Russia waits for its tanks (SS4 7.1.2).
    needs = "" if "RU" in view.get(Coalition).since else "RU"
    ids = (id for id in ((HQ, *BRIGADES) if view.scenario.advanced else BRIGADES) if id in view.components.counters)
    return (*schedule, *(replace(_first_division(view), turn=turn, unit=id, needs=needs) for id in ids))


@advises(StrategicReserve)
def advice(view: View, decision: StrategicReserve, rng: Random) -> Iterator[Order]:
    """A side that leads has no need to pay for it."""
    yield from (Done(), Mobilize()) if price(view) else (Mobilize(),)
