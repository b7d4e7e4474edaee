"""`simulate` and `try-options` play whole games in memory, with no bot around them."""

import json
import sys
import time
import traceback
from argparse import Namespace
from collections import Counter

import scenarios
from bot.cli.arguments import Failure
from bot.cli.figures import Progress, results
from engine.components import Components
from engine.components.scenario import Scenario
from engine.core.errors import Refusal, listed
from engine.options import resolve
from engine.players.doctrine import PRESETS
from engine.simulation import PLAYERS, OptionTrial, Summary, coverage, each_alone, play_out, random_set

_ATTEMPTS = 5
_STRIDE = 1000


def simulate(arguments: Namespace) -> None:
    components = scenarios.load()
    if (scenario := components.scenarios.get(arguments.scenario)) is None:
        raise Failure(f"There is no scenario '{arguments.scenario}'. Try {listed(components.scenarios, most=20)}.")
    if arguments.doctrine not in PRESETS:
        raise Failure(f"There is no doctrine '{arguments.doctrine}'. Try {listed(PRESETS)}.")
    kinds = _kinds(scenario, arguments.players)
    try:
        options = resolve(scenario, arguments.option)
    except Refusal as refusal:
        raise Failure(str(refusal)) from None
    played = list[Summary]()
    trace = Counter[str]()
    failed = []
    progress = Progress(arguments.games)
    for seed in range(arguments.seed, arguments.seed + arguments.games):
        began = time.perf_counter()
        progress.finished = seed - arguments.seed
        try:
            game = play_out(
                components, scenario.id, options, str(seed), kinds, arguments.turns, arguments.doctrine, progress.show
            )
        except Exception:
            print(f"The game with seed {seed} failed:\n{traceback.format_exc()}", file=sys.stderr)
            failed.append(str(seed))
            continue
        seconds = round(time.perf_counter() - began, 3)
        played.append(game)
        trace.update(game.trace)
        counts = {name: getattr(game, name) for name in ("turns", "orders", "handoffs", "combats")}
        if arguments.json:
            print(json.dumps({"seed": seed, "winner": game.winner, **counts, "seconds": seconds}), flush=True)
        else:
            figures = ", ".join(f"{name} {count}" for name, count in counts.items())
            print(f"seed {seed}: {game.winner or 'no winner'}; {figures}; {seconds:.2f} s", flush=True)
    if played and (len(played) > 1 or not arguments.json):
        by_points = not any(rule.value in ("landmass", "target") for rule in scenario.special_rules.get("victory", ()))
        print(*results(scenario.sides, played, by_points), sep="\n", file=sys.stderr if arguments.json else sys.stdout)
    if arguments.coverage:
        _report(coverage(components, scenario, options, trace), arguments.json)
    if failed:
        raise Failure(f"{len(failed)} of {arguments.games} games failed: --seed {listed(failed, 'and')}.")


def _report(counts: dict[str, dict[str, int]], as_json: bool) -> None:
    if as_json:
        print(json.dumps({"coverage": counts}))
        return
    for family, each in counts.items():
        never = [name for name, count in each.items() if not count]
        print(f"\n{family.capitalize()}: {len(each) - len(never)} of {len(each)} kinds occurred")
        print("\n".join(f"{count:>9}  {name}" for name, count in each.items() if count))
        if never:
            print(f"Never: {', '.join(never)}")


def _kinds(scenario: Scenario, typed: str) -> tuple[str, ...]:
    """One kind alone plays every side."""
    kinds = tuple(kind.strip().lower() for kind in typed.split(","))
    if (unknown := next((kind for kind in kinds if kind not in PLAYERS), None)) is not None:
        raise Failure(f"There is no player '{unknown}'. Try {listed(PLAYERS)}.")
    if len(kinds) not in (1, len(scenario.sides)):
        raise Failure(f"--players needs one kind for each side, in this order: {', '.join(scenario.sides)}.")
    return kinds * len(scenario.sides) if len(kinds) == 1 else kinds


def try_options(arguments: Namespace) -> None:
    components = scenarios.load()
    trials = [] if arguments.only == "sets" else list(each_alone(components, arguments.seed))
    if arguments.only != "alone":
        trials += (random_set(components, arguments.seed + number) for number in range(arguments.sets))
    failed = 0
    for number, trial in enumerate(trials, 1):
        if (outcome := _play_trial(components, trial, arguments.turns)) is None:
            failed += 1
        else:
            named = " ".join(trial.options) if len(trial.options) < 4 else f"{len(trial.options)} options"
            print(f"{number} of {len(trials)}: {trial.scenario}, {named}, {outcome}", flush=True)
    if failed:
        raise Failure(f"{failed} of {len(trials)} trials failed.")
    print(f"All {len(trials)} trials played without error.")


def _play_trial(components: Components, trial: OptionTrial, turns: int) -> str | None:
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
