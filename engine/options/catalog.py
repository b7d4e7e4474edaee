"""Every option, and what it takes to put some of them in a game."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial

from engine.advanced.intervention import LEVELS_SETTLED
from engine.components.scenario import Scenario
from engine.core.errors import Illegal, Malformed, listed
from engine.core.events import Event
from engine.core.features import Variant, declared
from engine.core.game import Game
from engine.core.option import OPPONENT, Option, Provisos
from engine.core.ruleset import Rules
from engine.core.state import read_option
from engine.series.reinforcements import in_effect
from engine.series.scoring import award
from engine.series.sequence import OPENED
from engine.series.state import ALLIED, NON_ALLIED

_PACKAGES = ("engine.options", "engine.variants", "engine.insurgency")
VARIANTS = {variant.id: variant for variant in declared(Variant, *_PACKAGES)}

# The lobby's pages. None may have more than 20 options, so that its menu fits every platform.
GROUPS = {
    "theater": "The theater",
    "intervention": "Intervention",
    "forces": "US and Allied forces",
    "updates": "Series updates",
    "air-defense": "Air defense",
    "air-war": "The air war",
    "aircraft": "New aircraft",
    "ground": "The ground war",
    "fires": "Fires and special forces",
    "sea": "Sea and transport",
    "submarines": "Submarines",
}


@dataclass(frozen=True, slots=True)
class OptionTaken(Event):
    tag = "option-taken"
    option: str
    name: str


@dataclass(frozen=True, slots=True)
class OptionLapsed(Event):
    tag = "option-lapsed"
    option: str
    name: str


def _applies(option: Option, scenario: Scenario) -> bool:
    """A variant has only the options that its rows of the special rule `options` list."""
    if not scenario.variant:
        return option.applies(scenario)
    return any(option.id in row.value.split() for row in scenario.special_rules.get("options", ()))


def _paid(option: Option) -> str:
    opponent = NON_ALLIED if option.chosen_by == ALLIED else ALLIED
    return opponent if option.paid_to == OPPONENT else option.paid_to


OPTIONS: dict[str, Option] = {
    option.id: replace(option, applies=partial(_applies, option), paid_to=_paid(option))
    for option in sorted(declared(Option, *_PACKAGES), key=lambda option: (option.rank, option.number))
}

# The one switch for all of SS4 3.
UPDATES = "updates"
NEED_SUPPLEMENT_3 = (
    *("gsr-16.15", "ss4-4.1.4", "ss4-4.4.2", "ss4-4.9.1", "ss4-4.9.2", "ss4-4.12.4.4"),
    *("ss4-5.1", "ss4-5.2", "ss4-5.3", "ss4-5.4", "ss4-5.5"),
)

PRICES = Rules()


def provisional(option: Option, scenario: Scenario) -> bool:
    """Return whether an option waits for the Intervention Levels before it is paid for (GSR 17.2)."""
    return bool(option.levels) and scenario.advanced


def _take(game: Game, word: str) -> None:
    option = OPTIONS[read_option(word).id]
    game.tell(OptionTaken(word, option.name))
    cost = option.cost(game.components, read_option(word).value)
    for side, points in payments(option, game.scenario, cost).items():
        award(game, side, points, option.name, option.rule)


@PRICES.on(OPENED)
def pay_for_options(game: Game, _: None) -> None:
    for word in game.options:
        if provisional(OPTIONS[read_option(word).id], game.scenario):
            game.put(Provisos((*game.get(Provisos).waiting, word)))
        else:
            _take(game, word)


@PRICES.on(LEVELS_SETTLED)
def pay_or_lapse(game: Game, _: None) -> None:
    if not (waiting := game.get(Provisos).waiting):
        return
    lapsed = []
    for word in waiting:
        option = OPTIONS[read_option(word).id]
        if any(in_effect(game, level) for level in option.levels):
            _take(game, word)
        else:
            lapsed.append(option.id)
            game.tell(OptionLapsed(word, option.name))
    game.put(Provisos(lapsed=tuple(lapsed)))


def payments(option: Option, scenario: Scenario, cost: int) -> dict[str, int]:
    """Return the victory points of its cost, by the side that gets them."""
    shares = VARIANTS[scenario.variant].payments if scenario.variant else None
    return shares(option.id, option.paid_to, cost) if shares else {option.paid_to: cost}


def contributions(options: Iterable[str]) -> list[Rules]:
    return [PRICES, *(OPTIONS[read_option(word).id].rules for word in options)]


def displaced(options: Iterable[str]) -> list[object]:
    return [rule for word in options for rule in OPTIONS[read_option(word).id].replaces]


def resolve(scenario: Scenario, words: Iterable[str]) -> tuple[str, ...]:
    """Return options as a game keeps them: `ID` or `ID=VALUE`, in the catalog's order, with whatever they need."""
    typed = spelled(words)
    chosen = dict(_read(scenario, word) for each in typed for word in _switched(scenario, each, typed))
    while missing := [needed for id in chosen for needed in lacking(scenario, id, chosen)]:
        chosen |= dict(_read(scenario, id) for id in missing)
    for id in chosen:
        if rival := next((other for other in OPTIONS[id].excludes if other in chosen), None):
            both = f"{OPTIONS[id].name} ({id}) and {OPTIONS[rival].name} ({rival})"
            raise Illegal(f"{both} can't both be chosen", OPTIONS[id].rule)
    return tuple(f"{id}={chosen[id]}" if chosen[id] else id for id in OPTIONS if id in chosen)


