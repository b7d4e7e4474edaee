"""What a doctrine is made of."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from pydantic import TypeAdapter

from engine.components.scenario import Scenario

MOST_INSTRUCTIONS = 40

Verb = Literal[
    "hold", "yield", "spend", "keep", "support", "lead", "protect", "sacrifice", "retreat", "toward",
    "sortie", "fire", "reserve", "restore", "ask", "answer", "pass", "refuge", "sweep", "base",
    "intercept", "commit", "pair", "listen", "send", "launch", "sail", "resupply", "stock", "repair", "neglect", "hq",
    "disengage",
    "press",
]  # fmt: skip


# What a sortie goes against, by the instruction's number.
SORTIE_LEVELS = ("none", "troops", "any")


@dataclass(frozen=True, slots=True)
class Instruction:
    """`place` and `unit` narrow an instruction.

    `word` is a topic, a destination, `stay` or `flee`, or `any`, `troops` or `none`. The `number` of an `ask` is the
    odds to one from which it applies.
    """

    verb: Verb
    place: str = ""
    unit: str = ""
    number: int = 0
    word: str = ""

    @property
    def subject(self) -> tuple[str, ...]:
        """A later instruction on the same subject replaces an earlier one."""
        opposites = {"yield": "hold", "sacrifice": "protect", "toward": "retreat", "answer": "ask"}
        verb = {**opposites, "neglect": "repair"}.get(self.verb, self.verb)
        if verb == "intercept":
            # When, and with how many, can be said apart.
            return (verb, self.place, "when" if self.word else "")
        unit = "" if verb == "lead" else self.unit
        return (verb, self.place, unit, self.word if verb in ("ask", "pass", "sortie", "repair") else "")


@dataclass(frozen=True, slots=True)
class Preset:
    """The Air Points are those spent on defending an objective, and on defending anywhere else."""

    summary: str
    answers: bool = True
    air_at_objectives: int = 2
    air_elsewhere: int = 1
    support_elsewhere: bool = True
    stands: bool = True
    sorties_at: Literal["any", "troops"] = "any"
    missile_reserve: int = 4
    intercepts: Literal["even", "always"] = "even"


PRESETS = {
    "default": Preset("answers for you during the other side's turn"),
    "stubborn": Preset(
        "is like default, but spends all it can at once", air_elsewhere=2, missile_reserve=0, intercepts="always"
    ),
    "thrifty": Preset(
        "is like default, but spends only on objectives and troop ships, and gives ground",
        air_elsewhere=0,
        support_elsewhere=False,
        stands=False,
        sorties_at="troops",
        missile_reserve=99,
    ),
    "off": Preset("asks you everything", answers=False),
}


@dataclass(frozen=True, slots=True)
class Doctrine:
    preset: str = "default"
    instructions: tuple[Instruction, ...] = ()

    @property
    def habits(self) -> Preset:
        return PRESETS[self.preset]

    def said(self, *verbs: Verb, place: str = "", units: Iterable[str] | None = None) -> list[Instruction]:
        """Return the instructions for that place and those units, the most particular first and then the latest."""
        ids = None if units is None else set(units)
        found = [
            instruction
            for instruction in reversed(self.instructions)
            if instruction.verb in verbs
            and instruction.place in ("", place)
            and (ids is None or not instruction.unit or instruction.unit in ids)
        ]
        return sorted(found, key=lambda instruction: (not instruction.place, not instruction.unit))

    def first(self, *verbs: Verb, place: str = "", units: Iterable[str] | None = None) -> Instruction | None:
        return next(iter(self.said(*verbs, place=place, units=units)), None)


class Misfit(Exception):
    """An instruction cannot be followed as things stand. Doctrine then asks; it never guesses."""

    def __init__(self, instruction: Instruction, why: str) -> None:
        super().__init__(why)
        self.instruction = instruction
        self.why = why


@cache
def _saved() -> TypeAdapter[Doctrine]:
    """Build the adapter only when it is needed: that is slow, and most processes save no doctrine."""
    return TypeAdapter(Doctrine)


def save_doctrine(doctrine: Doctrine) -> str:
    return _saved().dump_json(doctrine).decode()


def load_doctrine(text: str) -> Doctrine:
    return _saved().validate_json(text)


# Given the match, and a way to read a place.
Form = Callable[[re.Match[str], Callable[[str | None], str]], Instruction]


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """A vocabulary is the instructions that one `game` adds.

    `words` writes one, given its place as a phrase, so that it reads back.
    """

    game: str
    applies: Callable[[Scenario], bool]
    forms: list[tuple[str, Form]]
    examples: dict[str, str]
    words: Callable[[Instruction, str], str | None]


VOCABULARIES: list[Vocabulary] = []
