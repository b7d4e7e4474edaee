"""A command may arrive as plain text, which no platform has taken apart, and is printed that way too."""

import re
from collections.abc import Sequence

from bot.messages import Signature

_PREFIX = re.compile(r"(?:[\s`]*/nw(?:\s+order(?:\s+text:|(?=[\s`]|$))|(?=[\s`]|$)))*", re.IGNORECASE)
_FIRST_WORD = re.compile(r"(?:(?:game|as|at) \S+ )*([^\s;,]*)")
_OPTION_NAME = re.compile(r"(?<!\S)([-\w]+):")


def typed_command(text: str, signatures: Sequence[Signature] = ()) -> str:
    """People paste the bot's examples, which come in code marks, begin with `/nw` and may name Discord's options."""
    text = _PREFIX.sub("", text, count=1).strip().strip("`").strip()
    name, _, rest = text.partition(" ")
    parameters = next((signature.parameters for signature in signatures if signature.name == name), ())
    keywords = {parameter.name: parameter.keyword for parameter in parameters if not parameter.file}
    if not rest.startswith(tuple(f"{option}:" for option in keywords)):
        return text

    def as_words(option: re.Match[str]) -> str:
        if option[1] not in keywords:
            return option[0]
        keyword = keywords.pop(option[1])
        return f"{keyword} " if keyword else ""

    return f"{name} {_OPTION_NAME.sub(as_words, rest).strip()}"


def is_command(text: str, signatures: Sequence[Signature]) -> bool:
    """Tell a whole command from the other things that are shown as code: a name, a hash or a part of an order."""
    first = _FIRST_WORD.match(text.lower())
    return first is not None and any(first[1] in (each.name, *each.verbs) for each in signatures)
