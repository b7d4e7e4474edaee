"""Text is cut to a platform's size before it is marked up, so that no cut can fall inside markup."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from bot.messages import Bold, Code, Mention, Message, Span

Spans = tuple[Span, ...]
Markup = Callable[[Sequence[Span]], str]


def width(text: str) -> int:
    """Count UTF-16 units, which is the strictest way that a platform counts characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def shorten(text: str, limit: int) -> str:
    if width(text) <= limit:
        return text
    return text.encode("utf-16-le", "surrogatepass")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def split_message(message: Message, markup: Markup, limit: int) -> list[Message]:
    """Cut the message into parts that fit, with its files and controls on the last. An empty one has no parts."""
    texts = split(message.text, markup, limit)
    if not texts:
        return [replace(message, text=())] if message.buttons or message.menu or message.files else []
    return [*map(Message, texts[:-1]), replace(message, text=texts[-1])]


def split(spans: Iterable[Span], markup: Markup, limit: int) -> list[Spans]:
    """Return parts whose markup is at most `limit` wide, cut between lines; a longer line is cut between words."""
    parts: list[list[Span]] = []
    used = limit
    for line in _lines(spans):
        for index, row in enumerate(_rows(line, markup, limit)):
            size = width(markup(row))
            if index == 0 and used + 1 + size <= limit:
                parts[-1] += ["\n", *row]
                used += 1 + size
            elif not _is_blank(row):
                parts.append(list(row))
                used = size
    return [_merged(_without_trailing_blanks(part)) for part in parts]


def _lines(spans: Iterable[Span]) -> Iterator[Spans]:
    line: list[Span] = []
    for span in spans:
        if isinstance(span, Mention):
            line.append(replace(span, name=" ".join(span.name.split())))
        elif isinstance(span, Code):
            line.append(Code(" ".join(span.text.split())))
        else:
            first, *others = _text(span).split("\n")
            line.append(_like(span, first))
            for other in others:
                yield _merged(line)
                line = [_like(span, other)]
    yield _merged(line)


def _rows(line: Spans, markup: Markup, limit: int) -> Iterator[Spans]:
    def fits(*spans: Span) -> bool:
        # Markup never shortens text, so a huge line need not be marked up again after every cut.
        short = all(isinstance(span, Mention) or len(_text(span)) <= limit for span in spans)
        return short and width(markup(spans)) <= limit

    if fits(*line):
        yield line
        return
    row: Spans = ()
    for span in line:
        while not fits(*row, span):
            # Something to type is of no use in halves, so it is cut only if it outgrows a whole part.
            if row and isinstance(span, Mention | Code):
                yield row
                row = ()
                continue
            if isinstance(span, Mention):
                span = span.name
            text = _text(span)
            low, high = 0, min(len(text), limit)
            while low < high:
                middle = (low + high + 1) // 2
                low, high = (middle, high) if fits(*row, _like(span, text[:middle])) else (low, middle - 1)
            cut = text.rfind(" ", 0, low) + 1 or (0 if row else max(low, 1))
            yield (*row, _like(span, text[:cut])) if cut else row
            row = ()
            span = _like(span, text[cut:])
        row = (*row, span)
    yield row


def _merged(spans: Iterable[Span]) -> Spans:
    """Join neighbours of a kind, so that markup can neither be pieced together from two spans nor run together."""
    merged: list[Span] = []
    for span in spans:
        if not isinstance(span, Mention) and not _text(span):
            continue
        last = merged[-1] if merged else None
        if isinstance(span, str) and isinstance(last, str):
            merged[-1] = last + span
        elif isinstance(span, Bold) and isinstance(last, Bold):
            merged[-1] = Bold(last.text + span.text)
        elif isinstance(span, Code) and isinstance(last, Code):
            merged += [" ", span]
        else:
            merged.append(span)
    return tuple(merged)


def _without_trailing_blanks(spans: list[Span]) -> list[Span]:
    while _is_blank(spans[-1:]):
        spans.pop()
    return spans


def _is_blank(spans: Iterable[Span]) -> bool:
    return not any(isinstance(span, Mention) or _text(span).strip() for span in spans)


def _text(span: str | Bold | Code) -> str:
    return span if isinstance(span, str) else span.text


def _like(span: str | Bold | Code, text: str) -> str | Bold | Code:
    return text if isinstance(span, str) else type(span)(text)
