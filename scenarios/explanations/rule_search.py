"""Finding a rule by its number, or by what it is about."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import cache
from math import log

from engine.notation import clean
from scenarios.explanations.library import BOOKS, PLACEHOLDER, Explanation, library

_NUMBER = re.compile(r"[\[(]?(gsr|sr|ss4|ss1)?[\s_-]*([0-9]{1,2}(?:\.[0-9]{1,2})*)(?:=\w+)?[\])]?")
_FILLERS = frozenset(
    re.findall(
        r"\w+",
        "a about across an and are at be by can do does for from how i if in into is it many may me much my of on or"
        " over rule rules the to what when where which who why with work works",
    )
)
_SPELLINGS = {
    "defence": "defense",
    "armour": "armor",
    "defences": "defense",
    "copter": "helicopter",
    "sub": "submarine",
}
_IN_TITLE, _IN_WORDS = 6, 4


def numbered(text: str) -> list[str] | None:
    """Return what a number may stand for, in the book that it names or else in each.

    Return None if the text is no rule number.
    """
    found = _NUMBER.fullmatch(clean(text))
    if not found:
        return None
    digits = ".".join(str(int(part)) for part in found[2].split("."))
    return [f"{book} {digits}" for book in BOOKS if found[1] in (None, book.lower())]


def search(text: str) -> list[Explanation]:
    """Return the matching rules, best first. Those with the most of the words come before any with fewer."""
    index = _index()
    vocabulary = {stem for weights in index.values() for stem in weights}
    stems = {_corrected(stem, vocabulary) for stem in _stems(_spelled_out(text))} & vocabulary
    rarity = {stem: log(1 + len(index) / sum(stem in weights for weights in index.values())) for stem in stems}

    def merit(number: str) -> tuple[int, bool, float, int]:
        weights, title = index[number], set(_stems(library().rules[number].title))
        score = sum(weights[stem] * rarity[stem] for stem in sorted(stems))
        return sum(stem in weights for stem in stems), title == stems, score, -len(title - stems)

    ranked = sorted(index, key=merit, reverse=True)
    most = merit(ranked[0])[0]
    return [library().rules[number] for number in ranked if most and merit(number)[0] == most]


def _spelled_out(text: str) -> str:
    """An abbreviation that the explanations do not use is looked for by its meaning."""
    used = {stem for weights in _index().values() for stem in weights}
    meanings = {clean(each.short): re.split("[:,]", each.meaning)[0] for each in library().abbreviations}
    words = clean(text).split()
    return " ".join(word if _stem(word) in used else meanings.get(word.removesuffix("s"), word) for word in words)


def _corrected(stem: str, vocabulary: set[str]) -> str:
    return stem if stem in vocabulary or len(stem) < 5 else (*get_close_matches(stem, vocabulary, 1, 0.82), stem)[0]


def _stems(text: str) -> list[str]:
    words = re.findall(r"[a-z0-9]+", clean(PLACEHOLDER.sub(" ", text)))
    return [_stem(_SPELLINGS.get(word, word)) for word in words if word not in _FILLERS]


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(ing|ed|es|s|e)$", "", word)


@cache
def _index() -> dict[str, Counter[str]]:
    index = {}
    for number, rule in library().rules.items():
        rulings = " ".join(f"{ruling.question} {ruling.answer}" for ruling in library().rulings_on(number))
        weights = index[number] = Counter(set(_stems(rule.text))) + Counter(set(_stems(f"{rule.text} {rulings}")))
        weights.update(dict.fromkeys(_stems(rule.words), _IN_WORDS))
        weights.update(dict.fromkeys(_stems(rule.title), _IN_TITLE))
    return index
