"""`rule`: how the bot plays a rule, what an abbreviation means, and where a unit's or a hex's values came from."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.games.match import Match
from bot.lines import Action
from bot.messages import MOST_BUTTONS, Bold, Code, Menu, Message, Parameter, Span
from bot.referee.call import Call
from bot.referee.pack_data import data_here
from bot.referee.register import Command
from bot.refusals import Refused
from bot.storage.letters import Letter
from bot.text.phrases import Line, spans
from bot.text.provenance import aircraft_details, by_origin, counter_details, hex_details, installation_details
from engine.components import Components
from engine.components.scenario import Scenario
from engine.notation import clean, did_you_mean, quoted
from engine.notation.names import name_index
from engine.notation.spelling import key
from scenarios.explanations import Explanation, Sources, former_subject, library, numbered, search

LONGEST_QUESTION = 200
_MOST_OTHERS = 5
_CITATION = re.compile(r"(?:GSR|SR|SS4|SS1) \d+(?:\.\d+)+")
_EXAMPLES = (
    "rule 5.5.3",
    "rule SR 8.2.3",
    "rule retreat across river",
    "rule zoc",
    "rule 173",
    "rule F-15E",
    "rule 2310",
)


class _Link(NamedTuple):
    """It becomes a button that asks `rule` another question."""

    label: str
    question: str


@dataclass(slots=True)
class _Answer:
    lines: list[Line]
    links: list[_Link] = field(default_factory=list)
    advanced: list[_Link] = field(default_factory=list)


async def rule(call: Call, typed: str) -> None:
    if len(typed) > LONGEST_QUESTION:
        raise Refused("limit", f"That is too long. Give a number or a few words, up to {LONGEST_QUESTION} characters.")
    match = call.found if isinstance(call.found, Match) else None
    bundle = await data_here(call)
    scenario = match.scenario if match else None
    answer = await asyncio.to_thread(lambda: _answer(Sources(bundle), scenario, clean(typed)))
    # In a direct message a button has to say which game's numbers it means.
    line = Action.RULE.line(game=match.code if match and call.line.game else "")
    buttons = (line.button(*link) for link in dict.fromkeys(answer.links))
    choices = tuple(line.button(*link) for link in answer.advanced)
    menu = Menu("A topic of the Advanced Game", choices) if choices else None
    call.add(Letter(Message(tuple(spans(answer.lines)), tuple(buttons)[:MOST_BUTTONS], menu)))


def _answer(sources: Sources, scenario: Scenario | None, words: str) -> _Answer:
    if not words:
        return _contents()
    if area := next((area for area in library().areas if words == f"topic {clean(area.title)}"), None):
        terms: list[Line] = [[Bold(each.short), f": {each.meaning}"] for each in library().abbreviations]
        return _listing(area.title, area.rule) if area.rule else _Answer(terms)
    if words.startswith(("unit ", "hex ")) and (thing := _thing(sources, scenario, words.partition(" ")[2])):
        return thing
    if (subject := former_subject(words)) is not None:
        return _renumbered(subject)
    if (numbers := numbered(words)) is not None:
        return _by_number(sources, numbers) or _thing(sources, scenario, words) or _unnumbered(numbers)
    if term := next((t for t in library().abbreviations if key(clean(t.short)) in _singulars(words)), None):
        explained = _explained(sources, library().rules[term.rule]) if term.rule else _Answer([])
        return _Answer([[Bold(term.short), f" stands for {term.meaning}."], *explained.lines], explained.links)
    return _by_words(sources, scenario, words)


def _renumbered(subject: str) -> _Answer:
    news = "BR numbers were release 0.1's own. That is now an SR rule, under its number in the Series Rules. "
    example = Code(f"rule {subject or 'stacking'}")
    links = [_Link(f"Search: {subject}", subject) if subject else _Link("All the rules", "")]
    return _Answer([[news, "Search for it in words, as in ", example, "."]], links)


def _singulars(words: str) -> tuple[str, str]:
    return key(words), key(words).removesuffix("s")


def _by_words(sources: Sources, scenario: Scenario | None, words: str) -> _Answer:
    thing = _thing(sources, scenario, words)
    found = [] if thing and re.search("[0-9]", words) else search(words)
    if thing and not (found and words in clean(found[0].title)):
        return _Answer(thing.lines, [*thing.links, *map(_link, found[:_MOST_OTHERS])])
    if re.fullmatch(r"(hex )?[0-9]{4}", words):
        raise Refused("malformed", f"There is no hex {words[-4:]} on the map.")
    if not found:
        titles = [*(rule.title for rule in library().rules.values()), *sources.components.counters]
        titles += dict.fromkeys(plane.type for plane in sources.components.aircraft.values())
        problem = f"I found nothing about {quoted(words)}. {did_you_mean(words, titles)}".strip()
        raise Refused("malformed", problem, buttons=[Action.RULE.button("All the rules")])
    best = _explained(sources, found[0])
    places = [_Link(f"The place: {words.title()}", f"hex {words}")] if thing else []
    return _Answer(best.lines, [*map(_link, found[1 : 1 + _MOST_OTHERS]), *places, *best.links])


def _thing(sources: Sources, scenario: Scenario | None, words: str) -> _Answer | None:
    """Describe a unit, an air unit or its type, a hex, or an installation in a box, by an exact name."""
    components = sources.components
    names = name_index(components)
    spelt = key(words)
    hexes = [id for id in names.places.exactly(spelt) if id in components.board.hexes]
    units = names.units.exactly(spelt) or names.divisions.exactly(spelt)
    others = [_Link(components.counters[id].name, f"unit {id}") for id in units]
    others += (_Link(components.board.name(id), f"hex {id}") for id in hexes)
    if aircraft := _aircraft(components, spelt):
        lines = aircraft_details(sources, aircraft, scenario)
    elif others:
        lines = counter_details(sources, units[0], scenario) if units else hex_details(sources, hexes[0])
        del others[0]
    elif sites := _installations(components, spelt):
        lines = (line for id in sites for line in installation_details(sources, id))
    else:
        return None
    return _Answer([*lines, ["If your copy differs, ", Code("pack"), " corrects it."]], others)


def _aircraft(components: Components, spelt: str) -> list[str]:
    planes = components.aircraft.values()
    by_type = [plane.id for plane in planes if key(clean(plane.type)) in (spelt, spelt.removesuffix("s"))]
    return by_type or [plane.id for plane in planes if key(clean(plane.id)) == spelt]


def _installations(components: Components, spelt: str) -> list[str]:
    """`dhafra` will do for Al Dhafra airbase."""

    def spellings(*names: str, kind: str) -> set[str]:
        return {key(each) for name in map(clean, names) for each in (name, name.partition(kind)[0])}

    sites = components.installations.values()
    return [site.id for site in sites if spelt and spelt in spellings(site.id, site.name, kind=site.kind)]


def _by_number(sources: Sources, numbers: list[str]) -> _Answer | None:
    """A number with no book may be in several. The first that has it answers, and the others get a button."""
    known = library()
    found = [number if number in known.rules else number.removesuffix(".0") for number in numbers]
    found = [number for number in found if number in known.rules or known.under(number)]
    if not found:
        return None
    first, *others = found
    answer = _explained(sources, known.rules[first]) if first in known.rules else _listing(first, known.under(first))
    links = [_link(known.rules[number]) if number in known.rules else _Link(number, number) for number in others]
    return _Answer([*answer.lines, *(f"There is also {link.label}." for link in links)], [*links, *answer.links])


def _unnumbered(numbers: list[str]) -> _Answer:
    digits = numbers[0].split()[1]
    parts = digits.split(".")
    stems = (f"{number.split()[0]} {'.'.join(parts[:n])}" for n in range(len(parts) - 1, 0, -1) for number in numbers)
    near = next((stem for stem in stems if stem in library().rules or library().under(stem)), None)
    raise Refused(
        "malformed",
        f"I have no explanation under {numbers[0] if len(numbers) == 1 else digits}. It may be a part of another rule,"
        " so ask in words, as in ",
        Code("rule stacking"),
        ".",
        buttons=[*([Action.RULE.button(f"See {near}", near)] if near else []), Action.RULE.button("All the rules")],
    )


def _explained(sources: Sources, rule: Explanation) -> _Answer:
    known = library()
    status = "A printed rule."
    lines: list[Line] = [[Bold(f"{rule.number} {rule.title}")], *map(_marked, sources.filled(rule.text).splitlines())]
    lines.append(f"{status} Model-estimated: {rule.estimated}." if rule.estimated else status)
    for ruling in known.rulings_on(rule.number):
        lines.append([f"{ruling.question} ", Bold("Ruling:"), f" {sources.filled(ruling.answer)}"])
    lines += by_origin(sources.numbers(rule))
    cited = [known.rules[number] for number in _CITATION.findall(rule.text) if number in known.rules]
    return _Answer(lines, [*map(_link, (*cited, *known.under(rule.number)))])


def _marked(text: str) -> list[Span]:
    return [Code(part) if index % 2 else part for index, part in enumerate(text.split("`"))]


def _listing(title: str, rules: Iterable[Explanation]) -> _Answer:
    rules = list(rules)
    lines: list[Line] = [[Code(f"rule {rule.number}"), f" {rule.title}"] for rule in rules]
    return _Answer([[Bold(title)], *lines], [*map(_link, rules)] if len(rules) <= MOST_BUTTONS else [])


def _contents() -> _Answer:
    lines: list[Line] = [
        "Ask by number, in words, or for an abbreviation, a unit or a hex:",
        *([Code(example)] for example in _EXAMPLES),
        "GSR numbers are those of Iran's booklet, and SR numbers those of the Series Rules.",
    ]
    links = {area.title: _Link(area.title, f"topic {clean(area.title)}") for area in library().areas}
    basic = [links[area.title] for area in library().areas if not area.advanced]
    advanced = [links[area.title] for area in library().areas if area.advanced]
    return _Answer(lines, basic, advanced)


def _link(rule: Explanation) -> _Link:
    return _Link(f"{rule.number} {rule.title}", rule.number)


def _suggest(_: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    for each in () if words else library().rules.values():
        yield f"{each.number} {each.title}", each.number.lower().replace(" ", "-")


COMMANDS = (
    Command(
        "rule",
        "rule NUMBER or WORDS",
        "How I play a rule, and where its numbers come from",
        rule,
        (Parameter("question", "A number, some words, an abbreviation, a unit or a hex", required=False),),
        details=f"It needs no game. Try: {'; '.join(_EXAMPLES)}.",
        synonyms=("rules", "explain"),
        suggest=_suggest,
        rank=380,
    ),
)
