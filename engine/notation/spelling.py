"""Undo what phones, chat clients and people do to text, and cut it into words and clauses."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from engine.core.errors import Malformed, listed

LONGEST_TEXT = 1000
LONGEST_ECHO = 24

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("‘’‚‛ʼʻ′", "'"),
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("⁄∕", "/"),
        **dict.fromkeys('"“”„‟«»`,،、', " "),
        "。": ".",
        "ı": "i",
    }
)
_UNSEEN = ("Mn", "Me", "Cf", "Cc", "Cs")
_FILLERS = frozenset(("and", "the", "hex", "hexes", "please"))


def clean(text: str) -> str:
    """Lower the case, and drop accents, commas, double quotes, extra spaces and a last full stop. Lines are kept."""
    text = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    if not (text.isascii() and text.isprintable()):
        text = "".join(
            str(unicodedata.decimal(char, char))
            for char in text
            if char.isspace() or unicodedata.category(char) not in _UNSEEN
        )
    lines = (" ".join(line.split()).rstrip(".! ") for line in text.splitlines())
    return "\n".join(filter(None, lines))


def words_of(text: str) -> list[str]:
    """Return the words that carry meaning."""
    if len(text) > LONGEST_TEXT:
        raise Malformed(f"That is too long: an order has at most {LONGEST_TEXT} characters")
    words = (word.strip("'.*_") for word in re.split(r"[\s=:&+>\[\]]+", clean(text)))
    return [word for word in words if word not in _FILLERS and word.strip("-/()?!")]


def key(name: str) -> str:
    """Return what all spellings of a cleaned name share. A gap matters only between digits: `1/2 3` is not `1/23`."""
    joined = re.sub(r"(?<=\d)[/-](?=\d)", "\0", name)
    joined = re.sub(r"(?<=\d)[^\w\0]+(?=\d)", "\1", joined)
    return re.sub(r"[^\w\0\1]|_", "", joined).replace("\0", "/").replace("\1", " ")


def quoted(text: str) -> str:
    """Quote as much of a player's text as is safe to say back."""
    shown = " ".join(clean(text[: LONGEST_ECHO * 4]).split())
    return f"'{shown[:LONGEST_ECHO]}{'…' if len(shown) > LONGEST_ECHO else ''}'"


def did_you_mean(word: str, candidates: Iterable[str]) -> str:
    """Return a question that names the nearest candidates, or nothing if none is near."""
    by_key = {key(clean(candidate)): candidate for candidate in candidates}
    return suggestion(by_key[near] for near in nearest(key(clean(word[:LONGEST_TEXT])), by_key))


def nearest(typed: str, keys: Iterable[str]) -> list[str]:
    """Return the closest few of the keys that are close to what was typed."""
    if not 0 < len(typed) <= LONGEST_ECHO * 2:
        return []
    keys = list(keys)
    swapped = [key for key in keys if len(typed) > 2 and sorted(key) == sorted(typed) and key[0] == typed[0]]
    begun = [key for key in keys if len(typed) > 2 and key.startswith(typed)]
    close = get_close_matches(typed, keys, 3, 0.78) or swapped or begun or get_close_matches(typed, keys, 3, 0.65)
    return close[:3]


def suggestion(names: Iterable[str]) -> str:
    choices = listed(dict.fromkeys(names))
    return f"Did you mean {choices}?" if choices else ""


LONGEST_CLAUSE = 300


def clauses(text: str, most: int) -> list[str]:
    """Clean the text, and split it at `;` and new lines."""
    parts = [part for part in re.split(r"[;\n]", text) if part.strip()]
    if len(parts) > most or any(len(part) > LONGEST_CLAUSE for part in parts):
        raise Malformed(f"That is too long: the limit is {most} lines of {LONGEST_CLAUSE} characters")
    return [clause for part in parts if (clause := clean(part).rstrip(".").strip())]


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", text):
        raise Malformed(f"{quoted(text)} is not a number that I can use")
    return int(text)
