"""`try-options` plays random games with each option alone, and with random sets of them."""

import sys
import traceback
from argparse import Namespace

import scenarios
from bot.cli.arguments import Failure
from engine.components import Components
from engine.simulation import OptionTrial, each_alone, play_out, random_set

_ATTEMPTS, _STRIDE = 5, 1000


def try_options(arguments: Namespace) -> None:
    components = scenarios.load()
    trials = [] if arguments.only == "sets" else list(each_alone(components, arguments.seed))
    if arguments.only != "alone":
        trials += (random_set(components, arguments.seed + number) for number in range(arguments.sets))
    failed = 0
    for number, trial in enumerate(trials, 1):
        if (outcome := _play(components, trial, arguments.turns)) is None:
            failed += 1
        else:
            named = " ".join(trial.options) if len(trial.options) < 4 else f"{len(trial.options)} options"
            print(f"{number} of {len(trials)}: {trial.scenario}, {named}, {outcome}", flush=True)
    if failed:
        raise Failure(f"{failed} of {len(trials)} trials failed.")
    print(f"All {len(trials)} trials played without error.")


def _play(components: Components, trial: OptionTrial, turns: int) -> str | None:
    """Random players can end the world in turn 1, and then the trial is played again with other dice."""
    scenario = components.scenarios[trial.scenario]
    kinds = ["random"] * len(scenario.sides)
    for seed in range(trial.seed, trial.seed + _ATTEMPTS * _STRIDE, _STRIDE):
        try:
            game = play_out(components, scenario.id, trial.options, str(seed), kinds, turns, trial.doctrine)
        except Exception:
            flags = f"--seed {seed} --turns {turns} --doctrine {trial.doctrine} --option {','.join(trial.options)}"
            print(f"Failed: nextwar simulate {scenario.id} {flags}\n{traceback.format_exc()}", file=sys.stderr)
            return None
        if game.turns >= min(turns, scenario.turns):
            break
    return f"seed {seed}: {game.turns} turns, {game.orders} orders"
