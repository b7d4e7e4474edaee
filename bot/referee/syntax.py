"""A request's text as commands: `[game CODE] [as SIDE] [at N] WORD REST`, joined by `;` or new lines."""

import re
from dataclasses import replace

from bot.lines import Line
from bot.messages import Code
from bot.refusals import Refused
from engine.notation import clean

LONGEST_REQUEST = 4000
MOST_COMMANDS = 60

_SEPARATOR = re.compile(r"[;；\n\r\u2028\u2029]")
_WORD = re.compile(r"[\s,]*([^\s,]+)[\s,]*")
# Control characters would reach a terminal, and a lone surrogate cannot be stored.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
# Their own text is joined by `;`, so it runs to the end of the message or to the next prefix.
_TAKES_THE_REST = ("doctrine", "plan")
_PREFIXES = {"game": "game K7QX status", "as": "as allied status", "at": "at 12 done"}


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def first_word(text: str) -> tuple[str, str]:
    """Return the first word, cleaned, and the rest as typed. `non allied` counts as one word."""
    if not (match := _WORD.match(text)):
        return "", ""
    word = clean(match[1])
    rest = text[match.end() :]
    if word == "non" and (second := _WORD.match(rest)):
        return f"non-{clean(second[1])}", rest[second.end() :]
    return word, rest


def pieces(text: str) -> list[str]:
    return _SEPARATOR.split(printable(text))


def lines(text: str) -> list[Line]:
    """Return at least one command. `game` and `as` hold for the commands that follow them; `at` only for its own."""
    if len(text) > LONGEST_REQUEST:
        raise Refused("limit", f"That is too long, so I ran none of it. I read up to {LONGEST_REQUEST} characters.")
    found = [Line("", "")]
    for piece in pieces(text):
        if found[-1].word in _TAKES_THE_REST and first_word(piece)[0] not in (*_TAKES_THE_REST, "game", "as", "/nw"):
            found[-1] = replace(found[-1], rest=f"{found[-1].rest}; {piece}".strip("; \t"))
        else:
            found.append(line(piece, found[-1]))
    commands = [each for each in found if each.word or each.rest or each.serial is not None] or found[-1:]
    if len(commands) > MOST_COMMANDS:
        raise Refused("limit", f"That is too many, so I ran none of them. Send up to {MOST_COMMANDS} commands at once.")
    if any(each.game != commands[0].game for each in commands):
        raise Refused("malformed", "One message is for one game. Put ", Code("game CODE"), " at its very start.")
    return commands


def line(text: str, previous: Line) -> Line:
    found = {"game": previous.game, "as": previous.side, "at": ""}
    word, rest = first_word(text)
    while word in found or word == "/nw" or (rest.strip() and word in ("order", "")):
        if word in found:
            found[word], rest = first_word(rest)
            if not found[word] or (word == "at" and not re.fullmatch(r"[0-9]{1,9}", found[word])):
                raise Refused("malformed", f"'{word}' comes before a command, like this: ", Code(_PREFIXES[word]))
        word, rest = first_word(rest)
    serial = int(found["at"]) if found["at"] else None
    return Line(word.removeprefix("/"), rest.strip(), found["game"].upper(), found["as"], serial)
