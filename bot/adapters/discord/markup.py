"""Spans are written in Discord's markdown."""

import re
from collections.abc import Sequence

from bot.adapters.typed import is_command
from bot.messages import Bold, Code, Mention, Signature, Span

PLATFORM = "discord"

# Inline marks; `<` opens mentions, times and emoji; `[` a masked link; a colon a bare link or an emoji's name.
_INLINE = re.compile(r"[\\*_~`|<\[]|:(?=//|[\w+-]{1,32}:)")
_BLOCK = re.compile(r"^([ \t]*(?:\d+(?=\.(?:\s|$))|(?=[>#+-])))", re.MULTILINE)
# A backslash stops neither of these, so they are broken with a space of no width.
_UNESCAPABLE = re.compile(r"(@(?=everyone|here)|discord(?=(?:app)?\.(?:gg|com)/))", re.IGNORECASE)


def escape(text: str) -> str:
    text = _INLINE.sub(r"\\\g<0>", text)
    text = _BLOCK.sub(r"\1\\", text)
    return _UNESCAPABLE.sub("\\1\u200b", text)


def pinged(spans: Sequence[Span]) -> list[int]:
    """Return the users whom these spans may notify."""
    return sorted({int(span.user.id) for span in spans if isinstance(span, Mention) and _pings(span)})


def _pings(mention: Mention) -> bool:
    return mention.ping and mention.user.platform == PLATFORM


class Markdown:
    """It knows the subcommands, so that it can mark up a command as what really works when pasted."""

    def __init__(self, signatures: Sequence[Signature]) -> None:
        self._signatures = signatures

    def __call__(self, spans: Sequence[Span]) -> str:
        return "".join(map(self._span, spans))

    def _span(self, span: Span) -> str:
        match span:
            case Mention():
                return f"<@{span.user.id}>" if _pings(span) else escape(span.name)
            case Bold(text) if text.strip():
                before, words, after = text.partition(text.strip())
                return f"{before}**{escape(words)}**{after}"
            case Bold(text):
                return text
            case Code(text):
                # Nothing can be escaped inside a code span.
                return "`" + self._pasteable(text).replace("`", "'") + "`"
            case _:
                return escape(span)

    def _pasteable(self, text: str) -> str:
        """Discord drops pasted words that follow no option's name, and sends nothing while a required one is empty."""
        if not is_command(text, self._signatures):
            return text
        name, _, rest = text.partition(" ")
        signature = next((each for each in self._signatures if each.name == name), None)
        if signature and not rest and not any(parameter.required for parameter in signature.parameters):
            return f"/nw {name}"
        if signature and rest and _fits_first_option(signature, rest):
            return f"/nw {name} {signature.parameters[0].name}:{rest}"
        return f"/nw order text:{text}"


def _fits_first_option(signature: Signature, words: str) -> bool:
    if not signature.parameters:
        return False
    first, *others = signature.parameters
    if first.number:
        return not others and words.isascii() and words.isdecimal()
    if first.keyword or first.file or any(parameter.required for parameter in others):
        return False
    return not others or not re.search("[ :]", words)
