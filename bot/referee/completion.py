"""Autocomplete. It sees what the caller's side sees, and no more."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from bot.messages import MOST_MENU_CHOICES, Button
from bot.referee.call import Call
from bot.referee.orders import as_meant, moving_sides
from bot.referee.syntax import first_word
from bot.refusals import Refused
from engine.core.errors import Refusal
from engine.notation import clean, complete, order_kind


def completions(call: Call, typed: str) -> list[Button]:
    """`call.line` is the last command in the text."""
    line = call.line
    unfinished = re.split(r"[\s;,]", typed)[-1]
    head = typed.removesuffix(unfinished)
    try:
        if not line.word or (unfinished and not line.rest):
            found = _first_words(call, head, clean(unfinished))
        elif order_kind(first_word(as_meant(call, line.text))[0]):
            found = _orders(call, typed)
        elif (command := call.services.commands.game.get(line.word)) and command.suggest:
            before = clean(line.rest.removesuffix(unfinished)).split()
            found = _matching(command.suggest(call, before), head, clean(unfinished))
        else:
            return []
        return list(islice(found, MOST_MENU_CHOICES))
    except (Refused, Refusal):
        return []


def _first_words(call: Call, head: str, begun: str) -> Iterator[Button]:
    with suppress(Refused):
        for side in moving_sides(call):
            yield from (Button(label, head + text) for label, text in complete(call.match.game.view(side), begun))
    for command in call.services.commands.listed():
        if command.name.startswith(begun) and command.name != "order":
            yield Button(f"{command.name}: {command.summary}", head + command.name)


def _orders(call: Call, typed: str) -> Iterator[Button]:
    line = call.line
    # The order as typed is its verb and the rest; what precedes it is kept as it is.
    upto_verb = typed.rstrip().removesuffix(line.rest).rstrip(" ,\t")
    start = len(upto_verb) - len(re.split(r"[\s;,]", upto_verb)[-1])
    for side in moving_sides(call):
        for label, text in complete(call.match.game.view(side), typed[start:]):
            yield Button(label, typed[:start] + text)


def _matching(ways: Iterable[tuple[str, str]], head: str, begun: str) -> Iterator[Button]:
    for label, word in ways:
        if any(name.startswith(begun) for name in (word, *clean(label).split())):
            yield Button(label, head + word)
