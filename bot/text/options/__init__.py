"""Options in words: who chooses each, and what they cost. An option's own words are in the file of its name."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.text.phrases import side_title
from bot.text.registry import tells
from engine.components import Components
from engine.components.scenario import Scenario
from engine.core.errors import listed
from engine.core.state import read_option
from engine.options import GROUPS, OPTIONS, Option
from engine.options.catalog import OptionLapsed, OptionTaken, payments, provisional

# More than this are listed by name alone.
MOST_DESCRIBED = 8


def option_of(word: str) -> Option:
    return OPTIONS[read_option(word).id]


def chooser(option: Option, scenario: Scenario) -> str:
    return f"{side_title(option.chosen_by)} chooses" if option.chosen_by in scenario.sides else "all sides must agree"


def price(components: Components, scenario: Scenario, word: str) -> str:
    """Describe an option's price, or the range of its prices for an id without its value."""
    option, value = option_of(word), read_option(word).value
    costs = sorted({option.cost(components, each) for each in ((value,) if value else option.values or ("",))})
    least, most = (payments(option, scenario, cost) for cost in (costs[0], costs[-1]))
    amounts = {side: str(top) if least[side] == top else f"{least[side]} to {top}" for side, top in most.items() if top}
    given = listed((f"{side_title(side)} {amount} VP" for side, amount in amounts.items()), "and")
    proviso = " if its nation comes in" if provisional(option, scenario) else ""
    return f"gives {given}{proviso}" if given else "no cost"


def described(components: Components, scenario: Scenario, word: str) -> str:
    option = option_of(word)
    return f"{word}, {option.name} ({chooser(option, scenario)}; {price(components, scenario, word)}): {option.summary}"


def ties(option: Option) -> str:
    return " ".join(f"{what} {ids}." for what, ids in option.ties(OPTIONS.values()) if ids)


def total(components: Components, scenario: Scenario, words: Sequence[str]) -> str:
    points = Counter[str]()
    for word in words:
        points.update(payments(option_of(word), scenario, option_of(word).cost(components, read_option(word).value)))
    given = listed((f"{side_title(side)} {amount} VP" for side, amount in sorted(points.items()) if amount), "and")
    if given and any(provisional(option_of(word), scenario) for word in words):
        given = f"at most {given}"
    return f"In all, the options give {given or 'no victory points'}."


def summary(components: Components, scenario: Scenario, words: Sequence[str], verb: str = "") -> Iterator[str]:
    """Yield a line for each option or, where they are many, for each group."""
    if len(words) <= MOST_DESCRIBED:
        yield from (f"{verb or 'Option'} {described(components, scenario, word)}" for word in words)
        return
    for group, title in GROUPS.items():
        if names := [f"{option_of(word).name} ({word})" for word in words if option_of(word).group == group]:
            yield f"{f'{verb} from ' if verb else ''}{title}: {', '.join(names)}."


@tells(OptionTaken)
def option_taken(components: Components, event: OptionTaken) -> Iterator[str]:
    yield f"Optional rule in play: {event.name} ({event.option})."


@tells(OptionLapsed)
def option_lapsed(components: Components, event: OptionLapsed) -> Iterator[str]:
    yield f"{event.name} ({event.option}) lacks the Intervention Level that it needs, so it lapses and costs nothing."
