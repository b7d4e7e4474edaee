"""Beginning a game, and taking one up again."""

from collections.abc import Iterable
from functools import lru_cache

from engine import adoption
from engine.advanced.game import advanced_game
from engine.campaign.iran.liaison import Liaison
from engine.campaign.iran.rules import combined
from engine.components import Components
from engine.core.dice import Dice
from engine.core.features import modules_in, rules_in
from engine.core.game import Game, Report
from engine.core.ruleset import Rules
from engine.core.state import Corner, Excused, Ledger, State
from engine.options import contributions, displaced, resolve
from engine.options.catalog import VARIANTS
from engine.series.sequence import SetUp
from engine.variants.oil.game import OIL

# Any game may be asked for a feature's odds, advice, doctrine or corrections, or have one's steps in its saved state.
for _package in ("engine.series", "engine.iran", "engine.advanced"):
    modules_in(_package)


@lru_cache(maxsize=128)
def ruleset(options: tuple[str, ...] = (), advanced: bool = False, variant: str = "") -> Rules:
    rules = Rules(rules_in("engine.series"), rules_in("engine.iran"))
    rules = advanced_game(rules) if advanced else rules
    rules = VARIANTS[variant].rules(rules) if variant else rules
    rules = Rules(rules, *contributions(options)).without(*displaced(options))
    if variant == OIL.id:
        rules = Rules(rules, adoption.RULES)
        rules.for_options = lambda others: ruleset(others, advanced, variant)
    return rules


@lru_cache(maxsize=128)
def _in_a_campaign(rules: Rules) -> Rules:
    return combined(rules)


def new_game(
    components: Components,
    scenario: str,
    options: Iterable[str],
    dice: Dice,
    excused: tuple[str, ...] = (),
    corners: tuple[Corner, ...] = (),
) -> tuple[Game, Report]:
    """Start a game and run as far as the first decision. Raise a refusal for options that do not suit the scenario."""
    corners = (Excused(excused), *corners) if excused else corners
    state = State(scenario, resolve(components.scenarios[scenario], options), agenda=(SetUp(),), corners=corners)
    game = resume(components, state, Ledger(), dice)
    return game, game.act()


def resume(components: Components, state: State, ledger: Ledger, dice: Dice) -> Game:
    scenario = components.scenarios[state.scenario]
    rules = ruleset(state.options, scenario.advanced, scenario.variant)
    linked = any(corner.tag == Liaison.tag for corner in state.corners)
    return Game(components, _in_a_campaign(rules) if linked else rules, state, dice, ledger)
