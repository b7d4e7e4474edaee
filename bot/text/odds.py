"""Forecasts in words. Columns and modifiers are printed by the same code as in a result."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from bot.examples import with_examples
from bot.messages import Bold, Span
from bot.text.calculator.answer import ranges
from bot.text.phrases import Line, spans, summed
from bot.text.series.ground import odds_lines
from engine.forecasts import Forecast

_RESULTS = "A result is the attacker's step losses, then the defender's; R is a retreat."


def forecasts(rolls: Iterable[Forecast]) -> list[Span]:
    """A roll that is just like an earlier one, as for each unit of a stack, takes one line."""
    lines: list[Line] = []
    first: dict[Forecast, str] = {}
    shown = ""
    for roll in rolls:
        alike = first.setdefault(replace(roll, title=""), roll.title)
        if alike == roll.title:
            lines += _lines(roll)
            shown = alike
        else:
            lines.append(f"{roll.title}: the same chances{f' as {alike}' if alike != shown else ''}.")
    return spans(lines)


def _lines(roll: Forecast) -> Iterator[Line]:
    if roll.odds:
        figures, *details = odds_lines(roll.odds)
        yield [Bold(roll.title), f": {figures}"]
        yield from details
    else:
        yield [Bold(roll.title)]
    yield from summed("Modifier", roll.modifiers)
    if roll.odds:
        yield f"  On column {roll.odds.column}:"
    for result, chance in roll.chances.items():
        faces = [face for face, each in enumerate(roll.results) if each == result]
        yield f"  {_percent(chance)} {result}{f' (on {ranges(faces)})' if faces else ''}"
    if roll.odds:
        yield _RESULTS
    yield from ([*with_examples(note)] for note in roll.notes)


def _percent(chance: Fraction) -> str:
    return f"{round(float(chance * 100), 1):g}%"
