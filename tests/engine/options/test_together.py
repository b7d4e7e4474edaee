"""Options in company, and a game with none. `nextwar try-options` is the long form of the first."""

import pytest

import scenarios
from engine.options import OPTIONS, resolve
from engine.simulation import each_alone, play_out, random_set
from tests.engine.options import recording
from tests.positions import THOROUGH


@pytest.mark.parametrize("scenario", recording.TURNS)
def test_with_no_option_a_seeded_game_is_what_it_was_before_there_were_any(scenario):
    game = recording.begin(scenario)
    for number, (side, order, after) in enumerate(recording.recorded(scenario)):
        game.play(side, order)
        assert recording.fingerprint(game) == after, f"after order {number}, in turn {game.turn}: {order}"
    assert game.outcome or game.turn > recording.TURNS[scenario]


def test_the_trials_are_legal_and_leave_no_option_out():
    components = scenarios.load()
    alone, sets = list(each_alone(components)), [random_set(components, seed) for seed in range(6)]
    assert {word.partition("=")[0] for trial in alone for word in trial.options} == OPTIONS.keys()
    assert all(resolve(components.scenarios[it.scenario], it.options) == it.options for it in (*alone, *sets))
    assert len({trial.options for trial in sets}) == len(sets)


@pytest.mark.parametrize("seed", range(4) if THOROUGH else [1])
def test_a_random_set_of_options_plays_a_turn(seed):
    components = scenarios.load()
    trial = random_set(components, seed)
    kinds = ["random"] * len(components.scenarios[trial.scenario].sides)
    assert play_out(components, trial.scenario, trial.options, str(seed), kinds, 1, trial.doctrine).turns == 1
