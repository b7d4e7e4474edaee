"""Find the commands that a help text quotes, so that each platform can show them in a form that works there."""

import re
from collections.abc import Container, Iterator

from bot.messages import Code, Span

_QUOTED = re.compile(r"(?<!\w)'([a-z][^'\n]*)'(?!\w)|Try: (.+)\.$", re.MULTILINE)


def with_examples(text: str, commands: Container[str]) -> Iterator[Span]:
    """Yield the text, with each command in quotes or in a list after "Try:" as code."""
    start = 0
    for found in _QUOTED.finditer(text):
        examples = [found[1]] if found[1] else found[2].split("; ")
        if examples[0].split()[0] not in commands:
            continue
        yield text[start : found.start()] if found[1] else text[start : found.start(2)]
        for index, example in enumerate(examples):
            if index:
                yield "; "
            yield Code(example)
        start = found.end() if found[1] else found.end(2)
    yield text[start:]
