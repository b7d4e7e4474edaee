"""What a chart is asked: its words, read from text such as `odds=5:1 urban town air=2`."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from engine.components import Components
from engine.components.vocabulary import Constant, Constants
from engine.core.dice import FACES, Modifier
from engine.core.errors import Malformed, listed
from engine.notation import did_you_mean, quoted

# Beyond this, every chart has long since run out of rows.
LARGEST = 99
WEATHER = "weather=clear|overcast|storm"


@dataclass(frozen=True, slots=True)
class Lookup:
    """`result` takes the natural and the modified roll. Without one, the `title` is the whole answer."""

    title: str
    result: Callable[[int, int], str] | None = None
    modifiers: tuple[Modifier, ...] = ()
    shifts: tuple[Modifier, ...] = ()
    note: str = ""


@dataclass(frozen=True, slots=True)
class Chart:
    """Each of its `words` is a flag (empty), a number (`N`), odds (`A:D`) or a choice (`dry|wet`)."""

    name: str
    example: str
    words: Mapping[str, str]
    synonyms: tuple[str, ...]
    look_up: Callable[["Query"], Iterable[Lookup]]
    advanced: bool

    def usage(self) -> str:
        return " ".join(f"{word}={form}" if form else word for word, form in self.words.items())


CHARTS: dict[str, Chart] = {}
LookUp = Callable[["Query"], Iterable[Lookup]]


def chart(example: str, words: str, *synonyms: str, advanced: bool = False) -> Callable[[LookUp], LookUp]:
    """Register a chart. Its example begins with its name."""

    def add(look_up: LookUp) -> LookUp:
        name = example.split()[0]
        forms = {word: form for word, _, form in (each.partition("=") for each in words.split())}
        CHARTS[name] = Chart(name, example, forms, synonyms, look_up, advanced)
        return look_up

    return add


advanced_chart = partial(chart, advanced=True)


class Query:
    def __init__(self, components: Components, chart: Chart, words: list[str]) -> None:
        self.components, self.charts, self.chart = components, components.charts, chart
        self._forms = {**chart.words, "drm": "N", "roll": "N"}
        self._given: dict[str, str] = {}
        for word in words:
            name, value = self._read(word)
            if self._given.setdefault(name, value) != value:
                raise self.refusal(f"'{name}' is given twice")

    def _read(self, word: str) -> tuple[str, str]:
        name, equals, value = word.replace("defence", "defense").partition("=")
        if not equals and name not in self._forms:
            # A value can stand alone where only one word takes it.
            takers = [each for each, form in self._forms.items() if name in form.split("|")]
            takers += [each for each, form in self._forms.items() if form == "A:D" and ":" in name]
            if len(takers) == 1:
                return takers[0], name
        if name not in self._forms:
            known = [*self._forms, *(each for form in self._forms.values() if "|" in form for each in form.split("|"))]
            advice = did_you_mean(name, known) or f"It takes: {self.chart.usage()} drm=N roll=N"
            raise Malformed(f"The {self.chart.name} chart has no word {quoted(name or word)}", advice=advice)
        form = self._forms[name]
        if form and not value:
            raise self.refusal(f"'{name}' needs a value, as in {name}={form}")
        if not form and value not in ("", "1", "0", "yes", "no"):
            raise self.refusal(f"'{name}' takes no value")
        if "|" in form and value not in (choices := form.split("|")):
            raise Malformed(f"'{name}' is {listed(choices, most=12)}", advice=did_you_mean(value, choices))
        return name, value

    def refusal(self, reason: str) -> Malformed:
        return Malformed(reason, advice=f"For example: calc {self.chart.example}")

    def has(self, name: str) -> bool:
        return name in self._given and (bool(self._forms[name]) or self._given[name] not in ("0", "no"))

    def word(self, name: str, default: str | None = None) -> str:
        """Return a word's value. A word without a default is required."""
        value = self._given.get(name, default)
        if value is None:
            raise self.refusal(f"The {self.chart.name} chart needs {name}={self._forms[name]}")
        return value

    def number(self, name: str, default: int | None = 0, least: int = 0, most: int = LARGEST) -> int:
        value = self.word(name, None if default is None else str(default))
        if not re.fullmatch(r"[+-]?[0-9]{1,4}", value) or not least <= int(value) <= most:
            raise self.refusal(f"'{name}' is a whole number from {least} to {most}")
        return int(value)

    def roll(self) -> int | None:
        return self.number("roll", None, 0, FACES - 1) if self.has("roll") else None

    def const(self, constant: Constant) -> int:
        return self.components.constants[constant].value

    def modifier(self, word: str, constant: Constant, times: int | None = None, label: str = "") -> Modifier:
        """Count a constant once for a flag or once for each of a number, unless `times` says otherwise."""
        if times is None:
            times = self.number(word) if self._forms[word] else self.has(word)
        found = self.components.constants[constant]
        return Modifier(times * found.value, label or word.replace("-", " "), found.rule)

    def flags(self, constants: dict[str, Constant]) -> Iterable[Modifier]:
        """Return the modifier of each word, given its constant."""
        return (self.modifier(word, constant) for word, constant in constants.items())

    def weather(self, chart: Constants[str]) -> tuple[Modifier, ...]:
        sky = self.word("weather", "clear")
        return () if sky == "clear" else (self.modifier("weather", chart[sky], 1, sky),)

    def balance(self, word: str, constant: Constant) -> tuple[Modifier, Modifier]:
        """Return a modifier that counts for either side: one for `word`, and its opposite for `enemy-word`."""
        enemy = self.modifier(f"enemy-{word}", constant)
        return self.modifier(word, constant), Modifier(-enemy.amount, enemy.label, enemy.rule)
