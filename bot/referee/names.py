"""Sides and scenarios, by whatever a player is likely to call them."""

import re
from collections.abc import Mapping, Sequence

from bot.lines import Action
from bot.messages import Button
from bot.refusals import Refused
from engine.components import Components
from engine.components.scenario import Scenario
from engine.core.errors import listed
from engine.notation import clean, did_you_mean, quoted

_SIDE_ALIASES = {"allies": "allied", "nonallies": "non-allied", "iran": "non-allied", "iranian": "non-allied"}
_SIDE_ALIASES |= {"usa": "us", "america": "us", "russia": "ru", "russian": "ru", "china": "prc", "chinese": "prc"}
_SIDE_ALIASES |= dict.fromkeys(("insurgents", "insurgency", "rebels"), "insurgent") | {"government": "coin"}


def find_side(sides: Sequence[str], typed: str) -> str:
    aliases = {alias: side for alias, side in _SIDE_ALIASES.items() if side in sides}
    if side := _only_match(typed, {**aliases, **{_key(side): side for side in sides}}):
        return side
    advice = did_you_mean(typed, sides) or f"The sides are {listed(sides, 'and')}."
    raise Refused("malformed", f"{quoted(typed)} is not a side in this game. {advice}")


def find_scenario(components: Components, text: str) -> tuple[Scenario, list[str]]:
    """Return the scenario that the text begins with, and the words after it."""
    scenarios = components.scenarios
    words = clean(text).split()
    spellings = {_key(name): scenario.id for scenario in scenarios.values() for name in (scenario.name, scenario.id)}
    for count in range(min(len(words), 8), 0, -1):
        if id := _only_match("".join(words[:count]), spellings):
            return scenarios[id], words[count:]
    problem = f"There is no scenario {quoted(words[0])}. {did_you_mean(words[0], scenarios)}" if words else "Which one?"
    raise Refused("malformed", f"{problem.strip()}\n{scenario_list(components)}", buttons=scenario_buttons(components))


def scenario_list(components: Components) -> str:
    return "\n".join(f"{each.id} ({each.turns} turns): {each.summary}" for each in components.scenarios.values())


def scenario_buttons(components: Components) -> tuple[Button, ...]:
    return tuple(Action.NEW.button(scenario.name, scenario.id) for scenario in components.scenarios.values())


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", clean(name))


def _only_match(typed: str, spellings: Mapping[str, str]) -> str | None:
    key = _key(typed)
    begun = {id for spelling, id in spellings.items() if len(key) > 2 and spelling.startswith(key)}
    return spellings.get(key) or (begun.pop() if len(begun) == 1 else None)
