"""GSR 16.13.3.1: Russian units are worse than their counters say."""

from dataclasses import dataclass, replace
from math import ceil

from engine.components.scenario import Scenario
from engine.core.dice import Roll
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.view import Unit, View
from engine.options.common import scheduled
from engine.options.gsr.intervention import RUSSIA
from engine.series.ground.attack import BATTLE_DECLARED, battle
from engine.series.ground.efficiency import EFFICIENCY
from engine.series.state import ALLIED, Battle, Fighting


@dataclass(frozen=True, slots=True)
class EfficiencyRolled(Event):
    tag = "efficiency-rolled"
    unit: str
    roll: Roll
    efficiency: int


def _russia_can_come(scenario: Scenario) -> bool:
    return RUSSIA.applies(scenario) or (scheduled("RU:3")(scenario) and not scenario.fixed("distraction", 0))


OPTION = Option(
    "gsr-16.13.3.1",
    "Russian efficiency",
    "Russian Efficiency is one lower at full strength (reduced), or half a die roll in each combat (rolled).",
    _russia_can_come,
    chosen_by=ALLIED,
    values=("reduced", "rolled"),
    needs=(RUSSIA.id,),
    excludes=("gsr-17.9",),
    group="intervention",
    levels=("RU:3",),
    rank=70,
)


def _method(view: View) -> str | None:
    return view.option(OPTION.id) if OPTION.in_play(view) else None


@OPTION.rules.on(EFFICIENCY)
def one_lower(view: View, unit: Unit, rating: int) -> int:
    return rating - (unit.counter.nation == "RU" and not unit.reduced and _method(view) == "reduced")


@OPTION.rules.on(BATTLE_DECLARED)
def anyones_guess(game: Game, fought: Battle) -> None:
    if _method(game) != "rolled":
        return
    ratings = {}
    for unit in game.pick((*fought.attacker.units, *fought.defender.units)):
        if unit.counter.nation == "RU":
            roll = game.roll()
            ratings[unit.id] = max(1, ceil(roll.value / 2))
            game.tell(EfficiencyRolled(unit.id, roll, ratings[unit.id]))
    game.put(Fighting(replace(battle(game), efficiency=ratings)))
