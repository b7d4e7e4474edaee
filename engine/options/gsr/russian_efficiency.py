"""GSR 16.13.3.1: Russian units are worse than their counters say."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil
from random import Random

from engine.components.scenario import Scenario
from engine.core.dice import Roll
from engine.core.errors import Illegal, listed
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Done, Draft, Order
from engine.core.ruleset import Answer
from engine.core.state import Decision
from engine.core.view import Unit, View
from engine.options.common import scheduled
from engine.options.gsr.intervention import RUSSIA
from engine.players.advice import advises
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine
from engine.series.clearing import Lead
from engine.series.ground.attack import BATTLE_DECLARED, battle, defending_leaders
from engine.series.ground.column import battle_efficiency, best_in_battle
from engine.series.ground.efficiency import EFFICIENCY
from engine.series.state import ALLIED, Battle, Fighting


@dataclass(frozen=True, slots=True)
class EfficiencyRolled(Event):
    tag = "efficiency-rolled"
    unit: str
    roll: Roll
    efficiency: int


@dataclass(frozen=True, slots=True)
class LeadChanged(Event):
    tag = "lead-changed"
    unit: str


@dataclass(frozen=True, slots=True)
class AttackLead(Decision):
    """The rolls have left another attacker better than the lead unit. The side answers with `lead` or `done`."""

    tag = "attack-lead"
    target: str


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
    fought = replace(battle(game), efficiency=ratings)
    lead = best_in_battle(game, fought, defending_leaders(game.pick(fought.defender.units)))
    game.put(Fighting(replace(fought, defender=replace(fought.defender, lead=lead.id))))
    if ratings.keys() & fought.attacker.units and better_leads(game):
        game.ask(AttackLead(fought.attacker.side, fought.target))


def better_leads(view: View) -> list[Unit]:
    fought = battle(view)
    rating = battle_efficiency(view, fought, fought.attacker.lead)
    attackers = (unit for unit in view.pick(fought.attacker.units) if unit.counter.combatant)
    return [unit for unit in attackers if battle_efficiency(view, fought, unit.id) > rating]


OPTION.rules.may_decline(AttackLead)


@OPTION.rules.answer(AttackLead, Lead)
class LeadAfterAll(Answer[AttackLead, Lead]):
    """Lead units are chosen after the attack is declared (SR 9.2.3), and so with the rolls in sight."""

    def check(self, view: View, decision: AttackLead, order: Lead) -> None:
        if order.unit not in (able := list(self.offer(view, decision, Draft(Lead), "unit"))):
            raise Illegal("The lead unit must be a combat unit in the attack", "SR 9.5.1", f"Choose {listed(able)}.")

    def apply(self, game: Game, decision: AttackLead, order: Lead) -> None:
        game.close(decision)
        fought = battle(game)
        game.put(Fighting(replace(fought, attacker=replace(fought.attacker, lead=order.unit))))
        game.tell(LeadChanged(order.unit))

    def offer(self, view: View, decision: AttackLead, draft: Draft, slot: str) -> Iterable[str]:
        return [unit.id for unit in view.pick(battle(view).attacker.units) if unit.counter.combatant]


@advises(AttackLead)
def advice(view: View, decision: AttackLead, rng: Random) -> list[Order]:
    return [Lead(best_in_battle(view, battle(view), better_leads(view)).id)]


@answers(AttackLead, "attack-lead")
def by_doctrine(view: View, decision: AttackLead, doctrine: Doctrine) -> Reply:
    protected = {told.unit for told in doctrine.said("protect")}
    if willing := [unit for unit in better_leads(view) if unit.id not in protected]:
        return Lead(best_in_battle(view, battle(view), willing).id), "it is the most efficient in this combat"
    return Done(), "you said to protect the others"
