"""A fault in one kind of step, decision or order, and players who get past it as the bot's advice says."""

from contextlib import contextmanager
from random import Random

import pytest

import scenarios
from engine import new_game, resume
from engine.core.dice import Dice
from engine.core.game import failed_step
from engine.core.state import Decision, Ledger, Run, State, Step, Waiting
from engine.core.tagged import kinds
from engine.games import ruleset
from engine.players.simple import passive_order, random_order
from engine.series.sequence import SetUp
from engine.umpire import correct


class Fault(Exception):
    pass


def titles_of(rules):
    return {
        *rules.steps,
        *(kind.tag for kind in rules.inner_steps),
        *(f"decision:{kind.tag}" for kind in rules.answers),
    }


def added_kinds():
    """The steps and decisions that no plain game comes to."""
    steps = (kind.tag for kind in kinds(Step) if kind not in (Run, Waiting))
    return {*steps, *(f"decision:{kind.tag}" for kind in kinds(Decision))} - titles_of(ruleset(advanced=True))


def kinds_of_step(advanced=False):
    """Those of the Standard Game, or those that the Advanced Game adds or plays its own way."""
    standard, both = ruleset(), ruleset(advanced=True)
    replaced = {title for title, work in both.steps.items() if work is not standard.steps.get(title)}
    return sorted((titles_of(both) - titles_of(standard)) | replaced if advanced else titles_of(standard))


@contextmanager
def broken(title, options=(), advanced=False, variant=""):
    """It fails every time, and only after doing its work, so that the work has to be thrown away."""

    def failing(work):
        def fail(*arguments):
            work(*arguments)
            raise Fault(title)

        return fail

    rules = ruleset(options, advanced, variant)
    with pytest.MonkeyPatch.context() as patch:
        if title in rules.steps:
            patch.setitem(rules.steps, title, failing(rules.steps[title]))
        for kind in (kind for kind in kinds(Step) if kind.tag == title):
            patch.setattr(kind, "run", failing(kind.run))
        for kind, answers in rules.answers.items():
            for answer in answers.values() if f"decision:{kind.tag}" == title else ():
                patch.setitem(vars(answer), "apply", failing(answer.apply))
        yield


def first_meetings(scenario, seed, options=(), turns=99):
    """Of a random game: by each kind of step, the state, ledger and order that first lead to it."""
    dice, rng = Dice(str(seed)), Random(seed)
    game, report = new_game(scenarios.load(), scenario, options, dice)
    found = dict.fromkeys(report.trace, (State(scenario, game.options, agenda=(SetUp(),)), Ledger(), None, dice))
    while not game.outcome and game.turn <= turns:
        decision, state, ledger = game.decisions[0], game.state, game.ledger
        order = random_order(game.view(decision.side), rng)
        for title in (f"decision:{decision.tag}", *game.play(decision.side, order).trace):
            found.setdefault(title, (state, ledger, order, dice))
    return found


def finish(title, state, ledger, order, dice, player=passive_order, until=lambda game: False):
    """Returns the finished game and the corrections that it took."""
    game, made, rng = resume(scenarios.load(), state, ledger, dice), [], Random(0)

    def insist(attempt):
        while True:
            try:
                return attempt()
            except Exception as error:
                if step := failed_step(error):
                    made.append(f"skip {step}")
                    assert made.count(made[-1]) == 1, f"{step} still fails"
                    correct(game, made[-1])
                else:
                    made.append("skip")
                    return insist(lambda: correct(game, "skip"))
                if not game.decisions or game.state.agenda != agenda:
                    return None

    with broken(title, state.options, game.scenario.advanced, game.scenario.variant):
        while not (game.outcome or (made and until(game))):
            agenda = game.state.agenda
            if game.decisions:
                order = order or player(game.view(game.waiting[0]), rng)
                insist(lambda order=order: game.play(game.waiting[0], order))
            else:
                insist(game.act)
            order = None
            assert len(made) < 2000, "the game goes round in circles"
    return game, made
