"""In The Oil Must Flow!, the players choose options once the bids have given them their sides (SS4 7.1).

The order joins the questions that each side is asked before the set-up.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.option import Option, Provisos
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer, Rules
from engine.core.state import Decision, Run, read_option
from engine.core.view import View
from engine.options.catalog import OPTIONS, OptionTaken, provisional, resolve
from engine.series.reinforcements import in_effect
from engine.series.scoring import award
from engine.series.sequence import OPENED, STEPS
from engine.series.state import side_name
from engine.variants.oil import RULE
from engine.variants.oil.entry import Passage
from engine.variants.oil.game import choosers, paid_by
from engine.variants.opening import Friends

RULES = Rules()


def _words(option: Option) -> list[str]:
    """The first value is the default, so it has no word of its own."""
    return [option.id, *(f"{option.id}={value}" for value in option.values[1:])]


_CHOICES = [word for option in OPTIONS.values() if option.chosen_by for word in _words(option)]


@dataclass(frozen=True, slots=True)
class Adopt(Order):
    tag = "adopt"
    summary = "Choose an optional rule for your side, and pay for it"
    example = "adopt gsr-16.14"
    grammar = (Slot("option", "word", listed(_CHOICES, most=len(_CHOICES))),)
    option: str


def on_offer(view: View, side: str) -> list[Option]:
    """Return the options that a side could choose, but for any that another rules out."""
    own = (option for option in OPTIONS.values() if option.chosen_by and side in choosers(option.id))
    offered = (option for option in own if option.applies(view.scenario) and view.option(option.id) is None)
    return sorted(offered, key=lambda option: option.number)


def _pay(game: Game, side: str, word: str) -> None:
    option = OPTIONS[read_option(word).id]
    if provisional(option, game.scenario) and not any(in_effect(game, level) for level in option.levels):
        game.put(replace(game.get(Provisos), waiting=(*game.get(Provisos).waiting, word)))
        return
    game.tell(OptionTaken(word, option.name))
    for paid, points in paid_by(side, option.id, option.cost(game.components, read_option(word).value)).items():
        award(game, paid, points, option.name, option.rule)


def _catch_up(game: Game, option: Option) -> None:
    """Give an option the opening that it has missed, and its say in the steps that the set-up has left."""
    for rule in option.rules.hooks.get(OPENED, ()):
        rule(game, None)
    start = game.agenda.index(Run("end-phase")) + 1
    left = [step for step in game.agenda[start:] if isinstance(step, Run)]
    steps = left[::-1]
    for rule in option.rules.hooks.get(STEPS, ()):
        steps = rule(game, game.phase, steps)
    game.agenda[start : start + len(left)] = steps[::-1]


@RULES.answer(Friends, Adopt)
@RULES.answer(Passage, Adopt)
class ChooseOption(Answer[Decision, Adopt]):
    def check(self, view: View, decision: Decision, order: Adopt) -> None:
        option = OPTIONS[read_option(order.option).id]
        if view.option(option.id) is not None:
            raise Illegal(f"{option.name} ({option.id}) is in force already", RULE)
        resolve(view.scenario, [*view.options, order.option])
        if decision.side not in choosers(option.id):
            whose = listed(map(side_name, choosers(option.id)))
            raise Illegal(f"{option.name} ({option.id}) is for the {whose} side to choose", RULE)

    def apply(self, game: Game, decision: Decision, order: Adopt) -> None:
        before = game.options
        game.set_options(resolve(game.scenario, [*before, order.option]))
        for word in (word for word in game.options if word not in before):
            _pay(game, decision.side, word)
            _catch_up(game, OPTIONS[read_option(word).id])

    def offer(self, view: View, decision: Decision, draft: Draft, slot: str) -> Iterable[str]:
        return [word for option in on_offer(view, decision.side) for word in _words(option)]
