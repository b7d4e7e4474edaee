"""The words of a campaign command, in any order that reads naturally."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from bot.messages import Code
from bot.refusals import Refused
from engine.campaign.theaters import NATIONS, THEATERS
from engine.core.errors import listed
from engine.notation import clean, did_you_mean, quoted
from engine.series.state import ALLIED, NON_ALLIED

T = TypeVar("T")

THEATER_WORDS = {word: id for id, theater in THEATERS.items() for word in (id, *theater.aliases)}
NATION_WORDS = {word: id for id, nation in NATIONS.items() for word in (id.lower(), *nation.aliases)}
SIDE_WORDS = {
    **dict.fromkeys(("allied", "allies"), ALLIED),
    **dict.fromkeys(("non-allied", "nonallied", "non-allies"), NON_ALLIED),
}
_FILLERS = ("and", "the", "please", "x", "of")
_NUMBER = re.compile(r"[+-]?[0-9]{1,4}")
# Names that people write as several words.
_JOINED = re.compile(
    r"\b(non) (alli)|\b(india)[ /](pakistan)|\b(strategic|tactical|extended) (surprise|buildup)|\b(air) (assault)"
    r"|\b(north|south) (korea)|\b(air|sea) (transport)|\b(special) (forces)|\b(submarine) (threat)",
    re.IGNORECASE,
)


def unknown(word: str, what: str, known: Iterable[str]) -> Refused:
    choices = list(dict.fromkeys(known))
    advice = did_you_mean(word, choices) or f"Try {listed(choices, most=14)}."
    return Refused("malformed", f"{quoted(word)} is not {what}. {advice}" if word else f"Name {what}. {advice}")


class Words:
    """Each method takes out what it finds. `typed` keeps the case of what is left, for names of the players' own."""

    def __init__(self, text: str) -> None:
        text = re.sub(r"[Oo]nly [Tt]he [Dd]ead", "only-the-dead", " ".join(text.replace(",", " ").split()))
        text = _JOINED.sub(lambda found: "-".join(filter(None, found.groups())), text)
        pieces = (piece.strip("\"'“”‘’") for piece in re.sub(r"\b(\d+)[xX] ?(?=[A-Za-z])", r"\1 ", text).split())
        self.typed = [piece for piece in pieces if clean(piece) not in ("", *_FILLERS)]
        # The theater that the command is for, once a word has said so.
        self.theater = ""
        # The whole command, as it would be given again by whoever has to agree to it.
        self.command = ""

    @classmethod
    def of_command(cls, name: str, text: str) -> "Words":
        words = cls(text)
        words.theater = words.theater_after("in", "from")
        words.command = f"{name} {text}".strip()
        return words

    def take_theater(self) -> None:
        """Take a theater's name wherever it stands, for a command that has no other use for one."""
        self.theater = self.theater or self.one_of(THEATER_WORDS) or ""

    @property
    def left(self) -> list[str]:
        return [clean(word) for word in self.typed]

    def one_of(self, known: Mapping[str, T]) -> T | None:
        for index, word in enumerate(self.left):
            if word in known:
                del self.typed[index]
                return known[word]
        return None

    def required(self, known: Mapping[str, T], what: str) -> T:
        if (found := self.one_of(known)) is None:
            raise unknown(
                next(iter(self.left), ""), what, {value: word for word, value in reversed([*known.items()])}.values()
            )
        return found

    def choice(self, known: Iterable[str]) -> str:
        return self.one_of({word: word for word in known}) or ""

    def after(self, *keywords: str) -> str:
        """The word that follows one of these, as it was typed."""
        for index, word in enumerate(self.left):
            if word in keywords:
                if index + 1 == len(self.typed):
                    raise Refused("malformed", f"Something has to follow {quoted(word)}.")
                return [self.typed.pop(index), self.typed.pop(index)][1]
        return ""

    def theater_after(self, *keywords: str) -> str:
        left = self.left
        for index, word in enumerate(left[:-1]):
            if word in keywords and left[index + 1] in THEATER_WORDS and left[index + 2 : index + 3] != ["box"]:
                del self.typed[index : index + 2]
                return THEATER_WORDS[left[index + 1]]
        return ""

    def destination(self) -> str:
        if theater := self.theater_after("to", "in", "for") or self.one_of(THEATER_WORDS):
            return theater
        raise unknown(self.after("to"), "a theater to go to", THEATERS)

    def number(self, *keywords: str) -> int | None:
        """The first; or with keywords, the one beside such a word, as in `turn 3` or `15 vp`."""
        left = self.left
        numbers = [index for index, word in enumerate(left) if _NUMBER.fullmatch(word)]
        if not keywords:
            return int(clean(self.typed.pop(numbers[0]))) if numbers else None
        for index, word in enumerate(left):
            if joined := re.fullmatch(rf"(?:{'|'.join(keywords)})=?([0-9]{{1,4}})", word):
                del self.typed[index]
                return int(joined[1])
            if word in keywords:
                if (at := next((at for at in (index + 1, index - 1) if at in numbers), None)) is None:
                    raise Refused("malformed", f"{quoted(word)} needs a number.")
                del self.typed[min(at, index) : max(at, index) + 1]
                if int(left[at]) < 0:
                    raise Refused("malformed", f"{quoted(word)} can't be less than 0.")
                return int(left[at])
        return None

    def drop(self, *words: str) -> None:
        self.typed = [word for word in self.typed if clean(word) not in words]

    def rest(self, most: int = 200) -> str:
        text, self.typed = " ".join(self.typed), []
        if len(text) > most:
            raise Refused("limit", f"Keep that to {most} characters.")
        return text

    def end(self, example: str) -> None:
        if self.typed:
            raise Refused("malformed", f"I can't place {quoted(self.typed[0])}. It goes like this: ", Code(example))
