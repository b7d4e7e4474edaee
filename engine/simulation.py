"""Whole games in memory: playing them, choosing options for them, and counting what they came to."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from engine.advanced.air.transports import stack_by_stack
from engine.components import Components
from engine.components.scenario import Scenario
from engine.core.choices import owed
from engine.core.dice import Dice
from engine.core.orders import Order
from engine.core.ruleset import allowed
from engine.core.state import Decision
from engine.core.view import View
from engine.games import new_game, ruleset
from engine.iran.decisions import Conversion, Detection, MineLaying, StagingChoice, Strikes, TargetChoice
from engine.options import OPTIONS, resolve
from engine.players.advice import computer_order
from engine.players.doctrine import Doctrine, Ruling, consult
from engine.players.simple import passive_order, random_order
from engine.series.air.lift import TAKE_OFF, AirMove
from engine.series.state import VICTORY_POINTS

Player = Callable[[View, Random], Order]

PLAYERS: dict[str, Player] = {"random": random_order, "passive": passive_order, "computer": computer_order}


class BrokenInvariant(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Summary:
    """`trace` counts each kind of step, decision and order."""

    winner: str | None
    turns: int
    orders: int
    handoffs: int
    combats: int
    trace: Counter[str]
    points: dict[str, int]


def play_out(
    components: Components,
    scenario: str,
    options: Iterable[str],
    seed: str,
    kinds: Sequence[str],
    turns: int | None = None,
    doctrine: str = "off",
    progress: Callable[[int], None] = lambda turn: None,
) -> Summary:
    """`kinds` has a player for each side, in the scenario's order. `doctrine` is the preset that every side keeps."""
    game, report = new_game(components, scenario, options, Dice(seed))
    players = {side: PLAYERS[kind] for side, kind in zip(game.scenario.sides, kinds, strict=True)}
    rng, trace = Random(f"players {seed}"), Counter(report.trace)
    orders, handoffs, last = 0, 0, ""
    while not game.outcome and (turns is None or game.turn <= turns):
        side = last if last in game.waiting else game.waiting[0]
        view = game.view(side)
        trace[f"decision:{owed(view).tag}"] += 1
        if isinstance(ruling := consult(view, Doctrine(doctrine), rng, present=side == last), Ruling):
            order = ruling.order
        else:
            order = players[side](view, rng)
            handoffs = handoffs + (bool(last) and side != last)
            last = side
        trace.update(game.play(side, order).trace)
        if faults := game.audit():
            raise BrokenInvariant(f"after {order} in turn {game.turn}: {'; '.join(faults)}")
        orders += 1
        progress(game.turn)
    winner = game.outcome.winner if game.outcome else None
    points = {side: game.track(VICTORY_POINTS, side) for side in players}
    return Summary(winner, min(game.turn, turns or game.turn), orders, handoffs, trace["combat-roll"], trace, points)


# Decisions that a single step asks, which not every sequence of play has.
ASKED_BY: dict[type[Decision], str] = {
    Conversion: "allocate-strike-points",
    Detection: "detect-missiles",
    MineLaying: "free-mine",
    StagingChoice: "choose-staging",
    Strikes: "strikes",
    TargetChoice: "choose-target",
}


def coverage(
    components: Components, scenario: Scenario, options: Iterable[str], trace: Counter[str]
) -> dict[str, dict[str, int]]:
    """Return counts by name, under `steps`, `decisions` and `orders`. A decision counts only if there was a choice."""
    rules = ruleset(tuple(options), scenario.advanced, scenario.variant)
    # Steps that only other scenarios' sequences of play name can't come up in this one.
    foreign = {step for other in components.scenarios.values() for step in _named(other)} - _named(scenario)
    # Under Advanced air defense a lift flies as a mission, and is no step of its own.
    inner = (
        kind.tag
        for kind in rules.inner_steps
        if not (stack_by_stack in rules.hooks.get(TAKE_OFF, ()) and kind is AirMove)
    )
    steps = (step for step in (*rules.steps, *inner) if step not in foreign or trace[step])
    asked = [kind for kind in rules.answers if ASKED_BY.get(kind) not in foreign]
    orders = {order.tag for kind in asked for order in rules.answers[kind]}
    return {
        "steps": {step: trace[step] for step in sorted(steps)},
        "decisions": {tag: trace[f"decision:{tag}"] for tag in sorted(kind.tag for kind in asked)},
        "orders": {tag: trace[f"order:{tag}"] for tag in sorted(orders)},
    }


def _named(scenario: Scenario) -> set[str]:
    return {row.step for row in (*scenario.setup, *scenario.sequence)}


@dataclass(frozen=True, slots=True)
class OptionTrial:
    scenario: str
    options: tuple[str, ...]
    seed: int
    doctrine: str = "off"


def each_alone(components: Components, seed: int = 0) -> Iterator[OptionTrial]:
    """Yield each option with each of its values and whatever it needs, in a scenario drawn from those that have it."""
    for option in OPTIONS.values():
        fitting = [scenario for scenario in components.scenarios.values() if option.applies(scenario)]
        for word in [f"{option.id}={value}" for value in option.values] or [option.id]:
            scenario = Random(f"{word} {seed}").choice(fitting)
            yield OptionTrial(scenario.id, resolve(scenario, [word]), seed)


def random_set(components: Components, seed: int) -> OptionTrial:
    """Draw from a few options to all that will go together. A scenario is as likely as the number that it has."""
    rng, scenarios = Random(f"options {seed}"), list(components.scenarios.values())
    offered = [[option for option in OPTIONS.values() if option.applies(scenario)] for scenario in scenarios]
    ((scenario, options),) = rng.choices(list(zip(scenarios, offered, strict=True)), list(map(len, offered)))
    chosen: tuple[str, ...] = ()
    for option in rng.sample(options, rng.randint(min(2, len(options)), len(options))):
        word = f"{option.id}={rng.choice(option.values)}" if option.values else option.id
        if allowed(resolve, scenario, [*chosen, word]):
            chosen = resolve(scenario, [*chosen, word])
    return OptionTrial(scenario.id, chosen, seed, rng.choice(("off", "default")))
