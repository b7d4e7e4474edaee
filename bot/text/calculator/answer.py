"""Finds the chart, and prints the result of a roll or the chance of each."""

import re
from collections.abc import Iterator

from bot.messages import Bold, Code, Span
from bot.text.calculator.query import CHARTS, LARGEST, Chart, Lookup, Query
from bot.text.phrases import Line, arithmetic, spans, summed
from engine.components import Components
from engine.core.dice import FACES, Modifier, net
from engine.core.errors import Malformed, listed
from engine.notation import clean, did_you_mean, quoted

LONGEST_QUERY = 500
# Release 0.1 had these charts, for rolls that the Series Rules do not make.
_NO_SEARCH = (
    "Nothing is rolled to hunt submarines: the ASW Level is a modifier (SR 7.4.2)",
    "Give it as asw=N to 'calc sea-control' or 'calc sea-movement'.",
)
RETIRED = {
    "asw": _NO_SEARCH,
    "asw-search": _NO_SEARCH,
}


def calc(components: Components, text: str) -> list[Span]:
    """Answer the `text` that follows the word `calc`, or raise a Refusal."""
    if len(text) > LONGEST_QUERY:
        raise Malformed(f"That is too long: a look-up has at most {LONGEST_QUERY} characters")
    words = re.sub(r" ?([=:]) ?", r"\1", " ".join(clean(text).split())).split()
    if words in ([], ["advanced"]):
        return spans(_index(advanced=bool(words)))
    chart, words = _chart(words)
    query = Query(components, chart, words)
    other, roll = Modifier(query.number("drm", 0, -LARGEST), "drm", ""), query.roll()
    return spans(line for lookup in chart.look_up(query) for line in _answer(lookup, other, roll))


def _index(advanced: bool) -> Iterator[Line]:
    yield ["Add ", Code("roll=4"), " for one result, or leave it out for the chance of each."]
    yield [Code("drm=-1"), " adds any modifier; each chart also takes its own by name."]
    if not advanced:
        yield ["The Advanced Game's own charts are under ", Code("calc advanced"), "."]
    for chart in sorted(
        (c for c in CHARTS.values() if c.advanced == advanced), key=lambda chart: (chart.name != "combat", chart.name)
    ):
        yield [Code(f"calc {chart.example}")]
        if chart.words:
            yield f"  {chart.usage()}"


def _chart(words: list[str]) -> tuple[Chart, list[str]]:
    """Return the chart, whose name may be typed as several words, and the words that are left."""
    by_name = {name: chart for chart in CHARTS.values() for name in (chart.name, *chart.synonyms)}
    for length in range(min(len(words), 3), 0, -1):
        if chart := by_name.get("-".join(words[:length]).replace("defence", "defense")):
            return chart, words[length:]
    if words[0] in RETIRED:
        reason, instead = RETIRED[words[0]]
        raise Malformed(reason, advice=instead)
    advice = did_you_mean(words[0], CHARTS) or f"The charts are {listed(CHARTS, 'and', len(CHARTS))}."
    raise Malformed(f"There is no chart called {quoted(words[0])}", advice=advice)


def _answer(lookup: Lookup, other: Modifier, roll: int | None) -> Iterator[Line]:
    yield [Bold(lookup.title)]
    yield from summed("Shift", tuple(shift for shift in lookup.shifts if shift.amount))
    if lookup.result:
        modifiers = tuple(modifier for modifier in (*lookup.modifiers, other) if modifier.amount)
        yield from summed("Modifier", modifiers)
        total = net(modifiers)
        if roll is not None:
            yield f"  Roll: {arithmetic(roll, total)} -> {lookup.result(roll, roll + total)}."
        else:
            rolls: dict[str, list[int]] = {}
            for value in range(FACES):
                rolls.setdefault(lookup.result(value, value + total), []).append(value)
            for result, values in rolls.items():
                yield f"  {100 * len(values) // FACES}% {result} (on {ranges(values)})"
    if lookup.note:
        yield lookup.note


def ranges(values: list[int]) -> str:
    starts = [value for value in values if value - 1 not in values]
    ends = [value for value in values if value + 1 not in values]
    return ", ".join(f"{start}-{end}" if start < end else str(start) for start, end in zip(starts, ends, strict=True))
