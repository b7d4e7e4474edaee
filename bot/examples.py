"""Find what the bot's own sentences tell a player to type, so that each platform can show it in a form that works."""

import re
from collections.abc import Iterator

from bot.messages import Code, Span

_EXAMPLE = re.compile(r"(?<!\w)'([a-z][^'\n]*)'(?!\w)|(Try|For example): ([a-z].*?)(\.?)$", re.MULTILINE)


def with_examples(text: str) -> Iterator[Span]:
    """Yield the text with code for what is in single quotes, or follows "Try:" or "For example:".

    Never give it a user's words, which are quoted too.
    """
    start = 0
    for found in _EXAMPLE.finditer(text):
        quoted, lead, examples, stop = found.groups()
        yield text[start : found.start()]
        if quoted:
            yield Code(quoted)
        else:
            first, *others = examples.split("; ")
            yield from (f"{lead}: ", Code(first))
            for example in others:
                yield from ("; ", Code(example))
            yield stop
        start = found.end()
    yield text[start:]
