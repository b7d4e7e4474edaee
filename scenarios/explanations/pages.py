"""The manual's pages on the rules, as Markdown."""

from collections import Counter
from collections.abc import Iterable, Iterator

from engine.options.catalog import NEED_SUPPLEMENT_3
from scenarios.explanations import guesses, option_page
from scenarios.explanations.library import Explanation, Library, in_order, library
from scenarios.explanations.sources import ORIGINS, Sources
from scenarios.loader import release

_GENERATED = "<!-- Edit scenarios/explanations/*.toml, then run `python -m scenarios.explanations docs`. -->"

_RULES = """\
# Rules

How the bot plays each rule of the Standard Game; [rules-advanced.md](rules-advanced.md) has what the Advanced Game
adds. In chat, `rule 5.5.3` or `rule retreat across river` gives the same text with your game's own numbers, and
`rule 173`, `rule F-15E` or `rule 2310` the source of each value of a unit, an air unit or a hex.

| Cited as | Book | Status |
|---|---|---|
| `GSR 5.5.3` | The Game Specific Rules of *Next War: Iran* | Printed; retold here in other words |
| `SR 8.2.3` | The *Next War* Series Rules, with GMT's errata of March 2026 | Printed; retold here in other words |
| `SS4 1.2`, `SS1 1.2` | Series Supplements 4 and 1 | Printed; retold here in other words |

A number that both booklets have gives Iran's rule, with a button for the other. Where the sources disagree, the errata
come first, then Iran's booklet and the supplements, then the series' cards, then the Series Rules.
[What is still a guess](#what-is-still-a-guess) lists everything that no source gave.
[rulings.md](rulings.md) has what the bot does where the texts conflict or are silent. If your copy differs, correct the
numbers with a [pack](packs.md), or the position with the [umpire](umpire.md).

## Where the numbers come from
"""

_ADVANCED = """\
# Rules of the Advanced Game

How the bot plays each rule that the Advanced Game adds to [the Standard Game's](rules.md). Air units take the place of
Air Points and Strike Points. [rules.md](rules.md) also says how rules are cited and where the numbers come from, and
has the abbreviations.
"""

_CREDITS = """\
## Credits

- The rules and charts were model-read from GMT's Series Rules, errata and the cards of *Next War:
  Taiwan*, 2nd edition, as collected in `kellmat74/GOSS` (commit 11fe53d). Only figures and facts were taken.
- Some of the Advanced Game's figures were first transcribed from the series' player aid cards by a player, in the
  calculator `KordianChi/NextWar_wargame_calculator` (Apache-2.0, commit 2b98e57).
- The transcribed counter values were model-read from the counters of *Next War: Korea* (GMT Games, 2012).
- The map's data is credited in [maps.md](maps.md).
"""

_RULINGS = """\
# Rulings

What the bot does where the rulebooks contradict themselves or stop short. `rule NUMBER` shows those for one rule, and
[rules.md](rules.md) and [rules-advanced.md](rules-advanced.md) have the rules themselves. Players who read a rule
otherwise can overrule the bot with the [umpire](umpire.md).
"""


def pages() -> dict[str, str]:
    """Return each page's text, by the name of its file."""
    known, sources = library(), Sources(release())
    rulings = ((", ".join(each.rules), each.question, sources.filled(each.answer)) for each in known.rulings)
    return {
        "rules.md": _page(_rules(known, sources)),
        "rules-advanced.md": _page((_ADVANCED, *_areas(known, sources, advanced=True))),
        "options.md": _page(_options(known, sources)),
        "rulings.md": _page((_RULINGS, _table(("Rule", "Question", "Ruling"), rulings))),
    }


def _page(blocks: Iterable[str]) -> str:
    return "\n\n".join(block.strip() for block in (_GENERATED, *blocks)) + "\n"


def _table(headings: tuple[str, ...], rows: Iterable[Iterable[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
    return "\n".join((lines[0], "|---" * len(headings) + "|", *lines[1:]))


def _rules(known: Library, sources: Sources) -> Iterator[str]:
    components = sources.components
    numbers = Counter[str](constant.provenance for constant in components.constants.values())
    counters = Counter[str](counter.provenance for counter in components.counters.values())
    counters.update(plane.provenance for plane in components.aircraft.values())
    yield _RULES
    yield _table(
        ("Marked", "Means", "Rule numbers", "Counters"),
        ((*words, str(numbers[provenance]), str(counters[provenance])) for provenance, words in ORIGINS.items()),
    )
    yield from _areas(known, sources, advanced=False)
    yield from (guesses.HEADING, guesses.INTRODUCTION, _table(guesses.DATA_HEADINGS, guesses.data_rows(sources)))
    yield "These rules have parts or numbers that are model-estimated:"
    yield _table(guesses.RULE_HEADINGS, guesses.rule_rows(sources))
    yield "## Abbreviations"
    yield _table(("Short", "Means", "See"), ((each.short, each.meaning, each.rule) for each in known.abbreviations))
    yield _CREDITS


def _options(known: Library, sources: Sources) -> Iterator[str]:
    yield option_page.INTRODUCTION
    for heading, rows in option_page.groups(sources.components):
        yield from (heading, _table(option_page.HEADINGS, rows))
    yield option_page.BY_HAND
    by_hand = (known.rules[id.upper().replace("-", " ")] for id in NEED_SUPPLEMENT_3)
    yield _table(("Rule", "Subject"), ((rule.number, rule.title) for rule in by_hand))


def _areas(known: Library, sources: Sources, advanced: bool) -> Iterator[str]:
    for area in known.areas:
        if area.rule and area.advanced == advanced:
            yield f"## {area.title}"
            for rule in sorted(area.rule, key=lambda rule: in_order(rule.number)):
                yield from _rule(known, sources, rule)


def _rule(known: Library, sources: Sources, rule: Explanation) -> Iterator[str]:
    yield f"### {rule.number} {rule.title}"
    yield from sources.filled(rule.text).splitlines()
    status = ["Printed."]
    if guesses.has_guesses(sources, rule):
        status.append(f"[Some of it is a guess]({guesses.LINK}).")
    if count := len(known.rulings_on(rule.number)):
        status.append(f"[{count} ruling{'' if count == 1 else 's'}](rulings.md).")
    yield f"*{' '.join(status)}*"
    if numbers := sources.numbers(rule):
        rows = ((each.what, each.value, each.origin, f"`{each.name}`") for each in numbers)
        yield _table(("Number", "Value", "Source", "In a pack"), rows)
