"""What Discord's client makes of text that is pasted into the message box."""

import re

from tests.standins.posts import Json

_INTEGER, _ATTACHMENT = 4, 11


def pasted_options(subcommand: Json, words: str) -> Json:
    """Return the options that the words after `/nw NAME` fill.

    `name:value` fills that option. Words before the first name go to the first option if that is required, and are
    otherwise thrown away.
    """
    unfilled = {option["name"]: option for option in subcommand["options"] if option["type"] != _ATTACHMENT}
    first = next(iter(unfilled.values()), {})
    current, filled = first if first.get("required") else None, {}
    for piece in re.split(r"(?<!\S)([-\w]+:)", words):
        if piece.endswith(":") and piece[:-1] in unfilled:
            current = unfilled.pop(piece[:-1])
        elif current:
            filled[current["name"]] = filled.get(current["name"], "") + piece
    numbers = {option["name"] for option in subcommand["options"] if option["type"] == _INTEGER}
    return {name: int(value) if name in numbers else value.strip() for name, value in filled.items() if value.strip()}
