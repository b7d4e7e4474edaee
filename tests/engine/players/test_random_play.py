from contextlib import suppress
from random import Random

import pytest

import scenarios
from engine import new_game
from engine.core.choices import check, finished, next_choices
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.saving import load_ledger, load_state, save_ledger, save_state
from engine.games import resume
from engine.options import OPTIONS, resolve
from engine.players import hints
from engine.players.simple import passive_order, random_order
from engine.simulation import play_out
from tests.positions import THOROUGH

COMPONENTS = scenarios.load()
# These differ from Tactical Surprise in their forces, and not in their rules.
LARGER = () if THOROUGH else ("extended-buildup", "opportunity-in-distraction")


def every_option():
    """Of the Standard Game. An Advanced turn takes so long that its options are left to `nextwar try-options`."""
    for option in OPTIONS.values():
        fitting = [id for id, each in COMPONENTS.scenarios.items() if option.applies(each) and not each.advanced]
        words = [f"{option.id}={value}" for value in option.values] or [option.id]
        yield from ((scenario, word) for scenario in fitting[:1] for word in words)


def option_sets():
    """Every one of them, in as few games as will hold them."""
    games = []
    for scenario, word in every_option():
        for id, words in () if THOROUGH else games:
            with suppress(Refusal):
                if id == scenario and {*words, word} <= set(resolve(COMPONENTS.scenarios[id], (*words, word))):
                    words.append(word)
                    break
        else:
            games.append((scenario, [word]))
    return games


def positions(scenario, options=(), turns=1, set_up=random_order):
    """A random game that is saved and taken up again after every order."""
    dice, rng = Dice(f"{scenario} {options}"), Random(f"{scenario} {options}")
    game, _ = new_game(COMPONENTS, scenario, options, dice)
    while not game.outcome and game.turn <= turns:
        yield game
        view = game.view(game.waiting[0])
        game.play(view.side, (random_order if game.turn else set_up)(view, rng))
        saved = game.state
        game = resume(COMPONENTS, load_state(save_state(saved)), load_ledger(save_ledger(game.ledger)), dice)
        assert game.state == saved
    yield game


@pytest.mark.parametrize("scenario", [id for id in COMPONENTS.scenarios if id not in LARGER])
def test_a_random_game_keeps_the_invariants_and_always_has_a_hint(scenario):
    advanced = COMPONENTS.scenarios[scenario].advanced
    for number, game in enumerate(positions(scenario, turns=1 if advanced else 2)):
        assert game.audit() == []
        view = game.view(game.waiting[0])
        if not advanced or number % 4 == 0:
            check(view, hints(view, Random(0))[0])


@pytest.mark.parametrize(("scenario", "options"), option_sets())
def test_a_random_game_keeps_the_invariants_with_each_option(scenario, options):
    for game in positions(scenario, tuple(options), set_up=passive_order):
        assert set(options) <= set(game.options)
        assert game.audit() == []


def test_every_draft_that_is_offered_ends_in_an_order_that_can_be_played():
    rng, verbs = Random(0), set()
    for number, game in enumerate(positions("qeshm", turns=2, set_up=passive_order)):
        view = game.view(game.waiting[0])
        for choice in next_choices(view) if number % 3 == 0 else ():
            while not (order := finished(view, choice.draft)):
                choice = next(next_choices(view, choice.draft, rng.shuffle))
            check(view, order)
            trial = resume(COMPONENTS, game.state, game.ledger, game.dice)
            trial.play(view.side, order)
            assert trial.audit() == []
            verbs.add(order.tag)
    assert {"place", "move", "fly", "sail", "done"} <= verbs


def test_the_same_seed_gives_the_same_game():
    first, again, other = (play_out(COMPONENTS, "qeshm", (), seed, ["random"] * 2, turns=1) for seed in "aab")
    assert first == again != other


def test_passive_players_leave_qeshm_to_iran():
    game = play_out(COMPONENTS, "qeshm", (), "0", ["passive"] * 2)
    assert (game.winner, game.turns, game.combats) == ("non-allied", 4, 0)
