"""Read the files. In any text, `{name}` is a constant's value and `{name:+}` the same with its sign."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

from engine.components import Components

BOOKS = ("GSR", "SR", "SS4", "SS1")
PLACEHOLDER = re.compile(r"\{([\w.-]+)(?::(\+))?\}")

Number = Annotated[str, StringConstraints(pattern=rf"^({'|'.join(BOOKS)}) \d+(\.\d+)+$")]


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Explanation(_Strict):
    """`estimated` names the parts that no source gives, and `words` are others to find it by.

    `charts` are data files that it reads, `gates` boxes whose ways onto the map it lists, and `nations` those whose
    counters it lists.
    """

    number: Number
    title: str
    text: str
    estimated: str = ""
    words: str = ""
    charts: tuple[str, ...] = ()
    gates: tuple[str, ...] = ()
    nations: tuple[str, ...] = ()


class Ruling(_Strict):
    rules: tuple[Number, ...]
    question: str
    answer: str


class Area(_Strict):
    title: str
    advanced: bool = False
    rule: tuple[Explanation, ...] = ()
    ruling: tuple[Ruling, ...] = ()
    abbreviations: dict[str, tuple[str] | tuple[str, Number]] = {}


@dataclass(frozen=True, slots=True)
class Abbreviation:
    short: str
    meaning: str
    rule: str = ""


class Library:
    def __init__(self, areas: list[Area]) -> None:
        self.areas = areas
        rules = sorted((rule for area in areas for rule in area.rule), key=lambda rule: in_order(rule.number))
        self.rules = {rule.number: rule for rule in rules}
        if len(self.rules) != len(rules):
            raise ValueError("a rule is explained twice")
        self.rulings = sorted((r for area in areas for r in area.ruling), key=lambda ruling: in_order(ruling.rules[0]))
        self.abbreviations = [
            Abbreviation(short, *rest) for area in areas for short, rest in area.abbreviations.items()
        ]

    def rulings_on(self, number: str) -> list[Ruling]:
        return [ruling for ruling in self.rulings if number in ruling.rules]

    def under(self, number: str) -> list[Explanation]:
        """Return the rules whose numbers go on from this one."""
        return [rule for other, rule in self.rules.items() if other.startswith(f"{number}.")]


def in_order(number: str) -> tuple[str, tuple[int, ...]]:
    book, digits = number.split()
    return book, tuple(map(int, digits.split(".")))


def filled(text: str, components: Components) -> str:
    return PLACEHOLDER.sub(lambda found: format(components.constants[found[1]].value, found[2] or ""), text)


@cache
def library() -> Library:
    files = sorted(resources.files("scenarios.explanations").iterdir(), key=lambda file: file.name)
    texts = (file.read_text("utf-8") for file in files if file.name.endswith(".toml"))
    return Library([Area.model_validate(tomllib.loads(text)) for text in texts])