def lacking(scenario: Scenario, id: str, chosen: Container[str]) -> list[str]:
    """Return the scenario's options that an option needs and that are not among these ids."""
    option = OPTIONS[id]
    one = () if any(other in chosen for other in option.needs_one) else option.needs_one[:1]
    return [other for other in (*option.needs, *one) if other not in chosen and OPTIONS[other].applies(scenario)]


def spelled(words: Iterable[str]) -> list[str]:
    """Spell ids as the catalog has them, where people type `16.3`, `GSR 16.3` or `ss4 3.7,`."""
    text = re.sub(r"\b(gsr|sr|ss4|ss1)[ -]?(?=\d)", r"\1-", " ".join(word or "?" for word in words).lower())
    found, known = [], {*OPTIONS, *NEED_SUPPLEMENT_3}
    for id, equals, value in (word.partition("=") for word in text.replace(",", " ").split()):
        whole = next((book + id for book in ("", "gsr-", "sr-", "ss4-", "ss1-") if book + id in known), id)
        found.append(UPDATES if id in ("ss4-3", "ss4-3.0") else whole + equals + value)
    return found


def _switched(scenario: Scenario, word: str, typed: list[str]) -> list[str]:
    """The switch for all the updates leaves out those that another option excludes."""
    if word != UPDATES:
        return [word]
    if ids := [option.id for option in OPTIONS.values() if option.id.startswith("ss4-3.") and option.applies(scenario)]:
        return [id for id in ids if not any(id in OPTIONS[other].excludes for other in typed if other in OPTIONS)]
    raise Illegal(f"None of the series updates touches {scenario.name}", "SS4 3")


def _read(scenario: Scenario, word: str) -> tuple[str, str]:
    id, value = read_option(word)
    option = OPTIONS.get(id)
    if option is None or not option.applies(scenario):
        available = [other.id for other in OPTIONS.values() if other.applies(scenario)]
        advice = f"{scenario.name} has {listed(available, 'and', most=12) or 'none'}."
        if option:
            raise Illegal(f"{option.name} is not an option in this scenario", option.rule, advice)
        if id in NEED_SUPPLEMENT_3:
            rule = id.upper().replace("-", " ")
            advice = f"'rule {rule}' says how to apply it by hand."
            raise Illegal("That changes rules from Supplement 3, which are not refereed here", rule, advice)
        near = get_close_matches(id[:40], [*available, UPDATES], n=1)
        raise Malformed(f"There is no option '{id[:40]}'", "", f"Did you mean {near[0]}? {advice}" if near else advice)
    if value and value not in option.values and not re.fullmatch(option.other_values, value):
        others = [f"a value that 'rule {option.rule}' describes"] if option.other_values else []
        taken = listed((*option.values, *others), most=20)
        raise Malformed(f"{option.id} takes {taken or 'no value'}", option.rule)
    return option.id, value or next(iter(option.values), "")
